#include "render/scene/mesh_store.hpp"

namespace chamfer::render {
namespace {

constexpr std::size_t fewest_triangles_to_simplify = 12;
/// Closing the game waits for a mesh that is under way.
constexpr std::size_t most_triangles_to_simplify = 500'000;
/// A mesh that a script keeps changing never gets this old.
constexpr int frames_before_simplifying = 3;

}  // namespace

void MeshStore::start_frame() {
    meshes_.forget_unused();
    ++frame_;
    busy_ = false;
}

const StoredMesh& MeshStore::get(const std::shared_ptr<const Mesh>& mesh, bool wants_levels) {
    StoredMesh& stored = meshes_.get(mesh, [&] { return upload(*mesh); });
    const std::size_t triangles = stored.index_count / 3;
    if (wants_levels && mesh->topology == Topology::triangles && triangles >= fewest_triangles_to_simplify &&
        triangles <= most_triangles_to_simplify && stored.coarser[0].made.levels.empty() &&
        std::exchange(stored.last_wanted, frame_) != frame_)
        see_to_levels(*mesh, stored);
    return stored;
}

void MeshStore::see_to_levels(const Mesh& mesh, StoredMesh& stored) {
    if (++stored.frames_wanted == frames_before_simplifying) {
        stored.order = std::make_shared<StoredMesh::Order>();
        tasks_.run([copy = mesh, wanted = std::weak_ptr(stored.order)] {
            const std::shared_ptr<StoredMesh::Order> order = wanted.lock();
            if (!order) return;
            order->made = {simplify(copy, Keep::looks), simplify(copy, Keep::outline)};
            order->done = true;
        });
    }
    if (!stored.order || !stored.order->done) {
        busy_ = true;
        return;
    }
    for (std::size_t keep = 0; keep < stored.coarser.size(); ++keep) {
        MeshLevels& made = stored.order->made[keep];
        stored.coarser[keep] = {{.levels = made.levels, .solid = made.solid},
                                {device_, std::as_bytes(std::span(made.indices))}};
    }
    stored.order = nullptr;
}

StoredMesh MeshStore::upload(const Mesh& mesh) {
    const std::size_t count = mesh.vertices.size();
    const std::size_t vectors =
        std::ranges::all_of(mesh.morphs, [](const auto& one) { return one.tangents.empty(); }) ? 2 : 3;
    const bool too_many_morphs =
        vectors * sizeof(Vec4) * count * mesh.morphs.size() > device_.limits().maxStorageBufferRange;
    if (std::ranges::max(mesh.indices) >= count || too_many_morphs) {
        complaints_.add(too_many_morphs ? "a mesh is not drawn, because its morph targets are too large for this device"
                                        : "a mesh is not drawn, because an index is past its last vertex");
        return {};
    }
    std::vector<Vec4> morphs(vectors * count * mesh.morphs.size());
    for (std::size_t target = 0; target < mesh.morphs.size(); ++target) {
        const MorphTarget& morph = mesh.morphs[target];
        for (std::size_t slot = 0; const auto* offsets : {&morph.positions, &morph.normals, &morph.tangents}) {
            for (std::size_t i = 0; i < std::min(count, offsets->size()); ++i)
                morphs[vectors * (target * count + i) + slot] = Vec4((*offsets)[i], 0);
            ++slot;
        }
    }
    const auto buffer_of = [&](const auto& list) {
        return list.empty() ? gpu::Buffer() : gpu::Buffer(device_, std::as_bytes(std::span(list)));
    };
    return {buffer_of(mesh.vertices),
            buffer_of(mesh.indices),
            buffer_of(mesh.skin),
            buffer_of(morphs),
            static_cast<std::uint32_t>(mesh.indices.size()),
            static_cast<std::uint32_t>(vectors)};
}

}  // namespace chamfer::render
