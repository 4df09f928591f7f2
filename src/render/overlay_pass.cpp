#include "render/overlay_pass.hpp"

#include "render/shaders.hpp"

namespace chamfer::render {

void draw_overlay(gpu::Device& device, TextureCache& textures, const Overlay& overlay, const gpu::Image* picture,
                  const gpu::Image& target) {
    constexpr std::array<gpu::Attribute, 3> attributes{{{VK_FORMAT_R32G32_SFLOAT, offsetof(Overlay::Vertex, position)},
                                                        {VK_FORMAT_R32G32_SFLOAT, offsetof(Overlay::Vertex, uv)},
                                                        {gpu::rgba8, offsetof(Overlay::Vertex, color)}}};
    gpu::Commands& commands = device.commands();
    device.mark_time("overlay");
    commands.begin_pass({.color = &target, .clear = overlay.only ? std::nullopt : std::optional(Vec4(0, 0, 0, 1))});
    const Overlay::Area area = overlay.only.value_or(Overlay::Area{.max = target.size()});
    commands.use({.vertex = built_in("overlay.vert"),
                  .fragment = built_in("overlay.frag"),
                  .attributes = attributes,
                  .stride = sizeof(Overlay::Vertex),
                  .blend = gpu::premultiplied});
    commands.vertices(device.stream_list(overlay.vertices));
    commands.indices(device.stream_list(overlay.indices));
    commands.push(Vec2(target.size()));
    for (const Overlay::Batch& batch : overlay.batches) {
        const IVec2 least = glm::max(batch.clip_min, area.min), most = glm::min(batch.clip_max, area.max);
        if (most.x <= least.x || most.y <= least.y) continue;
        if (batch.texture || picture == nullptr)
            commands.bind(gpu::first_texture_binding, textures.get(batch.texture, Reading::display));
        else
            commands.bind(gpu::first_texture_binding, *picture);
        commands.scissor(least, most - least);
        commands.draw_indexed(
            {.count = batch.index_count, .first = batch.first_index, .vertex_offset = batch.first_vertex});
    }
    commands.end_pass();
}

}  // namespace chamfer::render
