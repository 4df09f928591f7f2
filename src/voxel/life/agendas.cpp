// A chunk's record is {"version": 1, "timers": [cell, step, ...], "stirred": {liquid: rows}, "loose": rows, "slept_at":
// step}, in which a cell is its `index_of`, and rows are [row, bits, ...]. What is empty is left out.
#include "voxel/life/agendas.hpp"

#include "voxel/mesh/select.hpp"
#include "voxel/versioned_record.hpp"

namespace chamfer::voxel {
namespace {

constexpr int agenda_version = 1;

RecordKey agenda_key(const IVec3& chunk) {
    return {.kind = "agenda", .chunk = chunk};
}

Value rows_to_value(const CellSet& set) {
    Value::List list;
    set.each_row([&](int row, std::uint32_t cells) { list.insert(list.end(), {row, cells}); });
    return list;
}

CellSet rows_from_value(const Value& value) {
    CellSet set;
    for (std::size_t i = 0; i + 1 < value.list().size(); i += 2)
        set.add_row(static_cast<int>(stored_integer(value.at(i)) & (chunk_rows - 1)),
                    static_cast<std::uint32_t>(stored_integer(value.at(i + 1))));
    return set;
}

}  // namespace

std::int64_t stored_integer(const Value& value, std::int64_t most) {
    const auto* whole = value.get<std::int64_t>();
    return whole != nullptr ? std::clamp(*whole, -most, most) : 0;
}

CellBox stored_box(const Value& list, std::size_t first) {
    CellBox box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = static_cast<int>(stored_integer(list.at(first + axis), 1 << 26));
        box.max[axis] = static_cast<int>(stored_integer(list.at(first + 3 + axis), 1 << 26));
    }
    return box.intersection(cells_of(chunk_of(box.min)));
}

Result<> Agendas::read(const IVec3& chunk, Agenda& agenda) {
    const Value record = TRY(read_or_set_aside(world_.records(), agenda_key(chunk), agenda_version));
    const Value& timers = record["timers"];
    for (std::size_t i = 0; i + 1 < timers.list().size(); i += 2)
        agenda.timers[static_cast<int>(stored_integer(timers.at(i)) & (chunk_cells - 1))] =
            stored_integer(timers.at(i + 1));
    for (const auto& [name, cells] : record["stirred"].table())
        agenda.stirred[TRY(world_.reserve_material(name))] = rows_from_value(cells);
    agenda.loose = rows_from_value(record["loose"]);
    if (!record["slept_at"].is_null()) agenda.slept_at = stored_integer(record["slept_at"]);
    if (!agenda.stirred.empty() || !agenda.loose.empty()) with_work_.insert(chunk);
    return {};
}

void Agendas::write(const IVec3& chunk, Agenda& agenda) {
    if (!std::exchange(agenda.is_unsaved, false)) return;
    Value record;
    if (!agenda.timers.empty()) {
        Value::List timers;
        timers.reserve(2 * agenda.timers.size());
        for (const auto& [index, due] : agenda.timers) timers.insert(timers.end(), {index, due});
        record.entry("timers") = std::move(timers);
    }
    for (const auto& [id, cells] : agenda.stirred)
        if (!cells.empty()) record.entry("stirred").entry((*world_.materials())[id].name) = rows_to_value(cells);
    if (!agenda.loose.empty()) record.entry("loose") = rows_to_value(agenda.loose);
    if (agenda.slept_at) record.entry("slept_at") = *agenda.slept_at;
    if (!record.is_null()) record.entry("version") = agenda_version;
    world_.records().set_value(agenda_key(chunk), record);
}

Agenda& Agendas::find(const IVec3& chunk) {
    const auto [entry, is_new] = agendas_.try_emplace(chunk);
    if (!is_new) return entry->second;
    asleep_.insert(chunk);
    if (const Result<> done = read(chunk, entry->second); !done && !fault_) fault_ = done.error();
    return entry->second;
}

Agenda& Agendas::open(const IVec3& chunk) {
    Agenda& agenda = find(chunk);
    agenda.is_unsaved = true;
    return agenda;
}

Agenda& Agendas::open_for_work(const IVec3& chunk) {
    Agenda& agenda = open(chunk);
    if (agenda.stirred.empty() && agenda.loose.empty()) with_work_.insert(chunk);
    return agenda;
}

