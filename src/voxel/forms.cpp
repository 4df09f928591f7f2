#include "voxel/forms.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::string_view cross_name = "cross";
constexpr std::array side_roles{ImageRole::side_x, ImageRole::left,   ImageRole::top,
                                ImageRole::bottom, ImageRole::side_z, ImageRole::front};

BlockModel model_of(const Material& material) {
    const auto* file = std::get_if<std::string>(&material.model);
    return file != nullptr ? BlockModel{.file = *file} : std::get<BlockModel>(material.model);
}

/// Exact, so that boxes which touch still do.
Bounds quarter_turned(const Bounds& box) {
    return {{box.min.z, box.min.y, 1 - box.max.x}, {box.max.z, box.max.y, 1 - box.min.x}};
}

std::vector<FormBox> form_boxes(const BlockModel& model) {
    const auto bounds = [](const ModelBox& box) { return Bounds{{box[0], box[1], box[2]}, {box[3], box[4], box[5]}}; };
    std::vector<FormBox> boxes;
    boxes.reserve(model.boxes.size() + 4 * model.arm.size());
    for (const ModelBox& box : model.boxes) boxes.push_back({bounds(box)});
    for (const ModelBox& box : model.arm)
        for (Bounds turned = bounds(box); const int side : {5, 1, 4, 0}) {
            boxes.push_back({turned, static_cast<SideSet>(1 << side)});
            turned = quarter_turned(turned);
        }
    return boxes;
}

/// It shows the part of the image that a cube would show there.
ModelQuad side_of_box(const FormBox& from, int side) {
    const Vec3 normal = face_frame(side).toward;
    const Vec3 up = normal.y == 0 ? Vec3(0, 1, 0) : Vec3(0, 0, -normal.y);
    ModelQuad quad{.tangent = glm::cross(up, normal), .role = side_roles[side], .needs = from.needs};
    const Polygon square = Patch{side}.polygon();
    for (int i = 0; i < 4; ++i) {
        const Vec3 at = glm::mix(from.box.min, from.box.max, square.corners[i]);
        quad.corners[i] = {at, normal, 0.5f + Vec2(glm::dot(at - 0.5f, quad.tangent), -glm::dot(at - 0.5f, up))};
    }
    if (quad.corners[0].position[side / 2] == square.corners[0][side / 2]) quad.against = side;
    return quad;
}

bool buries(const Bounds& box, const ModelQuad& quad) {
    return std::ranges::all_of(quad.corners, [&](const ModelCorner& corner) {
        const Vec3 beyond = corner.position + corner.normal * 1e-4f;
        return beyond == glm::clamp(beyond, box.min - 1e-5f, box.max + 1e-5f);
    });
}

std::vector<ModelQuad> quads_of_boxes(std::span<const FormBox> boxes) {
    std::vector<ModelQuad> quads;
    for (const FormBox& box : boxes)
        for (int side = 0; side < side_count; ++side) {
            ModelQuad quad = side_of_box(box, side);
            bool shows = true;
            for (const FormBox& another : boxes) {
                if (!buries(another.box, quad)) continue;
                shows &= (another.needs & ~box.needs) != 0;
                quad.unless |= another.needs;
            }
            if (shows) quads.push_back(quad);
        }
    return quads;
}

/// Each is one cell wide, so that its pixels are square.
std::vector<ModelQuad> crossed_quads() {
    std::vector<ModelQuad> quads;
    for (const float lean : {1.0f, -1.0f}) {
        const Vec3 right = glm::normalize(Vec3(1, 0, lean));
        ModelQuad quad{.tangent = right, .two_sided = true, .is_plant = true};
        for (int i = 0; const Vec2 at : {Vec2(0, 0), Vec2(1, 0), Vec2(1, 1), Vec2(0, 1)})
            quad.corners[i++] = {Vec3(0.5f, at.y, 0.5f) + right * (at.x - 0.5f), glm::cross(right, Vec3(0, 1, 0)),
                                 Vec2(at.x, 1 - at.y)};
        quads.push_back(quad);
    }
    return quads;
}

