#include "editor/editing.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::test {
namespace {

using namespace editor;

/// Two streets, each of which has a lamp, which has a bulb.
class Overrides : public Editing {
protected:
    Overrides() {
        folder.write("aim.lua", "return { fields = { at = 0 } }");
        write_json("lamp.prefab.json", R"({"entities": [{"name": "lamp"},
            {"name": "bulb", "light": {"range": 5}, "script": {"source": "aim.lua", "fields": {"at": {"$entity": 1}}}}]})");
        write_json("street.prefab.json", R"({"entities": [{"id": 1, "name": "street"},
            {"id": 7, "prefab": "lamp.prefab.json", "overrides": {"bulb": {"light": {"intensity": 2}}}}]})");
        write_entities(R"({"id": 1, "name": "north", "prefab": "street.prefab.json"},
                          {"id": 2, "name": "south", "prefab": "street.prefab.json"}, {"id": 7, "name": "moon"})");
    }

    [[nodiscard]] EntityId lamp(std::uint64_t street) const {
        return workspace->scene().info({street})->children.at(0);
    }
    [[nodiscard]] EntityId bulb(std::uint64_t street) const {
        return workspace->scene().info(lamp(street))->children.at(0);
    }
    [[nodiscard]] Value range(std::uint64_t street) const {
        return scene::write_entity(workspace->scene(), bulb(street))["light"]["range"];
    }

    /// Saves, and expects the engine to make of the files what the editor shows.
    void expect_the_same_in_a_run() {
        constexpr const char* listing = R"((function()
            local function path(e) return e and path(e.parent) .. "/" .. e.name or "" end
            local all = {}
            for _, e in ipairs(scene.all()) do
                local aim = e.script and type(e.script.at) ~= "number" and path(e.script.at)
                all[#all + 1] = ("%s %s %s %s"):format(path(e), e.light and e.light.range, e.light and e.light.intensity, aim)
            end
            table.sort(all)
            return table.concat(all, "; ")
        end)())";
        must(workspace->save());
        const auto run =
            must(sim::Session::open(jobs, must(sim::Project::open(folder.path())), {.throwaway_saves = true}));
        must(run->load({320, 180}));
        EXPECT_EQ(must(run->game().host.evaluate(listing)), lua(listing));
        EXPECT_EQ(workspace->faults(), std::vector<std::string>());
    }
};

TEST_F(Overrides, AChildIsChangedInOneInstanceAndRevertedWithoutATrace) {
    const Value first = open().documents.scene();
    set(bulb(1).value, "light", {"range"}, 9);
    EXPECT_EQ(range(1), Value(9));
    EXPECT_EQ(range(2), Value(5));
    EXPECT_EQ(origin_of(*workspace, bulb(1), "light", {"range"}).file, scene_name);
    EXPECT_EQ(origin_of(*workspace, bulb(1), "light", {"intensity"}).file, "street.prefab.json");
    EXPECT_EQ(origin_of(*workspace, bulb(2), "light", {"range"}).file, "lamp.prefab.json");
    expect_the_same_in_a_run();

    revert_field(*workspace, bulb(1), "light", {"range"});
    workspace->finish_gesture();
    EXPECT_EQ(workspace->documents.scene(), first);

    // Each of the three files has its own meaning for the ids 1 and 7.
    set(bulb(1).value, "script", {"fields", "at"}, Value::Table{{"$entity", 7}});
    remove_component(*workspace, bulb(2), "light");
    rename_entity(*workspace, lamp(2), "broken");
    workspace->finish_gesture();
    EXPECT_CONTAINS(lua("scene.find('bulb').script.at.name"), "moon");
    expect_the_same_in_a_run();
}

TEST_F(Overrides, AValueIsAppliedToTheNearestPrefab) {
    open();
    set(bulb(1).value, "light", {"range"}, 9);
    must(apply_to_prefab(*workspace, bulb(1), "light", {"range"}));
    workspace->finish_gesture();
    EXPECT_EQ(range(2), Value(9));
    EXPECT_TRUE(workspace->written({1})["overrides"].is_null());
    expect_the_same_in_a_run();
    EXPECT_CONTAINS(bytes("street.prefab.json"), R"("range": 9)");
}

TEST_F(Overrides, ANestedPrefabIsEditedInPlaceForEveryInstance) {
    const Value first = open().documents.scene();
    workspace->opened_prefab = lamp(1);
    set(bulb(1).value, "light", {"range"}, 9);
    EXPECT_EQ(range(2), Value(9));
    EXPECT_CONTAINS(refusal(set_field(*workspace, bulb(1), "script", {"fields", "at"}, Value::Table{{"$entity", 7}})),
                    "only to its own entities");

    const EntityId moth = create_entity(*workspace, Value::Table{{"name", "moth"}}, lamp(1));
    must(reparent(*workspace, moth, bulb(1)));
    EXPECT_FALSE(reparent(*workspace, bulb(1), moth));
    set(bulb(1).value, "script", {"fields", "at"}, Value::Table{{"$entity", moth.value}});
    duplicate_selected(*workspace);
    workspace->finish_gesture();
    EXPECT_EQ(workspace->scene().info(bulb(2))->children.size(), 2);
    EXPECT_EQ(workspace->documents.scene(), first);
    expect_the_same_in_a_run();

    workspace->selection = {bulb(1)};
    delete_selected(*workspace);
    workspace->finish_gesture();
    EXPECT_EQ(workspace->scene().entities().size(), 5);
    while (workspace->can_undo()) workspace->undo();
    EXPECT_EQ(range(2), Value(5));
    EXPECT_FALSE(workspace->scene().named("moth"));
}

TEST_F(Overrides, LuaOverridesByNameAndIsToldOfSlips) {
    write_entities("");
    open();
    EXPECT_EQ(lua("scene.spawn { prefab = 'lamp.prefab.json', overrides = { bulb = { light = { range = 3 } } } } and "
                  "scene.find('bulb').light.range == 3"),
              "true");
    const auto spawn = [&](const char* overrides) {
        return refusal(workspace->stage().evaluate(
            fmt::format("scene.spawn {{ prefab = 'lamp.prefab.json', overrides = {} }}", overrides)));
    };
    EXPECT_CONTAINS(spawn("{ bulp = {} }"), "did you mean 'bulb'");
    EXPECT_CONTAINS(spawn("{ bulb = { prefab = 'lamp.prefab.json' } }"), "not a table of components");
    EXPECT_CONTAINS(spawn("3"), "its overrides are");
}

}  // namespace
}  // namespace chamfer::test
