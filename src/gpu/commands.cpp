#include "gpu/commands.hpp"

#include <cassert>

#include "gpu/context.hpp"

namespace chamfer::gpu {
namespace {

constexpr VkImageLayout attached = VK_IMAGE_LAYOUT_ATTACHMENT_OPTIMAL;

VkRect2D rectangle(IVec2 origin, IVec2 size, IVec2 within) {
    const IVec2 low = glm::clamp(origin, IVec2(0), within);
    const glm::uvec2 extent(glm::clamp(origin + size, low, within) - low);
    return {{low.x, low.y}, {extent.x, extent.y}};
}

VkRenderingAttachmentInfo attach(VkCommandBuffer commands, const Image& image, std::optional<Vec4> clear, bool writes) {
    if (writes) change_layout(commands, image, resting, attached);
    const Vec4 value = clear.value_or(Vec4(0));
    return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
            .imageView = image.attachment(),
            .imageLayout = writes ? attached : resting,
            .loadOp = clear ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
            .storeOp = writes ? VK_ATTACHMENT_STORE_OP_STORE : VK_ATTACHMENT_STORE_OP_NONE,
            .clearValue = {.color = {.float32 = {value.r, value.g, value.b, value.a}}}};
}

VkFormat format_of(const Image* image) {
    return image == nullptr ? VK_FORMAT_UNDEFINED : image->info().format;
}

}  // namespace

bool Commands::halted() const {
    return device_.context_->failed();
}

void Commands::start(VkCommandBuffer buffer) {
    buffer_ = buffer;
    pipeline_ = VK_NULL_HANDLE;
    buffers_ = {};
    textures_ = {};
    changed_ = {};
}

void Commands::begin_pass(const Attachments& attachments) {
    assert(pass_.color == nullptr && pass_.depth == nullptr);
    pass_ = attachments;
    size_ = (pass_.color != nullptr ? pass_.color : pass_.depth)->size();
    if (halted()) return;
    VkRenderingAttachmentInfo color{}, depth{};
    if (pass_.color != nullptr) color = attach(buffer_, *pass_.color, pass_.clear, true);
    if (pass_.depth != nullptr)
        depth = attach(buffer_, *pass_.depth, pass_.clear_depth ? std::optional(Vec4(0)) : std::nullopt,
                       !pass_.depth_read_only);
    const VkRenderingInfo info{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                               .renderArea = rectangle({}, size_, size_),
                               .layerCount = 1,
                               .colorAttachmentCount = pass_.color != nullptr ? 1u : 0u,
                               .pColorAttachments = &color,
                               .pDepthAttachment = pass_.depth != nullptr ? &depth : nullptr};
    vkCmdBeginRendering(buffer_, &info);
    viewport({}, size_);
    scissor({}, size_);
}

void Commands::end_pass() {
    const Attachments pass = std::exchange(pass_, {});
    if (halted()) return;
    vkCmdEndRendering(buffer_);
    if (pass.color != nullptr) change_layout(buffer_, *pass.color, attached, resting);
    if (pass.depth != nullptr && !pass.depth_read_only) change_layout(buffer_, *pass.depth, attached, resting);
}

void Commands::viewport(IVec2 origin, IVec2 size) {
    const Vec4 area(origin, glm::max(size, 1));
    const VkViewport port{area.x, area.y, area.z, area.w, 0, 1};
    if (!halted()) vkCmdSetViewport(buffer_, 0, 1, &port);
}

void Commands::scissor(IVec2 origin, IVec2 size) {
    const VkRect2D area = rectangle(origin, size, size_);
    if (!halted()) vkCmdSetScissor(buffer_, 0, 1, &area);
}

void Commands::clear_depth(IVec2 origin, IVec2 size) {
    const VkClearAttachment depth{.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT};
    const VkClearRect area{.rect = rectangle(origin, size, size_), .layerCount = 1};
    if (!halted()) vkCmdClearAttachments(buffer_, 1, &depth, 1, &area);
}

void Commands::use(const Pipeline& pipeline) {
    VkPipeline compiled = device_.pipeline(pipeline, format_of(pass_.color), format_of(pass_.depth));
    if (halted()) return;
    if (std::exchange(pipeline_, compiled) != compiled && compiled != VK_NULL_HANDLE)
        vkCmdBindPipeline(buffer_, VK_PIPELINE_BIND_POINT_GRAPHICS, compiled);
    constexpr std::array culls{VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT, VK_CULL_MODE_FRONT_BIT};
    vkCmdSetCullMode(buffer_, culls[static_cast<std::size_t>(pipeline.cull)]);
    vkCmdSetFrontFace(buffer_, pipeline.mirrored ? VK_FRONT_FACE_CLOCKWISE : VK_FRONT_FACE_COUNTER_CLOCKWISE);
    vkCmdSetDepthTestEnable(buffer_, pipeline.depth != Depth::ignore ? VK_TRUE : VK_FALSE);
    vkCmdSetDepthWriteEnable(buffer_, pipeline.depth == Depth::test_and_write ? VK_TRUE : VK_FALSE);
}

void Commands::prepare(const Pipeline& pipeline) {
    device_.prepare(pipeline, format_of(pass_.color), format_of(pass_.depth));
}

void Commands::bind(int binding, const Slice& slice) {
    VkDescriptorBufferInfo& bound = buffers_.at(binding);
    if (bound.buffer == slice.buffer && bound.offset == slice.offset && bound.range == slice.size) return;
    bound = {slice.buffer, slice.offset, slice.size};
    for (std::uint32_t& changed : changed_) changed |= 1u << binding;
}

