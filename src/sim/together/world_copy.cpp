#include "sim/together/world_copy.hpp"

#include "core/log.hpp"
#include "reflect/type_of.hpp"
#include "scene/look.hpp"
#include "scene/materials.hpp"
#include "sim/together/calls.hpp"
#include "voxel/store/chunk_codec.hpp"

namespace chamfer::sim::together {

WorldCopy::WorldCopy(Simulation& game, Complaints& complaints)
    : game_(game),
      world_(game.scene.world),
      complaints_(complaints),
      reader_(world_.journal().follow({.cells = true})) {
    for (const char* name : {"generate", "generate_with", "clear", "wrap", "open", "save"}) {
        Function& function = *function_in(game.host.api.module("world"), name);
        originals_.add(function);
        function.invoke = [name, has_warned = false](Call& /*call*/) mutable -> Result<> {
            if (!std::exchange(has_warned, true))
                log::warning("world.{} does nothing on a player's machine; call it in the server's file", name);
            return {};
        };
    }
}

voxel::Cell WorldCopy::read_cell(Unpacker& in) const {
    const auto cell = std::bit_cast<voxel::Cell>(in.number((1ULL << 48) - 1));
    if (!in.expect(cell.a() < ids_.size() && cell.b() < ids_.size() && cell.rotation() < voxel::rotation_count &&
                   static_cast<int>(cell.shape()) < voxel::shape_count))
        return {};
    return {ids_[cell.a()], ids_[cell.b()], cell.rotation(), cell.shape(), cell.state(), cell.state_b()};
}

Result<> WorldCopy::take_material(Unpacker& in) {
    const std::size_t id = in.number(std::min<std::size_t>(ids_.size(), voxel::max_materials));
    const std::string name = in.text();
    const Value fields = in.value();
    if (!in.expect(id > 0 && !name.empty() && (fields.is_null() || fields["name"].text() == name))) return {};
    const std::optional<voxel::MaterialId> known = world_.materials()->id_of(name);
    const auto is_so = [&](const voxel::Material& own) { return !own.placeholder && to_value(own) == fields; };
    if (!fields.is_null() && !(known && is_so((*world_.materials())[*known])))
        complaints_.check(from_value<voxel::Material>(fields, {.place = name}).and_then([&](voxel::Material material) {
            return scene::define_material(game_.scene, std::move(material));
        }));
    ids_.resize(std::max(ids_.size(), id + 1));
    ids_[id] = TRY(world_.reserve_material(name));
    return {};
}

Result<> WorldCopy::take_restart(Unpacker& in) {
    const IVec3 wrap = in.place(voxel::longest_wrap);
    const Value recipe = in.value();
    const std::string& maker = recipe.at(0).text();
    if (!in.expect(recipe.is_null() || maker == "generate" || maker == "generate_with")) return {};
    Result<> outcome = unguessed([&]() -> Result<> {
        TRY(call_function(*function_in(originals_, "clear"), {}, nullptr));
        TRY(world_.apply(voxel::edit::SetWrap{wrap}));
        if (!recipe.is_null())
            TRY(call_function(*function_in(originals_, maker), Value::List(1, recipe.at(1)), game_.assets.loader()));
        return {};
    });
    guesses_.clear();
    return outcome;
}

Result<> WorldCopy::take_sky(Unpacker& in) {
    const Value fields = in.value();
    if (!in.is_sound()) return {};
    return Reader({.place = "environment", .load = game_.assets.loader()})
        .read(type_of<draw::Environment>(), fields, &game_.scene.look().environment);
}

Result<> WorldCopy::take_chunk(Unpacker& in) {
    const voxel::CellBox box = voxel::cells_of(in.place(1 << 20));
    const ByteSpan packed = in.block();
    if (!in.is_sound()) return {};
    const auto chunk = voxel::decode_chunk(packed, *world_.materials());
    if (!in.expect(chunk.has_value())) return {};
    voxel::Region region{IVec3(voxel::chunk_size)};
    (*chunk)->unpack(region.cells);
    return unguessed([&] {
        std::erase_if(guesses_, [&](const auto& entry) {
            return box.contains(entry.first) && region[entry.first - box.min] == entry.second.made.back();
        });
        for (auto& [cell, guess] : guesses_)
            if (box.contains(cell)) guess.truth = std::exchange(region[cell - box.min], guess.made.back());
        return world_.paste(region, box.min);
    });
}

Result<> WorldCopy::take_box(const voxel::CellBox& box, voxel::Cell cell) {
    // The server has made one of several guesses at a cell, or something else. In the first case the later ones stand.
    std::vector<std::pair<IVec3, voxel::Cell>> standing;
    for (auto entry = guesses_.lower_bound(box.min), end = guesses_.upper_bound(box.max); entry != end;) {
        auto& [at, guess] = *entry;
        if (box.contains(at)) {
            const auto made = std::ranges::find(guess.made, cell);
            guess.made.erase(guess.made.begin(), made == guess.made.end() ? made : made + 1);
            guess.truth = cell;
            if (!guess.made.empty()) standing.emplace_back(at, guess.made.back());
        }
        entry = guess.made.empty() ? guesses_.erase(entry) : std::next(entry);
    }
    if (box.min != box.max || standing.empty()) TRY(world_.fill(box, cell));
    for (const auto& [at, made] : standing) TRY(world_.set(at, made));
    return {};
}

Result<> WorldCopy::take_cells(Unpacker& in) {
    constexpr int furthest = 1 << 28;
    std::vector<std::pair<voxel::CellBox, voxel::Cell>> boxes;
    IVec3 corner = in.place(furthest);
    for (auto count = in.number(in.left()); count > 0 && in.is_sound(); --count) {
        corner += in.place(furthest);
        const voxel::Cell cell = read_cell(in);
        const voxel::CellBox box{corner, corner + (in.byte() != 0 ? in.place(voxel::chunk_size) : IVec3())};
        in.expect(voxel::world_cells.contains(box.min) && !box.empty() &&
                  voxel::chunk_of(box.min) == voxel::chunk_of(box.max));
        boxes.emplace_back(box, cell);
    }
    if (!in.is_sound()) return {};
    return unguessed([&]() -> Result<> {
        for (const auto& [box, cell] : boxes) TRY(take_box(box, cell));
        return {};
    });
}

Result<> WorldCopy::note_guesses() {
    constexpr std::size_t most_for_a_cell = 64;
    std::vector<voxel::CellsChanged> changes;
    std::int64_t cells = std::ssize(guesses_);
    for (const voxel::Change& change : reader_->take())
        if (const auto* made = std::get_if<voxel::CellsChanged>(&change))
            cells += changes.emplace_back(*made).box.volume();
    if (!changes.empty() && cells > max_guessed_cells) {
        complaints_.make(
            Error({.cause = fmt::format("a player's machine can guess at {} cells, not {}", max_guessed_cells, cells),
                   .remedy = "make so large an edit in the server's file"}));
        for (const voxel::CellsChanged& change : changes | std::views::reverse)
            TRY(world_.fill(change.box, change.before));
        reader_->take();
        return {};
    }
    for (const voxel::CellsChanged& change : changes)
        change.box.each([&](const IVec3& at) {
            Guess& guess = guesses_.try_emplace(at, Guess{.truth = change.before}).first->second;
            if (guess.made.size() == most_for_a_cell) guess.made.erase(guess.made.begin());
            guess.made.push_back(change.after);
            guess.step = steps_;
        });
    return {};
}

Result<> WorldCopy::unguessed(const std::function<Result<>()>& edit) {
    TRY(note_guesses());
    reader_.reset();
    Result<> outcome = edit();
    reader_ = world_.journal().follow({.cells = true});
    return outcome;
}

Result<> WorldCopy::step(int patience) {
    TRY(note_guesses());
    ++steps_;
    const auto has_waited = [&](const auto& entry) { return entry.second.step + patience <= steps_; };
    if (std::ranges::none_of(guesses_, has_waited)) return {};
    return unguessed([&]() -> Result<> {
        for (const auto& entry : guesses_)
            if (has_waited(entry)) TRY(world_.set(entry.first, entry.second.truth));
        std::erase_if(guesses_, has_waited);
        return {};
    });
}

}  // namespace chamfer::sim::together
