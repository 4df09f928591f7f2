#pragma once

#include <set>

#include "render/canvas/canvas_pass.hpp"

namespace chamfer::render {

/// Logs a fault in a game's settings the first time that a frame meets it.
class Complaints {
public:
    void add(const std::string& message);

private:
    std::set<std::string> made_;
};

/// Games' own shaders, for post passes and surfaces.
struct GameShaders {
    CanvasPass& canvas;
    Complaints& complaints;

    /// Nothing, after a complaint, if it is of another kind or a value does not fit.
    [[nodiscard]] std::optional<ShaderCall> call(const Shader* shader, ShaderKind kind,
                                                 const std::map<std::string, Value>& params = {}) const;
    /// Puts a surface shader into a pipeline of the scene, and binds its values. Null changes nothing.
    void apply(const Shader* shader, gpu::Pipeline& pipeline) const;
};

}  // namespace chamfer::render
