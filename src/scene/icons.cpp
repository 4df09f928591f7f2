#include "scene/icons.hpp"

#include "assets/model.hpp"
#include "reflect/type_of.hpp"
#include "scene/asset_library.hpp"
#include "voxel/models.hpp"

namespace chamfer::scene {
namespace {

using draw::IconCorner;
using draw::IconSubject;

constexpr std::size_t spare_icon_bytes = 64UZ << 20;

Vec4 as_srgb(const Vec4& linear) {
    return {linear_to_srgb(linear.r), linear_to_srgb(linear.g), linear_to_srgb(linear.b), linear.a};
}

std::shared_ptr<const Image> image_of(const std::shared_ptr<Texture>& texture) {
    return texture ? texture->image : nullptr;
}

class CellSubject {
public:
    CellSubject(AssetLibrary& assets, const voxel::Materials& materials) : assets_(assets), materials_(materials) {}

    IconSubject subject{.facing = degrees(135)};
    bool is_plant = true;

    Result<> add_part(voxel::Cell cell, voxel::Half half) {
        const voxel::MaterialId id = cell.material(half);
        if (id == voxel::air || (half == voxel::Half::b && !cell.split())) return {};
        if (voxel::is_model(materials_, cell, half)) return add_model(cell, half);
        is_plant = false;
        std::vector<voxel::Patch> patches = voxel::part_of(cell, half).surface();
        if (!cell.split()) patches = {{0}, {1}, {2}, {3}, {4}, {5}};
        const voxel::MaterialId look = materials_.look_of(id, cell.state_of(half));
        for (const voxel::Patch& patch : patches) {
            const voxel::Face face = voxel::make_face(patch, look, cell.rotation(), materials_.traits(id).upright);
            std::array<IconCorner, 4> corners;
            for (int i = 0; i < 4; ++i) {
                const voxel::FaceVertex vertex = voxel::face_vertex(face, i);
                corners[i] = {vertex.position, vertex.normal, vertex.uv};
            }
            add_quad(corners, TRY(surface_for(look, face.role(), false)));
        }
        return {};
    }

private:
    Result<> add_model(voxel::Cell cell, voxel::Half half) {
        // A fence is known by its rails, so it is shown between two of its kind.
        const voxel::PlacedModel model = voxel::place_model(
            materials_, cell, half, [&](const IVec3& step) { return step.x != 0 ? cell : voxel::Cell(); });
        is_plant &= model.form->is_plant;
        for (const voxel::MaterialId look : model.form->looks)
            for (const voxel::ModelQuad& quad : materials_.look(look).quads) {
                if ((quad.needs & ~model.joined) != 0 || (quad.unless & model.joined) != 0) continue;
                std::array<IconCorner, 4> corners;
                std::ranges::transform(quad.corners, corners.begin(), [&](const voxel::ModelCorner& corner) {
                    return IconCorner{model.place(corner.position), model.place(corner.normal) - model.place(Vec3(0)),
                                      corner.uv, as_srgb({corner.color, 1})};
                });
                const std::size_t surface = TRY(surface_for(look, quad.role, quad.two_sided));
                subject.surfaces[surface].is_lit = !quad.is_plant;
                add_quad(corners, surface);
            }
        return {};
    }

    void add_quad(const std::array<IconCorner, 4>& corners, std::size_t surface) {
        subject.triangles.push_back({{corners[0], corners[1], corners[2]}, surface});
        subject.triangles.push_back({{corners[0], corners[2], corners[3]}, surface});
    }

    Result<std::shared_ptr<const Image>> layer(const voxel::BlockLook& look, const voxel::MaterialImages& images,
                                               voxel::ImageRole role) {
        voxel::LayerSource source = voxel::layer_source(images, role, look.material.upright);
        if (source.path.empty()) return nullptr;
        if (look.is_from_file(source.path)) {
            const std::shared_ptr<Model> model = TRY(assets_.load<Model>(look.file));
            const bool has_part = look.part < std::ssize(model->parts) && model->parts[look.part].surface;
            return has_part ? image_of(model->parts[look.part].surface->texture) : nullptr;
        }
        const std::shared_ptr<const Image> whole = TRY(assets_.load<Texture>(source.path))->image;
        if (look.material.frame_rate > 0) source.frames = voxel::frames_in(source, whole->size());
        const int side = std::clamp(voxel::natural_layer_size(source, whole->size()), 1, 512);
        const std::span bytes(reinterpret_cast<const std::uint8_t*>(whole->pixels.data()),
                              sizeof(Pixel) * whole->pixels.size());
        const std::vector<std::uint8_t> cut = TRY(voxel::cut_layer(source, bytes, whole->size(), side));
        Image image = Image::filled(IVec2(side));
        std::ranges::copy(cut, reinterpret_cast<std::uint8_t*>(image.pixels.data()));
        return std::make_shared<const Image>(std::move(image));
    }

