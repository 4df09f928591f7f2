#version 460
// A model where it is, and where it was in the frame before. Its instances come in such pairs.

#include "scene/scene.glsl"

layout(push_constant) uniform Constants {
    mat4 earlier_clip;  // From offsets from the eye as it was then, and shifted as this frame is.
    uint vertex_count, skin_sets, morph_vectors;
} draw;

#include "scene/posing.glsl"

layout(location = 0) in vec3 position;
layout(location = 0) out vec4 earlier;

vec4 offset_in(Instance instance) {
    vec3 posed = position;
    for (uint target = 0u; target < instance.morph_count; ++target)
        posed += morphs[draw.morph_vectors * (target * draw.vertex_count + uint(gl_VertexIndex))].xyz *
                 morph_weights[instance.first_morph + target];
    mat4 matrix = instance.matrix;
    if (instance.joint_count > 0u) matrix *= skinning(instance);
    return vec4((matrix * vec4(posed, 1.0)).xyz, 1.0);
}

void main() {
    Instance now = instances[2 * gl_InstanceIndex];
    earlier = draw.earlier_clip * offset_in(instances[2 * gl_InstanceIndex + 1]);
    gl_PointSize = 1.0;
    gl_Position = view.clip_from_offset * offset_in(now);
    if (now.matrix[3].w == 0.0) gl_Position.z = mix(gl_Position.w, gl_Position.z, 0.05);
}
