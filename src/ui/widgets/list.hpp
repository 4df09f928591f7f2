#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct ListOptions : WidgetOptions {
    int count = 0;
    std::optional<int> selected;
    Length row_height;
    int rows = 8;
    bool follow = false;
    bool background = true;

    static constexpr std::string_view doc = "A list's length and look.";
    static constexpr auto fields() {
        using L = ListOptions;
        return std::tuple_cat(
            WidgetOptions::fields(),
            std::tuple{
                Field{"count", &L::count, "How many rows it has.", {.min = 0, .max = 1e8, .required = true}},
                Field{
                    "selected", &L::selected, "The chosen row, or 0. Without this, rows cannot be chosen.", {.min = 0}},
                Field{"row_height", &L::row_height, "Of every row; by default a button's."},
                Field{"rows", &L::rows, "How many show at once, unless it has a height.", {.min = 1, .max = 1000}},
                Field{"follow", &L::follow, "It starts at its end, and stays there as it grows."},
                Field{"background", &L::background, "Whether it has the theme's."}});
    }
};

struct ListOutcome {
    int selected = 0;  ///< From 1.
    bool clicked = false;
    bool activated = false;  ///< By a double click, or "confirm".
};

/// `add_row` is called for the rows in view alone, numbered from 1.
Result<ListOutcome> list(Context& ui, const ListOptions& options, const std::function<Result<>(int)>& add_row);

}  // namespace chamfer::ui
