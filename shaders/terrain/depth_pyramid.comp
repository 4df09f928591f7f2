#version 460
// Makes one level, from the level before or from the depth image.

#include "terrain/depth_pyramid.glsl"

layout(constant_id = 0) const uint from_image = 0u;
layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 23) uniform sampler2D depth;
layout(push_constant) uniform Constants {
    ivec2 size;
    int level;
};

void main() {
    ivec2 at = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(at, pyramid_base(size) >> level))) return;
    float furthest = 1.0;
    for (int i = 0; i < 4; ++i) {
        ivec2 quarter = 2 * at + ivec2(i & 1, i >> 1);
        if (from_image != 0u) {
            vec4 four = textureGather(depth, vec2(2 * quarter + 1) / vec2(size));
            furthest = min(furthest, min(min(four.x, four.y), min(four.z, four.w)));
        } else {
            furthest = min(furthest, pyramid[pyramid_index(quarter, level - 1, size)]);
        }
    }
    pyramid[pyramid_index(at, level, size)] = furthest;
}
