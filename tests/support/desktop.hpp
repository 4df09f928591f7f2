#pragma once

#include <functional>

#include "core/math.hpp"
#include "support/process.hpp"

namespace chamfer::test {

/// Polls until the condition holds; false if it has not after a minute.
bool eventually(const std::function<bool()>& condition);

/// An X server of this test's own, with a window manager.
class Desktop {
public:
    explicit Desktop(IVec2 size = {1280, 800});
    ~Desktop();

    static bool is_available();

    /// For `start_chamfer`'s settings.
    [[nodiscard]] std::string display_setting() const { return "DISPLAY=" + display_; }
    /// What xdotool prints, without its line end.
    std::string xdotool(std::vector<std::string> arguments) const;
    /// Waits for the window whose title has this in it, gives it the keyboard, and returns its id.
    [[nodiscard]] std::string focus(const std::string& title) const;

    struct Screenshot {
        IVec2 size;
        std::vector<std::uint32_t> pixels;  ///< 0xRRGGBB, row by row.

        [[nodiscard]] std::uint32_t at(int x, int y) const { return pixels.at(y * size.x + x); }
    };
    /// Empty if the window cannot be seen just now.
    [[nodiscard]] Screenshot screenshot(const std::string& window) const;

private:
    Scratch scratch_;
    Process server_;
    std::string display_;
    std::optional<Process> manager_;
};

}  // namespace chamfer::test

#define SKIP_WITHOUT_DESKTOP() \
    if (!::chamfer::test::Desktop::is_available()) GTEST_SKIP() << "Xvfb, openbox, xdotool or xwd is not installed"
