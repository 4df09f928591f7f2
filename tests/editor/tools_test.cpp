#include "editor/editing.hpp"
#include "editor/model/blocks.hpp"
#include "editor/model/materials.hpp"
#include "editor/view/gizmo.hpp"
#include "editor/view/picking.hpp"
#include "voxel/shape.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

class Building : public Editing {
protected:
    Building() { open(); }

    /// Of the ground, by a ray from above.
    [[nodiscard]] float height_at(float x, float z) const {
        workspace->finish_gesture();
        return hit_ground(workspace->world(), {{x, 50, z}, {0, -1, 0}})->position.y;
    }
};

TEST_F(Building, ABoxOfRampsIsOneSlopeWhicheverWayItFaces) {
    for (const IVec3& facing : {IVec3(1, 0, 0), IVec3(-1, 0, 0), IVec3(0, 0, 1), IVec3(0, 0, -1)}) {
        must(build_box(*workspace, {{-2, 0, -2}, {1, 2, 1}}, {"stone", BrushShape::ramp, facing}));
        for (const float along : {-1.7f, -0.4f, 0.6f, 1.5f})
            EXPECT_NEAR(height_at(along * facing.x + 0.3f * facing.z, along * facing.z + 0.3f * facing.x),
                        std::min(along + 2, 3.0f), 1e-3);
        workspace->undo();
    }
}

TEST_F(Building, ShapesAreSavedInASceneOfTheSecondVersion) {
    must(build_box(*workspace, {{0, 0, 0}, {2, 2, 0}}, {"stone", BrushShape::stair, {1, 0, 0}}));
    for (const float x : {0.2f, 0.7f, 1.2f, 2.7f}) EXPECT_NEAR(height_at(x, 0.5f), std::ceil(2 * x) / 2, 1e-4);
    must(workspace->documents.save());
    const Path file = folder / workspace->documents.scene_file();
    EXPECT_EQ(must(read_json(file))["version"], Value(2));
    EXPECT_EQ(must(scene::read_blocks(must(read_json(file))["blocks"])).at({2, 2, 0}).shape, voxel::CellShape::stair);
    workspace->undo();
    must(workspace->documents.save());
}

TEST_F(Building, PlacingAgainstACutFillsTheOtherHalf) {
    must(place_block(*workspace, {0, 0, 0}, voxel::Half::a, {"stone", BrushShape::ramp}));
    workspace->sync();
    const auto hit = hit_ground(workspace->world(), {{0.5, 5, 0.5}, {0, -1, 0}});
    must(place_block(*workspace, hit->place_cell, hit->place_half, {"wood"}));
    workspace->sync();
    EXPECT_EQ(lua("world.get(0, 0, 0).a, world.get(0, 0, 0).b"), "stone\twood");
}

TEST_F(Building, FillPoursIntoAHollowAndRefusesOpenAir) {
    must(build_box(*workspace, {{0, 0, 0}, {4, 3, 4}}, {"stone"}));
    must(build_box(*workspace, {{1, 1, 1}, {3, 3, 3}}, {}));
    must(flood(*workspace, {2, 2, 2}, voxel::Half::a, "wood"));
    EXPECT_EQ(height_at(1.5, 3.5), 3);
    must(flood(*workspace, {0, 0, 0}, voxel::Half::a, "wood"));
    workspace->finish_gesture();
    EXPECT_EQ(lua("world.get(4, 3, 4).a"), "wood");
    EXPECT_CONTAINS(refusal(flood(*workspace, {2, 3, 9}, voxel::Half::a, "wood")), "close it off");
    EXPECT_CONTAINS(refusal(build_box(*workspace, {IVec3(0), IVec3(999)}, {"stone"})), "at most");
    EXPECT_EQ(workspace->documents.history.done().size(), 2);
}

