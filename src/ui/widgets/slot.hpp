#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct SlotOptions : WidgetOptions {
    Icon icon;
    int count = 0;
    Words text;
    std::optional<float> wear;
    bool selected = false, dim = false;

    static constexpr std::string_view doc = "What an item slot shows.";
    static constexpr auto fields() {
        using S = SlotOptions;
        return std::tuple_cat(
            WidgetOptions::fields(),
            std::tuple{Field{"icon", &S::icon, "Its item's picture."},
                       Field{"count", &S::count, "Written in its corner if it is above 1."},
                       Field{"text", &S::text, "Stands for an item that has no picture."},
                       Field{"wear", &S::wear, "How much of a tool is used up, shown as a bar.", {.min = 0, .max = 1}},
                       Field{"selected", &S::selected, "Marks it, as the one in the hand."},
                       Field{"dim", &S::dim, "Fades its item, as one that is not to be had."}});
    }
};

/// What the player asks of a slot.
enum class SlotAction {
    press,  ///< The left button, or "confirm".
    split,  ///< The right button, the gamepad's X, or Ctrl with "confirm".
    send,   ///< Shift with either of the first, or the gamepad's Y.
    drop,   ///< A drag from another slot has ended on it.
};
constexpr auto choices(SlotAction) {
    return std::array{"press", "split", "send", "drop"};
}

Result<std::optional<SlotAction>> slot(Context& ui, const std::string& name, const SlotOptions& options);

/// How the player gets rid of what they carry.
enum class CarryAction { cancel, outside };
constexpr auto choices(CarryAction) {
    return std::array{"cancel", "outside"};
}

/// Draws an item at the pointer, or over the focus, above all windows.
Result<std::optional<CarryAction>> carry(Context& ui, const SlotOptions& item);

}  // namespace chamfer::ui
