#version 460

#include "particle.glsl"
#include "scene/scene.glsl"

layout(binding = 12) uniform sampler2D image;
layout(binding = 23) uniform sampler2D opaque_depth;
layout(location = 0) in vec4 uv;
layout(location = 1) flat in vec4 color;
layout(location = 2) flat in vec3 fog_color;
layout(location = 0) out vec4 result;

void main() {
    vec4 texel = particle_texel(image, uv.xy, uv.z);
    // It fades where it meets something solid, instead of showing a cut.
    float gap = metres_at_depth(texelFetch(opaque_depth, ivec2(gl_FragCoord.xy), 0).r) - uv.w;
    result = (color * texel + vec4(fog_color * texel.a, 0.0)) * clamp(gap * 3.0 / style.largest, 0.0, 1.0);
    if (has_marks) result.a = max(result.a, min(luminance(result.rgb), 1.0));
}
