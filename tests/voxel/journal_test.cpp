#include "support.hpp"

namespace chamfer::test {
namespace {

using Following = WorldTest;

TEST_F(Following, ItsChangesRedoAndUndoEveryKindOfEdit) {
    must(world->apply(edit::SetWrap{{64, 0, 0}}));
    must(world->apply(edit::SetGenerator{make_hills(*world)}));
    const CellBox box{{-32, -8, -4}, {31, 40, 35}};
    const Region start = must(world->copy(box));
    const auto reader = world->journal().follow({.cells = true});
    must(world->fill(cells_of({-1, 0, 0}), Cell::cube(brick)));
    must(world->fill(cells_of({-1, 0, 0}), Cell::cube(glass)));
    for (int i = 0; i < 20; ++i) {
        const IVec3 at = pick_in(box.grown(-6));
        must(world->set(at, pick_cell(leaves)));
        must(world->fill(CellBox::between(at, at + pick_in({IVec3(-5), IVec3(5)})), pick_cell(leaves)));
        must(world->paste(must(world->copy({at - 4, at})), pick_in(box.grown(-6)), i % 2 == 0));
        must(smooth(*world, {at - 3, at + 3}, Smoothing::fill));
    }
    const std::vector<Change> changes = reader->take();
    EXPECT_TRUE(reader->take().empty());

    Region redone = start;
    for (const Change& change : changes) {
        const auto& cells = std::get<CellsChanged>(change);
        ASSERT_NE(cells.before, cells.after);
        cells.box.each([&](const IVec3& at) {
            const IVec3 local = IVec3(floor_mod(at.x + 32, 64), at.y + 8, at.z + 4);
            ASSERT_EQ(std::exchange(redone[local], cells.after), cells.before);
        });
    }
    EXPECT_TRUE(redone.cells == must(world->copy(box)).cells);
    for (const Change& change : changes | std::views::reverse)
        must(world->fill(std::get<CellsChanged>(change).box, std::get<CellsChanged>(change).before));
    EXPECT_TRUE(start.cells == must(world->copy(box)).cells);
}

TEST_F(Following, AWholeChunkOfOneKindIsOneChange) {
    const auto reader = world->journal().follow({.cells = true});
    must(world->fill({IVec3(0), IVec3(63)}, Cell::cube(stone)));
    EXPECT_EQ(reader->take().size(), 8U);
}

TEST_F(Following, DroppedDataIsToldForJustTheCellsThatLostTheirMaterial) {
    must(world->apply(edit::SetWrap{{64, 0, 0}}));
    const CellBox box{{-6, -3, 28}, {5, 3, 35}}, filled{{-2, -1, 30}, {1, 1, 33}};
    must(world->fill(box, Cell::cube(stone)));
    must(world->set({0, 0, 32}, Cell(stone, brick)));
    box.each([&](const IVec3& at) { must(world->set_data(at, Value::Table{{"y", at.y}})); });
    const auto reader = world->journal().follow({.data = true});
    must(world->fill(filled, Cell::cube(brick)));
    std::set<IVec3, PositionOrder> dropped;
    for (const Change& change : reader->take()) {
        const auto& data = std::get<DataChanged>(change);
        EXPECT_TRUE(data.dropped && data.after.is_null() && data.before["y"] == Value(data.cell.y));
        dropped.insert(data.cell);
    }
    box.each([&](const IVec3& at) {
        const bool goes = filled.contains(at) && at != IVec3(0, 0, 32);
        EXPECT_EQ(world->data(at).is_null(), goes);
        EXPECT_EQ(dropped.contains(world->canonical(at)), goes);
    });
    must(world->apply(edit::Clear{}));
    EXPECT_TRUE(std::get<Restarted>(reader->take().at(0)).cleared);
    EXPECT_TRUE(world->data(box.min).is_null());
}

// Replays hash these boxes.
TEST_F(Following, TheLatest512BoxesAreExactAndOlderOnesAreJoinedByChunk) {
    must(world->set({70, 0, 0}, Cell::cube(stone)));
    must(world->set({40, 5, 0}, Cell::cube(stone)));
    const std::uint64_t start = world->journal().revision();
    must(world->set({41, 0, 0}, Cell::cube(stone)));
    must(world->set({1, 0, 0}, Cell::cube(stone)));
    std::vector<CellBox> expected{{{1, 0, 0}, {1, 0, 0}}, {{40, 0, 0}, {41, 5, 0}}};
    for (int z = 512; z > 0; --z)
        must(world->fill(expected.emplace_back(IVec3(0, 0, z), IVec3(1, 0, z)), Cell::cube(stone)));
    EXPECT_TRUE(world->journal().changes_since(start).boxes == expected);
}

}  // namespace
}  // namespace chamfer::test
