#include "ui/text_editor.hpp"

#include "core/utf8.hpp"
#include "draw/unicode.hpp"

namespace chamfer::ui {
namespace {

std::size_t count_characters(std::string_view text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xc0) != 0x80; });
}

}  // namespace

std::string TextEditor::selected() const {
    const auto [from, to] = selection();
    return now_.text.substr(from, to - from);
}

std::size_t TextEditor::index_of(std::size_t place) const {
    return std::ranges::lower_bound(stops_, std::min(place, now_.text.size())) - stops_.begin();
}

void TextEditor::set_text(const std::string& text) {
    const bool is_answer = std::exchange(is_just_edited_, false);
    if (text == now_.text) return;
    if (!is_answer) {
        undone_.clear();
        redone_.clear();
    }
    // A game that only changes the case of what is typed leaves the caret where it is.
    const std::size_t place = text.size() == now_.text.size() ? now_.caret : text.size();
    now_.text = text;
    stops_ = draw::grapheme_starts(text);
    move_to(place, false);
}

void TextEditor::move_to(std::size_t place, bool selects) {
    now_.caret = stops_[index_of(place)];
    if (!selects) now_.anchor = now_.caret;
    last_change_ = Change::other;
}

/// 0 for a space, 1 for punctuation, and above that a script.
int TextEditor::class_at(std::size_t index) const {
    std::string_view rest = std::string_view(now_.text).substr(stops_[index]);
    const char32_t c = take_character(rest);
    if (c <= ' ' || c == U'\u00a0' || c == U'\u3000') return 0;
    const bool is_in_word = (c >= '0' && c <= '9') || c == '_' || c == '\'';
    return std::max(static_cast<int>(draw::script_of(is_in_word ? 'a' : c)), 1);
}

void TextEditor::select_word_at(std::size_t place) {
    if (now_.text.empty()) return;
    std::size_t first = std::min(index_of(place), stops_.size() - 2), end = first + 1;
    const int kind = class_at(first);
    while (first > 0 && class_at(first - 1) == kind) --first;
    while (end + 1 < stops_.size() && class_at(end) == kind) ++end;
    move_to(stops_[first], false);
    move_to(stops_[end], true);
}

void TextEditor::select_all() {
    move_to(0, false);
    move_to(now_.text.size(), true);
}

std::size_t TextEditor::place_after(int step, bool by_word) const {
    std::size_t index = index_of(now_.caret);
    const auto has_more = [&] { return step < 0 ? index > 0 : index + 1 < stops_.size(); };
    const auto next_class = [&] { return class_at(step < 0 ? index - 1 : index); };
    if (!by_word) return stops_[has_more() ? index + step : index];
    while (has_more() && next_class() == 0) index += step;
    for (const int kind = has_more() ? next_class() : 0; has_more() && next_class() == kind;) index += step;
    return stops_[index];
}

void TextEditor::move(int step, bool by_word, bool selects) {
    const auto [from, to] = selection();
    move_to(from == to || selects || by_word ? place_after(step, by_word) : step < 0 ? from : to, selects);
}

void TextEditor::replace(std::size_t from, std::size_t to, const std::string& with, Change change) {
    if (from == to && with.empty()) return;
    // A word that is typed, or a run of deletions, is undone as one.
    if (change == Change::other || change != last_change_ || with.starts_with(' ')) undone_.push_back(now_);
    if (undone_.size() > (keeps_history ? max_undo_steps : 0)) undone_.pop_front();
    is_just_edited_ = true;
    redone_.clear();
    now_.text.replace(from, to - from, with);
    stops_ = draw::grapheme_starts(now_.text);
    move_to(from + with.size(), false);
    last_change_ = change;
}

void TextEditor::insert(std::string_view typed, bool is_pasted) {
    std::string given(typed);
    while (is_pasted && !has_lines && (given.ends_with('\n') || given.ends_with('\r'))) given.pop_back();
    std::ranges::replace_if(given, [&](char byte) { return byte == '\t' || (byte == '\n' && !has_lines); }, ' ');
    given = characters_where(given, [&](char32_t c) {
        std::string one;
        append_character(one, c);
        const bool is_control = (c < ' ' && c != '\n') || (c >= 0x7f && c < 0xa0);
        return !is_control && c != draw::icon_character && (allowed.empty() || allowed.contains(one));
    });
    const auto [from, to] = selection();
    std::size_t count = count_characters(now_.text) - count_characters(selected()), end = 0;
    for (const std::size_t next : draw::grapheme_starts(given)) {
        count += count_characters(std::string_view(given).substr(end, next - end));
        if (count > max_characters) break;
        end = next;
    }
    if (end > 0) replace(from, to, given.substr(0, end), is_pasted ? Change::other : Change::typing);
}

void TextEditor::erase(int step, bool by_word) {
    const auto [from, to] = selection();
    if (from != to) return replace(from, to, "", Change::other);
    const std::size_t other = place_after(step, by_word);
    replace(std::min(from, other), std::max(from, other), "", Change::erasing);
}

void TextEditor::redo() {
    if (redone_.empty()) return;
    travel(redone_, undone_);
    // To the end of what has changed.
    const std::string& before = undone_.back().text;
    const auto [start, start_before] = std::ranges::mismatch(now_.text, before);
    const auto end = std::mismatch(now_.text.rbegin(), std::reverse_iterator(start), before.rbegin(),
                                   std::reverse_iterator(start_before));
    move_to(end.first.base() - now_.text.begin(), false);
}

void TextEditor::travel(std::deque<State>& from, std::deque<State>& to) {
    if (from.empty()) return;
    to.push_back(std::exchange(now_, std::move(from.back())));
    from.pop_back();
    is_just_edited_ = true;
    stops_ = draw::grapheme_starts(now_.text);
    last_change_ = Change::other;
}

}  // namespace chamfer::ui
