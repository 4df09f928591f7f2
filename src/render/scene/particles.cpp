#include "render/scene/particles.hpp"

#include "render/shaders.hpp"

namespace chamfer::render {

void draw_particles(gpu::Device& device, TextureCache& textures, const draw::ParticleDraw& draw, const View& view,
                    const Vec4& cell_light) {
    const Mat4 rows = glm::transpose(view.clip);
    gpu::Commands& commands = device.commands();
    commands.bind(binding::particle_style, device.stream_value(draw.values));
    commands.bind(binding::instances, device.stream_list(draw.particles));
    commands.bind(binding::color_map, textures.get(draw.texture, Reading::color_alpha));
    commands.push(std::array{cell_light, glm::normalize(rows[0]), glm::normalize(rows[1])});
    const auto draw_with = [&](std::uint32_t features, const gpu::Blend& blend) {
        commands.use({.vertex = built_in("scene/particle.vert"),
                      .fragment = built_in("scene/particle.frag"),
                      .features = features,
                      .blend = blend,
                      .depth = gpu::Depth::test,
                      .loose_features = feature::air,
                      .can_be_late = true});
        commands.draw({.count = static_cast<std::uint32_t>(6 * draw.particles.size())});
    };
    draw_with(view.features & feature::air, gpu::premultiplied);
    // Those that only add light leave no alpha by themselves.
    if (view.counts_veils)
        draw_with(feature::marks, {.source = VK_BLEND_FACTOR_ZERO,
                                   .destination = VK_BLEND_FACTOR_ONE,
                                   .destination_alpha = VK_BLEND_FACTOR_ONE,
                                   .alpha_operation = VK_BLEND_OP_MAX});
}

}  // namespace chamfer::render
