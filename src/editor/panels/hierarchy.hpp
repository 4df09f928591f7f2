#pragma once

#include <set>

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The scene's entities as a tree. Those of prefabs are blue, and those that Lua made are dimmed.
class Hierarchy {
public:
    void draw(Desk& desk);

private:
    struct Row {
        EntityId entity;
        int depth = 0;
        bool has_children = false;
    };
    void add_rows(const scene::Scene& scene, EntityId entity, int depth);
    void list_rows(Workspace& workspace);
    void reveal_selection(Workspace& workspace);
    void draw_row(Desk& desk, std::size_t index);
    void click(Desk& desk, std::size_t index);

    std::string search_;
    std::vector<Row> rows_;
    std::set<EntityId> flipped_;  // Folded if they are in the scene file, and otherwise unfolded.
    EntityId revealed_;
};

Icon icon_of_entity(Workspace& workspace, EntityId entity);

}  // namespace chamfer::editor
