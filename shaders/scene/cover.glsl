// The depths of what rain meets first, seen from above. It mirrors render/scene/weather.cpp.

const float cover_half_depth_m = 256.0;

vec2 place_in_cover(vec3 offset) { return (offset.xz - scene.cover_centre.xz) / scene.cover_radius * 0.5 + 0.5; }

// The heights of the four texels round a place, from the eye's.
vec4 cover_heights(sampler2D cover, vec2 place) {
    return scene.cover_centre.y + (textureGather(cover, place) * 2.0 - 1.0) * cover_half_depth_m;
}