    Result<std::size_t> surface_for(voxel::MaterialId id, voxel::ImageRole role, bool is_two_sided) {
        const auto [entry, is_new] = known_.try_emplace({id, role, is_two_sided}, subject.surfaces.size());
        if (!is_new) return entry->second;
        const voxel::BlockLook& look = materials_.look(id);
        const voxel::Material& material = look.material;
        draw::IconSurface surface{.image = TRY(layer(look, material.texture, role)),
                                  .overlay = TRY(layer(look, material.overlay, role)),
                                  .glow_map = TRY(layer(look, material.emissive_map, role)),
                                  .color = material.color.srgb(),
                                  .overlay_color = material.tint.srgb(),
                                  .glow = material.emissive.srgb(),
                                  .alpha = static_cast<AlphaMode>(material.drawn_as()),
                                  .is_two_sided = is_two_sided || material.drawn_as() == voxel::Transparency::cutout};
        if (!voxel::has_images(material.overlay)) surface.color *= material.tint.srgb();
        subject.surfaces.push_back(std::move(surface));
        return entry->second;
    }

    AssetLibrary& assets_;
    const voxel::Materials& materials_;
    std::map<std::tuple<voxel::MaterialId, voxel::ImageRole, bool>, std::size_t> known_;
};

bool is_shown(const Model& model, int joint) {
    for (; joint >= 0; joint = model.skeleton.joints[joint].parent)
        if (std::ranges::contains(model.hidden_joints, joint)) return false;
    return true;
}

void add_to_icon(IconSubject& subject, const ModelPart& part, std::span<const Mat4> palette) {
    const Mesh& mesh = *part.mesh;
    const Surface surface = part.surface ? *part.surface : Surface();
    const TexturePlace place = surface.places ? surface.places->color : TexturePlace();
    std::vector<IconCorner> corners;
    for (const auto [index, vertex] : std::views::enumerate(mesh.vertices)) {
        Mat4 matrix = part.skin < 0 ? palette[0] : Mat4(0);
        for (std::size_t set = 0; part.skin >= 0 && set < mesh.skin_sets(); ++set) {
            const VertexSkin& skin = mesh.skin[set * mesh.vertices.size() + index];
            for (int k = 0; k < 4; ++k) matrix += palette[skin.joints[k]] * skin.weights[k];
        }
        const Vec2 uv = place.matrix * Vec3(place.on_second_uv ? vertex.second_uv : vertex.uv, 1);
        corners.push_back({matrix * Vec4(vertex.position, 1), Mat3(matrix) * vertex.normal,
                           uv * surface.uv_scale + surface.uv_offset, as_srgb(vertex.color)});
    }
    const int second = glm::determinant(palette[0]) < 0 ? 2 : 1;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3)
        subject.triangles.push_back(
            {{corners[mesh.indices[i]], corners[mesh.indices[i + second]], corners[mesh.indices[i + 3 - second]]},
             subject.surfaces.size()});
    subject.surfaces.push_back({.image = image_of(surface.texture),
                                .glow_map = image_of(surface.emissive_texture),
                                .color = surface.color.srgb() * Vec4(1, 1, 1, 1 - 0.6f * surface.transmission),
                                .glow = surface.emissive.srgb(),
                                .alpha = surface.transmission > 0 ? AlphaMode::blend : surface.alpha,
                                .is_two_sided = surface.double_sided,
                                .is_lit = !surface.unlit});
}

}  // namespace

std::shared_ptr<Texture>& Icons::entry(const std::string& subject, const draw::IconOptions& options) {
    const std::string key =
        fmt::format("{} {} {} {}", options.size, options.yaw.radians, options.pitch.radians, subject);
    if (!painted_.contains(key)) bytes_ += sizeof(Pixel) * options.size * options.size;
    if (bytes_ > spare_icon_bytes) {
        std::erase_if(painted_, [](const auto& one) { return one.second.use_count() <= 1; });
        bytes_ = 0;
    }
    return painted_[key];
}

Result<std::shared_ptr<Texture>> Icons::of_cell(const voxel::Materials& materials, voxel::Cell cell,
                                                const draw::IconOptions& options) {
    std::shared_ptr<Texture>& icon = entry(fmt::format("cell {} {}", cell.bits(), materials.revision()), options);
    if (icon) return icon;
    CellSubject parts(assets_, materials);
    for (const voxel::Half half : voxel::both_halves) TRY(parts.add_part(cell, half));
    // A plant is shown flat, and the rest at the size of a whole cell.
    draw::IconOptions view = options;
    if (parts.is_plant) view.pitch = {};
    for (int corner = 0; corner < 8 && !parts.is_plant; ++corner)
        parts.subject.frame.emplace_back(voxel::corner_at(corner));
    return icon = std::make_shared<Texture>(Texture::of(draw::paint_icon(parts.subject, view)));
}

std::shared_ptr<Texture> Icons::of_model(const Model& model, const draw::IconOptions& options) {
    std::shared_ptr<Texture>& icon = entry(fmt::format("model {} {}", model.revision, model.source), options);
    if (icon) return icon;
    IconSubject subject{.facing = degrees(-35)};
    const std::vector<Mat4> joints = model.skeleton.rest_matrices();
    for (const ModelPart& part : model.parts) {
        if (part.mesh->topology != Topology::triangles || !is_shown(model, part.joint)) continue;
        for (const Mat4& place : part.places()) {
            std::vector<Mat4> palette;
            if (part.skin < 0) palette.push_back(joints[part.joint] * place);
            for (std::size_t i = 0; part.skin >= 0 && i < model.skins[part.skin].joints.size(); ++i)
                palette.push_back(joints[model.skins[part.skin].joints[i]] * model.skins[part.skin].inverse_binds[i]);
            add_to_icon(subject, part, palette);
        }
    }
    return icon = std::make_shared<Texture>(Texture::of(draw::paint_icon(subject, options)));
}

}  // namespace chamfer::scene
