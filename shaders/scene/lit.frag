#version 460

#include "scene/shade.glsl"

void main() {
    vec3 face = face_normal();
    write_surface(read_surface(face), face);
}
