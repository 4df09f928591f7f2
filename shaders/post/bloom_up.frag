#version 460
// Mixes a level with the blurred sum of the smaller ones.

#include "post/post.glsl"

layout(binding = 29) uniform sampler2D smaller;
layout(push_constant) uniform Constants { float spread; };

void main() {
    vec2 reach = 0.6 / vec2(textureSize(smaller, 0));
    vec3 wide = textureLod(smaller, uv + reach, 0.0).rgb + textureLod(smaller, uv - reach, 0.0).rgb +
                textureLod(smaller, uv + vec2(reach.x, -reach.y), 0.0).rgb +
                textureLod(smaller, uv - vec2(reach.x, -reach.y), 0.0).rgb;
    result = vec4(mix(source_pixel(), wide * 0.25, spread), 1.0);
}
