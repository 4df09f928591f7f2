#include "voxel/life/falls.hpp"

#include "voxel/liquid/basins.hpp"

namespace chamfer::voxel {
namespace {

// In metres and seconds. At the true 9.81 a cube of a metre seems to float down.
constexpr double block_gravity = 20, top_speed_in_air = 40, top_speed_in_liquid = 5;

bool gives_way(MaterialId id, const Materials& materials) {
    const MaterialTraits& traits = materials.traits(id);
    return id == air || traits.liquid || (traits.model && !traits.collides && !materials[id].falls);
}

}  // namespace

bool Falls::has_room(const IVec3& at, const Materials& materials) const {
    if (world_.wrap().y == 0 && (at.y < world_cells.min.y || at.y > world_cells.max.y)) return false;
    const Cell cell = world_.get(at);
    return gives_way(cell.a(), materials) && gives_way(cell.b(), materials);
}

bool Falls::would_fall(const IVec3& at, const Materials& materials) const {
    const Cell cell = world_.get(at);
    const auto goes_along = [&](MaterialId id) { return materials[id].falls || gives_way(id, materials); };
    return (materials[cell.a()].falls || materials[cell.b()].falls) && goes_along(cell.a()) && goes_along(cell.b()) &&
           has_room(at - cell_up, materials);
}

void Falls::loosen(std::span<const CellBox> changed, Agendas& agendas) const {
    const std::shared_ptr<const Materials> materials = world_.materials();
    if (!materials->has_falling()) return;
    PaletteTest holds_any(world_, [&](MaterialId id) { return (*materials)[id].falls; });
    const IVec3 period = world_.wrap();
    for (const auto& [min, max] : changed)
        each_chunk_part({min, max + cell_up}, period, [&](const IVec3& chunk, const CellBox& local) {
            if (holds_any.may_be_in(chunk)) agendas.open_for_work(chunk).loose.add(local);
        });
}

void Falls::settle(const IVec3& chunk, Agenda& agenda) const {
    const std::shared_ptr<const Materials> materials = world_.materials();
    agenda.loose.keep_if(chunk, [&](const IVec3& at) { return would_fall(at, *materials); });
}

Result<> Falls::lift(const IVec3& at, const Materials& materials, Agendas& agendas) {
    if (!world_.data(at).is_null() && before_taking_data && !std::exchange(is_data_written_back_, true))
        TRY(before_taking_data());
    const Basin basin = basin_of(world_.get(at), materials);
    FallingBlock block{.serial = ++serials_,
                       .corner = at,
                       .cell = basin.liquid != air ? basin.holding(air) : basin.cell,
                       .data = world_.data(at),
                       .timer = agendas.timer(at)};
    TRY(world_.set(at, Cell::cube(basin.liquid, basin.state)));
    if (block.timer) agendas.set_timer(at, std::nullopt);
    blocks_.push_back(std::move(block));
    return world_.set_data(at, {});
}

Result<bool> Falls::move(FallingBlock& block, const Materials& materials, std::vector<LandedTimer>& timers) {
    IVec3 at = glm::ceil(block.corner);
    const Cell around = world_.get(at);
    const bool is_wet = materials.traits(around.a()).liquid || materials.traits(around.b()).liquid;
    constexpr double seconds = 1.0 / steps_per_second;
    block.speed = std::min(block.speed + block_gravity * seconds, top_speed_in_air);
    if (is_wet && block.speed > top_speed_in_liquid) block.speed = std::lerp(block.speed, top_speed_in_liquid, 0.3);
    const double lowest = block.corner.y - block.speed * seconds;
    while (at.y > lowest && has_room(at - cell_up, materials)) --at.y;
    if (at.y <= lowest) {
        block.corner.y = lowest;
        return false;
    }
    // Something may have taken its place meanwhile, such as a quicker block from above.
    block.corner.y = at.y;
    for (int tries = world_cells.size().y; !has_room(at, materials); ++at.y)
        if (--tries == 0) return false;
    const Basin own = basin_of(block.cell, materials), there = basin_of(world_.get(at), materials);
    const bool takes_liquid = there.liquid != air && own.room != Basin::Room::none;
    TRY(world_.set(at, takes_liquid ? own.holding(there.liquid, there.state) : block.cell));
    TRY(world_.set_data(at, std::move(block.data)));
    if (block.timer) timers.push_back({world_.canonical(at), *block.timer});
    return true;
}

Result<> Falls::step(Agendas& agendas, std::vector<LandedTimer>& timers) {
    const std::shared_ptr<const Materials> materials = world_.materials();
    is_data_written_back_ = false;
    Result<> outcome;
    std::vector<FallingBlock> airborne;
    for (FallingBlock& block : blocks_) {
        const Result<bool> landed = move(block, *materials, timers);
        if (!landed) outcome = fail(landed.error());
        if (!landed.value_or(false)) airborne.push_back(std::move(block));
    }
    blocks_ = std::move(airborne);

    agendas.each_with_work([&](const IVec3& chunk, Agenda& agenda) {
        if (!agenda.lives || agenda.loose.empty() || blocks_.size() >= max_falling_blocks) return;
        agenda.is_unsaved = true;
        agenda.loose.keep_if(chunk, [&](const IVec3& lowest) {
            if (!outcome || blocks_.size() >= max_falling_blocks) return true;
            // A stack goes as one.
            for (IVec3 at = lowest; outcome && blocks_.size() < max_falling_blocks && would_fall(at, *materials);
                 ++at.y)
                outcome = lift(world_.canonical(at), *materials, agendas);
            return false;
        });
    });
    const auto height = [](const FallingBlock& block) { return block.corner.y; };
    if (!std::ranges::is_sorted(blocks_, {}, height)) std::ranges::stable_sort(blocks_, {}, height);
    return outcome;
}

Value Falls::to_value() const {
    const std::shared_ptr<const Materials> materials = world_.materials();
    Value::List list;
    for (const auto& [serial, corner, speed, cell, data, timer] : blocks_) {
        Value& entry = list.emplace_back(
            Value::Table{{"corner", Value::List{corner.x, corner.y, corner.z}},
                         {"speed", speed},
                         {"a", (*materials)[cell.a()].name},
                         {"b", (*materials)[cell.b()].name},
                         {"rotation", cell.rotation()},
                         {"shape", std::string(choices(cell.shape())[std::to_underlying(cell.shape())])},
                         {"state", cell.state()},
                         {"state_b", cell.state_b()}});
        if (!data.is_null()) entry.entry("data") = data;
        if (timer) entry.entry("timer") = *timer;
    }
    return list;
}

Result<> Falls::read(const Value& value) {
    blocks_.clear();
    for (const Value& entry : value.list()) {
        const auto material = [&](std::string_view key) {
            return entry[key].text().empty() ? air : world_.reserve_material(entry[key].text());
        };
        const auto below = [&](std::string_view key, int count) {
            return std::abs(static_cast<int>(stored_integer(entry[key], count - 1)));
        };
        const auto shapes = choices(CellShape());
        const auto shape = (std::ranges::find(shapes, entry["shape"].text()) - shapes.begin()) % shape_count;
        const Value& corner = entry["corner"];
        const Point given(std::floor(corner.at(0).number_or(0)), corner.at(1).number_or(0),
                          std::floor(corner.at(2).number_or(0)));
        const Point lowest = world_cells.min, highest = glm::max(world_cells.max, world_.wrap());
        blocks_.push_back(
            {++serials_, glm::clamp(given, lowest, highest),
             std::clamp(entry["speed"].number_or(0), 0.0, top_speed_in_air),
             Cell(TRY(material("a")), TRY(material("b")), below("rotation", rotation_count),
                  static_cast<CellShape>(shape), below("state", max_state + 1), below("state_b", max_state + 1)),
             entry["data"]});
        if (!entry["timer"].is_null()) blocks_.back().timer = stored_integer(entry["timer"]);
    }
    return {};
}

}  // namespace chamfer::voxel
