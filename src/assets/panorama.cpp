#include "assets/panorama.hpp"
#include "core/bytes_of.hpp"

namespace chamfer {
namespace {

constexpr IVec2 mirror_size{512, 256};
constexpr int reflection_levels = 6;

float solid_angle(const SkyImage& image, const Vec3& direction) {
    return 2 * pi * pi * glm::length(Vec2(direction.x, direction.z)) / static_cast<float>(image.texels.size());
}

/// The first three bands of spherical harmonics, after Ramamoorthi and Hanrahan.
Irradiance irradiance_of(const SkyImage& image) {
    Irradiance sum{};
    for (std::size_t i = 0; i < image.texels.size(); ++i) {
        const Vec3 d = image.direction_of(i);
        const float polar = 5.0f / 16 * (3 * d.y * d.y - 1);
        const std::array weights{1 - polar,         2 * d.x,           2 * d.y,
                                 2 * d.z,           3 * polar,         3.75f * d.x * d.y,
                                 3.75f * d.y * d.z, 3.75f * d.x * d.z, 0.9375f * (d.x * d.x - d.z * d.z)};
        for (std::size_t term = 0; term < sum.size(); ++term)
            sum[term] += image.texels[i] * (weights[term] * solid_angle(image, d) / (4 * pi));
    }
    return sum;
}

/// Blurs by the GGX lobe. Each sample reads a copy as coarse as its share of the lobe, so a small sun leaves no specks.
SkyImage blurred(std::span<const SkyImage> copies, IVec2 size, float roughness) {
    struct Sample {
        Vec3 direction;
        const SkyImage* copy;
    };
    const int count = std::clamp((1 << 19) / (size.x * size.y), 16, 512);
    const float alpha_squared = std::pow(roughness, 4.0f);
    std::vector<Sample> samples;
    for (int i = 0; i < count; ++i) {
        const float share = (static_cast<float>(i) + 0.5f) / static_cast<float>(count),
                    turn = 2.399963f * static_cast<float>(i);
        const float half_cosine_squared = (1 - share) / (1 + (alpha_squared - 1) * share);
        const float up = 2 * half_cosine_squared - 1, out = std::sqrt(std::max(1 - up * up, 0.0f));
        const float density = alpha_squared / (4 * pi * std::pow(half_cosine_squared * (alpha_squared - 1) + 1, 2.0f));
        const float texels =
            static_cast<float>(copies.front().texels.size()) / (4 * pi * density * static_cast<float>(count));
        const float level =
            std::clamp(0.5f * std::log2(std::max(texels, 1.0f)) + 0.5f, 0.0f, static_cast<float>(copies.size() - 1));
        if (up > 0)
            samples.push_back(
                {{out * std::cos(turn), out * std::sin(turn), up}, &copies[static_cast<std::size_t>(level)]});
    }

    SkyImage result{size, std::vector<Vec3>(static_cast<std::size_t>(size.x) * size.y)};
    for (std::size_t i = 0; i < result.texels.size(); ++i) {
        const Vec3 normal = result.direction_of(i), right = glm::normalize(Vec3(normal.z, 0, -normal.x));
        const Mat3 axes(right, glm::cross(normal, right), normal);
        Vec4 sum(0);
        for (const Sample& sample : samples)
            sum += Vec4(sample.copy->toward(axes * sample.direction), 1) * sample.direction.z;
        result.texels[i] = Vec3(sum) / sum.w;
    }
    return result;
}

}  // namespace

Vec3 SkyImage::toward(const Vec3& direction) const {
    const Vec2 uv(std::atan2(direction.x, -direction.z) / (2 * pi) + 0.5f,
                  std::acos(std::clamp(direction.y, -1.0f, 1.0f)) / pi);
    const Vec2 at = uv * Vec2(size) - 0.5f, part = glm::fract(at);
    const IVec2 low = glm::floor(at);
    const auto texel = [&](int x, int y) {
        return texels[std::clamp(low.y + y, 0, size.y - 1) * size.x + (low.x + x + size.x) % size.x];
    };
    return glm::mix(glm::mix(texel(0, 0), texel(1, 0), part.x), glm::mix(texel(0, 1), texel(1, 1), part.x), part.y);
}

Vec3 SkyImage::direction_of(std::size_t texel) const {
    const std::size_t row = texel / size.x;
    const Vec2 uv = (Vec2(texel % size.x, row) + 0.5f) / Vec2(size);
    const float round = (uv.x - 0.5f) * 2 * pi, down = uv.y * pi;
    return {std::sin(round) * std::sin(down), std::cos(down), -std::cos(round) * std::sin(down)};
}

SkyImage SkyImage::resized(IVec2 to) const {
    SkyImage result{to, {}};
    for (int i = 0; i < to.x * to.y; ++i) {
        const IVec2 at(i % to.x, i / to.x), low = at * size / to, high = glm::max((at + 1) * size / to, low + 1);
        Vec3 sum(0);
        for (int y = low.y; y < high.y; ++y)
            for (int x = low.x; x < high.x; ++x) sum += texels[y * size.x + x];
        result.texels.push_back(sum / static_cast<float>((high.x - low.x) * (high.y - low.y)));
    }
    return result;
}

Panorama Panorama::of(SkyImage picture) {
    std::vector<SkyImage> copies{picture.resized(mirror_size)};
    while (copies.back().size.y > 8) copies.push_back(copies.back().resized(copies.back().size / 2));

    Panorama panorama;
    panorama.irradiance = irradiance_of(copies[2]);
    panorama.reflections.push_back(copies.front());
    for (int level = 1; level < reflection_levels; ++level)
        panorama.reflections.push_back(
            blurred(copies, mirror_size >> level, std::pow(static_cast<float>(level) / (reflection_levels - 1), 2.0f)));
    constexpr IVec2 largest{8192, 4096};
    const IVec2 shown = glm::min(picture.size, largest);
    panorama.picture = shown == picture.size ? std::move(picture) : picture.resized(shown);
    return panorama;
}

std::size_t Panorama::memory_bytes() const {
    std::size_t bytes = bytes_of(picture.texels);
    for (const SkyImage& level : reflections) bytes += bytes_of(level.texels);
    return bytes;
}

}  // namespace chamfer
