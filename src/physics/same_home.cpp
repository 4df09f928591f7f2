#include "physics/same_home.hpp"

// clang-format off
#include <Jolt/Jolt.h>
// clang-format on
#include <Jolt/Physics/Collision/CollisionGroup.h>

namespace chamfer::physics {
namespace {

struct SameHome final : JPH::GroupFilter {
    SameHome() { SetEmbedded(); }

    [[nodiscard]] bool CanCollide(const JPH::CollisionGroup& one, const JPH::CollisionGroup& other) const override {
        return one.GetGroupID() == other.GetGroupID() && one.GetSubGroupID() == other.GetSubGroupID();
    }
};

}  // namespace

const JPH::GroupFilter& same_home_filter() {
    static const SameHome filter;
    return filter;
}

}  // namespace chamfer::physics
