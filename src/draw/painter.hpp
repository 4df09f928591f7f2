#pragma once

#include <functional>
#include <map>

#include "assets/font.hpp"
#include "draw/affine.hpp"
#include "draw/canvas.hpp"

namespace chamfer::draw {

struct Camera2d {
    Vec2 position{0};
    float zoom = 1;
    Angle angle;

    /// From the world to a surface of this size.
    [[nodiscard]] Affine view(Vec2 surface_size) const;

    static constexpr std::string_view doc = "A view of a 2D world.";
    static constexpr auto fields() {
        return std::tuple{Field{"position", &Camera2d::position, "The point in the middle of the view."},
                          Field{"zoom", &Camera2d::zoom, "Above 1 enlarges.", {.min = 1e-4, .max = 1e4}},
                          Field{"angle", &Camera2d::angle, "How far the camera is turned clockwise."}};
    }
};

Vec4 premultiplied(const Color& color);

/// Characters that none of the game's fonts has. They are laid out by estimate and drawn as one blank texture, which
/// a Presentation may fill from the system's fonts. So nothing that a game can read depends on those.
struct BlankText {
    std::u32string characters;
    bool right_to_left = false;
    bool smooth = true;
    int pixels = 0;   ///< To an em.
    float width = 0;  ///< In ems.

    /// Where the pen starts in the texture, which has room for ink all round.
    [[nodiscard]] IVec2 pen() const { return {pixels / 2 + 1, pixels * 3 / 2 + 1}; }
    [[nodiscard]] IVec2 size() const {
        return {static_cast<int>(width * static_cast<float>(pixels)) + 2 * pen().x, pen().y + pixels * 3 / 4 + 1};
    }
    auto operator<=>(const BlankText&) const = default;
};

/// Fills a Canvas. It knows where drawing goes, and through which transform and clip; what to draw is in
/// draw/sprite.hpp, shapes.hpp, text.hpp and their neighbours.
class Painter {
public:
    using Body = std::function<Result<>()>;
    static constexpr std::size_t max_quads = 4'000'000;  ///< On one surface, in one frame.

    Painter();
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;

    Canvas canvas;
    /// The output's pixels for each of the game's. Text is drawn this finely; nothing that a game can read changes.
    float density = 1;
    /// Asked for when text is first drawn, so that a game without any starts sooner.
    std::function<Result<std::shared_ptr<Font>>()> load_default_font;
    /// Those drawn in this frame or the last.
    std::map<BlankText, std::shared_ptr<Texture>> blank_texts;

    /// Starts a frame. `seconds` is the game's clock, which plays animations.
    void begin(double seconds = 0);
    /// Puts the frame in z order.
    Result<> finish();

    // Each of these applies while `body` runs, and they nest.
    Result<> to(const std::shared_ptr<Texture>& target, const Body& body);
    Result<> hud(const Body& body);
    Result<> transformed(const Affine& transform, const Body& body);
    /// To the upright box round `box`, if the transform turns it.
    Result<> clipped(const Rect& box, const Body& body);

    void clear(const Color& color);
    /// The corners are on the surface: the caller has applied `transform()`.
    void add(const Paint& paint, float z, const Quad& quad);
    /// A box in the coordinates that `placement` takes to the surface.
    void add(const Paint& paint, float z, const Affine& placement, const Rect& box, Vec4 region, Vec4 color);

    /// What was last drawn with here, if anything. Passing it to `add` is cheaper than making an equal one.
    [[nodiscard]] const Paint* last_paint() const {
        return state_.list->paints.empty() ? nullptr : &state_.list->paints.back();
    }
    [[nodiscard]] double seconds() const { return canvas.seconds; }
    [[nodiscard]] const Affine& transform() const { return state_.transform; }
    [[nodiscard]] Vec2 surface_size() const { return state_.size; }
    [[nodiscard]] float surface_density() const;
    /// What can be seen, in the coordinates that `placement` takes to the surface.
    [[nodiscard]] Rect visible(const Affine& placement) const;
    Result<std::shared_ptr<Font>> default_font();

private:
    struct State {
        DrawList* list = nullptr;
        Vec2 size{0};
        Vec4 clip{0};
        Affine transform;
    };

    static State whole(DrawList& list, IVec2 size);
    Result<> within(const State& state, const Body& body);
    void start_run(const Paint& paint, float z);
    /// Null once the surface is full.
    Quad* next_quad(const Paint& paint, float z);
    void preserve_for_readers(const std::shared_ptr<Texture>& target);

    State state_;
    int depth_ = 0;
    bool overflowed_ = false;
    std::vector<TargetDrawing*> open_targets_;
    std::vector<std::shared_ptr<Texture>> drawn_targets_;  ///< In this frame.
    std::shared_ptr<Font> default_font_;
};

}  // namespace chamfer::draw
