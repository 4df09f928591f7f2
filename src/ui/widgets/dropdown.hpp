#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct DropdownOptions : WidgetOptions {
    Words placeholder;

    static constexpr std::string_view doc = "How a drop-down looks.";
    static constexpr auto fields() {
        return std::tuple_cat(WidgetOptions::fields(), std::tuple{Field{"placeholder", &DropdownOptions::placeholder,
                                                                        "Shown faintly while none is chosen."}});
    }
};

/// One of several, from a list that opens. Gives the new index, from 0.
Result<int> dropdown(Context& ui, const Words& words, int index, std::span<const Words> names,
                     const DropdownOptions& options = {});

}  // namespace chamfer::ui
