#pragma once

#include "ui/widgets/group.hpp"

namespace chamfer::ui {

struct PanelOptions : GroupOptions {
    Words title;
    Sides margin;
    std::optional<bool> closable;

    static constexpr std::string_view doc = "Where a panel is, and how it lays out its widgets, which are in a column.";
    static constexpr auto fields() {
        using P = PanelOptions;
        return std::tuple_cat(
            GroupOptions::fields(),
            std::tuple{Field{"title", &P::title, "A heading."},
                       Field{"margin", &P::margin, "Between it and the edges of the screen."},
                       Field{"closable", &P::closable,
                             R"(Whether "cancel" and a button close it; by default only a dialog is.)"}});
    }
};

/// A window that is pinned to the screen, and scrolls if it does not fit. Gives whether the player has closed it.
Result<bool> panel(Context& ui, Layer layer, const PanelOptions& options, const Body& body);

/// A small window that is not see-through, for popups and tooltips. It lies below `beside`, or above if there is no
/// room.
Result<bool> flyout(Context& ui, Layer layer, Id owner, const Rect& beside, const GroupOptions& options,
                    const Body& body);

}  // namespace chamfer::ui
