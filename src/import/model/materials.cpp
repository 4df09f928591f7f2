#include "import/image.hpp"
#include "import/model/common.hpp"
#include "import/model/source.hpp"

namespace chamfer::importer {
namespace {

using ImagePtr = std::shared_ptr<const Image>;

template <class T>
T property(const aiMaterial& material, const T& fallback, const char* key, unsigned type, unsigned index) {
    T value = fallback;
    return material.Get(key, type, index, value) == aiReturn_SUCCESS ? value : fallback;
}

Wrap wrap_of(aiTextureMapMode mode) {
    return mode == aiTextureMapMode_Clamp ? Wrap::clamp : mode == aiTextureMapMode_Mirror ? Wrap::mirror : Wrap::repeat;
}

/// Copies one channel of `from`, stretched to fit, into one of `to`.
void copy_channel(const Image& from, std::uint8_t Pixel::* source, Image& to, std::uint8_t Pixel::* target) {
    for (int y = 0; y < to.height; ++y)
        for (int x = 0; x < to.width; ++x)
            to.at(x, y).*target = from.at(x * from.width / to.width, y * from.height / to.height).*source;
}

bool has_holes(const Image& image) {
    return std::ranges::any_of(image.pixels, [](const Pixel& pixel) { return pixel.a < 128; });
}

class MaterialReader {
public:
    explicit MaterialReader(const ModelSource& source) : source_(source) {}

    Material read(const aiMaterial& material) {
        Surface surface;
        const aiTextureType base =
            material.GetTextureCount(aiTextureType_BASE_COLOR) > 0 ? aiTextureType_BASE_COLOR : aiTextureType_DIFFUSE;
        surface.texture = texture(material, {base}, true);
        surface.normal_texture = texture(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA});
        surface.occlusion_texture = texture(material, {aiTextureType_LIGHTMAP, aiTextureType_AMBIENT_OCCLUSION});
        surface.emissive_texture = texture(material, {aiTextureType_EMISSIVE, aiTextureType_EMISSION_COLOR});
        const auto glow = property(material, aiColor3D(), AI_MATKEY_COLOR_EMISSIVE);
        surface.emissive = from_linear(glow.r, glow.g, glow.b);
        surface.double_sided = property(material, 0, AI_MATKEY_TWOSIDED) != 0;
        read_finish(material, surface);

        Material result{.uv_set = property(material, 0U, AI_MATKEY_UVWSRC(base, 0)),
                        .second_uv_set = property(material, 0U, AI_MATKEY_UVWSRC(aiTextureType_LIGHTMAP, 0)),
                        .uv_matrix = uv_matrix(property(material, aiUVTransform(), AI_MATKEY_UVTRANSFORM(base, 0)))};
        surface.occlusion_on_second_uv = surface.occlusion_texture && result.second_uv_set != result.uv_set;
        result.surface = std::make_shared<Surface>(std::move(surface));
        return result;
    }

private:
    static glm::mat3x2 uv_matrix(const aiUVTransform& given) {
        const Vec2 scale(given.mScaling.x, given.mScaling.y);
        return {scale.x, 0, 0, -scale.y, given.mTranslation.x, 1 - given.mTranslation.y};
    }

