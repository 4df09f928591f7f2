#include "core/timings.hpp"

#include <algorithm>

namespace chamfer {

void Timings::add(std::string_view name, double seconds) {
    const auto found = std::ranges::find(totals, name, &Total::name);
    (found != totals.end() ? *found : totals.emplace_back(std::string(name))).seconds += seconds;
}

}  // namespace chamfer
