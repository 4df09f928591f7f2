#include "support/process.hpp"

namespace chamfer::test {
namespace {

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
            folder.write(block.substr(3, block.find('\n') - 3), block);
            run("chamfer run stars --headless --frames 5");
        }
        start = end + 3;
    }
    EXPECT_TRUE(is_file(folder / "stars.png"));
    EXPECT_TRUE(is_file(folder / "stars-linux/play"));
}

}  // namespace
}  // namespace chamfer::test
