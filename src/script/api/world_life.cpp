// `world`: rules, timers, light and searches.
#include "scene/life_system.hpp"
#include "scene/world_system.hpp"
#include "script/api/world_parts.hpp"
#include "voxel/find.hpp"
#include "voxel/life/life.hpp"
#include "voxel/light_cache.hpp"
#include "voxel/liquid/liquid_surface.hpp"

namespace chamfer::script {
namespace {

/// 20 MB at most, and twice the chunks that live round one anchor.
constexpr std::size_t lit_chunks_kept = 256;

struct GivenRules {
    std::shared_ptr<Callback> placed, removed, beside, random, timer;
    double every_s = voxel::BlockRules().every_s;

    static constexpr std::string_view type_name = "Rules";
    static constexpr std::string_view doc = "What the cells of a material do. Each function is given x, y and z.";
    static constexpr auto fields() {
        using R = GivenRules;
        return std::tuple{
            Field{"placed", &R::placed, "After an edit has made a cell of it; not for generated cells."},
            Field{"removed", &R::removed, "After an edit has taken it out of a cell."},
            Field{"beside", &R::beside, "After any of its six neighbours has changed."},
            Field{"random", &R::random, "Now and then, for each of its cells that lives."},
            Field{"every", &R::every_s, "The mean time between those calls.", {.min = 1e-6, .max = 1e12, .unit = "s"}},
            Field{"timer", &R::timer, "When the cell's `world.timer` is due."}};
    }
};

struct LiquidHere {
    std::string material;
    double depth = 0;
    Vec3 current;

    static constexpr std::string_view doc = "The liquid that a point is in.";
    static constexpr auto fields() {
        return std::tuple{Field{"material", &LiquidHere::material, "Its name."},
                          Field{"depth", &LiquidHere::depth, "Under the surface, up to 64 m."},
                          Field{"current", &LiquidHere::current, "The velocity at which it carries things."}};
    }
};

voxel::BlockRules rules_from(const GivenRules& given) {
    voxel::BlockRules rules{.every_s = given.every_s};
    const std::array actions{given.placed, given.removed, given.beside, given.random, given.timer};
    for (std::size_t hook = 0; hook < actions.size(); ++hook)
        if (actions[hook])
            rules.hooks[hook] = [action = actions[hook]](const IVec3& at) -> Result<> {
                TRY(action->call({at.x, at.y, at.z}));
                return {};
            };
    return rules;
}

voxel::Life::Waking waking_from(const std::optional<std::shared_ptr<Callback>>& given) {
    if (!given || !*given) return {};
    return [action = *given](const IVec3& chunk, std::optional<double> away_s) -> Result<> {
        const auto [min, max] = voxel::cells_of(chunk);
        TRY(action->call({min.x, min.y, min.z, max.x, max.y, max.z, away_s ? Value(*away_s) : Value()}));
        return {};
    };
}

using MaterialNames = std::variant<std::string, std::vector<std::string>>;

Result<std::vector<Point>> find_named(voxel::World& world, const voxel::CellBox& box, const MaterialNames& names) {
    const auto* one = std::get_if<std::string>(&names);
    std::vector<voxel::MaterialId> ids;
    for (const std::string& name : one != nullptr ? std::span(one, 1) : std::span(std::get<1>(names)))
        ids.push_back(TRY(world.materials()->find(name)));
    const std::vector<IVec3> found = TRY(voxel::find_materials(world, box, ids));
    return checked(world, std::vector<Point>(found.begin(), found.end()));
}

}  // namespace

void bind_life(Api& api, scene::Scene& scene) {
    voxel::World& world = scene.world;
    voxel::Life& life = scene.system<scene::LifeSystem>().life();
    const voxel::LivingArea& living = scene.system<scene::WorldSystem>().living();
    auto& lights = api.keep<voxel::LightCache>(lit_chunks_kept);
    api.module("world")
        .function("rules", "material, rules", "Replaces what the cells of a material do.",
                  [&](const std::string& name, const GivenRules& rules) -> Result<> {
                      return life.set_rules(TRY(world.materials()->find(name)), rules_from(rules));
                  })
        .function("timer", "x, y, z, seconds", "Sets the cell's one timer, which is saved with it. Nil stops it.",
                  [&](double x, double y, double z, std::optional<double> seconds) {
                      return life.set_timer(cell_at(x, y, z), seconds);
                  })
        .function("timer_left", "x, y, z", "The seconds until the cell's timer is due, or nil if it has none.",
                  [&](double x, double y, double z) { return life.timer_left_s(cell_at(x, y, z)); })
        .function("swap", "x, y, z, cell",
                  "As world.set, but the cell keeps its data and timer, and neither `removed` nor `placed` is called.",
                  [&](double x, double y, double z, const GivenCell& cell) -> Result<> {
                      return life.swap(cell_at(x, y, z), TRY(cell_from(cell, *world.materials())));
                  })
        .function("on_wake", "name, action",
                  "Calls action(x0, y0, z0, x1, y1, z1, away) for each chunk that comes to life, with the seconds for "
                  "which it did not live, or nil the first time. It replaces the action of that name.",
                  [&](const std::string& name, const std::optional<std::shared_ptr<Callback>>& action) {
                      life.on_wake(name, waking_from(action));
                  })
        .function("age", "", "The seconds for which the world has lived, over all its saves. Timers count in these.",
                  [&] { return life.age_s(); })
        .function("lives", "x, y, z", "Whether the cell was in the living area in the latest step.",
                  [&](double x, double y, double z) { return living.lives(voxel::chunk_of(cell_at(x, y, z))); })
        .function("light", "x, y, z", "The sky's light in a cell and the lamps', from 0 to 15 each.",
                  [&](double x, double y, double z) {
                      const int light = lights.at(world, cell_at(x, y, z));
                      return checked(world,
                                     std::tuple(light >> 12, std::max({light & 15, light >> 4 & 15, light >> 8 & 15})));
                  })
        .function("find", "x0, y0, z0, x1, y1, z1, materials",
                  "The cells of a box that hold any of these materials, by y, then z, then x.",
                  [&](double x0, double y0, double z0, double x1, double y1, double z1, const MaterialNames& names) {
                      return find_named(world, voxel::CellBox::between(cell_at(x0, y0, z0), cell_at(x1, y1, z1)),
                                        names);
                  })
        .function(
            "liquid_at", "point", "The liquid that a point is under the surface of, or nil.", [&](const Point& point) {
                constexpr double deepest_m = 64;
                return checked(world, voxel::liquid_around(world, point, deepest_m).transform([&](const auto& in) {
                    return LiquidHere{(*world.materials())[in.liquid].name, std::min(in.depth, deepest_m), in.current};
                }));
            });
}

}  // namespace chamfer::script
