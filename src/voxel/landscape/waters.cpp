#include "voxel/landscape/waters.hpp"

namespace chamfer::voxel::land {
namespace {

/// In points of the net.
constexpr int district_side = 8, longest_river = 16, shortest_river = 3;
constexpr int net_margin = longest_river + 2, net_side = district_side + 2 * net_margin;

constexpr int winding = 30, widest_radius = 11;
constexpr int river_reach = static_cast<int>(far_off) + winding + widest_radius + 1;

constexpr int lake_spacing = 320, largest_lake = 56, lake_winding = 26, lake_bank = 32;

float river_radius(int steps_from_spring) {
    return lesser(2.5f + 0.9f * static_cast<float>(steps_from_spring), widest_radius);
}

/// A swing to one side of the line, and then to the other.
void add_bends(const Reach& line, std::uint64_t seed, std::vector<Reach>& reaches) {
    constexpr std::array swings{0.0f, 0.7f, 1.0f, 0.7f, 0.0f, -0.7f, -1.0f, -0.7f, 0.0f};
    const Vec2 along = line.to - line.from;
    const Vec2 aside = Vec2(-along.y, along.x) * Dice(~seed, line.from).from(0.04f, 0.19f);
    Reach reach{.to = line.from, .to_radius = line.from_radius};
    for (std::size_t i = 1; i < swings.size(); ++i) {
        const float share = static_cast<float>(i) / (swings.size() - 1);
        reach = {reach.to, line.from + IVec2(along * share + aside * swings[i]), reach.to_radius,
                 between(line.from_radius, line.to_radius, share)};
        reaches.push_back(reach);
    }
}

/// The point that each drains to, or itself.
std::vector<int> drains_of(const Outline& outline, const Places& net) {
    const auto level = [&](int point) { return outline.broad[point] + 0.15f * outline.range[point]; };
    std::vector<int> drains(net.size());
    std::ranges::iota(drains, 0);
    for (int z = 1; z < net_side - 1; ++z)
        for (int x = 1; x < net_side - 1; ++x) {
            const int point = z * net_side + x;
            float steepest = 0;
            for (int i = 0; i < 9; ++i) {
                const int next = point + (i / 3 - 1) * net_side + i % 3 - 1;
                const float fall = (level(point) - level(next)) * (i % 2 == 0 ? 0.75f : 1);
                if (fall > steepest) std::tie(steepest, drains[point]) = std::pair(fall, next);
            }
        }
    return drains;
}

}  // namespace

Area Lake::area() const {
    return Area{centre, centre}.grown(radius + lake_winding + lake_bank + 1);
}

Waters::Waters(const LandscapeSettings& settings)
    : settings_(settings), net_spacing_(std::max(96, static_cast<int>(settings.size) / 12)) {}

std::vector<Reach> Waters::trace_rivers(const IVec2& district) const {
    const std::uint64_t seed = seed_for(settings_, "springs");
    std::vector<IVec2> points;
    std::vector<int> springs;
    for (int i = 0; i < net_side * net_side; ++i) {
        const IVec2 square = district * district_side - net_margin + IVec2(i % net_side, i / net_side);
        Dice dice(seed, square);
        points.push_back(square * net_spacing_ + dice.pair_below(net_spacing_ * 2 / 3));
        if (dice.share() < 0.24f * settings_.rivers) springs.push_back(i);
    }
    const Places net(std::move(points));
    const Outline outline = outline_at(settings_, net);
    const std::vector<int> drains = drains_of(outline, net);
    const auto is_sea = [&](int point) { return outline.inland[point] < -0.09f; };

    std::vector<int> from_spring(net.size(), -1);
    for (const int spring : springs) {
        std::vector<int> course{spring};
        while (!is_sea(course.back()) && course.size() <= longest_river && outline.range[course.back()] < 0.45f)
            course.push_back(drains[course.back()]);
        if (!is_sea(course.back()) || course.size() <= shortest_river) continue;
        for (int step = 0; step < std::ssize(course); ++step)
            from_spring[course[step]] = std::max(from_spring[course[step]], step);
    }
    std::vector<Reach> reaches;
    for (int z = net_margin; z < net_margin + district_side; ++z)
        for (int point = z * net_side + net_margin, end = point + district_side; point < end; ++point)
            if (from_spring[point] >= 0 && !is_sea(point))
                add_bends({net[point], net[drains[point]], river_radius(from_spring[point]),
                           river_radius(from_spring[drains[point]])},
                          seed, reaches);
    return reaches;
}

std::vector<Reach> Waters::reaches_near(const Area& area) const {
    std::vector<Reach> near;
    if (settings_.rivers == 0) return near;
    const Area wider = area.grown(river_reach);
    wider.grown(2 * net_spacing_).each_square(district_side * net_spacing_, [&](const IVec2& district) {
        const auto reaches = districts_.get({district, 0}, [&] { return trace_rivers(district); });
        for (const Reach& reach : *reaches)
            if (wider.meets({glm::min(reach.from, reach.to), glm::max(reach.from, reach.to)})) near.push_back(reach);
    });
    return near;
}

void Waters::carve_rivers(const Places& places, Ground& ground) const {
    const std::vector<Reach> reaches = reaches_near(places.area());
    if (reaches.empty()) return;
    // Moving every place a little bends the rivers, and cannot break one.
    const Values wind_x = places.noise(noise_for(settings_, "winding x", 105)),
                 wind_z = places.noise(noise_for(settings_, "winding z", 105));
    const auto sea = static_cast<float>(settings_.sea_level);
    places.each([&](std::size_t i) {
        Eight off = far_off;
        for (const Reach& reach : reaches) {
            const auto [x, z] = places.from(reach.from, i);
            const auto [distance, along] =
                from_line(x + winding * wind_x.eight(i), z + winding * wind_z.eight(i), reach.to - reach.from);
            off = lesser(off, distance - (reach.from_radius + (reach.to_radius - reach.from_radius) * along));
        }
        const Eight height = ground.height.eight(i);
        const Eight bed = sea - 0.6f + within(off * 0.45f, -4, 2.4f + 0.8f * ground.wobble.eight(i));
        const Eight valley = within(22 + 1.7f * (height - sea), 22, far_off);
        const Eight carved = lesser(height, between(bed, height, eased(off / valley, 0.06f, 1)));
        ground.height.set(i, either(off < far_off, carved, height));
        ground.to_river.set(i, off);
    });
}

std::optional<Lake> Waters::find_lake(const IVec2& square) const {
    Dice dice(seed_for(settings_, "lakes"), square);
    if (dice.share() >= settings_.lakes) return std::nullopt;
    Lake lake{.radius = 20 + dice.below(largest_lake - 19)};
    const int margin = lake.area().max.x;
    lake.centre = square * lake_spacing + margin + dice.pair_below(lake_spacing - 2 * margin);
    std::vector<IVec2> shore;
    shore.reserve(9);
    for (int i = 0; i < 9; ++i)
        shore.push_back(lake.centre + IVec2(i % 3 - 1, i / 3 - 1) * (lake.radius + 16) * (i % 2 == 0 ? 7 : 10) / 10);
    const Places places(std::move(shore));
    Ground ground = relief_at(settings_, places);
    carve_rivers(places, ground);
    const auto [low, high] = std::ranges::minmax(std::span(ground.height).first(places.size()));
    lake.level = rounded(low) - 1;
    // Its bank must not dam a river.
    if (lake.level < settings_.sea_level + 2 || high - low > 30 ||
        std::ranges::min(std::span(ground.to_river).first(places.size())) < 90)
        return std::nullopt;
    return lake;
}

std::vector<Lake> Waters::lakes_near(const Area& area) const {
    std::vector<Lake> near;
    area.each_square(lake_spacing, [&](const IVec2& square) {
        const auto lake = lakes_.get({square, 0}, [&] { return find_lake(square); });
        if (*lake && (*lake)->area().meets(area)) near.push_back(**lake);
    });
    return near;
}

void Waters::dig_lakes(const Places& places, Ground& ground) const {
    const std::vector<Lake> lakes = lakes_near(places.area());
    if (lakes.empty()) return;
    const Values bays = places.noise(noise_for(settings_, "lake shores", 64, 2));
    for (const Lake& lake : lakes)
        places.each([&](std::size_t i) {
            const auto [x, z] = places.from(lake.centre, i);
            const Eight off = root(x * x + z * z) - static_cast<float>(lake.radius) + lake_winding * bays.eight(i);
            const Eight height = ground.height.eight(i), level = static_cast<float>(lake.level);
            const Eight basin = level - 0.6f + within(off * 0.3f, -8, 1.8f);
            ground.height.set(i, either(off < lake_bank, between(basin, height, eased(off, 7, lake_bank)), height));
            ground.water.set(i, either(off < 7, level, ground.water.eight(i)));
        });
}

Ground Waters::ground_at(const Places& places) const {
    Ground ground = relief_at(settings_, places);
    carve_rivers(places, ground);
    dig_lakes(places, ground);
    return ground;
}

}  // namespace chamfer::voxel::land
