#pragma once

#include "assets/panorama.hpp"
#include "reflect/fields.hpp"

namespace chamfer::draw {

struct Environment {
    float time_of_day = 10;
    Angle sun_heading = degrees(0);
    Angle sun_tilt = degrees(35);
    std::optional<Vec3> sun_direction;
    Color sun_color;
    float sun_intensity = 1;
    bool shadows = true;

    std::shared_ptr<Panorama> panorama;
    Angle panorama_heading;
    float panorama_intensity = 1;
    std::optional<Color> sky_color;
    std::optional<Color> background;
    float ambient = 1;
    float clouds = 0.45f;

    float haze = 0.002f;
    std::optional<Color> fog_color;
    std::optional<float> view_distance_m;

    float mist = 0;
    float mist_height_m = 12;
    float mist_fade_m = 8;
    float rain = 0;
    float snow = 0;
    Vec3 wind{0};
    std::optional<float> wetness;
    float snow_cover = 0;

    static constexpr std::string_view doc = "The sun, the sky and the weather.";
    static constexpr auto fields() {
        using E = Environment;
        return std::tuple{
            Field{"time_of_day",
                  &E::time_of_day,
                  "The sun rises at 6 and sets at 18. Whole days are ignored.",
                  {.unit = "h"}},
            Field{"sun_heading", &E::sun_heading, "Turns the sun's path about Y. At 0 it rises towards +X."},
            Field{"sun_tilt",
                  &E::sun_tilt,
                  "How far from overhead the sun stands at noon, towards +Z.",
                  {.min = -85, .max = 85}},
            Field{"sun_direction", &E::sun_direction, "Towards the sun. It takes the place of the time of day."},
            Field{"sun_color", &E::sun_color, "Tints sunlight and moonlight."},
            Field{"sun_intensity", &E::sun_intensity, "Multiplies sunlight and moonlight.", {.min = 0, .max = 100}},
            Field{"shadows", &E::shadows, "Whether the sun and the moon cast shadows."},
            Field{"panorama", &E::panorama, "An image that is the sky, and lights the scene."},
            Field{"panorama_heading", &E::panorama_heading, "Turns it about Y."},
            Field{"panorama_intensity", &E::panorama_intensity, "Multiplies it.", {.min = 0, .max = 1000}},
            Field{"sky_color", &E::sky_color, "A sky of this one colour all round, which also lights the scene."},
            Field{"background", &E::background, "Is shown in place of the sky, which still lights the scene."},
            Field{"ambient", &E::ambient, "Multiplies the light that comes from the sky.", {.min = 0, .max = 100}},
            Field{"clouds", &E::clouds, "The share of the sky under cloud.", {.min = 0, .max = 1}},
            Field{
                "haze", &E::haze, "The share of light that each metre of air replaces with fog.", {.min = 0, .max = 1}},
            Field{"fog_color", &E::fog_color, "Without one, fog has the colour of the sky behind it."},
            Field{"view_distance",
                  &E::view_distance_m,
                  "How far the block world is drawn. The preset has a default.",
                  {.min = 16, .max = 8192, .unit = "m"}},
            Field{"mist", &E::mist, "How thick the mist is that lies on low ground.", {.min = 0, .max = 1}},
            Field{"mist_height",
                  &E::mist_height_m,
                  "The Y up to which mist has its full thickness.",
                  {.min = -1e5, .max = 1e5, .unit = "m"}},
            Field{"mist_fade",
                  &E::mist_fade_m,
                  "Above that, it thins to about a third with each rise of this much.",
                  {.min = 0.1, .max = 1000, .unit = "m"}},
            Field{"rain", &E::rain, "From none to a downpour. The sky clouds over with it.", {.min = 0, .max = 1}},
            Field{"snow", &E::snow, "From none to a blizzard. The sky clouds over with it.", {.min = 0, .max = 1}},
            Field{"wind", &E::wind, "Leans rain, snow and plants. Its Y is ignored.", {.unit = "m/s"}},
            Field{"wetness",
                  &E::wetness,
                  "How dark and glossy all under the open sky is. Without one, it follows the rain.",
                  {.min = 0, .max = 1}},
            Field{"snow_cover",
                  &E::snow_cover,
                  "How much of the ground under the open sky looks white. No cell changes.",
                  {.min = 0, .max = 1}}};
    }
};

}  // namespace chamfer::draw
