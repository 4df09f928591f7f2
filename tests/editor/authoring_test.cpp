#include "editor/driving.hpp"
#include "editor/model/name_lists.hpp"
#include "editor/view/grips.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/model.hpp"
#include "scene/particles.hpp"
#include "scene/physics/body.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

class Authoring : public Driving {
protected:
    static constexpr const char* machine_name = "hero.machine.json";

    void write_hero(std::string_view more = "") const {
        std::filesystem::copy_file(source_path("samples/playground/hero.glb"), folder / "hero.glb");
        write_json(machine_name, R"({"version": 1, "states": [{"name": "idle"}, {"name": "walk"}, {"name": "run"}],
            "transitions": [{"from": ["idle", "run"], "to": "walk", "when": ["go"]}, {"from": ["walk"], "to": "run", "when": ["ended"]}]})");
        write_entities(fmt::format(
            R"({{"id": 1, "model": {{"source": "hero.glb"}}, "animator": {{"machine": "hero.machine.json"}}}}{})",
            more));
    }
    MachineEdits edits() { return {workspace->documents, machine_name}; }
    Value machine() { return *must(workspace->documents.get(machine_name)); }
    static Value json(std::string_view text) { return must(parse_json(text)); }
    [[nodiscard]] const scene::Animator& animator(std::uint64_t id = 1) const {
        return *workspace->scene().get<scene::Animator>({id});
    }
    [[nodiscard]] std::size_t steps() const { return workspace->documents.history.done().size(); }

    /// Takes the grip that is at one point to another, as one gesture.
    void pull(std::uint64_t entity, const Point& from, const Pull& how, bool is_flat = false) const {
        const Rigging rigging = rigging_of(*workspace, {entity}, is_flat);
        const auto grip = std::ranges::find_if(
            rigging.grips, [&](const Grip& one) { return glm::distance(one.position, from) < 1e-3; });
        ASSERT_NE(grip, rigging.grips.end()) << "no grip is at " << from.x << " " << from.y << " " << from.z;
        must(grip->pull(*workspace, {entity}, how));
        workspace->finish_gesture();
    }
    [[nodiscard]] std::vector<double> numbers(std::uint64_t entity, const char* component, const char* field) const {
        const Value& value = workspace->written({entity})[component][field];
        std::vector<double> all;
        for (const Value& part : value.list().empty() ? Value::List(1, value) : value.list())
            all.push_back(part.number_or(-999));
        return all;
    }

    void start(int lower_tab = assets_tab) {
        must(interface.load_fonts());
        ImGui::GetIO().DisplaySize = {1400, 900};
        panels = std::make_unique<Editor>(jobs, open(), interface, console);
        workspace->selection = {{1}};
        panels->desk.lower_tab = lower_tab;
        frames(3);
    }
    void draw() override { panels->draw(); }
    /// The box round what is drawn in a colour, beyond a corner.
    [[nodiscard]] std::pair<Vec2, Vec2> box_of(ImU32 color, const Vec2& beyond = Vec2(0),
                                               const Vec2& before = Vec2(1e4)) const {
        Vec2 least(1e9), most(-1e9);
        for (const render::Overlay::Vertex& vertex : interface.overlay().vertices) {
            if (vertex.color != color || glm::clamp(vertex.position, beyond, before) != vertex.position) continue;
            least = glm::min(least, vertex.position);
            most = glm::max(most, vertex.position);
        }
        if (least.x > most.x) throw std::runtime_error("nothing there has that colour");
        return {least, most};
    }

    std::unique_ptr<Editor> panels;
};

