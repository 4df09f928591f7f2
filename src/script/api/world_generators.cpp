// `world.generate`, and generators that are written in Lua.
#include "core/hash.hpp"
#include "core/log.hpp"
#include "core/text.hpp"
#include "reflect/versioned.hpp"
#include "scene/structure.hpp"
#include "script/api/world_parts.hpp"
#include "script/vm.hpp"
#include "voxel/chunk_table.hpp"
#include "voxel/landscape/landscape.hpp"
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
    Result<> start(const ScriptTerrain& settings, const Path& folder,
                   const std::shared_ptr<const voxel::Materials>& table, const voxel::Landscape* landscape) {
        const voxel::Materials& materials = *table;
        materials_ = [table] { return table; };
        const auto seed = static_cast<std::uint64_t>(*settings.seed);
        Module& module = api_.module("world");
        module
            .function("get", "x, y, z", "",
                      [this, &materials](double x, double y, double z) {
                          const CellBox sample = samples_in(CellBox::between(cell_at(x, y, z), cell_at(x, y, z)));
                          return parts_of(sample.empty() ? Cell() : (*cells_)[sample.min], materials);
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
        bind_landscape_queries(module, [landscape] { return landscape; });
        bind_region_codes(api_, materials_);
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
        std::ranges::copy(cells, cells_->cells.begin());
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
                                          {"cells", to_value(cells_)},
                                          {"empty", std::ranges::all_of(cells, &Cell::empty)},
                                          {"seed", *settings.seed},
                                          {"params", settings.params}}}));
        if (const CellBox part = samples_in({box.origin, last}); !part.empty())
            std::copy_n(&(*cells_)[part.min], part.volume(), &cells[voxel::index_of(part.min)]);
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
        samples_in(box).each([&](const IVec3& at) { (*cells_)[at] = cell; });
        return {};
    }

    voxel::SampleBox box_;
    std::shared_ptr<voxel::SharedRegion> cells_ =
        std::make_shared<voxel::SharedRegion>(voxel::Region(IVec3(voxel::chunk_size)));
    MaterialsGetter materials_;
    CellBox heights_;  ///< Empty while the file's top level runs.
    Api api_;
    std::optional<Vm> vm_;
    std::shared_ptr<Callback> reseed_, generate_;
};

/// A game's function, on its own or after a landscape.
class LuaGenerator final : public voxel::Generator {
public:
    LuaGenerator(ScriptTerrain settings, Path folder, std::shared_ptr<const voxel::Materials> materials,
                 std::shared_ptr<const voxel::Landscape> landscape, Value description)
        : landscape_(std::move(landscape)),
          settings_(std::move(settings)),
          folder_(std::move(folder)),
          materials_(std::move(materials)),
          description_(std::move(description)) {}

    /// Lends an idle worker, or starts another.
    Result<> with_worker(const std::function<Result<>(Worker&)>& use) const {
        std::unique_lock lock(mutex_);
        std::unique_ptr<Worker> worker = idle_.empty() ? nullptr : std::move(idle_.back());
        if (worker) idle_.pop_back();
        lock.unlock();
        if (!worker) TRY((worker = std::make_unique<Worker>())->start(settings_, folder_, materials_, landscape()));
        TRY(use(*worker));
        lock.lock();
        idle_.push_back(std::move(worker));
        return {};
    }

    [[nodiscard]] Result<> generate(const voxel::SampleBox& box, std::span<Cell> cells) const override {
        if (landscape_) TRY(landscape_->generate(box, cells));
        return with_worker([&](Worker& worker) { return worker.generate(settings_, box, cells); });
    }
    [[nodiscard]] IVec2 heights(const voxel::SampleBox& box) const override {
        return landscape_ ? landscape_->heights(box) : IVec2(settings_.bottom, settings_.top);
    }
    [[nodiscard]] Value description() const override { return description_; }
    [[nodiscard]] Result<> check_wrap(const IVec3& period) const override {
        return landscape_ ? landscape_->check_wrap(period) : Result<>();
    }
    [[nodiscard]] voxel::GeneratedData data_in(const CellBox& cells) const override {
        return landscape_ ? landscape_->data_in(cells) : voxel::GeneratedData();
    }
    [[nodiscard]] const voxel::Landscape* landscape() const override { return landscape_.get(); }

private:
    std::shared_ptr<const voxel::Landscape> landscape_;
    ScriptTerrain settings_;
    Path folder_;
    std::shared_ptr<const voxel::Materials> materials_;
    Value description_;
    mutable std::mutex mutex_;
    mutable std::vector<std::unique_ptr<Worker>> idle_;
};

std::uint64_t hash_cells(const voxel::Region& region, const voxel::Materials& materials, std::uint64_t hash) {
    // All but the numbers of the materials, which may differ from run to run.
    for (const Cell cell : region.cells)
        hash = mix(hash_text(materials[cell.b()].name, hash_text(materials[cell.a()].name, hash)), cell.bits() >> 24);
    return hash;
}

