#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

struct TextFieldOptions : WidgetOptions {
    std::string placeholder;
    int max_length = 1024;
    int lines = 1;
    bool secret = false;
    std::string only;

    static constexpr std::string_view doc = "What a text field takes.";
    static constexpr auto fields() {
        using T = TextFieldOptions;
        return std::tuple_cat(WidgetOptions::fields(),
                              std::tuple{Field{"placeholder", &T::placeholder, "Shown faintly while it is empty."},
                                         Field{"max_length",
                                               &T::max_length,
                                               "The most characters that can be entered, as utf8.len counts.",
                                               {.min = 1, .max = 65536}},
                                         Field{"lines",
                                               &T::lines,
                                               "How many show. With more than one, text wraps and Enter starts a line.",
                                               {.min = 1, .max = 100}},
                                         Field{"secret", &T::secret, "Shows dots, and cannot be copied from."},
                                         Field{"only", &T::only, "The only characters that can be entered."}});
    }
};

struct TextFieldOutcome {
    std::string text;
    bool entered = false, cancelled = false;
};

Result<TextFieldOutcome> text_field(Context& ui, const Words& words, const std::string& text,
                                    const TextFieldOptions& options = {});

}  // namespace chamfer::ui
