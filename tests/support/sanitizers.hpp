#pragma once

namespace chamfer::test {

inline constexpr bool is_sanitized = __has_feature(address_sanitizer) || __has_feature(thread_sanitizer);

}  // namespace chamfer::test
