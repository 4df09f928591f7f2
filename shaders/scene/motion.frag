#version 460
// How many pixels a model has moved.

#include "scene/scene.glsl"

layout(binding = 28) uniform sampler2D depths;
layout(location = 0) in vec4 earlier;
layout(location = 0) out vec4 result;

void main() {
    // Only where it was drawn, which also leaves out the holes of a cut-out.
    float depth = texelFetch(depths, ivec2(gl_FragCoord.xy), 0).r;
    if (abs(gl_FragCoord.z - depth) > 1e-4 * depth + 0.05 * fwidth(gl_FragCoord.z)) discard;
    vec2 moved = gl_FragCoord.xy - (earlier.xy / max(earlier.w, 1e-6) * 0.5 + 0.5) * scene.screen.xy;
    result = vec4(clamp(moved, -30000.0, 30000.0), 1.0, 1.0);
}
