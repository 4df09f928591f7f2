#pragma once

#include <map>

#include "draw/text.hpp"

namespace chamfer::draw {

struct MenuTheme {
    std::shared_ptr<Font> font;
    std::optional<float> size;
    Color text{0.9f, 0.92f, 0.96f};
    Color accent{1, 0.76f, 0.24f};
    Color row{1, 1, 1, 0.08f};
    Color panel{0.06f, 0.07f, 0.12f, 0.9f};
    float radius = 4;

    static constexpr std::string_view doc = "How menus look.";
    static constexpr auto fields() {
        using T = MenuTheme;
        return std::tuple{
            Field{"font", &T::font, "By default the engine's."},
            Field{"size", &T::size, "Of the text; all else follows it.", {.min = 4, .max = 256, .unit = "px"}},
            Field{"text", &T::text, "The colour of words."},
            Field{"accent", &T::accent, "The colour of the chosen row, and of sliders."},
            Field{"row", &T::row, "Behind other rows."},
            Field{"panel", &T::panel, "Behind the whole menu."},
            Field{"radius", &T::radius, "Of corners.", {.min = 0, .unit = "px"}}};
    }
};

struct MenuOptions {
    std::string title;
    std::optional<Vec2> position;
    std::optional<float> width;

    static constexpr std::string_view doc = "Where a menu is.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"title", &MenuOptions::title, "A heading. Menus that are shown together need different ones."},
            Field{"position", &MenuOptions::position, "Its middle; by default the screen's.", {.unit = "px"}},
            Field{"width", &MenuOptions::width, "By default 17 times the text's size.", {.min = 16, .unit = "px"}}};
    }
};

/// One step's input, as menus see it.
struct MenuInput {
    Vec2 pointer{0};
    bool pointer_pressed = false;
    bool pointer_down = false;
    IVec2 pressed{0};  ///< The direction keys, as -1, 0 or 1.
    IVec2 held{0};
    bool confirm = false;
};

/// Immediate-mode menus: columns of rows on the HUD, worked by pointer, keys or gamepad.
class Menus {
public:
    explicit Menus(Painter& painter) : painter_(painter) {}

    MenuTheme theme;

    /// Once a step, before any menu.
    void begin(const MenuInput& input);
    /// `body` adds the rows.
    Result<> menu(const MenuOptions& options, const Painter::Body& body);

    Result<> label(const std::string& words);
    /// Whether it was pressed.
    Result<bool> button(const std::string& words);
    // These give the value back, changed or not.
    Result<bool> toggle(const std::string& words, bool on);
    Result<double> slider(const std::string& words, double value, double min, double max, double step);
    Result<int> choice(const std::string& words, int index, const std::vector<std::string>& names);

private:
    enum class Kind { label, button, toggle, slider, choice };
    struct Row {
        Kind kind;
        std::string words;
        std::string value;
        float share = 0;
        Rect box;
    };
    /// A menu's rows are laid out once all are known, so the pointer meets them as they were a step ago.
    struct Menu {
        std::vector<Row> rows;
        std::vector<Row> shown;
        int focus = 0;
        int dragged = -1;
        std::int64_t last_step = -2;
    };
    struct Action {
        bool pressed = false;
        int nudge = 0;
        std::optional<float> dragged_to;  ///< The share of the row's control that is left of the pointer.
    };

    void steer(Menu& menu) const;
    Result<Action> add(Kind kind, const std::string& words);
    Result<> draw(Menu& menu, const MenuOptions& options);
    Result<> draw_row(const Row& row, bool has_focus, TextOptions style);

    Painter& painter_;
    MenuInput input_;
    bool pointer_moved_ = false;
    int steps_held_ = 0;
    std::int64_t step_ = 0;
    std::map<std::string, Menu> menus_;
    Menu* open_ = nullptr;
};

}  // namespace chamfer::draw
