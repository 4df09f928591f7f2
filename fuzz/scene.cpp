#include "core/jobs.hpp"
#include "fuzz.hpp"
#include "import/image.hpp"
#include "present/presentation.hpp"
#include "reflect/json.hpp"
#include "scene/level.hpp"
#include "scene/loading.hpp"

void chamfer::fuzz::feed(Input input) {
    static Jobs jobs(1);
    static const Result<> image = importer::write_png(folder() / "t.png", Image::filled({8, 8}));
    assert(image);
    const Result<Value> contents = scene::read_scene_file(as_files(input));
    if (!contents) return;
    sim::Simulation game(jobs, {.folder = folder()}, {});
    scene::Scene& world = game.scene;
    if (!load_scene(world, *contents, "a", scene::Loading::add)) return;
    assert(parse_json(to_json(write_scene(world))));
    // The numbers in a file can also go wrong in the systems that they reach.
    if (world.begin_step() && world.step()) present::Presentation(game).frame(0.5f);
}
