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
    int size_keys, speed_keys, stops;
    float largest;
    vec4 curves[16];  // A key of the size's, then one of the speed's.
    vec4 stop_colors[16];
    vec4 stop_places[4];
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

// How far a life has come from one key to the next. Two keys at one place make a step.
float share_between(float from, float to, float life) {
    return life >= to ? 1.0 : max(life - from, 0.0) / max(to - from, 1e-9);
}

float size_at(float life) {
    if (style.size_keys == 0) return mix(style.size, style.end_size, life);
    float factor = style.curves[0].y;
    for (int i = 1; i < style.size_keys; ++i)
        factor = mix(factor, style.curves[i].y, share_between(style.curves[i - 1].x, style.curves[i].x, life));
    return style.size * factor;
}

vec4 color_at(float life) {
    if (style.stops == 0) return mix(style.color, style.end_color, life);
    vec4 color = style.stop_colors[0];
    for (int i = 1; i < style.stops; ++i) {
        float from = style.stop_places[i - 1 >> 2][i - 1 & 3], to = style.stop_places[i >> 2][i & 3];
        color = mix(color, style.stop_colors[i], share_between(from, to, life));
    }
    return color;
}

// The area under the speed's curve so far.
float paced(float life) {
    vec2 last = vec2(0.0, style.curves[0].w);
    float area = 0.0;
    for (int i = 0; i < style.speed_keys; ++i) {
        vec2 reached = mix(last, style.curves[i].zw, share_between(last.x, style.curves[i].z, life));
        area += (reached.x - last.x) * (last.y + reached.y) * 0.5;
        last = style.curves[i].zw;
    }
    return area + max(life - last.x, 0.0) * last.y;
}

Corner particle_corner(float number, float age, vec3 velocity, vec2 side, bool planar) {
    uint state = style.seed ^ uint(number) * 2654435769u;
    vec3 start = random_in_box(state) * style.area, kick = random_in_box(state) + 0.5, chance = random_in_box(state) + 0.5;
    float rise = planar ? 0.0 : kick.y * 2.0 - 1.0;
    vec3 direction = vec3(vec2(cos(6.283185 * kick.x), sin(6.283185 * kick.x)) * sqrt(1.0 - rise * rise), rise);
    velocity += direction * (style.spread * sqrt(kick.z));

    float span = max(style.lifetime * (1.0 - style.variation * chance.x), 1e-4), life = age / span;
    float flown = style.speed_keys == 0 ? age : paced(life) * span;
    float coasted = style.drag > 0.01 ? (1.0 - exp(-style.drag * flown)) / style.drag : flown;
    float fallen = style.drag > 0.01 ? (flown - coasted) / style.drag : 0.5 * flown * flown;
    vec3 phase = random_in_box(state) * 6.283185;
    vec3 wander = (sin(phase + flown * (1.0 + 1.5 * kick.zxy)) - sin(phase)) * (0.5 * style.sway);

    float size = life < 1.0 ? size_at(life) * (1.0 - style.variation * chance.y) : 0.0;
    float turn = style.spin == 0.0 ? 0.0 : phase.x + style.spin * (2.0 * chance.z - 1.0) * age;
    vec4 color = color_at(min(life, 1.0));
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
