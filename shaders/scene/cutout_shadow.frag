#version 460

#include "scene/scene.glsl"
#define VARYING in
#include "scene/varyings.glsl"
#include "scene/surface.glsl"
#include "scene/materials.glsl"

void main() {
    if (color_texel().a * v_color.a < alpha_cutoff()) discard;
}
