#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cmath>
#include <limits>
#include <numbers>
#include <optional>

// Space is right-handed, Y up, in metres; forward is -Z. Pictures have their origin top left.
namespace chamfer {

using Vec2 = glm::vec2;
using Vec3 = glm::vec3;
using Vec4 = glm::vec4;
using IVec2 = glm::ivec2;
using IVec3 = glm::ivec3;
using Mat3 = glm::mat3;
using Mat4 = glm::mat4;
using Quat = glm::quat;

/// A place in the world. A `Vec3` is a direction, or an offset from somewhere near: 30,000 km out it moves in steps of
/// two metres. GLM turns one into the other without a word, so subtract first.
using Point = glm::dvec3;
using WorldMatrix = glm::dmat4;
/// Nothing is placed further than this from the origin along any axis.
inline constexpr double max_coordinate_m = 1e8;

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr int steps_per_second = 60;
inline constexpr float step_seconds = 1.0f / steps_per_second;

/// Radians in C++; degrees in Lua, files and the inspector.
struct Angle {
    float radians = 0;

    [[nodiscard]] constexpr double degrees() const { return radians * (180 / std::numbers::pi); }
    bool operator==(const Angle&) const = default;
};

constexpr Angle degrees(double amount) {
    return {static_cast<float>(amount * (std::numbers::pi / 180))};
}

/// An orientation. Users see it as degrees about X (pitch), Y (yaw) and Z (roll), applied roll first and yaw
/// last. It remembers the angles that it was made from, so that they come back exactly as written.
class Rotation {
public:
    Rotation() = default;
    Rotation(const Quat& quat) : quat_(quat) {}
    static Rotation from_degrees(const Vec3& angles);

    [[nodiscard]] const Quat& quat() const { return quat_; }
    [[nodiscard]] Vec3 degrees() const;

private:
    Quat quat_{1, 0, 0, 0};
    std::optional<Vec3> written_;
};

/// sRGB, not premultiplied. Values above 1 are brighter than white.
struct Color {
    float r = 1, g = 1, b = 1, a = 1;

    [[nodiscard]] Vec4 srgb() const { return {r, g, b, a}; }
    [[nodiscard]] Vec4 linear() const;
    bool operator==(const Color&) const = default;
};

float srgb_to_linear(float value);
float linear_to_srgb(float value);

/// An axis-aligned box, empty until something is added.
struct Bounds {
    Vec3 min{std::numeric_limits<float>::infinity()};
    Vec3 max{-std::numeric_limits<float>::infinity()};

    void add(const Vec3& point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    [[nodiscard]] bool empty() const { return min.x > max.x; }
    [[nodiscard]] Vec3 centre() const { return (min + max) * 0.5f; }
    [[nodiscard]] Vec3 size() const { return max - min; }
    /// The box round this one's corners after `matrix`.
    [[nodiscard]] Bounds transformed(const Mat4& matrix) const;
};

/// Scales, then rotates, then moves.
Mat4 compose(const Vec3& position, const Quat& rotation, const Vec3& scale);

/// The same matrix, to offsets from `origin`.
inline Mat4 measured_from(const Point& origin, WorldMatrix matrix) {
    matrix[3] -= glm::dvec4(origin, 0);
    return matrix;
}
/// A round place from which floats measure all near `point` finely. Along an axis it is zero within `home_m` of zero.
Point origin_near(const Point& point, double home_m = 4096);

/// The shortest decimal that gives this float back, so 0.1f is 0.1.
double shortest_decimal(float number);
Point shortest_decimal(const Vec3& vector);

constexpr int floor_div(int value, int divisor) {
    return value / divisor - (value % divisor < 0 ? 1 : 0);
}

constexpr int floor_mod(int value, int divisor) {
    return value - floor_div(value, divisor) * divisor;
}

}  // namespace chamfer
