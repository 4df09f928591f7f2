#include "render/terrain/block_looks.hpp"

#include <cstring>

#include "voxel/forms.hpp"
#include "voxel/world.hpp"

namespace chamfer::render {
namespace {

constexpr std::size_t max_array_bytes = 256 << 20;
/// A block's emissive colour of 1 is this much brighter than white, so that it blooms.
constexpr float glow_gain = 3;
/// All layers have one size, which the image of a model file must not blow up.
constexpr int max_model_image = 256;
constexpr std::size_t words_per_role = 4, words_per_look = words_per_role * voxel::image_role_count;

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
        int largest = max_image_side;
        const Image* image = nullptr;
        auto operator<=>(const Layer&) const = default;
    };

    LayerList(gpu::Device& device, Complaints& complaints) : device_(device), complaints_(complaints) {}

    /// Gives the first of these, which lie together; or 0 if there is no room.
    std::uint32_t add(const std::vector<Layer>& run) {
        if (const auto found = firsts_.find(run); found != firsts_.end()) return found->second;
        if (layers_.size() + run.size() >= device_.limits().maxImageArrayLayers) {
            complaints_.add(fmt::format("blocks can show {} different images on this device; the rest are plain",
                                        device_.limits().maxImageArrayLayers - 1));
            return 0;
        }
        const auto first = static_cast<std::uint32_t>(layers_.size() + 1);
        for (const Layer& layer : run) {
            size_ =
                std::max(size_, std::min(voxel::natural_layer_size(layer.source, layer.image->size()), layer.largest));
            layers_.push_back(layer);
        }
        return firsts_[run] = first;
    }

