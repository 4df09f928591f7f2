#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The game's files, to drag into the view, onto an entity or into a field.
class AssetBrowser {
public:
    void draw(Desk& desk);

private:
    static void draw_trail(Desk& desk);
    void draw_tile(Desk& desk, const std::string& path, const Vec2& size);

    std::string search_;
};

/// The items of a menu that makes files.
void draw_new_file_menu(Desk& desk);

}  // namespace chamfer::editor
