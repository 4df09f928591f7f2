#include "voxel/mesher.hpp"

#include "voxel/mesh/job.hpp"

namespace chamfer::voxel {
namespace {

/// The axes that a side's faces merge along: first that of the bits in a row, then that of the rows.
constexpr std::array<std::array<int, 2>, 3> merge_axes{{{1, 2}, {0, 2}, {0, 1}}};
constexpr std::array axis_step{1, chunk_rows, chunk_size};

/// Cubes that hide each other: all the opaque ones, or those of one see-through material.
struct CubeGroup {
    MaterialId material = air;  ///< Air for the opaque ones.
    BitPlane scratch, blockers_scratch;
    const BitPlane* cells = nullptr;
    const BitPlane* blockers = nullptr;
};

}  // namespace

struct Mesher::State {
    std::array<BitPlane, 3> alike;
    std::array<BitPlane, 2> joins, turned_joins;
    bool have_turned_joins = false;
    BitPlane faces, turned_faces, next_scratch;
    std::deque<CubeGroup> groups;
    std::vector<Face> looks;
    PrismFaces prisms;
    std::unique_ptr<Shading> shading;
    std::vector<Shade> shades;
    std::vector<std::uint16_t> indices;
    /// Only ever grows, so that it is not cleared for each chunk.
    std::vector<Face> out;
    std::size_t count = 0;

    Face* room_for(std::size_t more) {
        if (out.size() < count + more) out.resize(count + more + chunk_cells);
        return out.data() + count;
    }

    /// The neighbours that leave a cube of the group no whole square. Beside a prism, PrismFaces takes over.
    static const BitPlane& blockers_in(const MeshJob& job, const Chunk& chunk, MaterialId material, BitPlane& scratch) {
        return select_cells(chunk, scratch,
                            [&](Cell cell) { return cell.split() || job.opaque(cell.a()) || cell.a() == material; });
    }

    /// Gives how many of `groups` belong to the pass.
    std::size_t find_groups(const MeshJob& job, int pass) {
        std::size_t used = 0;
        for (const Cell cube : job.chunk.palette()) {
            if (cube.split() || !job.shown(cube.a()) || job.pass(cube.a()) != pass) continue;
            const MaterialId material = pass == 0 ? air : cube.a();
            if (std::ranges::contains(groups | std::views::take(used), material, &CubeGroup::material)) continue;
            CubeGroup& group = used < groups.size() ? groups[used] : groups.emplace_back();
            ++used;
            group.material = material;
            group.cells = &select_cells(job.chunk, group.scratch, [&](Cell cell) {
                return !cell.split() && (pass == 0 ? job.opaque(cell.a()) : cell.a() == material);
            });
            group.blockers = &blockers_in(job, job.chunk, material, group.blockers_scratch);
        }
        return used;
    }

    /// Shades each of `faces`, and keeps in `joins` only the neighbours that look the same merged.
    void shade_and_part(int side) {
        const std::array<int, 2> axes = merge_axes[side / 2];
        const bool first_is_u = face_frame(side).u[axes[0]] != 0;
        for (BitPlane& plane : joins) plane.fill(0);
        for (const int index : std::span(indices.data(), list_cells(faces, indices.data()))) {
            const Shade shade = shades[index] = shading->shade(cell_of_index(index), side);
            for (int i = 0; i < 2; ++i) {
                const int before = index - axis_step[axes[i]];
                if (has_bit(alike[axes[i]], index) && has_bit(faces, before) && shades[before] == shade &&
                    shade.even_along(first_is_u == (i == 0)))
                    joins[i][index >> 5] |= 1U << (index & 31);
            }
        }
    }

