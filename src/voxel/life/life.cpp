// The world's own record is {"version": 1, "clock": step, "awake": [x, y, z, ...], "changed": [x0, y0, z0, x1, y1, z1,
// ...], "rules": those that wait, "falling": the blocks in the air}.
#include "voxel/life/life.hpp"

#include "core/hash.hpp"
#include "voxel/life/flood.hpp"
#include "voxel/store/world_file.hpp"
#include "voxel/versioned_record.hpp"

namespace chamfer::voxel {
namespace {

constexpr int life_version = 1;

RecordKey life_key() {
    return {.kind = "life"};
}

}  // namespace

void Life::start() {
    if (reader_) return;
    reader_ = world_.journal().follow({.cells = true});
    saving_ = file_.before_each_save([this] { return write_records(); });
}

void Life::notice_materials() {
    if (reader_) return;
    const std::shared_ptr<const Materials> materials = world_.materials();
    if (!materials->flowing().empty() || materials->has_falling()) start();
}

Result<> Life::set_rules(MaterialId material, BlockRules rules) {
    start();
    TRY(read_journal());
    rules_.set(material, std::move(rules));
    has_timers_ |= rules_.has(material, Hook::timer);
    chances_.outdate_all();
    return {};
}

void Life::on_wake(const std::string& name, Waking action) {
    start();
    if (action)
        wakings_[name] = std::move(action);
    else
        wakings_.erase(name);
}

Result<> Life::set_timer(const IVec3& cell, std::optional<double> seconds) {
    const IVec3 at = world_.canonical(cell);
    if (!CellBox{world_cells.min, glm::max(world_cells.max, world_.wrap())}.contains(at))
        return fail(fmt::format("the cell ({}, {}, {}) is outside the world", cell.x, cell.y, cell.z));
    if (seconds && !(*seconds >= 0 && *seconds <= 1e12))
        return fail(fmt::format("a timer cannot run for {} seconds", *seconds), "give 0 to 1e12, or nil to stop it");
    start();
    TRY(read_journal());
    has_timers_ = true;
    agendas_.set_timer(at, seconds.transform([&](double time) {
        constexpr double rounding = 1e-6;
        return now() + std::max<WorldStep>(static_cast<WorldStep>(std::ceil(time * steps_per_second - rounding)), 1);
    }));
    return agendas_.take_fault();
}

Result<std::optional<double>> Life::timer_left_s(const IVec3& cell) {
    start();
    TRY(read_journal());
    const std::optional<WorldStep> due = agendas_.timer(world_.canonical(cell));
    TRY(agendas_.take_fault());
    return due.transform(
        [&](WorldStep step) { return static_cast<double>(std::max<WorldStep>(step - now(), 0)) / steps_per_second; });
}

Result<double> Life::age_s() {
    start();
    TRY(read_journal());
    return static_cast<double>(now()) / steps_per_second;
}

Result<> Life::swap(const IVec3& position, Cell cell) {
    if (cell.empty()) return fail("a cell cannot be swapped for air", "use world.set to remove it");
    TRY(read_journal());
    TRY(world_.apply(edit::Fill{{position, position}, cell, true}));
    return read_journal(true);
}

Result<> Life::read_record() {
    has_read_record_ = true;
    agendas_.forget();
    chances_.forget();
    watcher_.reset();
    changed_.clear();
    awake_.clear();
    woken_.clear();
    const Result<Value> read = read_or_set_aside(world_.records(), life_key(), life_version);
    const Value record = read.value_or(Value());
    clock_ = std::abs(stored_integer(record["clock"]));
    const Value &awake = record["awake"], &changed = record["changed"];
    for (std::size_t i = 0; i + 2 < awake.list().size(); i += 3) agendas_.sleep(stored_box(awake, i).min, clock_);
    for (std::size_t i = 0; i + 5 < changed.list().size(); i += 6)
        if (const CellBox box = stored_box(changed, i); !box.empty()) changed_.push_back(box);
    TRY(rules_.read_waiting(record["rules"]));
    TRY(falls_.read(record["falling"]));
    return read.transform([](const Value&) {});
}

Result<> Life::write_records() {
    TRY(read_journal());
    agendas_.store();
    Value::List awake, changed;
    if (!wakings_.empty())
        for (const IVec3& chunk : awake_) awake.insert(awake.end(), {chunk.x, chunk.y, chunk.z});
    for (const auto& [min, max] : changed_) changed.insert(changed.end(), {min.x, min.y, min.z, max.x, max.y, max.z});
    world_.records().set_value(life_key(), Value::Table{{"version", life_version},
                                                        {"clock", clock_},
                                                        {"awake", std::move(awake)},
                                                        {"changed", std::move(changed)},
                                                        {"rules", rules_.waiting_to_value()},
                                                        {"falling", falls_.to_value()}});
    return {};
}

Result<> Life::read_journal(bool is_swap) {
    if (!reader_) return {};
    std::vector<Change> changes = std::move(spare_changes_);
    reader_->take(changes);
    const auto restart =
        std::ranges::find_last_if(changes, [](const Change& one) { return std::holds_alternative<Restarted>(one); });
    const Result<> outcome = !restart.empty() || !has_read_record_ ? read_record() : Result<>();
    for (const Change& change : restart.empty() ? std::span(changes) : std::span(restart)) {
        if (std::holds_alternative<Regenerated>(change)) chances_.outdate_all();
        const auto* cells = std::get_if<CellsChanged>(&change);
        if (cells == nullptr) continue;
        changed_.push_back(cells->box);
        if (!rules_.having(Hook::random).empty()) chances_.note_change(*cells);
        if (is_swap) continue;
        rules_.note_change(*cells);
        if (has_timers_ && !keeps_data(cells->before, cells->after)) agendas_.drop_timers(cells->box);
    }
    // What one great edit took is given back.
    constexpr std::size_t most_kept = 1 << 15;
    if (changes.capacity() <= most_kept) spare_changes_ = std::move(changes);
    return outcome;
}

void Life::move_living_area() {
    if (!watcher_) watcher_ = living_.watch();
    const auto [woken, slept] = living_.take(*watcher_);
    for (const IVec3& chunk : slept) {
        agendas_.sleep(chunk, wakings_.empty() ? std::nullopt : std::optional(clock_));
        chances_.sleep(chunk);
        awake_.erase(chunk);
    }
    for (const IVec3& chunk : woken) {
        woken_.push_back({chunk, agendas_.wake(chunk)});
        chances_.wake(chunk);
        awake_.insert(chunk);
    }
}

Result<> Life::move_matter() {
    const Result<> flowed = flow_liquids(world_, now(), agendas_);
    std::vector<Falls::LandedTimer> timers;
    const Result<> fallen = falls_.step(agendas_, timers);
    if (!timers.empty()) TRY(read_journal());
    for (const auto& [cell, due] : timers) agendas_.set_timer(cell, due);
    agendas_.put_away([&](const IVec3& chunk, Agenda& agenda) {
        settle_liquids(world_, chunk, agenda);
        falls_.settle(chunk, agenda);
    });
    TRY(agendas_.take_fault());
    return flowed ? fallen : flowed;
}

Result<> Life::run_rules(std::size_t caused) {
    // A rule may clear the world or open another, and what was to happen in this one then does not.
    const auto is_same_world = [this, epoch = world_.records().epoch()] { return world_.records().epoch() == epoch; };
    TRY(read_journal());
    const std::vector<Chances::Pick> picks = chances_.pick(mix(seed_, now()));
    while (!woken_.empty() && is_same_world()) {
        const auto [chunk, slept_at] = woken_.front();
        woken_.pop_front();
        const auto away_s =
            slept_at.transform([&](WorldStep step) { return static_cast<double>(clock_ - step) / steps_per_second; });
        for (const auto& [name, action] : std::map(wakings_))
            if (is_same_world()) TRY(action(chunk, away_s));
    }
    if (is_same_world()) TRY(rules_.run(caused));
    for (std::int64_t calls = 0; calls < max_rule_calls_a_step && has_timers_; ++calls) {
        TRY(read_journal());  // The rule before may have taken this one's cell away.
        const std::optional<IVec3> at = is_same_world() ? agendas_.take_due_timer(now()) : std::nullopt;
        if (!at) break;
        const Cell cell = world_.get(*at);
        TRY(rules_.call(cell.a(), Hook::timer, *at));
        if (cell.split() && is_same_world()) TRY(rules_.call(cell.b(), Hook::timer, *at));
    }
    for (const auto& [cell, material] : picks)
        if (is_same_world()) TRY(rules_.call(material, Hook::random, cell));
    return {};
}

Result<> Life::step() {
    notice_materials();
    is_in_step_ = true;
    const auto work = [&]() -> Result<> {
        TRY(read_journal());
        move_living_area();
        if (const std::vector<CellBox> changed = std::exchange(changed_, {}); !changed.empty()) {
            rules_.note_neighbours(changed);
            stir_liquids(world_, changed, agendas_);
            falls_.loosen(changed, agendas_);
        }
        const std::size_t caused = rules_.waiting();
        const Result<> moved = move_matter();
        const Result<> ruled = run_rules(caused);
        return moved ? ruled : moved;
    };
    const Result<> done = reader_ ? work() : Result<>();
    ++clock_;
    is_in_step_ = false;
    return done;
}

Result<> Life::stand_still() {
    is_in_step_ = false;
    return read_journal();
}

void Life::ignore_edits() {
    is_in_step_ = false;
    if (!reader_) return;
    reader_->take();
    changed_.clear();
    std::ignore = rules_.read_waiting({});  // With nothing to read, nothing fails.
}

}  // namespace chamfer::voxel
