#include "present/blocks.hpp"

#include <cstring>

#include "assets/mesh.hpp"
#include "assets/surface.hpp"
#include "core/log.hpp"
#include "scene/block_component.hpp"
#include "voxel/mesher.hpp"
#include "voxel/models.hpp"

namespace chamfer::present {
namespace {

constexpr int largest_block_image = 256;
/// As in the terrain.
constexpr float block_glow_gain = 3, block_cutoff = 0.45f;

/// Its first frame, at its own size unless one is given. Empty if there is none.
Image block_image(const draw::Terrain& terrain, const voxel::Material& material, const voxel::MaterialImages& images,
                  voxel::ImageRole role, int size = 0) {
    voxel::LayerSource source = voxel::layer_source(images, role, material.upright);
    const std::shared_ptr<Texture> texture = terrain.texture(source.path);
    if (!texture || !texture->image) return {};
    const Image& image = *texture->image;
    if (material.frame_rate > 0) source.frames = voxel::frames_in(source, image.size());
    if (size == 0) size = std::min(voxel::natural_layer_size(source, image.size()), largest_block_image);
    const std::span rgba(reinterpret_cast<const std::uint8_t*>(image.pixels.data()),
                         image.pixels.size() * sizeof(Pixel));
    const Result<std::vector<std::uint8_t>> bytes = voxel::cut_layer(source, rgba, image.size(), size);
    if (!bytes) return {};
    Image cut = Image::filled(IVec2(size));
    std::memcpy(cut.pixels.data(), bytes->data(), bytes->size());
    return cut;
}

Image tinted_image(const draw::Terrain& terrain, const voxel::Material& material, voxel::ImageRole role) {
    Image image = block_image(terrain, material, material.texture, role);
    const bool is_bare =
        role == voxel::ImageRole::bottom && std::holds_alternative<voxel::FaceImages>(material.overlay);
    const Image overlay = is_bare ? Image() : block_image(terrain, material, material.overlay, role, image.width);
    if (image.pixels.empty()) image = Image::filled(glm::max(overlay.size(), 1), {255, 255, 255, 255});
    const Vec4 tint = glm::min(Vec4(Vec3(material.tint.srgb()), 1), 1.0f);
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        Vec4 colour = std::bit_cast<glm::u8vec4>(image.pixels[i]);
        if (!overlay.pixels.empty()) {
            const Vec4 over = std::bit_cast<glm::u8vec4>(overlay.pixels[i]);
            colour = glm::mix(colour, Vec4(Vec3(over), 255) * tint, over.a / 255);
        } else if (!voxel::has_images(material.overlay)) {
            colour *= tint;
        }
        image.pixels[i] = std::bit_cast<Pixel>(glm::u8vec4(colour + 0.5f));
    }
    return image;
}

Surface block_surface(const draw::Terrain& terrain, const voxel::Material& material, voxel::ImageRole role) {
    const Sampling sampling{
        .filter = material.filter == voxel::TextureFilter::linear ? Filter::linear : Filter::nearest,
        .wrap = material.has_model() && material.model_files.empty() ? Wrap::clamp : Wrap::repeat};
    const auto texture_of = [&](Image image) {
        return image.pixels.empty() ? nullptr : std::make_shared<Texture>(Texture::of(std::move(image), sampling));
    };
    Surface surface{.color = material.color,
                    .texture = texture_of(tinted_image(terrain, material, role)),
                    .metallic = material.metallic,
                    .roughness = material.roughness,
                    .emissive = material.emissive,
                    .emissive_strength = block_glow_gain,
                    .emissive_texture = texture_of(block_image(terrain, material, material.emissive_map, role)),
                    .alpha = static_cast<AlphaMode>(material.drawn_as()),
                    .alpha_cutoff = block_cutoff,
                    .double_sided = material.drawn_as() == voxel::Transparency::cutout,
                    .shader = terrain.shader(material.shader)};
    if (!surface.emissive_texture)
        surface.emissive_texture = surface.texture;
    else if (surface.emissive == voxel::Material().emissive)
        surface.emissive = Color();
    return surface;
}

std::vector<LooseBlocks::Piece> pieces_of(voxel::Cell cell, const draw::Terrain& terrain) {
    const std::shared_ptr<const voxel::Materials> materials = terrain.world->materials();
    voxel::Neighbourhood around;
    around.chunks.fill(std::make_shared<voxel::Chunk>());
    auto alone = std::make_shared<voxel::Chunk>();
    alone->set(IVec3(0), cell);
    around.chunks[voxel::Neighbourhood::slot(IVec3(0))] = alone;

    // Roles that show the same images are drawn together.
    using Images = std::tuple<voxel::MaterialId, voxel::LayerSource, voxel::LayerSource, voxel::LayerSource, bool>;
    std::map<Images, std::pair<voxel::ImageRole, Mesh>> groups;
    for (const voxel::Face face : voxel::Mesher().mesh(around, *materials).faces) {
        const voxel::Material& material = materials->look(face.material()).material;
        const auto source = [&](const voxel::MaterialImages& images) {
            return voxel::layer_source(images, face.role(), material.upright);
        };
        auto& [role, mesh] =
            groups[{face.material(), source(material.texture), source(material.overlay), source(material.emissive_map),
                    face.role() == voxel::ImageRole::bottom && voxel::has_images(material.overlay)}];
        role = face.role();
        const voxel::ModelQuad* quad = face.is_model() ? voxel::quad_of(face, *materials) : nullptr;
        for (const int corner : {0, 1, 2, 0, 2, 3}) {
            const voxel::FaceVertex vertex = voxel::any_vertex(face, corner, *materials);
            mesh.vertices.push_back({.position = vertex.position - 0.5f,
                                     .normal = vertex.normal,
                                     .uv = vertex.uv,
                                     .color = Vec4(quad != nullptr ? quad->corners[corner].color : Vec3(1), 1)});
        }
    }
    std::vector<LooseBlocks::Piece> pieces;
    for (auto& [images, group] : groups) {
        auto& [role, mesh] = group;
        mesh.finish();
        const voxel::Material& material = materials->look(std::get<0>(images)).material;
        pieces.push_back({std::make_shared<Mesh>(std::move(mesh)),
                          std::make_shared<Surface>(block_surface(terrain, material, role))});
    }
    return pieces;
}

}  // namespace

