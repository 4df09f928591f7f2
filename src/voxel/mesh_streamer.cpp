#include "voxel/mesh_streamer.hpp"

#include <glm/gtc/packing.hpp>

#include "core/hash.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/light_cache.hpp"
#include "voxel/mesh_workers.hpp"
#include "voxel/raycast.hpp"
#include "voxel/view_plan.hpp"

namespace chamfer::voxel {
namespace {

/// The view is planned again when the eye has moved this far, and reaches that much farther meanwhile.
constexpr float replan_distance = 8;
constexpr std::size_t max_immediate_chunks = 27;
constexpr std::size_t max_light_volumes = 128;
/// How far from an edit the surface of a liquid that runs can change.
constexpr int flow_reach = 4;

std::uint64_t fingerprint(const ChunkMesh* mesh) {
    if (!mesh) return 0;
    std::uint64_t hash = 1;
    for (const Face face : mesh->faces) hash = mix(hash ^ std::bit_cast<std::uint64_t>(face));
    for (const FaceLight& light : mesh->lights) hash = mix(hash ^ std::bit_cast<std::uint64_t>(light));
    for (const FlowQuad& quad : mesh->flows)
        for (const auto& [position, normal, current, froth, light] : quad)
            for (const Vec4& part : {Vec4(position, froth), Vec4(normal, 0), Vec4(current, 0)})
                hash = mix(hash ^ glm::packHalf4x16(part) ^ light);
    for (const Vec3& tint : mesh->tints) hash = mix(hash ^ glm::packUnorm4x8(Vec4(tint / 4.0f, 0)));
    return hash;
}

struct Node {
    std::uint64_t ticket = 0;  ///< Of the mesh that it waits for; 0 if it has the latest.
    std::uint64_t newest = 0;  ///< The ticket of the mesh that it has.
    bool wanted = true;

    bool placed = false;  ///< It stands for its part of the world in the picture.
    bool urgent = false;
    std::optional<MeshUpdate> held;  ///< Built, but not handed over yet.
    std::uint64_t shown = 0;         ///< The fingerprint of what the renderer has.
};

}  // namespace

struct MeshStreamer::State {
    explicit State(Jobs& jobs) : workers(jobs) {}

    std::shared_ptr<const World> world;
    StreamSettings settings;
    std::uint64_t revision = 0, tickets = 0;
    std::optional<Point> planned_at;
    std::map<MeshKey, Node> nodes;
    std::deque<BuiltMesh> arrived;
    LightCache lights{max_light_volumes};
    std::vector<MeshUpdate> updates;
    MeshWorkers workers;

    void outdate_all() {
        for (auto& [key, node] : nodes) node.ticket = ++tickets;
        lights.clear();
        planned_at.reset();
    }

    void outdate(std::span<const CellBox> edits, bool change_light) {
        if (edits.empty()) return;
        const IVec3 period = world->wrap();
        const int reach = world->materials()->flowing().empty() ? 1 : flow_reach;
        CellBox all;
        for (const CellBox& edit : edits) all = all.joined(edit);
        for (auto& [key, node] : nodes) {
            const CellBox cells = cells_of(key);
            const bool lit = change_light && settings.light && key.level == 0;
            const auto affects = [&](const CellBox& edit) {
                // A coarse chunk's first edit can change all of it, since it is then made from the finer ones.
                return meets_any_copy(key.level > 0 ? edit.grown(cells.size().x)
                                      : lit         ? lit_by(edit)
                                                    : edit.grown(reach),
                                      cells, period);
            };
            if (!affects(all) || std::ranges::none_of(edits, affects)) continue;
            node.ticket = ++tickets;
            node.urgent |= key.level == 0 && std::ranges::any_of(edits, [&](const CellBox& edit) {
                               return meets_any_copy(edit.grown(lit ? light_reach : reach), cells, period);
                           });
        }
    }

    void plan(const Point& eye) {
        planned_at = eye;
        for (auto& [key, node] : nodes) node.wanted = false;
        StreamSettings reach = settings;
        reach.view_distance += replan_distance;
        reach.detail_distance += replan_distance;
        for (const MeshKey& key : plan_view(*world, eye, reach)) {
            const auto [found, is_new] = nodes.try_emplace(key);
            found->second.wanted = true;
            if (is_new) found->second.ticket = ++tickets;
        }
        std::erase_if(nodes, [](const auto& entry) { return !entry.second.wanted && !entry.second.placed; });
    }

    /// Builds what cannot wait, and queues the rest.
    void order(const Point& eye, bool complete) {
        std::vector<std::pair<float, MeshOrder>> waiting;
        for (const auto& [key, node] : nodes)
            if (node.wanted && node.ticket != 0) waiting.push_back({distance_to(key, eye), {key, node.ticket}});
        std::ranges::sort(waiting, {}, [](const auto& entry) { return std::pair(entry.first, entry.second.ticket); });
        std::vector<MeshOrder> now, later;
        for (const auto& [distance, order] : waiting) {
            const bool urgent = std::exchange(nodes.at(order.key).urgent, false) && now.size() < max_immediate_chunks;
            (complete || urgent ? now : later).push_back(order);
        }
        std::ranges::reverse(later);
        std::erase_if(later, [&](const MeshOrder& order) {
            return std::ranges::contains(arrived, order.ticket, &BuiltMesh::ticket);
        });
        workers.set_queue(std::move(later));
        for (BuiltMesh& built : workers.build_now(now)) accept(std::move(built));
    }

