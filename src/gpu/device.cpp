#include "gpu/device.hpp"

#include <vma/vk_mem_alloc.h>

#include <cstring>
#include <deque>
#include <map>

#include "gpu/drivers.hpp"
#include "gpu/pipeline_store.hpp"

namespace chamfer::gpu {
namespace {

constexpr std::size_t stream_block_bytes = 4 << 20;
constexpr std::size_t stream_alignment = 256;  // The most that Vulkan lets a device ask for.
constexpr std::uint32_t max_marks = 128;

/// What a frame holds until the device has finished with it.
struct FrameResources {
    VkCommandPool pool = VK_NULL_HANDLE;
    VkCommandBuffer uploads = VK_NULL_HANDLE, passes = VK_NULL_HANDLE;
    VkFence done = VK_NULL_HANDLE;
    VkQueryPool clock = VK_NULL_HANDLE;
    bool in_flight = false;
    std::vector<std::string> marks;
    Buffer tally;
    std::vector<Buffer> blocks;
    std::size_t block = 0, used = 0;
    std::vector<std::function<void()>> retired;
};

void create_frame(Context& context, FrameResources& frame) {
    const VkCommandPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                       .queueFamilyIndex = context.family};
    if (!context.check(vkCreateCommandPool(context.device, &pool, nullptr, &frame.pool))) return;
    const VkCommandBufferAllocateInfo buffer{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = frame.pool, .commandBufferCount = 1};
    context.check(vkAllocateCommandBuffers(context.device, &buffer, &frame.uploads));
    context.check(vkAllocateCommandBuffers(context.device, &buffer, &frame.passes));
    const VkFenceCreateInfo fence{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    context.check(vkCreateFence(context.device, &fence, nullptr, &frame.done));
    const VkQueryPoolCreateInfo clock{.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = max_marks + 1};
    context.check(vkCreateQueryPool(context.device, &clock, nullptr, &frame.clock));
}

std::vector<Device::Time> read_times(const Context& context, const FrameResources& frame) {
    std::vector<std::uint64_t> ticks(frame.marks.size() + 1);
    vkGetQueryPoolResults(context.device, frame.clock, 0, ticks.size(), std::span(ticks).size_bytes(), ticks.data(),
                          sizeof(std::uint64_t), VK_QUERY_RESULT_64_BIT);
    std::vector<Device::Time> times;
    for (std::size_t i = 0; i < frame.marks.size(); ++i) {
        auto time = std::ranges::find(times, frame.marks[i], &Device::Time::name);
        if (time == times.end()) time = times.insert(time, {frame.marks[i], 0});
        time->milliseconds +=
            static_cast<double>(ticks[i + 1] - ticks[i]) * context.properties.limits.timestampPeriod / 1e6;
    }
    return times;
}

std::size_t texel_bytes(VkFormat format) {
    return format == rgba32f ? 16 : format == rgba16f ? 8 : format == depth16 ? 2 : 4;
}

}  // namespace

struct Device::State {
    explicit State(Context& context) : pipelines(context) {}

    PipelineStore pipelines;
    bool is_in_a_hurry = false;
    std::array<FrameResources, 2> frames;
    std::size_t frame_number = 0;
    std::map<Sampler, VkSampler> samplers;
    std::vector<Time> times;
    std::uint32_t tallied = 0;
    std::deque<std::vector<std::byte>> nowhere;  ///< What `stream` hands out after a failure.

    FrameResources& current() { return frames[frame_number % frames.size()]; }

