#pragma once

#include <deque>

#include "input/edits.hpp"

namespace chamfer::ui {

/// A text with its caret, selection and history. Places are in bytes, and always between graphemes.
class TextEditor {
public:
    static constexpr std::size_t max_undo_steps = 100;

    std::size_t max_characters = 1024;
    bool has_lines = false;
    bool keeps_history = true;
    std::string allowed;  ///< The only characters that can be entered, unless it is empty.

    [[nodiscard]] const std::string& text() const { return now_.text; }
    [[nodiscard]] std::size_t caret() const { return now_.caret; }
    /// From and to; equal if nothing is selected.
    [[nodiscard]] std::pair<std::size_t, std::size_t> selection() const { return std::minmax(now_.anchor, now_.caret); }
    [[nodiscard]] std::string selected() const;
    /// Where each grapheme starts, and then the end.
    [[nodiscard]] const std::vector<std::size_t>& stops() const { return stops_; }

    /// Takes the game's text. If that is another, and not its answer to the last edit, there is nothing to undo.
    void set_text(const std::string& text);
    /// The text has been entered, so the game's next is a new one.
    void finish() { is_just_edited_ = false; }
    /// In place of the selection, as much as is allowed and fits.
    void insert(std::string_view typed, bool is_pasted = false);
    void move_to(std::size_t place, bool selects);
    void select_word_at(std::size_t place);
    void select_all();
    /// To the next grapheme or word, or the one before.
    void move(int step, bool by_word, bool selects);
    /// The selection, or else what `move` would pass over.
    void erase(int step, bool by_word);
    void undo() { travel(undone_, redone_); }
    void redo();

private:
    struct State {
        std::string text;
        std::size_t caret = 0, anchor = 0;
    };
    enum class Change { other, typing, erasing };

    [[nodiscard]] std::size_t index_of(std::size_t place) const;
    [[nodiscard]] int class_at(std::size_t index) const;
    [[nodiscard]] std::size_t place_after(int step, bool by_word) const;
    void replace(std::size_t from, std::size_t to, const std::string& with, Change change);
    void travel(std::deque<State>& from, std::deque<State>& to);

    State now_;
    std::vector<std::size_t> stops_{0};
    std::deque<State> undone_, redone_;
    Change last_change_ = Change::other;
    bool is_just_edited_ = false;
};

}  // namespace chamfer::ui
