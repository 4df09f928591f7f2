#include "runtime/replay.hpp"

#include "fuzz.hpp"
#include "input/actions.hpp"

void chamfer::fuzz::feed(Input input) {
    const Result<runtime::Replay> replay = runtime::read_replay(as_files(input));
    if (!replay) return;
    assert(!replay->steps.empty());
    input::Actions actions;
    for (const runtime::Replay::Step& step : replay->steps) {
        actions.advance(step.input);
        std::ignore = actions.pressed("jump");
        std::ignore = actions.value("move_x");
    }
}
