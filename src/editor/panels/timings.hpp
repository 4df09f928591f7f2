#pragma once

#include "core/timings.hpp"
#include "editor/ui/desk.hpp"
#include "render/renderer.hpp"

namespace chamfer::editor {

/// In milliseconds.
struct FrameTimes {
    double update = 0, interface = 0, drawing = 0;
};

/// Where the time of the latest frames went.
class TimingsPanel {
public:
    /// For each frame that has drawn a new picture.
    void record(const FrameTimes& times, sim::Simulation& game);
    void read_device(const render::Renderer& renderer);
    void draw() const;

private:
    void draw_history(const Vec2& size) const;

    std::deque<FrameTimes> frames_;
    render::Statistics statistics_;
    std::string device_;
    std::vector<render::PassTime> systems_;  // For one step.
    std::int64_t counted_from_ = 0;
};

}  // namespace chamfer::editor
