#version 460
// Rain and snow. Each drop falls for ever through a box that repeats all over the world, and the copy that is nearest
// to the eye is drawn. It mirrors render/scene/weather.cpp.

#include "scene/scene.glsl"
#include "scene/air.glsl"
#include "scene/cover.glsl"

layout(binding = 23) uniform sampler2D cover;
layout(push_constant) uniform Constants {
    vec4 cell_light;
    vec3 middle;  // Of the boxes, from the eye.
    float box_m;
    float seconds;  // They start again after 1,024, when every drop is back where it was.
    int kind;
};
const int rain = 0, snow = 1, splash = 2;

layout(location = 0) out vec3 shape;  // From -1 to 1 each way, and the kind.
layout(location = 1) flat out vec4 color;

void main() {
    uint number = uint(gl_VertexIndex) / 6u;
    int which = 0x312210 >> 4 * (gl_VertexIndex % 6) & 3;
    vec2 side = vec2(which & 1, which >> 1) * 2.0 - 1.0;
    vec3 random = dice_of(uvec3(number, kind, 1u)), more = dice_of(uvec3(number, kind, 2u));
    // Every third is in a smaller box, so that the near air is full and the far air is not empty.
    float side_m = number % 3u == 0u ? 0.25 * box_m : box_m, age = 0.0;
    float speed = round((kind == snow ? 0.9 + 0.7 * more.x : 9.0 + 3.0 * more.x) * 1024.0 / side_m) * side_m / 1024.0;
    if (kind == splash) {
        side_m = 0.5 * box_m;
        age = fract(seconds * 4.0 + more.x);
        random = dice_of(uvec3(number, uint(seconds * 4.0 + more.x) & 4095u, 3u));
    }
    vec3 place = random * side_m - mod(scene.eye + middle, side_m);
    place.y = mod(place.y - speed * seconds + 0.5 * side_m, side_m) - 0.5 * side_m;
    // Wind leans each path instead of adding up, so that it can change without a jump.
    vec2 lean = kind == splash ? vec2(0.0) : clamp(scene.wind / speed, -4.0, 4.0);
    place.xz -= lean * place.y;
    if (kind == snow) place.xz += 0.22 * sin(seconds * (pi / 512.0) * round(150.0 + 200.0 * more.yz) + 40.0 * more.zy);
    place.xz = mod(place.xz + 0.5 * side_m, side_m) - 0.5 * side_m;
    vec3 offset = middle + place;

    vec4 tops = cover_heights(cover, place_in_cover(offset));
    float top = max(max(tops.x, tops.y), max(tops.z, tops.w));
    bool shows = offset.y > top;
    if (kind == splash) {
        offset.y = top;
        place.y = top - middle.y;
        // On an edge, it would hang in the air.
        shows = top - min(min(tops.x, tops.y), min(tops.z, tops.w)) < 0.3;
    }

    vec3 to_eye = toward_eye(offset);
    float metres = distance(offset, start_of_sight(offset)), pixel_m = metres * view.pixel_angle + view.pixel_m;
    vec3 up = kind == rain ? normalize(vec3(-lean.x, 1.0, -lean.y)) : vec3(0.0, 1.0, 0.0);
    vec3 right = normalize(cross(up, to_eye) + 1e-5);
    if (kind == snow) up = cross(to_eye, right);
    float grown = side_m / 16.0;
    vec2 half_m = kind == rain   ? vec2(max(min(0.0028 * grown * sqrt(grown), 0.0016 * metres), 0.0028), (0.16 + 0.14 * more.y) * max(sqrt(grown), 1.0))
                  : kind == snow ? vec2((0.011 + 0.012 * more.y) * max(0.6 * grown, 1.0))
                                 : vec2(0.015 + 0.05 * age, 0.012 + 0.025 * sin(age * pi));
    // One that is thinner than a pixel is drawn wider and fainter, or it would flicker.
    vec2 drawn_m = max(half_m, 0.9 * pixel_m);
    float alpha = (kind == rain ? 0.34 : kind == snow ? 0.95 : 0.45 * (1.0 - age)) * sqrt(half_m.x * half_m.y / (drawn_m.x * drawn_m.y));
    alpha *= (1.0 - smoothstep(0.36, 0.5, length(place) / side_m)) * smoothstep(0.3, 1.0, metres);

    // They are brighter than the sky that lights them, or they would be lost against it.
    vec3 light = sky_irradiance(vec3(0.0, 1.0, 0.0)) * (kind == snow ? 1.5 : 2.2) + 0.25 * scene.light_color +
                 1.2 * block_light(vec4(cell_light.rgb, 1.0)) / (1.0 + 0.02 * metres * metres);
    color = vec4(light, 1.0) * (alpha * (1.0 - fog_at(offset, 1.0).a));
    shape = vec3(side, kind);
    offset += right * (side.x * drawn_m.x) + up * ((side.y + (kind == snow ? 0.0 : 1.0)) * drawn_m.y);
    gl_Position = shows && alpha > 0.0 ? view.clip_from_offset * vec4(offset, 1.0) : vec4(0.0, 0.0, 2.0, 1.0);
}
