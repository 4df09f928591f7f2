#include "voxel/coarsen.hpp"

#include "voxel/fitting.hpp"

namespace chamfer::voxel {
namespace {

using Block = std::array<Cell, 8>;
/// From the bottom up, so that the material seen from above is the one that stays.
constexpr std::array upward_octants{0, 1, 4, 5, 2, 3, 6, 7};

/// By counting halves, which suits cubes and prisms.
Cell cube_or_prism_like(const Block& cells, const Materials& materials) {
    MaterialId solid = air, liquid = air;
    int solid_halves = 0, liquid_halves = 0;
    IVec3 lean(0);
    for (const int i : upward_octants)
        for (const Half half : both_halves) {
            const MaterialId id = cells[i].material(half);
            if (id == air) continue;
            const bool is_liquid = materials.traits(id).liquid;
            (is_liquid ? liquid : solid) = id;
            ++(is_liquid ? liquid_halves : solid_halves);
            if (!is_liquid) lean += corner_at(i) * 2 - 1;
        }
    const MaterialId rest = 2 * liquid_halves >= 16 - solid_halves ? liquid : air;
    // A thin floor stays, though as little matter elsewhere would only fatten what it is part of.
    if (solid_halves < (lean.y == -solid_halves ? 4 : 6)) return Cell::cube(rest);
    // A prism is matter that leans along two axes at once.
    const IVec3 amount = glm::abs(lean);
    const int least = amount.x <= amount.z && amount.x <= amount.y ? 0 : amount.z <= amount.y ? 2 : 1;
    if (solid_halves > 12 || std::min(amount[(least + 1) % 3], amount[(least + 2) % 3]) < 3) return Cell::cube(solid);
    lean[least] = 0;
    return {solid, rest, rotation_toward(glm::sign(lean))};
}

/// Which points of a block are solid and which liquid, as `Part::samples` has them.
struct Sampled {
    std::uint64_t solid = 0, liquid = 0;
    MaterialId solid_id = air, liquid_id = air;
    std::array<const Part*, 8> parts{};  ///< Of the cells that are solid in just one.

    Sampled(const Block& cells, const Materials& materials) {
        for (const int i : upward_octants) {
            for (const Half half : both_halves) {
                const MaterialId id = cells[i].material(half);
                if (id == air) continue;
                const bool is_liquid = materials.traits(id).liquid;
                const Part& part = part_of(cells[i], half);
                (is_liquid ? liquid_id : solid_id) = id;
                (is_liquid ? liquid : solid) |= std::uint64_t{part.coarse_samples} << 8 * i;
                if (!is_liquid) parts[i] = parts[i] == nullptr ? &part : nullptr;
            }
        }
    }

    [[nodiscard]] bool is_full(int i) const { return parts[i] == nullptr && (solid >> 8 * i & 255) != 0; }
    [[nodiscard]] bool is_open(int i) const { return parts[i] == nullptr && (solid >> 8 * i & 255) == 0; }
    [[nodiscard]] MaterialId rest() const {
        return 2 * std::popcount(liquid) >= std::popcount(~solid) ? liquid_id : air;
    }

    /// If it is all slopes on solid ground, the upright edges on which they reach half way up. Neighbours agree on
    /// those, and round up as a floor of cubes does, so no notch comes between them.
    [[nodiscard]] std::optional<unsigned> raised_edges() const {
        const auto is_slope = [&](int i) {
            return parts[i] == nullptr || (parts[i]->is_ground() && !std::ranges::contains(parts[i]->heights, 1));
        };
        unsigned raised = 0;
        for (int edge = 0; edge < 4; ++edge) {
            const int low = upward_octants[edge], high = low + 2;
            if (!is_slope(low) || !is_slope(high) || !(is_full(low) || is_open(high))) return std::nullopt;
            raised |= unsigned{is_full(low) || (parts[low] != nullptr && parts[low]->heights[edge] == 2)} << edge;
        }
        return raised;
    }

    /// Of equally near ones the largest, so that what is thin stays. What has no slant gets none.
    [[nodiscard]] Cell nearest_cell() const {
        const auto misfit = [&](std::uint64_t samples) {
            return 128 * std::popcount(samples ^ solid) - std::popcount(samples);
        };
        const bool slants = std::ranges::any_of(parts, [](const Part* one) { return one && one->slants(); });
        const Part& part = *std::ranges::min_element(
            all_parts(), {}, [&](const Part& one) { return one.slants() && !slants ? INT_MAX : misfit(one.samples); });
        if (misfit(part.samples) < std::min(misfit(0), misfit(~0ULL))) return cell_with(part, solid_id, rest());
        return Cell::cube(misfit(0) < misfit(~0ULL) ? rest() : solid_id);
    }
};

/// Each part has the state of the highest of its material.
Cell with_states_of(const Block& cells, Cell coarse) {
    for (const int i : upward_octants)
        for (const Half half : both_halves)
            for (const Half own : both_halves)
                if (coarse.material(own) != air && coarse.material(own) == cells[i].material(half))
                    coarse = coarse.with_state(own, cells[i].state_of(half));
    return coarse;
}

/// What the cells to be coarsened have that costs time.
struct Variety {
    bool shapes = false, states = false, models = false;

    void add(std::span<const Cell> cells, const Materials& materials) {
        for (const Cell cell : cells) {
            models |= materials.has_model(cell);
            shapes |= cell.split() && cell.shape() != CellShape::prism;
            states |= cell.state() != 0 || cell.state_b() != 0;
        }
    }
};

Cell most_like(Block& cells, const Materials& materials, const Variety& variety) {
    if (variety.models)
        for (Cell& cell : cells) cell = materials.without_models(cell);
    if (std::ranges::count(cells, cells[0]) == 8 && !(variety.shapes && cells[0].split())) return cells[0];
    Cell coarse;
    if (variety.shapes && std::ranges::any_of(cells, &Cell::split)) {
        const Sampled sampled(cells, materials);
        const std::optional<unsigned> raised = sampled.raised_edges();
        coarse = raised ? slope_cell(*raised, sampled.solid_id, sampled.rest()) : sampled.nearest_cell();
    } else {
        coarse = cube_or_prism_like(cells, materials);
    }
    return variety.states ? with_states_of(cells, coarse) : coarse;
}

}  // namespace

Chunk coarsen(const std::array<ChunkPtr, 8>& children, const Materials& materials) {
    std::vector<Cell> coarse(chunk_cells), fine(chunk_cells);
    Variety variety;
    for (const ChunkPtr& child : children) variety.add(child->palette(), materials);
    for (int child = 0; child < 8; ++child) {
        if (children[child]->empty()) continue;
        children[child]->unpack(fine);
        CellBox{IVec3(0), IVec3(chunk_size / 2 - 1)}.each([&](const IVec3& at) {
            Block cells;
            for (int i = 0; i < 8; ++i) cells[i] = fine[index_of(at * 2 + corner_at(i))];
            coarse[index_of(corner_at(child) * (chunk_size / 2) + at)] = most_like(cells, materials, variety);
        });
    }
    return Chunk(coarse);
}

Region coarsen(const Region& region, const Materials& materials) {
    Region coarse((region.size + 1) / 2);
    Variety variety;
    variety.add(region.cells, materials);
    coarse.box().each([&](const IVec3& at) {
        Block cells;
        for (int i = 0; i < 8; ++i)
            if (region.box().contains(at * 2 + corner_at(i))) cells[i] = region[at * 2 + corner_at(i)];
        coarse[at] = most_like(cells, materials, variety);
    });
    return coarse;
}

}  // namespace chamfer::voxel