void Commands::bind(int binding, const Sampled& texture) {
    VkDescriptorImageInfo& bound = textures_.at(binding);
    if (bound.imageView == texture.view && bound.sampler == texture.sampler) return;
    bound = {texture.sampler, texture.view, resting};
    for (std::uint32_t& changed : changed_) changed |= 1u << binding;
}

void Commands::bind(int binding, const Image& image, const Sampler& sampler) {
    bind(binding, Sampled{image.view(), device_.sampler(sampler)});
}

void Commands::vertices(const Slice& slice) {
    const VkDeviceSize offset = slice.offset;
    if (!halted()) vkCmdBindVertexBuffers(buffer_, 0, 1, &slice.buffer, &offset);
}

void Commands::indices(const Slice& slice, VkIndexType type) {
    if (!halted()) vkCmdBindIndexBuffer(buffer_, slice.buffer, slice.offset, type);
}

void Commands::push_bytes(std::span<const std::byte> constants) {
    if (halted()) return;
    // The two layouts agree on these.
    vkCmdPushConstants(buffer_, device_.layout(VK_PIPELINE_BIND_POINT_GRAPHICS), shader_stages, 0, constants.size(),
                       constants.data());
}

void Commands::prepare_draw(const Range& range) {
    ++counts_.draw_calls;
    counts_.triangles += static_cast<std::size_t>(range.count / 3) * range.instances;
    push_bindings(VK_PIPELINE_BIND_POINT_GRAPHICS);
}

void Commands::push_bindings(VkPipelineBindPoint point) {
    std::uint32_t& changed = changed_.at(point);
    const bool computes = point == VK_PIPELINE_BIND_POINT_COMPUTE;
    constexpr std::uint32_t computed_bit = 1u << computed_binding;
    if (computes) changed = computed_.imageView != VK_NULL_HANDLE ? changed | computed_bit : changed & ~computed_bit;
    if (changed == 0) return;
    std::array<VkWriteDescriptorSet, binding_count> writes;
    std::uint32_t count = 0;
    for (; changed != 0; changed &= changed - 1) {
        const int binding = std::countr_zero(changed);
        writes[count++] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                           .dstBinding = static_cast<std::uint32_t>(binding),
                           .descriptorCount = 1,
                           .descriptorType = descriptor_type(binding, point),
                           .pImageInfo = computes && binding == computed_binding ? &computed_ : &textures_[binding],
                           .pBufferInfo = binding < first_texture_binding ? &buffers_[binding] : nullptr};
    }
    device_.context_->push_descriptors(buffer_, point, device_.layout(point), 0, count, writes.data());
}

void Commands::draw(const Range& vertices) {
    if (!can_draw() || vertices.count == 0) return;
    prepare_draw(vertices);
    vkCmdDraw(buffer_, vertices.count, vertices.instances, vertices.first, vertices.first_instance);
}

void Commands::draw_indexed(const Range& indices) {
    if (!can_draw() || indices.count == 0) return;
    prepare_draw(indices);
    vkCmdDrawIndexed(buffer_, indices.count, indices.instances, indices.first, indices.vertex_offset,
                     indices.first_instance);
}

void Commands::draw_indirect(const Slice& draws, std::uint32_t first, std::uint32_t count) {
    if (!can_draw() || count == 0) return;
    prepare_draw({});
    constexpr std::size_t stride = sizeof(VkDrawIndexedIndirectCommand);
    vkCmdDrawIndexedIndirect(buffer_, draws.buffer, draws.offset + first * stride, count, stride);
}

void Commands::dispatch(const Code& code, std::uint32_t features, IVec2 groups) {
    assert(pass_.color == nullptr && pass_.depth == nullptr);
    VkPipeline compiled = device_.pipeline(code, features);
    if (halted()) return;
    vkCmdBindPipeline(buffer_, VK_PIPELINE_BIND_POINT_COMPUTE, compiled);
    push_bindings(VK_PIPELINE_BIND_POINT_COMPUTE);
    full_barrier(buffer_);
    vkCmdDispatch(buffer_, groups.x, groups.y, 1);
    full_barrier(buffer_);
}

void Commands::dispatch(const Code& code, std::uint32_t features, IVec2 groups, const Image& writes) {
    if (halted()) return;
    change_layout(buffer_, writes, resting, VK_IMAGE_LAYOUT_GENERAL);
    computed_ = {.imageView = writes.view(), .imageLayout = VK_IMAGE_LAYOUT_GENERAL};
    dispatch(code, features, groups);
    computed_ = {};
    change_layout(buffer_, writes, VK_IMAGE_LAYOUT_GENERAL, resting);
}

void Commands::copy(const Image& from, const Image& to) {
    if (halted()) return;
    const glm::uvec2 size(from.size());
    const VkImageCopy region{
        .srcSubresource = level_of(from, 0), .dstSubresource = level_of(to, 0), .extent = {size.x, size.y, 1}};
    change_layout(buffer_, from, resting, copy_source);
    change_layout(buffer_, to, resting, copy_destination);
    vkCmdCopyImage(buffer_, from.handle(), copy_source, to.handle(), copy_destination, 1, &region);
    change_layout(buffer_, from, copy_source, resting);
    change_layout(buffer_, to, copy_destination, resting);
}

void Commands::make_mipmaps(const Image& image) {
    if (!halted()) record_mipmaps(buffer_, image);
}

}  // namespace chamfer::gpu
