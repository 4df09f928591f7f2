#pragma once

#include <variant>

#include "assets/shader.hpp"
#include "draw/particles.hpp"

namespace chamfer::draw {

/// As shaders/canvas/pipe.frag reads them.
struct PipeValues {
    Vec2 scroll{0};
    float eye = 0;    ///< The eye's distance to the screen.
    float wall = 0;   ///< The wall's radius.
    float sweep = 0;  ///< The angle that one whole texture covers.
    float shade = 0;
    std::uint32_t upright = 0;
    std::uint32_t outside = 0;
};

/// As shaders/canvas/ground.frag reads them. A quad's region is in pixels from the middle of the horizon.
struct GroundValues {
    Vec4 fog{0};
    Vec2 eye{0};  ///< This and the next two are in texture coordinates.
    Vec2 forward{0};
    Vec2 right{0};
    Vec2 fog_range{0};
    float height = 0;
    float focal = 0;
};

/// A blend mode that has to read what is behind. Neighbouring runs with the very same Program read it as it was before
/// the first of them.
struct BackdropValues {
    std::uint32_t mode = 0;  ///< A LayerMode, from `overlay` on.
};

/// What colours a run of quads in place of the plain texture.
struct Program {
    std::variant<ShaderCall, PipeValues, GroundValues, ParticleValues, BackdropValues> effect;
};

}  // namespace chamfer::draw
