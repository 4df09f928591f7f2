#include "fuzz.hpp"
#include "import/image.hpp"
#include "import/tile_map.hpp"
#include "reflect/json.hpp"

void chamfer::fuzz::feed(Input input) {
    static const Result<> image = importer::write_png(folder() / "t.png", Image::filled({8, 8}));
    assert(image);
    const Result<TileMap> map = importer::read_tile_map(as_files(input));
    if (!map) return;
    const auto [corner, size] = map->picture();
    std::ignore = map->layout.cells_near(corner, Vec2(corner) + Vec2(size));
    std::ignore = to_json(map->properties);
    for (const MapLayer& layer : map->layers) {
        if (const int id = layer.cells.get(layer.cells.extent().min).id()) assert(map->shown(id, 1.5).texture);
        for (const MapObject& object : layer.objects) {
            std::ignore = map->layout.cell_at(object.bounds().second);
            if (object.tile.id() != 0) assert(map->shown(object.tile.id(), 1.5).texture);
        }
    }
}
