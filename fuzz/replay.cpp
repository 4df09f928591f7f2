#include "sim/replay.hpp"

#include "fuzz.hpp"
#include "input/actions.hpp"

void chamfer::fuzz::feed(Input input) {
    const Result<TemporaryFolder> saves = TemporaryFolder::create();
    assert(saves);
    const auto replay = sim::ReplayReader::open(as_files(input), saves->path());
    if (!replay) return;
    assert((*replay)->has_next());
    input::Actions actions;
    while (const auto step = (*replay)->next()) {
        actions.advance(step->input);
        std::ignore = actions.pressed("jump");
        std::ignore = actions.value("move_x");
    }
}
