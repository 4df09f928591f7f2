#pragma once

#include "assets/lut.hpp"
#include "assets/shader.hpp"
#include "draw/graphics.hpp"

// The passes that a game can list under "post".
namespace chamfer::draw {

struct PostBase {
    bool enabled = true;

    static constexpr std::string_view tag_key = "pass";
    static constexpr Field<PostBase, bool> enabled_field() { return {"enabled", &PostBase::enabled, "Off skips it."}; }
};

struct Bloom : PostBase {
    float intensity = 0.25f;
    float threshold = 1;
    float spread = 0.6f;

    static constexpr std::string_view doc = "A halo round what is bright.";
    static constexpr auto fields() {
        return std::tuple{Field{"intensity", &Bloom::intensity, "The halo's strength.", {.min = 0, .max = 10}},
                          Field{"threshold",
                                &Bloom::threshold,
                                "What is brighter glows; white is 1. After the tone map, 0.7 of it counts.",
                                {.min = 0, .max = 100}},
                          Field{"spread", &Bloom::spread, "From tight to wide.", {.min = 0, .max = 1}},
                          enabled_field()};
    }
};

struct LensFlare : PostBase {
    float intensity = 1;
    float ghosts = 1;

    static constexpr std::string_view tag = "flare";
    static constexpr std::string_view doc = "Glare and ghosts from the sun, as far as its disc is in sight.";
    static constexpr auto fields() {
        return std::tuple{Field{"intensity", &LensFlare::intensity, "Its strength.", {.min = 0, .max = 10}},
                          Field{"ghosts", &LensFlare::ghosts, "Multiplies the ghosts alone.", {.min = 0, .max = 10}},
                          enabled_field()};
    }
};

enum class ToneCurve { filmic, neutral, linear };
constexpr auto choices(ToneCurve) {
    return std::array{"filmic", "neutral", "linear"};
}

struct ToneMap : PostBase {
    ToneCurve curve = ToneCurve::neutral;
    float exposure = 1;

    static constexpr std::string_view tag = "tonemap";
    static constexpr std::string_view doc = "Turns light into display values.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"curve", &ToneMap::curve, "Filmic has more contrast, neutral keeps colours, linear clips."},
            Field{"exposure", &ToneMap::exposure, "Multiplies the light first.", {.min = 0, .max = 1000}},
            enabled_field()};
    }
};

enum class Green { down, up };
constexpr auto choices(Green) {
    return std::array{"down", "up"};
}

struct Grade : PostBase {
    std::shared_ptr<Lut> lut;
    std::shared_ptr<Lut> second_lut;
    float mix = 0.5f;
    float amount = 1;
    Green green = Green::down;
    float exposure = 1;
    float contrast = 1;
    float saturation = 1;
    float temperature = 0;
    float tint = 0;

    [[nodiscard]] bool adjusts() const {
        return exposure != 1 || contrast != 1 || saturation != 1 || temperature != 0 || tint != 0;
    }

    static constexpr std::string_view doc = "Adjusts each colour, and then looks it up in a table if it has one.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"exposure", &Grade::exposure, "Multiplies the light.", {.min = 0, .max = 16}},
            Field{"contrast", &Grade::contrast, "Above 1 spreads the tones from middle grey.", {.min = 0, .max = 4}},
            Field{"saturation", &Grade::saturation, "0 is grey.", {.min = 0, .max = 4}},
            Field{"temperature", &Grade::temperature, "White balance, from blue to amber.", {.min = -1, .max = 1}},
            Field{"tint", &Grade::tint, "White balance, from green to magenta.", {.min = -1, .max = 1}},
            Field{"lut", &Grade::lut, "A .cube file, a Hald image or a strip."},
            Field{"second_lut", &Grade::second_lut, "Another table, to mix with the first."},
            Field{"mix", &Grade::mix, "The second table's share.", {.min = 0, .max = 1}},
            Field{"amount", &Grade::amount, "0 leaves the picture as it was.", {.min = 0, .max = 1}},
            Field{"green", &Grade::green, "Which way green runs in a strip."},
            enabled_field()};
    }
};

struct Fxaa : PostBase {
    float threshold = 0.125f;
    float softness = 0.4f;

    static constexpr std::string_view doc = "Smooths jagged edges.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"threshold", &Fxaa::threshold, "The least contrast that is an edge.", {.min = 0, .max = 1}},
            Field{"softness", &Fxaa::softness, "How much lone pixels are blurred.", {.min = 0, .max = 1}},
            enabled_field()};
    }
};

struct ShaderPass : PostBase {
    std::shared_ptr<Shader> shader;
    std::map<std::string, Value> params;

    static constexpr std::string_view tag_key{};  ///< An entry with no "pass" is one of these.
    static constexpr std::string_view doc = "A game's own pass.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"shader", &ShaderPass::shader, "A file that defines `vec4 effect(vec2 uv)`.", {.required = true}},
            Field{"params", &ShaderPass::params, "Its uniforms by name."}, enabled_field()};
    }
};

using PostPass = std::variant<Bloom, LensFlare, ToneMap, Grade, Fxaa, ShaderPass>;
using PostChain = std::vector<PostPass>;

/// What a 3D scene gets if its game lists nothing.
PostChain default_post_chain(Preset preset);

}  // namespace chamfer::draw
