// The furthest depth in each square of 4, 8, ... 128 pixels. It mirrors render/terrain/depth_pyramid.cpp.

layout(binding = 8) buffer PyramidBlock { float pyramid[]; };

const int pyramid_levels = 6;

// The first level, padded so that each halves exactly.
ivec2 pyramid_base(ivec2 pixels) { return (pixels + 127) >> 7 << 5; }

int pyramid_index(ivec2 at, int level, ivec2 pixels) {
    ivec2 base = pyramid_base(pixels);
    int room = 2 * base.x * base.y;
    return room - (room >> level) + at.y * (base.x >> level) + at.x;
}

// No pixel of a rectangle is further than this. Depth is reversed, so 0 says nothing.
float furthest_depth(ivec2 first, ivec2 last, ivec2 pixels) {
    first >>= 2;
    last >>= 2;
    int level = max(findMSB(max(last.x - first.x, last.y - first.y)), 0);
    if (any(greaterThan((last >> level) - (first >> level), ivec2(1)))) ++level;
    if (level >= pyramid_levels) return 0.0;
    ivec2 span = (last >> level) - (first >> level);
    int top = pyramid_index(first >> level, level, pixels), bottom = top + span.y * (pyramid_base(pixels).x >> level);
    return min(min(pyramid[top], pyramid[top + span.x]), min(pyramid[bottom], pyramid[bottom + span.x]));
}
