#include <vulkan/vulkan_core.h>

#include <csignal>

#include "support/desktop.hpp"

namespace chamfer::test {
namespace {

/// A game in a real window, with support/faulty_vulkan between it and the driver.
class GraphicsTrouble : public testing::Test {
protected:
    void SetUp() override {
        SKIP_WITHOUT_DESKTOP();
        desktop.emplace(IVec2(320, 240));
        folder.write("game/game.json", R"({"title": "trouble", "size": [200, 100]})");
        folder.write("game/main.lua", R"(local red = save.read("red") or 0
            world.material { name = "stone" }
            function game.load() world.open("land") print("starts with", red, world.get(1, 2, 3) ~= nil) end
            function game.update()
                if input.pressed("r") then red = 1 - red world.set(1, 2, 3, "stone") print("red", red) end
                if input.pressed("q") then game.quit() end
            end
            function game.draw() draw.clear({ red, 0, 1 }) end
            function game.close() save.write("red", red) end)");
    }

    void refuse(std::string_view call, VkResult result, std::string_view device = "any") {
        faults += fmt::format("{} {} {}\n", call, static_cast<int>(result), device);
        folder.write("faults", faults);
    }
    void mend() {
        faults.clear();
        folder.write("faults", "");
    }

    static std::string library() { return program_path().parent_path() / "libfaulty_vulkan.so"; }

    /// Each GPU is one more copy of the software driver.
    [[nodiscard]] std::vector<std::string> settings(int gpus) const {
        std::string drivers;
        for (int i = 0; i < gpus; ++i)
            drivers += folder
                           .write(fmt::format("fake{}.json", i),
                                  must(read_text(bundled_path("vulkan/icd.d/lvp_icd.x86_64.json"))))
                           .string() +
                       ':';
        return {desktop->display_setting(),
                "LD_PRELOAD=" + library(),
                "VULKAN_FAULTS=" + (folder / "faults").string(),
                fmt::format("FAKE_GPUS={}", gpus),
                "CHAMFER_DEVICE=",
                "VK_ADD_DRIVER_FILES=" + drivers,
                "VK_LOADER_DRIVERS_SELECT=fake*,lvp_icd.x86_64.json"};
    }

    [[nodiscard]] Process start() const { return start_chamfer({"run", folder / "game"}, folder.path(), settings(0)); }
    [[nodiscard]] Outcome play_on_laptop(std::vector<std::string> options = {}) const {
        options.insert(options.begin(), {"run", folder / "game", "--frames", "1"});
        return chamfer(options, settings(2));
    }

    [[nodiscard]] bool shows(const std::string& window, std::uint32_t color) const {
        return eventually([&] {
            const Desktop::Screenshot shot = desktop->screenshot(window);
            return !shot.pixels.empty() && shot.at(shot.size.x / 2, shot.size.y / 2) == color;
        });
    }