BlockLook look_of_piece(const Material& material, const std::string& file, const FilePiece& piece) {
    BlockLook look{material, piece.quads};
    Material& own = look.material;
    const Vec4 color = material.color.srgb() * piece.surface.color.srgb();
    own.color = {color.r, color.g, color.b, color.a};
    own.transparency = material.transparency.value_or(piece.surface.drawn_as());
    own.roughness = piece.surface.roughness;
    own.metallic = piece.surface.metallic;
    if (own.emissive == Material().emissive) own.emissive = piece.surface.emissive;
    if (piece.part < 0 || has_images(material.texture)) return look;
    own.texture = fmt::format("{}#{}", file, piece.part);
    own.filter = piece.surface.filter;
    look.file = file;
    look.part = piece.part;
    return look;
}

Result<> add_form(const Material& material, ResolvedMaterial& resolved) {
    const BlockModel model = model_of(material);
    BlockForm form{.boxes = form_boxes(model), .is_plant = model.file == cross_name};
    if (!model.arm.empty()) form.joins = model.joins.empty() ? material.name : model.joins;
    const auto add = [&](BlockLook look) {
        form.looks.push_back(resolved.looks.size());
        resolved.looks.push_back(std::move(look));
    };
    Bounds all;
    if (model.file.empty()) {
        add({material, quads_of_boxes(form.boxes)});
    } else if (form.is_plant) {
        add({material, crossed_quads()});
        all = {{0.2f, 0, 0.2f}, {0.8f, 0.9f, 0.8f}};
    } else {
        const auto file = material.model_files.find(model.file);
        if (file == material.model_files.end()) return fail(fmt::format("the model '{}' is not loaded", model.file));
        for (const FilePiece& piece : file->second->pieces) {
            add(look_of_piece(material, model.file, piece));
            for (const ModelQuad& quad : piece.quads)
                for (const ModelCorner& corner : quad.corners) all.add(corner.position);
        }
        // A flat model needs some thickness to be picked.
        all = {glm::min(all.min, Vec3(0.99f)), glm::min(glm::max(all.max, all.min + 0.01f), Vec3(1))};
    }
    if (form.boxes.empty() && !model.file.empty()) form.boxes = {{all}};
    resolved.forms.forms.push_back(std::move(form));
    return {};
}

Material in_state(Material material, const StateLook& state) {
    const auto take = [](auto& field, const auto& given) { field = given.value_or(field); };
    // The mesher sorts parts by their materials alone.
    if (!material.has_model()) material.transparency = material.drawn_as();
    take(material.texture, state.texture);
    take(material.overlay, state.overlay);
    take(material.emissive_map, state.emissive_map);
    take(material.color, state.color);
    take(material.tint, state.tint);
    take(material.emissive, state.emissive);
    take(material.model, state.model);
    if (state.texture) material.variants.clear();
    return material;
}

}  // namespace

Result<ResolvedMaterial> resolve(const Material& material) {
    TRY(material.check());
    Material plain = material;
    plain.states.clear();
    plain.data = {};
    ResolvedMaterial resolved;
    if (material.states.empty() || material.states[0].from.value_or(0) > 0) TRY(add_form(plain, resolved));
    for (int from = -1; const StateLook& state : material.states) {
        from = state.from.value_or(from + 1);
        std::ranges::fill(std::span(resolved.forms.by_state).subspan(from), resolved.forms.forms.size());
        TRY(add_form(in_state(plain, state), resolved));
    }
    return resolved;
}

std::vector<std::string> model_paths(const Material& material) {
    std::vector paths{model_of(material).file};
    for (const StateLook& state : material.states)
        if (state.model) paths.push_back(model_of({.model = *state.model}).file);
    std::erase_if(paths, [](const std::string& path) { return path.empty() || path == cross_name; });
    return paths;
}

std::vector<LayerSource> layer_sources(const Material& material) {
    std::vector all{&material.texture, &material.normal_map, &material.emissive_map, &material.overlay};
    for (const MaterialImages& images : material.variants) all.push_back(&images);
    std::vector<LayerSource> sources;
    for (const MaterialImages* images : all)
        for (int role = 0; role < image_role_count; ++role)
            if (LayerSource source = layer_source(*images, static_cast<ImageRole>(role), material.upright);
                !source.path.empty() && !std::ranges::contains(sources, source))
                sources.push_back(std::move(source));
    return sources;
}

}  // namespace chamfer::voxel
