// A particle as a function of its seed, its starting point and its age. The block mirrors draw::ParticleValues.

layout(binding = 2) uniform StyleBlock {
    vec4 color, end_color;
    vec3 area;
    float spread;
    vec3 gravity;
    float drag;
    float lifetime, variation, size, end_size;
    float spin, sway, frames, aspect;
    uint seed;
    float covers, textured, lit;
} style;

struct Corner {
    vec3 travel;  // Of the particle's middle, from its starting point.
    vec2 offset;  // From the middle, to the right and down.
    vec2 uv;
    vec4 color;  // Premultiplied; with an alpha of 0 it adds.
};

float random(inout uint state) {
    state = state * 747796405u + 2891336453u;
    uint word = (state >> ((state >> 28u) + 4u) ^ state) * 277803737u;
    return float((word >> 22u ^ word) >> 8u) / 16777216.0;
}

vec3 random_in_box(inout uint state) {
    float x = random(state), y = random(state);
    return vec3(x, y, random(state)) - 0.5;
}

Corner particle_corner(float number, float age, vec3 velocity, vec2 side, bool planar) {
    uint state = style.seed ^ uint(number) * 2654435769u;
    vec3 start = random_in_box(state) * style.area, kick = random_in_box(state) + 0.5, chance = random_in_box(state) + 0.5;
    float rise = planar ? 0.0 : kick.y * 2.0 - 1.0;
    vec3 direction = vec3(vec2(cos(6.283185 * kick.x), sin(6.283185 * kick.x)) * sqrt(1.0 - rise * rise), rise);
    velocity += direction * (style.spread * sqrt(kick.z));

    float coasted = style.drag > 0.01 ? (1.0 - exp(-style.drag * age)) / style.drag : age;
    float fallen = style.drag > 0.01 ? (age - coasted) / style.drag : 0.5 * age * age;
    vec3 phase = random_in_box(state) * 6.283185;
    vec3 wander = (sin(phase + age * (1.0 + 1.5 * kick.zxy)) - sin(phase)) * (0.5 * style.sway);

    float life = age / max(style.lifetime * (1.0 - style.variation * chance.x), 1e-4);
    float size = life < 1.0 ? mix(style.size, style.end_size, life) * (1.0 - style.variation * chance.y) : 0.0;
    float turn = style.spin == 0.0 ? 0.0 : phase.x + style.spin * (2.0 * chance.z - 1.0) * age;
    vec4 color = mix(style.color, style.end_color, min(life, 1.0));
    color.a = clamp(color.a, 0.0, 1.0);

    Corner corner;
    corner.travel = start + velocity * coasted + style.gravity * fallen + wander;
    corner.offset = mat2(cos(turn), sin(turn), -sin(turn), cos(turn)) * ((side - 0.5) * vec2(style.aspect, 1.0) * size);
    corner.uv = vec2((floor(min(life, 0.9999) * style.frames) + side.x) / style.frames, side.y);
    corner.color = vec4(color.rgb, style.covers) * color.a;
    return corner;
}

vec4 particle_texel(sampler2D image, vec2 uv, float middle) {
    if (style.textured > 0.0) {
        // Half a texel in, so that filtering never reads the next frame.
        float reach = style.frames > 1.0 ? 0.5 / style.frames - 0.5 / float(textureSize(image, 0).x) : 1.0;
        return texture(image, vec2(clamp(uv.x, middle - reach, middle + reach), uv.y));
    }
    vec2 from_middle = vec2((uv.x - middle) * style.frames, uv.y - 0.5) * 2.0;
    float inside = max(1.0 - dot(from_middle, from_middle), 0.0);
    return vec4(inside * inside);
}