    Scratch folder;
    std::optional<Desktop> desktop;
    std::string faults;
};

TEST_F(GraphicsTrouble, AWindowThatTakesNoPicturesForAWhileIsTriedUntilItDoes) {
    Process run = start();
    const std::string window = desktop->focus("^trouble$");
    ASSERT_TRUE(shows(window, 0x0000ff)) << run.err();
    int width = 200, red = 0;
    for (const auto& [call, result] : {std::pair("vkCreateSwapchainKHR", VK_ERROR_INITIALIZATION_FAILED),
                                       {"vkCreateSwapchainKHR", VK_ERROR_OUT_OF_DEVICE_MEMORY},
                                       {"vkGetPhysicalDeviceSurfaceCapabilitiesKHR", VK_ERROR_SURFACE_LOST_KHR},
                                       {"vkAcquireNextImageKHR", VK_ERROR_OUT_OF_DATE_KHR},
                                       {"vkQueuePresentKHR", VK_ERROR_SURFACE_LOST_KHR}}) {
        SCOPED_TRACE(call);
        const std::size_t before = run.out().size();
        const auto says = [&](const std::string& text) {
            return eventually([&] { return run.out().substr(before).contains(text); });
        };
        refuse(call, result);
        desktop->xdotool({"windowsize", window, std::to_string(width += 10), "100"});
        ASSERT_TRUE(says(fmt::format("refused {}", call)));
        desktop->xdotool({"key", "r"});
        ASSERT_TRUE(says(fmt::format("red\t{}", red = 1 - red))) << run.err();
        mend();
        ASSERT_TRUE(shows(window, red == 1 ? 0xff00ff : 0x0000ff)) << run.err();
    }
    desktop->xdotool({"key", "q"});
    const Outcome outcome = run.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_FALSE(outcome.err.contains("Vulkan validation")) << outcome.err;
}

TEST_F(GraphicsTrouble, AWindowThatTakesNoPicturesAtFirstIsWaitedFor) {
    refuse("vkCreateSwapchainKHR", VK_ERROR_INITIALIZATION_FAILED);
    const Process run = start();
    ASSERT_TRUE(eventually([&] { return run.err().contains("still trying"); })) << run.err();
    mend();
    EXPECT_TRUE(shows(desktop->focus("^trouble$"), 0x0000ff));
}

TEST_F(GraphicsTrouble, ALostDeviceEndsTheGameWithItsWorldAndItsOwnSavesWritten) {
    for (const char* call : {"vkQueueSubmit", "vkQueuePresentKHR", "vkAcquireNextImageKHR"}) {
        SCOPED_TRACE(call);
        mend();
        std::filesystem::remove_all(folder / "chamfer");
        Process run = start();
        const std::string window = desktop->focus("^trouble$");
        ASSERT_TRUE(shows(window, 0x0000ff)) << run.err();
        desktop->xdotool({"key", "r"});
        ASSERT_TRUE(shows(window, 0xff00ff));
        refuse(call, VK_ERROR_DEVICE_LOST);
        const Outcome lost = run.wait();
        EXPECT_EQ(lost.status, 1);
        EXPECT_CONTAINS(lost.err, "stopped drawing");
        EXPECT_CONTAINS(
            start_chamfer({"run", folder / "game", "--headless", "--frames", "1"}, folder.path()).wait().out,
            "starts with\t1\ttrue");
    }
}

TEST_F(GraphicsTrouble, TheDiscreteGpuIsChosenWithoutLoadingTheSoftwareDriver) {
    const Outcome outcome = play_on_laptop();
    EXPECT_CONTAINS(outcome.out, "with Big of 2");
    EXPECT_FALSE(outcome.err.contains("warning")) << outcome.err;
}

TEST_F(GraphicsTrouble, AGpuThatCannotPresentGivesWayToTheNextAndThatIsSaid) {
    for (const char* call : {"vkGetPhysicalDeviceSurfaceSupportKHR", "vkCreateDevice", "vkCreateSwapchainKHR"}) {
        SCOPED_TRACE(call);
        mend();
        refuse(call, VK_ERROR_INITIALIZATION_FAILED, "Big");
        const Outcome outcome = play_on_laptop();
        EXPECT_EQ(outcome.status, 0);
        EXPECT_CONTAINS(outcome.out, "with Small of 2");
        EXPECT_CONTAINS(outcome.err, "Big GPU");
        EXPECT_CONTAINS(outcome.err, "so Small GPU draws instead");
    }
    refuse("vkCreateDevice", VK_ERROR_INITIALIZATION_FAILED, "Small");
    const Outcome outcome = play_on_laptop();
    EXPECT_CONTAINS(outcome.out, "with software of 3");
    EXPECT_CONTAINS(outcome.err, "so the software driver does");
}

TEST_F(GraphicsTrouble, ThePlayerChoosesADeviceByKindOrName) {
    EXPECT_CONTAINS(play_on_laptop({"--device", "integrated"}).out, "with Small");
    EXPECT_CONTAINS(play_on_laptop({"--device", "sMALL"}).out, "with Small");
    const Outcome software = play_on_laptop({"--device", "software"});
    EXPECT_CONTAINS(software.out, "with software");
    EXPECT_FALSE(software.err.contains("warning")) << software.err;
    EXPECT_CONTAINS(play_on_laptop({"--device", "voodoo"}).err, "'Big GPU', 'Small GPU'");
    refuse("vkCreateDevice", VK_ERROR_INITIALIZATION_FAILED, "Big");
    EXPECT_EQ(play_on_laptop({"--device", "discrete"}).status, 1);
}

TEST_F(GraphicsTrouble, AWaylandDesktopIsUsedAtItsScaleAndXIsTheFallback) {
    if (Process({"sh", "-c", "command -v weston"}).wait().status != 0) GTEST_SKIP() << "weston is not installed";
    std::vector<std::string> wayland = settings(0);
    wayland.insert(wayland.end(),
                   {"XDG_RUNTIME_DIR=" + folder.path().string(), "WAYLAND_DISPLAY=screen", "XDG_CURRENT_DESKTOP="});
    wayland.insert(wayland.end(), {"SDL_VULKAN_LIBRARY=" + library(), "FAKE_WAYLAND=1"});
    folder.write("game/game.json", "{}");
    folder.write("game/main.lua", "function game.draw() print(draw.size()) end");
    const auto play = [&] { return chamfer({"run", folder / "game", "--frames", "2"}, wayland).out; };
    EXPECT_CONTAINS(play(), "showing 960x540");

    Process weston({"weston", "--backend=headless-backend.so", "--use-pixman", "--no-config", "--socket=screen",
                    "--scale=2", "--width=1400", "--height=900"},
                   {"XDG_RUNTIME_DIR=" + folder.path().string()});
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(folder / "screen"); })) << weston.err();
    const std::string out = play();
    EXPECT_CONTAINS(out, "showing 1920x1080");
    EXPECT_TRUE(out.ends_with("960\t540\n")) << out;
    weston.signal(SIGTERM);
    weston.wait();
}

}  // namespace
}  // namespace chamfer::test
