#include "render/terrain/depth_pyramid.hpp"

#include "render/scene/scene_data.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {

void DepthPyramid::build(const gpu::Image& depth) {
    constexpr int level_count = 6, group_side = 8;
    const IVec2 base = (depth.size() + 127) / 128 * 32;
    if (const std::size_t bytes = 2 * sizeof(float) * base.x * base.y; levels_.size() != bytes)
        levels_ = gpu::Buffer(device_, bytes);
    gpu::Commands& commands = device_.commands();
    bind();
    commands.bind(binding::opaque_depth, depth, gpu::nearest);
    for (int level = 0; level < level_count; ++level) {
        commands.push(IVec3(depth.size(), level));
        commands.dispatch(built_in("terrain/depth_pyramid.comp"), level == 0 ? 1 : 0,
                          ((base >> level) + group_side - 1) / group_side);
    }
}

void DepthPyramid::prepare(gpu::Device& device) {
    for (const std::uint32_t from_image : {0, 1}) device.prepare(built_in("terrain/depth_pyramid.comp"), from_image);
}

void DepthPyramid::bind() const {
    device_.commands().bind(binding::depth_pyramid, levels_.all());
}

}  // namespace chamfer::render
