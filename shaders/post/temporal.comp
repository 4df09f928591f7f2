#version 460
// Mixes each pixel with what was at the same point of the scene in the frames before. The result's alpha counts the
// frames in it, and is negative on and beside a model that moves.

#include "post/compute.glsl"
#include "post/history.glsl"
#include "scene/marks.glsl"

layout(binding = 24) uniform sampler2D picture;  // Alpha is the share of it that no motion is known for.
layout(binding = 25) uniform sampler2D history;
layout(binding = 26) uniform sampler2D depths;
layout(binding = 27) uniform sampler2D opaque;
layout(binding = 28) uniform sampler2D model_motion;  // Blue is 1 where there is any.
layout(push_constant) uniform Constants {
    mat4 earlier_from_clip;  // Neither is jittered.
    vec2 jitter_px;          // How far this frame's picture is shifted.
    float has_history;
    float has_models;
};

const mat3 to_chroma = mat3(0.25, 0.5, -0.25, 0.5, 0.0, 0.5, 0.25, -0.5, -0.25);
const mat3 from_chroma = mat3(1.0, 1.0, 1.0, 1.0, 0.0, -1.0, -1.0, 1.0, -1.0);

// A cubic a little sharper than Catmull and Rom's, from five bilinear taps. A plain one would blur a little more in each frame.
vec3 history_at(vec2 place, vec2 size) {
    vec2 middle = floor(place - 0.5) + 0.5, f = place - middle;
    const float sharp = 0.7;
    vec2 before = -sharp * f * (1.0 - f) * (1.0 - f), after = -sharp * f * f * (1.0 - f), between = 1.0 - before - after;
    vec2 low = (middle - 1.0) / size, high = (middle + 2.0) / size;
    vec2 inner = (middle + f * (sharp + f * (3.0 - 2.0 * sharp + f * (sharp - 2.0))) / between) / size;
    vec4 sum = vec4(pressed(textureLod(history, inner, 0.0).rgb), 1.0) * (between.x * between.y) +
               vec4(pressed(textureLod(history, vec2(low.x, inner.y), 0.0).rgb), 1.0) * (before.x * between.y) +
               vec4(pressed(textureLod(history, vec2(high.x, inner.y), 0.0).rgb), 1.0) * (after.x * between.y) +
               vec4(pressed(textureLod(history, vec2(inner.x, low.y), 0.0).rgb), 1.0) * (between.x * before.y) +
               vec4(pressed(textureLod(history, vec2(inner.x, high.y), 0.0).rgb), 1.0) * (between.x * after.y);
    return sum.rgb / sum.a;
}

void main() {
    ivec2 pixel = this_pixel();
    if (!is_inside(pixel)) return;
    vec2 size = vec2(imageSize(result));
    vec4 filtered = vec4(0.0);
    vec3 mean = vec3(0.0), squares = vec3(0.0), least = vec3(2.0), most = vec3(-2.0);
    float nearest = -1.0, unknown = 0.0;
    ivec2 front = pixel;
    bool is_by_model = false;
    for (int i = 0; i < 9; ++i) {
        // The middle comes first, and so wins a tie.
        ivec2 way = ivec2((i + 4) % 9 % 3, (i + 4) % 9 / 3) - 1;
        vec4 texel = texel_near(picture, pixel + way);
        vec3 color = to_chroma * pressed(texel.rgb);
        vec2 apart = vec2(way) - jitter_px;
        filtered += vec4(color, 1.0) * exp(-4.0 * dot(apart, apart));
        mean += color / 9.0;
        squares += color * color / 9.0;
        least = min(least, color);
        most = max(most, color);
        unknown = max(unknown, texel.a);
        if (has_models > 0.0) is_by_model = is_by_model || texel_near(model_motion, pixel + way).b > 0.0;
        // An edge moves with the nearer of its two sides.
        float depth = texel_near(depths, pixel + way).r;
        if (depth > nearest) front = pixel + way;
        nearest = max(nearest, depth);
    }
    vec3 now = filtered.rgb / filtered.a;

    vec2 seen = vec2(front) + 0.5 - jitter_px;
    vec4 clip = earlier_from_clip * vec4(seen / size * 2.0 - 1.0, nearest, 1.0);
    vec2 moved = seen - (clip.xy / clip.w * 0.5 + 0.5) * size + swayed_px_in(texel_near(opaque, front).a);
    vec3 own = is_by_model ? texel_near(model_motion, front).rgb : vec3(0.0);
    if (own.b > 0.0) moved = own.xy;
    vec2 place = vec2(pixel) + 0.5 - moved;

    float frames = 0.0;
    if (has_history > 0.0 && (clip.w > 0.0 || own.b > 0.0) && all(greaterThan(place, vec2(0.0))) && all(lessThan(place, size))) {
        float counted = texel_near(history, ivec2(place)).a, speed = length(moved);
        // Where a model has just been, the history is of the model.
        if (counted > 0.0 || is_by_model) frames = min(abs(counted), mix(mix(20.0, 9.0, min(speed * 0.5, 1.0)), 2.0, clamp(unknown * 2.0, 0.0, 1.0)));
        // What is unlike all the neighbours has changed. At rest, it is more often a detail that this frame missed.
        float calm = is_by_model ? 0.0 : clamp(1.0 - speed * 0.7 - unknown * 4.0, 0.0, 1.0);
        vec3 spread = sqrt(max(squares - mean * mean, 0.0));
        vec3 low = mix(max(least, min(mean - 1.25 * spread, now)), least - 0.6 * spread, calm);
        vec3 high = mix(min(most, max(mean + 1.25 * spread, now)), most + 0.6 * spread, calm);
        now = mix(clamp(to_chroma * history_at(place, size), low, high), now, 1.0 / (frames + 1.0));
    }
    imageStore(result, pixel, vec4(released(from_chroma * now), is_by_model ? -frames - 1.0 : frames + 1.0));
}
