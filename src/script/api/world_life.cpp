// `world`: rules, timers, light and searches.
#include "core/hash.hpp"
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
    std::string name;
    std::shared_ptr<Callback> placed, removed, beside, random, timer;
    double every_s = voxel::BlockRules().every_s;

    static constexpr std::string_view type_name = "Rules";
    static constexpr std::string_view doc = "What the cells of a material do. Each function is given x, y and z.";
    static constexpr auto fields() {
        using R = GivenRules;
        return std::tuple{
            Field{"name", &R::name, "They replace the material's rules of this name, and run beside its others."},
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

/// Each material's sets of rules, in the order in which their names were first declared.
class NamedRules {
public:
    explicit NamedRules(scene::Scene& scene) : scene_(scene) {}

    /// Gives all of the material's as one.
    voxel::BlockRules declare(voxel::MaterialId material, const GivenRules& given) {
        std::vector<GivenRules>& sets = sets_[material];
        const auto known = std::ranges::find(sets, given.name, &GivenRules::name);
        (known != sets.end() ? *known : sets.emplace_back()) = given;

        voxel::BlockRules rules;
        constexpr std::array members{&GivenRules::placed, &GivenRules::removed, &GivenRules::beside,
                                     &GivenRules::random, &GivenRules::timer};
        for (std::size_t index = 0; index < members.size(); ++index) {
            std::vector<Action> actions;
            double rate = 0;
            for (const GivenRules& set : sets)
                if (set.*members[index]) actions.push_back({set.*members[index], rate += 1 / set.every_s});
            if (actions.empty()) continue;
            const auto hook = static_cast<voxel::Hook>(index);
            if (hook == voxel::Hook::random) rules.every_s = 1 / rate;
            rules.hooks[index] = [this, material, hook, actions = std::move(actions)](const IVec3& at) {
                return hook == voxel::Hook::random ? call_one(actions, at) : call_all(actions, material, hook, at);
            };
        }
        return rules;
    }

private:
    struct Action {
        std::shared_ptr<Callback> callback;
        double rate_so_far;  ///< Of this random rule and those before it.

        [[nodiscard]] Result<> call(const IVec3& at) const {
            TRY(callback->call({at.x, at.y, at.z}));
            return {};
        }
    };

    /// Cells are picked at the sum of the rates, and each pick goes to one rule by its share.
    [[nodiscard]] Result<> call_one(std::span<const Action> actions, const IVec3& at) const {
        if (actions.size() == 1) return actions.front().call(at);
        const std::uint64_t dice = mix(mix(scene_.seed, scene_.steps()), voxel::PositionHash()(at));
        const double share = static_cast<double>(dice >> 11) * 0x1p-53 * actions.back().rate_so_far;
        return std::ranges::lower_bound(actions, share, {}, &Action::rate_so_far)->call(at);
    }

    [[nodiscard]] Result<> call_all(std::span<const Action> actions, voxel::MaterialId material, voxel::Hook hook,
                                    const IVec3& at) const {
        TRY(actions.front().call(at));
        for (const Action& action : actions.subspan(1))
            if (const voxel::Cell now = scene_.world.get(at);
                hook == voxel::Hook::removed || now.a() == material || now.b() == material)
                TRY(action.call(at));
        return {};
    }

    scene::Scene& scene_;
    std::map<voxel::MaterialId, std::vector<GivenRules>> sets_;
};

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
    auto& named = api.keep<NamedRules>(scene);
    api.module("world")
        .function("rules", "material, rules",
                  "Says what the cells of a material do, in place of its rules of the same name.",
                  [&](const std::string& name, const GivenRules& rules) -> Result<> {
                      const voxel::MaterialId material = TRY(world.materials()->find(name));
                      return life.set_rules(material, named.declare(material, rules));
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
