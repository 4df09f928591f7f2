#include "physics/plane/character2d.hpp"

#include "support/expect.hpp"

namespace chamfer::test {
namespace {

using physics::Convex;
using physics::Point2;

struct Rubble2d final : physics::Surroundings {
    std::vector<physics::Piece> all;

    /// A closed room of cells, some of which hold a box, a slope or any triangle.
    explicit Rubble2d(std::mt19937& dice) {
        std::uniform_real_distribution<double> in_cell(0, 16);
        for (int i = 0; i < 14 * 10; ++i) {
            const IVec2 cell(i % 14, i / 14);
            const Point2 corner = cell * 16;
            std::vector<Point2> ring = physics::Area{corner, corner + 16.0}.corners();
            const auto kind = cell.x % 13 == 0 || cell.y % 9 == 0 ? 0 : dice() % 16;
            if (kind == 1) ring.erase(ring.begin() + static_cast<int>(dice() % 4));
            if (kind == 2) ring.resize(3);
            for (Point2& point : ring)
                if (kind == 2) point = corner + Point2{in_cell(dice), in_cell(dice)};
            if (kind < 3) all.push_back({Convex(ring), physics::Matter::solid, physics::solid_id(1, false)});
        }
    }

    void gather(const physics::Area& area, const physics::Filter2d& /*filter*/,
                std::vector<physics::Piece>& pieces) const override {
        std::ranges::copy_if(all, std::back_inserter(pieces),
                             [&](const auto& one) { return one.shape.box.touches(area); });
    }
    [[nodiscard]] Point2 travel(physics::SolidId /*solid*/, Point2 /*point*/) const override { return {}; }
};

/// By clipping the polygon to each side of the box in turn.
bool is_cut_by(std::vector<Point2> ring, const physics::Area& box) {
    for (int side = 0; side < 4; ++side) {
        const auto outside = [&](Point2 point) {
            return side < 2 ? box.min[side] - point[side] : point[side - 2] - box.max[side - 2];
        };
        std::vector<Point2> kept;
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const Point2 from = ring[i], to = ring[(i + 1) % ring.size()];
            if (outside(from) < 0) kept.push_back(from);
            if ((outside(from) < 0) != (outside(to) < 0))
                kept.push_back(glm::mix(from, to, outside(from) / (outside(from) - outside(to))));
        }
        ring = kept;
    }
    return !ring.empty();
}

}  // namespace

TEST(Character2d, NeverEndsInsideRubbleNorJumpsThroughItAndReplaysFromACopy) {
    static_assert(std::is_trivially_copyable_v<physics::Character2dState>);
    for (unsigned seed = 0; seed < 24; ++seed) {
        std::mt19937 dice(seed);
        const Rubble2d room(dice);
        const physics::Character2dSettings settings{.width = 7, .height = 11, .gravity = seed % 4 == 0 ? 0.0f : 900.0f};
        physics::Character2dState state{.base = {110, 80}};
        physics::Character2dWish wish;
        for (int step = 0; step < 300; ++step) {
            if (dice() % 20 == 0) wish.velocity = Vec2{dice() % 801, dice() % 801} - 400.0f;
            wish.jump = dice() % 15 == 0;
            physics::Character2dState copy = state;
            const Point2 before = state.base;
            physics::step_character2d(state, wish, settings, room, {}, 1.0 / 60);
            const physics::Area box = physics::box_of(settings).box.moved(state.base).grown(-0.01);
            for (const physics::Piece& piece : room.all)
                ASSERT_FALSE(piece.shape.box.touches(box) && is_cut_by(piece.shape.corners, box))
                    << seed << " " << step;
            ASSERT_TRUE(step == 0 || glm::distance(before, state.base) < 20) << seed << " " << step;
            ASSERT_LE(state.sink, 3.5 * 1.2 + 1);
            if (step % 10 != 0) continue;
            physics::step_character2d(copy, wish, settings, room, {}, 1.0 / 60);
            ASSERT_EQ(copy.feet(), state.feet());
        }
    }
}

TEST(JoinedOutline, OfRandomCellsIsTheirOpenSidesHoweverItIsCutUp) {
    std::mt19937 dice(3);
    std::set<std::pair<int, int>> cells;
    std::vector<Convex> shapes;
    for (int i = 0; i < 64; ++i) {
        if (dice() % 2 == 0) continue;
        const Point2 corner = IVec2(i % 8, i / 8) * 10;
        cells.emplace(i % 8, i / 8);
        shapes.emplace_back(physics::Area{corner, corner + 10.0}.corners());
    }
    int open_sides = 0;
    for (const auto& [x, y] : cells)
        for (const IVec2 way : {IVec2(1, 0), IVec2(-1, 0), IVec2(0, 1), IVec2(0, -1)})
            open_sides += cells.contains({x + way.x, y + way.y}) ? 0 : 1;
    double length = 0, area = 0;
    for (int i = 0; i < 16; ++i) {
        const Point2 corner = IVec2(i % 4, i / 4) * 25;
        for (const auto& [from, to] : physics::joined_outline(shapes, {corner, corner + 25.0})) {
            length += glm::distance(from, to);
            area += (from.x * to.y - from.y * to.x) / 2;
        }
    }
    EXPECT_NEAR(length, open_sides * 10, open_sides * 0.1);
    EXPECT_NEAR(area, static_cast<double>(cells.size()) * 100, 20);
}

}  // namespace chamfer::test
