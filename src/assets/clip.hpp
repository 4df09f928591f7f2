#pragma once

#include <string>
#include <vector>

#include "core/math.hpp"

namespace chamfer {

enum class Channel { position, rotation, scale, morph };
enum class Interpolation { step, linear, cubic };

/// The keys of one property of one joint, as a file gives them.
struct Track {
    int joint = 0;
    Channel channel = Channel::position;
    int morph = 0;  ///< Which of the joint's morph weights, for that channel.
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times;  ///< Rising, and at least one.
    /// A rotation is (x, y, z, w), and a morph weight is x. A cubic key has three: in-tangent, value, out-tangent.
    std::vector<Vec4> values;

    /// Before the first key and after the last, that key holds.
    [[nodiscard]] Vec4 at(float time) const;
};

struct Clip {
    std::string name;
    float duration = 0;
    std::vector<Track> tracks;
};

inline Quat to_quat(const Vec4& value) {
    return {value.w, value.x, value.y, value.z};
}

inline Vec4 to_vec4(const Quat& rotation) {
    return {rotation.x, rotation.y, rotation.z, rotation.w};
}

}  // namespace chamfer
