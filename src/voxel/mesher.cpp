#include "voxel/mesher.hpp"

#include "voxel/mesh/cut_faces.hpp"
#include "voxel/mesh/flow_faces.hpp"
#include "voxel/mesh/model_faces.hpp"
#include "voxel/mesh/shading.hpp"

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

/// In pieces, because from 2 KiB on the C library copies with an instruction that some AMD processors are slow at.
template <class T>
std::vector<T> copy_of(std::span<const T> items) {
    constexpr std::size_t piece = 2048 / sizeof(T);
    std::vector<T> copy;
    copy.reserve(items.size());
    for (std::size_t done = 0; done < items.size(); done += piece)
        copy.insert(copy.end(), &items[done], &items[done] + std::min(piece, items.size() - done));
    return copy;
}

struct FaceShader {
    Shading shading;
    Shades shades;
    /// Where each cell's face is in `shades`, after a layer for the cells before the first. Others are stale.
    std::array<std::uint16_t, chunk_rows + chunk_cells> places{};

    std::uint16_t& place_of(int cell) { return places[chunk_rows + cell]; }
};

/// Takes out of `joins` the faces that do not look like the one `step` cells before them. Where there is none, nothing
/// merges, whatever is found here.
template <bool with_light>
void part_unlike(FaceShader& with, std::size_t count, int step, std::uint32_t even, BitPlane& joins) {
    std::uint32_t parted = 0;
    for (std::size_t face = 0, last_row = 0; face < count; ++face) {
        const std::size_t cell = with.shades.cells[face], row = cell >> 5;
        const bool parts = !with.shades.join(face, with.places[chunk_rows + cell - step], even, with_light);
        // A row is written again for each of its faces, which is quicker than waiting to read it back.
        parted = (row == std::exchange(last_row, row) ? parted : 0) | std::uint32_t{parts} << (cell & 31);
        joins[row] = ~parted;
    }
}

}  // namespace

struct Mesher::State {
    std::array<BitPlane, 3> alike;
    std::array<BitPlane, 2> joins, turned_joins;
    bool have_turned_joins = false;
    BitPlane faces, turned_faces, next_scratch;
    std::deque<CubeGroup> groups;
    std::vector<Face> looks;
    CutFaces cut_faces;
    std::unique_ptr<FaceShader> shader;
    bool is_shader_prepared = false;
    bool with_light = false;  ///< Other than daylight. It is known once the shader is prepared.
    /// These only ever grow, so that they are not cleared for each chunk.
    std::vector<Face> out;
    std::vector<FaceLight> out_lights;
    std::size_t count = 0;

    Face* room_for(std::size_t more) {
        if (out.size() < count + more) out.resize(count + more + chunk_cells);
        if (shader) out_lights.resize(out.size());
        return out.data() + count;
    }

    /// Many chunks turn out to have no faces, and so need none.
    FaceShader& shader_for(const MeshJob& job) {
        if (!shader) shader = std::make_unique<FaceShader>();
        if (std::exchange(is_shader_prepared, true)) return *shader;
        const LightVolume* light = job.options.light ? &job.options.light() : &daylight();
        with_light = light != &daylight();
        shader->shading.prepare(job.around, job.materials, job.options.ambient_occlusion, with_light ? light : nullptr);
        return *shader;
    }

    /// The neighbours that leave a cube of the group no whole square. Beside a split cell, CutFaces takes over.
    static const BitPlane& blockers_in(const MeshJob& job, const Chunk& chunk, MaterialId material, BitPlane& scratch,
                                       const IVec2& layers) {
        return select_cells(
            chunk, scratch, [&](Cell cell) { return cell.split() || job.opaque(cell.a()) || cell.a() == material; },
            layers);
    }

