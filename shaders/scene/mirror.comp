#version 460
// What level water mirrors of the picture, premultiplied by how far to trust it.

#include "scene/scene.glsl"
#include "post/compute.glsl"

layout(binding = 24) uniform sampler2D opaque;
layout(binding = 25) uniform sampler2D depths;
layout(binding = 26) uniform sampler2D water_depths;
layout(push_constant) uniform Constants { int steps; };

// A ray, in clip space and in metres ahead of the eye.
vec4 ray_start, ray_step;
vec2 ray_ahead;

vec2 place_after(float way) {
    vec4 clip = ray_start + ray_step * way;
    return clip.w > 0.0 ? clip.xy / clip.w * 0.5 + 0.5 : vec2(-1.0);
}

// How far the ray is behind what the picture shows there.
float metres_behind(float way) {
    return ray_ahead.x + ray_ahead.y * way - metres_at_depth(textureLod(depths, place_after(way), 0.0).r);
}

vec4 traced(vec3 offset) {
    vec3 direction = -toward_eye(offset) * vec3(1.0, -1.0, 1.0);
    if (direction.y <= 0.0) return vec4(0.0);
    ray_start = view.clip_from_offset * vec4(offset, 1.0);
    ray_step = view.clip_from_offset * vec4(direction, 0.0);
    ray_ahead = vec2(dot(offset, scene.forward), dot(direction, scene.forward));
    float near = 0.0, far = 0.1 + 0.004 * distance(offset, start_of_sight(offset));
    float growth = pow(6000.0 / far, 1.0 / float(steps));
    for (int i = 0; i < steps; ++i, near = far, far *= growth) {
        vec2 uv = place_after(far);
        bool has_left = uv != clamp(uv, 0.0, 1.0);
        if (!has_left && metres_behind(far) < 0.0) continue;
        // It may also meet something before it leaves the picture.
        vec2 span = vec2(near, far);
        for (int halving = 0; halving < 6; ++halving) {
            float middle = 0.5 * (span.x + span.y);
            uv = place_after(middle);
            span = uv == clamp(uv, 0.0, 1.0) && metres_behind(middle) < 0.0 ? vec2(middle, span.y) : vec2(span.x, middle);
        }
        uv = place_after(span.y);
        if (uv != clamp(uv, 0.0, 1.0) || textureLod(depths, uv, 0.0).r == 0.0) break;
        // It may only have passed behind something nearer.
        if (metres_behind(span.y) > 0.6 + 0.3 * span.y) continue;
        vec2 margin = min(uv, 1.0 - uv);
        return vec4(textureLod(opaque, uv, 0.0).rgb, 1.0) * smoothstep(0.0, 0.06, min(margin.x * 30.0, margin.y));
    }
    return vec4(0.0);
}

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(imageSize(result));
    float depth = texelFetch(water_depths, pixel, 0).r;
    vec4 place = scene.offset_from_clip * vec4(uv * 2.0 - 1.0, depth, 1.0);
    // Ripples look a little to all sides. Past the shore they find the land, which is what the water beside it mirrors.
    vec4 land = textureLod(depths, uv, 0.0).r > 0.0 ? vec4(textureLod(opaque, uv, 0.0).rgb, 1.0) : vec4(0.0);
    imageStore(result, pixel, depth > 0.0 ? traced(place.xyz / place.w) : land);
}