TEST_F(Building, SmoothingMakesARampOfAStepAndTurningTurnsIt) {
    must(build_box(*workspace, {{0, 0, 0}, {5, 0, 4}}, {"stone"}));
    must(build_box(*workspace, {{3, 1, 0}, {5, 1, 4}}, {"stone"}));
    must(smooth_box(*workspace, {{1, 0, 1}, {4, 2, 3}}, voxel::Smoothing::fill));
    EXPECT_NEAR(height_at(2.25, 2.5), 1.25, 1e-3);
    for (int i = 0; i < 2; ++i) must(turn_prism(*workspace, {2, 1, 2}, 1, {}));
    EXPECT_NEAR(height_at(2.25, 2.5), 1.75, 1e-3);
}

TEST_F(Building, ALineHasNoGapsAndPastesTurned) {
    must(build_line(*workspace, {0, 0, 0}, {3, 3, 0}, {"stone"}));
    Clipping clipping = must(copy_box(*workspace, {{0, 0, 0}, {3, 3, 0}}));
    clipping.region = voxel::rotated(clipping.region, voxel::rotation_about(1, 1));
    must(paste_clipping(*workspace, clipping, {10, 0, 0}));
    for (const float i : {0.0f, 1.0f, 2.0f, 3.0f}) {
        EXPECT_EQ(height_at(i + 0.5f, 0.5f), i + 1);
        EXPECT_EQ(height_at(10.5f, 3.5f - i), i + 1);
    }
}

TEST_F(Building, AStampBringsItsMaterialsAlong) {
    SKIP_WITHOUT_CORPUS();
    std::filesystem::copy_file(corpus("vox/chr_mayor.vox"), folder / "mayor.vox");
    must(paste_clipping(*workspace, must(read_stamp(*workspace, "mayor.vox")), {0, 0, 0}));
    must(workspace->save());
    const Value expected = must(read_json(corpus("vox/expected.json")))["cases"]["chr_mayor.vox"];
    EXPECT_EQ(Value(open().documents.level().size()), expected["placed_voxels"]);
    const auto materials = workspace->world().materials();
    EXPECT_EQ(Value(materials->size() - 3), expected["colours"]);
    for (std::size_t id = 1; id < materials->size(); ++id) EXPECT_FALSE((*materials)[id].placeholder);
}

TEST_F(Building, RenamingAMaterialTakesItsCellsAlong) {
    must(build_box(*workspace, {{0, 0, 0}, {2, 0, 0}}, {"wood"}));
    EXPECT_CONTAINS(refusal(rename_material(workspace->documents, workspace->world(), "wood", "stone")), "already");
    must(rename_material(workspace->documents, workspace->world(), "wood", "oak"));
    must(workspace->save());
    EXPECT_FALSE((bytes() + bytes("materials.json")).contains("wood"));
    open();
    EXPECT_EQ(lua("world.get(2, 0, 0).a"), "oak");
}

class Handling : public Editing {
protected:
    Handling() {
        write_entities(
            R"({"id": 1, "mesh": {"shape": "sphere"}}, {"id": 2, "transform": {"position": [4, 0, 0]}, "mesh": {}},
                          {"id": 3, "transform": {"position": [0, 3, 0]}, "light": {}})");
        open();
    }

    [[nodiscard]] Vec2 pixel(const Vec3& point) const { return *view.project(point); }
    [[nodiscard]] EntityId picked(const Vec3& point) const {
        const draw::Frame frame = workspace->frame();
        return pick(view, pixel(point), frame, outlines_of(workspace->scene(), frame), 10);
    }
    /// Between two offsets from the gizmo, in its own radii.
    void drag(GizmoMode mode, const Vec3& from, const Vec3& to, const Snapping& snapping = {}) const {
        const Gizmo gizmo = *Gizmo::of_selection(*workspace, mode, false);
        const std::vector<Handle> handles = gizmo.handles(view);
        const Handle* handle = gizmo.handle_at(handles, pixel(gizmo.origin + Point(from * radius(gizmo.origin))));
        ASSERT_NE(handle, nullptr);
        GizmoDrag(*workspace, gizmo, *handle, pixel(gizmo.origin + Point(from * radius(gizmo.origin))))
            .update(*workspace, view, pixel(gizmo.origin + Point(to * radius(gizmo.origin))), snapping);
        workspace->finish_gesture();
    }
    [[nodiscard]] float radius(const Vec3& at) const { return Gizmo().radius_px * view.pixel_length(at); }

