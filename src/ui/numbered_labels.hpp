#pragma once

#include <unordered_map>

#include "ui/widget.hpp"

namespace chamfer::ui {

/// Gives ids to widgets whose labels have digits. "Player 2" stays itself when "Player 1" goes, and "Retry in 2" is
/// the button that "Retry in 3" was. Labels that differ only in their digits are a family.
class NumberedLabels {
public:
    /// `label` stands for the whole of it. The widget's id may be changed again before `end_step`.
    void identify(Widget& widget, Id family, Id label);
    /// Before any widget of this step is destroyed.
    void forget_widgets();
    void end_step();

private:
    struct Member {
        Id label = 0, id = 0;
        bool is_changing = false;  ///< Its label has been seen to change.
        bool is_taken = false;     ///< A widget of the next step has its id.
        Widget* widget = nullptr;  ///< In its own step.
    };
    struct Family {
        std::vector<Member> before, now;
    };

    std::unordered_map<Id, Family> families_;
    std::uint64_t steps_ = 0;
};

}  // namespace chamfer::ui
