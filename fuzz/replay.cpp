#include "sim/replay.hpp"

#include "fuzz.hpp"
#include "input/actions.hpp"

void chamfer::fuzz::feed(Input input) {
    const Result<sim::Replay> replay = sim::read_replay(as_files(input));
    if (!replay) return;
    assert(!replay->steps.empty());
    input::Actions actions;
    for (const sim::Replay::Step& step : replay->steps) {
        actions.advance(step.input);
        std::ignore = actions.pressed("jump");
        std::ignore = actions.value("move_x");
    }
}
