#pragma once

#include <array>
#include <optional>

#include "gpu/pipeline.hpp"
#include "gpu/resources.hpp"

namespace chamfer::gpu {

/// What a pass draws into. Clip space has y running down, so (-1, -1) is the top left texel.
struct Attachments {
    const Image* color = nullptr;
    std::optional<Vec4> clear;  ///< Without it, the contents stay.
    const Image* depth = nullptr;
    bool clear_depth = false;
    bool depth_read_only = false;  ///< Then the pass may also sample it.
};

/// Records the frame's passes. Bindings last until they are replaced or the frame is submitted.
class Commands {
public:
    explicit Commands(Device& device) : device_(device) {}

    /// Passes do not nest. Viewport and scissor start as the whole target.
    void begin_pass(const Attachments& attachments);
    void end_pass();

    void viewport(IVec2 origin, IVec2 size);
    /// It is cut down to the target.
    void scissor(IVec2 origin, IVec2 size);
    /// Sets a rectangle of the depth attachment to 0.
    void clear_depth(IVec2 origin, IVec2 size);

    void use(const Pipeline& pipeline);
    /// As `Device::prepare`, for passes like this one.
    void prepare(const Pipeline& pipeline);
    /// A uniform or storage buffer.
    void bind(int binding, const Slice& slice);
    void bind(int binding, const Sampled& texture);
    void bind(int binding, const Image& image, const Sampler& sampler = {});
    void vertices(const Slice& slice);
    void indices(const Slice& slice, VkIndexType type = VK_INDEX_TYPE_UINT32);
    void push_bytes(std::span<const std::byte> constants);
    template <class T>
    void push(const T& constants) {
        static_assert(sizeof(T) <= push_constant_bytes && sizeof(T) % 4 == 0);
        push_bytes(std::as_bytes(std::span(&constants, 1)));
    }

    struct Range {
        std::uint32_t count = 0;
        std::uint32_t first = 0;
        std::uint32_t instances = 1;
        std::uint32_t first_instance = 0;
        std::int32_t vertex_offset = 0;  ///< Added to each index.
    };
    void draw(const Range& vertices);
    void draw_indexed(const Range& indices);
    /// Some of a list of VkDrawIndexedIndirectCommand. They count as one draw call, with no triangles.
    void draw_indirect(const Slice& draws, std::uint32_t first, std::uint32_t count);

    // Between passes:
    /// Runs a compute stage with what is bound and pushed, after all earlier work and before all later work.
    void dispatch(const Code& code, std::uint32_t features, IVec2 groups);
    /// The same, with an image that was made to be `computed` at `computed_binding`.
    void dispatch(const Code& code, std::uint32_t features, IVec2 groups, const Image& writes);
    /// The images have one size and format.
    void copy(const Image& from, const Image& to);
    /// Remakes a target's smaller levels from its first.
    void make_mipmaps(const Image& image);

    struct Counts {
        int draw_calls = 0;
        std::size_t triangles = 0;
    };
    /// What was drawn since the last call.
    Counts take_counts() { return std::exchange(counts_, {}); }

private:
    friend class Device;
    friend class Swapchain;
    void start(VkCommandBuffer buffer);
    [[nodiscard]] bool halted() const;
    [[nodiscard]] bool can_draw() const { return pipeline_ != VK_NULL_HANDLE && !halted(); }
    void prepare_draw(const Range& range);
    void push_bindings(VkPipelineBindPoint point);

    Device& device_;
    VkCommandBuffer buffer_ = VK_NULL_HANDLE;
    Attachments pass_;
    IVec2 size_{0};
    VkPipeline pipeline_ = VK_NULL_HANDLE;
    std::array<VkDescriptorBufferInfo, first_texture_binding> buffers_{};
    std::array<VkDescriptorImageInfo, binding_count> textures_{};
    std::array<std::uint32_t, 2> changed_{};  ///< A bit for each binding, by VkPipelineBindPoint.
    VkDescriptorImageInfo computed_{};        ///< During a dispatch that writes an image.
    Counts counts_;
};

}  // namespace chamfer::gpu
