#include "render/scene/particles.hpp"

#include "render/shaders.hpp"

namespace chamfer::render {

void draw_particles(gpu::Device& device, TextureCache& textures, const draw::ParticleDraw& draw, const View& view,
                    const Vec4& cell_light) {
    const Mat4 rows = glm::transpose(view.clip);
    gpu::Commands& commands = device.commands();
    commands.use({.vertex = built_in("scene/particle.vert"),
                  .fragment = built_in("scene/particle.frag"),
                  .features = view.features & feature::panorama,
                  .blend = gpu::premultiplied,
                  .depth = gpu::Depth::test});
    commands.bind(binding::particle_style, device.stream_value(draw.values));
    commands.bind(binding::instances, device.stream_list(draw.particles));
    commands.bind(binding::color_map, textures.get(draw.texture, Reading::color_alpha));
    commands.push(std::array{cell_light, glm::normalize(rows[0]), glm::normalize(rows[1])});
    commands.draw({.count = static_cast<std::uint32_t>(6 * draw.particles.size())});
}

}  // namespace chamfer::render
