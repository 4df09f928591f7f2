// A model's instances, joints and morphs. `draw` says how the mesh's own lie in their buffers.

struct Instance {
    mat4 matrix;  // To offsets from the camera. Its last number is 0 for what the camera holds.
    vec4 color;
    vec4 cell_light;
    uint first_joint, joint_count, first_morph, morph_count;
};
struct Skin {
    uint joints[2];
    float weights[4];
};

layout(binding = 4) readonly buffer InstanceBlock { Instance instances[]; };
layout(binding = 5) readonly buffer JointBlock { mat4 joints[]; };
layout(binding = 6) readonly buffer SkinBlock { Skin skins[]; };
layout(binding = 7) readonly buffer MorphBlock { vec4 morphs[]; };  // A position, a normal and perhaps a tangent.
layout(binding = 8) readonly buffer WeightBlock { float morph_weights[]; };

mat4 skinning(Instance instance) {
    mat4 sum = mat4(0.0);
    for (uint set = 0u; set < draw.skin_sets; ++set) {
        Skin skin = skins[set * draw.vertex_count + uint(gl_VertexIndex)];
        for (int i = 0; i < 4; ++i) {
            uint joint = skin.joints[i / 2] >> (16 * (i % 2)) & 0xffffu;
            sum += joints[instance.first_joint + min(joint, instance.joint_count - 1u)] * skin.weights[i];
        }
    }
    return sum;
}