    /// In FBX and OBJ a texture stands in place of its colour, and roughness and metal are pictures of their own.
    void read_finish(const aiMaterial& material, Surface& surface) {
        const auto colour =
            surface.texture ? aiColor3D(1) : property(material, aiColor3D(0.8f), AI_MATKEY_COLOR_DIFFUSE);
        // Some exporters write 0 to mean that nothing is see-through.
        const float opacity = property(material, 1.0f, AI_MATKEY_OPACITY);
        surface.color = from_linear(colour.r, colour.g, colour.b, opacity > 0 ? opacity : 1);
        if (surface.emissive_texture) surface.emissive = {};
        const float shininess = std::max(property(material, 0.0f, AI_MATKEY_SHININESS), 0.0f);
        const float guessed = std::clamp(std::pow(2 / (shininess + 2), 0.25f), 0.3f, 0.9f);
        surface.roughness = std::clamp(property(material, guessed, AI_MATKEY_ROUGHNESS_FACTOR), 0.0f, 1.0f);
        surface.metallic = std::clamp(property(material, 0.0f, AI_MATKEY_METALLIC_FACTOR), 0.0f, 1.0f);

        const auto rough = texture(material, {aiTextureType_DIFFUSE_ROUGHNESS, aiTextureType_SHININESS});
        const auto metal = texture(material, {aiTextureType_METALNESS});
        if (const auto either = rough ? rough : metal) {
            Image packed = Image::filled(either->size(), {255, 255, 255, 255});
            if (rough) copy_channel(*rough->image, &Pixel::g, packed, &Pixel::g), surface.roughness = 1;
            if (metal) copy_channel(*metal->image, &Pixel::g, packed, &Pixel::b), surface.metallic = 1;
            surface.metallic_roughness_texture =
                std::make_shared<Texture>(Texture::of(std::move(packed), either->sampling));
        }
        if (const auto holes =
                source_.format == ModelFormat::obj ? texture(material, {aiTextureType_OPACITY}) : nullptr) {
            Image cut = surface.texture ? *surface.texture->image : Image::filled(holes->size(), {255, 255, 255, 255});
            copy_channel(*holes->image, has_holes(*holes->image) ? &Pixel::a : &Pixel::g, cut, &Pixel::a);
            surface.texture = std::make_shared<Texture>(Texture::of(std::move(cut), holes->sampling));
        }
        if (surface.texture && has_holes(*surface.texture->image)) surface.alpha = AlphaMode::cutout;
        if (surface.color.a < 1) surface.alpha = AlphaMode::blend;
    }

    [[nodiscard]] Result<Image> load(const std::string& name) const {
        if (const aiTexture* embedded = source_.scene.GetEmbeddedTexture(name.c_str());
            embedded && embedded->mHeight == 0)
            return decode_image({reinterpret_cast<const std::uint8_t*>(embedded->pcData), embedded->mWidth});
        return read_image(find_texture(source_.path, name));
    }

    /// Null if it cannot be read.
    const ImagePtr& image(const std::string& name) {
        const auto [entry, is_new] = images_.try_emplace(name);
        if (!is_new) return entry->second;
        if (Result<Image> loaded = load(name))
            entry->second = std::make_shared<Image>(*std::move(loaded));
        else
            warn_of_texture(source_.path, name, loaded.error());
        return entry->second;
    }

    /// That of the first of these kinds that the material has. Only a missing colour is made to stand out.
    std::shared_ptr<Texture> texture(const aiMaterial& material, std::initializer_list<aiTextureType> kinds,
                                     bool is_colour = false) {
        for (const aiTextureType kind : kinds) {
            aiString name;
            std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
            if (material.GetTexture(kind, 0, &name, nullptr, nullptr, nullptr, nullptr, modes.data()) !=
                    aiReturn_SUCCESS ||
                name.length == 0)
                continue;
            const Sampling sampling{.wrap_x = wrap_of(modes[0]), .wrap_y = wrap_of(modes[1])};
            const ImagePtr& found = image(name.C_Str());
            if (!found) return is_colour ? std::make_shared<Texture>(Texture::of(placeholder(), sampling)) : nullptr;
            std::shared_ptr<Texture>& shared = textures_[{name.C_Str(), sampling}];
            if (!shared) shared = texture_of(found, sampling);
            return shared;
        }
        return nullptr;
    }

    const ModelSource& source_;
    std::map<std::string, ImagePtr> images_;
    std::map<std::pair<std::string, Sampling>, std::shared_ptr<Texture>> textures_;
};

}  // namespace

Materials read_materials(const ModelSource& source) {
    MaterialReader reader(source);
    Materials materials;
    std::set<std::string> images;
    for (const aiMesh* mesh : std::span(source.scene.mMeshes, source.scene.mNumMeshes)) {
        if (materials.in_use.contains(mesh->mMaterialIndex)) continue;
        const aiMaterial& material = *source.scene.mMaterials[mesh->mMaterialIndex];
        materials.in_use[mesh->mMaterialIndex] = reader.read(material);
        for (const aiMaterialProperty* entry : std::span(material.mProperties, material.mNumProperties)) {
            const char* key = entry->mKey.C_Str();
            if (std::string_view(key) != _AI_MATKEY_TEXTURE_BASE && !std::string_view(key).ends_with("|file")) continue;
            const aiString name = property(material, aiString(), key, entry->mSemantic, entry->mIndex);
            const int embedded = source.scene.GetEmbeddedTextureAndIndex(name.C_Str()).second;
            images.insert(embedded < 0 ? name.C_Str() : fmt::format("*{}", embedded));
        }
    }
    materials.images = static_cast<int>(images.size());
    return materials;
}

}  // namespace chamfer::importer
