#pragma once

#include <array>

#include "reflect/value.hpp"

namespace chamfer {

/// Linear light in every direction. The middle of the picture is -Z, and its top is straight up.
struct SkyImage {
    IVec2 size{0};
    std::vector<Vec3> texels;

    [[nodiscard]] Vec3 toward(const Vec3& direction) const;
    [[nodiscard]] Vec3 direction_of(std::size_t texel) const;
    /// Each texel is the mean of those that it covers.
    [[nodiscard]] SkyImage resized(IVec2 to) const;
};

/// What a white, matt surface with the normal (x, y, z) gives back: the sum of these times
/// 1, x, y, z, y², xy, yz, xz and x² − z².
using Irradiance = std::array<Vec3, 9>;

/// A picture of the surroundings, prepared to light a scene.
struct Panorama : Object {
    SkyImage picture;
    /// What surfaces mirror. Level i of n is half the size of the last, for a roughness of (i / (n - 1))².
    std::vector<SkyImage> reflections;
    Irradiance irradiance{};

    [[nodiscard]] std::size_t memory_bytes() const override;
    static Panorama of(SkyImage picture);

    static constexpr std::string_view doc =
        "The sky as an equirectangular image: a Radiance .hdr file, or a plain one.";
};

}  // namespace chamfer
