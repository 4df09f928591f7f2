#include "voxel/mesh/model_faces.hpp"

#include "voxel/models.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::size_t max_model_faces = 1 << 20;

struct FaceList {
    std::vector<Face> faces;
    std::vector<FaceLight> lights;

    void add(Face face, const FaceLight& light) {
        faces.push_back(face);
        lights.push_back(light);
    }
};

class ModelMesher {
public:
    ModelMesher(const Neighbourhood& around, const Materials& materials, const MeshOptions& options)
        : around_(around), materials_(materials), options_(options) {}

    std::array<FaceList, 3> by_pass;

    void add_all(int entry) {
        const Chunk& chunk = around_.centre();
        const Cell cell = chunk.palette()[entry];
        for (int row = 0; row < chunk_rows; ++row)
            for (std::uint32_t left = chunk.matches(row, entry); left != 0; left &= left - 1)
                for (const Half half : both_halves)
                    if (is_model(materials_, cell, half) && count_ < max_model_faces)
                        add({std::countr_zero(left), row / chunk_size, row % chunk_size}, cell, half);
    }

private:
    /// A model with arms also meets the next of its own kind end to end, where they lie along the cell's middle.
    [[nodiscard]] bool is_hidden(const ModelQuad& quad, const PlacedModel& model, const IVec3& at, Cell cell) const {
        if ((quad.needs & ~model.joined) != 0 || (quad.unless & model.joined) != 0) return true;
        if (quad.against < 0) return false;
        const Cell next = around_.at(at + rotate(model.rotation, face_frame(quad.against).toward));
        const Vec3 twice_centre = quad.corners[0].position + quad.corners[2].position;
        const bool is_centred = std::abs(twice_centre[quad.against < 2 ? 2 : 0] - 1) < 1e-3f;
        return (materials_.traits(next.a()).opaque && materials_.traits(next.b()).opaque) ||
               (quad.needs == 1 << quad.against && next == cell && is_centred);
    }

    void add(const IVec3& at, Cell cell, Half half) {
        const PlacedModel model =
            place_model(materials_, cell, half, [&](const IVec3& step) { return around_.at(at + step); });
        const PackedLight light = options_.light ? options_.light()[LightVolume::index(at)] : open_sky;
        for (const MaterialId id : model.form->looks) {
            const BlockLook& look = materials_.look(id);
            FaceList& list = by_pass[static_cast<int>(look.material.drawn_as())];
            for (std::uint32_t index = 0; index < look.quads.size(); ++index) {
                const ModelQuad& quad = look.quads[index];
                if (is_hidden(quad, model, at, cell)) continue;
                ++count_;
                list.add({static_cast<std::uint32_t>(index_of(at) | model.rotation << 15 | model_direction << 25),
                          id | static_cast<std::uint32_t>(quad.role) << 12 | model.lift << 15 | index << 20},
                         {light, light, light, light});
            }
        }
    }

    const Neighbourhood& around_;
    const Materials& materials_;
    const MeshOptions& options_;
    std::size_t count_ = 0;
};

/// A bit for each of the eight cells round a face of one cell into which its sheet goes on: the image's left, right,
/// top and bottom, and then its corners in reading order.
std::uint32_t seams_of(Face face, const Neighbourhood& around, const Materials& materials) {
    const FaceVertex vertex = face_vertex(face, 0);
    const IVec3 right = glm::sign(vertex.tangent), up = glm::round(glm::cross(vertex.normal, vertex.tangent));
    const Cell own = around.at(face.cell());
    const bool is_side = face.direction() < side_count;
    std::uint32_t seams = 0;
    for (int bit = 0; const IVec3& step : {-right, right, up, -up, up - right, up + right, -up - right, right - up}) {
        const Cell next = around.at(face.cell() + step);
        bool goes_on = own.split() ? next == own : !next.split() && next.a() == own.a();
        if (goes_on && is_side) {
            const Cell ahead = around.at(face.cell() + step + face_frame(face.direction()).toward);
            goes_on = ahead.split() || (ahead.a() != own.a() && !materials.traits(ahead.a()).opaque);
        }
        seams |= std::uint32_t{goes_on} << bit++;
    }
    return seams;
}

/// The light of a merged face is the same in each of its cells.
void add_with_seams(Face face, const FaceLight& light, const Neighbourhood& around, const Materials& materials,
                    FaceList& list) {
    const FaceFrame& frame = face_frame(face.direction());
    const std::uint32_t sizes = face.partial() ? 31U << 20 : 1023U << 15;
    CellBox{IVec3(0), {face.size() - 1, 0}}.each([&](const IVec3& at) {
        const auto index = static_cast<std::uint32_t>(index_of(face.cell() + frame.u * at.x + frame.v * at.y));
        Face one{(face.place & ~sizes & ~(chunk_cells - 1U)) | index, face.look & 0xfffffU};
        if (face.direction() < first_corner_cut) one.look |= seams_of(one, around, materials) << 20;
        list.add(one, light);
    });
}

}  // namespace

Neighbourhood without_models(Neighbourhood around, const Materials& materials) {
    for (const IVec3& offset : {IVec3(0), {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        ChunkPtr& chunk = around.chunks[Neighbourhood::slot(offset)];
        if (std::ranges::none_of(chunk->palette(), [&](Cell cell) { return materials.has_model(cell); })) continue;
        std::vector palette(chunk->palette().begin(), chunk->palette().end());
        for (Cell& cell : palette) cell = materials.without_models(cell);
        chunk = Chunk::from_planes(std::move(palette), {chunk->planes().begin(), chunk->planes().end()});
    }
    return around;
}

void add_models_and_seams(ChunkMesh& mesh, const Neighbourhood& around, const Materials& materials,
                          const MeshOptions& options) {
    const std::span<const Cell> palette = around.centre().palette();
    const auto is_special = [&](Cell cell) {
        return materials.has_model(cell) || materials.traits(cell.a()).connected ||
               materials.traits(cell.b()).connected;
    };
    if (std::ranges::none_of(palette, is_special)) return;

    ModelMesher models(around, materials, options);
    for (int entry = 0; entry < std::ssize(palette) && !options.sealed; ++entry)
        if (materials.has_model(palette[entry])) models.add_all(entry);
    std::vector<bool> connected(max_materials + 1);
    for (const auto& [id, look] : materials.looks()) connected[id] = look->material.connected > 0;

    FaceList all;
    for (int group = 0; group < 3 * direction_count; ++group) {
        for (std::uint32_t i = std::exchange(mesh.starts[group], all.faces.size()); i < mesh.starts[group + 1]; ++i) {
            const FaceLight& light = mesh.lights.empty() ? daylit_face : mesh.lights[i];
            if (connected[mesh.faces[i].material()])
                add_with_seams(mesh.faces[i], light, around, materials, all);
            else
                all.add(mesh.faces[i], light);
        }
        if (group % direction_count != direction_count - 1) continue;
        const FaceList& more = models.by_pass[group / direction_count];
        for (std::size_t i = 0; i < more.faces.size(); ++i) all.add(more.faces[i], more.lights[i]);
    }
    mesh.starts.back() = all.faces.size();
    if (std::ranges::all_of(all.lights, [](const FaceLight& light) { return light == daylit_face; })) all.lights = {};
    mesh.faces = std::move(all.faces);
    mesh.lights = std::move(all.lights);
}

}  // namespace chamfer::voxel
