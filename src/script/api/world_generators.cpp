// `world.generate`, and generators that are written in Lua.
#include "core/hash.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "reflect/versioned.hpp"
#include "script/api/world_parts.hpp"
#include "script/vm.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/terrain/terrain.hpp"

namespace chamfer::script {
namespace {

using voxel::Cell;
using voxel::CellBox;

struct ScriptTerrain {
    std::string script;
    std::optional<std::int64_t> seed;
    int bottom = -64;
    int top = 128;
    Value params;

    static constexpr std::string_view doc = "A generator written in Lua.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"script", &ScriptTerrain::script, "A file that returns function(box).", {.required = true}},
            Field{"seed", &ScriptTerrain::seed, "By default the run's. A saved world keeps the one that made it."},
            Field{"bottom", &ScriptTerrain::bottom, "All is air under this height.", {.min = -4096, .max = 4095}},
            Field{"top", &ScriptTerrain::top, "All is air over this height.", {.min = -4096, .max = 4095}},
            Field{"params", &ScriptTerrain::params, "Plain data that the function gets as box.params."}};
    }
};

/// One Lua state, whose `world` writes into the box that is being made.
class Worker {
public:
    Result<> start(const ScriptTerrain& settings, const Path& folder, const voxel::Materials& materials) {
        const auto seed = static_cast<std::uint64_t>(*settings.seed);
        Module& module = api_.module("world");
        module
            .function("get", "x, y, z", "",
                      [this, &materials](double x, double y, double z) {
                          const CellBox sample = samples_in(CellBox::between(cell_at(x, y, z), cell_at(x, y, z)));
                          return parts_of(sample.empty() ? Cell() : cells_[voxel::index_of(sample.min)], materials);
                      })
            .function("set", "x, y, z, cell", "",
                      [this, &materials](double x, double y, double z, const GivenCell& cell) {
                          return fill({cell_at(x, y, z), cell_at(x, y, z)}, cell, materials);
                      })
            .function("fill", "x0, y0, z0, x1, y1, z1, cell", "",
                      [this, &materials](double x0, double y0, double z0, double x1, double y1, double z1,
                                         const GivenCell& cell) {
                          return fill(CellBox::between(cell_at(x0, y0, z0), cell_at(x1, y1, z1)), cell, materials);
                      });
        bind_world_helpers(module, [seed] { return seed; }, [this] { return box_.period; });
        // What it prints would come in an order that depends on the threads, so it is kept out of the game's output.
        vm_ = TRY(Vm::create({.folder = folder, .seed = seed, .api = &api_, .print = [](std::string_view text) {
                                  log::info("{}", trim(text));
                              }}));
        reseed_ = as_callback(TRY(vm_->run_bundled("generator.lua", module)));
        generate_ = as_callback(TRY(vm_->run_file(settings.script)));
        if (!generate_)
            return fail({.file = settings.script,
                         .cause = "this generator does not return a function",
                         .remedy = "end it with: return function(box) ... end"});
        return {};
    }

    Result<> generate(const ScriptTerrain& settings, const voxel::SampleBox& box, std::span<Cell> cells) {
        box_ = box;
        cells_ = cells;
        heights_ = {{-(1 << 30), settings.bottom, -(1 << 30)}, {1 << 30, settings.top, 1 << 30}};
        const IVec3 last = box.origin + voxel::chunk_size * box.stride - 1;
        TRY(reseed_->call({mix(mix(mix(*settings.seed, box.origin.x), box.origin.y), box.origin.z) >> 1}));
        TRY(generate_->call({Value::Table{{"x0", box.origin.x},
                                          {"y0", box.origin.y},
                                          {"z0", box.origin.z},
                                          {"x1", last.x},
                                          {"y1", last.y},
                                          {"z1", last.z},
                                          {"stride", box.stride},
                                          {"seed", *settings.seed},
                                          {"params", settings.params}}}));
        return {};
    }

private:
    /// The samples whose lowest cell is in a box.
    [[nodiscard]] CellBox samples_in(const CellBox& cells) const {
        const int level = std::countr_zero(static_cast<unsigned>(box_.stride));
        const CellBox local = cells.intersection(heights_).moved(-box_.origin);
        return CellBox{(local.min + box_.stride - 1) >> level, local.max >> level}.intersection(
            voxel::cells_of(IVec3(0)));
    }

    Result<> fill(CellBox box, const GivenCell& given, const voxel::Materials& materials) {
        const Cell cell = TRY(cell_from(given, materials));
        // From afar, a thin layer must not fall between two samples: the last to be written there stands for all.
        if (!cell.empty()) box.min.y = floor_div(box.min.y, box_.stride) * box_.stride;
        samples_in(box).each([&](const IVec3& at) { cells_[voxel::index_of(at)] = cell; });
        return {};
    }

    voxel::SampleBox box_;
    std::span<Cell> cells_;
    CellBox heights_;  ///< Empty while the file's top level runs.
    Api api_;
    std::optional<Vm> vm_;
    std::shared_ptr<Callback> reseed_, generate_;
};

