#pragma once

#include <algorithm>
#include <vector>

#include "reflect/fields.hpp"

namespace chamfer::draw {

inline constexpr std::size_t max_curve_keys = 16;

struct CurveKey {
    float at = 0;
    float value = 1;

    static constexpr std::string_view doc = "A point of a curve, which runs straight from each to the next.";
    static constexpr auto fields() {
        return std::tuple{Field{"at", &CurveKey::at, "From 0 at birth to 1 at death.", {.min = 0, .max = 1}},
                          Field{"value", &CurveKey::value, "The factor there.", {.min = 0, .max = 1000}}};
    }
};

struct ColorStop {
    float at = 0;
    Color color;

    static constexpr std::string_view doc = "A point of a gradient.";
    static constexpr auto fields() {
        return std::tuple{Field{"at", &ColorStop::at, "From 0 at birth to 1 at death.", {.min = 0, .max = 1}},
                          Field{"color", &ColorStop::color, "The colour and opacity there."}};
    }
};

/// Values over a life, which stay level before the first key and after the last. It is written as the list of keys.
template <class Point>
struct Keyed {
    std::vector<Point> keys;  ///< In order of `at`.

    [[nodiscard]] std::vector<Point> written() const { return keys; }
    static Result<Keyed> from_written(std::vector<Point> keys) {
        if (keys.size() > max_curve_keys)
            return fail(fmt::format("it has {} keys", keys.size()), fmt::format("give at most {}", max_curve_keys));
        std::ranges::stable_sort(keys, {}, &Point::at);
        return Keyed{std::move(keys)};
    }
};
using Curve = Keyed<CurveKey>;
using Gradient = Keyed<ColorStop>;

}  // namespace chamfer::draw
