#include <assimp/GltfMaterial.h>

#include <charconv>

#include "core/log.hpp"
#include "core/text.hpp"
#include "import/image.hpp"
#include "import/model/source.hpp"

namespace chamfer::importer {
namespace {

using ImagePtr = std::shared_ptr<const Image>;

template <class T>
T property(const aiMaterial& material, const T& fallback, const char* key, unsigned type, unsigned index) {
    T value = fallback;
    return material.Get(key, type, index, value) == aiReturn_SUCCESS ? value : fallback;
}

Color from_linear(float r, float g, float b, float a = 1) {
    const auto channel = [](float value) { return linear_to_srgb(value > 0 ? std::min(value, 1e4f) : 0); };
    return {channel(r), channel(g), channel(b), a > 0 ? std::min(a, 1.0f) : 0};
}

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
        text += escaped ? static_cast<char>(byte) : uri[i];
        i += escaped ? 2 : 0;
    }
    return text;
}

std::vector<Path> entries_of(const Path& folder) {
    std::error_code fault;
    std::vector<Path> entries;
    for (std::filesystem::directory_iterator at(folder, fault), end; !fault && at != end; at.increment(fault))
        entries.push_back(*at);
    std::ranges::sort(entries);
    return entries;
}

/// A file may hold the path that its texture had on another computer. So its tail is tried beside the model, and
/// then its name, in any letter case, there and one folder down.
Path find_texture(const Path& model, const std::string& written) {
    const Path folder = model.has_parent_path() ? model.parent_path() : ".";
    const Path wanted = resolve_path({}, written);
    for (auto first = wanted.begin(); first != wanted.end(); ++first) {
        Path candidate = folder;
        for (auto part = first; part != wanted.end(); ++part) candidate /= *part;
        if (is_file(candidate)) return candidate;
    }
    std::vector<Path> places = entries_of(folder);
    places.insert(places.begin(), folder);
    for (const Path& place : places)
        for (const Path& file : entries_of(place))
            if (to_lower(file.filename().string()) == to_lower(wanted.filename().string())) return file;
    return resolve_path(folder, written);
}

Image placeholder() {
    Image image = Image::filled({64, 64}, {255, 0, 255, 255});
    for (int y = 0; y < 64; ++y)
        for (int x = 0; x < 64; ++x)
            if ((x / 8 + y / 8) % 2 == 1) image.at(x, y) = {40, 40, 40, 255};
    return image;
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
        if (source_.format == ModelFormat::gltf)
            read_gltf(material, surface);
        else
            read_classic(material, surface);

        Material result{.uv_set = property(material, 0U, AI_MATKEY_UVWSRC(base, 0)),
                        .second_uv_set = property(material, 0U, AI_MATKEY_UVWSRC(aiTextureType_LIGHTMAP, 0)),
                        .uv_matrix = uv_matrix(property(material, aiUVTransform(), AI_MATKEY_UVTRANSFORM(base, 0)))};
        surface.occlusion_on_second_uv = surface.occlusion_texture && result.second_uv_set != result.uv_set;
        result.surface = std::make_shared<Surface>(std::move(surface));
        return result;
    }

private:
    [[nodiscard]] glm::mat3x2 uv_matrix(const aiUVTransform& given) const {
        const Vec2 scale(given.mScaling.x, given.mScaling.y);
        if (source_.format != ModelFormat::gltf)
            return {scale.x, 0, 0, -scale.y, given.mTranslation.x, 1 - given.mTranslation.y};
        // Assimp restates glTF's offset for a turn about the middle of a flipped picture; this takes it back.
        const float cos = std::cos(given.mRotation), sin = -std::sin(given.mRotation);
        const Vec2 offset(given.mTranslation.x - scale.x * (1 - cos + sin) / 2,
                          scale.y * (sin + cos - 1) / 2 + 1 - scale.y - given.mTranslation.y);
        const Vec2 across = Vec2(cos, -sin) * scale.x, down = Vec2(sin, cos) * scale.y;
        return {across, -down, offset + down};
    }

    void read_gltf(const aiMaterial& material, Surface& surface) {
        const auto colour = property(material, aiColor4D(1), AI_MATKEY_COLOR_DIFFUSE);
        surface.color = from_linear(colour.r, colour.g, colour.b, colour.a);
        const float gloss = property(material, -1.0f, AI_MATKEY_GLOSSINESS_FACTOR);
        surface.metallic = gloss >= 0 ? 0 : property(material, 1.0f, AI_MATKEY_METALLIC_FACTOR);
        surface.roughness = gloss >= 0 ? 1 - gloss : property(material, 1.0f, AI_MATKEY_ROUGHNESS_FACTOR);
        surface.metallic_roughness_texture = texture(material, {aiTextureType_GLTF_METALLIC_ROUGHNESS});
        surface.normal_scale = property(material, 1.0f, AI_MATKEY_GLTF_TEXTURE_SCALE(aiTextureType_NORMALS, 0));
        surface.occlusion_strength =
            property(material, 1.0f, AI_MATKEY_GLTF_TEXTURE_STRENGTH(aiTextureType_LIGHTMAP, 0));
        surface.emissive_strength = property(material, 1.0f, AI_MATKEY_EMISSIVE_INTENSITY);
        const std::string alpha = property(material, aiString(), AI_MATKEY_GLTF_ALPHAMODE).C_Str();
        surface.alpha = alpha == "MASK" ? AlphaMode::cutout : alpha == "BLEND" ? AlphaMode::blend : AlphaMode::opaque;
        surface.alpha_cutoff = property(material, 0.5f, AI_MATKEY_GLTF_ALPHACUTOFF);
        surface.unlit = property(material, 0, AI_MATKEY_SHADING_MODEL) == aiShadingMode_Unlit;
    }

    /// In FBX and OBJ a texture stands in place of its colour, and roughness and metal are pictures of their own.
    void read_classic(const aiMaterial& material, Surface& surface) {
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
        return read_image(
            find_texture(source_.path, source_.format == ModelFormat::gltf ? percent_decoded(name) : name));
    }

    /// Null if it cannot be read.
    const ImagePtr& image(const std::string& name) {
        const auto [entry, is_new] = images_.try_emplace(name);
        if (!is_new) return entry->second;
        if (Result<Image> loaded = load(name))
            entry->second = std::make_shared<Image>(*std::move(loaded));
        else
            log::warning("{}: its texture '{}' is replaced by a placeholder: {}", source_.path.string(), name,
                         loaded.error().message());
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
            constexpr int gl_nearest = 9728, gl_linear = 9729;
            const int minify = property(material, 0, AI_MATKEY_GLTF_MAPPINGFILTER_MIN(kind, 0));
            const Sampling sampling{
                .filter = property(material, 0, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(kind, 0)) == gl_nearest
                              ? Filter::nearest
                              : Filter::linear,
                .mipmaps = minify != gl_nearest && minify != gl_linear,
                .wrap_x = wrap_of(modes[0]),
                .wrap_y = wrap_of(modes[1])};
            const ImagePtr& found = image(name.C_Str());
            if (!found) return is_colour ? std::make_shared<Texture>(Texture::of(placeholder(), sampling)) : nullptr;
            std::shared_ptr<Texture>& shared = textures_[{name.C_Str(), sampling}];
            if (!shared) {
                shared = std::make_shared<Texture>();
                shared->image = found, shared->width = found->width, shared->height = found->height,
                shared->sampling = sampling;
            }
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
