#include "render/terrain/terrain_pass.hpp"

#include "core/hash.hpp"
#include "render/shaders.hpp"
#include "render/terrain/face_order.hpp"

namespace chamfer::render {
namespace {

using voxel::Transparency;

constexpr std::uint32_t faces_per_draw = 16384;  // What 16-bit indices reach.
constexpr std::array<std::uint32_t, 6> corners{0, 1, 2, 0, 2, 3};

gpu::Buffer make_quad_indices(gpu::Device& device) {
    std::vector<std::uint16_t> indices(faces_per_draw * corners.size());
    for (std::size_t i = 0; i < indices.size(); ++i) indices[i] = i / corners.size() * 4 + corners[i % corners.size()];
    return {device, std::as_bytes(std::span(indices))};
}

bool shows_front(const View& view, int direction, const Bounds& bounds) {
    if (view.to_viewer) return glm::dot(Vec3(voxel::face_frame(direction).toward), *view.to_viewer) > 0;
    return voxel::may_face(direction, bounds, view.origin);
}

/// Where an orthographic view's rays seem to come from.
Vec3 vantage(const View& view) {
    return Vec3(view.origin) + view.to_viewer.value_or(Vec3(0)) * 1e5f;
}

/// The part of a segment that is inside a box, as shares of its length.
Vec2 clip_segment(const Vec3& from, const Vec3& along, const Bounds& box) {
    const Vec3 safe = glm::mix(along, Vec3(1e-9f), glm::equal(along, Vec3(0)));
    const Vec3 a = (box.min - from) / safe, b = (box.max - from) / safe;
    const Vec3 enter = glm::min(a, b), leave = glm::max(a, b);
    return {std::max({enter.x, enter.y, enter.z, 0.0f}), std::min({leave.x, leave.y, leave.z, 1.0f})};
}

}  // namespace

TerrainPass::TerrainPass(gpu::Device& device, Jobs& jobs, const GameShaders& shaders)
    : device_(device),
      shaders_(shaders),
      looks_(device, shaders.complaints),
      arena_(device),
      quad_indices_(make_quad_indices(device)),
      streamer_(jobs) {}

void TerrainPass::prepare(const draw::Terrain& terrain, const View& camera, const draw::Quality& quality,
                          bool complete) {
    world_ = terrain.world;
    quality_ = quality;
    eye_ = camera.origin;
    if (world_) apply(streamer_.update(world_, eye_, {quality.view_distance_m, quality.detail_distance_m}, complete));
    blended_.clear();
    if (empty()) return;
    if (looks_.update(terrain)) ++looks_serial_;
    find_shaders(terrain);
    sort_blended(camera);
}

void TerrainPass::apply(std::vector<voxel::MeshUpdate> updates) {
    // Freed only afterwards, so that no two uploads of one frame overlap.
    std::vector<Chunk> replaced;
    for (voxel::MeshUpdate& update : updates) {
        if (auto old = chunks_.extract(update.key)) replaced.push_back(std::move(old.mapped()));
        if (!update.mesh) continue;
        if (const std::optional<std::uint32_t> first = arena_.add(*update.mesh))
            chunks_.emplace(update.key, Chunk{update.key, std::move(update.mesh), update.bounds, *first, ++uploads_});
        else
            shaders_.complaints.add(
                "the blocks in view have more faces than this device can hold; lower the view distance");
    }
    for (const Chunk& chunk : replaced) arena_.remove(chunk.first, chunk.mesh->faces.size());
}

void TerrainPass::find_shaders(const draw::Terrain& terrain) {
    material_shaders_.clear();
    const voxel::Materials& materials = looks_.materials();
    for (std::size_t id = 0; terrain.shader && id < materials.size(); ++id) {
        if (materials[id].shader.empty()) continue;
        material_shaders_.resize(materials.size());
        material_shaders_[id] = terrain.shader(materials[id].shader);
    }
}

void TerrainPass::sort_blended(const View& camera) {
    const draw::Frustum frustum = camera.frustum();
    const Vec3 eye = vantage(camera);
    for (auto& [key, chunk] : chunks_) {
        if (chunk.mesh->start(Transparency::blend) == chunk.mesh->faces.size()) continue;
        if (camera.culls && !frustum.touches(camera.relative(chunk.bounds))) continue;
        // From anywhere further out along an axis, the order is the same.
        const IVec3 cell =
            glm::floor(glm::clamp((eye - Vec3(key.origin())) / static_cast<float>(key.scale()), -1.0f, 32.0f));
        if (std::exchange(chunk.sorted_from, cell) != cell) chunk.order = blended_back_to_front(*chunk.mesh, cell);
        blended_.push_back(&chunk);
    }
    std::ranges::sort(blended_, {}, [&](const Chunk* chunk) {
        const Vec3 apart = glm::abs(Vec3(chunk->key.origin() + chunk->key.scale() * voxel::chunk_size / 2) - eye);
        return std::pair(-(apart.x + apart.y + apart.z), chunk->key);
    });
}

Bounds TerrainPass::bounds() const {
    Bounds all;
    if (empty()) return all;
    for (const auto& [key, chunk] : chunks_) {
        all.add(chunk.bounds.min);
        all.add(chunk.bounds.max);
    }
    return all;
}

std::vector<const TerrainPass::Chunk*> TerrainPass::chunks_in(const View& view) const {
    const draw::Frustum frustum = view.frustum();
    std::vector<const Chunk*> found;
    if (empty()) return found;
    for (const auto& [key, chunk] : chunks_)
        if (!view.culls || frustum.touches(view.relative(chunk.bounds))) found.push_back(&chunk);
    return found;
}

std::uint64_t TerrainPass::signature(const View& view) const {
    std::uint64_t hash = mix(looks_serial_, quality_.fine_shading ? 1 : 0);
    for (const Chunk* chunk : chunks_in(view)) hash = mix(hash, chunk->serial);
    return hash;
}

Vec4 TerrainPass::light_at(const Vec3& point) {
    const bool inside = glm::all(glm::lessThan(glm::abs(point - eye_), Vec3(quality_.detail_distance_m)));
    return empty() || !inside ? Vec4(0, 0, 0, 1) : streamer_.light_at(point);
}

const voxel::Material* TerrainPass::liquid_at(const Vec3& point) const {
    if (empty()) return nullptr;
    const voxel::Cell cell = world_->get(glm::floor(point));
    const voxel::MaterialId id = cell.material(voxel::half_at(cell.rotation(), glm::fract(point)));
    const voxel::Materials& materials = looks_.materials();
    return id < materials.size() && materials[id].liquid ? &materials[id] : nullptr;
}

bool TerrainPass::is_behind_blended(const Vec3& point) const {
    const Vec3 along = point - eye_;
    for (const Chunk* chunk : blended_) {
        const Vec2 inside = clip_segment(eye_, along, {chunk->bounds.min - 0.01f, chunk->bounds.max + 0.01f});
        if (inside.x > inside.y) continue;
        const auto scale = static_cast<float>(chunk->key.scale());
        const Vec3 from = (eye_ - Vec3(chunk->key.origin())) / scale;
        for (const std::uint32_t index : chunk->order)
            if (crosses(chunk->mesh->faces[index], from, along / scale)) return true;
    }
    return false;
}

void TerrainPass::bind() {
    looks_.bind(quality_);
    device_.commands().bind(binding::faces, arena_.slice());
}

void TerrainPass::place(const View& view, const Chunk& chunk) {
    device_.commands().push(
        DrawBlock{.chunk = Vec4(glm::dvec3(chunk.key.origin()) - glm::floor(view.origin), chunk.key.scale())});
}

void TerrainPass::use(const View& view, Transparency pass, const Shader* shader) {
    constexpr std::array<std::uint32_t, 3> kinds{0, feature::cutout, feature::blended};
    std::uint32_t features = looks_.features(quality_) | kinds[static_cast<std::size_t>(pass)];
    if (pass == Transparency::blend && quality_.reflections) features |= feature::reflections;
    const bool depth_alone = view.for_shadows && pass == Transparency::opaque;
    gpu::Pipeline pipeline =
        view.pipeline(built_in(depth_alone ? "terrain/shadow.vert" : "terrain/terrain.vert"), features);
    if (pass == Transparency::blend || (pass == Transparency::cutout && quality_.fine_shading))
        pipeline.cull = gpu::Cull::none;
    shaders_.apply(shader, pipeline);
    device_.commands().use(pipeline);
}

const Shader* TerrainPass::shader_of(const voxel::Face& face) const {
    return face.material() < material_shaders_.size() ? material_shaders_[face.material()].get() : nullptr;
}

void TerrainPass::draw_solid(const View& view) {
    std::vector<const Chunk*> chunks = chunks_in(view);
    if (chunks.empty()) return;
    // Nearest first, so that hidden pixels are rejected before they are shaded.
    const Vec3 eye = vantage(view);
    std::ranges::sort(chunks, {}, [&](const Chunk* chunk) {
        return std::pair(glm::distance(chunk->bounds.centre(), eye), chunk->key);
    });
    std::vector<const Shader*> shaders{nullptr};
    for (const auto& shader : material_shaders_)
        if (!view.for_shadows && !std::ranges::contains(shaders, shader.get())) shaders.push_back(shader.get());

    bind();
    device_.commands().indices(quad_indices_.all(), VK_INDEX_TYPE_UINT16);
    for (const Transparency pass : {Transparency::opaque, Transparency::cutout}) {
        for (const Shader* shader : shaders) {
            bool in_use = false;
            for (const Chunk* chunk : chunks) {
                if (chunk->mesh->start(pass) == chunk->mesh->start(pass, voxel::direction_count)) continue;
                if (!std::exchange(in_use, true)) use(view, pass, shader);
                draw_faces(view, *chunk, pass, shader);
            }
        }
    }
}

void TerrainPass::draw_faces(const View& view, const Chunk& chunk, Transparency pass, const Shader* shader) {
    const std::uint32_t faces_worth_a_draw = device_.is_software() ? 24 : 300;
    const bool all = !view.culls || (pass == Transparency::cutout && quality_.fine_shading);
    const std::optional<const Shader*> only =
        view.for_shadows || material_shaders_.empty() ? std::nullopt : std::optional(shader);
    place(view, chunk);
    std::uint32_t first = 0, end = 0;
    for (int direction = 0; direction < voxel::direction_count; ++direction) {
        const std::uint32_t from = chunk.mesh->start(pass, direction), to = chunk.mesh->start(pass, direction + 1);
        if (from == to || (!all && !shows_front(view, direction, chunk.bounds))) continue;
        if (first == end || from - end > faces_worth_a_draw) {
            draw_range(chunk, first, end, only);
            first = from;
        }
        end = to;
    }
    draw_range(chunk, first, end, only);
}

void TerrainPass::draw_range(const Chunk& chunk, std::uint32_t first, std::uint32_t end,
                             std::optional<const Shader*> only) {
    const auto wanted = [&](std::uint32_t index) { return shader_of(chunk.mesh->faces[index]) == *only; };
    while (first < end) {
        std::uint32_t stop = std::min(end, first + faces_per_draw);
        if (only) {
            while (first < stop && !wanted(first)) ++first;
            stop = *std::ranges::find_if_not(std::views::iota(first),
                                             [&](std::uint32_t index) { return index < stop && wanted(index); });
        }
        device_.commands().draw_indexed(
            {.count = 6 * (stop - first), .vertex_offset = static_cast<std::int32_t>(4 * (chunk.first + first))});
        first = stop;
    }
}

void TerrainPass::draw_blended(const View& view) {
    if (blended_.empty()) return;
    std::vector<std::uint32_t> indices;
    for (const Chunk* chunk : blended_)
        for (const std::uint32_t face : chunk->order)
            for (const std::uint32_t corner : corners) indices.push_back(4 * (chunk->first + face) + corner);
    bind();
    gpu::Commands& commands = device_.commands();
    commands.indices(device_.stream_list(indices));

    std::optional<const Shader*> in_use;
    std::uint32_t drawn = 0;
    for (const Chunk* chunk : blended_) {
        place(view, *chunk);
        const auto shader_at = [&](std::size_t index) { return shader_of(chunk->mesh->faces[chunk->order[index]]); };
        for (std::uint32_t first = 0, end = 0; first < chunk->order.size(); first = end) {
            const Shader* shader = shader_at(first);
            while (end < chunk->order.size() && shader_at(end) == shader) ++end;
            if (std::exchange(in_use, shader) != shader) use(view, Transparency::blend, shader);
            commands.draw_indexed({.count = 6 * (end - first), .first = 6 * (drawn + first)});
        }
        drawn += chunk->order.size();
    }
}

}  // namespace chamfer::render
