#include "ui/widgets/text_field.hpp"

#include "core/utf8.hpp"
#include "ui/carets.hpp"
#include "ui/text_editor.hpp"
#include "ui/widgets/keyboard.hpp"

namespace chamfer::ui {
namespace {

constexpr std::string_view secret_dot = "•";
constexpr int blink_steps = 32;

struct TextFieldMemory {
    TextEditor editor;
    Vec2 scroll{0};
    std::int64_t changed_at = 0;
    bool has_keyboard = false;
    bool was_composing = false;
    bool drags_caret = false;
};

class TextField final : public Control {
public:
    TextFieldOptions options;
    std::shared_ptr<TextFieldMemory> memory;
    Context* ui = nullptr;

    [[nodiscard]] Rect handle() const override {
        return caption.text.empty() ? box
                                    : inset({{std::round(box.centre().x) - 4 * look->unit(), box.min.y}, box.max},
                                            Vec4(0, look->unit(), look->unit(), look->unit()));
    }

    // These go by the text as it was painted.
    [[nodiscard]] std::size_t place_at(Vec2 point) const { return unmasked(caret_at(block_, style_, point - origin_)); }
    [[nodiscard]] bool is_right_to_left(std::size_t place) const { return line_at(place).right_to_left; }
    [[nodiscard]] std::size_t place_a_line_from(std::size_t place, float lines) const {
        return place_at(origin_ + caret_corner(block_, style_, masked(place)) +
                        Vec2(0, (lines + 0.5f) * block_.line_step));
    }
    [[nodiscard]] std::size_t end_of_line(std::size_t place, bool is_start) const {
        const draw::TextLine& line = line_at(place);
        const bool is_wrapped = &line != &block_.lines.back() && (&line + 1)->begin == line.end;
        return is_start     ? line.begin
               : is_wrapped ? std::ranges::max(line.cells, {}, &draw::TextCell::begin).begin
                            : line.end;
    }
    [[nodiscard]] bool is_painted() const { return !block_.lines.empty(); }

protected:
    float handle_width() override { return look->ems(caption.text.empty() ? 12 : 9); }

    float measure_height(float /*at_width*/, bool /*least*/) override {
        return look->row_height() +
               static_cast<float>(options.lines - 1) * set_words(*look, "", text_style(*look)).line_step;
    }

    Result<> paint(const Brush& brush) override {
        const bool is_active = ui->steering.editing == id || memory->has_keyboard;
        if (!caption.text.empty()) brush.control(box, is_lit && !is_active);
        brush.well(handle(), look->images.field);
        if (is_active || (is_lit && caption.text.empty()))
            brush.outline(handle(), with_alpha(look->accent, is_active ? 1 : 0.6f), look->corner());
        TRY(paint_caption(brush, handle().min.x));
        return brush.painter.clipped(inset(handle(), {2 * look->unit(), 1, 2 * look->unit(), 1}), [&]() -> Result<> {
            paint_text(brush, is_active);
            return {};
        });
    }

private:
    [[nodiscard]] const draw::TextLine& line_at(std::size_t place) const {
        return block_.lines[line_of_caret(block_, masked(place))];
    }

    [[nodiscard]] std::size_t masked(std::size_t place) const {
        const std::vector<std::size_t>& stops = memory->editor.stops();
        return options.secret ? secret_dot.size() * (std::ranges::lower_bound(stops, place) - stops.begin()) : place;
    }

    [[nodiscard]] std::size_t unmasked(std::size_t place) const {
        const std::vector<std::size_t>& stops = memory->editor.stops();
        return options.secret ? stops[std::min(place / secret_dot.size(), stops.size() - 1)] : place;
    }

    /// Scrolls so that the caret shows, and no more is blank than must be.
    void follow_caret(const Rect& room, std::size_t caret, bool is_active) {
        Vec2& scroll = memory->scroll;
        const Vec2 at = caret_corner(block_, style_, caret);
        const Vec2 excess = glm::max(block_.size - room.size(), 0.0f);
        const bool hangs_left = block_.lines.front().right_to_left;
        if (is_active) scroll = glm::min(glm::max(scroll, at + Vec2(0, block_.line_height) - room.size()), at);
        if (!is_active) scroll = Vec2(0);
        scroll = glm::clamp(scroll, Vec2(hangs_left ? -excess.x : 0, 0), Vec2(hangs_left ? 0 : excess.x, excess.y));
        origin_ = glm::round(room.min - scroll);
    }

