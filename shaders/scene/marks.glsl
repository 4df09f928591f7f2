// What later passes have to know of a solid surface, in the alpha of its colour, which is a half float: how many pixels
// the wind has moved it since the frame before, and if it gives its own light. Alpha 1 says neither.

const float marks_per_pixel = 12.0;

float marks_of(vec2 swayed_px, bool glows) {
    uvec2 steps = uvec2(ivec2(round(clamp(swayed_px * marks_per_pixel, -63.0, 63.0)))) & 127u;
    return unpackHalf2x16(0x2000u + ((steps.x | steps.y << 7u) ^ 0x1c00u) + (glows ? 0x8000u : 0u)).x;
}

vec2 swayed_px_in(float marks) {
    int bits = int(packHalf2x16(vec2(abs(marks), 0.0)) - 0x2000u) ^ 0x1c00;
    return vec2(bitfieldExtract(bits, 0, 7), bitfieldExtract(bits, 7, 7)) / marks_per_pixel;
}

bool glows_in(float marks) { return marks < 0.0; }
