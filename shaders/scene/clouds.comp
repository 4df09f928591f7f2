#version 460
// The clouds in each direction, premultiplied.

#include "scene/scene.glsl"
#include "scene/clouds.glsl"
#include "post/compute.glsl"

layout(binding = 24) uniform sampler3D billows;  // 0 in the middle of each, and 1 between them.
layout(push_constant) uniform Constants {
    ivec2 first;  // The texel of each block that is made now.
    int spacing;
};

const float extinction = 0.028;  // For each metre of the thickest cloud.

// Above 0 inside a cloud.
float cloud_body(vec3 place) {
    float height = place.y / cloud_depth_m;
    // They lean with the wind, which also keeps their sides from being fluted.
    return cloud_heap(place.xz - place.y * vec2(0.5, 0.2)) - height * (0.45 + 0.75 * height) - 2.0 * max(0.1 - height, 0.0);
}

// Samplers do not repeat along the third axis, so the last layer is the first again.
float billows_at(vec3 at) { return textureLod(billows, vec3(at.xy, (fract(at.z) * 32.0 + 0.5) / 33.0), 0.0).r; }

float billowing(vec3 place, float body) {
    return body + 0.26 - 0.42 * billows_at(place / 768.0) - 0.2 * billows_at(place.zxy / 256.0) - 0.07 * billows_at(place.yzx / 96.0);
}

float cloud_density(vec3 place) {
    float body = cloud_body(place);
    return body > -0.2 ? clamp(billowing(place, body) * 9.0, 0.0, 1.0) * min((body + 0.2) * 8.0, 1.0) : 0.0;
}

vec3 cloud_color(vec3 place, vec3 direction) {
    float hidden = 30.0 * cloud_density(place + scene.to_light * 22.0) + 70.0 * cloud_density(place + scene.to_light * 70.0) +
                   150.0 * clamp(cloud_body(place + scene.to_light * 190.0) * 3.0 - 0.3, 0.0, 1.0);
    // Light that has been scattered many times gets much further in.
    float direct = exp(-hidden * extinction), lit = 0.6 * exp(-0.75 * hidden * extinction) + 0.4 * exp(-0.18 * hidden * extinction);
    float over = clamp(cloud_body(place), 0.0, 1.0);
    float toward = max(dot(direction, scene.to_light), 0.0);
    return mix(scene.cloud_shade * (0.98 - 0.42 * over), scene.cloud_lit * 1.04, lit) +
           (scene.glow + 0.2 * scene.light_color) * (direct * (0.5 * pow(toward, 6.0) + 1.3 * pow(toward, 40.0)));
}

void main() {
    ivec2 pixel = this_pixel() * spacing + first;
    if (!is_inside(pixel)) return;
    vec2 at = (vec2(pixel) + 0.5) / vec2(imageSize(result)) * 2.0 - 1.0;
    vec3 direction = vec3(2.0 * at.x, 1.0 - dot(at, at), 2.0 * at.y) / (1.0 + dot(at, at));
    vec4 sum = vec4(0.0);
    if (direction.y > 0.0) {
        // The layer bends down to the horizon, and stays overhead however high one flies.
        float rise = length(vec2(direction.y, 0.045));
        float near = max(-scene.among_clouds.y, 300.0) / rise, through = min(cloud_depth_m / rise, 3600.0);
        int steps = int(mix(72.0, 28.0, sqrt(direction.y)));
        float stride = through / float(steps), start = dither(pixel);
        for (int i = 0; i < steps && sum.a < 0.985; ++i) {
            float way = (float(i) + start) * stride;
            vec3 place = vec3(scene.among_clouds.xz + direction.xz * (near + way), way * rise).xzy;
            float density = cloud_density(place);
            if (density > 0.0)
                sum += vec4(cloud_color(place, direction), 1.0) * ((1.0 - sum.a) * (1.0 - exp(-density * extinction * stride)));
        }
        sum *= min(sum.a / 0.985, 1.0) / max(sum.a, 1e-4) * exp(-squared(near / 15000.0)) * smoothstep(0.0, 0.05, direction.y);
        // A low sun casts no shadows of them, so it burns through.
        float near_sun = pow(max(dot(direction, scene.to_light), 0.0), 70.0);
        sum *= 1.0 - near_sun * (1.0 - smoothstep(0.12, 0.34, scene.to_light.y)) * (1.0 - smoothstep(0.7, 1.0, scene.cloud_cover));
    }
    imageStore(result, pixel, sum);
}
