#include "import/tiled/map_reader.hpp"

namespace chamfer::importer::tiled {
namespace {

constexpr std::size_t max_object_bytes = 512 << 20;

std::size_t bytes_in(const Value& value) {
    std::size_t bytes = sizeof value + value.text().size();
    for (const Value& item : value.list()) bytes += bytes_in(item);
    for (const auto& [key, item] : value.table()) bytes += sizeof(std::string) + key.size() + bytes_in(item);
    return bytes;
}

std::size_t bytes_in(const MapObject& object) {
    return sizeof object + object.name.size() + object.type.size() + object.text.size() +
           object.points.size() * sizeof(Vec2) + bytes_in(object.properties) * (object.references.empty() ? 1 : 2);
}

TileCell gid_of(const Element& object) {
    return {static_cast<std::uint32_t>(object.number("gid", 0, 0, UINT32_MAX))};
}

std::vector<Vec2> outline_of(Vec2 corner, Vec2 size) {
    return {corner, corner + Vec2(size.x, 0), corner + size, corner + Vec2(0, size.y)};
}

/// Whatever `element` gives replaces what the object has, which is how an instance overrides its template.
void apply(const Element& element, MapObject& object) {
    if (element.has("name")) object.name = element.text("name");
    if (!element.type().empty()) object.type = element.type();
    object.size = {element.number("width", object.size.x), element.number("height", object.size.y)};
    if (element.has("rotation")) object.angle = degrees(element.number("rotation"));
    object.visible = element.flag("visible", object.visible);
    object.opacity = static_cast<float>(element.number("opacity", object.opacity, 0, 1));
    object.properties = element.properties(std::move(object.properties));
    for (const Element& property : element.children("properties", "property"))
        if (property.text("type") == "object") object.references.push_back(property.text("name"));
    if (element.flag("ellipse")) object.shape = ObjectShape::ellipse;
    if (element.flag("capsule")) object.shape = ObjectShape::capsule;
    if (element.flag("point")) object.shape = ObjectShape::point;
    for (const ObjectShape shape : {ObjectShape::polygon, ObjectShape::polyline}) {
        const char* key = choices(shape)[static_cast<std::size_t>(shape)];
        if (!element.has(key)) continue;
        object.shape = shape;
        object.points.clear();
        for (const Element& point : element.children(key, "point")) object.points.push_back(point.vector("x", "y"));
    }
    if (element.has("text")) {
        const Element text = element.child("text");
        object.shape = ObjectShape::text;
        object.text = text.text("text");
        object.text_size = static_cast<float>(text.integer("pixelsize", 16, 1, 4096));
        object.text_color = text.color("color").value_or(Color{0, 0, 0});
        object.text_align = text.choice("halign", std::array{"left", "center", "right", "justify"}) % 3;
        object.text_wraps = text.flag("wrap");
    }
}

void attach_tile(MapObject& object, const TileMap& map) {
    const Tile& tile = map.tiles[object.tile.id()];
    const Tileset& tileset = map.tilesets[tile.tileset];
    const Vec2 natural(tile.region.z, tile.region.w);
    object.shape = ObjectShape::tile;
    if (object.size.x == 0 || object.size.y == 0) object.size = natural;
    object.corner = (tileset.offset / natural - tileset.object_anchor) * object.size;
    if (!tile.details) return;
    if (object.type.empty()) object.type = tile.details->type;
    for (const auto& [name, value] : tile.details->properties.table())
        if (object.properties[name].is_null()) object.properties.entry(name) = value;
}

}  // namespace

// A template numbers its tile by its own tileset, which the map may list elsewhere or not at all.
Result<TileCell> MapReader::template_tile(const Element& root) {
    const TileCell own = gid_of(root.child("object"));
    const Element reference = root.child("tileset");
    if (own.id() == 0) return TileCell{};
    if (!reference.has("source")) return root.refuse("the template has a tile but names no tileset file");
    if (!first_ids_.contains(reference.path("source")))
        TRY(read_tileset(reference, std::max(static_cast<int>(map_.tiles.size()), missing_.first_free_id())));
    const int shift = first_ids_[reference.path("source")] - reference.integer("firstgid", 1, 1, own.id());
    return TileCell{own.bits + shift};
}

Result<MapObject> MapReader::read_object(const Element& element, const TileLayout& layout) {
    MapObject object{.id = element.integer("id", 0, 0, INT32_MAX),
                     .position = layout.object_point(element.vector("x", "y"))};
    if (element.has("template")) {
        const Element root = TRY(open(element, "template", "template"));
        apply(root.child("object"), object);
        object.tile = TRY(template_tile(root));
    }
    apply(element, object);
    if (element.has("gid")) object.tile = gid_of(element);
    if (object.tile.id() != 0) {
        TRY(missing_.check(object.tile.id()));
        if (!map_.has_tile(object.tile.id()))
            return element.refuse(fmt::format("it shows tile {}, which no tileset holds", object.tile.id()));
        attach_tile(object, map_);
    }

    if (object.points.empty() && object.shape != ObjectShape::point)
        object.points = outline_of(object.corner, object.size);
    // Pictures and text stand upright on an isometric or oblique map; shapes lie on its floor.
    if (object.shape != ObjectShape::tile && object.shape != ObjectShape::text)
        for (Vec2& point : object.points) point = layout.object_point(point) - layout.object_point({0, 0});
    if (object_bytes_ += bytes_in(object); object_bytes_ > max_object_bytes)
        return element.refuse(fmt::format("the map's objects take more than {} MiB", max_object_bytes >> 20),
                              "split it up, or give its templates and tiles less data");
    return object;
}

}  // namespace chamfer::importer::tiled