class LuaGenerator final : public voxel::Generator {
public:
    LuaGenerator(ScriptTerrain settings, Path folder, std::shared_ptr<const voxel::Materials> materials,
                 Value description)
        : settings_(std::move(settings)),
          folder_(std::move(folder)),
          materials_(std::move(materials)),
          description_(std::move(description)) {}

    /// Lends an idle worker, or starts another.
    Result<> with_worker(const std::function<Result<>(Worker&)>& use) const {
        std::unique_lock lock(mutex_);
        std::unique_ptr<Worker> worker = idle_.empty() ? nullptr : std::move(idle_.back());
        if (worker) idle_.pop_back();
        lock.unlock();
        if (!worker) TRY((worker = std::make_unique<Worker>())->start(settings_, folder_, *materials_));
        TRY(use(*worker));
        lock.lock();
        idle_.push_back(std::move(worker));
        return {};
    }

    [[nodiscard]] Result<> generate(const voxel::SampleBox& box, std::span<Cell> cells) const override {
        return with_worker([&](Worker& worker) { return worker.generate(settings_, box, cells); });
    }
    [[nodiscard]] IVec2 heights(const voxel::SampleBox& /*box*/) const override {
        return {settings_.bottom, settings_.top};
    }
    [[nodiscard]] Value description() const override { return description_; }

private:
    ScriptTerrain settings_;
    Path folder_;
    std::shared_ptr<const voxel::Materials> materials_;
    Value description_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Worker>> idle_;
};

Result<std::shared_ptr<const voxel::Generator>> make_lua_generator(ScriptTerrain settings, const Path& folder,
                                                                   std::shared_ptr<const voxel::Materials> materials) {
    // Functions and objects belong to the game's own state, so they must not reach another thread's.
    settings.params = from_stored(TRY(to_stored(settings.params)));
    Value description = to_value(settings);
    std::string text = TRY(read_text(resolve_path(folder, settings.script)));
    std::erase(text, '\r');
    description.entry("text") = fmt::format("{:016x}", hash_text(text));
    auto generator =
        std::make_shared<LuaGenerator>(std::move(settings), folder, std::move(materials), std::move(description));
    TRY(generator->with_worker([](Worker& /*started*/) { return Result<>(); }));
    return generator;
}

Result<std::shared_ptr<const voxel::Generator>> make_native_generator(const voxel::TerrainSettings& settings,
                                                                      const voxel::Materials& materials) {
    Value description = to_value(settings);
    std::uint64_t cells = 0;
    for (const voxel::Structure& structure : settings.structures) {
        if (!structure.region) return fail("a structure has no region");
        // All but the numbers of the materials, which may differ from run to run.
        for (const Cell cell : structure.region->cells)
            cells =
                mix(hash_text(materials[cell.b()].name, hash_text(materials[cell.a()].name, cells)), cell.bits() >> 24);
    }
    description.entry("cells") = fmt::format("{:016x}", cells);
    return voxel::make_terrain(settings, materials, TRY(parse_json(to_json(description))));
}

}  // namespace

Result<> GeneratorChoice::choose(std::optional<std::int64_t> seed, Make make) {
    std::swap(given_seed_, seed);
    std::swap(make_, make);
    Result<> applied = apply();
    if (!applied) std::tie(given_seed_, make_) = std::pair(seed, std::move(make));
    return applied;
}

Result<> GeneratorChoice::apply() {
    if (!make_) return {};
    const Value saved = file_.saved_generator();
    const auto* saved_seed = saved["seed"].get<std::int64_t>();
    const std::int64_t seed =
        saved_seed != nullptr ? *saved_seed : given_seed_.value_or(static_cast<std::int64_t>(run_.seed));
    std::shared_ptr<const voxel::Generator> generator = TRY(make_(seed));
    const std::string description = to_json(generator->description());
    if (!saved.is_null() && to_json(saved) != description)
        log::warning(
            "this world was made by another generator, so the land may not fit round the chunks that were edited");
    seed_ = seed;
    // What made it fail may have been mended in a file that it requires, which its description does not cover.
    if (std::exchange(applied_, description) == description && !world_.chunks().has_failed()) return {};
    return world_.apply(voxel::edit::SetGenerator{std::move(generator)});
}

void GeneratorChoice::forget() {
    make_ = nullptr;
    given_seed_.reset();
    applied_.clear();
    seed_ = run_.seed;
}

void GeneratorChoice::bind(Module& module) {
    module
        .function("generate", "terrain", "Makes a landscape of every chunk that has not been edited.",
                  [this](const voxel::TerrainSettings& given) {
                      return choose(given.seed, [this, settings = given](std::int64_t seed) mutable {
                          settings.seed = seed;
                          return make_native_generator(settings, *world_.materials());
                      });
                  })
        .function("generate_with", "generator", "The same, with a generator of the game's own.",
                  [this](const ScriptTerrain& given) {
                      return choose(given.seed, [this, settings = given](std::int64_t seed) mutable {
                          settings.seed = seed;
                          return make_lua_generator(settings, run_.folder, world_.materials());
                      });
                  });
}

}  // namespace chamfer::script
