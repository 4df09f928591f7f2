#include "core/simd.hpp"
#include "voxel/shape.hpp"
#include "voxel/terrain/caves.hpp"
#include "voxel/terrain/columns.hpp"

namespace chamfer::voxel {
namespace {

constexpr int cave_roof = 4;
constexpr int endless_depth = 8192;
constexpr CellBox lowest_layer{IVec3(0), {chunk_size - 1, 0, chunk_size - 1}};

/// Heights are in samples, from the box's lowest.
struct Ground {
    const Land& land;
    const Columns& columns;
    const SampleBox& box;
    std::span<Cell> cells;
    int base = box.origin.y / box.stride;
    int floor = floor_div(land.settings.bottom - box.origin.y, box.stride);
    int sea_top =
        land.sea == air ? floor : floor_div(land.settings.sea_level + box.stride / 2 - box.origin.y, box.stride);
    int deepest_layer = std::ranges::max(land.settings.layers | std::views::transform([](const GroundLayer& layer) {
                                             return layer.depth < endless_depth ? layer.depth : 0;
                                         }));

    [[nodiscard]] int top(const IVec3& at) const { return columns.top(at) - base; }

    [[nodiscard]] MaterialId material_under(const IVec3& at, int depth) const {
        const Surface& surface = columns.surface(at);
        // Saved worlds were made with the layers of level land at height 0 wherever a flight of steps rises this far.
        const bool is_far_below = surface.height < box.origin.y - 2 * box.stride - land.settings.terrace;
        return land.material(is_far_below ? Surface() : surface, depth);
    }
    [[nodiscard]] MaterialId material(const IVec3& at) const {
        return material_under(at, std::max(top(at) - 1 - at.y, 0) * box.stride);
    }

    /// The sea, and the ground as if it were all of its deepest layer.
    void fill_rows(int z) {
        using Cells = simd::Lanes<std::int64_t, 4>;
        for (int x = 0; x < chunk_size; x += 4) {
            std::array<std::int64_t, 4> tops{};
            std::array<Cell, 4> deep;
            for (int i = 0; i < 4; ++i) {
                tops[i] = top({x + i, 0, z});
                if (tops[i] > 0) deep[i] = Cell::cube(material_under({x + i, 0, z}, deepest_layer));
            }
            const int end = std::min(std::max(static_cast<int>(std::ranges::max(tops)), sea_top), chunk_size);
            const auto heights = simd::load<Cells>(tops.data()), rock = simd::load<Cells>(deep.data());
            const auto sea = simd::splat<Cells>(static_cast<std::int64_t>(Cell::cube(land.sea).bits()));
            Cell* column = &cells[index_of({x, 0, z})];
            for (int y = std::max(floor, 0), wet = sea_top; y < end; ++y)
                simd::store(
                    hn::IfThenElse(heights > simd::splat<Cells>(y), rock, y < wet ? sea : simd::splat<Cells>(0)),
                    column + y * chunk_rows);
        }
    }

    void add_layers(IVec3 at, int thickness) {
        const int end = std::min(top(at), chunk_size);
        for (at.y = std::max({top(at) - thickness, floor, 0}); at.y < end; ++at.y)
            cells[index_of(at)] = Cell::cube(material(at));
    }

    /// A ramp at the foot of a step, and a prism in the corner between two walls.
    void smooth_column(IVec3 at) {
        const int own = top(at);
        std::array<int, 4> next{};
        for (int i = 0; i < 4; ++i) next[i] = top(at + column_sides[i]);
        const int along_x = std::max(next[0], next[2]), along_z = std::max(next[1], next[3]);
        // Above the ramp, a prism needs a wall along each axis.
        const int end =
            std::min({std::max(along_x, along_z), std::max(std::min(along_x, along_z), own + 1), chunk_size});
        for (at.y = std::max({own, floor, 0}); at.y < end; ++at.y) {
            IVec3 lean(int{next[0] > at.y} - int{next[2] > at.y}, 0, int{next[1] > at.y} - int{next[3] > at.y});
            int lowest = -1;
            for (int i = 0; i < 4; ++i)
                if (next[i] > at.y && (lowest < 0 || next[i] < next[lowest])) lowest = i;
            // A single step stays walkable from every side.
            if (lean.x != 0 && lean.z != 0 && at.y == own && next[lowest] == at.y + 1) {
                const auto rise = [&](const IVec3& step) { return top(at + step * 2) - top(at - step * 2); };
                lean = rise({lean.x, 0, 0}) >= rise({0, 0, lean.z}) ? IVec3(lean.x, 0, 0) : IVec3(0, 0, lean.z);
            }
            const bool in_corner = lean.x != 0 && lean.z != 0;
            if (lean == IVec3(0) || (!in_corner && at.y > own)) continue;
            Cell& cell = cells[index_of(at)];
            cell = in_corner ? Cell(material(at + column_sides[lowest]), cell.a(), rotation_toward(lean))
                             : Cell(material(at), cell.a(), rotation_toward(lean + IVec3(0, -1, 0)));
        }
    }

    /// Caves keep clear of the sea, of the bottom, and of the surface unless they may come out there.
    [[nodiscard]] bool may_hollow(const IVec3& at) const {
        if (at.y <= floor + 1) return false;
        if (at.y >= sea_top && columns.lets_caves_out(at)) return true;
        return at.y < top(at) - cave_roof &&
               std::ranges::all_of(column_sides, [&](const IVec3& step) { return at.y < top(at + step) - 1; });
    }

    void dig(const Caves& caves) {
        Tunnels hollows = find_tunnels(land, caves, box.origin);
        hollows.each(cells_of(IVec3(0)).grown(1), [&](const IVec3& at) {
            if (!may_hollow(at)) hollows.remove(at);
        });
        hollows.each(cells_of(IVec3(0)), [&](const IVec3& at) {
            const auto is_rock = [&](const IVec3& next) { return int{!hollows.contains(next) && next.y < top(next)}; };
            const auto along = [&](const IVec3& axis) { return is_rock(at + axis) - is_rock(at - axis); };
            IVec3 lean(along({1, 0, 0}), along({0, 1, 0}), along({0, 0, 1}));
            if (lean.x != 0 && lean.y != 0) lean.z = 0;
            Cell& cell = cells[index_of(at)];
            const bool in_edge = land.settings.smooth && std::abs(lean.x) + std::abs(lean.y) + std::abs(lean.z) == 2;
            cell = in_edge ? Cell(cell.a(), air, rotation_toward(lean)) : Cell();
        });
    }

    [[nodiscard]] bool has_room_for_caves() const {
        int highest = -1;
        lowest_layer.each([&](const IVec3& at) { highest = std::max(highest, top(at)); });
        return highest >= 0;
    }
};

}  // namespace

void add_ground(const Land& land, const Columns& columns, const SampleBox& box, std::span<Cell> cells) {
    Ground ground{land, columns, box, cells};
    if (columns.highest_top() < ground.base && ground.sea_top <= 0) return;
    for (int z = 0; z < chunk_size; ++z) ground.fill_rows(z);
    // Only past the endless depth can a sample under the deepest layer differ from the one that `fill_rows` took.
    const int thickness = ground.deepest_layer * box.stride > endless_depth
                              ? ground.deepest_layer
                              : (ground.deepest_layer + box.stride - 1) / box.stride;
    lowest_layer.each([&](const IVec3& at) {
        ground.add_layers(at, thickness);
        if (land.settings.smooth) ground.smooth_column(at);
    });
    if (land.settings.caves && box.stride == 1 && ground.has_room_for_caves()) ground.dig(*land.settings.caves);
}

}  // namespace chamfer::voxel
