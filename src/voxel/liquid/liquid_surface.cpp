#include "voxel/liquid/liquid_surface.hpp"

#include "voxel/raycast.hpp"

namespace chamfer::voxel {
namespace {

/// Measured upright: of the sheet on a slope, and of the least that covers a slab.
constexpr float sheet_depth = 0.25f, film_depth = 0.04f;
/// What is left of its level where it goes over a brink.
constexpr float brink_share = 0.35f;

bool is_slope(const Basin& basin) {
    return basin.solid != nullptr && basin.solid->is_ground() && basin.solid->slants();
}

bool shares_liquid(const Basin& basin, int side, const Basin& next) {
    return next.liquid == basin.liquid && basin.opening(side, next) != 0;
}

/// The four cells round an upright edge: the given one, the next along X, the next along Z, and the one across.
struct EdgeRing {
    std::array<IVec3, 4> places;
    std::array<const Basin*, 4> basins{};
    unsigned wet = 1;  ///< A bit for each that the first's liquid is joined to,
    unsigned dry = 0;  ///< and for each that is empty and open to it.

    EdgeRing(Basins& all, const IVec3& at, int edge) {
        for (int i = 0; i < 4; ++i) {
            places[i] = at + IVec3((i & 1) * (edge & 1 ? 1 : -1), 0, (i >> 1) * (edge & 2 ? 1 : -1));
            basins[i] = &all[places[i]];
        }
        for (unsigned done = 0; done != wet;) {
            const int from = std::countr_zero(wet & ~done);
            done |= 1 << from;
            for (const int axis_bit : {1, 2}) {
                const int to = from ^ axis_bit, side = (axis_bit == 1 ? 0 : 4) + ((edge ^ from) & axis_bit ? 0 : 1);
                if (shares_liquid(*basins[from], side, *basins[to])) wet |= 1 << to;
                if (basins[to]->liquid == air && basins[from]->opening(side, *basins[to]) & eighths_on_floor(side))
                    dry |= 1 << to;
            }
        }
    }
};

LiquidCorner top_of_edge(Basins& basins, const IVec3& at, int edge, int cells_down) {
    const EdgeRing ring(basins, at, edge);
    struct Mean {
        float sum = 0;
        int count = 0;
    } standing, on_slopes;
    float least = -1, least_on_slopes = -1;
    bool pours = false, is_hit = false, ends_in_froth = false;
    for (int i = 0; i < 4; ++i) {
        if (!(ring.wet >> i & 1)) continue;
        const Basin& own = *ring.basins[i];
        if (!own.runs()) return {.is_at_source = true};
        const IVec3& place = ring.places[i];
        const Basin &above = basins[place + cell_up], &below = basins[place - cell_up];
        const bool has_ground = own.solid != nullptr && own.solid->is_ground();
        const float ground = has_ground ? static_cast<float>(own.solid->heights[edge ^ i]) / 2 : 0;
        if (shares_liquid(own, top_side, above)) {
            least = std::max(least, is_slope(own) && above.runs() ? ground + sheet_depth : 1);
            is_hit = true;
        } else if (own.drains_into(below)) {
            const bool is_sheet = below.runs() && is_slope(below) && cells_down > 0;
            const LiquidCorner foot = is_sheet ? top_of_edge(basins, place - cell_up, edge ^ i, cells_down - 1)
                                               : LiquidCorner{.height = 1 + brink_share * own.level()};
            least = std::max(least, foot.height - 1);
            ends_in_froth |= foot.is_churned;
            pours = true;
        } else {
            Mean& mean = is_slope(own) ? on_slopes : standing;
            mean = {mean.sum + own.level(), mean.count + 1};
            if (is_slope(own)) least_on_slopes = std::max(least_on_slopes, std::min(own.level(), ground + sheet_depth));
            if (ground == 0.5f) least = std::max(least, ground + film_depth);
        }
    }
    // A slope holds a level surface only as long as nothing runs off its foot.
    if (pours)
        least = std::max(least, least_on_slopes);
    else
        standing = {standing.sum + on_slopes.sum, standing.count + on_slopes.count};
    if (standing.count > 0)
        least = std::max(least, standing.sum / static_cast<float>(standing.count + std::popcount(ring.dry)));
    // Rounded, so that it is the same height from any cell's floor.
    return {.height = std::round(least * 512) / 512, .is_churned = ends_in_froth || (is_hit && standing.count > 0)};
}

}  // namespace

LiquidCorner liquid_top(Basins& basins, const IVec3& at, int edge) {
    return top_of_edge(basins, at, edge, 2);
}

float liquid_bottom(Basins& basins, const IVec3& at, int edge) {
    const Basin& below = basins[at - cell_up];
    if (!below.runs() || !shares_liquid(basins[at], bottom_side, below)) return 0;
    return liquid_top(basins, at - cell_up, edge).height - 1;
}

bool is_under_liquid(Basins& basins, const IVec3& at) {
    return shares_liquid(basins[at], top_side, basins[at + cell_up]);
}

bool is_falling_liquid(Basins& basins, const IVec3& at) {
    const Basin &own = basins[at], &below = basins[at - cell_up];
    return own.runs() && own.drains_into(below) && !is_slope(below);
}

std::optional<Immersion> immersion_at(const World& world, const Point& point, double most) {
    if (!is_addressable(point)) return std::nullopt;
    IVec3 at = glm::floor(point);
    const Cell cell = world.get(at);
    if (cell.empty()) return std::nullopt;
    const std::shared_ptr<const Materials> materials = world.materials();
    if (!materials->traits(cell.a()).liquid && !materials->traits(cell.b()).liquid) return std::nullopt;

    Basins basins(*materials, [&](const IVec3& chunk) { return world.chunk(chunk); });
    const Vec3 within = point - Point(at);
    Immersion found{.liquid = basins[at].liquid};
    for (bool is_first = true;; is_first = false, ++at.y) {
        const Basin& own = basins[at];
        LiquidTop top{{1, 1, 1, 1}};
        if (own.runs())
            for (int edge = 0; edge < 4; ++edge) top[edge] = liquid_top(basins, at, edge).height;
        if (own.runs() && is_first) {
            const Vec2 descent = top.descent();
            found.is_falling = is_falling_liquid(basins, at);
            const Vec2 way = glm::length(descent) > 1e-4f ? glm::normalize(descent) : Vec2(0);
            found.current = Vec3(way.x, found.is_falling ? -1 : 0, way.y) * (*materials)[own.liquid].flow->current;
        }
        const float height = top.at(within.x, within.z);
        found.depth = at.y + double{height} - point.y;
        const bool goes_on = own.range > 0 ? is_under_liquid(basins, at) : basins[at + cell_up].liquid != air;
        if (height < 1 || found.depth >= most || !goes_on) break;
    }
    return found.depth > 0 ? std::optional(found) : std::nullopt;
}

std::optional<Immersion> liquid_around(const World& world, const Point& point, double most) {
    std::optional<Immersion> found = immersion_at(world, point, most);
    if (!found) return found;
    const std::shared_ptr<const Materials> materials = world.materials();
    const Cell cell = materials->without_models(world.get(glm::floor(point)));
    found->liquid = cell.material(half_at(cell, glm::fract(point)));
    return materials->traits(found->liquid).liquid ? found : std::nullopt;
}

}  // namespace chamfer::voxel