    void paint_text(const Brush& brush, bool is_active) {
        const TextEditor& editor = memory->editor;
        const input::Snapshot& input = ui->actions.snapshot();
        Words shown = editor.text();
        if (options.secret)
            shown.text = std::views::repeat(secret_dot, editor.stops().size() - 1) | std::views::join |
                         std::ranges::to<std::string>();
        std::size_t caret = masked(editor.caret());
        auto [from, to] = std::pair(masked(editor.selection().first), masked(editor.selection().second));
        const bool is_composing = ui->steering.editing == id && !input.composition.empty();
        if (is_composing) {
            shown.text.replace(from, to - from, input.composition);
            std::string_view rest = input.composition;
            for (int i = 0; i < input.composition_cursor && !rest.empty(); ++i) take_character(rest);
            to = from + input.composition.size();
            caret = to - rest.size();
        }

        style_ = text_style(*look);
        style_.align = draw::Align::start;
        const float margin = std::floor((look->row_height() - set_words(*look, "", style_).line_height) / 2);
        const Rect room = inset({{handle().min.x, box.min.y}, {handle().max.x, box.max.y}},
                                {4 * look->unit(), margin, 4 * look->unit(), margin});
        if (options.lines > 1) style_.width = room.size().x;
        block_ = set_words(*look, shown, style_);
        style_.width = room.size().x;
        follow_caret(room, caret, is_active);

        for (Rect part : is_active ? selection_boxes(block_, style_, from, to) : std::vector<Rect>()) {
            if (is_composing) part.min.y = part.max.y - 1;
            brush.fill({origin_ + part.min, origin_ + part.max},
                       is_composing ? look->text : with_alpha(look->accent, 0.35f));
        }
        brush.text(block_, shown, origin_, style_);
        if (shown.text.empty()) {
            draw::TextOptions faint = style_;
            faint.color.a *= 0.4f;
            if (options.lines == 1) faint.width.reset();
            const draw::TextBlock hint = set_words(*look, options.placeholder, faint);
            faint.width = room.size().x;
            brush.text(hint, {}, origin_, faint);
        }
        if (!is_active) return;
        const Vec2 top = glm::round(origin_ + caret_corner(block_, style_, caret));
        if ((ui->steps() - memory->changed_at) / blink_steps % 2 == 0)
            brush.fill(Rect::sized(top, {std::max(1.0f, std::floor(look->em / 12)), block_.line_height}), look->accent);
        if (ui->steering.editing == id) ui->actions.typing_at = top + Vec2(0, block_.line_height);
    }