    void accept(BuiltMesh built) {
        const auto found = nodes.find(built.update.key);
        if (found == nodes.end()) return;
        // An outdated mesh is still better than an older one, or a chunk that is edited each frame would never show.
        Node& node = found->second;
        if (node.ticket == 0 || built.ticket <= node.newest) return;
        if (node.ticket == built.ticket) node.ticket = 0;
        node.newest = built.ticket;
        node.held = std::move(built.update);
    }

    void show(Node& node, MeshUpdate update) {
        const std::uint64_t print = fingerprint(update.mesh.get());
        if (std::exchange(node.shown, print) != print) updates.push_back(std::move(update));
    }

    /// The coarsest node that contains this one: the two are swapped in one frame, with all others inside it.
    [[nodiscard]] MeshKey outermost(MeshKey key) const {
        MeshKey result = key;
        while (key.level < max_level) {
            key = {key.chunk >> 1, key.level + 1};
            if (nodes.contains(key)) result = key;
        }
        return result;
    }

    /// Hands over what is built, without ever leaving a hole or showing two levels of one place.
    void hand_over() {
        std::set<MeshKey> leaving, unready;
        for (const auto& [key, node] : nodes)
            if (!node.wanted) leaving.insert(outermost(key));
        if (!leaving.empty())
            for (const auto& [key, node] : nodes)
                if (node.wanted && node.newest == 0 && leaving.contains(outermost(key))) unready.insert(outermost(key));
        std::vector<MeshKey> gone;
        for (auto& [key, node] : nodes) {
            if ((node.wanted && !node.held) || (!unready.empty() && unready.contains(outermost(key)))) continue;
            MeshUpdate update = node.wanted ? *std::exchange(node.held, std::nullopt) : MeshUpdate{key};
            update.changes_level = !node.wanted || (!node.placed && leaving.contains(outermost(key)));
            show(node, std::move(update));
            node.placed = true;
            if (!node.wanted) gone.push_back(key);
        }
        for (const MeshKey& key : gone) nodes.erase(key);
    }

    /// True if anything came.
    bool collect() {
        for (BuiltMesh& built : workers.take_finished()) arrived.push_back(std::move(built));
        const bool any = !arrived.empty();
        for (std::size_t faces = 0; !arrived.empty() && faces < faces_per_update; arrived.pop_front()) {
            faces += arrived.front().update.mesh ? arrived.front().update.mesh->faces.size() : 0;
            accept(std::move(arrived.front()));
        }
        return any;
    }

    void start_over(const std::shared_ptr<const World>& next, const StreamSettings& next_settings) {
        workers.start_over(next.get(), next_settings);
        if (next != world) {
            for (auto& [key, node] : nodes) show(node, {key});
            nodes.clear();
            arrived.clear();
            revision = next ? next->journal().revision() : 0;
        }
        world = next;
        settings = next_settings;
        outdate_all();
    }
};

MeshStreamer::MeshStreamer(Jobs& jobs) : state_(std::make_unique<State>(jobs)) {}

MeshStreamer::~MeshStreamer() {
    state_->workers.start_over(nullptr, {});
}

std::vector<MeshUpdate> MeshStreamer::update(const std::shared_ptr<const World>& world, const Point& eye,
                                             const StreamSettings& settings, bool complete) {
    State& state = *state_;
    if (world != state.world || settings != state.settings) state.start_over(world, settings);
    if (!world || !is_addressable(eye)) return std::exchange(state.updates, {});

    const WorldChanges changes = world->journal().changes_since(state.revision);
    const WorldChanges solid = world->journal().solid_changes_since(std::exchange(state.revision, changes.revision));
    if (changes.everything) state.outdate_all();
    // A complete picture must not depend on where the eye has been, and an edit can bring a new chunk into being.
    const bool replan = !state.planned_at || glm::distance(*state.planned_at, eye) > (complete ? 0 : replan_distance);
    const bool edited = !changes.boxes.empty();
    if (replan || edited) state.plan(replan ? eye : *state.planned_at);
    state.outdate(solid.boxes, true);
    if (solid.boxes.size() < changes.boxes.size()) state.outdate(changes.boxes, false);
    const bool any_arrived = state.collect();
    if (replan || edited || complete) state.order(eye, complete);
    if (replan || edited || complete || any_arrived) state.hand_over();
    return std::exchange(state.updates, {});
}

std::size_t MeshStreamer::pending() const {
    return std::ranges::count_if(state_->nodes,
                                 [](const auto& entry) { return entry.second.wanted && entry.second.ticket != 0; });
}

Vec4 MeshStreamer::light_at(const Point& point) {
    State& state = *state_;
    if (!state.world || !state.planned_at || !state.settings.light ||
        !(glm::distance(point, *state.planned_at) < state.settings.detail_distance))
        return brightness_of(open_sky);
    const IVec3 chunk = chunk_of(glm::floor(point));
    // Between the centres of the eight nearest cells, leaving out the unlit ones, which are mostly inside walls.
    const LightVolume& volume = state.lights.of_chunk(*state.world, chunk);
    const Vec3 local = point - Point(chunk * chunk_size) - 0.5;
    Vec4 sum(0);
    float total = 0;
    CellBox{glm::floor(local), glm::floor(local) + 1.0f}.each([&](const IVec3& cell) {
        const PackedLight light = volume[LightVolume::index(cell)];
        const Vec3 near = 1.0f - glm::abs(local - Vec3(cell));
        const float weight = light == 0 ? 0 : near.x * near.y * near.z;
        sum += brightness_of(light) * weight;
        total += weight;
    });
    return total > 0 ? sum / total : sum;
}

}  // namespace chamfer::voxel
