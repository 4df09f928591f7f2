#version 450
// What a game's `vec4 effect(vec2 uv)` is compiled into, for 2D drawing and for post passes. Games rely on every
// name here that does not start with chamfer_.

layout(location = 0) in vec2 chamfer_uv;
layout(location = 1) flat in vec4 chamfer_tint;
layout(location = 2) flat in vec4 chamfer_limits;
layout(location = 0) out vec4 chamfer_result;

layout(push_constant) uniform chamfer_Constants {
    vec4 chamfer_to_clip;
    vec4 chamfer_depth_terms;
    vec4 chamfer_surface;  // Its size in the game's pixels, and those for each of the output's.
    float chamfer_seconds;
};

layout(binding = 12) uniform sampler2D image;
layout(binding = 13) uniform sampler2D chamfer_depth;

// Textures hold premultiplied colour, so that they filter cleanly; games see and give straight colour.
vec4 chamfer_straight(vec4 c) { return c.a > 0.0 ? vec4(c.rgb / c.a, c.a) : c; }
vec4 chamfer_texture(sampler2D from, vec2 uv) { return chamfer_straight(texture(from, uv)); }
vec4 chamfer_texture(sampler2D from, vec2 uv, float bias) { return chamfer_straight(texture(from, uv, bias)); }
#define texture chamfer_texture
#define textureLod(from, uv, level) chamfer_straight(textureLod(from, uv, level))
#define texelFetch(from, texel, level) chamfer_straight(texelFetch(from, texel, level))

float game_time() { return chamfer_seconds; }
vec2 image_size() { return vec2(textureSize(image, 0)); }
vec2 screen_size() { return chamfer_surface.xy; }
vec2 screen_position() { return gl_FragCoord.xy * chamfer_surface.zw; }

float depth_at(vec2 uv) {
    vec2 ratio = chamfer_depth_terms.xz * (textureLod(chamfer_depth, uv, 0.0)).r + chamfer_depth_terms.yw;
    return min(ratio.x / max(ratio.y, 1e-20), 1e6);
}

#pragma game_code

void main() {
    vec4 chamfer_color = effect(clamp(chamfer_uv, chamfer_limits.xy, chamfer_limits.zw));
    chamfer_result = vec4(chamfer_color.rgb, 1.0) * clamp(chamfer_color.a, 0.0, 1.0) * chamfer_tint;
}
