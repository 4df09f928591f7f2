#include "core/jobs.hpp"
#include "draw/frame.hpp"
#include "fuzz.hpp"
#include "import/image.hpp"
#include "reflect/json.hpp"
#include "scene/asset_library.hpp"
#include "scene/level.hpp"
#include "scene/scene_file.hpp"

void chamfer::fuzz::feed(Input input) {
    static Jobs jobs(1);
    static const Result<> image = importer::write_png(folder() / "t.png", Image::filled({8, 8}));
    assert(image);
    const Result<Value> contents = scene::read_scene_file(as_files(input));
    if (!contents) return;
    scene::AssetLibrary assets(folder());
    scene::Scene world(jobs, assets, 0);
    if (!load_scene(world, *contents, "a", scene::Loading::add)) return;
    assert(parse_json(to_json(write_scene(world))));
    // The numbers in a file can also go wrong in the systems that they reach.
    world.begin_step();
    if (!world.step()) return;
    draw::Frame frame;
    world.extract(frame, 0.5f);
}
