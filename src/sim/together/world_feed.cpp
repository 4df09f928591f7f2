#include "sim/together/world_feed.hpp"

#include "reflect/type_of.hpp"
#include "scene/look.hpp"
#include "sim/together/calls.hpp"
#include "sim/together/objects.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/store/chunk_codec.hpp"

namespace chamfer::sim::together {
namespace {

/// A chunk with more changes in one step is sent whole.
constexpr std::size_t max_edits_of_chunk = 256;
/// Edited chunks stay with a player who walks away, up to this many. Then they start afresh.
constexpr std::size_t max_kept_chunks = 16384;
constexpr int chunks_at_once = 6;
constexpr std::size_t backlog_for_chunks = 48UZ << 10;
/// While more than this is on its way, a flood of edits is held back, and only what it has left is sent.
constexpr std::size_t backlog_for_floods = 256UZ << 10, edits_of_flood = 64;
constexpr std::size_t max_recipe_bytes = 3UZ << 20;

/// What is in a building's chests is cell data, which stays on the server.
void drop_cell_data(Value& settings) {
    if (settings["structures"].list().empty()) return;
    for (Value& structure : *settings.entry("structures").get<Value::List>())
        if (!structure["buildings"].list().empty())
            for (Value& building : *structure.entry("buildings").get<Value::List>()) building.erase("data");
}

/// Whether it names a script or a building that players do not have.
bool needs_servers_file(const Value& settings, const Project& project) {
    const auto needs = [&](const Value& part) { return needs_servers_file(part, project); };
    return project.is_servers_own(settings.text()) || std::ranges::any_of(settings.list(), needs) ||
           std::ranges::any_of(settings.table() | std::views::values, needs);
}

/// As a call of `world.generate`; null if game.json has no land.
Value recipe_of_setting(const script::Api& api) {
    for (const script::Property& setting : api.settings.properties)
        if (const FieldInfo& field = setting.holder.fields.front(); field.name == "land")
            if (Value land = field.type().write(field.in(setting.variable)); !land.is_null())
                return Value::List{"generate", std::move(land)};
    return {};
}

std::int64_t region_cells_in(const Value& value) {
    const auto* object = value.get<ObjectRef>();
    const auto* region = object != nullptr ? dynamic_cast<const voxel::SharedRegion*>(object->object.get()) : nullptr;
    std::int64_t cells = region != nullptr ? std::ssize(region->cells) : 0;
    for (const Value& item : value.list()) cells += region_cells_in(item);
    for (const auto& [key, item] : value.table()) cells += region_cells_in(item);
    return cells;
}

/// From the box before, so that neighbours take a byte for each axis.
void tell_edits(std::span<const voxel::CellsChanged> edits, IVec3 from, Outbox& out) {
    constexpr std::size_t most_in_record = 4096;
    for (std::size_t first = 0; first < edits.size(); first += most_in_record) {
        const std::span part = edits.subspan(first, std::min(most_in_record, edits.size() - first));
        Packer record;
        record.place(from).number(part.size());
        for (const auto& [box, before, after] : part) {
            const bool is_box = box.min != box.max;
            record.place(box.min - std::exchange(from, box.min)).number(after.bits()).byte(is_box ? 1 : 0);
            if (is_box) record.place(box.max - box.min);
        }
        out.add(Record::cells, record);
    }
}

IVec3 own_chunk(const voxel::World& world, const IVec3& chunk) {
    return voxel::chunk_of(world.canonical(chunk * voxel::chunk_size));
}

}  // namespace

WorldFeed::WorldFeed(Simulation& game) : game_(game), world_(game.scene.world) {
    for (const char* name : {"generate", "generate_with"})
        overhear(*function_in(game.host.api.module("world"), name),
                 [this, name](Value::List arguments, const Value& /*result*/) {
                     recipe_ = Value::List{name, std::move(arguments[0])};
                 });
}

void WorldFeed::look_at_materials() {
    std::shared_ptr<const voxel::Materials> now = world_.materials();
    if (now == materials_) return;
    materials_changed_.resize(now->size());
    for (std::size_t id = 1; id < now->size(); ++id)
        if (!materials_ || id >= materials_->size() || &(*now)[id] != &(*materials_)[id])
            materials_changed_[id] = last_material_change_ = clock_;
    materials_ = std::move(now);
}

void WorldFeed::restart() {
    restarted_ = clock_;
    versions_.clear();
}

void WorldFeed::look_at_generator() {
    if (!restart_.bytes.empty() && world_.generator() == generator_ && world_.wrap() == wrap_) return;
    generator_ = world_.generator();
    wrap_ = world_.wrap();
    restart();
    hides_generator_ = generator_ != nullptr;
    restart_ = {};
    restart_.place(wrap_);
    const Value chosen = recipe_.is_null() ? recipe_of_setting(game_.host.api) : recipe_;
    if (generator_ && !chosen.is_null() && !needs_servers_file(chosen, game_.project)) {
        Value settings = chosen.at(1);
        settings.entry("seed") = generator_->description()["seed"];
        drop_cell_data(settings);
        Packer recipe;
        recipe.value(Value::List{chosen.at(0), settings});
        hides_generator_ = recipe.bytes.size() > max_recipe_bytes || region_cells_in(settings) > max_sent_region_cells;
        if (!hides_generator_) restart_.raw(recipe.bytes);
    }
    if (hides_generator_ || !generator_) restart_.value({});
}

void WorldFeed::look(std::span<View* const> views) {
    ++clock_;
    // Following the journal makes edits dearer, so a server does without while it is empty.
    if (views.empty()) return reader_.reset();
    if (!reader_) {
        reader_ = world_.journal().follow({.cells = true});
        restart();
    }
    look_at_materials();
    look_at_generator();

    const TypeInfo& sky = type_of<draw::Environment>();
    sky_.resize(sky.fields.size());
    for (std::size_t i = 0; i < sky_.size(); ++i) {
        Value now = sky.fields[i].type().write(sky.fields[i].in(&game_.scene.look().environment));
        if (sky_[i].changed == 0 || now != sky_[i].value) sky_[i] = {std::move(now), clock_};
    }

    Edits edits;
    for (const voxel::Change& change : reader_->take()) {
        if (const auto* cells = std::get_if<voxel::CellsChanged>(&change))
            edits[voxel::chunk_of(cells->box.min)].push_back(*cells);
        else if (std::holds_alternative<voxel::Restarted>(change))
            restart();
    }
    for (const auto& [chunk, changes] : edits) {
        versions_[chunk] = clock_;
        for (View* view : views) {
            const auto held = view->chunks.find(chunk);
            if (held == view->chunks.end() || !held->second.is_followed) continue;
            held->second.differs = true;
            if (changes.size() > max_edits_of_chunk)
                view->rewritten.push_back(chunk);
            else
                view->edits.insert(view->edits.end(), changes.begin(), changes.end());
        }
    }
}

std::uint64_t WorldFeed::version_of(const IVec3& chunk) const {
    const auto found = versions_.find(chunk);
    return found != versions_.end() ? found->second : restarted_;
}

void WorldFeed::tell_settings(View& view, Outbox& out) {
    const std::uint64_t told = view.told;
    for (std::size_t id = 1; told < last_material_change_ && id < materials_->size(); ++id) {
        if (materials_changed_[id] <= told) continue;
        const voxel::Material& material = (*materials_)[id];
        out.add(Record::material,
                Packer().number(id).text(material.name).value(material.placeholder ? Value() : to_value(material)));
    }
    if (told < restarted_ || view.chunks.size() > max_kept_chunks) {
        view = {};
        out.add(Record::restart, restart_);
        view.ground_batch = out.latest_batch();
    }
    // Only what the server has set, so that a player keeps their own view distance.
    static const Value usual_sky = type_of<draw::Environment>().default_value();
    Value::Table sky;
    for (std::size_t i = 0; i < sky_.size(); ++i) {
        const std::string_view name = type_of<draw::Environment>().fields[i].name;
        if (sky_[i].changed > told && (told > 0 || sky_[i].value != usual_sky[name]))
            sky.emplace_back(name, sky_[i].value);
    }
    if (!sky.empty()) out.add(Record::sky, Packer().value(std::move(sky)));
    view.told = clock_;
}

void WorldFeed::aim(View& view, const Sight& sight) const {
    const std::pair reach(voxel::chunk_of(glm::floor(sight.centre)),
                          static_cast<int>(std::ceil(sight.radius_m / voxel::chunk_size)));
    if (std::exchange(view.reach, reach) == reach) return;
    const auto& [middle, chunks] = reach;
    const auto away = [&](const IVec3& chunk) {
        const Point corner = chunk * voxel::chunk_size, near = middle * voxel::chunk_size;
        return glm::abs(IVec3(corner + world_.shift_toward(corner, near) - near) / voxel::chunk_size);
    };
    std::erase_if(view.followed, [&](const IVec3& chunk) {
        if (glm::all(glm::lessThanEqual(away(chunk), IVec3(chunks + 1)))) return false;
        View::Held& held = view.chunks[chunk];
        held = {.differs = held.differs, .version = version_of(chunk)};
        if (!held.differs) view.chunks.erase(chunk);
        return true;
    });
    view.wanted.clear();
    voxel::CellBox{middle - chunks, middle + chunks}.each([&](const IVec3& near) {
        const IVec3 chunk = own_chunk(world_, near);
        const auto held = view.chunks.find(chunk);
        if (held == view.chunks.end() || !held->second.is_followed) view.wanted.push_back(near);
    });
    std::ranges::stable_sort(view.wanted, std::greater(), [&](const IVec3& near) {
        const IVec3 way = near - middle;
        return way.x * way.x + way.y * way.y + way.z * way.z;
    });
}

bool WorldFeed::follow(View& view, const IVec3& chunk, Outbox& out) {
    if (!voxel::world_cells.contains(chunk * voxel::chunk_size)) return false;
    View::Held& held = view.chunks[chunk];
    if (std::exchange(held.is_followed, true)) return false;
    view.followed.push_back(chunk);
    if (held.differs && held.version == version_of(chunk)) return false;
    const bool generates = generator_ && !hides_generator_;
    if (generates && world_.chunks().generator_of(chunk)) return false;
    const voxel::ChunkPtr cells = world_.chunk(chunk);
    if (!generates && !held.differs && cells->empty()) return false;
    held.differs = true;
    out.add(Record::chunk, Packer().place(chunk).block(voxel::encode_chunk(*cells, *materials_)));
    return true;
}

void WorldFeed::tell_changes(View& view, const Sight& sight, Outbox& out) {
    const bool is_behind = !sight.is_local && out.link != nullptr && out.link->backlog() > backlog_for_floods;
    if (is_behind && view.edits.size() > edits_of_flood)
        for (const voxel::CellsChanged& edit : std::exchange(view.edits, {}))
            view.rewritten.push_back(voxel::chunk_of(edit.box.min));
    tell_edits(std::exchange(view.edits, {}), glm::floor(sight.centre), out);
    std::ranges::sort(view.rewritten, voxel::PositionOrder());
    view.rewritten.erase(std::ranges::unique(view.rewritten).begin(), view.rewritten.end());
    if (is_behind) return;
    for (const IVec3& chunk : std::exchange(view.rewritten, {}))
        out.add(Record::chunk, Packer().place(chunk).block(voxel::encode_chunk(*world_.chunk(chunk), *materials_)));
}

void WorldFeed::tell(View& view, const Sight& sight, Outbox& out) {
    tell_settings(view, out);
    tell_changes(view, sight, out);
    aim(view, sight);
    int budget = out.link == nullptr || out.link->backlog() < backlog_for_chunks ? chunks_at_once : 0;
    for (; !view.wanted.empty(); view.wanted.pop_back()) {
        const IVec3& near = view.wanted.back();
        const bool is_beside = glm::all(glm::lessThanEqual(glm::abs(near - view.reach->first), IVec3(1)));
        if (!is_beside && !sight.is_local && budget <= 0) break;
        if (!follow(view, own_chunk(world_, near), out)) continue;
        --budget;
        if (is_beside) view.ground_batch = out.latest_batch();
    }
}

}  // namespace chamfer::sim::together
