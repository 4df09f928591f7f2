#include "sim/together/objects.hpp"

#include "assets/font.hpp"
#include "assets/mesh.hpp"
#include "reflect/type_of.hpp"
#include "sim/together/calls.hpp"
#include "voxel/region.hpp"

namespace chamfer::sim::together {
namespace {

enum class ObjectTag : std::uint8_t { none, file, image, font, mesh, region };

constexpr std::size_t max_sent_mesh_bytes = 2UZ << 20;

void pack_region(Packer& out, const voxel::Region& region) {
    out.plain(ObjectTag::region).place(region.size);
    for (auto first = region.cells.begin(); first != region.cells.end();) {
        const auto end = std::find_if(first, region.cells.end(), [&](voxel::Cell cell) { return cell != *first; });
        out.number(end - first - 1).number(first->bits());
        first = end;
    }
}

void pack_mesh(Packer& out, const Mesh& mesh) {
    out.plain(ObjectTag::mesh).number(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices)
        out.plain(vertex.position).plain(vertex.normal).plain(vertex.uv).plain(vertex.color);
    out.number(mesh.indices.size() / 3);
    for (const std::uint32_t index : mesh.indices) out.number(index);
}

Value unpack_mesh(Unpacker& in) {
    constexpr double most = std::numeric_limits<float>::max();
    const auto mesh = std::make_shared<Mesh>();
    for (auto count = in.number(in.left()); count > 0 && in.is_sound(); --count)
        mesh->vertices.push_back({.position = in.bounded<Vec3>(most),
                                  .normal = in.bounded<Vec3>(most),
                                  .uv = in.bounded<Vec2>(most),
                                  .color = in.bounded<Vec4>(most)});
    for (auto count = 3 * in.number(in.left()); count > 0 && in.expect(!mesh->vertices.empty()); --count)
        mesh->indices.push_back(static_cast<std::uint32_t>(in.number(mesh->vertices.size() - 1)));
    if (!in.is_sound() || mesh->indices.empty()) return {};
    mesh->finish();
    return to_value(mesh);
}

}  // namespace

void pack_object(Packer& out, const ObjectRef& object) {
    const Object* held = object.object.get();
    if (out.names != nullptr && out.names->contains(held)) {
        out.plain(ObjectTag::file).text(out.names->at(held));
        return;
    }
    if (const auto* region = dynamic_cast<const voxel::SharedRegion*>(held)) return pack_region(out, *region);
    const auto* mesh = dynamic_cast<const Mesh*>(held);
    if (mesh != nullptr && mesh->vertices.size() * sizeof(Vertex) + mesh->indices.size() * 4 <= max_sent_mesh_bytes)
        return pack_mesh(out, *mesh);
    const auto* font = dynamic_cast<const Font*>(held);
    const auto* texture = dynamic_cast<const Texture*>(held);
    if (held == nullptr || held->source.empty()) {
        out.plain(ObjectTag::none);
    } else if (font != nullptr) {
        Value::List fallbacks;
        for (const auto& fallback : font->fallbacks)
            if (fallback) fallbacks.emplace_back(fallback->source);
        // The engine's own font is somewhere else on each machine.
        out.plain(ObjectTag::font)
            .value(Value::List{Path(font->source).is_absolute() ? Value() : font->source, font->size,
                               Value::Table{{"smooth", font->smooth}, {"fallbacks", fallbacks}}});
    } else if (texture != nullptr && texture->sampling != Sampling{}) {
        out.plain(ObjectTag::image).value(Value::List{texture->source, to_value(texture->sampling)});
    } else {
        out.plain(ObjectTag::file).text(held->source);
    }
}

Value ObjectMaker::operator()(Unpacker& in) {
    const auto loaded = [&](std::string_view function) {
        const Value arguments = in.value();
        if (!in.is_sound()) return Value();
        Result<Value> asset = call_function(*function_in(api.module("assets"), function), arguments.list(), load);
        return asset ? *std::move(asset) : arguments.at(0);
    };
    switch (in.plain<ObjectTag>()) {
    case ObjectTag::none: return {};
    case ObjectTag::file: return in.text();
    case ObjectTag::image: return loaded("image");
    case ObjectTag::font: return loaded("font");
    case ObjectTag::mesh: return unpack_mesh(in);
    case ObjectTag::region: {
        const IVec3 size = in.place(1 << 20);
        cells_left -= voxel::CellBox{IVec3(0), size - 1}.volume();
        if (!in.expect(cells_left >= 0 && std::min({size.x, size.y, size.z}) >= 0)) return {};
        const auto region = std::make_shared<voxel::SharedRegion>(voxel::Region(size));
        for (auto next = region->cells.begin(); next != region->cells.end() && in.is_sound();) {
            const std::uint64_t count = in.number(region->cells.end() - next - 1) + 1;
            next = std::fill_n(next, count, read_cell(in));
        }
        return to_value(region);
    }
    }
    in.expect(false);
    return {};
}

}  // namespace chamfer::sim::together
