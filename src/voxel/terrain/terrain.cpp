#include "voxel/terrain/terrain.hpp"

#include "core/hash.hpp"
#include "voxel/coarsen.hpp"
#include "voxel/shape.hpp"
#include "voxel/terrain/columns.hpp"
#include "voxel/terrain/planting.hpp"
#include "voxel/terrain/trees.hpp"

namespace chamfer::voxel {
namespace {

constexpr int max_structure_size = 256;
constexpr std::size_t max_list_length = 256;

/// What all boxes of one column share, and most of the work of making any of them.
struct Site {
    std::once_flag surveyed;
    std::optional<Columns> columns;
    std::vector<Plant> plants;
};

/// The sites that were last asked for.
class Sites {
public:
    std::shared_ptr<Site> of(const SampleBox& box) {
        const std::scoped_lock lock(mutex_);
        Entry& entry = entries_[{box.origin.x, box.origin.z, box.stride, box.period.x, box.period.z}];
        entry.used = ++uses_;
        if (!entry.site) entry.site = std::make_shared<Site>();
        if (entries_.size() > capacity)
            entries_.erase(std::ranges::min_element(entries_, {}, [](const auto& old) { return old.second.used; }));
        return entry.site;
    }

private:
    static constexpr std::size_t capacity = 512;
    struct Entry {
        std::shared_ptr<Site> site;
        std::uint64_t used = 0;
    };

    std::mutex mutex_;
    std::map<std::array<int, 5>, Entry> entries_;
    std::uint64_t uses_ = 0;
};

struct Lumps {
    MaterialId material, within;
};

class Terrain final : public Generator {
public:
    Terrain(TerrainSettings settings, Value description)
        : settings_(std::move(settings)), description_(std::move(description)) {}

    Result<> prepare(const Materials& materials) {
        if (settings_.layers.empty())
            return fail("the terrain has no layers", "give at least one, such as { material = \"stone\" }");
        if (std::max({settings_.layers.size(), settings_.relief.size(), settings_.ores.size(), settings_.trees.size(),
                      settings_.structures.size()}) > max_list_length)
            return fail(fmt::format("a list of the terrain has more than {} entries", max_list_length));
        for (const GroundLayer& layer : settings_.layers) layers_.push_back(TRY(materials.find(layer.material)));
        if (!settings_.sea.empty()) sea_ = TRY(materials.find(settings_.sea));
        for (const Ore& ore : settings_.ores)
            lumps_.push_back({TRY(materials.find(ore.material)), TRY(materials.find(ore.within))});
        for (const Trees& trees : settings_.trees) TRY(add_trees(trees, materials));
        for (const Structure& structure : settings_.structures) TRY(add_structure(structure, materials));
        float highest = settings_.height + 2;
        for (const Relief& relief : settings_.relief) highest += relief.height;
        top_ = std::max(static_cast<int>(highest) + tallest_, sea_ == air ? settings_.bottom : settings_.sea_level);
        return {};
    }

    [[nodiscard]] Result<> generate(const SampleBox& box, std::span<Cell> cells) const override {
        const Land land{settings_, layers_, sea_, box.period};
        const std::shared_ptr<Site> site = sites_.of(box);
        std::call_once(site->surveyed, [&] {
            site->columns.emplace(land, box);
            for (std::size_t kind = 0; box.stride < 1 << stamp_levels && kind < plantings_.size(); ++kind)
                find_plants(land, plantings_[kind], kind, box, site->plants);
        });
        add_ground(land, *site->columns, box, cells);
        for (std::size_t ore = 0; box.stride == 1 && ore < lumps_.size(); ++ore) add_lumps(ore, box, cells);
        for (const Plant& plant : site->plants) {
            const IVec3 foot = (plant.foot - box.origin) >> box.level(), size = plant.region->size;
            stamp(*plant.region, foot - IVec3(size.x / 2, 0, size.z / 2), plant.planting->replaces_ground, cells);
        }
        return {};
    }

