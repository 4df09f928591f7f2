#include "voxel/life/rule_book.hpp"

#include "voxel/liquid/basins.hpp"

namespace chamfer::voxel {

void RuleBook::set(MaterialId material, BlockRules rules) {
    rules_.resize(std::max(rules_.size(), material + 1UZ));
    rules_[material] = std::make_shared<BlockRules>(std::move(rules));
    for (std::size_t hook = 0; hook < having_.size(); ++hook) {
        std::vector<MaterialId>& list = having_[hook];
        std::erase(list, material);
        if (rules_[material]->hooks[hook]) list.insert(std::ranges::lower_bound(list, material), material);
    }
}

bool RuleBook::holds(const IVec3& cell, MaterialId material) const {
    const Cell now = world_.get(cell);
    return now.a() == material || now.b() == material;
}

Result<> RuleBook::invoke(MaterialId material, Hook hook, const IVec3& cell) const {
    if (!has(material, hook)) return {};
    const std::shared_ptr<const BlockRules> rules = rules_[material];  // It may replace itself.
    Result<> done = rules->hooks[std::to_underlying(hook)](cell);
    if (done) return done;
    std::string& place = done.error().place;
    place = fmt::format("the rule '{}' of '{}' at ({}, {}, {}){}{}", hook_names[std::to_underlying(hook)],
                        (*world_.materials())[material].name, cell.x, cell.y, cell.z, place.empty() ? "" : ", ", place);
    return done;
}

Result<> RuleBook::call(MaterialId material, Hook hook, const IVec3& cell) const {
    return has(material, hook) && holds(cell, material) ? invoke(material, hook, cell) : Result<>();
}

void RuleBook::note_change(const CellsChanged& change) {
    if (having(Hook::placed).empty() && having(Hook::removed).empty()) return;
    const auto note = [&](Cell cell, Cell other_cell, Hook hook) {
        for (const Half half : both_halves) {
            const MaterialId id = cell.material(half);
            if (id == other_cell.a() || id == other_cell.b() || (half == Half::b && !cell.split())) continue;
            // Both are followed if either is wanted, so that they come in pairs.
            if (has(id, Hook::placed) || has(id, Hook::removed)) waiting_.push_back({change.box, id, hook});
        }
    };
    note(change.before, change.after, Hook::removed);
    note(change.after, change.before, Hook::placed);
}

void RuleBook::note_neighbours(std::span<const CellBox> changed) {
    if (having(Hook::beside).empty()) return;
    PaletteTest holds_any(world_, [&](MaterialId id) { return has(id, Hook::beside); });
    const IVec3 period = world_.wrap();
    std::map<IVec3, CellSet, PositionOrder> near;
    for (const CellBox& box : changed) {
        if (!holds_any.may_be_in(box.grown(1))) continue;
        for (const IVec3& way : side_ways)
            each_chunk_part(box.moved(way), period, [&](const IVec3& chunk, const CellBox& local) {
                if (holds_any.may_be_in(chunk)) near[chunk].add(local);
            });
    }
    for (const auto& [position, cells] : near) {
        const ChunkPtr chunk = world_.chunk(position);
        const std::size_t first = waiting_.size();
        cells.each(position, [&](const IVec3& at) {
            const Cell cell = chunk->at(within_chunk(at));
            for (const Half half : both_halves) {
                const MaterialId id = cell.material(half);
                if (!has(id, Hook::beside) || (half == Half::b && !cell.split())) continue;
                if (waiting_.size() > first && waiting_.back().material == id &&
                    waiting_.back().box.max + IVec3(1, 0, 0) == at)
                    waiting_.back().box.max = at;
                else
                    waiting_.push_back({{at, at}, id, Hook::beside});
            }
        });
    }
}

Result<> RuleBook::run(std::size_t count) {
    if (waiting_.size() > max_waiting_rules) {
        waiting_.clear();
        unannounced_.clear();
        return fail(fmt::format("more than {} changes are waiting for their rules", max_waiting_rules),
                    "look for rules that each cause several more, or spread the edits over more steps");
    }
    const std::uint64_t epoch = world_.records().epoch();
    for (std::int64_t calls = 0; count > 0 && calls < max_rule_calls_a_step && world_.records().epoch() == epoch;
         ++calls) {
        // Taken off first, so that a save from within the rule, or after its error, does not hold it.
        const auto [box, material, hook, done] = waiting_.front();
        if (++waiting_.front().done >= box.volume()) {
            waiting_.pop_front();
            --count;
        }
        const IVec3 size = box.size(),
                    at = box.min + IVec3(done % size.x, done / size.x / size.z, done / size.x % size.z);
        const std::tuple key(material, at.x, at.y, at.z);
        if (hook == Hook::removed) {
            if (!unannounced_.extract(key)) TRY(invoke(material, hook, at));
        } else if (holds(at, material)) {
            TRY(invoke(material, hook, at));
        } else if (hook == Hook::placed) {
            unannounced_.insert(key);
        }
    }
    return {};
}

// Each is [rule, material, x0, y0, z0, x1, y1, z1, done]. A cell that was never announced is one more `placed`, which
// finds it gone again.
Value RuleBook::waiting_to_value() const {
    const std::shared_ptr<const Materials> materials = world_.materials();
    Value::List list;
    const auto add = [&](const Waiting& one) {
        const auto& [min, max] = one.box;
        list.emplace_back(Value::List{std::string(hook_names[std::to_underlying(one.hook)]),
                                      (*materials)[one.material].name, min.x, min.y, min.z, max.x, max.y, max.z,
                                      one.done});
    };
    for (const auto& [material, x, y, z] : unannounced_) add({{{x, y, z}, {x, y, z}}, material, Hook::placed});
    std::ranges::for_each(waiting_, add);
    return list;
}

Result<> RuleBook::read_waiting(const Value& value) {
    waiting_.clear();
    unannounced_.clear();
    for (const Value& entry : value.list()) {
        const auto hook = std::ranges::find(hook_names, entry.at(0).text()) - hook_names.begin();
        const CellBox box = stored_box(entry, 2);
        if (hook > std::to_underlying(Hook::beside) || box.empty()) continue;
        waiting_.push_back({box, TRY(world_.reserve_material(entry.at(1).text())), static_cast<Hook>(hook),
                            std::abs(static_cast<int>(stored_integer(entry.at(8), box.volume() - 1)))});
    }
    return {};
}

}  // namespace chamfer::voxel
