#pragma once

#include "ui/widgets/group.hpp"

namespace chamfer::ui {

struct ScrollOptions : GroupOptions {
    bool follow = false;

    static constexpr auto fields() {
        return std::tuple_cat(GroupOptions::fields(),
                              std::tuple{Field{"follow", &ScrollOptions::follow,
                                               "It starts at its end, and stays there as it grows, as a chat does."}});
    }
};

/// What shows a part of something taller. Its last child is its bar.
class Scroller : public Group {
public:
    /// After its contents have been added.
    Result<> add_bar(Context& ui);

protected:
    [[nodiscard]] float bar_width() const { return look->ems(0.75f); }
    /// Once it is known how tall its contents are. With `follows`, it stays at the end if it was there.
    void settle_scrolling(double extent, bool follows);
};

/// A column that scrolls. With `squeezes`, lists in it give way first.
Result<> scroll(Context& ui, const ScrollOptions& options, const Body& body, bool squeezes = false);

}  // namespace chamfer::ui
