#include "editor/model/sculpting.hpp"

#include "core/hash.hpp"
#include "editor/model/cell_writer.hpp"
#include "voxel/fitting.hpp"

namespace chamfer::editor {
namespace {

/// How far past the brush the ground may follow it, and how far up and down it is looked for.
constexpr int sculpt_skirt = 12, sculpt_reach = 48;

class Sculptor {
public:
    Sculptor(CellWriter& writer, const IVec3& middle, int radius, voxel::MaterialId material)
        : writer_(writer),
          materials_(writer.world().materials()),
          middle_(middle),
          radius_(radius),
          half_(radius + sculpt_skirt),
          side_(2 * half_ + 1),
          material_(material),
          before_(1UZ * side_ * side_, INT32_MAX) {
        each_column([&](const IVec2& column) {
            const Ground& ground = grounds_.emplace_back(ground_at(column));
            for (int edge = 0; edge < 4; ++edge) {
                int& height = before_[index(column + IVec2(edge % 2, edge / 2))];
                height = std::min(height, ground.heights[edge]);
            }
        });
        after_ = before_;
    }

    /// `change(height, corner)` gives the new height of each corner under the brush.
    void reshape(const auto& change) {
        std::vector<IVec2> moved;
        each_column([&](const IVec2& corner) {
            if (!is_under_brush(corner)) return;
            after_[index(corner)] = change(before_[index(corner)], corner);
            if (after_[index(corner)] != before_[index(corner)]) moved.push_back(corner);
        });
        for (std::size_t next = 0; next < moved.size(); ++next) drag_neighbours(moved[next], moved);
        std::size_t count = 0;
        each_column([&](const IVec2& column) { rebuild(column, grounds_[count++]); });
    }

    [[nodiscard]] int mean_round(const IVec2& corner) const {
        double sum = 0;
        for (int i = 0; i < 25; ++i) sum += before_[index(corner + IVec2(i % 5 - 2, i / 5 - 2))];
        return static_cast<int>(std::floor(sum / 25 + 0.5));
    }

    void paint() {
        each_top([&](const IVec3& at, voxel::Cell cell) {
            const auto painted = [&](voxel::MaterialId id) { return is_ground(id) ? material_ : id; };
            writer_.put(at, cell.with_materials(painted(cell.a()), painted(cell.b())));
        });
    }

    /// The same cells are chosen at each touch, so a stroke does not thicken it.
    void scatter(std::uint64_t seed) {
        each_top([&](const IVec3& at, voxel::Cell cell) {
            const IVec3 over = at + IVec3(0, 1, 0);
            if (!cell.split() && writer_.world().get(over).empty() && mix(mix(seed, at.x), at.z) % 8 == 0)
                writer_.put(over, voxel::Cell::cube(material_));
        });
    }

private:
    struct Ground {
        int top = 0;  ///< Its highest cell.
        std::array<int, 4> heights{};
        voxel::MaterialId surface = voxel::air;  ///< Air if none was found.
    };

    /// Columns and corners are counted from the middle.
    void each_column(const auto& visit) const {
        for (int z = -half_; z < half_; ++z)
            for (int x = -half_; x < half_; ++x) visit(IVec2(x, z));
    }
    void each_top(const auto& visit) const {
        std::size_t count = 0;
        each_column([&](const IVec2& column) {
            const Ground& ground = grounds_[count++];
            const IVec3 at = place_of(column, ground.top);
            if (ground.surface != voxel::air && is_under_brush(Vec2(column) + 0.5f)) visit(at, writer_.world().get(at));
        });
    }
    [[nodiscard]] std::size_t index(const IVec2& corner) const { return (corner.y + half_) * side_ + corner.x + half_; }
    [[nodiscard]] IVec3 place_of(const IVec2& column, int y) const {
        return {middle_.x + column.x, y, middle_.z + column.y};
    }
    [[nodiscard]] bool is_under_brush(const Vec2& point) const {
        return glm::length(point) <= static_cast<float>(radius_);
    }
    [[nodiscard]] bool is_ground(voxel::MaterialId id) const {
        return materials_->traits(id).collides && !materials_->traits(id).model;
    }

    /// The top of the solid run that is nearest under the brush, so that neither a crown of leaves nor a roof counts.
    [[nodiscard]] Ground ground_at(const IVec2& column) const {
        const auto is_solid = [&](int y) {
            const voxel::Cell cell = writer_.world().get(place_of(column, y));
            return is_ground(cell.a()) || is_ground(cell.b());
        };
        int top = middle_.y - 1;
        while (top < middle_.y + sculpt_reach && is_solid(top + 1)) ++top;
        while (top > middle_.y - sculpt_reach && !is_solid(top)) --top;
        // Where there is nothing, the editor's own floor is the ground.
        if (!is_solid(top)) return {.top = std::min(middle_.y, 0) - 1, .heights = level_at(std::min(middle_.y, 0))};
        const voxel::Cell cell = writer_.world().get(place_of(column, top));
        const voxel::Half half = is_ground(cell.a()) ? voxel::Half::a : voxel::Half::b;
        Ground ground{top, level_at(top + 1), cell.material(half)};
        for (int edge = 0; edge < 4 && !is_ground(cell.material(voxel::other(half))); ++edge)
            ground.heights[edge] = top + voxel::part_of(cell, half).heights[edge] / 2;
        return ground;
    }
    static std::array<int, 4> level_at(int height) { return {height, height, height, height}; }

