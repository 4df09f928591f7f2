#pragma once

namespace JPH {
class GroupFilter;
}

namespace chamfer::physics {

/// Lets two bodies meet only if both numbers of their collision groups are equal.
const JPH::GroupFilter& same_home_filter();

}  // namespace chamfer::physics
