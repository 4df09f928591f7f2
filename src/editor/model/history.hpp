#pragma once

#include <functional>

#include "editor/model/edit.hpp"
#include "editor/model/level.hpp"

namespace chamfer::editor {

/// All that one gesture changed.
struct Step {
    std::string label;
    std::vector<Edit> edits;
    std::vector<CellEdit> cells;
    std::uint64_t id = 0;
};

/// The steps that have been done and undone. It only remembers them: the documents carry them out.
class History {
public:
    /// Names the step that is open, or else the next.
    void name_step(std::string label);
    void record(Edit edit);
    void record(const CellEdit& cell) { open_step().cells.push_back(cell); }
    /// What is recorded after this is another step. One that came to nothing is forgotten.
    void finish_step();
    [[nodiscard]] bool is_step_open() const { return is_open_; }

    /// The step to revert or to apply; null if there is none.
    const Step* go_back();
    const Step* go_forward();
    void forget_undone() { undone_.clear(); }
    /// To mend what it remembers of files that have been renamed.
    void each_edit(const std::function<void(Edit&)>& visit);

    [[nodiscard]] const std::vector<Step>& done() const { return done_; }
    [[nodiscard]] const std::vector<Step>& undone() const { return undone_; }
    /// Equal whenever the same steps are in effect.
    [[nodiscard]] std::uint64_t state() const { return done_.empty() ? 0 : done_.back().id; }

private:
    Step& open_step();

    std::vector<Step> done_, undone_;
    std::string next_label_;
    std::uint64_t last_id_ = 0;
    bool is_open_ = false;
};

}  // namespace chamfer::editor
