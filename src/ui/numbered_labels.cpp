#include "ui/numbered_labels.hpp"

#include "core/hash.hpp"

namespace chamfer::ui {

void NumberedLabels::identify(Widget& widget, Id family, Id label) {
    auto& [before, now] = families_[family];
    const auto in_its_place = before.begin() + std::min(std::ssize(now), std::ssize(before));
    auto was = in_its_place;
    if (was == before.end() || was->label != label) was = std::ranges::find(before, label, &Member::label);
    Member member{label, mix(label, steps_)};
    if (was != before.end()) {
        // One that was declared earlier had taken itself for this, with a new label.
        if (const auto mistaken = was->is_taken ? std::ranges::find(now, was->id, &Member::id) : now.end();
            mistaken != now.end()) {
            mistaken->id = mix(mistaken->label, steps_);
            mistaken->is_changing = false;
            if (mistaken->widget != nullptr) mistaken->widget->id = mistaken->id;
        }
        member.is_changing = was->is_changing;
    } else if (in_its_place != before.end() && !in_its_place->is_taken) {
        was = in_its_place;
        widget.is_doubtful = before.size() > 1 && !was->is_changing;
        member.is_changing = true;
    }
    if (was != before.end()) {
        member.id = was->id;
        was->is_taken = true;
    }
    member.widget = &widget;
    widget.id = now.emplace_back(member).id;
}

void NumberedLabels::forget_widgets() {
    for (Family& family : families_ | std::views::values)
        for (Member& member : family.now) member.widget = nullptr;
}

void NumberedLabels::end_step() {
    std::erase_if(families_, [](const auto& entry) { return entry.second.now.empty(); });
    for (Family& family : families_ | std::views::values) family.before = std::exchange(family.now, {});
    ++steps_;
}

}  // namespace chamfer::ui