    void wait_for(Context& context, FrameResources& earlier) {
        if (!std::exchange(earlier.in_flight, false)) return;
        context.check(vkWaitForFences(context.device, 1, &earlier.done, VK_TRUE, UINT64_MAX));
        context.check(vkResetFences(context.device, 1, &earlier.done));
        if (!earlier.marks.empty() && !context.failed()) {
            times = read_times(context, earlier);
            std::memcpy(&tallied, earlier.tally.all().data, sizeof(tallied));
        }
        earlier.marks.clear();
        for (const auto& destroy : std::exchange(earlier.retired, {})) destroy();
    }
};

Result<std::unique_ptr<Device>> Device::create(const DeviceOptions& options) {
    std::unique_ptr<Device> device;
    const auto start = [&](const std::string& name) -> Result<> {
        DeviceOptions named = options;
        named.name = name;
        std::unique_ptr<Context> context = TRY(Context::create(named));
        device.reset(new Device(std::move(context)));
        return device->context_->status();
    };
    TRY(options.name.empty() ? try_devices(start) : start(options.name));
    return device;
}

Device::Device(std::unique_ptr<Context> context)
    : context_(std::move(context)), state_(std::make_unique<State>(*context_)) {
    for (FrameResources& frame : state_->frames) {
        create_frame(*context_, frame);
        frame.tally = Buffer(*this, sizeof(std::uint32_t), Memory::from_device);
    }
    start_frame();
}

Device::~Device() {
    VkDevice device = context_->device;
    vkDeviceWaitIdle(device);
    for (FrameResources& frame : state_->frames) {
        frame.blocks.clear();
        frame.tally = {};
    }
    for (FrameResources& frame : state_->frames) vkDestroyCommandPool(device, frame.pool, nullptr);
    for (FrameResources& frame : state_->frames) {
        for (const auto& destroy : frame.retired) destroy();
        vkDestroyFence(device, frame.done, nullptr);
        vkDestroyQueryPool(device, frame.clock, nullptr);
    }
    for (const auto& [key, sampler] : state_->samplers) vkDestroySampler(device, sampler, nullptr);
}

const std::string& Device::name() const {
    return context_->name;
}

bool Device::is_software() const {
    return context_->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

bool Device::is_discrete() const {
    return context_->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
}

const VkPhysicalDeviceLimits& Device::limits() const {
    return context_->properties.limits;
}

std::size_t Device::allocated_bytes() const {
    std::array<VmaBudget, VK_MAX_MEMORY_HEAPS> heaps{};
    vmaGetHeapBudgets(context_->allocator, heaps.data());
    std::size_t bytes = 0;
    for (const VmaBudget& heap : heaps) bytes += heap.statistics.allocationBytes;
    return bytes;
}

Slice Device::stream(std::size_t size) {
    size = std::max<std::size_t>(size, 16);
    FrameResources& frame = state_->current();
    while (frame.block < frame.blocks.size() && frame.used + size > frame.blocks[frame.block].size()) {
        ++frame.block;
        frame.used = 0;
    }
    if (frame.block == frame.blocks.size() && !context_->failed())
        frame.blocks.emplace_back(*this, std::max(size, stream_block_bytes), Memory::to_device);
    if (context_->failed()) return {.size = size, .data = state_->nowhere.emplace_back(size).data()};
    const Slice& block = frame.blocks[frame.block].all();
    const Slice slice{block.buffer, frame.used, size, block.data + frame.used};
    frame.used += (size + stream_alignment - 1) / stream_alignment * stream_alignment;
    return slice;
}

Slice Device::stream_bytes(std::span<const std::byte> contents) {
    const Slice slice = stream(contents.size());
    std::ranges::copy(contents, slice.data);
    return slice;
}

VkSampler Device::sampler(const Sampler& sampler) {
    VkSampler& made = state_->samplers[sampler];
    if (made != VK_NULL_HANDLE) return made;
    const VkSamplerCreateInfo info{
        .sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
        .magFilter = sampler.magnify,
        .minFilter = sampler.minify,
        .mipmapMode = sampler.between_levels,
        .addressModeU = sampler.address_u,
        .addressModeV = sampler.address_v,
        .addressModeW = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
        .anisotropyEnable = sampler.anisotropy > 1 ? VK_TRUE : VK_FALSE,
        .maxAnisotropy = std::min(static_cast<float>(sampler.anisotropy), limits().maxSamplerAnisotropy),
        .compareEnable = sampler.compare ? VK_TRUE : VK_FALSE,
        .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .maxLod = sampler.mipmaps ? VK_LOD_CLAMP_NONE : 0.25f};
    context_->check(vkCreateSampler(context_->device, &info, nullptr, &made));
    return made;
}

void Device::mark_time(std::string name) {
    FrameResources& frame = state_->current();
    if (context_->failed() || frame.marks.size() == max_marks || limits().timestampComputeAndGraphics == VK_FALSE)
        return;
    if (frame.marks.empty()) vkCmdResetQueryPool(frame.uploads, frame.clock, 0, max_marks + 1);
    vkCmdWriteTimestamp2(frame.passes, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, frame.clock, frame.marks.size());
    frame.marks.push_back(std::move(name));
}

const std::vector<Device::Time>& Device::times() const {
    return state_->times;
}

const Slice& Device::tally() const {
    return state_->current().tally.all();
}

std::uint32_t Device::tallied() const {
    return state_->tallied;
}

void Device::start_frame() {
    FrameResources& frame = state_->current();
    state_->wait_for(*context_, frame);
    if (context_->failed()) return;
    // Blocks that a burst of uploads needed are given back.
    frame.blocks.resize(std::min(frame.blocks.size(), frame.block + 1));
    if (!frame.blocks.empty() && frame.blocks.back().size() > 4 * stream_block_bytes) frame.blocks.pop_back();
    frame.block = frame.used = 0;
    std::memset(frame.tally.all().data, 0, frame.tally.size());

    context_->check(vkResetCommandPool(context_->device, frame.pool, 0));
    const VkCommandBufferBeginInfo once{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    for (VkCommandBuffer buffer : {frame.uploads, frame.passes})
        if (context_->check(vkBeginCommandBuffer(buffer, &once))) full_barrier(buffer);
    commands_.start(frame.passes);
}

Result<> Device::submit() {
    return submit(VK_NULL_HANDLE, VK_NULL_HANDLE);
}

Result<> Device::submit(VkSemaphore wait, VkSemaphore signal) {
    state_->nowhere.clear();
    TRY(context_->status());
    FrameResources& frame = state_->current();
    if (!frame.marks.empty())
        vkCmdWriteTimestamp2(frame.passes, VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, frame.clock, frame.marks.size());
    const std::array buffers{frame.uploads, frame.passes};
    for (VkCommandBuffer buffer : buffers) context_->check(vkEndCommandBuffer(buffer));
    const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
    const VkSubmitInfo info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = wait != VK_NULL_HANDLE ? 1u : 0u,
                            .pWaitSemaphores = &wait,
                            .pWaitDstStageMask = &stage,
                            .commandBufferCount = buffers.size(),
                            .pCommandBuffers = buffers.data(),
                            .signalSemaphoreCount = signal != VK_NULL_HANDLE ? 1u : 0u,
                            .pSignalSemaphores = &signal};
    frame.in_flight = !context_->failed() && context_->check(vkQueueSubmit(context_->queue, 1, &info, frame.done));
    ++state_->frame_number;
    start_frame();
    return context_->status();
}

Result<> Device::finish() {
    TRY(submit());
    for (FrameResources& frame : state_->frames) state_->wait_for(*context_, frame);
    return context_->status();
}

Result<std::vector<std::uint8_t>> Device::read(const Image& image) {
    const glm::uvec2 size(image.size());
    const std::size_t bytes = texel_bytes(image.info().format) * size.x * size.y;
    const Buffer copy(*this, bytes, Memory::from_device);
    TRY(context_->status());
    VkCommandBuffer commands = state_->current().passes;
    VkBufferImageCopy region{.imageSubresource = level_of(image, 0), .imageExtent = {size.x, size.y, 1}};
    region.imageSubresource.layerCount = 1;
    change_layout(commands, image, resting, copy_source);
    vkCmdCopyImageToBuffer(commands, image.handle(), copy_source, copy.all().buffer, 1, &region);
    change_layout(commands, image, copy_source, resting);
    full_barrier(commands);
    TRY(finish());
    const auto* texels = reinterpret_cast<const std::uint8_t*>(copy.all().data);
    return std::vector<std::uint8_t>(texels, texels + bytes);
}

VkCommandBuffer Device::uploads() {
    return state_->current().uploads;
}

void Device::retire(std::function<void()> destroy) {
    state_->current().retired.push_back(std::move(destroy));
}

void Device::hurry(bool is_in_a_hurry) {
    state_->is_in_a_hurry = is_in_a_hurry;
}

void Device::prepare(const Pipeline& pipeline, VkFormat color, VkFormat depth) {
    if (state_->is_in_a_hurry) state_->pipelines.prepare({pipeline, color, depth});
}

void Device::prepare(const Code& compute, std::uint32_t features) {
    if (state_->is_in_a_hurry)
        state_->pipelines.prepare({.pipeline = {.vertex = compute, .features = features}, .is_compute = true});
}

void Device::finish_pipelines() {
    state_->pipelines.finish();
}

PipelineCounts Device::pipeline_counts() const {
    return state_->pipelines.counts();
}

VkPipeline Device::pipeline(const Pipeline& pipeline, VkFormat color, VkFormat depth) {
    return state_->pipelines.get({pipeline, color, depth}, state_->is_in_a_hurry);
}

VkPipeline Device::pipeline(const Code& compute, std::uint32_t features) {
    return state_->pipelines.get({.pipeline = {.vertex = compute, .features = features}, .is_compute = true},
                                 state_->is_in_a_hurry);
}

VkPipelineLayout Device::layout(VkPipelineBindPoint point) const {
    return state_->pipelines.layout(point);
}

}  // namespace chamfer::gpu
