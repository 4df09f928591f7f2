#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/error.hpp"
#include "gpu/commands.hpp"

namespace chamfer::gpu {

struct Context;

struct DeviceOptions {
    bool validate = false;  ///< CHAMFER_VALIDATE=1 also turns it on. Each message is logged as an error.
    std::vector<std::string> instance_extensions;
    /// For a window: makes its VkSurfaceKHR from a VkInstance.
    std::function<Result<std::uint64_t>(void* instance)> make_surface;
    std::string name;  ///< As `try_devices` gives it. Without one, the first of those that starts.
};

/// A GPU or the software driver. For one thread.
///
/// Running out of memory or losing the device is not reported where it happens: from then on nothing is recorded,
/// and `submit` gives the error.
class Device {
public:
    static Result<std::unique_ptr<Device>> create(const DeviceOptions& options = {});
    ~Device();

    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] bool is_software() const;
    [[nodiscard]] bool is_discrete() const;
    [[nodiscard]] const VkPhysicalDeviceLimits& limits() const;
    [[nodiscard]] std::size_t allocated_bytes() const;

    /// The frame being recorded.
    Commands& commands() { return commands_; }
    /// Memory for this frame alone, to be filled through `data` and bound as anything.
    Slice stream(std::size_t size);
    Slice stream_bytes(std::span<const std::byte> contents);
    template <class T>
    Slice stream_list(const T& contiguous) {
        return stream_bytes(std::as_bytes(std::span(contiguous)));
    }
    template <class T>
    Slice stream_value(const T& value) {
        return stream_bytes(std::as_bytes(std::span(&value, 1)));
    }
    VkSampler sampler(const Sampler& sampler);

    /// While it is in a hurry, pipelines are compiled on other threads as far as each allows.
    void hurry(bool is_in_a_hurry);
    /// In a hurry, starts to compile one that is likely to be used in a later frame.
    void prepare(const Pipeline& pipeline, VkFormat color, VkFormat depth = VK_FORMAT_UNDEFINED);
    void prepare(const Code& compute, std::uint32_t features);
    /// Waits for all that are being compiled.
    void finish_pipelines();
    [[nodiscard]] PipelineCounts pipeline_counts() const;

    /// Starts timing a part of the frame, and ends the part before.
    void mark_time(std::string name);
    struct Time {
        std::string name;
        double milliseconds;
    };
    /// The parts of the latest marked frame that has finished.
    [[nodiscard]] const std::vector<Time>& times() const;

    /// A 32-bit count that starts each frame at 0, for its compute stages to add to.
    [[nodiscard]] const Slice& tally() const;
    /// What it came to in the frame that `times` is about.
    [[nodiscard]] std::uint32_t tallied() const;

    /// Sends the frame off and starts the next, once the one before has finished.
    Result<> submit();
    /// Submits, and waits for everything.
    Result<> finish();
    /// Finishes, and gives the first level's tightly packed rows.
    Result<std::vector<std::uint8_t>> read(const Image& image);

private:
    friend class Buffer;
    friend class Commands;
    friend class Image;
    friend class Swapchain;
    struct State;
    explicit Device(std::unique_ptr<Context> context);

    void start_frame();
    Result<> submit(VkSemaphore wait, VkSemaphore signal);
    /// Commands that run before the frame's passes.
    VkCommandBuffer uploads();
    /// Runs once no frame that was begun by now is in flight.
    void retire(std::function<void()> destroy);
    VkPipeline pipeline(const Pipeline& pipeline, VkFormat color, VkFormat depth);
    VkPipeline pipeline(const Code& compute, std::uint32_t features);
    [[nodiscard]] VkPipelineLayout layout(VkPipelineBindPoint point) const;

    std::unique_ptr<Context> context_;
    std::unique_ptr<State> state_;
    Commands commands_{*this};
};

}  // namespace chamfer::gpu
