#include "draw/daylight.hpp"

namespace chamfer::draw {
namespace {

struct Palette {
    float height;  ///< The sine of the sun's elevation.
    Vec3 zenith, horizon, sunward, glow, light, cloud_lit, cloud_shade;
};

// Chosen by eye. Sunlight has faded by the time that moonlight starts, so shadows never jump.
// clang-format off
constexpr std::array<Palette, 7> palettes{{
    {-0.30f, {0.004f, 0.009f, 0.032f}, {0.018f, 0.030f, 0.070f}, {0.018f, 0.030f, 0.070f}, {0, 0, 0},             {0.11f, 0.16f, 0.30f}, {0.05f, 0.06f, 0.10f}, {0.012f, 0.018f, 0.04f}},
    {-0.12f, {0.016f, 0.030f, 0.100f}, {0.070f, 0.075f, 0.170f}, {0.380f, 0.150f, 0.140f}, {0.10f, 0.03f, 0.02f}, {0.04f, 0.05f, 0.10f}, {0.22f, 0.12f, 0.18f}, {0.04f, 0.04f, 0.10f}},
    {-0.03f, {0.045f, 0.085f, 0.250f}, {0.270f, 0.200f, 0.330f}, {1.050f, 0.330f, 0.110f}, {0.50f, 0.14f, 0.03f}, {0, 0, 0},             {0.95f, 0.36f, 0.28f}, {0.14f, 0.11f, 0.22f}},
    { 0.04f, {0.065f, 0.135f, 0.360f}, {0.480f, 0.350f, 0.430f}, {1.000f, 0.330f, 0.060f}, {0.50f, 0.20f, 0.03f}, {1.70f, 0.62f, 0.20f}, {1.05f, 0.44f, 0.22f}, {0.17f, 0.13f, 0.23f}},
    { 0.16f, {0.080f, 0.200f, 0.530f}, {0.560f, 0.530f, 0.620f}, {0.950f, 0.500f, 0.170f}, {0.42f, 0.25f, 0.07f}, {1.80f, 1.10f, 0.52f}, {1.05f, 0.70f, 0.44f}, {0.26f, 0.25f, 0.36f}},
    { 0.40f, {0.085f, 0.250f, 0.720f}, {0.500f, 0.670f, 0.880f}, {0.740f, 0.780f, 0.820f}, {0.40f, 0.34f, 0.24f}, {1.22f, 1.07f, 0.82f}, {1.08f, 1.04f, 0.98f}, {0.50f, 0.58f, 0.74f}},
    { 1.00f, {0.085f, 0.260f, 0.780f}, {0.500f, 0.690f, 0.920f}, {0.620f, 0.750f, 0.920f}, {0.34f, 0.32f, 0.27f}, {0.92f, 0.86f, 0.72f}, {1.08f, 1.08f, 1.06f}, {0.54f, 0.63f, 0.80f}},
}};
// clang-format on
constexpr float moonrise_height = -0.03f;

Palette palette_at(float height) {
    std::size_t next = 1;
    while (next + 1 < palettes.size() && palettes[next].height < height) ++next;
    const Palette &a = palettes[next - 1], &b = palettes[next];
    const float share = std::clamp((height - a.height) / (b.height - a.height), 0.0f, 1.0f);
    Palette mixed{};
    for (Vec3 Palette::* part : {&Palette::zenith, &Palette::horizon, &Palette::sunward, &Palette::glow,
                                 &Palette::light, &Palette::cloud_lit, &Palette::cloud_shade})
        mixed.*part = glm::mix(a.*part, b.*part, share);
    return mixed;
}

/// Under a closed sky all is grey, and as bright as the day is. Snow clouds are paler than those of a downpour.
Palette clouded_over(Palette palette, float share, float rain) {
    const float bright = glm::dot(palette.horizon + palette.zenith, Vec3(0.3f, 0.5f, 0.2f)) * (0.76f - 0.34f * rain);
    const Vec3 grey = Vec3(0.9f, 0.99f, 1.14f) * bright;
    const auto toward = [&](Vec3& color, const Vec3& wanted) { color = glm::mix(color, wanted, share); };
    toward(palette.zenith, grey);
    toward(palette.horizon, grey);
    toward(palette.sunward, grey * 1.1f);
    toward(palette.glow, palette.glow * 0.08f);
    toward(palette.light, palette.light * 0.1f);
    toward(palette.cloud_lit, grey * 1.5f);
    toward(palette.cloud_shade, grey * 0.8f);
    return palette;
}

Vec3 toward_sun(const Environment& environment) {
    if (const auto& given = environment.sun_direction; given && std::isnormal(glm::length(*given)))
        return glm::normalize(*given);
    const float turn = std::fmod(environment.time_of_day - 6, 24.0f) / 12 * pi;
    const float tilt = environment.sun_tilt.radians;
    const Vec3 sun(std::cos(turn), std::sin(turn) * std::cos(tilt), std::sin(turn) * std::sin(tilt));
    return glm::angleAxis(environment.sun_heading.radians, Vec3(0, 1, 0)) * sun;
}

/// Shade lit by a pure blue sky looks wrong, because in life it is also lit by all that stands in the sun.
Vec3 paler(const Vec3& color) {
    return glm::mix(color, Vec3(glm::dot(color, Vec3(0.3f, 0.5f, 0.2f))), 0.42f);
}

Irradiance irradiance_of(const Daylight& day) {
    const Vec3 night_floor = Vec3(0.028f, 0.040f, 0.075f) * day.night;
    const Vec3 rim = glm::mix(day.horizon, day.sunward, 0.25f);
    const Vec3 above = paler(glm::mix(day.zenith, rim, 0.4f)) + night_floor;
    const Vec3 around = (paler(glm::mix(day.zenith, rim, 0.6f)) + day.ground) * 0.55f + night_floor;
    const Vec3 below = day.ground + night_floor * 0.5f;
    const Vec3 lean = (day.sunward - day.horizon + day.glow) * 0.08f;
    return {around, lean * day.sun.x, (above - below) * 0.5f, lean * day.sun.z, (above + below) * 0.5f - around};
}

Irradiance turned(const Irradiance& terms, Angle about_y) {
    const float c = std::cos(about_y.radians), s = std::sin(about_y.radians);
    const float c2 = c * c - s * s, s2 = 2 * s * c;
    return {terms[0],
            c * terms[1] + s * terms[3],
            terms[2],
            c * terms[3] - s * terms[1],
            terms[4],
            c * terms[5] + s * terms[6],
            c * terms[6] - s * terms[5],
            c2 * terms[7] - 2 * s2 * terms[8],
            c2 * terms[8] + 0.5f * s2 * terms[7]};
}

}  // namespace

float overcast_of(const Environment& environment) {
    return glm::smoothstep(0.0f, 0.6f, environment.rain + environment.snow);
}

Daylight daylight_of(const Environment& environment) {
    Daylight day{.sun = toward_sun(environment)};
    Palette palette = palette_at(day.sun.y);
    if (const float overcast = overcast_of(environment); overcast > 0)
        palette = clouded_over(palette, overcast, environment.rain);
    day.to_light = day.sun.y > moonrise_height ? day.sun : -day.sun;
    day.light = palette.light * Vec3(environment.sun_color.linear()) * environment.sun_intensity;

    if (environment.sky_color) {
        day.zenith = day.horizon = day.sunward = day.ground = day.irradiance[0] = environment.sky_color->linear();
    } else {
        day.night = glm::smoothstep(0.0f, 0.2f, -day.sun.y);
        day.zenith = palette.zenith;
        day.horizon = palette.horizon;
        day.sunward = palette.sunward;
        day.glow = palette.glow;
        day.cloud_lit = palette.cloud_lit;
        day.cloud_shade = palette.cloud_shade;
        day.ground = Vec3(0.19f, 0.18f, 0.14f) * (day.light * std::max(day.to_light.y, 0.0f) + paler(day.horizon));
        day.irradiance = irradiance_of(day);
    }
    float gain = environment.ambient;
    if (environment.panorama) {
        day.irradiance = turned(environment.panorama->irradiance, environment.panorama_heading);
        gain *= environment.panorama_intensity;
    }
    for (Vec3& term : day.irradiance) term *= gain;
    return day;
}

}  // namespace chamfer::draw
