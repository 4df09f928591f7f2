#pragma once

#include "draw/environment.hpp"

namespace chamfer::draw {

/// The sky and its light at one moment, in linear colours.
struct Daylight {
    Vec3 sun{0, 1, 0};       ///< Towards it, also when it has set.
    Vec3 to_light{0, 1, 0};  ///< The sun by day and the moon by night.
    Vec3 light{0};
    float night = 0;  ///< From 0 to 1, as the stars come out.
    Vec3 zenith{0}, horizon{0}, sunward{0}, glow{0}, ground{0};
    Vec3 cloud_lit{0}, cloud_shade{0};
    Irradiance irradiance{};
};

/// How far rain or snow has closed the sky, from 0 to 1.
float overcast_of(const Environment& environment);
Daylight daylight_of(const Environment& environment);

/// The angle from the middle of the sun to its rim, as it is drawn.
inline constexpr float sun_radius = 0.022f;

}  // namespace chamfer::draw
