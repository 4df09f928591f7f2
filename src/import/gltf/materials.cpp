#include "import/gltf/materials.hpp"

#include "import/gltf/specular.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

Color color_of(const Vec4& linear) {
    return from_linear(linear.r, linear.g, linear.b, linear.a);
}

float share_in(const Element& factor, float fallback) {
    return std::clamp(factor.number(fallback), 0.0f, 1.0f);
}

/// KHR_texture_transform scales, turns anticlockwise in a picture whose y runs down, and then moves.
glm::mat3x2 matrix_of(const Element& transform) {
    const Vec2 scale = transform["scale"].vector(Vec2(1));
    const float angle = transform["rotation"].number(0), cos = std::cos(angle), sin = std::sin(angle);
    return {Vec2(cos, -sin) * scale.x, Vec2(sin, cos) * scale.y, transform["offset"].vector(Vec2(0))};
}

class MaterialReader {
public:
    MaterialReader(Document& document, Textures& textures, MaterialUse use)
        : document_(document), textures_(textures), use_(use) {}

    Result<Material> read(const Element& table) {
        surface_.alpha = static_cast<AlphaMode>(table["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"}));
        surface_.alpha_cutoff = table["alphaCutoff"].number(0.5f);
        surface_.double_sided = table["doubleSided"].flag();
        surface_.unlit = static_cast<bool>(table.extension("KHR_materials_unlit"));
        const Element glossy = table.extension("KHR_materials_pbrSpecularGlossiness");
        TRY(glossy && !surface_.unlit ? read_glossy(glossy) : read_metal(table["pbrMetallicRoughness"]));
        if (!surface_.unlit) {
            TRY(read_maps(table));
            TRY(read_glass(table));
        }
        surface_.unlit |= use_.unlit;
        const UvSets uv_sets = choose_uv_sets();
        if (places_ != TexturePlaces()) surface_.places = std::make_shared<TexturePlaces>(places_);
        return Material{std::make_shared<Surface>(std::move(surface_)), uv_sets};
    }

private:
    Result<std::shared_ptr<Texture>> texture(const Element& info, TexturePlace& place) {
        if (!info) return nullptr;
        const Element transform = info.extension("KHR_texture_transform");
        place.matrix = matrix_of(transform);
        wanted_sets_.emplace_back(&place, transform["texCoord"].whole(info["texCoord"].whole(0)));
        return textures_.get(info);
    }

    /// Only a missing colour is made to stand out.
    Result<> read_color(const Element& factor, const Element& info) {
        surface_.color = color_of(factor.vector(Vec4(1)));
        surface_.texture = TRY(texture(info, places_.color));
        if (info && !surface_.texture)
            surface_.texture = std::make_shared<Texture>(Texture::of(placeholder(), {.wrap = Wrap::repeat}));
        return {};
    }

    Result<> read_metal(const Element& table) {
        TRY(read_color(table["baseColorFactor"], table["baseColorTexture"]));
        surface_.metallic = share_in(table["metallicFactor"], 1);
        surface_.roughness = share_in(table["roughnessFactor"], 1);
        if (!surface_.unlit)
            surface_.metallic_roughness_texture =
                TRY(texture(table["metallicRoughnessTexture"], places_.metallic_roughness));
        return {};
    }

    Result<> read_glossy(const Element& table) {
        TRY(read_color(table["diffuseFactor"], table["diffuseTexture"]));
        const Element info = table["specularGlossinessTexture"];
        const Specular specular{glm::clamp(table["specularFactor"].vector(Vec3(1)), 0.0f, 1.0f),
                                share_in(table["glossinessFactor"], 1), TRY(texture(info, places_.metallic_roughness))};
        if (specular.texture) {
            // The two become two others, of the larger's size.
            for (const auto& one : {specular.texture, surface_.texture})
                if (one) TRY(document_.limits.pixels.take(2.0 * one->width * one->height));
            if (!surface_.texture) TRY(texture(info, places_.color));
        }
        convert_specular(specular, surface_);
        return {};
    }

    Result<> read_maps(const Element& table) {
        surface_.normal_texture = TRY(texture(table["normalTexture"], places_.normal));
        surface_.normal_scale = table["normalTexture"]["scale"].number(1);
        surface_.occlusion_texture = TRY(texture(table["occlusionTexture"], places_.occlusion));
        surface_.occlusion_strength = share_in(table["occlusionTexture"]["strength"], 1);
        surface_.emissive = color_of({table["emissiveFactor"].vector(Vec3(0)), 1});
        surface_.emissive_strength =
            std::clamp(table.extension("KHR_materials_emissive_strength")["emissiveStrength"].number(1), 0.0f, 1e6f);
        surface_.emissive_texture = TRY(texture(table["emissiveTexture"], places_.emissive));
        if (table["emissiveTexture"] && !surface_.emissive_texture) surface_.emissive = {0, 0, 0};
        return {};
    }

    Result<> read_glass(const Element& table) {
        const Element glass = table.extension("KHR_materials_transmission");
        surface_.transmission = share_in(glass["transmissionFactor"], 0);
        if (surface_.transmission == 0) return {};
        surface_.transmission_texture = TRY(texture(glass["transmissionTexture"], places_.transmission));
        if (surface_.transmission_texture && table["occlusionTexture"])
            document_.warn_of_approximation("a material has a transmission map, so its occlusion map is left out");
        // A volume absorbs as if all light went the same way through it: half the greatest, where that varies.
        const Element volume = table.extension("KHR_materials_volume");
        const float thickness =
            use_.scale * volume["thicknessFactor"].number(0) * (volume["thicknessTexture"] ? 0.5f : 1);
        const float distance = volume["attenuationDistance"].number(0);
        const Vec3 left = glm::clamp(volume["attenuationColor"].vector(Vec3(1)), 0.0f, 1.0f);
        if (thickness > 0 && distance > 0)
            surface_.transmission_color = color_of({glm::pow(left, Vec3(thickness / distance)), 1});
        return {};
    }

    /// A vertex holds two sets of coordinates: 0 and 1, unless the material needs another and not one of those.
    UvSets choose_uv_sets() {
        UvSets sets{0, 1};
        const auto is_wanted = [&](std::size_t set) {
            return std::ranges::contains(wanted_sets_ | std::views::values, set);
        };
        for (const auto& [place, set] : wanted_sets_) {
            if (!std::ranges::contains(sets, set)) {
                if (!is_wanted(sets[1]))
                    sets[1] = set;
                else if (!is_wanted(sets[0]))
                    sets[0] = set;
                else
                    document_.warn_of_approximation(
                        "a material uses more than two sets of texture coordinates, and only two are kept");
            }
            place->on_second_uv = set == sets[1];
        }
        return sets;
    }

    Document& document_;
    Textures& textures_;
    MaterialUse use_;
    Surface surface_;
    TexturePlaces places_;
    std::vector<std::pair<TexturePlace*, std::size_t>> wanted_sets_;
};

}  // namespace

Result<Material> Materials::get(const Element& reference, MaterialUse use) {
    const Element table = reference ? TRY(reference.in(document_.root["materials"])) : reference;
    if (!table.extension("KHR_materials_volume")) use.scale = 1;
    const std::pair key(reference ? table.index() : -1, use);
    if (!read_.contains(key)) {
        read_.emplace(key, TRY(MaterialReader(document_, textures_, use).read(table)));
        textures_.count_in(table.value());
    }
    return read_[key];
}

}  // namespace chamfer::importer::gltf
