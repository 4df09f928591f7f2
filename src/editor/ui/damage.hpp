#pragma once

#include "render/overlay.hpp"

namespace chamfer::editor {

/// A box round every pixel in which two overlays may differ; nothing if they are alike. On the software driver,
/// drawing all of the panels takes longer than a small picture of the scene.
std::optional<render::Overlay::Area> damage_between(const render::Overlay& old, const render::Overlay& fresh,
                                                    bool has_new_picture);

}  // namespace chamfer::editor