    [[nodiscard]] IVec2 heights(const SampleBox& box) const override {
        return {settings_.bottom, top_ + 2 * box.stride};
    }
    [[nodiscard]] Value description() const override { return description_; }

private:
    Result<> add_planting(const Scatter& scatter, std::vector<Region> regions, int sink, bool replaces_ground,
                          const Materials& materials) {
        Planting planting{.scatter = scatter, .sink = sink, .replaces_ground = replaces_ground};
        for (const std::string& name : scatter.on) planting.on.push_back(TRY(materials.find(name)));
        for (Region& region : regions) {
            planting.reach = std::max({planting.reach, region.size.x / 2 + 1, region.size.z / 2 + 1});
            tallest_ = std::max(tallest_, region.size.y - sink);
            Stamp& stamp = planting.stamps.emplace_back(Stamp{std::move(region)});
            for (int level = 1; level < stamp_levels; ++level) stamp[level] = coarsen(stamp[level - 1], materials);
        }
        plantings_.push_back(std::move(planting));
        return {};
    }

    Result<> add_trees(const Trees& trees, const Materials& materials) {
        const MaterialId leaves = TRY(materials.find(trees.leaves)),
                         trunk = trees.trunk.empty() ? leaves : TRY(materials.find(trees.trunk));
        std::vector<Region> regions(8);
        for (int i = 0; i < 8; ++i)
            regions[i] = rotated(
                grow_tree(trees.crown, std::max(2, trees.height - trees.height * i / 20), trunk, leaves, mix(i)),
                rotation_about(1, i));
        return add_planting(trees, std::move(regions), root_depth, false, materials);
    }

    Result<> add_structure(const Structure& structure, const Materials& materials) {
        const Region& region = *structure.region;
        if (std::max({region.size.x, region.size.y, region.size.z}) > max_structure_size)
            return fail(fmt::format("a structure is more than {} cells across", max_structure_size),
                        "paste it into the world instead");
        if (std::max(region.size.x, region.size.z) > 4 * structure.spacing)
            return fail("a structure is more than four times as wide as its spacing", "space them farther apart");
        std::vector<Region> regions(4);
        for (int turn = 0; turn < 4; ++turn) regions[turn] = rotated(region, rotation_about(1, turn));
        return add_planting(structure, std::move(regions), structure.sink, true, materials);
    }

    /// A lump is some of the cells of one 2 x 2 x 2 block.
    void add_lumps(std::size_t ore, const SampleBox& box, std::span<Cell> cells) const {
        const auto [material, within] = lumps_[ore];
        std::uint64_t state =
            mix(mix(mix(mix(settings_.seed.value_or(0), ore), box.origin.x), box.origin.y), box.origin.z);
        for (auto left = static_cast<int>(settings_.ores[ore].share * chunk_cells / 6 + unit_random(state)); left > 0;
             --left) {
            state = mix(state);
            const IVec3 corner = IVec3(state & 30, state >> 5 & 30, state >> 10 & 30);
            for (int i = 0; i < 8; ++i) {
                const IVec3 at = corner + IVec3(i & 1, i >> 1 & 1, i >> 2);
                Cell& cell = cells[index_of(at)];
                if ((state >> (16 + 2 * i) & 3) != 0 && cell.a() == within &&
                    box.origin.y + at.y < settings_.ores[ore].below)
                    cell = Cell(material, cell.split() ? cell.b() : material, cell.rotation());
            }
        }
    }

    void stamp(const Region& region, const IVec3& corner, bool replaces, std::span<Cell> cells) const {
        region.box().moved(corner).intersection(cells_of(IVec3(0))).each([&](const IVec3& at) {
            const Cell from = region[at - corner];
            Cell& cell = cells[index_of(at)];
            const bool in_sea = sea_ != air && cell.b() == sea_;
            if (from.empty() ||
                !(replaces || cell.empty() || cell == Cell::cube(sea_) || (cell.split() && !from.split())))
                return;
            cell = in_sea && !replaces && from.b() == air ? from.with(Half::b, sea_) : from;
        });
    }

    TerrainSettings settings_;
    Value description_;
    std::vector<MaterialId> layers_;
    MaterialId sea_ = air;
    std::vector<Lumps> lumps_;
    std::vector<Planting> plantings_;
    int tallest_ = 0, top_ = 0;
    mutable Sites sites_;
};

}  // namespace

Result<std::shared_ptr<const Generator>> make_terrain(const TerrainSettings& settings, const Materials& materials,
                                                      Value description) {
    auto terrain = std::make_shared<Terrain>(settings, std::move(description));
    TRY(terrain->prepare(materials));
    return terrain;
}

}  // namespace chamfer::voxel
