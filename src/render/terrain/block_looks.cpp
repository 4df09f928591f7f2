#include "render/terrain/block_looks.hpp"

#include <cstring>

#include "voxel/layers.hpp"
#include "voxel/world.hpp"

namespace chamfer::render {
namespace {

constexpr std::size_t max_array_bytes = 256 << 20;
/// A block's emissive colour of 1 is this much brighter than white, so that it blooms.
constexpr float glow_gain = 3;

/// Enlarges a repeating square.
Image smoothly_resized(const Image& image, int size) {
    Image result = Image::filled(IVec2(size));
    const auto texel = [&](IVec2 at) {
        return Vec4(std::bit_cast<glm::u8vec4>(image.at(floor_mod(at.x, image.width), floor_mod(at.y, image.width))));
    };
    for (int y = 0; y < size; ++y) {
        for (int x = 0; x < size; ++x) {
            const Vec2 at = (Vec2(x, y) + 0.5f) * static_cast<float>(image.width) / static_cast<float>(size) - 0.5f;
            const IVec2 low = glm::floor(at);
            const Vec2 part = at - Vec2(low);
            const Vec4 mixed = glm::mix(glm::mix(texel(low), texel(low + IVec2(1, 0)), part.x),
                                        glm::mix(texel(low + IVec2(0, 1)), texel(low + 1), part.x), part.y);
            result.at(x, y) = std::bit_cast<Pixel>(glm::u8vec4(mixed + 0.5f));
        }
    }
    return result;
}

/// Gathers the distinct layers of one texture array. Layer 0 is white, and stands for no image.
class LayerList {
public:
    struct Layer {
        voxel::LayerSource source;
        bool has_alpha = false;
        bool smooth = false;
        auto operator<=>(const Layer&) const = default;
    };

    LayerList(gpu::Device& device, Complaints& complaints) : device_(device), complaints_(complaints) {}

    std::uint32_t add(const Layer& layer, const Image* image) {
        if (image == nullptr) return 0;
        if (const auto found = layers_.find(layer); found != layers_.end()) return found->second.index;
        if (layers_.size() + 1 == device_.limits().maxImageArrayLayers) {
            complaints_.add(
                fmt::format("blocks can show {} different images on this device; the rest are plain", layers_.size()));
            return 0;
        }
        size_ = std::max(size_, voxel::natural_layer_size(layer.source, image->size()));
        return layers_.emplace(layer, Entry{static_cast<std::uint32_t>(layers_.size() + 1), image}).first->second.index;
    }

    gpu::Image upload(VkFormat format) {
        const std::size_t count = layers_.size() + 1;
        while (sizeof(Pixel) * size_ * size_ * count > max_array_bytes) size_ /= 2;
        const std::size_t area = static_cast<std::size_t>(size_) * size_;
        std::vector<Pixel> texels(area * count, {255, 255, 255, 255});
        for (const auto& [layer, entry] : layers_) {
            const Result<Image> cut = in_file(layer.source.path, cut_out(layer, *entry.image));
            if (cut)
                std::ranges::copy(cut->pixels, texels.data() + area * entry.index);
            else
                complaints_.add(cut.error().message());
        }
        gpu::Image array(device_, {.size = IVec2(size_),
                                   .format = format,
                                   .levels = gpu::level_count(IVec2(size_)),
                                   .shape = gpu::Shape::array,
                                   .layers = static_cast<int>(count)});
        array.upload_with_mipmaps(std::as_bytes(std::span(texels)));
        return array;
    }

private:
    struct Entry {
        std::uint32_t index;
        const Image* image;
    };

    [[nodiscard]] Result<Image> cut_out(const Layer& layer, const Image& image) const {
        const int size = layer.smooth ? std::min(size_, voxel::natural_layer_size(layer.source, image.size())) : size_;
        const std::span rgba(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                             image.pixels.size() * sizeof(Pixel));
        const std::vector<std::uint8_t> bytes = TRY(voxel::cut_layer(layer.source, rgba, image.size(), size));
        Image cut = Image::filled(IVec2(size));
        std::memcpy(cut.pixels.data(), bytes.data(), bytes.size());
        if (layer.has_alpha) cut = premultiplied_linear(std::move(cut));
        return size == size_ ? cut : smoothly_resized(cut, size_);
    }

