#include "core/math.hpp"

#include <array>
#include <charconv>

namespace chamfer {

Rotation Rotation::from_degrees(const Vec3& angles) {
    const auto about = [&](int axis) { return glm::angleAxis(chamfer::degrees(angles[axis]).radians, Mat3(1)[axis]); };
    Rotation rotation(about(1) * about(0) * about(2));
    rotation.written_ = angles;
    return rotation;
}

Vec3 Rotation::degrees() const {
    if (written_) return *written_;
    const glm::dmat3 m = glm::mat3_cast(glm::normalize(glm::dquat(quat_)));
    const double level = std::hypot(m[2].x, m[2].z);
    // Looking straight up or down, yaw and roll turn about one axis: yaw takes it all.
    const bool is_vertical = level < 1e-6;
    const glm::dvec3 radians{std::atan2(-m[2].y, level),
                             is_vertical ? std::atan2(-m[0].z, m[0].x) : std::atan2(m[2].x, m[2].z),
                             is_vertical ? 0 : std::atan2(m[0].y, m[1].y)};
    return Vec3(glm::degrees(radians)) + 0.0f;  // Adding zero turns -0 into 0.
}

float srgb_to_linear(float value) {
    return value <= 0.04045f ? value / 12.92f : std::pow((value + 0.055f) / 1.055f, 2.4f);
}

float linear_to_srgb(float value) {
    return value <= 0.0031308f ? value * 12.92f : 1.055f * std::pow(value, 1 / 2.4f) - 0.055f;
}

Vec4 Color::linear() const {
    return {srgb_to_linear(r), srgb_to_linear(g), srgb_to_linear(b), a};
}

Bounds Bounds::transformed(const Mat4& matrix) const {
    Bounds result;
    if (empty()) return result;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3 point = glm::mix(min, max, glm::bvec3(corner & 1, corner & 2, corner & 4));
        result.add(Vec3(matrix * Vec4(point, 1)));
    }
    return result;
}

Mat4 compose(const Vec3& position, const Quat& rotation, const Vec3& scale) {
    const Mat3 axes = glm::mat3_cast(rotation);
    return {Vec4(axes[0] * scale.x, 0), Vec4(axes[1] * scale.y, 0), Vec4(axes[2] * scale.z, 0), Vec4(position, 1)};
}

double shortest_decimal(float number) {
    if (std::abs(number) < 1e7f && number == std::trunc(number)) return number;
    std::array<char, 32> digits{};
    double result = number;
    std::from_chars(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr, result);
    return result;
}

Point shortest_decimal(const Vec3& vector) {
    return {shortest_decimal(vector.x), shortest_decimal(vector.y), shortest_decimal(vector.z)};
}

Point origin_near(const Point& point, double home_m) {
    constexpr double spacing_m = 2048;
    Point origin;
    for (int axis = 0; axis < 3; ++axis)
        if (const double far = std::abs(point[axis]); far > home_m && far <= 2 * max_coordinate_m)
            origin[axis] = std::round(point[axis] / spacing_m) * spacing_m;
    return origin;
}

}  // namespace chamfer