    draw::TextBlock block_;
    draw::TextOptions style_;
    Vec2 origin_{0};
};

/// Those that the desktop reported, or else what the keys that went down would do.
std::vector<input::Edit> edits_in(const input::Snapshot& input) {
    std::vector<input::Edit> edits = input.edits;
    const auto is_held = [&](const std::string& key) {
        return input.held.contains("left_" + key) || input.held.contains("right_" + key);
    };
    for (const std::string& key : input.edits.empty() ? input.pressed : std::vector<std::string>())
        if (const auto edit = input::edit_for(key, is_held("shift"), is_held("ctrl")))
            edits.emplace_back(*edit).after = input.text.size();
    return edits;
}

/// Gives whether the text has been entered.
bool apply_edit(Context& ui, const TextField& shown, TextEditor& editor, const input::Edit& edit) {
    using enum input::EditKey;
    const bool by_word = edit.ctrl, has_lines = editor.has_lines;
    const std::size_t caret = editor.caret();
    switch (edit.key) {
    case left:
    case right: editor.move((edit.key == left) != shown.is_right_to_left(caret) ? -1 : 1, by_word, edit.shift); break;
    case up:
    case down:
        if (has_lines) editor.move_to(shown.place_a_line_from(caret, edit.key == up ? -1 : 1), edit.shift);
        break;
    case home:
    case end:
        editor.move_to(has_lines && !edit.ctrl && !shown.options.secret ? shown.end_of_line(caret, edit.key == home)
                       : edit.key == home                               ? 0
                                                                        : editor.text().size(),
                       edit.shift);
        break;
    case backspace:
    case erase: editor.erase(edit.key == erase ? 1 : -1, by_word); break;
    case enter:
        if (!has_lines || edit.ctrl) return true;
        editor.insert("\n");
        break;
    case all: editor.select_all(); break;
    case cut:
    case copy:
        if (shown.options.secret || editor.selected().empty()) break;
        ui.actions.copied = ui.clipboard = editor.selected();
        if (edit.key == cut) editor.erase(1, false);
        break;
    case paste: editor.insert(edit.pasted.value_or(ui.clipboard), true); break;
    case undo: editor.undo(); break;
    case redo: editor.redo(); break;
    }
    return false;
}

/// Gives whether the text has been entered.
bool type_into(Context& ui, const TextField& shown, TextFieldMemory& memory) {
    const input::Snapshot& input = ui.actions.snapshot();
    // The keys that work an input method, or end its work, are its own.
    const bool is_composing = std::exchange(memory.was_composing, !input.composition.empty()) || memory.was_composing;
    std::size_t typed = 0;
    for (const input::Edit& edit : is_composing ? input.edits : edits_in(input)) {
        const std::size_t upto = std::clamp(edit.after, typed, input.text.size());
        memory.editor.insert(std::string_view(input.text).substr(typed, upto - typed));
        typed = upto;
        memory.changed_at = ui.steps();
        if (apply_edit(ui, shown, memory.editor, edit)) return true;
    }
    if (typed < input.text.size()) memory.editor.insert(std::string_view(input.text).substr(typed));
    if (!input.text.empty() || is_composing) memory.changed_at = ui.steps();
    return false;
}

void point_into(Context& ui, const TextField& shown, const Touch& touch, TextFieldMemory& memory) {
    if (!touch.is_held) return;
    const Vec2 pointer = ui.steering.pointer();
    const std::size_t place = shown.place_at(pointer);
    if (touch.presses > 0) memory.drags_caret = touch.presses == 1 && shown.handle().contains(pointer);
    const input::Snapshot& input = ui.actions.snapshot();
    const bool extends = touch.presses == 0 || input.held.contains("left_shift") || input.held.contains("right_shift");
    if (memory.drags_caret)
        memory.editor.move_to(place, extends);
    else if (touch.presses == 2)
        memory.editor.select_word_at(place);
    else if (touch.presses > 0)
        memory.editor.select_all();
    memory.changed_at = ui.steps();
}

}  // namespace

Result<TextFieldOutcome> text_field(Context& ui, const Words& words, const std::string& text,
                                    const TextFieldOptions& options) {
    TextField* made =
        TRY(ui.add<TextField>("field", words.text.empty() ? options.placeholder : words.plain(), options));
    made->caption = words;
    made->options = options;
    made->ui = &ui;
    made->typed_lines = options.lines;
    TextFieldMemory& memory = *(made->memory = ui.memory<TextFieldMemory>(made->id));
    TextEditor& editor = memory.editor;
    editor.max_characters = options.max_length;
    editor.has_lines = options.lines > 1;
    editor.keeps_history = !options.secret;
    editor.allowed = options.only;
    editor.set_text(text);

    const Touch touch = ui.steering.touch(*made);
    const auto* shown = dynamic_cast<const TextField*>(touch.shown);
    TextFieldOutcome outcome{.cancelled = touch.escaped && !memory.was_composing};
    if (touch.escaped && memory.was_composing) ui.steering.editing = made->id;
    memory.was_composing &= touch.is_typed_in;
    if (shown == nullptr || touch.arrived || touch.confirmed) memory.changed_at = ui.steps();
    if (touch.arrived && !editor.has_lines) editor.select_all();
    if (shown != nullptr && shown->is_painted()) {
        point_into(ui, *shown, touch, memory);
        outcome.entered = touch.is_typed_in && type_into(ui, *shown, memory);
    }
    memory.has_keyboard =
        shown != nullptr && (memory.has_keyboard || (touch.confirmed && ui.steering.is_confirmed_by_pad()));
    if (memory.has_keyboard) {
        const KeyboardOutcome keys = TRY(keyboard(ui, *shown, editor));
        memory.has_keyboard = keys == KeyboardOutcome::open;
        outcome.entered = keys == KeyboardOutcome::done;
    }
    if (outcome.entered) editor.finish();
    if (outcome.entered && !options.focus && ui.steering.editing == made->id) ui.steering.editing = 0;
    made->value = outcome.text = editor.text();
    return outcome;
}

}  // namespace chamfer::ui
