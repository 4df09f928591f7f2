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
TEST(Tutorial, WorksFromNewToPack) {
    const Scratch folder;
    const std::string page = must(read_text(source_path("docs/tutorial.md")));
    const auto run = [&](const std::string& commands) {
        const Outcome outcome =
            Process({"/bin/sh", "-ec", "cd \"$HOME\"; PATH=\"$0:$PATH\"\n" + commands,
                     program_path().parent_path().parent_path()},
                    {"HOME=" + folder.path().string(), "XDG_DATA_HOME=", "DISPLAY=", "WAYLAND_DISPLAY="})
                .wait();
        EXPECT_EQ(outcome.status, 0) << commands << outcome.out << outcome.err;
    };
    for (std::size_t start = 0; (start = page.find("```", start)) != std::string::npos;) {
        const std::size_t first_line = page.find('\n', start) + 1;
        const std::size_t end = page.find("```", first_line);
        const std::string block = page.substr(first_line, end - first_line);
        if (page.substr(start).starts_with("```sh")) {
            run(block);
        } else {
            const Path file = block.substr(3, block.find('\n') - 3);
            EXPECT_TRUE(is_folder(folder / file.parent_path().string())) << "no step makes the folder of " << file;
            folder.write(file.string(), block);
            run("chamfer run stars --headless --frames 5");
            EXPECT_TRUE(escape_closes(folder / "stars")) << block;
        }
        start = end + 3;
    }
    EXPECT_TRUE(is_file(folder / "stars.png"));
    EXPECT_TRUE(is_file(folder / "stars-linux/play"));
}

}  // namespace
}  // namespace chamfer::test
