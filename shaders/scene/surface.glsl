// A point of a model or block before it is lit. Games' surface shaders rely on every name here.
struct Surface {
    vec4 color;  // Linear, not premultiplied.
    float metallic;
    float roughness;
    float occlusion;
    vec3 emissive;
    vec3 normal;  // In the world.

    // To be read:
    vec3 position;  // In the world.
    vec3 to_eye;
    vec2 uv;
};
