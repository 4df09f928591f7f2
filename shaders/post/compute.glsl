// What the compute passes share. A pass's reads are bound from 24 on.

layout(local_size_x = 8, local_size_y = 8) in;
layout(binding = 11, rgba16f) uniform writeonly image2D result;

ivec2 this_pixel() { return ivec2(gl_GlobalInvocationID.xy); }
bool is_inside(ivec2 pixel) { return all(lessThan(pixel, imageSize(result))); }

vec4 texel_near(sampler2D image, ivec2 pixel) { return texelFetch(image, clamp(pixel, ivec2(0), textureSize(image, 0) - 1), 0); }

// Bayer's pattern: any four by four pixels hold sixteen even steps from 0 to 1.
float dither(ivec2 pixel) {
    int crossed = pixel.x ^ pixel.y;
    return (float((crossed & 1) << 3 | (pixel.y & 1) << 2 | (crossed & 2) | (pixel.y & 2) >> 1) + 0.5) / 16.0;
}