    gpu::Device& device_;
    Complaints& complaints_;
    std::map<Layer, Entry> layers_;
    int size_ = 1;
};

/// What shaders/terrain/terrain.vert unpacks. Most faces need only the first half.
std::array<glm::uvec4, 2> pack(const voxel::Material& material, std::uint32_t color_layer, std::uint32_t emissive_layer,
                               std::uint32_t normal_layer) {
    const Vec4 color = material.color.linear();
    Vec3 glow = material.emissive.linear();
    if (emissive_layer != 0 && glow == Vec3(0)) glow = Vec3(1);
    glow *= glow_gain;
    const std::uint32_t has_more = glow != Vec3(0) || normal_layer != 0 ? 1 : 0;
    // Glass that does not say otherwise is smooth.
    const bool is_glass =
        material.drawn_as() == voxel::Transparency::blend && material.roughness == voxel::Material().roughness;
    const Vec4 finish(is_glass ? 0.1f : material.roughness, material.metallic,
                      material.filter == voxel::TextureFilter::nearest, material.liquid);
    return {
        glm::uvec4(glm::packHalf2x16({color.r, color.g}), glm::packHalf2x16({color.b, color.a}),
                   glm::packUnorm4x8(finish), color_layer | has_more << 16),
        glm::uvec4(glm::packHalf2x16({glow.r, glow.g}), glm::packHalf2x16({glow.b, 0}), emissive_layer, normal_layer)};
}

}  // namespace

bool BlockLooks::update(const draw::Terrain& terrain) {
    std::shared_ptr<const voxel::Materials> materials = terrain.world->materials();
    if (materials == materials_ && materials->revision() == revision_ && !images_changed(terrain)) return false;
    materials_ = std::move(materials);
    revision_ = materials_->revision();
    build(terrain);
    return true;
}

bool BlockLooks::images_changed(const draw::Terrain& terrain) const {
    return std::ranges::any_of(sources_, [&](const auto& entry) {
        const std::shared_ptr<Texture> now = terrain.texture(entry.first);
        return now != entry.second.texture || (now && now->revision != entry.second.revision);
    });
}

void BlockLooks::build(const draw::Terrain& terrain) {
    sources_.clear();
    const auto image_at = [&](const std::string& path) -> const Image* {
        if (path.empty()) return nullptr;
        const auto [entry, is_new] = sources_.try_emplace(path);
        Source& source = entry->second;
        if (is_new) source.texture = terrain.texture(path);
        if (!source.texture) return nullptr;
        source.revision = source.texture->revision;
        return source.texture->image.get();
    };

    LayerList colors(device_, complaints_), normals(device_, complaints_);
    std::vector<std::array<glm::uvec4, 2>> table;
    has_maps_ = has_smooth_ = false;
    for (std::size_t id = 0; id < materials_->size(); ++id) {
        const voxel::Material& material = (*materials_)[id];
        const bool smooth = material.filter == voxel::TextureFilter::linear;
        for (int role = 0; role < voxel::image_role_count; ++role) {
            const auto add = [&](LayerList& list, const voxel::MaterialImages& images, bool has_alpha) {
                const voxel::LayerSource source =
                    voxel::layer_source(images, static_cast<voxel::ImageRole>(role), material.upright);
                return list.add({source, has_alpha, smooth}, image_at(source.path));
            };
            const std::uint32_t color =
                add(colors, material.texture, material.drawn_as() != voxel::Transparency::opaque);
            const std::uint32_t emissive = add(colors, material.emissive_map, true);
            const std::uint32_t normal = add(normals, material.normal_map, false);
            table.push_back(pack(material, color, emissive, normal));
            has_maps_ |= emissive != 0 || normal != 0;
            has_smooth_ |= smooth && color != 0;
        }
    }
    table_ = gpu::Buffer(device_, std::as_bytes(std::span(table)));
    colors_ = colors.upload(gpu::rgba8_srgb);
    normals_ = normals.upload(gpu::rgba8);
}

std::uint32_t BlockLooks::features(const draw::Quality& quality) const {
    return feature::terrain | (has_maps_ ? feature::maps : 0u) |
           (has_smooth_ || quality.fine_shading ? feature::smooth_layers : 0u);
}

void BlockLooks::bind(const draw::Quality& quality) const {
    const bool smooth = (features(quality) & feature::smooth_layers) != 0;
    const gpu::Sampler sampler = TextureCache::sampler_of(
        {.filter = smooth ? Filter::linear : Filter::nearest, .anisotropy = quality.anisotropy, .wrap = Wrap::repeat});
    gpu::Commands& commands = device_.commands();
    commands.bind(binding::looks, table_.all());
    commands.bind(binding::block_colors, colors_, sampler);
    commands.bind(binding::block_normals, normals_, sampler);
}

}  // namespace chamfer::render
