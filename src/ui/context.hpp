#pragma once

#include "core/hash.hpp"
#include "ui/numbered_labels.hpp"
#include "ui/steering.hpp"

namespace chamfer::ui {

using Body = draw::Painter::Body;

inline constexpr int max_widgets = 100'000;  ///< In one step.
inline constexpr std::size_t max_widget_depth = 48;

/// An immediate-mode interface: each step declares its windows and widgets afresh, by the functions in ui/widgets.
class Context {
public:
    Context(draw::Painter& painter, input::Actions& actions) : painter(painter), actions(actions) {}
    Context(const Context&) = delete;

    draw::Painter& painter;
    input::Actions& actions;
    Theme theme;
    Screen shown;  ///< As the last step left it.
    Steering steering{actions, shown};
    std::string clipboard;  ///< What was last cut or copied here, for where there is no desktop's.

    /// Once a step, before the game's update.
    void begin();
    /// After the game has drawn.
    Result<> finish();

    /// Declares, lays out and paints a window. `lay_out` puts its top widget on the screen. Gives whether the player
    /// has dismissed it. It is known by its `id`, or with none by its name without digits.
    Result<bool> show(Window window, std::string_view name, const Body& body,
                      const std::function<void(Widget& top, const Rect& screen)>& lay_out);
    /// Adds a widget to the one that is open.
    template <class W>
    Result<W*> add(std::string_view kind, std::string name, const WidgetOptions& place) {
        return static_cast<W*>(TRY(adopt(std::make_unique<W>(), kind, std::move(name), place)));
    }
    /// Opens a widget while `body` adds its children. With a `scope`, they are told apart by that too.
    Result<> fill(Widget& widget, const Body& body, std::optional<std::uint64_t> scope = {});
    /// Gives the widgets that `body` adds another theme.
    Result<> themed(const Theme& other, const Body& body);
    /// Null outside any.
    [[nodiscard]] const Window* open_window() const { return open_.empty() ? nullptr : open_.back().window; }
    [[nodiscard]] bool is_in_menu() const { return !open_.empty() && open_.back().window->layer == Layer::menu; }
    /// The theme as it is now.
    Result<std::shared_ptr<Look>> look();

    /// What a widget remembers, for as long as each step declares it.
    template <class T>
    std::shared_ptr<T> memory(Id id) {
        static constexpr char type = 0;
        Remembered& entry = memories_[{id, &type}];
        if (!entry.value) entry.value = std::make_shared<T>();
        entry.is_used = true;
        return std::static_pointer_cast<T>(entry.value);
    }

    /// Runs once all windows are painted, to draw over them.
    void defer(Body paint) { deferred_.push_back(std::move(paint)); }
    [[nodiscard]] std::int64_t steps() const { return steps_; }

private:
    struct Open {
        Window* window;
        Widget* widget;
        Id scope;
        std::shared_ptr<Look> look;
    };
    struct Remembered {
        std::shared_ptr<void> value;
        bool is_used = false;
    };

    Result<Widget*> adopt(std::unique_ptr<Widget> widget, std::string_view kind, std::string name,
                          const WidgetOptions& place);
    /// The same name may come several times in a step.
    Id next_id(Id name) { return mix(name, repeats_[name]++); }
    Result<> paint(Window& window);

    std::vector<std::unique_ptr<Window>> windows_;
    std::vector<Open> open_;
    std::unordered_map<Id, int> repeats_;
    NumberedLabels numbered_;
    std::map<std::pair<Id, const void*>, Remembered> memories_;
    std::vector<Body> deferred_;
    int widget_count_ = 0;
    bool is_painting_ = false;
    std::int64_t steps_ = 0;
};

}  // namespace chamfer::ui
