#include "ui/widgets/keyboard.hpp"

#include "draw/unicode.hpp"
#include "ui/widgets/button.hpp"
#include "ui/widgets/panel.hpp"

namespace chamfer::ui {
namespace {

constexpr std::size_t rows_on_a_page = 4;

struct KeyboardMemory {
    std::size_t page = 0;
};

}  // namespace

Result<KeyboardOutcome> keyboard(Context& ui, const Widget& field, TextEditor& editor) {
    std::vector<std::string> rows = field.look->keyboard;
    if (rows.empty())
        rows = {"1234567890", "qwertyuiop", "asdfghjkl:", "zxcvbnm,.-",
                "!@#$%&*()?", "QWERTYUIOP", "ASDFGHJKL;", "ZXCVBNM'/_"};
    std::size_t& page = ui.memory<KeyboardMemory>(field.id)->page;
    bool is_done = false;
    const auto is_pressed = [&](const char* name) {
        return ui.steering.pressed(name, ui.open_window()).value_or(false);
    };
    const ButtonOptions key{{.width = Length::fill()}};
    const auto add_letters = [&](const std::string& letters, bool has_focus) -> Result<> {
        const std::vector<std::size_t> starts = draw::grapheme_starts(letters);
        for (std::size_t i = 0; i + 1 < starts.size(); ++i) {
            const std::string letter = letters.substr(starts[i], starts[i + 1] - starts[i]);
            if (TRY(button(ui, letter, {{.width = Length::fill(), .focus = has_focus && i == 0, .id = "key"}})))
                editor.insert(letter);
        }
        return {};
    };
    const auto add_commands = [&]() -> Result<> {
        if (TRY(button(ui, "⇧", key)) || is_pressed("pad_left_stick")) ++page;
        if (TRY(button(ui, "␣", {{.width = {Length::Unit::percent, 40}}})) || is_pressed("pad_y")) editor.insert(" ");
        if (editor.has_lines && TRY(button(ui, "↵", key))) editor.insert("\n");
        if (TRY(button(ui, "⌫", key)) || is_pressed("pad_x")) editor.erase(-1, false);
        is_done = TRY(button(ui, "✓", {key, true})) || is_pressed("pad_start");
        return {};
    };
    const GroupOptions tight{{}, {}, Length::ems(0.2f)};
    const GroupOptions frame{{.width = Length::ems(23)}, Sides::all(Length::ems(0.5f)), tight.gap};
    const bool is_dismissed = TRY(flyout(ui, Layer::popup, field.id, field.box, frame, [&]() -> Result<> {
        if (page * rows_on_a_page >= rows.size()) page = 0;
        for (const auto [index, letters] :
             std::views::enumerate(rows | std::views::drop(page * rows_on_a_page) | std::views::take(rows_on_a_page)))
            TRY(row(ui, tight, [&] { return add_letters(letters, index == 1); }));
        if (const int step = int{is_pressed("pad_right_shoulder")} - int{is_pressed("pad_left_shoulder")}; step != 0)
            editor.move(step, false, false);
        return row(ui, tight, add_commands);
    }));
    return is_done ? KeyboardOutcome::done : is_dismissed ? KeyboardOutcome::dismissed : KeyboardOutcome::open;
}

}  // namespace chamfer::ui