    void add_cube_faces(const MeshJob& job, const CubeGroup& group, int side) {
        const bool sealed = job.options.sealed && (group.material == air || job.sealed(group.material));
        const Chunk& next = *job.next[side];
        const BitPlane& beyond = sealed ? next.splits() : blockers_in(job, next, group.material, next_scratch);
        if (!cull(side, *group.cells, *group.blockers, beyond, faces)) return;

        looks.clear();
        for (const Cell cell : job.chunk.palette())
            looks.push_back(job.face(side, whole_side, cell.a(), cell.rotation()));
        const std::array<int, 2> axes = merge_axes[side / 2];
        if (job.shading) shade_and_part(side);
        const bool apart = job.keeps_apart(job.pass(group.material)), own_joins = apart || job.shading;
        if (apart) joins = {};
        const BitPlane& by_bit = own_joins ? joins[0] : alike[axes[0]];
        const BitPlane& by_row = own_joins ? joins[1] : alike[axes[1]];
        if (side >= 2) {
            count += merge_faces({side, faces, by_bit, by_row, job.chunk, looks.data()}, room_for(chunk_cells));
            return;
        }
        transpose(faces, turned_faces);
        if (own_joins || !std::exchange(have_turned_joins, true)) {
            transpose(by_bit, turned_joins[0]);
            transpose(by_row, turned_joins[1]);
        }
        count += merge_faces({side, turned_faces, turned_joins[0], turned_joins[1], job.chunk, looks.data()},
                             room_for(chunk_cells));
    }

    /// Writes the shade of the faces from `first` on: as `shade_and_part` left it, or else worked out now.
    void apply_shades(const MeshJob& job, std::size_t first, bool known, ChunkMesh& mesh) {
        if (!job.shading) return;
        for (Face& face : std::span(out).subspan(first, count - first)) {
            const Shade shade =
                known ? shades[face.place & (chunk_cells - 1)] : shading->shade(face.cell(), face.direction());
            face.look |= shade.occlusion;
            if (job.options.light) mesh.lights.push_back(shade.light);
        }
    }

    void add_pass(const MeshJob& job, int pass, ChunkMesh& mesh) {
        const std::size_t group_count = find_groups(job, pass);
        for (int direction = 0; direction < direction_count; ++direction) {
            mesh.starts[pass * direction_count + direction] = count;
            for (std::size_t group = 0; direction < side_count && group < group_count; ++group) {
                const std::size_t first = count;
                add_cube_faces(job, groups[group], direction);
                apply_shades(job, first, true, mesh);
            }
            const std::span<const Face> loose = prisms.of(pass, direction);
            if (loose.empty()) continue;
            std::ranges::copy(loose, room_for(loose.size()));
            count += loose.size();
            apply_shades(job, count - loose.size(), false, mesh);
        }
    }

    const Shading* prepare_shading(const Neighbourhood& around, const Materials& materials,
                                   const MeshOptions& options) {
        if (!options.ambient_occlusion && !options.light) return nullptr;
        if (!shading) {
            shading = std::make_unique<Shading>();
            shades.resize(chunk_cells);
            indices.resize(chunk_cells + 8);
        }
        shading->prepare(around, materials, options.ambient_occlusion, options.light);
        return shading.get();
    }
};

Mesher::Mesher() : state_(std::make_unique<State>()) {}
Mesher::~Mesher() = default;

ChunkMesh Mesher::mesh(const Neighbourhood& around, const Materials& materials, const MeshOptions& options) {
    ChunkMesh mesh;
    if (around.centre().empty()) return mesh;
    State& state = *state_;
    MeshJob job{around.centre(), {}, materials, options, state.prepare_shading(around, materials, options),
                state.alike};
    for (int side = 0; side < side_count; ++side) job.next[side] = &around.chunk(face_frame(side).toward);
    find_alike(job.chunk, state.alike);
    state.have_turned_joins = false;
    state.count = 0;
    state.prisms.find(job);
    for (int pass = 0; pass < 3; ++pass) state.add_pass(job, pass, mesh);
    mesh.starts.back() = state.count;
    mesh.faces.assign(state.out.data(), state.out.data() + state.count);
    if (std::ranges::all_of(mesh.lights, [](const FaceLight& light) { return light == daylit_face; }))
        mesh.lights.clear();
    mesh.lights.shrink_to_fit();
    return mesh;
}

ChunkMesh collision_mesh(const Neighbourhood& around, const Materials& materials) {
    return Mesher().mesh(around, materials, {.collision = true});
}

}  // namespace chamfer::voxel
