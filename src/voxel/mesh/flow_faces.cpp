#include "voxel/mesh/flow_faces.hpp"

#include "voxel/liquid/liquid_surface.hpp"
#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {
namespace {

bool holds_flow(Cell cell, const Materials& materials) {
    return std::ranges::any_of(both_halves, [&](Half half) {
        return materials.traits(cell.material(half)).range > 0 && cell.state_of(half) > 0;
    });
}

/// The eighths of a cell's top that have room somewhere under them.
Eighths footprint_of(const Basin& basin) {
    if (basin.solid == nullptr) return whole_side;
    Eighths eighths = 0;
    for (std::uint8_t eighth = 0; eighth < 8; ++eighth) {
        const auto [a, b, c, same] = Patch{top_side, {eighth, 1}}.polygon().corners;
        for (const float y : {0.01f, 0.45f, 0.55f, 0.99f})
            if (!basin.solid->contains((a + b + c) / 3.0f * Vec3(1, 0, 1) + Vec3(0, y, 0))) eighths |= 1 << eighth;
    }
    return eighths;
}

class FlowMesher {
public:
    FlowMesher(const Neighbourhood& around, const Materials& materials, const LightVolume* light)
        : around_(around),
          materials_(materials),
          light_(light),
          basins_(materials, [&](const IVec3& offset) { return around.chunks[Neighbourhood::slot(offset)]; }) {}

    std::vector<Face> faces;
    std::vector<FlowQuad> quads;

    void add_all() {
        // The cells of other chunks count toward the corners that they share, so that no seam shows.
        CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& offset) { study(offset); });
        for (const Stream& stream : streams_)
            if (chunk_of(stream.at) == IVec3(0)) add(stream);
    }

private:
    /// A cell in which liquid runs.
    struct Stream {
        IVec3 at;
        std::array<LiquidCorner, 4> corners;
        LiquidTop top;
        bool is_covered = false;
    };
    /// What the tops that meet at a point add up to.
    struct Joint {
        Vec3 normal{0}, way{0};
        float steepness = 0;
        int count = 0;
    };

    static IVec3 joint_key(const Stream& stream, int edge) {
        return {stream.at.x + (edge & 1), stream.at.y * 512 + std::lround(stream.top[edge] * 512),
                stream.at.z + (edge >> 1)};
    }

    void study(const IVec3& offset) {
        const Chunk& chunk = around_.chunk(offset);
        const CellBox part = part_within(1, offset);
        const BitPlane& cells = select_cells(chunk, scratch_, [&](Cell cell) { return holds_flow(cell, materials_); },
                                             {part.min.y, part.max.y});
        if (&cells == &no_cells) return;
        const std::uint32_t row_mask = ~0U >> (chunk_size - part.size().x) << part.min.x;
        CellBox{part.min, {part.min.x, part.max.y, part.max.z}}.each([&](const IVec3& row) {
            for (std::uint32_t left = cells[row_of(row)] & row_mask; left != 0; left &= left - 1)
                study_cell(offset * chunk_size + IVec3(std::countr_zero(left), row.y, row.z));
        });
    }

    void study_cell(const IVec3& at) {
        if (!basins_[at].runs()) return;
        Stream stream{.at = at, .is_covered = is_under_liquid(basins_, at)};
        for (int edge = 0; edge < 4; ++edge) {
            stream.corners[edge] = liquid_top(basins_, at, edge);
            stream.top[edge] = stream.corners[edge].height;
        }
        streams_.push_back(stream);
        if (stream.is_covered) return;
        const Vec2 descent = stream.top.descent();
        const float steepness = glm::length(descent);
        const Vec3 way = steepness > 1e-4f ? Vec3(descent.x, -steepness * steepness, descent.y) / steepness : Vec3(0);
        for (int edge = 0; edge < 4; ++edge) {
            Joint& joint = joints_[joint_key(stream, edge)];
            joint.normal += glm::normalize(Vec3(descent.x, 1, descent.y));
            joint.way += way;
            joint.steepness += steepness;
            ++joint.count;
        }
    }

    /// The mean of the lit cells round an edge.
    [[nodiscard]] PackedLight light_at(const IVec3& at, int edge) const {
        if (light_ == nullptr) return open_sky;
        glm::ivec4 sum(0);
        int count = 0;
        for (int i = 0; i < 4; ++i) {
            const IVec3 cell = at + IVec3((edge & 1) - (i & 1), 0, (edge >> 1) - (i >> 1));
            const int light = (*light_)[LightVolume::index(cell)];
            sum += glm::ivec4(light) >> glm::ivec4(0, 4, 8, 12) & 15;
            count += light != 0;
        }
        const glm::ivec4 mean = (sum + count / 2) / std::max(count, 1);
        return mean.x | mean.y << 4 | mean.z << 8 | mean.w << 12;
    }

    [[nodiscard]] bool shows(const Basin& own, int side, const IVec3& at) const {
        const Cell next = materials_.without_models(around_.at(at + side_ways[side]));
        Eighths shown = own.solid != nullptr ? own.open[side] : whole_side;
        for (const Half half : both_halves)
            if (const MaterialId id = next.material(half); id == own.liquid || materials_.traits(id).opaque)
                shown &= next.split() ? ~part_of(next, half).hides[opposite(side)] : 0;
        return shown != 0;
    }

    void add_quad(const IVec3& at, const Basin& own, int side, const FlowQuad& quad) {
        const Face plain = make_face({side}, materials_.look_of(own.liquid, own.state), 0, false);
        faces.push_back({static_cast<std::uint32_t>(index_of(at) | side << 15 | flow_direction << 25), plain.look});
        quads.push_back(quad);
    }

    void add_top(const Stream& stream, const Basin& own, float speed) {
        std::array<FlowCorner, 4> corners;
        for (int edge = 0; edge < 4; ++edge) {
            const Joint& joint = joints_.at(joint_key(stream, edge));
            const auto count = static_cast<float>(joint.count);
            const float rush = glm::smoothstep(0.2f, 0.9f, joint.steepness / count);
            corners[edge] = {.normal = Vec3(0, 1, 0), .light = light_at(stream.at, edge)};
            if (stream.corners[edge].is_at_source) continue;
            corners[edge].normal = glm::normalize(joint.normal);
            corners[edge].current = joint.way / count * speed * (0.7f + 0.6f * rush);
            corners[edge].froth = stream.corners[edge].is_churned ? 1 : 0.2f + 0.4f * rush;
        }
        // What lies inside the cell's solid part is hidden by it, unless the two are level.
        const bool is_full = std::ranges::min(stream.top) >= 1;
        if (is_full && !shows(own, top_side, stream.at)) return;
        for (const Outline outline : outlines_of(is_full && own.solid ? own.open[top_side] : footprint_of(own))) {
            FlowQuad quad;
            for (auto [corner, point] : std::views::zip(quad, Patch{top_side, outline}.polygon().corners)) {
                const auto blend = [&](auto member) {
                    return glm::mix(glm::mix(corners[0].*member, corners[1].*member, point.x),
                                    glm::mix(corners[2].*member, corners[3].*member, point.x), point.z);
                };
                corner = {{point.x, stream.top.at(point.x, point.z), point.z},
                          blend(&FlowCorner::normal),
                          blend(&FlowCorner::current),
                          blend(&FlowCorner::froth),
                          corners[int{point.x > 0.5f} + 2 * int{point.z > 0.5f}].light};
            }
            add_quad(stream.at, own, top_side, quad);
        }
    }

    void add_side(const Stream& stream, const Basin& own, int side, float speed) {
        const bool falls = stream.is_covered || is_falling_liquid(basins_, stream.at);
        const Basin& below = basins_[stream.at - cell_up];
        const bool lands = stream.is_covered && !(below.runs() && own.drains_into(below));
        // Set back, so that the cell's solid part hides the rest of the side.
        const Vec3 normal = side_ways[side], inset = own.solid != nullptr ? normal / 256.0f : Vec3(0);
        FlowQuad quad;
        float height = 0;
        for (auto [corner, point] : std::views::zip(quad, Patch{side}.polygon().corners)) {
            const int edge = static_cast<int>(point.x + 2 * point.z);
            const float bottom = liquid_bottom(basins_, stream.at, edge), top = std::max(stream.top[edge], bottom);
            height = std::max(height, top - bottom);
            corner = {.position = Vec3(point.x, point.y > 0 ? top : bottom, point.z) - inset,
                      .normal = normal,
                      .current = Vec3(0, falls ? -2.4f * speed : -0.5f * speed, 0),
                      .froth = !falls                  ? 0.2f
                               : lands && point.y == 0 ? 1
                                                       : 0.6f,
                      .light = light_at(stream.at, edge)};
        }
        if (height > 0 || side == bottom_side) add_quad(stream.at, own, side, quad);
    }

    void add(const Stream& stream) {
        const Basin& own = basins_[stream.at];
        const float speed = materials_[own.liquid].flow->current;
        if (!stream.is_covered) add_top(stream, own, speed);
        for (int side = 0; side < side_count; ++side)
            if (side != top_side && shows(own, side, stream.at)) add_side(stream, own, side, speed);
    }

    const Neighbourhood& around_;
    const Materials& materials_;
    const LightVolume* light_;
    Basins basins_;
    BitPlane scratch_;
    std::vector<Stream> streams_;
    std::unordered_map<IVec3, Joint, PositionHash> joints_;
};

