#include "voxel/landscape/woods.hpp"

#include "voxel/shape.hpp"

namespace chamfer::voxel::land {
namespace {

constexpr int plot_side = 6;

Values groves_at(const LandscapeSettings& settings, const Places& places) {
    return places.noise(noise_for(settings, "groves", 130, 2));
}

bool is_free(const Ground& ground, std::size_t i) {
    return ground.height[i] >= ground.water[i] + 0.6f && ground.to_plot[i] > 6 && ground.to_path[i] > 3;
}

}  // namespace

Result<> Woods::prepare(const Materials& materials) {
    for (const Biome& biome : settings_.biomes) {
        std::vector<Kind>& kinds = kinds_.emplace_back();
        float chances = 0;
        for (const TreeKind& tree : biome.trees) {
            if (tree.trunk.empty() && tree.leaves.empty())
                return fail(fmt::format("a tree of the biome '{}' has no material", biome.name),
                            "give it leaves, a trunk or both");
            const MaterialId trunk = TRY(materials.find(tree.trunk.empty() ? tree.leaves : tree.trunk));
            const MaterialId leaves = tree.leaves.empty() ? trunk : TRY(materials.find(tree.leaves));
            const float radius = crown_radius(tree.form, tree.height);
            Kind& kind = kinds.emplace_back(tree.chance, noise_above(tree.coverage),
                                            2.6f * radius * radius / (plot_side * plot_side), leaves);
            for (int variant = 0; variant < variants; ++variant)
                for (int level = 0; level < tree_levels; ++level) {
                    const int height = std::max(2, tree.height - tree.height * variant / (3 * variants));
                    kind.grown[variant][level] = grow({tree.form, height, trunk, leaves, mix(variant, height)}, level);
                    kind.grown[variant][level].wood = trunk;
                    const CellBox& box = kind.grown[variant][level].box;
                    reach_[level] = std::max({reach_[level], -box.min.x, -box.min.z, box.max.x, box.max.z});
                    tallest_ = std::max(tallest_, (box.max.y + 1) << level);
                }
            chances += tree.chance;
        }
        densest_ = std::max(densest_, chances);
    }
    return {};
}

const Woods::Kind* Woods::pick(int biome, float grove, float roll, bool by_shade) const {
    for (const Kind& kind : kinds_[biome]) {
        // A grove thins out toward its edge.
        roll -= kind.chance * eased(grove - kind.least_grove, -0.1f, 0.1f) * (by_shade ? kind.shade : 1);
        if (roll < 0) return &kind;
    }
    return nullptr;
}

std::vector<Tree> Woods::trees_in(const SampleBox& box) const {
    struct Seedling {
        float roll = 0;
        int variant = 0;
    };
    const int level = box.level();
    const IVec2 origin(box.origin.x, box.origin.z);
    const Area area = Area{origin, origin + chunk_size * box.stride - 1}.grown(reach_[level] << level);
    const std::uint64_t seed = seed_for(settings_, "trees");
    std::vector<IVec2> spots;
    std::vector<Seedling> seedlings;
    area.each_square(plot_side, [&](const IVec2& square) {
        Dice dice(seed, square);
        const float roll = dice.share();
        if (roll >= densest_) return;
        const IVec2 spot = square * plot_side + dice.pair_below(plot_side - 1);
        if (!area.meets({spot, spot})) return;
        spots.push_back(spot);
        seedlings.push_back({roll, dice.below(variants)});
    });
    if (spots.empty()) return {};
    const Places places(std::move(spots));
    const Ground ground = settlements_.ground_at(places);
    const std::vector<std::uint8_t> biomes = biomes_at(settings_, places, ground);
    const Values groves = groves_at(settings_, places);

    // Those that have come this far are tried for slope, and at a coarse stride need the ground as it is drawn there.
    std::vector<std::pair<std::size_t, const TreeCells*>> sprouted;
    std::vector<IVec2> beside;
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Kind* kind = is_free(ground, i) ? pick(biomes[i], groves[i], seedlings[i].roll, false) : nullptr;
        if (kind == nullptr || kind->grown[seedlings[i].variant][level].cells.empty()) continue;
        sprouted.emplace_back(i, &kind->grown[seedlings[i].variant][level]);
        beside.insert(beside.end(), {places[i] + IVec2(2, 0), places[i] + IVec2(0, 2), places[i] - IVec2(2, 0),
                                     places[i] - IVec2(0, 2)});
    }
    if (sprouted.empty()) return {};
    const Values heights = settlements_.ground_at(Places(std::move(beside))).height;
    const Values mouths = cave_mouths_at(settings_, places, ground);
    std::vector<Tree> trees;
    for (std::size_t next = 0; const auto& [i, cells] : sprouted) {
        const Vec2 ahead = (Vec2(heights[next], heights[next + 1]) - ground.height[i]) / 2.0f;
        const Vec2 behind = (ground.height[i] - Vec2(heights[next + 2], heights[next + 3])) / 2.0f;
        next += 4;
        const IVec2 spot = places[i];
        const Vec2 steeper = glm::max(glm::abs(ahead), glm::abs(behind));
        if (glm::dot(steeper, steeper) > steepest * steepest) continue;
        if (mouths[i] > 0 && is_near_tunnel(settings_, {spot.x, rounded(ground.height[i]) - 1, spot.y})) continue;
        const Vec2 to_middle = Vec2((spot >> level << level) - spot) + static_cast<float>(box.stride) / 2;
        const float height = ground.height[i] + glm::dot(ahead + behind, to_middle) / 2;
        const IVec2 local = (spot - origin) >> level;
        trees.push_back({cells, {local.x, rounded(height / static_cast<float>(box.stride)), local.y}});
    }
    return trees;
}

std::vector<MaterialId> Woods::canopy_at(const Places& places, const Ground& ground,
                                         std::span<const std::uint8_t> biomes) const {
    const Values groves = groves_at(settings_, places);
    const std::uint64_t seed = seed_for(settings_, "canopy");
    std::vector<MaterialId> leaves(places.size());
    for (std::size_t i = 0; i < places.size(); ++i)
        if (const Kind* kind = pick(biomes[i], groves[i], Dice(seed, places[i]).share(), true);
            kind != nullptr && is_free(ground, i))
            leaves[i] = kind->leaves;
    return leaves;
}

}  // namespace chamfer::voxel::land