TEST_F(Authoring, RenamingAndRemovingStatesKeepsTheMachineWhole) {
    write_hero();
    open();
    const Value first = machine();
    must(edits().rename_state("walk", "歩く"));
    EXPECT_EQ(machine()["states"].at(1), json(R"({"name": "歩く", "clip": "walk"})"));
    EXPECT_EQ(machine()["transitions"].at(0)["to"], "歩く");
    EXPECT_EQ(machine()["transitions"].at(1)["from"], json(R"(["歩く"])"));
    EXPECT_CONTAINS(refusal(edits().rename_state("run", "idle")), "two states");
    EXPECT_CONTAINS(refusal(edits().set("", {"transitions", 0UZ, "when", 0UZ}, "a b")), "not a condition");

    must(edits().add_transition(any_state, "idle"));
    const auto places = layout_of(must(anim::parse_machine(machine(), "")));
    must(edits().remove_state("run"));
    EXPECT_EQ(machine()["transitions"],
              json(R"([{"from": ["idle"], "to": "歩く", "when": ["go"]}, {"to": "idle", "when": ["idle"]}])"));
    EXPECT_EQ(layout_of(must(anim::parse_machine(machine(), ""))).at("歩く"), places.at("歩く"));
    must(edits().remove_state("idle"));
    EXPECT_TRUE(machine()["transitions"].list().empty());
    EXPECT_CONTAINS(refusal(edits().remove_state("歩く")), "needs a state");
    workspace->undo();
    EXPECT_EQ(machine(), first);
}

TEST_F(Authoring, AGamePlaysTheUnsavedMachineAndFollowsItsEdits) {
    write_hero();
    const std::string on_disk = bytes(machine_name);
    open();
    EXPECT_EQ(must(edits().add_state("wave", {0, 9})), "wave");
    must(edits().start_in("wave"));
    must(edits().add_to_blend("walk", "run"));
    must(workspace->play());
    step(2);
    EXPECT_EQ(animator().state, "wave");
    const float phase = animator().mixer->current()->phase();
    must(edits().move_state("wave", {4, 4}));
    step(1);
    EXPECT_GT(animator().mixer->current()->phase(), phase);

    must(edits().add_transition("wave", "walk"));
    must(edits().set("", {"transitions", 2UZ, "when"}, {}));
    step(1);
    EXPECT_EQ(animator().state, "walk");
    EXPECT_EQ(animator().mixer->current()->motion().clips.size(), 2);
    workspace->stop(false);
    EXPECT_EQ(bytes(machine_name), on_disk);
    must(edits().remove_from_blend("walk", 0));
    must(workspace->save());
    const anim::MachineFile saved = must(anim::read_machine(folder / machine_name)).file;
    EXPECT_EQ(saved.transitions.size(), 2);
    EXPECT_EQ(saved.layout.at("wave"), Vec2(0, 9));
    EXPECT_EQ(clips_of(saved.states[2]), std::vector<std::string>{"run"});
}

TEST_F(Authoring, AMachineIsMadeForAModelOrCopiedFromTheStockOne) {
    write_hero(R"(, {"id": 2, "name": "Hero", "model": {"source": "hero.glb"}, "animator": {"clip": "run"}},
        {"id": 3, "name": "a/b", "model": {"source": "hero.glb"}, "animator": {}, "character": {}},
        {"id": 4, "name": "statue", "model": {"source": "hero.glb"}})");
    open();
    for (const std::uint64_t id : {2, 3, 4}) {
        must(make_machine(*workspace, {id}));
        workspace->finish_gesture();
        EXPECT_EQ(animator(id).state, "idle");
        EXPECT_EQ(animator(id).machine->file.states.size(), id == 3 ? 10 : 1);
    }
    EXPECT_EQ(workspace->written({2})["animator"], json(R"({"machine": "hero_2.machine.json"})"));
    EXPECT_EQ(steps(), 3);
}

TEST_F(Authoring, FieldsThatNameThingsOfferThoseThatThereAre) {
    write_hero(R"(, {"id": 2, "parent": 1, "attachment": {}})");
    open();
    const auto offered = [&](std::uint64_t entity, const char* component, const char* field, bool for_keys = false) {
        const FieldNaming naming = naming_of(must(workspace->scene().pool(component))->type, field);
        return list_names(*workspace, for_keys ? naming.keys : naming.values, {entity});
    };
    using Texts = std::vector<std::string>;
    EXPECT_EQ(offered(1, "animator", "clip").back(), "wave");
    EXPECT_EQ(offered(1, "animator", "clips", true), (Texts{"idle", "walk", "run"}));
    EXPECT_TRUE(std::ranges::contains(offered(2, "attachment", "joint"), "hand.L"));
    EXPECT_TRUE(std::ranges::contains(offered(1, "model", "nodes", true), "scarf"));
    EXPECT_EQ(offered(2, "animator", "clip"), Texts());
    EXPECT_EQ(list_names(*workspace, Names::materials, {}), (Texts{"stone", "wood"}));
    for (const std::string& foot : offered(1, "animator", "feet")) set(1, "animator", {"feet"}, Value::List(1, foot));
    EXPECT_GT(steps(), 8);
    EXPECT_EQ(workspace->faults(), Texts());
}