Result<std::shared_ptr<const voxel::Generator>> make_lua_generator(
    ScriptTerrain settings, const Path& folder, std::shared_ptr<const voxel::Materials> materials,
    std::shared_ptr<const voxel::Landscape> landscape = nullptr) {
    // Functions and objects belong to the game's own state, so they must not reach another thread's.
    settings.params = from_stored(TRY(to_stored(settings.params)));
    Value description = landscape ? landscape->description() : to_value(settings);
    std::string text = TRY(read_text(find_script(folder, settings.script)));
    std::erase(text, '\r');
    description.entry("text") = fmt::format("{:016x}", hash_text(text));
    auto generator = std::make_shared<LuaGenerator>(std::move(settings), folder, std::move(materials),
                                                    std::move(landscape), std::move(description));
    TRY(generator->with_worker([](Worker& /*started*/) { return Result<>(); }));
    return generator;
}

Result<std::shared_ptr<const voxel::Generator>> make_generator(
    const voxel::TerrainSettings& settings, const Path& /*folder*/,
    const std::shared_ptr<const voxel::Materials>& materials) {
    Value description = to_value(settings);
    std::uint64_t cells = 0;
    for (const voxel::Structure& structure : settings.structures) {
        if (!structure.region) return fail("a structure has no region");
        cells = hash_cells(*structure.region, *materials, cells);
    }
    description.entry("cells") = fmt::format("{:016x}", cells);
    return voxel::make_terrain(settings, *materials, TRY(parse_json(to_json(description))));
}

Result<std::shared_ptr<const voxel::Generator>> make_generator(
    voxel::LandscapeSettings settings, const Path& folder, const std::shared_ptr<const voxel::Materials>& materials) {
    std::uint64_t cells = 0;
    for (voxel::Settlement& settlement : settings.structures)
        for (voxel::Building& building : settlement.buildings) {
            if (!building.file.empty())
                building.region = std::make_shared<voxel::SharedRegion>(
                    TRY(scene::read_structure(resolve_path(folder, building.file), *materials)));
            if (building.region) cells = hash_cells(*building.region, *materials, cells);
            for (voxel::BuildingData& entry : building.data) entry.data = TRY(to_stored(entry.data));
        }
    ScriptTerrain pass{.script = settings.script, .seed = settings.seed, .params = settings.params};
    settings.params = TRY(to_stored(settings.params));
    Value description = to_value(settings);
    description.entry("cells") = fmt::format("{:016x}", cells);
    auto landscape =
        TRY(voxel::Landscape::make(std::move(settings), *materials, TRY(parse_json(to_json(description)))));
    if (pass.script.empty()) return landscape;
    pass.bottom = landscape->heights({}).x;
    pass.top = landscape->heights({}).y;
    return make_lua_generator(std::move(pass), folder, materials, std::move(landscape));
}

/// All of a description that decides cells, as text.
std::string without_tints(Value description) {
    if (!description["biomes"].list().empty())
        for (Value& biome : *description.entry("biomes").get<Value::List>()) biome.erase("tint");
    return to_json(description);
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
    if (!saved.is_null() && without_tints(saved) != without_tints(generator->description()))
        log::warning(
            "this world was made by another generator, so the land may not fit round the chunks that were edited");
    TRY(generator->check_wrap(world_.wrap()));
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

void GeneratorChoice::bind_setting(Api& api) {
    auto& land = api.keep<std::optional<voxel::LandscapeSettings>>();
    const auto take_land = [this, &land]() -> Result<> {
        if (!follows_setting_) return {};
        if (!land) {
            if (!has_one()) return {};
            forget();
            return world_.apply(voxel::edit::SetGenerator{});
        }
        return choose(land->seed, [this, settings = *land](std::int64_t seed) mutable {
            settings.seed = seed;
            return make_generator(settings, run_.folder, world_.materials());
        });
    };
    api.setting("land", land, "A landscape, as world.generate takes it. A call of that takes its place.", take_land);
    // Its materials may be declared there.
    api.after_main.emplace_back([this, take_land] {
        follows_setting_ = !has_one();
        return in_file((run_.folder / "game.json").string(), take_land());
    });
}

void GeneratorChoice::bind(Module& module) {
    module
        .function("generate", "terrain", "Makes a landscape of every chunk that has not been edited.",
                  [this](const std::variant<voxel::TerrainSettings, voxel::LandscapeSettings>& terrain) {
                      follows_setting_ = false;
                      return std::visit(
                          [this](const auto& given) {
                              return choose(given.seed, [this, settings = given](std::int64_t seed) mutable {
                                  settings.seed = seed;
                                  return make_generator(settings, run_.folder, world_.materials());
                              });
                          },
                          terrain);
                  })
        .function("saved_generator", "",
                  "A record of the generator that the opened world was saved with, to tell it from others; or nil.",
                  [this] { return file_.saved_generator(); })
        .function("generate_with", "generator", "The same, with a generator of the game's own.",
                  [this](const ScriptTerrain& given) {
                      follows_setting_ = false;
                      return choose(given.seed, [this, settings = given](std::int64_t seed) mutable {
                          settings.seed = seed;
                          return make_lua_generator(settings, run_.folder, world_.materials());
                      });
                  });
}

}  // namespace chamfer::script
