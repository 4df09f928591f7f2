#include "support/desktop.hpp"

#include <csignal>
#include <cstring>
#include <thread>

#include "core/text.hpp"

namespace chamfer::test {

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(1);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return true;
}

bool Desktop::is_available() {
    return Process({"sh", "-c", "command -v Xvfb && command -v openbox && command -v xdotool && command -v xwd"})
               .wait()
               .status == 0;
}

Desktop::Desktop(IVec2 size)
    : server_({"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0",
               fmt::format("{}x{}x24", size.x, size.y)}) {
    if (!eventually([&] { return server_.out().ends_with('\n'); })) throw std::runtime_error("Xvfb: " + server_.err());
    display_ = fmt::format(":{}", trim(server_.out()));
    const Path started = scratch_ / "started";
    // With its usual bindings it holds up each click, and on a busy machine SDL then reports that twice.
    const Path settings = scratch_.write("rc.xml", R"(<openbox_config xmlns="http://openbox.org/3.4/rc">
        <keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard>
        <mouse><context name="Titlebar"><mousebind button="Left" action="Press"><action name="Focus"/></mousebind></context></mouse>
        </openbox_config>)");
    manager_.emplace(std::vector<std::string>{"openbox", "--sm-disable", "--config-file", settings, "--startup",
                                              "touch " + started.string()},
                     std::vector{display_setting(), "XDG_CACHE_HOME=" + scratch_.path().string()});
    if (!eventually([&] { return is_file(started); })) throw std::runtime_error("openbox: " + manager_->err());
}

Desktop::~Desktop() {
    manager_.reset();
    server_.signal(SIGTERM);  // So that it removes its socket.
    server_.wait();
}

std::string Desktop::xdotool(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), "xdotool");
    return std::string(trim(Process(arguments, {display_setting()}).wait().out));
}

std::string Desktop::focus(const std::string& title) const {
    std::string window;
    const auto has_focus = [&] {
        window = xdotool({"search", "--limit", "1", "--onlyvisible", "--name", title});
        return !window.empty() && xdotool({"windowactivate", window, "getwindowfocus"}) == window;
    };
    if (!eventually(has_focus)) throw std::runtime_error("no window is called " + title);
    return window;
}

Desktop::Screenshot Desktop::screenshot(const std::string& window) const {
    const Path file = scratch_ / "screen.xwd";
    if (Process({"xwd", "-silent", "-nobdrs", "-id", window, "-out", file}, {display_setting()}).wait().status != 0)
        return {};
    // The header is a run of big-endian words, and the pixels end the file.
    const Bytes bytes = must(read_bytes(file));
    const auto word = [&](std::size_t index) { return bytes.at(index * 4 + 2) << 8 | bytes.at(index * 4 + 3); };
    Screenshot shot{.size = {word(4), word(5)}};
    const std::size_t row_bytes = word(12);
    const std::size_t pixel_bytes = word(11) / 8;
    const std::uint8_t* rows = bytes.data() + bytes.size() - row_bytes * shot.size.y;
    for (int y = 0; y < shot.size.y; ++y)
        for (int x = 0; x < shot.size.x; ++x)
            std::memcpy(&shot.pixels.emplace_back(), rows + y * row_bytes + x * pixel_bytes, 3);
    return shot;
}

}  // namespace chamfer::test
