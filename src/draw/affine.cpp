#include "draw/affine.hpp"

namespace chamfer::draw {

Affine Affine::of(Vec2 position, Angle angle, Vec2 scale) {
    if (angle.radians == 0) return {{scale.x, 0}, {0, scale.y}, position};
    // Quarter turns must be exact, or a turned sprite's edge pixels would depend on rounding.
    const auto exact = [](float value) { return std::abs(value) < 1e-6f ? 0 : value; };
    const Vec2 along(exact(std::cos(angle.radians)), exact(std::sin(angle.radians)));
    return {along * scale.x, Vec2(-along.y, along.x) * scale.y, position};
}

Affine Affine::inverse() const {
    Affine result{Vec2(y.y, -x.y) / determinant(), Vec2(-y.x, x.x) / determinant()};
    result.origin = -result.direction(origin);
    return result;
}

Rect Affine::bounds(const Rect& box) const {
    Rect result{(*this)(box.min), (*this)(box.min)};
    for (const Vec2 corner : {Vec2(box.max.x, box.min.y), Vec2(box.min.x, box.max.y), box.max})
        result = {glm::min(result.min, (*this)(corner)), glm::max(result.max, (*this)(corner))};
    return result;
}

}  // namespace chamfer::draw
