#pragma once

#include "assets/shader.hpp"
#include "assets/texture.hpp"
#include "reflect/fields.hpp"

namespace chamfer {

enum class AlphaMode { opaque, cutout, blend };
constexpr auto choices(AlphaMode) {
    return std::array{"opaque", "cutout", "blend"};
}

/// Where one texture lies on a mesh.
struct TexturePlace {
    bool on_second_uv = false;
    glm::mat3x2 matrix{1, 0, 0, 1, 0, 0};  ///< From the vertex's coordinates to the texture's.

    bool operator==(const TexturePlace&) const = default;
};

struct TexturePlaces {
    TexturePlace color, metallic_roughness, normal, occlusion, emissive, transmission;

    bool operator==(const TexturePlaces&) const = default;
};

/// A metallic-roughness material, as in glTF. Each texture multiplies its factor. Colours are sRGB.
struct Surface {
    Color color;
    std::shared_ptr<Texture> texture;
    float metallic = 0;
    float roughness = 0.8f;
    std::shared_ptr<Texture> metallic_roughness_texture;
    std::shared_ptr<Texture> normal_texture;
    float normal_scale = 1;
    std::shared_ptr<Texture> occlusion_texture;
    float occlusion_strength = 1;
    bool occlusion_on_second_uv = false;
    Color emissive{0, 0, 0};
    float emissive_strength = 1;
    std::shared_ptr<Texture> emissive_texture;
    Vec2 uv_scale{1};
    Vec2 uv_offset{0};
    AlphaMode alpha = AlphaMode::opaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;
    std::shared_ptr<Shader> shader;
    float transmission = 0;
    Color transmission_color;
    std::shared_ptr<Texture> transmission_texture;
    /// From a model's file. Null if every texture lies on the first coordinates as they are.
    std::shared_ptr<const TexturePlaces> places;

    bool operator==(const Surface&) const = default;

    static constexpr std::string_view doc = "How a mesh looks.";
    static constexpr auto fields() {
        using S = Surface;
        constexpr FieldOptions share{.min = 0, .max = 1};
        return std::tuple{
            Field{"color", &S::color, "The base colour and opacity."},
            Field{"texture", &S::texture, "Multiplies the colour."},
            Field{"metallic", &S::metallic, "0 for most things, 1 for bare metal.", share},
            Field{"roughness", &S::roughness, "0 is a mirror, 1 is chalk.", share},
            Field{"metallic_roughness_texture", &S::metallic_roughness_texture,
                  "Its green multiplies roughness, and its blue metallic."},
            Field{"normal_texture", &S::normal_texture, "A normal map in tangent space, with green pointing up."},
            Field{"normal_scale", &S::normal_scale, "The strength of the normal map.", {.min = -100, .max = 100}},
            Field{"occlusion_texture", &S::occlusion_texture, "Its red is the share of ambient light that arrives."},
            Field{"occlusion_strength", &S::occlusion_strength, "The strength of the occlusion map.", share},
            Field{"occlusion_on_second_uv", &S::occlusion_on_second_uv, "Whether that map has coordinates of its own."},
            Field{"emissive", &S::emissive, "The colour that it glows with."},
            Field{"emissive_strength", &S::emissive_strength, "Multiplies the glow.", {.min = 0, .max = 10000}},
            Field{"emissive_texture", &S::emissive_texture, "Multiplies the glow."},
            Field{"transmission", &S::transmission, "The share of light that passes through it: 1 is glass.", share},
            Field{"transmission_color", &S::transmission_color, "Tints that light, as the base colour also does."},
            Field{"transmission_texture", &S::transmission_texture,
                  "Its red multiplies transmission. It takes the occlusion map's place."},
            Field{"uv_scale", &S::uv_scale, "Multiplies texture coordinates."},
            Field{"uv_offset", &S::uv_offset, "Is then added to them."},
            Field{"alpha", &S::alpha, "Whether alpha is ignored, cuts holes, or blends."},
            Field{"alpha_cutoff", &S::alpha_cutoff, "A cut-out has holes where alpha is below this.", share},
            Field{"double_sided", &S::double_sided, "Whether it is also seen from behind."},
            Field{"unlit", &S::unlit, "Shows the colour as it is, with no light or shadow."},
            Field{"shader", &S::shader, "A file that defines `void surface(inout Surface s)`."}};
    }
};

}  // namespace chamfer
