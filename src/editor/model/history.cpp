#include "editor/model/history.hpp"

namespace chamfer::editor {
namespace {

bool overlap(const Edit& one, const Edit& another) {
    const auto [end, other_end] = std::ranges::mismatch(one.path, another.path);
    return (end == one.path.end() || other_end == another.path.end()) && one.file == another.file;
}

const Step* move_last(std::vector<Step>& from, std::vector<Step>& to) {
    if (from.empty()) return nullptr;
    to.push_back(std::move(from.back()));
    from.pop_back();
    return &to.back();
}

}  // namespace

void History::name_step(std::string label) {
    (is_open_ ? done_.back().label : next_label_) = std::move(label);
}

Step& History::open_step() {
    if (!std::exchange(is_open_, true)) done_.push_back({.label = std::move(next_label_), .id = ++last_id_});
    return done_.back();
}

void History::record(Edit edit) {
    std::vector<Edit>& edits = open_step().edits;
    // A drag writes the same places in every frame.
    for (auto earlier = edits.rbegin(); edit.replaces() && earlier != edits.rend() && earlier->replaces(); ++earlier) {
        if (!overlap(*earlier, edit)) continue;
        if (earlier->path != edit.path) break;
        earlier->after = std::move(edit.after);
        return;
    }
    edits.push_back(std::move(edit));
}

void History::finish_step() {
    if (!std::exchange(is_open_, false)) return;
    Step& step = done_.back();
    std::erase_if(step.edits, [](const Edit& edit) { return edit.before == edit.after; });
    if (step.edits.empty() && step.cells.empty())
        done_.pop_back();
    else
        undone_.clear();
}

void History::each_edit(const std::function<void(Edit&)>& visit) {
    for (std::vector<Step>* steps : {&done_, &undone_})
        for (Step& step : *steps) std::ranges::for_each(step.edits, visit);
}

const Step* History::go_back() {
    finish_step();
    return move_last(done_, undone_);
}

const Step* History::go_forward() {
    finish_step();
    return move_last(undone_, done_);
}

}  // namespace chamfer::editor