TEST_F(Authoring, APulledFaceIsWhereThePhysicsThenFindsIt) {
    write_entities(R"({"id": 1, "transform": {"position": [10, 20, 0], "rotation": [0, 90, 0], "scale": [1, 1, 2]},
                       "mesh": {}, "body": {"motion": "static"}},
        {"id": 2, "transform": {"position": [0, 40, 0], "scale": [2, 2, 2]}, "body": {"motion": "static", "shape": "capsule", "radius": 0.5, "height": 2}})");
    open();
    const auto met = [&](const Point& from, const Vec3& way) {
        return workspace->scene().system<scene::BodySystem>().space.raycast(from, way, 100, {}).value().position;
    };
    pull(1, {11, 20, 0}, {.to = {14, 20, 0}});
    EXPECT_NEAR(met({30, 20, 0}, {-1, 0, 0}).x, 14, 1e-3);
    EXPECT_NEAR(met({0, 20, 0}, {1, 0, 0}).x, 9, 1e-3);
    pull(1, {11.5, 20.5, 0}, {.to = {11.5, 21.4, 0}, .snap = 1, .is_mirrored = true});
    EXPECT_EQ(numbers(1, "body", "size"), (std::vector{1.0, 3.0, 2.5}));
    EXPECT_NEAR(met({10, 0, 0}, {0, 1, 0}).y, 18.5, 1e-3);
    pull(2, {0, 42, 0}, {.to = {0, 43, 0}});
    pull(2, {0, 40, -1}, {.to = {0, 40, -1.5}});
    EXPECT_NEAR(met({0, 50, 0}, {0, -1, 0}).y, 43, 1e-3);
    EXPECT_NEAR(met({-9, 40, 0}, {1, 0, 0}).x, -1.5, 1e-3);
    EXPECT_EQ(steps(), 4);
}

TEST_F(Authoring, LightsAndCharactersArePulledWithinTheirLimits) {
    write_entities(
        R"({"id": 1, "transform": {"scale": [3, 3, 3]}, "light": {"range": 2, "cone": 60}}, {"id": 2, "character": {}},
                      {"id": 3, "transform": {"scale": [0, 1, 1]}, "light": {}})");
    open();
    pull(1, {1, 0, -std::sqrt(3.0)}, {.to = {5, 0, -5}});
    EXPECT_EQ(numbers(1, "light", "cone"), std::vector{90.0});
    pull(1, {0, 0, -2}, {.to = {0, 0, 7}});
    EXPECT_EQ(numbers(1, "light", "range"), std::vector{0.1});
    pull(2, {0, 1.8, 0}, {.to = {0, 1.25, 0}});
    EXPECT_EQ(numbers(2, "character", "height"), std::vector{1.25});
    EXPECT_TRUE(rigging_of(*workspace, {3}, false).grips.empty());
}

TEST_F(Authoring, TheMouseLinksMovesAndRemovesStates) {
    write_hero();
    start(machine_tab);
    const Value first = machine();
    const Animation& animation = panels->animation;
    const auto at = [&](const char* state, float right = 0) {
        return animation.graph.to_pixel(animation.layout.at(state) + Vec2(right, 0));
    };
    drag(at("run", 4.25f), at("idle"), 4);
    EXPECT_EQ(machine()["transitions"].at(2), json(R"({"from": ["run"], "to": "idle", "when": ["ended"]})"));
    EXPECT_EQ(animation.transition, 2);
    const Vec2 place = animation.layout.at("walk");
    drag(at("walk"), at("walk", 3), 6);
    EXPECT_EQ(animation.layout.at("walk"), place + Vec2(3, 0));
    press(ImGuiKey_Delete);
    EXPECT_EQ(machine()["states"].list().size(), 2);
    EXPECT_TRUE(workspace->scene().exists({1}));

    const Vec2 empty = animation.graph.to_pixel(place);
    frames(30);
    click(empty);
    click(empty);
    frames(3);
    type("WAV");
    press(ImGuiKey_Enter);
    EXPECT_EQ(animation.layout.at("wave"), place);
    EXPECT_EQ(steps(), 4);
    for (int i = 0; i < 4; ++i) press(ImGuiMod_Ctrl | ImGuiKey_Z);
    EXPECT_EQ(machine(), first);
}

