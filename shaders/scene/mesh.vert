#version 460

#include "scene/scene.glsl"
#define VARYING out
#include "scene/varyings.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 tangent;
layout(location = 3) in vec4 uvs;
layout(location = 4) in vec4 color;

#include "scene/posing.glsl"

void main() {
    Instance instance = instances[gl_InstanceIndex];
    vec3 posed = position, posed_normal = normal, posed_tangent = tangent.xyz;
    for (uint target = 0u; target < instance.morph_count; ++target) {
        float weight = morph_weights[instance.first_morph + target];
        if (weight == 0.0) continue;
        uint at = draw.morph_vectors * (target * draw.vertex_count + uint(gl_VertexIndex));
        posed += morphs[at].xyz * weight;
        posed_normal += morphs[at + 1u].xyz * weight;
        if (draw.morph_vectors > 2u) posed_tangent += morphs[at + 2u].xyz * weight;
    }
    mat4 matrix = instance.matrix;
    if (instance.joint_count > 0u) matrix *= skinning(instance);

    mat3 axes = mat3(matrix);
    mat3 cofactors = mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float handedness = dot(axes[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
    vec3 turned = cofactors * posed_normal * handedness;
    v_offset = (matrix * vec4(posed, 1.0)).xyz;
    v_normal = turned * inversesqrt(max(dot(turned, turned), 1e-36));
    v_tangent = vec4(axes * posed_tangent, tangent.w * handedness);
    v_uv = vec4(uvs.xy * draw.uv_transform.xy + draw.uv_transform.zw, uvs.zw);
    v_color = color * instance.color;
    v_cell_light = instance.cell_light;
    v_finish = v_glow = vec4(0.0);
    v_tint = vec3(1.0);
    v_style = uvec4(0u);
    v_flow = vec4(0.0);
    gl_PointSize = 1.0;
    gl_Position = view.clip_from_offset * vec4(v_offset + view.eye_offset, 1.0);
    if (instance.matrix[3].w == 0.0) {
        // It takes the nearest twentieth of the depths, and the light that is just before the eye.
        gl_Position.z = mix(gl_Position.w, gl_Position.z, 0.05);
        v_offset *= 0.1;
    }
}
