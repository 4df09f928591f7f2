#include "voxel/landscape/rock.hpp"

namespace chamfer::voxel::land {
namespace {

constexpr int mending_passes = 2;
/// Of the corners in `Rock::Bits`: those that the passes of mending can bring to bear on the box.
constexpr int first_corner = rim - mending_passes, last_corner = rim + chunk_size + mending_passes;
constexpr int first_layer = first_corner - 1, last_layer = last_corner + 1;

/// A noise that is squeezed from above.
struct Stratified {
    Noise noise;
    int squeeze = 1;
};

std::array<Stratified, 2> tunnel_noises(const LandscapeSettings& settings) {
    return {{{noise_for(settings, "tunnels", 76), 1}, {noise_for(settings, "galleries", 92), 2}}};
}

float tunnel_width(const LandscapeSettings& settings) {
    return 0.045f + 0.08f * settings.caves;
}

/// Noise through a box, from every fourth corner.
class Volume {
public:
    static constexpr int step = 4;

    Volume(const Stratified& field, const SampleBox& box) {
        Grid grid;
        std::vector<int> heights;
        for (int i = 0; i < nodes; ++i) {
            const IVec3 at = box.origin + (i * step - rim) * box.stride;
            grid.x.push_back(at.x);
            grid.z.push_back(at.z);
            heights.push_back(at.y * field.squeeze);
        }
        const std::vector<float> values = field.noise.over(grid, heights);
        for (int row = 0; row < nodes * nodes; ++row) {
            const auto first = Eight::load(&values[row * nodes]), last = Eight::load(&values[(row + 1) * nodes - 8]);
            ranges_[row] = {lesser(first, last).least(), greater(first, last).most()};
        }
        for (int row = 0; row < nodes * nodes; ++row)
            for (int x = 0; x < span; x += 2 * step) {
                constexpr std::array<float, 8> shares{0, 0.25f, 0.5f, 0.75f, 0, 0.25f, 0.5f, 0.75f};
                const float* node = &values[row * nodes + x / step];
                const Eight::Mask is_first = hn::FirstN(simd::tag<Eight::Lanes>, step);
                between(either(is_first, node[0], node[1]), either(is_first, node[1], node[2]),
                        Eight::load(shares.data()))
                    .store(&rows_[row][x]);
            }
    }

    /// False only if nothing in a row of corners is between these values.
    [[nodiscard]] bool may_reach(int y, int z, float low, float high) const {
        constexpr float rounding = 0.001f;
        const Vec2* near = &ranges_[y / step * nodes + z / step];
        return std::min({near[0].x, near[1].x, near[nodes].x, near[nodes + 1].x}) < high + rounding &&
               std::max({near[0].y, near[1].y, near[nodes].y, near[nodes + 1].y}) > low - rounding;
    }