    /// Keeps the ground round a corner that has moved as gentle as it was, or as a ramp.
    void drag_neighbours(IVec2 corner, std::vector<IVec2>& moved) {
        const int height = after_[index(corner)], was = before_[index(corner)];
        for (int i = 0; i < 9; ++i) {
            const IVec2 next = corner + IVec2(i % 3 - 1, i / 3 - 1);
            if (std::max(std::abs(next.x), std::abs(next.y)) >= half_) continue;
            const int step = std::max(std::abs(before_[index(next)] - was), 1);
            int& beside = after_[index(next)];
            const int wanted = height > was ? std::max(beside, height - step) : std::min(beside, height + step);
            // One that has gone the other way stays, or two could drag each other for ever.
            if (wanted == beside || (beside - before_[index(next)]) * (height - was) < 0) continue;
            beside = wanted;
            moved.push_back(next);
        }
    }

    void rebuild(const IVec2& column, const Ground& ground) {
        std::array<int, 4> heights{};
        bool has_moved = false;
        int old_highest = INT32_MIN;
        for (int edge = 0; edge < 4; ++edge) {
            const std::size_t corner = index(column + IVec2(edge % 2, edge / 2));
            heights[edge] = after_[corner];
            has_moved |= after_[corner] != before_[corner];
            old_highest = std::max(old_highest, before_[corner]);
        }
        // What stands well over the ground round it, as a trunk or a wall does, is left.
        if (!has_moved || ground.top > old_highest) return;
        const int floor = std::max(std::ranges::min(heights), std::ranges::max(heights) - 1);
        unsigned raised = 0;
        for (int edge = 0; edge < 4; ++edge) raised |= unsigned{heights[edge] > floor} << edge;
        const int top = raised != 0 ? floor : floor - 1;

        const auto old = [&](int y) { return writer_.world().get(place_of(column, y)); };
        const voxel::MaterialId surface = ground.surface != voxel::air ? ground.surface : material_;
        const voxel::Cell under = old(ground.top - 1), over = old(ground.top + 1);
        const voxel::MaterialId filling = !under.split() && is_ground(under.a()) ? under.a() : surface;
        const bool is_sunk = !over.split() && materials_->traits(over.a()).liquid;
        const auto open = [&](int y) { return is_sunk && (y <= ground.top || old(y) == over) ? over.a() : voxel::air; };
        const bool has_plant = materials_->has_model(over) && !materials_->traits(over.a()).collides;
        const int lowest = std::min(top, ground.top + (ground.surface == voxel::air ? 1 : 0));
        for (int y = lowest; y <= std::max(top, ground.top + (has_plant ? 1 : 0)); ++y) {
            const voxel::Cell cube = voxel::Cell::cube(y < top ? filling : y == top ? surface : open(y));
            if (y < 0 && ground.surface == voxel::air) continue;
            writer_.put(place_of(column, y),
                        y == top && raised != 0 ? voxel::slope_cell(raised, surface, open(y)) : cube);
        }
    }

    CellWriter& writer_;
    std::shared_ptr<const voxel::Materials> materials_;
    IVec3 middle_;
    int radius_, half_, side_;
    voxel::MaterialId material_;
    std::vector<Ground> grounds_;      ///< In the order of `each_column`.
    std::vector<int> before_, after_;  ///< The heights of the corners.
};

}  // namespace

Result<> sculpt(Workspace& workspace, const SculptBrush& brush, const IVec3& middle, int level,
                const std::string& material) {
    constexpr std::array labels{"Raise", "Lower", "Flatten", "Smooth ground", "Paint ground", "Scatter"};
    CellWriter writer(workspace, labels.at(std::to_underlying(brush.how)));
    const int radius = std::clamp(brush.radius, 1, max_sculpt_radius), side = 2 * (radius + sculpt_skirt);
    TRY(writer.check_room(3LL * side * side));
    Sculptor sculptor(writer, middle, radius, TRY(writer.id_of(material)));
    const auto toward = [](int height, int goal) { return std::clamp(goal, height - 1, height + 1); };
    switch (brush.how) {
    case Sculpt::raise: sculptor.reshape([](int height, const IVec2&) { return height + 1; }); break;
    case Sculpt::lower: sculptor.reshape([](int height, const IVec2&) { return height - 1; }); break;
    case Sculpt::flatten: sculptor.reshape([&](int height, const IVec2&) { return toward(height, level); }); break;
    case Sculpt::smooth:
        sculptor.reshape([&](int height, const IVec2& corner) { return toward(height, sculptor.mean_round(corner)); });
        break;
    case Sculpt::paint: sculptor.paint(); break;
    case Sculpt::scatter: sculptor.scatter(hash_text(material)); break;
    }
    return {};
}

}  // namespace chamfer::editor