TEST_F(Authoring, TheTimelinePosesTheModelAndPlacesEvents) {
    write_hero();
    start();
    const auto& model = *workspace->scene().get<scene::ModelComponent>({1});
    const std::vector<Mat4> at_first = model.joints;
    panels->desk.lower_tab = clips_tab;
    panels->animation.clip = "run";
    const auto head_at = [&](float phase) {
        panels->animation.phase = phase;
        frames(2);
        const auto [least, most] = box_of(colors::accent, {500, 720}, {1060, 870});
        return Vec2((least.x + most.x) / 2 - 1, most.y - 8);
    };
    const Vec2 start = head_at(0), end = head_at(1);
    EXPECT_EQ(steps(), 0);
    click(glm::mix(start, end, 0.5f));
    click(glm::mix(start, end, 0.5f));
    frames(30);
    drag(glm::mix(start, end, 0.5f), glm::mix(start, end, 0.25f), 5);
    ASSERT_EQ(machine()["states"].at(2)["events"].list().size(), 1);
    EXPECT_NEAR(machine()["states"].at(2)["events"].at(0)["phase"].number_or(0), 0.25, 0.01);
    EXPECT_EQ(steps(), 2);

    const anim::BakedClip& run = *model.rig->find_clip("run");
    const int thigh = must(model.rig->joint("thigh.L"));
    const Quat expected = anim::sample_joint(run, panels->animation.phase * run.duration, thigh).rotation;
    EXPECT_NEAR(std::abs(glm::dot(model.pose.joint(thigh).rotation, expected)), 1, 1e-5);
    EXPECT_NE(model.joints, at_first);
    panels->desk.lower_tab = assets_tab;
    frames(2);
    EXPECT_EQ(model.joints, at_first);
}

TEST_F(Authoring, AKeyOfACurveIsAddedAndDraggedPastAnotherInOneStep) {
    write_entities(R"({"id": 1, "particles": {"size_curve": [{"at": 0.5, "value": 1}]}})");
    start();
    press(ImGuiMod_Ctrl | ImGuiMod_Shift | ImGuiKey_F);
    type("size curve");
    const ImU32 fill = colors::faded(colors::accent, 36);
    click(box_of(fill).first + 8.0f);
    const float below = box_of(fill).first.y + 30;
    frames(3);
    const auto [least, most] = box_of(fill, {0, below});
    drag(glm::mix(least, most, Vec2(0.25, 0.5)), glm::mix(least, most, Vec2(0.75, -0.5)), 8);
    const std::vector<draw::CurveKey>& keys = workspace->scene().get<scene::Particles>({1})->size_curve.keys;
    ASSERT_EQ(keys.size(), 2);
    EXPECT_EQ(Vec2(keys[0].at, keys[0].value), Vec2(0.5, 1));
    EXPECT_LT(glm::distance(Vec2(keys[1].at, keys[1].value), Vec2(0.75, 1.5)), 0.03);
    EXPECT_EQ(steps(), 1);
}

TEST_F(Authoring, DraggingAHandleInTheViewSizesTheColliderAndLeavesTheEntity) {
    write_entities(R"({"id": 1, "mesh": {}, "body": {}})");
    start();
    press(ImGuiKey_F);
    const ImU32 ink = colors::rgb(0x4fe3c8);
    // The top face's is the one over the middle, where the gizmo's arrow is too.
    const auto [least, most] = box_of(ink);
    const float x = box_of(colors::text, least, most).first.x + em(0.42f);
    const Vec2 top(x, box_of(ink, {x - 3, 0}, {x + 3, 1e4}).first.y + 4);
    drag(top, top - Vec2(0, 60), 10);
    const double height = numbers(1, "body", "size").at(1);
    EXPECT_GT(height, 1.2);
    EXPECT_NEAR(numbers(1, "body", "offset").at(1), (height - 1) / 2, 1e-4);
    EXPECT_EQ(position(1), Vec3(0));
    EXPECT_EQ(steps(), 1);
}

}  // namespace
}  // namespace chamfer::test