    void choose_layer(int y) {
        if (std::exchange(chosen_, y) == y) return;
        const float share = static_cast<float>(y % step) / step;
        for (int z = 0, row = y / step * nodes; z < nodes; ++z, ++row)
            for (int x = 0; x < span; x += 8)
                between(Eight::load(&rows_[row][x]), Eight::load(&rows_[row + nodes][x]), share).store(&layer_[z][x]);
    }
    [[nodiscard]] Eight at(int x, int z) const {
        return between(Eight::load(&layer_[z / step][x]), Eight::load(&layer_[z / step + 1][x]),
                       static_cast<float>(z % step) / step);
    }

private:
    static constexpr int nodes = span / step + 1;
    int chosen_ = -1;
    std::array<std::array<float, span>, nodes * nodes> rows_;
    std::array<Vec2, nodes * nodes> ranges_;  ///< The least and the greatest of each row.
    std::array<std::array<float, span>, nodes> layer_;
};

/// The bits of a row of corners, from `eight(x)`.
std::uint64_t row_where(const auto& eight) {
    std::uint64_t bits = 0;
    for (int x = 0; x < span; x += 8) bits |= std::uint64_t{bits_where(eight(x))} << x;
    return bits;
}

}  // namespace

Rock::Rock(const LandscapeSettings& settings, const RockTop& top, const SampleBox& box) {
    raise(settings, top, box);
    if (box.stride == 1 && settings.caves > 0 && static_cast<float>(box.origin.y - rim) < top.highest_roof)
        hollow(settings, top, box);
    for (int pass = 0; pass < mending_passes && mend();) ++pass;
}

void Rock::raise(const LandscapeSettings& settings, const RockTop& top, const SampleBox& box) {
    std::optional<Volume> ledges;
    for (int y = first_layer; y <= last_layer; ++y) {
        const auto height = static_cast<float>((box.origin.y >> box.level()) + y - rim);
        if (height > top.highest) break;
        if (height <= top.lowest) {
            bits_[y].fill(~0ULL);
            continue;
        }
        if (top.is_undercut && !ledges) ledges.emplace(Stratified{noise_for(settings, "ledges", 52), 4}, box);
        if (ledges) ledges->choose_layer(y);
        for (int z = first_corner; z <= last_corner; ++z)
            bits_[y][z] = row_where([&](int x) {
                auto surface = Eight::load(&top.height[z * span + x]);
                if (ledges)
                    surface += Eight::load(&top.undercut[z * span + x]) * within(ledges->at(x, z) - 0.2f, -1, 0);
                return hn::Not(surface < height);
            });
    }
}

void Rock::hollow(const LandscapeSettings& settings, const RockTop& top, const SampleBox& box) {
    // A tunnel is where two noises are both near zero, and a cavern where a third is high.
    const std::array<Stratified, 2> noises = tunnel_noises(settings);
    std::array volumes{Volume(noises[0], box), Volume(noises[1], box),
                       Volume({noise_for(settings, "caverns", 70), 2}, box)};
    const float width = tunnel_width(settings), cavern = 0.72f - 0.3f * settings.caves;
    for (int y = first_layer; y <= last_layer; ++y) {
        const auto height = static_cast<float>(box.origin.y + y - rim);
        const float over_floor = height - static_cast<float>(settings.bottom + 2);
        if (over_floor <= 0 || height >= top.highest_roof) continue;
        const auto carve = [&](int band, const auto& is_hollow) {
            for (int z = std::max(band, first_corner); z < band + Volume::step && z <= last_corner; ++z)
                bits_[y][z] &=
                    ~row_where([&](int x) { return is_hollow(x, z, Eight::load(&top.roof[z * span + x]) - height); });
        };
        for (int band = 0; band <= last_corner; band += Volume::step) {
            if (volumes[0].may_reach(y, band, -width, width) && volumes[1].may_reach(y, band, -width, width)) {
                volumes[0].choose_layer(y);
                volumes[1].choose_layer(y);
                carve(band, [&](int x, int z, Eight under_roof) {
                    const Eight a = volumes[0].at(x, z), b = volumes[1].at(x, z);
                    return a * a + b * b < width * width * lesser(lesser(under_roof, over_floor) * 0.25f, 1);
                });
            }
            if (!volumes[2].may_reach(y, band, cavern, 2)) continue;
            volumes[2].choose_layer(y);
            carve(band, [&](int x, int z, Eight under_roof) {
                return (volumes[2].at(x, z) + 1) * lesser(lesser(under_roof - 18, over_floor) * 0.08f, 1) > cavern + 1;
            });
        }
    }
}

/// Adds corners wherever no part fits. Every cell is judged by what was there before, so the order does not matter.
bool Rock::mend() {
    constexpr std::uint64_t inside = ((1ULL << (last_corner - first_corner)) - 1) << first_corner;
    const Facets& table = facets();
    std::vector<std::pair<IVec3, Corners>> lacking;
    for (int y = first_layer; y < last_layer; ++y)
        for (int z = first_corner; z < last_corner; ++z) {
            const Row cells = row_in(bits_, y, z);
            for (std::uint64_t cut = cells.touched() & ~cells.full() & inside; cut != 0; cut &= cut - 1)
                if (const Corners more = table.lacking(cells.corners(std::countr_zero(cut))))
                    lacking.emplace_back(IVec3(std::countr_zero(cut), y, z), more);
        }
    for (const auto& [at, more] : lacking)
        for (int edge = 0; edge < 4; ++edge)
            bits_[at.y + edge % 2][at.z + edge / 2] |= (more >> 2 * edge & 3ULL) << at.x;
    return !lacking.empty();
}

Values cave_mouths_at(const LandscapeSettings& settings, const Places& places, const Ground& ground) {
    if (settings.caves == 0) return places.filled(0);
    Values mouths = places.noise(noise_for(settings, "cave mouths", 110));
    places.each([&](std::size_t i) {
        mouths.set(i, eased(mouths.eight(i), 0.2f, 0.35f) * eased(ground.to_plot.eight(i), 14, 18) *
                          eased(ground.to_path.eight(i), 2, 4));
    });
    return mouths;
}

bool is_near_tunnel(const LandscapeSettings& settings, const IVec3& corner) {
    float square = 0;
    for (const auto& [noise, squeeze] : tunnel_noises(settings)) {
        const float value = noise.at(corner.x, corner.y * squeeze, corner.z);
        square += value * value;
    }
    const float reach = tunnel_width(settings) + 0.12f;
    return square < reach * reach;
}

}  // namespace chamfer::voxel::land
