#include "ui/length.hpp"

#include <charconv>

namespace chamfer::ui {

Length::Written Length::written() const {
    if (unit == Unit::pixels) return amount;
    if (is_automatic() || fills()) return fills() ? "fill" : "auto";
    return fmt::format("{}{}", amount, unit == Unit::ems ? "em" : "%");
}

Result<Length> Length::from_written(Written written) {
    constexpr float longest = 1e5f;
    Length length{Unit::pixels};
    if (const std::string* text = std::get_if<std::string>(&written)) {
        if (*text == "auto" || *text == "fill") return *text == "fill" ? fill() : Length();
        const auto [rest, error] = std::from_chars(text->data(), text->data() + text->size(), length.amount);
        const std::string_view suffix(rest, text->data() + text->size());
        if (error != std::errc() || (suffix != "em" && suffix != "%"))
            return fail(fmt::format("'{}' is not a length", *text),
                        R"(give a number of pixels, or text such as "12em", "50%" or "fill")");
        length.unit = suffix == "em" ? Unit::ems : Unit::percent;
    } else {
        length.amount = std::get<float>(written);
    }
    if (!(length.amount >= 0 && length.amount <= longest))
        return fail(fmt::format("a length is from 0 to {}, not {}", longest, length.amount));
    return length;
}

Sides::Written Sides::written() const {
    if (std::ranges::all_of(lengths, &Length::is_automatic)) return Length();
    return std::vector(lengths.begin(), lengths.end());
}

Result<Sides> Sides::from_written(Written written) {
    if (const Length* one = std::get_if<Length>(&written)) return all(*one);
    const auto& list = std::get<std::vector<Length>>(written);
    if (list.size() != 2 && list.size() != 4)
        return fail(fmt::format("there are {} lengths", list.size()),
                    "give one, two (across and down) or four (left, top, right and bottom)");
    return Sides{{list[0], list[1], list[2 % list.size()], list.back()}};
}

}  // namespace chamfer::ui
