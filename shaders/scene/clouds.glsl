// A layer of cloud that stands in the world. It mirrors render/scene/clouds.cpp.

const float cloud_depth_m = 460.0;
const float cloud_period_m = 24576.0;

// How high cloud is heaped over a point of the layer's underside: from 0 to 1, and below 0 where the sky is clear.
float cloud_heap(vec2 place) {
    vec2 at = place / cloud_period_m;
    float shape = textureLod(noise_map, at * 4.0, 0.0).r + 0.4 * (textureLod(noise_map, at.yx + 0.3, 0.0).r - 0.5);
    return min((shape - mix(0.88, 0.16, scene.cloud_cover * (0.72 + 0.28 * scene.cloud_cover))) * 3.4, 1.0);
}

// The share of the sun's or moon's light that gets past them.
float light_past_clouds(vec3 offset) {
    vec3 place = scene.among_clouds + offset;
    float way = (0.2 * cloud_depth_m - place.y) / max(scene.to_light.y, 0.2);
    // Those of a low sun would race over the land.
    float strength = 0.75 * smoothstep(0.08, 0.3, scene.to_light.y);
    return 1.0 - strength * smoothstep(0.04, 0.22, cloud_heap(place.xz + scene.to_light.xz * way));
}

// The upper half of the sky in one square, which has most texels at the horizon.
vec2 place_on_dome(vec3 direction) { return direction.xz / (1.0 + max(direction.y, 0.0)) * 0.5 + 0.5; }
