#pragma once

#include "editor/ui/desk.hpp"

namespace chamfer::editor {

/// The game's files, to drag into the view, onto an entity or into a field.
class AssetBrowser {
public:
    void draw(Desk& desk);

private:
    void draw_trail();
    void draw_tile(Desk& desk, const std::string& path, const Vec2& size);

    std::string folder_;  // Empty, or with a slash at its end.
    std::string search_;
    std::string clicked_;
};

}  // namespace chamfer::editor
