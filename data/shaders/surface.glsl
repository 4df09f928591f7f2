#version 460
// What a game's `void surface(inout Surface s)` is compiled into, for models and blocks. Games rely on Surface and on
// the names after the include; what the include declares besides Surface is hidden from them.

#include "scene/shade.glsl"

// Textures hold premultiplied colour, so that they filter cleanly; games see straight colour.
vec4 chamfer_straight(vec4 c) { return c.a > 0.0 ? vec4(c.rgb / c.a, c.a) : c; }
#define texture(from, uv) chamfer_straight(texture(from, uv))
#define textureLod(from, uv, level) chamfer_straight(textureLod(from, uv, level))

float game_time() { return chamfer_scene.seconds; }

#pragma game_code

void main() {
    vec3 chamfer_face = chamfer_face_normal();
    Surface chamfer_point = chamfer_read_surface(chamfer_face);
    surface(chamfer_point);
    chamfer_point.normal = normalize(chamfer_point.normal);
    chamfer_point.roughness = clamp(chamfer_point.roughness, 0.0, 1.0);
    chamfer_point.metallic = clamp(chamfer_point.metallic, 0.0, 1.0);
    chamfer_write_surface(chamfer_point, chamfer_face);
}