void LooseBlocks::add(const scene::Scene& scene, float blend, draw::Frame& frame) {
    const auto blocks = scene.all<scene::BlockComponent>();
    if (blocks.empty()) return;
    std::uint64_t revisions = 0;
    for (const auto& [path, texture] : frame.terrain.assets->textures) revisions += texture ? texture->revision : 0;
    // The assets are new whenever a material is.
    if (assets_ != frame.terrain.assets || image_revisions_ != revisions) pieces_.clear();
    assets_ = frame.terrain.assets;
    image_revisions_ = revisions;

    const std::shared_ptr<const voxel::Materials> materials = scene.world.materials();
    const auto id_of = [&](const std::string& name) {
        if (name.empty()) return voxel::air;
        const Result<voxel::MaterialId> id =
            unknown_.contains(name) ? materials->id_of(name).value_or(voxel::air) : materials->find(name);
        if (id) return *id;
        unknown_.insert(name);
        log::warning("an entity's block is not drawn: {}", id.error().message());
        return voxel::air;
    };
    for (auto [entity, block] : blocks) {
        if (!block.visible) continue;
        const voxel::Cell cell(id_of(block.a), id_of(block.b), block.rotation, block.shape, block.state, block.state_b);
        const auto [known, is_new] = pieces_.try_emplace(cell.bits());
        if (is_new) known->second = pieces_of(cell, frame.terrain);
        for (const auto& [mesh, surface] : known->second)
            frame.meshes.push_back({.mesh = mesh,
                                    .surface = surface,
                                    .matrix = measured_from(frame.origin, scene.world_matrix(entity, blend)),
                                    .casts_shadow = block.casts_shadow,
                                    .entity = entity.value});
    }
}

}  // namespace chamfer::present
