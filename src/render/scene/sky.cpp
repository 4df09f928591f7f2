#include "render/scene/sky.hpp"

#include <glm/gtc/packing.hpp>

#include "core/hash.hpp"
#include "draw/daylight.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

constexpr int noise_side = 256;
/// How many times brighter the sun's disc is than the glow round it.
constexpr float sun_disc_gain = 90;
/// What the heaviest of each adds to the haze.
constexpr float rain_haze = 0.005f, snow_haze = 0.011f;

/// Adds a layer of gradient noise that repeats after `cells` bumps.
void add_octave(std::vector<float>& field, int cells, float weight, std::uint64_t seed) {
    std::vector<Vec2> slopes(cells * cells);
    for (std::size_t i = 0; i < slopes.size(); ++i) {
        const float turn = static_cast<float>(mix(seed + cells, i) % 1024) * (2 * pi / 1024);
        slopes[i] = {std::cos(turn), std::sin(turn)};
    }
    for (int i = 0; i < noise_side * noise_side; ++i) {
        const Vec2 at = Vec2(i % noise_side, i / noise_side) * (static_cast<float>(cells) / noise_side);
        const IVec2 cell(at);
        const Vec2 part = at - Vec2(cell), ease = part * part * (3.0f - 2.0f * part);
        const auto corner = [&](int x, int y) {
            return glm::dot(slopes[((cell.y + y) & (cells - 1)) * cells + ((cell.x + x) & (cells - 1))],
                            part - Vec2(x, y));
        };
        field[i] += weight * glm::mix(glm::mix(corner(0, 0), corner(1, 0), ease.x),
                                      glm::mix(corner(0, 1), corner(1, 1), ease.x), ease.y);
    }
}

std::vector<float> fractal(int coarsest, int finest, std::uint64_t seed) {
    std::vector<float> field(noise_side * noise_side);
    float weight = 0.55f;
    for (int cells = coarsest; cells <= finest; cells *= 2, weight *= 0.52f) add_octave(field, cells, weight, seed);
    return field;
}

gpu::Image make_noise(gpu::Device& device) {
    const std::vector<float> clouds = fractal(8, 128, 1), waves = fractal(32, 64, 2);
    std::vector<std::uint32_t> texels(clouds.size());
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const std::size_t right = i - i % noise_side + (i + 1) % noise_side, below = (i + noise_side) % texels.size();
        texels[i] = glm::packUnorm4x8(
            0.5f + Vec4(clouds[i], waves[i], 3 * (waves[right] - waves[i]), 3 * (waves[below] - waves[i])));
    }
    gpu::Image image(device, {.size = IVec2(noise_side)});
    image.upload(std::as_bytes(std::span(texels)));
    return image;
}

gpu::Image upload(gpu::Device& device, std::span<const SkyImage> levels) {
    gpu::Image image(device,
                     {.size = levels.front().size, .format = gpu::rgba16f, .levels = static_cast<int>(levels.size())});
    for (std::size_t level = 0; level < levels.size(); ++level) {
        std::vector<std::uint64_t> halves;
        for (const Vec3& texel : levels[level].texels) halves.push_back(glm::packHalf4x16(Vec4(texel, 1)));
        image.upload(std::as_bytes(std::span(halves)), static_cast<int>(level));
    }
    return image;
}

constexpr gpu::Sampler round_the_sky{.between_levels = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                     .address_u = VK_SAMPLER_ADDRESS_MODE_REPEAT};

Vec4 if_given(const std::optional<Color>& color) {
    return color ? Vec4(Vec3(color->linear()), 1) : Vec4(0);
}

}  // namespace

Sky::Sky(gpu::Device& device) : device_(device), noise_(make_noise(device)) {}

std::uint32_t Sky::prepare(const draw::Environment& environment, SceneBlock& block) {
    const float overcast = draw::overcast_of(environment);
    const draw::Daylight day = draw::daylight_of(environment);
    std::ranges::transform(day.irradiance, block.irradiance.begin(), [](const Vec3& term) { return Vec4(term, 0); });
    block.sun = day.sun;
    // A closed sky shows no sun, moon or stars.
    const float open = (1 - overcast) * (1 - overcast);
    block.night = day.night * open;
    block.to_light = day.to_light;
    block.light_color = day.light;
    block.zenith = day.zenith;
    block.horizon = day.horizon;
    block.sunward = day.sunward;
    block.glow = day.glow;
    block.ground = day.ground;
    block.cloud_lit = day.cloud_lit;
    block.cloud_shade = day.cloud_shade;
    block.cloud_cover = environment.sky_color ? 0 : environment.clouds + (1 - environment.clouds) * overcast;
    block.sun_disc = environment.sky_color ? 0 : sun_disc_gain * open;
    block.ambient = environment.ambient;
    block.falling_haze = rain_haze * environment.rain + snow_haze * environment.snow;
    block.haze = environment.haze + block.falling_haze;
    block.fog_color = if_given(environment.fog_color);
    block.background = if_given(environment.background);

    panoramas_.forget_unused();
    panorama_ = nullptr;
    const std::shared_ptr<Panorama>& panorama = environment.panorama;
    if (!panorama || panorama->reflections.empty()) return 0;
    panorama_ = &panoramas_.get(panorama, [&] {
        return PanoramaImages{upload(device_, {&panorama->picture, 1}), upload(device_, panorama->reflections)};
    });
    block.panorama_turn = environment.panorama_heading.radians;
    block.panorama_gain = environment.panorama_intensity;
    return feature::panorama;
}

void Sky::bind() const {
    constexpr VkSamplerAddressMode repeat = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    device_.commands().bind(binding::noise, noise_, {.address_u = repeat, .address_v = repeat, .mipmaps = false});
    device_.commands().bind(binding::panorama, panorama_ != nullptr ? panorama_->reflections : noise_, round_the_sky);
}

void Sky::draw(const View& view) const {
    if (panorama_ != nullptr) device_.commands().bind(binding::panorama, panorama_->picture, round_the_sky);
    device_.commands().use({.vertex = built_in("fullscreen.vert"),
                            .fragment = built_in("scene/sky.frag"),
                            .features = view.features & (feature::air | feature::detailed),
                            .depth = gpu::Depth::test,
                            .loose_features = feature::loose});
    device_.commands().draw({.count = 3});
}

}  // namespace chamfer::render