    View view{ViewCamera().camera(), {100, 50}, {800, 600}};
};

TEST_F(Handling, AClickPicksWhatIsSeenThere) {
    EXPECT_EQ(picked({0, 0, 0}), EntityId{1});
    EXPECT_EQ(picked({4.4, 0.4, 0.4}), EntityId{2});
    EXPECT_EQ(picked({0, 3, 0}), EntityId{3});
    EXPECT_EQ(picked(view.camera.rotation * Vec3(0.42, 0.42, 0)), EntityId());
    const IVec3 between = glm::floor(view.camera.position / 2.0);
    must(build_box(*workspace, {between - 1, between + 1}, {"stone"}));
    workspace->finish_gesture();
    EXPECT_EQ(picked({0, 0, 0}), EntityId());
}

TEST_F(Handling, AnAxisFollowsThePointerAndSnapsToTheGrid) {
    workspace->selection = {{2}};
    const float reach = radius({4, 0, 0});
    drag(GizmoMode::move, {0, 0.8, 0}, {0, 1.8, 0});
    EXPECT_LT(glm::distance(position(2), Vec3(4, reach, 0)), 1e-3);
    drag(GizmoMode::move, {0, 0.8, 0}, {0, 0.9, 0}, {.distance = 1});
    EXPECT_EQ(position(2), Vec3(4, std::round(reach * 1.1f), 0));
}

TEST_F(Handling, SeveralTurnAndScaleAboutTheirMiddle) {
    workspace->selection = {{1}, {2}};
    drag(GizmoMode::scale, {0.8, 0, 0}, {1.6, 0, 0}, {.scale = 0.5});
    EXPECT_EQ(position(1), Vec3(-2, 0, 0));
    EXPECT_EQ(workspace->scene().get<scene::Transform>({2})->scale, Vec3(2, 1, 1));
    view.camera = ViewCamera{.pivot = {2, 0, 0}, .yaw = 0, .pitch = -1.4f}.camera();
    drag(GizmoMode::rotate, {0.707, 0, 0.707}, {0.707, 0, -0.707}, {.degrees = 15});
    EXPECT_EQ(position(2), Vec3(2, 0, -4));
    EXPECT_EQ(workspace->written({2})["transform"]["rotation"], Value(Value::List{0, 90, 0}));
}

TEST_F(Handling, TheFlatViewPicksASpriteAndHasYRunningDown) {
    std::filesystem::copy_file(source_path("samples/blocks/art/stone.png"), folder / "stone.png");
    const EntityId sprite = create_entity(*workspace, must(entity_for_asset(workspace->scene(), "stone.png", true)));
    set(sprite.value, "transform", {"position"}, Value::List{40, 20, 0});
    view.camera = ViewCamera{.distance = 300, .is_flat = true}.camera();
    EXPECT_EQ(pixel({40, 20, 0}), Vec2(100 + 400 + 80, 50 + 300 + 40));
    const std::vector<Outline> outlines = flat_outlines_of(workspace->scene(), workspace->game().painter);
    EXPECT_EQ(pick(view, pixel({52, 32, 0}), {}, outlines, 10), sprite);
    EXPECT_EQ(pick(view, pixel({30, 32, 0}), {}, outlines, 10), EntityId());
}

TEST(ViewCamera, ZoomsAtThePointerAndLooksWithoutMoving) {
    ViewCamera camera;
    const View before{camera.camera(), {0, 0}, {640, 480}};
    const Vec3 anchor = *meet_plane(before.ray_through({500, 100}), camera.pivot, before.camera.forward());
    camera.zoom(before, {500, 100}, 3);
    EXPECT_LT(glm::distance(*View{camera.camera(), {0, 0}, {640, 480}}.project(anchor), Vec2(500, 100)), 0.01);
    const Point eye = camera.camera().position;
    camera.look({1, 0.3});
    EXPECT_LT(glm::distance(camera.camera().position, eye), 1e-4);
}

}  // namespace
}  // namespace chamfer::test