    /// Gives how many of `groups` belong to the pass.
    std::size_t find_groups(const MeshJob& job, int pass) {
        std::size_t used = 0;
        for (const Cell cube : job.chunk.palette()) {
            if (cube.split() || cube.empty() || job.pass(cube.a()) != pass) continue;
            const MaterialId material = pass == 0 ? air : cube.a();
            if (std::ranges::contains(groups | std::views::take(used), material, &CubeGroup::material)) continue;
            CubeGroup& group = used < groups.size() ? groups[used] : groups.emplace_back();
            ++used;
            group.material = material;
            group.cells = &select_cells(job.chunk, group.scratch, [&](Cell cell) {
                return !cell.split() && (pass == 0 ? job.opaque(cell.a()) : cell.a() == material);
            });
            group.blockers = &blockers_in(job, job.chunk, material, group.blockers_scratch, all_layers);
        }
        return used;
    }

    /// Shades each of `faces`, and keeps in `joins` only the neighbours that look the same merged.
    void shade_and_part(const MeshJob& job, int side, Slabs slabs) {
        FaceShader& with = shader_for(job);
        const std::size_t face_count = list_cells(faces, slabs, with.shades.cells.data());
        with.shading.shade(side, face_count, with.shades);
        const std::array<int, 2> axes = merge_axes[side / 2];
        const std::array steps{axis_step[axes[0]], axis_step[axes[1]]};
        const bool first_is_u = face_frame(side).u[axes[0]] != 0;
        for (std::size_t face = 0; face < face_count; ++face) with.place_of(with.shades.cells[face]) = face;
        for (int i = 0; i < 2; ++i) {
            const std::uint32_t even = first_is_u == (i == 0) ? Shades::even_along_u : Shades::even_along_v;
            if (with_light)
                part_unlike<true>(with, face_count, steps[i], even, joins[i]);
            else
                part_unlike<false>(with, face_count, steps[i], even, joins[i]);
            for (int row = 0; row < chunk_rows; ++row) joins[i][row] &= alike[axes[i]][row] & faces[row];
        }
    }

    void add_cube_faces(const MeshJob& job, const CubeGroup& group, int side) {
        const bool sealed = job.options.sealed && (group.material == air || job.sealed(group.material));
        const Chunk& next = *job.next[side];
        const BitPlane& beyond =
            sealed ? next.splits() : blockers_in(job, next, group.material, next_scratch, layers_touching(side));
        if (group.blockers == &all_cells && &beyond == &all_cells) return;
        const Slabs slabs = cull(side, all_slabs, *group.cells, *group.blockers, beyond, faces);
        if (slabs == 0) return;

        looks.clear();
        for (const Cell cell : job.chunk.palette()) looks.push_back(job.face({side}, cell, Half::a));
        const std::array<int, 2> axes = merge_axes[side / 2];
        if (job.shaded()) shade_and_part(job, side, slabs);
        const bool apart = job.keeps_apart(job.pass(group.material)), own_joins = apart || job.shaded();
        if (apart) joins = {};
        const BitPlane& by_bit = own_joins ? joins[0] : alike[axes[0]];
        const BitPlane& by_row = own_joins ? joins[1] : alike[axes[1]];
        if (side >= 2) {
            count += merge_faces({side, slabs, faces, by_bit, by_row, job.chunk, looks.data()}, room_for(chunk_cells));
            return;
        }
        transpose(faces, turned_faces);
        if (own_joins || !std::exchange(have_turned_joins, true)) {
            transpose(by_bit, turned_joins[0]);
            transpose(by_row, turned_joins[1]);
        }
        count += merge_faces({side, all_slabs, turned_faces, turned_joins[0], turned_joins[1], job.chunk, looks.data()},
                             room_for(chunk_cells));
    }

    /// Gives the faces from `first` on the shades that `shade_and_part` found.
    void apply_shades(std::size_t first) {
        for (std::size_t i = first; i < count; ++i) {
            const std::size_t face = shader->place_of(out[i].place & (chunk_cells - 1));
            out[i].look |= shader->shades.occlusion(face);
            if (with_light) out_lights[i] = shader->shades.lights[face];
        }
    }

