#include "support/lua_game.hpp"
#include "support/process.hpp"

namespace chamfer::test {
namespace {

bool escape_closes(const Path& game_folder) {
    LuaGame game;
    std::filesystem::copy(game_folder, game.folder.path());
    must(game.load(must(read_text(game_folder / "main.lua"))));
    must(game.step_with("escape"));
    return game.session->is_over();
}

/// A shell block is run. Any other starts with a comment that names its file, and the game has to load after each.
void follow(std::string page, const Scratch& folder, const std::string& game, const std::function<void()>& check) {
    // A server is not left running when a later command fails.
    const std::string before = R"(cd "$HOME"; PATH="$0:$PATH"; trap 'kill $server 2>/dev/null || :' EXIT; )";
    const auto run = [&](const std::string& commands) {
        const Outcome outcome =
            Process(
                {"/bin/sh", "-ec", before + commands, program_path().parent_path().parent_path()},
                {"HOME=" + folder.path().string(), "XDG_DATA_HOME=", "XDG_CACHE_HOME=", "DISPLAY=", "WAYLAND_DISPLAY="})
                .wait();
        EXPECT_EQ(outcome.status, 0) << commands << outcome.out << outcome.err;
    };
    // The usual port may be in use on the machine that tests.
    const std::string port = std::to_string(20'000 + std::random_device()() % 9'000);
    for (std::size_t at = 0; (at = page.find("29170", at)) != std::string::npos;) page.replace(at, 5, port);

    for (std::size_t start = 0; (start = page.find("```", start)) != std::string::npos;) {
        const std::size_t first_line = page.find('\n', start) + 1;
        const std::size_t end = page.find("```", first_line);
        const std::string block = page.substr(first_line, end - first_line);
        SCOPED_TRACE(block);
        if (page.substr(start).starts_with("```sh")) {
            run(block);
        } else {
            const Path file = block.substr(3, block.find('\n') - 3);
            EXPECT_TRUE(is_folder(folder / file.parent_path().string())) << "no step makes the folder of " << file;
            folder.write(file.string(), block);
            run("chamfer run " + game + " --headless --frames 5");
            if (check) check();
        }
        start = end + 3;
    }
}

TEST(Tutorial, WorksFromNewToPack) {
    const Scratch folder;
    follow(must(read_text(source_path("docs/tutorial.md"))), folder, "stars",
           [&] { EXPECT_TRUE(escape_closes(folder / "stars")); });
    EXPECT_TRUE(is_file(folder / "stars.png"));
    EXPECT_TRUE(is_file(folder / "stars-linux/play"));
}

TEST(Tutorial, WorksFromNewToAFriendWhoJoins) {
    const Scratch folder;
    follow(must(read_text(source_path("docs/island.md"))), folder, "island", {});
    const std::vector<Path> fetched = list_files(folder / ".cache/chamfer/games");
    EXPECT_TRUE(std::ranges::contains(fetched, "main.lua", &Path::filename));
    EXPECT_FALSE(std::ranges::contains(fetched, "server.lua", &Path::filename));
}

}  // namespace
}  // namespace chamfer::test
