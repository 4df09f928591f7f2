#include "scene/level.hpp"

#include <charconv>

#include "reflect/type_of.hpp"
#include "scene/asset_library.hpp"
#include "scene/look.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::scene {
namespace {

/// Takes the number at the front of the text, after any of `separators`.
std::optional<int> take_number(std::string_view& text, std::string_view separators) {
    text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
    int number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    text.remove_prefix(end - text.data());
    return fault == std::errc() ? std::optional(number) : std::nullopt;
}

Result<NamedCell> read_named_cell(const Value& entry) {
    const auto number = [&](const char* key, int most) -> Result<int> {
        const double given = entry[key].number_or(0);
        if (given >= 0 && given <= most) return static_cast<int>(given);
        return fail({.place = "blocks.palette",
                     .cause = fmt::format("a {} is out of range", key),
                     .remedy = fmt::format("give 0 to {}", most)});
    };
    NamedCell cell{entry["a"].text(), entry["b"].text(), TRY(number("rotation", voxel::rotation_count - 1))};
    if (!entry["shape"].is_null())
        cell.shape = TRY(from_value<voxel::CellShape>(entry["shape"], {.place = "blocks.palette, shape"}));
    cell.state = TRY(number("state", voxel::max_state));
    cell.state_b = TRY(number("state_b", voxel::max_state));
    return cell;
}

Value write_named_cell(const NamedCell& cell) {
    Value entry = Value::Table{{"a", cell.a}, {"b", cell.b}, {"rotation", cell.rotation}};
    if (cell.shape != voxel::CellShape::prism) entry.entry("shape") = to_value(cell.shape);
    if (cell.state != 0) entry.entry("state") = cell.state;
    if (cell.state_b != 0) entry.entry("state_b") = cell.state_b;
    return entry;
}

struct WrittenRun {
    IVec3 start;
    int count;
    const NamedCell* cell;
};

Result<> read_row(std::string_view row, std::span<const NamedCell> palette, std::vector<WrittenRun>& runs) {
    const auto x = take_number(row, " "), y = take_number(row, " "), z = take_number(row, " ");
    if (!x || !y || !z || !row.starts_with(':')) return fail("a row does not start with 'x y z:'");
    IVec3 position(*x, *y, *z);
    for (row.remove_prefix(1); !row.empty();) {
        const int index = take_number(row, " ").value_or(-1);
        const int count = row.starts_with('*') ? take_number(row, "*").value_or(0) : 1;
        if (index < 0 || index >= std::ssize(palette) || count < 1) return fail("a run names no entry of the palette");
        if (!voxel::world_cells.contains(position) || count > voxel::world_cells.max.x + 1 - position.x)
            return fail("a run leaves the world");
        runs.push_back({position, count, &palette[index]});
        position.x += count;
    }
    return {};
}

/// Calls `visit(start, count, cell)` for each run of equal cells along X.
template <class Visit>
Result<> each_run(const LevelBlocks& blocks, const Visit& visit) {
    for (auto first = blocks.begin(), end = first; first != blocks.end(); first = end) {
        int count = 0;
        for (; end != blocks.end() && end->first == first->first + IVec3(count, 0, 0) && end->second == first->second;
             ++end)
            ++count;
        TRY(visit(first->first, count, first->second));
    }
    return {};
}

}  // namespace

Result<LevelBlocks> read_blocks(const Value& blocks) {
    std::vector<NamedCell> palette;
    for (const Value& entry : blocks["palette"].list()) palette.push_back(TRY(read_named_cell(entry)));
    std::vector<WrittenRun> runs;
    for (std::size_t i = 0; i < blocks["rows"].list().size(); ++i) {
        if (const Result<> row = read_row(blocks["rows"].at(i).text(), palette, runs); !row)
            return fail({.place = fmt::format("blocks.rows[{}]", i + 1),
                         .cause = row.error().cause,
                         .remedy = "mend or remove the row"});
    }
    // Counted before any is stored, since a short row stands for thousands of cells.
    std::size_t total = 0;
    for (const WrittenRun& run : runs) total += run.count;
    if (total > max_level_cells)
        return fail({.place = "blocks.rows",
                     .cause = fmt::format("there are more than {} cells", max_level_cells),
                     .remedy = "split the level, or leave the ground to a generator"});
    LevelBlocks cells;
    for (const auto& [start, count, cell] : runs)
        for (int i = 0; i < count; ++i) cells.insert_or_assign(cells.end(), start + IVec3(i, 0, 0), *cell);
    return cells;
}

Value write_blocks(const LevelBlocks& blocks) {
    std::map<NamedCell, std::size_t> indices;
    Value::List palette;
    Value::List rows;
    std::optional<IVec3> next;
    std::ignore = each_run(blocks, [&](const IVec3& start, int count, const NamedCell& cell) -> Result<> {
        const auto [entry, is_new] = indices.emplace(cell, indices.size());
        if (is_new) palette.push_back(write_named_cell(cell));
        if (next != start) rows.emplace_back(fmt::format("{} {} {}:", start.x, start.y, start.z));
        *rows.back().get<std::string>() +=
            count == 1 ? fmt::format(" {}", entry->second) : fmt::format(" {}*{}", entry->second, count);
        next = start + IVec3(count, 0, 0);
        return {};
    });
    return Value::Table{{"palette", std::move(palette)}, {"rows", std::move(rows)}};
}

NamedCell name_cell(const voxel::World& world, voxel::Cell cell) {
    const auto materials = world.materials();
    const auto name = [&](voxel::MaterialId id) { return id == voxel::air ? "" : (*materials)[id].name; };
    return {name(cell.a()), name(cell.b()), cell.rotation(), cell.shape(), cell.state(), cell.state_b()};
}

Result<voxel::Cell> resolve_cell(voxel::World& world, const NamedCell& cell) {
    const voxel::MaterialId a = cell.a.empty() ? voxel::air : TRY(world.reserve_material(cell.a));
    const voxel::MaterialId b = cell.b.empty() ? voxel::air : TRY(world.reserve_material(cell.b));
    return voxel::Cell(a, b, cell.rotation, cell.shape, cell.state, cell.state_b);
}

Result<> apply_environment(Scene& scene, const Value& contents, std::string_view file, std::vector<Error>& warnings) {
    if (contents["environment"].is_null()) return {};
    std::vector<UnknownField> unknown;
    const ReadOptions options{.file = file, .place = "environment", .load = scene.assets.loader(), .unknown = &unknown};
    scene.look().environment = TRY(from_value<draw::Environment>(contents["environment"], options));
    for (const UnknownField& field : unknown) warnings.push_back(field.report);
    return {};
}

Result<> apply_blocks(Scene& scene, const Value& contents, std::string_view file) {
    voxel::World& world = scene.world;
    const std::string mark = "level " + Path(file).lexically_relative(scene.assets.folder()).string();
    if (contents["blocks"].is_null() ||
        (scene.world_file.is_open() && TRY(world.records().bytes({voxel::blob_kind, mark}))))
        return {};
    const LevelBlocks blocks = TRY(in_file(file, read_blocks(contents["blocks"])));
    world.records().set_bytes({voxel::blob_kind, mark}, "placed");
    return in_file(file, each_run(blocks, [&](const IVec3& start, int count, const NamedCell& cell) -> Result<> {
                       return world.fill({start, start + IVec3(count - 1, 0, 0)}, TRY(resolve_cell(world, cell)));
                   }));
}

}  // namespace chamfer::scene
