#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/timings.hpp"
#include "gpu/device.hpp"

namespace chamfer::render {

struct ImageId {
    int index = -1;

    explicit operator bool() const { return index >= 0; }
    bool operator==(const ImageId&) const = default;
};

/// The texture bindings of a pass's `reads`, in order.
inline constexpr int first_read_binding = 28;
/// Those of a compute pass.
inline constexpr int first_compute_read_binding = 24;

struct Read {
    ImageId image;
    gpu::Sampler sampler;
};

struct Pass {
    std::string name;
    std::vector<Read> reads;
    std::vector<ImageId> needs;  ///< It reads these too, and binds them itself.
    ImageId color;
    std::optional<Vec4> clear;
    ImageId depth;
    bool clear_depth = false;
    bool depth_read_only = false;
    bool begins_itself = false;  ///< `record` gets no attachments and no bindings, but sees to those itself.
    std::function<void(gpu::Commands&)> record;
};

/// One frame's passes, which say what they read and write. The graph leaves out those that nothing needs, and lends
/// the others images from a pool, which follows the sizes that are asked for.
class FrameGraph {
public:
    explicit FrameGraph(gpu::Device& device) : device_(device) {}

    /// An image for this frame, whose first pass has to clear or cover it.
    ImageId create(IVec2 size, VkFormat format);
    ImageId create_like(ImageId other) { return create(size(other), format(other)); }
    /// One of linear light that a compute pass can write.
    ImageId create_computed(IVec2 size);
    /// An image that outlives the frame.
    ImageId borrow(const gpu::Image& image);
    [[nodiscard]] IVec2 size(ImageId id) const { return images_.at(id.index).info.size; }
    [[nodiscard]] VkFormat format(ImageId id) const { return images_.at(id.index).info.format; }

    void add(Pass pass);

    struct Fullscreen {
        std::string name;
        std::string_view shader;  ///< A built-in fragment stage.
        std::vector<Read> reads;
        ImageId writes;
        std::uint32_t features = 0;
        gpu::Blend blend;
    };
    /// Runs a shader on each pixel, with `constants` pushed, and gives the image that it writes.
    template <class T>
    ImageId add_fullscreen(Fullscreen pass, const T& constants) {
        return add_fullscreen_bytes(std::move(pass), std::as_bytes(std::span(&constants, 1)));
    }
    ImageId add_fullscreen(Fullscreen pass) { return add_fullscreen_bytes(std::move(pass), {}); }

    struct Compute {
        std::string name;
        std::string_view shader;  ///< A built-in compute stage, of 8 by 8 threads.
        std::vector<Read> reads;
        ImageId writes;
        std::uint32_t features = 0;
        std::vector<ImageId> needs;
        std::function<void()> bind;  ///< Whatever else it uses.
        int spacing = 1;             ///< It has a thread for one pixel in so many, each way.
    };
    /// The same as a fullscreen pass, for work that some devices do on far more cores this way.
    template <class T>
    ImageId add_compute(Compute pass, const T& constants) {
        static_assert(sizeof(T) <= gpu::push_constant_bytes);
        return add_compute_bytes(std::move(pass), std::as_bytes(std::span(&constants, 1)));
    }
    ImageId add_compute(Compute pass) { return add_compute_bytes(std::move(pass), {}); }

    /// Drops the passes after the last one of this name, if there is one, and gives what that one writes.
    ImageId stop_after(std::string_view pass);
    [[nodiscard]] std::vector<std::string> pass_names() const;

    /// Records the passes that `result` needs, and empties the graph. The image lasts until the next call.
    const gpu::Image& execute(ImageId result);
    /// How long that took for each pass.
    [[nodiscard]] const Timings& recording() const { return recording_; }
    /// For a pass's `record`.
    [[nodiscard]] const gpu::Image& image(ImageId id) const { return *images_.at(id.index).image; }

private:
    struct Planned {
        gpu::ImageInfo info;
        const gpu::Image* image = nullptr;
        int last_pass = -1;
    };
    struct Pooled {
        gpu::Image image;
        int busy_until = -1;  ///< A pass of this frame.
    };
    ImageId add_fullscreen_bytes(Fullscreen pass, std::span<const std::byte> constants);
    ImageId add_compute_bytes(Compute pass, std::span<const std::byte> constants);
    const gpu::Image* lend(ImageId id, int pass);
    void run(const Pass& pass, int index);

    gpu::Device& device_;
    std::vector<Planned> images_;
    std::vector<Pass> passes_;
    std::vector<std::unique_ptr<Pooled>> pool_;
    Timings recording_;
};

/// What `FrameGraph::create_computed` makes.
gpu::ImageInfo computed_image(IVec2 size);

/// Covers the target with a fragment stage, which gets `uv` at location 0.
void draw_fullscreen(gpu::Commands& commands, const gpu::Code& fragment, std::uint32_t features = 0,
                     const gpu::Blend& blend = {});
/// Starts to compile what a fullscreen pass would use to write this format.
void prepare_fullscreen(gpu::Device& device, std::string_view shader, VkFormat format, std::uint32_t features = 0,
                        const gpu::Blend& blend = {});

}  // namespace chamfer::render
