#pragma once

#include "editor/ui/desk.hpp"
#include "script/profile.hpp"

namespace chamfer::editor {

/// The time in each Lua function of the game that is playing. It slows the game, so it counts only while it is shown.
class ProfilePanel {
public:
    void draw(Desk& desk);
    /// In each frame that it is not drawn.
    void hide(Desk& desk);

private:
    std::shared_ptr<script::Profile> profile_;
    std::vector<script::FunctionTime> times_;
    std::int64_t counted_from_ = 0, steps_ = 1;
};

}  // namespace chamfer::editor
