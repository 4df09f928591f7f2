#include "render/terrain/terrain_pass.hpp"

#include "core/hash.hpp"
#include "render/shaders.hpp"
#include "render/terrain/face_order.hpp"
#include "render/terrain/interleave.hpp"
#include "voxel/liquid/liquid_surface.hpp"
#include "voxel/models.hpp"

namespace chamfer::render {
namespace {

using voxel::Transparency;

bool shows_front(const View& view, int direction, const Bounds& bounds) {
    if (view.to_viewer) return glm::dot(Vec3(voxel::face_frame(direction).toward), *view.to_viewer) > 0;
    return voxel::may_face(direction, bounds, view.origin);
}

/// Where an orthographic view's rays seem to come from.
Vec3 vantage(const View& view) {
    return Vec3(view.origin) + view.to_viewer.value_or(Vec3(0)) * 1e5f;
}

FaceRun placed_run(const View& view, const TerrainChunk& chunk, FaceRun run = {}) {
    run.chunk = {Point(chunk.corner) - glm::floor(view.origin), chunk.key.scale()};
    for (int i = 0; i < 4; ++i) run.tints[i] = glm::packUnorm4x8(Vec4(chunk.mesh->tints[i] / 4.0f, 0));
    return run;
}

/// How a chunk fades. Those that do not, sort first.
struct Fade {
    int gone_for = 0, still_to_come = 0;
    int leaving_scale = 0;  ///< The size of its cells, if it is on its way out.

