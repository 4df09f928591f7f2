// `ui`: windows and widgets, and the overlay.
#include "scene/menus.hpp"

#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "script/api/drawing.hpp"
#include "script/shortcuts.hpp"
#include "ui/search.hpp"
#include "ui/widgets/bar.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/choice.hpp"
#include "ui/widgets/dropdown.hpp"
#include "ui/widgets/label.hpp"
#include "ui/widgets/list.hpp"
#include "ui/widgets/menu.hpp"
#include "ui/widgets/panel.hpp"
#include "ui/widgets/picture.hpp"
#include "ui/widgets/scroll.hpp"
#include "ui/widgets/slider.hpp"
#include "ui/widgets/slot.hpp"
#include "ui/widgets/tabs.hpp"
#include "ui/widgets/text_field.hpp"
#include "ui/widgets/toggle.hpp"

namespace chamfer::script {
namespace {

using UiFunction = std::shared_ptr<Callback>;
using UiNames = const std::vector<ui::Words>&;

/// For a function that takes options and a body, or a body alone.
template <class Options, class Declare>
auto with_body(const Declare& declare) {
    return [declare](const std::variant<Options, UiFunction>& first,
                     const std::optional<UiFunction>& second) -> std::invoke_result_t<Declare, Options, ui::Body> {
        const UiFunction body = second.value_or(first.index() == 1 ? std::get<1>(first) : nullptr);
        if (!body) return fail("the body is missing", "give a function that adds the widgets");
        return declare(first.index() == 0 ? std::get<0>(first) : Options(), body_of(*body));
    };
}

Result<int> counted_from_one(const Result<int>& index) {
    return TRY(index) + 1;
}

void bind_ui_windows(Module& module, ui::Context& ui) {
    const auto window = [&ui](ui::Layer layer) {
        return with_body<ui::PanelOptions>(
            [&ui, layer](const auto& options, const auto& body) { return ui::panel(ui, layer, options, body); });
    };
    const auto group = [&ui](decltype(&ui::row) declare) {
        return with_body<ui::GroupOptions>(
            [&ui, declare](const auto& options, const auto& body) { return declare(ui, options, body); });
    };
    module
        .function("menu", "options, body", "A column of rows that the function adds. The game sees its input too.",
                  [&](const ui::MenuOptions& options, Callback& body) { return ui::menu(ui, options, body_of(body)); })
        .function("panel", "options, body",
                  "A window that takes the input which works it. Gives whether it was closed.",
                  window(ui::Layer::panel))
        .function("dialog", "options, body",
                  "A panel over all others that takes all input. Gives whether it was closed.",
                  window(ui::Layer::dialog))
        .function("hud", "options, body", "A panel with no background, which leaves the keys and gamepad to the game.",
                  window(ui::Layer::hud))
        .function("row", "options, body", "Widgets side by side.", group(ui::row))
        .function("column", "options, body", "Widgets one below another.", group(ui::column))
        .function("grid", "options, body", "Widgets in columns of one width.",
                  with_body<ui::GridOptions>(
                      [&ui](const auto& options, const auto& body) { return ui::grid(ui, options, body); }))
        .function("scroll", "options, body", "A column that scrolls.",
                  with_body<ui::ScrollOptions>(
                      [&ui](const auto& options, const auto& body) { return ui::scroll(ui, options, body); }))
        .function("list", "options, row",
                  "Calls the function with the number of each row in view. Gives the selected row, and whether it was "
                  "double-clicked or confirmed.",
                  [&](const ui::ListOptions& options, Callback& row) -> Result<std::tuple<int, bool>> {
                      const ui::ListOutcome outcome = TRY(ui::list(
                          ui, options, [&](int number) { return row.call({number}).transform([](const Value&) {}); }));
                      return std::tuple(outcome.selected, outcome.activated);
                  })
        .function("space", "length", "A gap in a row or column; by default all that is spare.",
                  [&](std::optional<ui::Length> length) { return ui::space(ui, length.value_or(ui::Length())); })
        .function("separator", "", "A thin line across a row or column.", [&] { return ui::separator(ui); });
}

void bind_ui_widgets(Module& module, ui::Context& ui) {
    using Words = const ui::Words&;
    using Options = const ui::WidgetOptions&;
    module
        .function("label", "text, options", "Words, wrapped to fit.",
                  [&](Words text, const ui::LabelOptions& options) { return ui::label(ui, text, options); })
        .function("button", "text, options", "Whether it has just been pressed.",
                  [&](Words text, const ui::ButtonOptions& options) { return ui::button(ui, text, options); })
        .function("toggle", "text, on, options", "A switch. Gives its new state.",
                  [&](Words text, std::optional<bool> on, Options options) {
                      return ui::toggle(ui, text, on.value_or(false), options);
                  })
        .function("slider", "text, value, options",
                  "Gives the new value: outside a menu, an integer if it, min and step are whole.",
                  [&](Words text, double value,
                      const ui::SliderOptions& options) -> Result<std::variant<double, std::int64_t>> {
                      value = TRY(ui::slider(ui, text, value, options));
                      const auto is_whole = [](double number) {
                          return std::abs(number) < 1e15 && number == std::floor(number);
                      };
                      if (ui.is_in_menu() || !is_whole(value) || !is_whole(options.min) ||
                          !is_whole(options.step.value_or(0.5)))
                          return value;
                      return static_cast<std::int64_t>(value);
                  })
        .function("choice", "text, index, names, options", "One of several. Gives the new index.",
                  [&](Words text, int index, UiNames names, Options options) {
                      return counted_from_one(ui::choice(ui, text, std::max(index, 0) - 1, names, options));
                  })
        .function("dropdown", "text, index, names, options",
                  "One of several, from a list that opens. Gives the new index, or 0 while none is chosen.",
                  [&](Words text, int index, UiNames names, const ui::DropdownOptions& options) {
                      return counted_from_one(ui::dropdown(ui, text, std::max(index, 0) - 1, names, options));
                  })
        .function("tabs", "index, names, options", "A row of tabs. Gives the new index.",
                  [&](int index, UiNames names, Options options) {
                      return counted_from_one(ui::tabs(ui, std::max(index, 0) - 1, names, options));
                  })
        .function("field", "label, text, options",
                  "A text field. Gives the new text, whether Enter was pressed in it, and whether Escape was.",
                  [&](Words label, const std::optional<std::string>& text,
                      const ui::TextFieldOptions& options) -> Result<std::tuple<std::string, bool, bool>> {
                      ui::TextFieldOutcome outcome = TRY(ui::text_field(ui, label, text.value_or(""), options));
                      return std::tuple(std::move(outcome.text), outcome.entered, outcome.cancelled);
                  })
        .function("bar", "value, options", "Shows how full something is.",
                  [&](double value, const ui::BarOptions& options) { return ui::bar(ui, value, options); })
        .function(
            "image", "image, options", "A picture, in its own proportions.",
            [&](const ui::Icon& icon, const ui::PictureOptions& options) { return ui::picture(ui, icon, options); })
        .function("custom", "options, paint", "A box that the function draws in, given its width and height.",
                  [&](Options options, UiFunction paint) {
                      return ui::custom(ui, options, [paint = std::move(paint)](Vec2 size) {
                          return paint->call({size.x, size.y}).transform([](const Value&) {});
                      });
                  })
        .function("slot", "name, options", "An item slot. Gives what the player asks of it, if anything.",
                  [&](const std::string& name, const ui::SlotOptions& options) { return ui::slot(ui, name, options); })
        .function("carry", "item", "Draws an item as the player carries it. Gives how they let go of it, if they do.",
                  [&](const ui::SlotOptions& item) { return ui::carry(ui, item); });

    // Games pass these such things as `name:gsub(...)`, whose second result has never been taken for options.
    static constexpr std::array<std::pair<std::string_view, int>, 4> options_at{
        {{"label", 2}, {"button", 2}, {"toggle", 3}, {"choice", 4}}};
    for (const auto& [name, index] : options_at)
        std::ranges::find(module.functions, name, &Function::name)->shortcut = {lua::drop_unless_table,
                                                                                const_cast<int*>(&index)};
}

}  // namespace

void bind_menus(Api& api, const Parts& parts) {
    auto& system = parts.scene.system<scene::MenuSystem>();
    ui::Context& ui = system.ui;
    Module& module = api.module(
        "ui", "Menus, panels and widgets for mouse, keyboard and gamepad. Declare them afresh in each game.draw.");
    module.property("theme", ui.theme, "How they look.");
    api.setting("theme", system.first_theme, R"(What ui.theme starts as: a name in chamfer.themes, such as "slate".)");
    bind_ui_windows(module, ui);
    bind_ui_widgets(module, ui);
    module
        .function("themed", "changes, body", "Changes some of the theme's fields for what the function declares.",
                  [&ui, &assets = parts.scene.assets](const Value& changes, Callback& body) -> Result<> {
                      ui::Theme theme = ui.theme;
                      TRY(read_into(theme, changes, {.place = "changes", .load = assets.loader()}));
                      return ui.themed(theme, body_of(body));
                  })
        .function("pressed", "action",
                  "As input.pressed, but also for what the UI took, unless it was typed or closed something.",
                  [&](const std::string& action) { return ui.steering.pressed(action, ui.open_window()); })
        .function("down", "action", "As input.down, but also for what the UI took.",
                  [&](const std::string& action) { return ui.actions.down_in(ui.actions.snapshot(), action); })
        .function("listen", "", "While each step calls this, it takes all input, and gives the control that goes down.",
                  [&] { return ui.steering.listen(); })
        .function("typing", "", "Whether a text field has the keyboard.", [&] { return ui.steering.editing != 0; })
        .function("copy", "text", "Puts text on the clipboard, if the player has pressed something in this step.",
                  [&](const std::string& text) {
                      const input::Snapshot& input = ui.actions.snapshot();
                      if (!input.pressed.empty() || !input.released.empty()) ui.actions.copied = ui.clipboard = text;
                  })
        .property("overlay", system.shows_overlay, "Shows the frame rate and CPU load. F3 switches it.");
}

void add_ui_helpers(Module& helpers, const Parts& parts) {
    const auto& system = parts.scene.system<scene::MenuSystem>();
    const ui::Screen& screen = system.ui.shown;
    helpers.function("first_theme", "", "", [&] { return system.first_theme; })
        .function("reveal_widget", "name, nth", "",
                  [&](const std::string& name, int nth) {
                      if (const ui::Widget* widget = ui::widget_named(screen, name, nth - 1)) widget->reveal();
                  })
        .function("turn_lists_to", "page", "", [&](int page) { return ui::turn_lists_to(screen, page); })
        .function("suggest_widget", "name", "", [&](const std::string& name) {
            const std::vector<std::string> names = ui::widget_names(screen);
            return names.empty() ? "there are no widgets on the screen" : suggest(name, names);
        });
}

}  // namespace chamfer::script
