#include "import/tiled/map_reader.hpp"

#include "core/text.hpp"
#include "import/image.hpp"
#include "import/tiled/cells.hpp"

namespace chamfer::importer::tiled {
namespace {

constexpr int max_side = TileGrid::max_coordinate;
constexpr std::int64_t max_map_pixels = 1 << 30;

TileLayout read_layout(const Element& root) {
    const auto size = [&](std::string_view x, std::string_view y, int min, int max) {
        return IVec2{root.integer(x, {}, min, max), root.integer(y, {}, min, max)};
    };
    return {.orientation = static_cast<Orientation>(root.choice("orientation", choices(Orientation{}))),
            .size = size("width", "height", root.flag("infinite") ? 0 : 1, max_side),
            .tile_size = size("tilewidth", "tileheight", 1, max_image_side),
            .stagger_x = root.choice("staggeraxis", std::array{"y", "x"}) == 1,
            .stagger_even = root.choice("staggerindex", std::array{"odd", "even"}) == 1,
            .hex_side = root.integer("hexsidelength", 0, 0, max_image_side),
            .skew = {root.integer("skewx", 0, -max_image_side, max_image_side),
                     root.integer("skewy", 0, -max_image_side, max_image_side)}};
}

MapLayer describe_layer(const Element& element, int group) {
    constexpr std::array kinds{"tilelayer", "objectgroup", "imagelayer", "group"};
    return {.name = element.text("name"),
            .type = element.text("class"),
            .kind = static_cast<LayerKind>(element.choice("type", kinds)),
            .group = group,
            .look = {.visible = element.flag("visible", true),
                     .opacity = static_cast<float>(element.number("opacity", 1, 0, 1)),
                     .tint = element.color("tintcolor").value_or(Color{}),
                     .offset = element.vector("offsetx", "offsety"),
                     .parallax = element.vector("parallaxx", "parallaxy", 1),
                     .mode = static_cast<LayerMode>(element.choice("mode", choices(LayerMode{})))},
            .properties = element.properties(),
            .sorts_objects = element.text("draworder") != "index",
            .repeats = {element.flag("repeatx"), element.flag("repeaty")}};
}

}  // namespace

Result<TileMap> MapReader::read(const Element& root) {
    if (root.has("type") ? to_lower(trim(root.text("type"))) != "map" : !root.has("layers"))
        return root.refuse(root.has("type") ? fmt::format("this is a {}, not a Tiled map", root.text("type"))
                                            : "this is not a Tiled map",
                           "give a .tmx or .tmj file");
    map_.layout = read_layout(root);
    if (const TileLayout& grid = map_.layout;
        grid.orientation == Orientation::oblique && grid.skew.x * grid.skew.y == grid.tile_size.x * grid.tile_size.y)
        return root.refuse("its skew flattens the grid into a line", "change skewx or skewy");
    map_.infinite = root.flag("infinite");
    const int order = root.choice("renderorder", std::array{"right-down", "left-down", "right-up", "left-up"});
    map_.draws_leftwards = order % 2 == 1;
    map_.draws_upwards = order >= 2;
    map_.background = root.color("backgroundcolor");
    map_.parallax_origin = root.vector("parallaxoriginx", "parallaxoriginy");
    map_.properties = root.properties();
    TRY(root.status());
    for (const Element& tileset : root.children("tilesets", "tileset")) TRY(read_tileset(tileset));
    TRY(read_layers(root, -1));
    TRY(root.status());
    missing_.warn();
    return std::move(map_);
}

Result<> MapReader::read_layers(const Element& holder, int group) {
    for (const Element& element : holder.children("layers", "layer")) {
        const auto index = static_cast<int>(map_.layers.size());
        MapLayer& layer = map_.layers.emplace_back(describe_layer(element, group));
        switch (layer.kind) {
        case LayerKind::tiles: TRY(read_tile_layer(element, index)); break;
        case LayerKind::group: TRY(read_layers(element, index)); break;
        case LayerKind::objects:
            for (const Element& object : element.children("objects", "object"))
                layer.objects.push_back(TRY(read_object(object, map_.layout)));
            break;
        case LayerKind::image:
            if (!element.has("offsetx")) layer.look.offset += element.vector("x", "y");  // Before Tiled 0.15.
            if (!element.text("image").empty()) layer.image = TRY(load_image(element));
            break;
        }
    }
    return {};
}

Result<> MapReader::read_tile_layer(const Element& element, int index) {
    std::vector<Element> parts = element.children("chunks", "chunk");
    if (parts.empty() && !map_.infinite) parts.push_back(element);
    for (const Element& part : parts) {
        const IVec2 corner{part.integer("x", 0, -max_side, max_side), part.integer("y", 0, -max_side, max_side)};
        const int width = part.integer("width", map_.layout.size.x, 1, max_side);
        const int height = part.integer("height", map_.layout.size.y, 1, max_side);
        // Cells are stored in blocks, so a thin layer costs as much as one a block wide.
        cell_count_ += std::int64_t{std::max(width, TileGrid::block_side)} * std::max(height, TileGrid::block_side);
        if (cell_count_ > TileMap::max_cells)
            return part.refuse(fmt::format("the map has more than {} cells in all", TileMap::max_cells), "split it up");
        int at = 0;
        for (const std::uint32_t bits : TRY(read_cells(element, part, std::size_t{1} * width * height))) {
            const IVec2 cell = corner + IVec2(at % width, at / width);
            ++at;
            if (bits == 0) continue;
            TRY(missing_.check(TileCell{bits}.id()));
            if (const Result<> set = map_.set(index, cell, {bits}); !set) return part.refuse(set.error());
        }
    }
    return {};
}

Result<Element> MapReader::open(const Element& from, std::string_view key, std::string_view kind) {
    const auto [entry, is_new] = documents_.try_emplace(from.path(key));
    auto& [path, document] = *entry;
    if (is_new) {
        Result<Value> read = read_document(path);
        if (!read) {
            const bool exists = is_file(path);
            documents_.erase(entry);
            return exists ? fail(read.error()) : from.refuse(read.error());
        }
        document = *std::move(read);
    }
    if (!document["type"].is_null() && document["type"].text() != kind)
        return from.refuse(fmt::format("'{}' is not a {}", from.text(key), kind));
    return from.other(document, path);
}

Result<std::shared_ptr<Texture>> MapReader::load_image(const Element& holder) {
    const Path path = holder.path("image");
    std::shared_ptr<Texture>& texture = images_[{path, holder.text("transparentcolor")}];
    if (texture) return texture;
    if (holder.text("image").empty()) return holder.refuse("its image has no file", "images cannot be embedded");
    Result<Image> image = read_image(path);
    if (!image) return holder.refuse(image.error());
    if (pixel_count_ += std::ssize(image->pixels); pixel_count_ > max_map_pixels)
        return holder.refuse(fmt::format("the map's images have more than {} pixels in all", max_map_pixels),
                             "split it up");
    if (const std::optional<Color> key = holder.color("transparentcolor")) {
        const glm::u8vec4 bytes(glm::round(key->srgb() * 255.0f));
        std::ranges::replace(image->pixels, Pixel{bytes.r, bytes.g, bytes.b, 255}, Pixel{});
    }
    texture = std::make_shared<Texture>(Texture::of(*std::move(image), {.filter = Filter::nearest, .mipmaps = false}));
    return texture;
}

}  // namespace chamfer::importer::tiled