void Agendas::each_with_work(const std::function<void(const IVec3&, Agenda&)>& visit) {
    for (auto chunk = with_work_.begin(); chunk != with_work_.end();) {
        Agenda& agenda = agendas_.at(*chunk);
        visit(*chunk, agenda);
        chunk = agenda.stirred.empty() && agenda.loose.empty() ? with_work_.erase(chunk) : std::next(chunk);
    }
}

Agendas::Due Agendas::due_of(const IVec3& chunk, int index, WorldStep step) {
    const IVec3 cell = chunk * chunk_size + cell_of_index(index);
    return {step, cell.y, cell.z, cell.x};
}

std::optional<WorldStep> Agendas::wake(const IVec3& chunk) {
    Agenda& agenda = find(chunk);
    agenda.lives = true;
    asleep_.erase(chunk);
    for (const auto& [index, step] : agenda.timers) due_.insert(due_of(chunk, index, step));
    agenda.is_unsaved |= agenda.slept_at.has_value();
    return std::exchange(agenda.slept_at, std::nullopt);
}

void Agendas::sleep(const IVec3& chunk, std::optional<WorldStep> now) {
    Agenda& agenda = now ? open(chunk) : find(chunk);
    agenda.lives = false;
    agenda.slept_at = now;
    asleep_.insert(chunk);
    for (const auto& [index, step] : agenda.timers) due_.erase(due_of(chunk, index, step));
}

void Agendas::put_away(const std::function<void(const IVec3&, Agenda&)>& tidy) {
    for (const IVec3& chunk : std::exchange(asleep_, {})) {
        Agenda agenda = std::move(agendas_.extract(chunk).mapped());
        if (with_work_.erase(chunk) != 0) {
            tidy(chunk, agenda);
            agenda.is_unsaved = true;
        }
        write(chunk, agenda);
    }
}

void Agendas::store() {
    for (auto& [chunk, agenda] : agendas_) write(chunk, agenda);
}

void Agendas::forget() {
    agendas_.clear();
    with_work_.clear();
    asleep_.clear();
    due_.clear();
    fault_.reset();
}

Result<> Agendas::take_fault() {
    if (fault_) return fail(*std::exchange(fault_, std::nullopt));
    return {};
}

void Agendas::set_timer(const IVec3& cell, std::optional<WorldStep> due) {
    const IVec3 chunk = chunk_of(cell);
    const int index = index_of(within_chunk(cell));
    Agenda& agenda = open(chunk);
    if (const auto old = agenda.timers.extract(index)) due_.erase(due_of(chunk, index, old.mapped()));
    if (!due) return;
    agenda.timers[index] = *due;
    if (agenda.lives) due_.insert(due_of(chunk, index, *due));
}

std::optional<WorldStep> Agendas::timer(const IVec3& cell) {
    const std::map<int, WorldStep>& timers = find(chunk_of(cell)).timers;
    const auto found = timers.find(index_of(within_chunk(cell)));
    return found == timers.end() ? std::nullopt : std::optional(found->second);
}

void Agendas::drop_timers(const CellBox& box) {
    const IVec3 chunk = chunk_of(box.min);
    const std::map<int, WorldStep>& timers = find(chunk).timers;
    const int last = index_of(within_chunk(box.max));
    for (auto timer = timers.lower_bound(index_of(within_chunk(box.min)));
         timer != timers.end() && timer->first <= last;)
        if (const IVec3 cell = chunk * chunk_size + cell_of_index(timer++->first); box.contains(cell))
            set_timer(cell, std::nullopt);
}

std::optional<IVec3> Agendas::take_due_timer(WorldStep now) {
    while (!due_.empty() && std::get<0>(*due_.begin()) <= now) {
        const auto [step, y, z, x] = due_.extract(due_.begin()).value();
        const Cell cell = world_.get({x, y, z});
        const std::shared_ptr<const Materials> materials = world_.materials();
        if ((*materials)[cell.a()].placeholder || (*materials)[cell.b()].placeholder) continue;
        set_timer({x, y, z}, std::nullopt);
        return IVec3(x, y, z);
    }
    return std::nullopt;
}

}  // namespace chamfer::voxel
