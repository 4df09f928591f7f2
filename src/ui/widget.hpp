#pragma once

#include "ui/brush.hpp"

namespace chamfer::ui {

/// Names a widget from one step to the next. 0 is none.
using Id = std::uint64_t;

enum class Anchor { top_left, top, top_right, left, center, right, bottom_left, bottom, bottom_right };
constexpr auto choices(Anchor) {
    return std::array{"top_left", "top",         "top_right", "left",        "center",
                      "right",    "bottom_left", "bottom",    "bottom_right"};
}

struct WidgetOptions {
    Length width, height;
    std::optional<Anchor> anchor;
    Vec2 offset{0};
    Words tooltip;
    bool disabled = false;
    bool focus = false;
    std::string id;

    static constexpr std::string_view doc = "What every widget takes.";
    static constexpr auto fields() {
        using W = WidgetOptions;
        return std::tuple{
            Field{"width", &W::width, R"(Pixels, or "12em", "50%" or "fill"; by default it follows its contents.)"},
            Field{"height", &W::height, "Likewise."},
            Field{"anchor", &W::anchor, "Pins it to this place of what it is in, over the rest."},
            Field{"offset", &W::offset, "Moves what is anchored.", {.min = -1e5, .max = 1e5, .unit = "px"}},
            Field{"tooltip", &W::tooltip, "Shown once the pointer or the focus has rested on it."},
            Field{"disabled", &W::disabled, "Fades it and all in it, and makes them ignore input."},
            Field{"focus", &W::focus, "It takes the focus when it appears."},
            Field{"id", &W::id, "Names it in place of its label, from step to step and for tests."}};
    }
};

/// How far something that scrolls has been moved.
struct Scrolling {
    double offset = 0;
    double extent = 0;  ///< The height of its contents.
    float view = 0;

    [[nodiscard]] double most() const { return std::max(extent - view, 0.0); }
    /// Whether it moved.
    bool move(double by) {
        const double moved = std::clamp(offset + by, 0.0, most());
        return std::exchange(offset, moved) != moved;
    }
};

struct Window;

/// A node of the tree that a step's declarations build. It is laid out and painted once its window is complete, and
/// kept for one more step so that input can be matched with what the player saw.
class Widget {
public:
    virtual ~Widget() = default;

    std::string_view kind;
    std::string name, value;  ///< What a test finds it by, and reads of it.
    Id id = 0;
    WidgetOptions place;
    std::shared_ptr<const Look> look;
    Window* window = nullptr;
    Widget* parent = nullptr;
    std::vector<std::unique_ptr<Widget>> children;
    Rect box;

    bool stretches = true;  ///< Across a column, unless it has a width.
    bool takes_pointer = false;
    bool takes_focus = false;
    bool takes_sideways = false;  ///< Left and right change it, instead of moving the focus.
    int typed_lines = 0;          ///< Above 0 if it is typed in.
    bool is_doubtful = false;     ///< It may not be the one that had its id a step ago, so it gets no input yet.
    bool is_lit = false;          ///< It shows that it has the focus. Set before it is painted.
    std::span<const char* const> shortcuts;  ///< Controls that are kept from the game while its window has the keys.
    std::shared_ptr<Scrolling> scrolling;    ///< If it scrolls its children.
    bool is_list = false;                    ///< Its children are only those of its rows that are in view.

    /// What its options fix along an axis, in a parent with this much room.
    [[nodiscard]] std::optional<float> fixed(int axis, std::optional<float> room = {}) const {
        return look->pixels(axis == 0 ? place.width : place.height, room);
    }
    float width();
    /// With `least`, the height that it can be squeezed to.
    float height(float at_width, bool least = false);
    void put(const Rect& where);
    /// By its anchor and offset.
    void pin(const Rect& within);
    Result<> paint_all(draw::Painter& painter, float z, float opacity = 1);

    /// What shows of it inside whatever scrolls it.
    [[nodiscard]] Rect visible() const;
    [[nodiscard]] bool is_inside(const Widget* other) const;
    /// The deepest widget at a point, or null.
    Widget* at(Vec2 point);
    /// Scrolls it into view.
    void reveal() const;
    void each(const std::function<void(Widget&)>& visit);
    /// Where a click works it.
    [[nodiscard]] virtual Rect handle() const { return box; }

protected:
    virtual float measure_width() = 0;
    virtual float measure_height(float at_width, bool least) = 0;
    /// Puts its children, once it has its own box.
    virtual void arrange() {}
    /// Behind its children.
    virtual Result<> paint(const Brush& /*brush*/) { return {}; }

private:
    std::optional<float> width_;
    std::array<std::optional<Vec2>, 2> heights_;  ///< The last width asked about, and the answer.
};

/// A widget one row high, with a caption at its left and something to work at its right.
class Control : public Widget {
public:
    Control() { takes_pointer = takes_focus = true; }

    Words caption;
    bool is_heading = false;  ///< Its words are in the font of headings.

    /// The right half, or all if it has no caption.
    [[nodiscard]] Rect handle() const override;

protected:
    [[nodiscard]] float width_of(const Words& words) const;
    /// The least that `handle` should be.
    virtual float handle_width() { return look->ems(7); }
    float measure_width() override;
    float measure_height(float /*at_width*/, bool /*least*/) override { return look->row_height(); }
    [[nodiscard]] Color ink() const { return is_lit ? look->accent : look->text; }
    /// Within a box, which a menu's words may overflow.
    [[nodiscard]] Result<> paint_words(const Brush& brush, const Words& words, const Rect& room, draw::Align align,
                                       const Color& color) const;
    /// From the left, as far as `right`.
    [[nodiscard]] Result<> paint_caption(const Brush& brush, float right) const;
};

}  // namespace chamfer::ui