    /// Shades faces that are one cell wide, and parts them where the shade changes along their length. Gives those that
    /// there was no room for.
    std::span<const Face> add_shaded_strips(const MeshJob& job, int direction, std::span<const Face> strips) {
        FaceShader& with = shader_for(job);
        const IVec3 steps(axis_step[0], axis_step[1], axis_step[2]);
        const int u_step = dot(face_frame(direction).u, steps), v_step = dot(face_frame(direction).v, steps);
        std::size_t cells = 0, taken = 0;
        for (; taken < strips.size() && cells + chunk_size <= chunk_cells; ++taken) {
            const Face strip = strips[taken];
            for (int i = 0; i < strip.length(); ++i)
                with.shades.cells[cells++] =
                    (strip.place & (chunk_cells - 1)) + i * (strip.runs_along_u() ? u_step : v_step);
        }
        with.shading.shade(direction, cells, with.shades);
        room_for(cells);
        for (std::size_t start = 0; const Face strip : strips.first(taken))
            for (const std::size_t last = start + strip.length(); start < last; ++count) {
                const std::uint32_t even = strip.runs_along_u() ? Shades::even_along_u : Shades::even_along_v;
                std::size_t end = start + 1;
                while (end < last && with.shades.join(start, end, even, with_light)) ++end;
                const auto extra = static_cast<std::uint32_t>(end - start - 1);
                out[count] = {(strip.place & ~(31U << 20 | (chunk_cells - 1))) | extra << 20 | with.shades.cells[start],
                              strip.look | with.shades.occlusion(start)};
                if (with_light) out_lights[count] = with.shades.lights[start];
                start = end;
            }
        return strips.subspan(taken);
    }

    void add_pass(const MeshJob& job, int pass, ChunkMesh& mesh) {
        const std::size_t group_count = find_groups(job, pass);
        for (int direction = 0; direction < direction_count; ++direction) {
            mesh.starts[pass * direction_count + direction] = count;
            if (direction >= side_count && cut_faces.empty()) {
                std::fill_n(&mesh.starts[pass * direction_count + direction], direction_count - direction, count);
                return;
            }
            for (std::size_t group = 0; direction < side_count && group < group_count; ++group) {
                const std::size_t first = count;
                add_cube_faces(job, groups[group], direction);
                if (job.shaded()) apply_shades(first);
            }
            std::span<const Face> loose = cut_faces.of(pass, direction);
            if (loose.empty()) continue;
            if (job.shaded()) {
                while (!loose.empty()) loose = add_shaded_strips(job, direction, loose);
            } else {
                std::ranges::copy(loose, room_for(loose.size()));
                count += loose.size();
            }
        }
    }
};

Mesher::Mesher() : state_(std::make_unique<State>()) {}
Mesher::~Mesher() = default;

ChunkMesh Mesher::mesh(const Neighbourhood& around, const Materials& materials, const MeshOptions& options) {
    const bool has_flows = options.flows && !materials.flowing().empty();
    if (!materials.has_models_or_seams() && !has_flows) return mesh_parts(around, materials, options);
    const LightVolume* light = nullptr;
    MeshOptions once = options;
    if (options.light) once.light = [&]() -> const LightVolume& { return *(light ? light : light = &options.light()); };
    ChunkMesh mesh = mesh_parts(without_models(around, materials), materials, once);
    add_models_and_seams(mesh, around, materials, once);
    if (has_flows) reshape_flows(mesh, around, materials, once);
    return mesh;
}

ChunkMesh Mesher::mesh_parts(const Neighbourhood& around, const Materials& materials, const MeshOptions& options) {
    ChunkMesh mesh;
    if (around.centre().empty()) return mesh;
    State& state = *state_;
    MeshJob job{around, around.centre(), {}, materials, options, state.alike};
    for (int side = 0; side < side_count; ++side) job.next[side] = &around.chunk(face_frame(side).toward);
    find_alike(job.chunk, state.alike);
    state.have_turned_joins = state.is_shader_prepared = state.with_light = false;
    state.count = 0;
    state.cut_faces.find(job);
    for (int pass = 0; pass < 3; ++pass) state.add_pass(job, pass, mesh);
    mesh.starts.back() = state.count;
    mesh.faces = copy_of<Face>(std::span(state.out).first(state.count));
    const std::span lights(state.out_lights.data(), state.with_light ? state.count : 0);
    if (std::ranges::any_of(lights, [](const FaceLight& light) { return light != daylit_face; }))
        mesh.lights = copy_of<FaceLight>(lights);
    return mesh;
}

}  // namespace chamfer::voxel
