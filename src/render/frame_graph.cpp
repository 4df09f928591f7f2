#include "render/frame_graph.hpp"

#include "render/shaders.hpp"

namespace chamfer::render {

ImageId FrameGraph::create(IVec2 size, VkFormat format) {
    images_.push_back({.info = {.size = glm::max(size, 1), .format = format, .target = true}});
    return {static_cast<int>(images_.size()) - 1};
}

gpu::ImageInfo computed_image(IVec2 size) {
    return {.size = glm::max(size, 1), .format = gpu::rgba16f, .target = true, .computed = true};
}

ImageId FrameGraph::create_computed(IVec2 size) {
    images_.push_back({.info = computed_image(size)});
    return {static_cast<int>(images_.size()) - 1};
}

ImageId FrameGraph::borrow(const gpu::Image& image) {
    images_.push_back({.info = image.info(), .image = &image});
    return {static_cast<int>(images_.size()) - 1};
}

void FrameGraph::add(Pass pass) {
    passes_.push_back(std::move(pass));
}

ImageId FrameGraph::add_fullscreen_bytes(Fullscreen pass, std::span<const std::byte> constants) {
    add({.name = std::move(pass.name),
         .reads = std::move(pass.reads),
         .color = pass.writes,
         .record = [code = built_in(pass.shader), features = pass.features, blend = pass.blend,
                    bytes = std::vector(constants.begin(), constants.end())](gpu::Commands& commands) {
             if (!bytes.empty()) commands.push_bytes(bytes);
             draw_fullscreen(commands, code, features, blend);
         }});
    return pass.writes;
}

ImageId FrameGraph::add_compute_bytes(Compute pass, std::span<const std::byte> constants) {
    std::vector<ImageId> needs = pass.needs;
    for (const Read& read : pass.reads) needs.push_back(read.image);
    const ImageId writes = pass.writes;
    add({.name = pass.name,
         .needs = std::move(needs),
         .color = writes,
         .begins_itself = true,
         .record = [this, pass = std::move(pass),
                    bytes = std::vector(constants.begin(), constants.end())](gpu::Commands& commands) {
             if (pass.bind) pass.bind();
             int binding = first_compute_read_binding;
             for (const Read& read : pass.reads) commands.bind(binding++, image(read.image), read.sampler);
             if (!bytes.empty()) commands.push_bytes(bytes);
             const int group_side = 8 * pass.spacing;
             commands.dispatch(built_in(pass.shader), pass.features, (size(pass.writes) + group_side - 1) / group_side,
                               image(pass.writes));
         }});
    return writes;
}

ImageId FrameGraph::stop_after(std::string_view pass) {
    const auto last = std::ranges::find(passes_.rbegin(), passes_.rend(), pass, &Pass::name);
    if (last == passes_.rend()) return {};
    passes_.erase(last.base(), passes_.end());
    return passes_.back().color ? passes_.back().color : passes_.back().depth;
}

std::vector<std::string> FrameGraph::pass_names() const {
    std::vector<std::string> names;
    for (const Pass& pass : passes_)
        if (!std::ranges::contains(names, pass.name)) names.push_back(pass.name);
    return names;
}

const gpu::Image* FrameGraph::lend(ImageId id, int pass) {
    if (!id) return nullptr;
    Planned& planned = images_[id.index];
    if (planned.image != nullptr) return planned.image;
    auto free = std::ranges::find_if(
        pool_, [&](const auto& pooled) { return pooled->busy_until < pass && pooled->image.info() == planned.info; });
    if (free == pool_.end()) free = pool_.insert(free, std::make_unique<Pooled>(gpu::Image(device_, planned.info)));
    (*free)->busy_until = planned.last_pass;
    return planned.image = &(*free)->image;
}

void FrameGraph::run(const Pass& pass, int index) {
    gpu::Commands& commands = device_.commands();
    const gpu::Attachments attachments{lend(pass.color, index), pass.clear, lend(pass.depth, index), pass.clear_depth,
                                       pass.depth_read_only};
    int binding = first_read_binding;
    for (const Read& read : pass.reads) commands.bind(binding++, *lend(read.image, index), read.sampler);
    for (const ImageId id : pass.needs) lend(id, index);
    device_.mark_time(pass.name);
    if (!pass.begins_itself) commands.begin_pass(attachments);
    if (pass.record) pass.record(commands);
    if (!pass.begins_itself) commands.end_pass();
}

const gpu::Image& FrameGraph::execute(ImageId result) {
    const int count = static_cast<int>(passes_.size());
    const auto needed = [&](ImageId id) { return id && images_[id.index].last_pass >= 0; };
    std::vector<int> order;
    images_.at(result.index).last_pass = count;
    for (int index = count - 1; index >= 0; --index) {
        const Pass& pass = passes_[index];
        if (!needed(pass.color) && (pass.depth_read_only || !needed(pass.depth))) continue;
        order.push_back(index);
        const auto use = [&](ImageId id) {
            if (id && !needed(id)) images_[id.index].last_pass = index;
        };
        use(pass.color);
        use(pass.depth);
        for (const Read& read : pass.reads) use(read.image);
        for (const ImageId id : pass.needs) use(id);
    }

    for (const auto& pooled : pool_) pooled->busy_until = -1;
    recording_ = {};
    for (const int index : std::views::reverse(order))
        recording_.measure(passes_[index].name, [&] { run(passes_[index], index); });
    const gpu::Image& picture = *lend(result, count);
    std::erase_if(pool_, [](const auto& pooled) { return pooled->busy_until < 0; });
    images_.clear();
    passes_.clear();
    return picture;
}

void draw_fullscreen(gpu::Commands& commands, const gpu::Code& fragment, std::uint32_t features,
                     const gpu::Blend& blend) {
    commands.use({.vertex = built_in("fullscreen.vert"), .fragment = fragment, .features = features, .blend = blend});
    commands.draw({.count = 3});
}

void prepare_fullscreen(gpu::Device& device, std::string_view shader, VkFormat format, std::uint32_t features,
                        const gpu::Blend& blend) {
    device.prepare(
        {.vertex = built_in("fullscreen.vert"), .fragment = built_in(shader), .features = features, .blend = blend},
        format);
}

}  // namespace chamfer::render
