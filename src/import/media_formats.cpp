#include "import/font.hpp"
#include "import/format_row.hpp"
#include "import/image.hpp"
#include "import/shader.hpp"
#include "import/sound.hpp"
#include "import/tile_map.hpp"

namespace chamfer::importer {
namespace {

Value inspect_texture(const Texture& texture) {
    return Value::Table{{"width", texture.width}, {"height", texture.height}};
}

IVec2 size_of_texture(const Texture& texture) {
    return texture.size();
}

Value inspect_font(const Font& font) {
    return Value::Table{{"ascent", font.typeface->ascent()}, {"line_height", font.typeface->line_height()}};
}

Value inspect_shader(const Shader& shader) {
    return Value::Table{{"kind", shader.code->kind == ShaderKind::effect ? "effect" : "surface"},
                        {"params", to_value(shader.params)}};
}

Value inspect_map(const TileMap& map) {
    Value::List tile_layers;
    Value::List tilesets;
    std::size_t objects = 0;
    for (const MapLayer& layer : map.layers) {
        objects += layer.objects.size();
        if (layer.kind == LayerKind::tiles)
            tile_layers.emplace_back(Value::Table{{"name", layer.name}, {"cells", layer.cells.count()}});
    }
    for (const Tileset& tileset : map.tilesets) tilesets.emplace_back(tileset.name);
    const auto [origin, size] = map.picture();
    return Value::Table{{"size", to_value(map.layout.size)},
                        {"tile_size", to_value(map.layout.tile_size)},
                        {"orientation", to_value(map.layout.orientation)},
                        {"infinite", map.infinite},
                        {"tile_layers", tile_layers},
                        {"objects", objects},
                        {"tilesets", tilesets},
                        {"properties", map.properties},
                        {"picture", Value::Table{{"width", size.x}, {"height", size.y}, {"origin", to_value(origin)}}}};
}

IVec2 size_of_map(const TileMap& map) {
    return map.picture().second;
}

Value inspect_sound(const Sound& sound) {
    return Value::Table{{"channels", sound.channels},
                        {"rate", sound.rate},
                        {"frames", sound.frames},
                        {"seconds", sound.seconds},
                        {"rms", loudness(sound)}};
}

}  // namespace

std::vector<Format> media_formats() {
    return {format_row<read_texture, inspect_texture, size_of_texture>(
                {".png", ".jpg", ".jpeg", ".tga", ".bmp", ".gif", ".webp"}, "image"),
            format_row<read_font, inspect_font>({".ttf", ".otf", ".ttc"}, "font"),
            format_row<read_shader, inspect_shader>({".frag", ".glsl"}),
            format_row<read_tile_map, inspect_map, size_of_map>({".tmx", ".tmj", ".json"}, "tilemap"),
            format_row<read_sound, inspect_sound>({".wav", ".ogg", ".oga", ".opus", ".flac", ".mp3"}, "sound")};
}

}  // namespace chamfer::importer
