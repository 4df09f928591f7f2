#pragma once

#include <variant>

#include "reflect/fields.hpp"

namespace chamfer::ui {

/// Written as pixels, or as "12em", "50%", "fill" or "auto".
struct Length {
    enum class Unit { automatic, pixels, ems, percent, fill };
    Unit unit = Unit::automatic;
    float amount = 0;

    static constexpr Length ems(float amount) { return {Unit::ems, amount}; }
    static constexpr Length fill() { return {Unit::fill}; }
    [[nodiscard]] bool is_automatic() const { return unit == Unit::automatic; }
    [[nodiscard]] bool fills() const { return unit == Unit::fill; }

    using Written = std::variant<float, std::string>;
    [[nodiscard]] Written written() const;
    static Result<Length> from_written(Written written);
};

/// Left, top, right and bottom. Written as one length for all, as two for across and down, or as all four.
struct Sides {
    std::array<Length, 4> lengths;

    static constexpr Sides all(Length length) { return {{length, length, length, length}}; }

    using Written = std::variant<Length, std::vector<Length>>;
    [[nodiscard]] Written written() const;
    static Result<Sides> from_written(Written written);
};

}  // namespace chamfer::ui
