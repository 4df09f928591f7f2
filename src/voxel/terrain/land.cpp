#include "voxel/terrain/land.hpp"

#include "core/hash.hpp"

namespace chamfer::voxel {

Noise Land::noise(std::uint64_t use, float size, int octaves) const {
    return {mix(settings.seed.value_or(0), use), size, octaves, period};
}

float Land::in_patch(std::uint64_t use, float size, float coverage, const IVec2& at) const {
    if (coverage >= 1 || coverage <= 0) return coverage;
    return glm::smoothstep(-0.25f, 0.25f, noise(use, size).at(at.x, at.y) + (coverage - 0.5f) * 1.3f);
}

IVec2 Land::plot_of(const IVec2& at) const {
    const IVec2 wrapped(period.x > 0 ? floor_mod(at.x, period.x) : at.x,
                        period.z > 0 ? floor_mod(at.y, period.z) : at.y);
    return IVec2(floor_div(wrapped.x, settings.terrace), floor_div(wrapped.y, settings.terrace)) * settings.terrace +
           settings.terrace / 2;
}

float Land::elevation(const IVec2& at) const {
    float height = settings.height;
    for (std::uint64_t use = 1000; const Relief& relief : settings.relief) {
        use += 2;
        const float share = in_patch(use, relief.size * 2.5f, relief.coverage, at);
        if (share == 0) continue;
        const float value = noise(use + 1, relief.size, relief.octaves).at(at.x, at.y), ridge = 1 - std::abs(value);
        switch (relief.shape) {
        case ReliefShape::smooth: height += relief.height * share * value; break;
        case ReliefShape::ridges: height += relief.height * share * share * ridge * ridge; break;
        case ReliefShape::cliffs: height += value > 0.1f ? relief.height * share : 0; break;
        }
    }
    return height;
}

Surface Land::surface(const IVec2& plot, int lowest) const {
    const float height = elevation(plot);
    Surface surface{.height = static_cast<int>(std::floor(height))};
    if (surface.height < lowest) return surface;
    const float over_sea = std::abs(height - static_cast<float>(settings.sea_level));
    surface.level =
        static_cast<float>(surface.height) + noise(1, 24).at(plot.x, plot.y) * std::min(1.5f + over_sea / 8, 8.0f);
    if (std::ranges::none_of(settings.layers, [](const GroundLayer& layer) { return layer.steeper_than > 0; }))
        return surface;
    // The gentler side counts, so that the brink and the foot of a cliff are as level as they look.
    const auto rise = [&](const IVec2& step) {
        return std::min(std::abs(elevation(plot + step) - height), std::abs(elevation(plot - step) - height)) /
               static_cast<float>(settings.terrace);
    };
    surface.steepness = glm::length(Vec2(rise({settings.terrace, 0}), rise({0, settings.terrace})));
    return surface;
}

MaterialId Land::material(const Surface& surface, int depth) const {
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const GroundLayer& layer = settings.layers[i];
        if (depth < layer.depth && surface.level >= static_cast<float>(layer.above) &&
            surface.level <= static_cast<float>(layer.below) && surface.steepness >= layer.steeper_than)
            return layers[i];
    }
    return layers.back();
}

bool Land::lets_caves_out(const IVec2& plot, const Surface& surface) const {
    return settings.caves && (sea == air || surface.height > settings.sea_level + 4) &&
           in_patch(2, 48, settings.caves->entrances, plot) > 0.5f;
}

}  // namespace chamfer::voxel