    gpu::Image upload(VkFormat format) {
        const std::size_t count = layers_.size() + 1;
        while (sizeof(Pixel) * size_ * size_ * count > max_array_bytes) size_ /= 2;
        const std::size_t area = static_cast<std::size_t>(size_) * size_;
        std::vector<Pixel> texels(area * count, {255, 255, 255, 255});
        for (std::size_t index = 0; const Layer& layer : layers_) {
            ++index;
            const Result<Image> cut = in_file(layer.source.path, cut_out(layer, *layer.image));
            if (cut)
                std::ranges::copy(cut->pixels, texels.data() + area * index);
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
    std::vector<Layer> layers_;
    std::map<std::vector<Layer>, std::uint32_t> firsts_;
    int size_ = 1;
};

/// Where the frames of one image, and then those of each variant, lie in an array.
struct LayerRun {
    std::uint32_t first = 0, frames = 1, variants = 1;
};

/// The images of one role of a look.
struct RoleLayers {
    LayerRun color, emissive, normal, overlay;
};

using ImageFinder = std::function<const Image*(const std::string&)>;

LayerRun add_run(LayerList& list, const voxel::BlockLook& look, std::span<const voxel::MaterialImages> all,
                 voxel::ImageRole role, bool has_alpha, const ImageFinder& image_at) {
    const voxel::Material& material = look.material;
    std::vector<LayerList::Layer> layers;
    LayerRun run{.variants = 0};
    std::vector<std::pair<voxel::LayerSource, const Image*>> found;
    for (const voxel::MaterialImages& images : all) {
        voxel::LayerSource source = voxel::layer_source(images, role, material.upright);
        const Image* image = image_at(source.path);
        if (image == nullptr) continue;
        if (material.frame_rate > 0)
            source.frames = std::min(voxel::frames_in(source, image->size()), voxel::max_frames);
        run.frames = std::max<std::uint32_t>(run.frames, source.frames);
        found.emplace_back(source, image);
    }
    for (auto& [source, image] : found) {
        ++run.variants;
        for (std::uint32_t frame = 0; frame < run.frames; ++frame) {
            source.frame = static_cast<int>(frame) % source.frames;
            layers.push_back({source, has_alpha, material.filter == voxel::TextureFilter::linear,
                              look.is_from_file(source.path) ? max_model_image : max_image_side, image});
        }
    }
    if (!layers.empty()) run.first = list.add(layers);
    return run.first == 0 ? LayerRun() : run;
}

RoleLayers add_layers(LayerList& colors, LayerList& normals, const voxel::BlockLook& look, voxel::ImageRole role,
                      const ImageFinder& image_at) {
    const voxel::Material& material = look.material;
    std::vector textures{material.texture};
    textures.insert(textures.end(), material.variants.begin(), material.variants.end());
    RoleLayers layers{
        add_run(colors, look, textures, role, material.drawn_as() != voxel::Transparency::opaque, image_at),
        add_run(colors, look, {&material.emissive_map, 1}, role, true, image_at),
        add_run(normals, look, {&material.normal_map, 1}, role, false, image_at)};
    // Turf has no fringe underneath.
    const auto* faces = std::get_if<voxel::FaceImages>(&material.overlay);
    const bool is_bare = role == voxel::ImageRole::bottom && faces != nullptr && faces->bottom.empty() &&
                         faces->strip.empty() && faces->sheet.empty();
    if (!is_bare) layers.overlay = add_run(colors, look, {&material.overlay, 1}, role, true, image_at);
    return layers;
}

bool has_style(const voxel::Material& material) {
    return voxel::has_images(material.overlay) || material.tint != Color() || material.biome_tint ||
           !material.variants.empty() || material.shuffle || material.frame_rate > 0 || material.wave > 0 ||
           material.connected > 0 || material.has_model();
}

/// The third word of a role: see shaders/terrain/style.glsl.
glm::uvec4 pack_style(const voxel::Material& material, voxel::ImageRole role, const RoleLayers& layers) {
    const bool is_tinted = layers.overlay.first != 0 || !voxel::has_images(material.overlay);
    const Vec3 tint = is_tinted ? Vec3(material.tint.linear()) : Vec3(1);
    const bool has_no_up = role == voxel::ImageRole::top || role == voxel::ImageRole::bottom ||
                           (role == voxel::ImageRole::cut && material.upright);
    const std::uint32_t flags =
        (material.shuffle ? (has_no_up ? 3 : 2) : 0) | (material.biome_tint && is_tinted ? 4 : 0);
    return {layers.overlay.first | layers.color.variants << 16 | flags << 24, glm::packHalf2x16({tint.r, tint.g}),
            glm::packHalf2x16({tint.b, material.wave}), glm::packHalf2x16({material.frame_rate, material.connected})};
}

void add_quad(const voxel::ModelQuad& quad, std::vector<glm::uvec4>& table) {
    for (const voxel::ModelCorner& corner : quad.corners) {
        table.emplace_back(glm::floatBitsToUint(corner.position), glm::packUnorm4x8(Vec4(glm::sqrt(corner.color), 1)));
        table.emplace_back(glm::floatBitsToUint(corner.uv), glm::packSnorm4x8(Vec4(corner.normal, quad.two_sided)),
                           glm::packSnorm4x8(Vec4(quad.tangent, quad.is_plant)));
    }
}

/// The first two words of a role, which shaders/terrain/terrain.vert unpacks. Most faces need only the first.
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
    const ImageFinder image_at = [&](const std::string& path) -> const Image* {
        if (path.empty()) return nullptr;
        const auto [entry, is_new] = sources_.try_emplace(path);
        Source& source = entry->second;
        if (is_new) source.texture = terrain.texture(path);
        if (!source.texture) return nullptr;
        source.revision = source.texture->revision;
        return source.texture->image.get();
    };

    LayerList colors(device_, complaints_), normals(device_, complaints_);
    const auto& looks = materials_->looks();
    if (!looks.empty()) look_count_ = std::max(look_count_, looks.rbegin()->first + 1UZ);
    std::vector<glm::uvec4> table(look_count_ * words_per_look, glm::uvec4(0));
    for (int rotation = 0; rotation < voxel::rotation_count; ++rotation)
        for (int axis = 0; axis < 3; ++axis)
            table[rotation][axis] =
                glm::packSnorm4x8(Vec4(voxel::rotate(rotation, voxel::face_frame(2 * axis).toward), 0));
    features_ = 0;
    for (const auto& [id, look] : looks) {
        const voxel::Material& material = look->material;
        const std::size_t first_quad = table.size();
        for (const voxel::ModelQuad& quad : look->quads) add_quad(quad, table);
        for (int index = 0; index < voxel::image_role_count; ++index) {
            const auto role = static_cast<voxel::ImageRole>(index);
            const RoleLayers layers = add_layers(colors, normals, *look, role, image_at);
            const auto& [color, emissive, normal, overlay] = layers;
            glm::uvec4* words = &table[id * words_per_look + index * words_per_role];
            std::ranges::copy(pack(material, color.first, emissive.first, normal.first), words);
            words[2] = pack_style(material, role, layers);
            words[3] = glm::uvec4(first_quad, look->quads.size(),
                                  color.frames | emissive.frames << 8 | normal.frames << 16 | overlay.frames << 24, 0);
            if (emissive.first != 0 || normal.first != 0) features_ |= feature::maps;
            if (material.filter == voxel::TextureFilter::linear && color.first != 0)
                features_ |= feature::smooth_layers;
        }
        if (has_style(material)) features_ |= feature::block_styles | feature::moving;
        has_models_ |= material.has_model();
    }
    table_ = gpu::Buffer(device_, std::as_bytes(std::span(table)));
    colors_ = colors.upload(gpu::rgba8_srgb);
    normals_ = normals.upload(gpu::rgba8);
}

std::uint32_t BlockLooks::features(const draw::Quality& quality) const {
    return feature::terrain | features_ | (has_models_ ? feature::block_models : 0u) |
           (quality.fine_shading ? feature::smooth_layers : 0u);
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
