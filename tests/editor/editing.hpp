#pragma once

#include "editor/model/entities.hpp"
#include "editor/model/fields.hpp"
#include "reflect/json.hpp"
#include "support/folders.hpp"

namespace chamfer::test {

inline constexpr const char* scene_name = "main.scene.json";

/// A game in a scratch folder, open in the editor's model.
class Editing : public testing::Test {
protected:
    Editing() {
        folder.write("main.lua", "function game.load() end");
        folder.write("game.json", R"({"version": 1, "scene": "main.scene.json"})");
        write_json("materials.json", R"({"version": 1, "materials": [{"name": "stone"}, {"name": "wood"}]})");
    }

    /// In the layout that the editor writes.
    void write_json(const Path& name, std::string_view text) const {
        folder.write(name, to_json(must(parse_json(text))));
    }
    void write_entities(std::string_view list) const {
        write_json(scene_name, fmt::format(R"({{"version": 1, "entities": [{}]}})", list));
    }
    [[nodiscard]] std::string bytes(const Path& name = scene_name) const { return must(read_text(folder / name)); }

    editor::Workspace& open() {
        workspace.reset();
        workspace = must(editor::Workspace::open(
            jobs, folder.path(),
            {.recovery_store = home.path(), .print = [this](std::string_view text) { printed += text; }}));
        return *workspace;
    }

    /// As one gesture.
    void set(std::uint64_t entity, const std::string& component, const KeyPath& path, const Value& value) const {
        must(editor::set_field(*workspace, {entity}, component, path, value));
        workspace->finish_gesture();
    }
    [[nodiscard]] Vec3 position(std::uint64_t entity) const { return workspace->scene().world_matrix({entity})[3]; }
    [[nodiscard]] std::string lua(const std::string& line) const { return must(workspace->stage().evaluate(line)); }
    void step(int count) const {
        for (int i = 0; i < count; ++i) workspace->step({.screen = {320, 180}});
    }

    Scratch folder, home;
    Jobs jobs;
    std::string printed;
    std::unique_ptr<editor::Workspace> workspace;
};

}  // namespace chamfer::test
