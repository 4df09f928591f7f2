#pragma once

#include "physics/body.hpp"

namespace chamfer::physics {

enum class JointKind { fixed, hinge, slider, spring, rope };
constexpr auto choices(JointKind /*which*/) {
    return std::array{"fixed", "hinge", "slider", "spring", "rope"};
}

/// A joint is at rest when its two frames lie on each other. It turns about their x axis, or slides along that. Its
/// amounts are radians for a hinge and metres otherwise.
struct JointDescription {
    JointKind kind = JointKind::fixed;
    BodyId body = BodyId::none;
    BodyId to = BodyId::none;  ///< None is the world.
    Placement frame;           ///< In the body's space.
    Placement to_frame;        ///< In the other's.
    std::optional<float> min, max;
    float length_m = 0;
    float frequency_hz = 2;
    float damping = 0.2f;
    std::optional<float> motor_speed, motor_target;
    float motor_force = std::numeric_limits<float>::max();  ///< A torque, for a hinge.
    bool collide = false;

    bool operator==(const JointDescription&) const = default;
};

/// What a joint came to in the last step.
struct JointReading {
    float position = 0;  ///< How far it has turned or slid, or how long it is.
    float force_n = 0;
    float torque_nm = 0;
};

}  // namespace chamfer::physics
