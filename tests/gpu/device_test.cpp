#include "gpu/device.hpp"

#include "core/log.hpp"
#include "core/system.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

class GpuDevice : public testing::Test {
protected:
    std::vector<std::string> messages;
    log::Listener listener{[this](log::Level, std::string_view message) { messages.emplace_back(message); }};
    std::unique_ptr<gpu::Device> device = must(gpu::Device::create({.validate = true}));
};

TEST_F(GpuDevice, GivesBackImagesOfAnyWidthThatWereDroppedAndRemadeInFlight) {
    for (const int width : {1, 3, 67, 2049}) {
        std::vector<std::uint8_t> texels(4UZ * width * 5);
        std::iota(texels.begin(), texels.end(), width);
        const gpu::Image copy(*device, {.size = {width, 5}, .target = true});
        {
            gpu::Image original(*device, {.size = {width, 5}});
            original.upload(std::as_bytes(std::span(texels)));
            device->commands().copy(original, copy);
        }
        must(device->submit());
        EXPECT_EQ(must(device->read(copy)), texels);
    }
    device.reset();
    EXPECT_EQ(messages, std::vector<std::string>());
}

TEST_F(GpuDevice, KeepsItsPipelineCacheOnDiskAndReplacesADamagedOne) {
    const Scratch cache;
    const std::string usual = environment_variable("XDG_CACHE_HOME").value_or("");
    set_environment_variable("XDG_CACHE_HOME", cache.path());
    const auto run = [] { must(gpu::Device::create({.validate = true})); };
    run();
    const auto files = list_files(cache.path());
    const auto file =
        std::ranges::find_if(files, [](const Path& path) { return path.string().contains("pipelines-"); });
    ASSERT_NE(file, files.end());
    const Bytes whole = must(read_bytes(*file));
    for (const std::size_t length : {0UZ, 5UZ, whole.size() - 1}) {
        must(write_file(*file, std::span(whole).first(length)));
        run();
        EXPECT_EQ(must(read_bytes(*file)), whole);
    }
    const auto written = std::filesystem::last_write_time(*file);
    run();
    EXPECT_TRUE(std::filesystem::last_write_time(*file) == written);
    EXPECT_EQ(messages, std::vector<std::string>());
    set_environment_variable("XDG_CACHE_HOME", usual);
}

TEST_F(GpuDevice, LogsWhatValidationFinds) {
    gpu::Buffer small(*device, 16);
    small.upload(std::vector<std::byte>(64));
    ASSERT_FALSE(messages.empty());
    EXPECT_CONTAINS(messages.front(), "Vulkan validation");
}

TEST_F(GpuDevice, ReportsAnImageThatItCannotMakeInsteadOfCrashing) {
    const gpu::Image huge(*device, {.size = IVec2(1 << 20), .target = true});
    device->commands().begin_pass({.color = &huge});
    device->commands().bind(gpu::first_uniform_binding, device->stream_value(1.0f));
    device->commands().end_pass();
    EXPECT_CONTAINS(refusal(device->submit()), "ran out of memory");
    device->commands().draw({.count = 3});
    EXPECT_EQ(messages, std::vector<std::string>());
}

TEST(GpuChoice, RefusesAnUnknownKindOfDevice) {
    const std::string before = environment_variable("CHAMFER_DEVICE").value_or("");
    set_environment_variable("CHAMFER_DEVICE", "fast");
    EXPECT_CONTAINS(refusal(gpu::Device::create()), "CHAMFER_DEVICE is 'fast'");
    set_environment_variable("CHAMFER_DEVICE", before);
}

}  // namespace
}  // namespace chamfer::test