void drop_flowing_cubes(ChunkMesh& mesh, const Chunk& chunk, const Materials& materials) {
    // Only equal cells share a face, so its first stands for all.
    const auto is_flowing = [&](Face face) {
        const Cell cell = chunk.at(face.cell());
        if (!holds_flow(cell, materials)) return false;
        const Basin basin = basin_of(cell, materials);
        return basin.runs() && face.material() == materials.look_of(basin.liquid, basin.state);
    };
    std::uint32_t kept = mesh.start(Transparency::blend);
    for (int group = 2 * direction_count; group < 3 * direction_count; ++group)
        for (std::uint32_t i = std::exchange(mesh.starts[group], kept); i < mesh.starts[group + 1]; ++i) {
            if (is_flowing(mesh.faces[i])) continue;
            if (!mesh.lights.empty()) mesh.lights[kept] = mesh.lights[i];
            mesh.faces[kept++] = mesh.faces[i];
        }
    mesh.faces.resize(kept);
}

}  // namespace

void reshape_flows(ChunkMesh& mesh, const Neighbourhood& around, const Materials& materials,
                   const MeshOptions& options) {
    if (std::ranges::none_of(around.centre().palette(), [&](Cell cell) { return holds_flow(cell, materials); })) return;
    drop_flowing_cubes(mesh, around.centre(), materials);
    FlowMesher mesher(around, materials, options.light ? &options.light() : nullptr);
    mesher.add_all();
    mesh.faces.insert(mesh.faces.end(), mesher.faces.begin(), mesher.faces.end());
    if (!mesh.lights.empty()) mesh.lights.resize(mesh.faces.size(), daylit_face);
    mesh.starts.back() = mesh.faces.size();
    mesh.flows = std::move(mesher.quads);
}

}  // namespace chamfer::voxel