    auto operator<=>(const Fade&) const = default;
};

Fade fade_in(const View& view, const TerrainChunk& chunk) {
    if (view.for_shadows) return {};
    return {chunk.gone_for, TerrainChunk::fade_frames - chunk.there_for, chunk.gone_for > 0 ? chunk.key.scale() : 0};
}

/// The part of a segment that is inside a box, as shares of its length.
Vec2 clip_segment(const Vec3& from, const Vec3& along, const Bounds& box) {
    const Vec3 safe = glm::mix(along, Vec3(1e-9f), glm::equal(along, Vec3(0)));
    const Vec3 a = (box.min - from) / safe, b = (box.max - from) / safe;
    const Vec3 enter = glm::min(a, b), leave = glm::max(a, b);
    return {std::max({enter.x, enter.y, enter.z, 0.0f}), std::min({leave.x, leave.y, leave.z, 1.0f})};
}

Pane pane_of(const View& view, const TerrainChunk& chunk, std::uint32_t index, const voxel::Materials& materials) {
    const voxel::Face face = chunk.mesh->faces[index];
    const Vec3 corner = Point(chunk.corner) - view.origin;
    std::array<Vec3, 4> points;
    Vec3 normal;
    for (int i = 0; i < 4; ++i) {
        const voxel::FaceVertex vertex =
            face.is_flow() ? voxel::FaceVertex{Vec3(face.cell()) + chunk.mesh->flow_of(index)[i].position,
                                               chunk.mesh->flow_of(index)[i].normal}
                           : voxel::any_vertex(face, i, materials);
        points[i] = corner + vertex.position * static_cast<float>(chunk.key.scale());
        normal = vertex.normal;
    }
    if (glm::dot(normal, view.to_viewer.value_or(-points[0])) < 0) normal = -normal;
    return {on_screen(view.clip, points), Vec4(normal, -glm::dot(normal, points[0]))};
}

}  // namespace

TerrainPass::TerrainPass(gpu::Device& device, Jobs& jobs, const GameShaders& shaders)
    : device_(device),
      shaders_(shaders),
      looks_(device, shaders.complaints),
      chunks_(device, shaders.complaints),
      culler_(device),
      streamer_(jobs) {}

void TerrainPass::prepare(const draw::Frame& frame, const View& camera, const draw::Quality& quality, bool complete) {
    const draw::Terrain& terrain = frame.terrain;
    origin_ = frame.origin;
    const bool fades = std::exchange(world_, terrain.world) == terrain.world && !complete;
    quality_ = quality;
    eye_ = camera.origin;
    if (world_)
        chunks_.apply(streamer_.update(world_, origin_ + camera.origin,
                                       {quality.view_distance_m, quality.detail_distance_m}, complete),
                      fades, origin_);
    blended_.clear();
    if (empty()) return;
    if (looks_.update(terrain)) ++looks_serial_;
    find_shaders(terrain);
    sort_blended(camera);
    has_flows_in_view_ = std::ranges::any_of(blended_, [](const Chunk* chunk) { return !chunk->mesh->flows.empty(); });
}

void TerrainPass::find_shaders(const draw::Terrain& terrain) {
    used_shaders_ = {nullptr};
    material_shaders_.clear();
    for (const auto& [id, look] : looks_.materials().looks()) {
        if (look->material.shader.empty()) continue;
        const std::shared_ptr<Shader> shader = terrain.shader(look->material.shader);
        if (!std::ranges::contains(used_shaders_, shader)) used_shaders_.push_back(shader);
        material_shaders_.resize(voxel::max_materials + 1);
        material_shaders_[id] = std::ranges::find(used_shaders_, shader) - used_shaders_.begin();
    }
}

bool TerrainPass::is_fading() const {
    return !empty() && std::ranges::any_of(chunks_.all(), &Chunk::is_fading);
}

void TerrainPass::sort_blended(const View& camera) {
    const draw::Frustum frustum = camera.frustum();
    const Vec3 eye = vantage(camera);
    for (Chunk* each : chunks_.all()) {
        Chunk& chunk = *each;
        const voxel::MeshKey& key = chunk.key;
        if (chunk.mesh->start(Transparency::blend) == chunk.mesh->faces.size()) continue;
        if (camera.culls && !frustum.touches(camera.relative(chunk.bounds))) continue;
        // From anywhere further out along an axis, the order is the same.
        const IVec3 cell = glm::floor(glm::clamp((eye - chunk.corner) / static_cast<float>(key.scale()), -1.0f, 32.0f));
        if (std::exchange(chunk.sorted_from, cell) != cell) chunk.order = blended_back_to_front(*chunk.mesh, cell);
        blended_.push_back(&chunk);
    }
    std::ranges::sort(blended_, {}, [&](const Chunk* chunk) {
        const Vec3 apart = glm::abs(chunk->corner + Vec3(chunk->key.scale() * voxel::chunk_size) / 2.0f - eye);
        return std::pair(-(apart.x + apart.y + apart.z), chunk->key);
    });
}

Bounds TerrainPass::bounds() const {
    Bounds all;
    if (empty()) return all;
    for (const Chunk* chunk : chunks_.all()) {
        all.add(chunk->bounds.min);
        all.add(chunk->bounds.max);
    }
    return all;
}

std::vector<const TerrainPass::Chunk*> TerrainPass::chunks_in(const View& view) const {
    const draw::Frustum frustum = view.frustum();
    std::vector<const Chunk*> found;
    if (empty()) return found;
    for (const Chunk* chunk : chunks_.all()) {
        if (view.for_shadows && chunk->gone_for > 0) continue;
        if (!view.culls || frustum.touches(view.relative(chunk->bounds))) found.push_back(chunk);
    }
    return found;
}

std::uint64_t TerrainPass::signature(const View& view) const {
    std::uint64_t hash = mix(looks_serial_, quality_.fine_shading ? 1 : 0);
    for (const Chunk* chunk : chunks_in(view)) hash = mix(hash, chunk->serial);
    return hash;
}

Vec4 TerrainPass::light_at(const Vec3& point) {
    const bool inside = glm::all(glm::lessThan(glm::abs(point - eye_), Vec3(quality_.detail_distance_m)));
    return empty() || !inside ? Vec4(0, 0, 0, 1) : streamer_.light_at(origin_ + Point(point));
}

const voxel::Material* TerrainPass::liquid_at(const Vec3& point) const {
    if (empty()) return nullptr;
    const voxel::Materials& materials = looks_.materials();
    const auto in = voxel::liquid_around(*world_, origin_ + Point(point), 0);
    return in && in->liquid < materials.size() ? &materials[in->liquid] : nullptr;
}

int TerrainPass::blended_before(const View& view, const Vec3& point) const {
    const Vec3 along = view.to_viewer ? *view.to_viewer * glm::dot(point - eye_, *view.to_viewer) : point - eye_;
    const Vec3 start = point - along;
    int count = 0;
    for (const Chunk* chunk : blended_) {
        const Vec2 inside = clip_segment(start, along, {chunk->bounds.min - 0.01f, chunk->bounds.max + 0.01f});
        if (inside.x > inside.y) continue;
        const auto scale = static_cast<float>(chunk->key.scale());
        const Vec3 from = (start - chunk->corner) / scale;
        // A ray along a seam meets the faces on both sides of it, and they are one sheet.
        std::vector<std::pair<int, int>> sheets;
        for (const std::uint32_t index : chunk->order) {
            const voxel::Face face = chunk->mesh->faces[index];
            if (!crosses(face, from, along / scale)) continue;
            const voxel::FaceVertex vertex = voxel::face_vertex(face, 0);
            const std::pair<int, int> sheet(face.direction(),
                                            std::lround(8 * glm::dot(vertex.position, vertex.normal)));
            if (!std::ranges::contains(sheets, sheet)) sheets.push_back(sheet);
        }
        count += static_cast<int>(sheets.size());
    }
    return count;
}

std::vector<TerrainPass::BlendedFace> TerrainPass::blended_among(const View& view,
                                                                 std::span<const Bounds> veils) const {
    std::vector<BlendedFace> faces;
    for (const Chunk* chunk : blended_)
        for (const std::uint32_t index : chunk->order) faces.push_back({chunk, index, 0});
    if (faces.empty() || veils.empty()) return faces;

    std::vector<VeilPlace> places;
    for (const Bounds& veil : veils)
        places.push_back({on_screen(view.clip, view.relative(veil)), view.relative(veil).centre()});
    std::vector<Pane> panes(faces.size());
    std::vector<PaneGroup> groups;
    std::uint32_t end = 0;
    for (const Chunk* chunk : blended_) {
        const std::uint32_t first = std::exchange(end, end + chunk->order.size());
        const Bounds seen = on_screen(view.clip, view.relative(chunk->bounds));
        if (std::ranges::none_of(places, [&](const VeilPlace& place) { return share_pixels(place.seen, seen); }))
            continue;
        groups.push_back({seen, first, end});
        for (std::uint32_t i = first; i < end; ++i)
            panes[i] = pane_of(view, *chunk, faces[i].index, looks_.materials());
    }
    for (auto [face, count] : std::views::zip(faces, interleave(panes, groups, places))) face.veils_before = count;
    std::ranges::stable_sort(faces, {}, &BlendedFace::veils_before);
    return faces;
}

void TerrainPass::use(const View& view, Transparency pass, const Shader* shader, const Chunk& chunk) {
    constexpr std::array<std::uint32_t, 3> kinds{0, feature::cutout, feature::blended};
    std::uint32_t features = looks_.features(quality_) | kinds[static_cast<std::size_t>(pass)];
    if (pass == Transparency::blend && quality_.reflections) features |= feature::reflections;
    if (pass == Transparency::blend && quality_.fine_water) features |= feature::fine_water;
    if (pass == Transparency::blend && (has_flows_in_view_ || view.for_rain)) features |= feature::flows;
    if (chunk.is_fading()) features |= feature::fading;
    const bool depth_alone = view.for_shadows && pass == Transparency::opaque;
    gpu::Pipeline pipeline =
        view.pipeline(built_in(depth_alone ? "terrain/shadow.vert" : "terrain/terrain.vert"), features);
    if (pass == Transparency::blend || (pass == Transparency::cutout && quality_.fine_shading))
        pipeline.cull = gpu::Cull::none;
    if (!view.for_shadows) shaders_.apply(shader, pipeline);
    device_.commands().use(pipeline);
    if (pass == Transparency::blend && !view.for_rain) {
        // Neither can stand in for the other.
        pipeline.features ^= feature::flows;
        device_.commands().prepare(pipeline);
    }
    device_.commands().push(DrawBlock{.ages = Vec2(chunk.gone_for, chunk.there_for) / float{Chunk::fade_frames},
                                      .misfit_m = 2 * static_cast<float>(fade_in(view, chunk).leaving_scale)});
}

const Shader* TerrainPass::shader_of(const voxel::Face& face) const {
    return material_shaders_.empty() ? nullptr : used_shaders_[material_shaders_[face.material()]].get();
}

void TerrainPass::cull_solid(const View& view, bool in_two_phases) {
    // Nearest first, so that hidden pixels are rejected before they are shaded.
    std::vector<std::tuple<Fade, float, std::size_t>> order;
    const std::vector<const Chunk*> chunks = chunks_in(view);
    const Vec3 eye = vantage(view);
    order.reserve(chunks.size());
    for (const Chunk* chunk : chunks)
        order.emplace_back(fade_in(view, *chunk), glm::distance(chunk->bounds.centre(), eye), order.size());
    std::ranges::sort(order);

    batches_.clear();
    std::vector<FaceRun> runs;
    const std::size_t shader_count = view.for_shadows ? 1 : used_shaders_.size();
    for (const Transparency pass : {Transparency::opaque, Transparency::cutout}) {
        for (std::uint32_t shader = 0; shader < shader_count; ++shader) {
            const FaceRun run{.shader = shader,
                              .two_sided = view.for_rain || (pass == Transparency::cutout && quality_.fine_shading)};
            for (const auto& [fade, metres, index] : order)
                add_runs(view, *chunks[index], {pass, used_shaders_[shader].get(), chunks[index]}, run, runs);
        }
    }
    culler_.start(std::move(runs), view.for_shadows ? std::span<const std::uint32_t>() : material_shaders_,
                  (looks_.features(quality_) & feature::block_models) != 0);
    view.bind(device_, eye_);
    using Phase = FaceCuller::Phase;
    culler_.cull(view,
                 in_two_phases        ? Phase::seen_before
                 : view.culls_faces() ? Phase::in_view
                                      : Phase::everything,
                 chunks_.faces(), nullptr);
}

void TerrainPass::add_runs(const View& view, const Chunk& chunk, const Batch& batch, FaceRun run,
                           std::vector<FaceRun>& runs) {
    // A few faces that are turned away cost less than another run does.
    const std::uint32_t faces_worth_a_run = device_.is_software() ? 64 : FaceCuller::max_run;
    const std::size_t first_run = runs.size();
    run = placed_run(view, chunk, run);
    const std::uint32_t end = chunk.mesh->start(batch.pass, voxel::direction_count);
    for (int direction = 0; chunk.mesh->start(batch.pass, direction) < end; ++direction) {
        std::uint32_t from = chunk.first + chunk.mesh->start(batch.pass, direction);
        const std::uint32_t to = chunk.first + chunk.mesh->start(batch.pass, direction + 1);
        if (from == to) continue;
        const bool faces_any_way = run.two_sided != 0 || (direction == voxel::direction_count - 1 &&
                                                          chunk.mesh->faces[to - 1 - chunk.first].is_model());
        if (view.culls && !faces_any_way && !shows_front(view, direction, chunk.bounds)) continue;
        for (; from < to; from = runs.back().first + runs.back().count) {
            if (runs.size() == first_run ||
                from - runs.back().first >= std::min(runs.back().count + faces_worth_a_run, FaceCuller::max_run))
                runs.emplace_back(run).first = from;
            runs.back().count = std::min(to - runs.back().first, FaceCuller::max_run);
        }
    }
    if (runs.size() == first_run) return;
    if (batches_.empty() || batches_.back().pass != batch.pass || batches_.back().shader != batch.shader ||
        fade_in(view, *batches_.back().first_chunk) != fade_in(view, chunk))
        batches_.emplace_back(batch).first_run = first_run;
    batches_.back().end_run = runs.size();
}

void TerrainPass::cull_hidden(const View& view, const gpu::Image& depth) {
    culler_.cull(view, FaceCuller::Phase::revealed, chunks_.faces(), &depth);
}

void TerrainPass::draw_solid(const View& view) {
    if (batches_.empty()) return;
    looks_.bind(quality_);
    for (const Batch& batch : batches_) {
        use(view, batch.pass, batch.shader, *batch.first_chunk);
        culler_.draw(batch.first_run, batch.end_run);
    }
}

void TerrainPass::draw_all_blended(const View& view) {
    std::vector<BlendedFace> faces;
    for (const Chunk* chunk : chunks_in(view))
        for (std::uint32_t index = chunk->mesh->start(Transparency::blend); index < chunk->mesh->faces.size(); ++index)
            faces.push_back({chunk, index, 0});
    if (!faces.empty()) draw_blended(view, faces);
}

void TerrainPass::draw_blended(const View& view, std::span<const BlendedFace> faces) {
    std::vector<std::uint32_t> indices;
    std::vector<FaceRun> places;
    const Chunk* placed = nullptr;
    for (const BlendedFace& face : faces) {
        if (std::exchange(placed, face.chunk) != face.chunk) places.push_back(placed_run(view, *face.chunk));
        for (const std::uint32_t corner : face_corners)
            indices.push_back(4 * (face.chunk->first + face.index) + corner);
    }
    looks_.bind(quality_);
    gpu::Commands& commands = device_.commands();
    commands.bind(binding::faces, chunks_.faces());
    commands.bind(binding::face_runs, device_.stream_list(places));
    commands.indices(device_.stream_list(indices));

    const auto shader_at = [&](std::size_t at) { return shader_of(faces[at].chunk->mesh->faces[faces[at].index]); };
    std::optional<std::pair<const Shader*, Fade>> in_use;
    for (std::uint32_t first = 0, end = 0, place = 0; first < faces.size(); first = end) {
        const Chunk* chunk = faces[first].chunk;
        if (first > 0 && faces[first - 1].chunk != chunk) ++place;
        const std::pair look(shader_at(first), fade_in(view, *chunk));
        while (end < faces.size() && faces[end].chunk == chunk && shader_at(end) == look.first) ++end;
        if (std::exchange(in_use, look) != look) use(view, Transparency::blend, look.first, *chunk);
        commands.draw_indexed({.count = 6 * (end - first), .first = 6 * first, .first_instance = place});
    }
}

}  // namespace chamfer::render
