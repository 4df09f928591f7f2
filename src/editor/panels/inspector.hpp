#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The components of the selection. It shows the last that was selected, and a change goes to all that have the field.
class Inspector {
public:
    void draw(Desk& desk);

private:
    void draw_component(Desk& desk, const scene::ComponentPool& pool, const Value& value);

    std::string search_;
    bool wants_field_ = false;
};

/// The scene's sun, sky and air.
void draw_environment(Desk& desk);

}  // namespace chamfer::editor
