// Images of half the picture's size, whose texels stand for every second pixel and hold its distance in alpha.

const float furthest_m = 30000.0;

vec3 offset_at(sampler2D depths, ivec2 pixel) {
    vec4 place = scene.offset_from_clip * vec4((vec2(pixel) + 0.5) * scene.screen.zw * 2.0 - 1.0, texel_near(depths, pixel).r, 1.0);
    return place.xyz / place.w;
}

float metres_at(sampler2D depths, ivec2 pixel) { return min(metres_at_depth(texel_near(depths, pixel).r), furthest_m); }

// How much a texel that far away has to do with a pixel this far away.
float likeness(float that, float this_m) { return 1.0 / (1.0 + squared(squared((that - this_m) / (0.04 * this_m + 0.02)))) + 1e-12 / (1.0 + abs(that - this_m)); }

vec3 enlarged(sampler2D halved, ivec2 pixel, float metres) {
    vec4 sum = vec4(0.0);
    for (int i = 0; i < 4; ++i) {
        ivec2 corner = ivec2(i & 1, i >> 1);
        vec4 texel = texel_near(halved, (pixel >> 1) + corner);
        vec2 near = max(1.0 - abs(vec2(corner) - 0.5 * vec2(pixel & 1)), 0.01);
        sum += vec4(texel.rgb, 1.0) * (near.x * near.y * likeness(texel.a, metres));
    }
    return sum.rgb / sum.a;
}
