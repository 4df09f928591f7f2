#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "assets/texture.hpp"
#include "core/files.hpp"

// One frame's 2D drawing as plain data. draw/painter.hpp fills it; render/canvas draws it.
namespace chamfer::draw {

enum class Blend { alpha, add, subtract, multiply, screen, replace };
constexpr auto choices(Blend) {
    return std::array{"alpha", "add", "subtract", "multiply", "screen", "replace"};
}

/// How a game of a fixed size fills an output of another.
enum class Scaling {
    fit,      ///< As large as fits, drawn at the output's resolution, with black bars.
    pixel,    ///< Drawn at its own size, then enlarged a whole number of times.
    stretch,  ///< Over the whole output.
};
constexpr auto choices(Scaling) {
    return std::array{"fit", "pixel", "stretch"};
}

/// The output's pixels that a game covers.
struct Placement {
    IVec2 corner{0};
    IVec2 size{0};
};
Placement place(IVec2 game_size, Scaling scaling, IVec2 output_size);

/// Two triangles. A lone triangle gives its last corner twice.
struct Quad {
    std::array<Vec2, 4> corners;  ///< Those at the texture's top left, top right, bottom left and bottom right.
    Vec4 region{0, 0, 1, 1};      ///< Texture coordinates: left, top, right, bottom.
    Vec4 color{1};                ///< Display values, premultiplied.
};

/// A game's shader or a built-in effect, with its values; see draw/program.hpp.
struct Program;

enum class Fill {
    image,
    tile,     ///< Filtering stays inside each quad's region, so that an atlas never bleeds.
    rounded,  ///< A smooth box, one unit inside the quad. The region holds the quad's half width and half height,
              ///< the corners' radius, and the outline's width or 0.
};

/// What a run of quads is drawn with.
struct Paint {
    std::shared_ptr<Texture> texture;        ///< Null is plain white.
    std::shared_ptr<const Program> program;  ///< Null is the texture times the colour.
    Fill fill = Fill::image;
    Blend blend = Blend::alpha;
    std::optional<Sampling> sampling;  ///< In place of the texture's own.

    bool operator==(const Paint&) const = default;
};

struct Run {
    std::uint32_t paint = 0;
    std::uint32_t first_quad = 0;
    std::uint32_t quad_count = 0;
    float z = 0;
    Vec4 clip{0};  ///< Left, top, right, bottom.
};

/// Drawing on one surface, in its pixels from the top left.
struct DrawList {
    std::optional<Color> clear;
    std::vector<Paint> paints;
    std::vector<Quad> quads;
    std::vector<Run> runs;  ///< Back to front.

    [[nodiscard]] bool empty() const { return !clear && runs.empty(); }
};

struct TargetDrawing {
    std::shared_ptr<Texture> target;
    DrawList list;
};

struct Screenshot {
    Path path;
    std::shared_ptr<Texture> target;  ///< Null is the finished frame.
};

struct Canvas {
    IVec2 size{640, 360};  ///< The game's own units, which `game` and `hud` use.
    Scaling scaling = Scaling::fit;
    double seconds = 0;  ///< The game's clock, for animations and shaders.
    /// Drawn first, in order. Targets outlive a frame, so this carries over from steps that were never shown:
    /// whoever renders the canvas, or never will, empties it.
    std::vector<TargetDrawing> offscreen;
    DrawList game;                        ///< Over the tone-mapped scene, and through the rest of the post chain.
    DrawList hud;                         ///< After the post chain.
    std::vector<Screenshot> screenshots;  ///< To be saved once this is rendered, and then forgotten.
};

}  // namespace chamfer::draw
