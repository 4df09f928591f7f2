#pragma once

namespace JPH {  // NOLINT(readability-identifier-naming): Jolt's.
class GroupFilter;
}

namespace chamfer::physics {

/// Lets two bodies meet only if both numbers of their collision groups are equal.
const JPH::GroupFilter& same_home_filter();

}  // namespace chamfer::physics
