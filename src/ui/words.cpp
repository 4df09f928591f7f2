#include "ui/words.hpp"

#include "core/text.hpp"
#include "core/utf8.hpp"
#include "draw/unicode.hpp"

namespace chamfer::ui {
namespace {

std::string spelt(const std::string& text) {
    return text;
}

std::string spelt(double number) {
    return fmt::format("{:.14g}", number);
}

std::string spelt(const TextSpan& span) {
    return std::visit([](const auto& text) { return spelt(text); }, span.text);
}

bool is_all_left_to_right(std::string_view text) {
    while (!text.empty())
        if (!draw::stands_alone(take_character(text))) return false;
    return true;
}

Words joined(const std::vector<Words::Part>& parts) {
    const auto text_of = [](const Words::Part& part) {
        return std::visit([](const auto& one) { return spelt(one); }, part);
    };
    const bool isolates = parts.size() > 1 && !std::ranges::all_of(parts, is_all_left_to_right, text_of);
    Words words;
    for (const Words::Part& part : parts) {
        const auto* span = std::get_if<TextSpan>(&part);
        words.pieces.push_back({words.text.size()});
        if (span == nullptr) {
            words.text += text_of(part);
            continue;
        }
        words.pieces.back() = {words.text.size(), span->color, span->icon};
        if (span->icon.image) append_character(words.text, draw::icon_character);
        if (isolates) words.text += "\u2068";
        words.text += characters_where(text_of(part), [](char32_t c) { return !is_direction_control(c); });
        if (isolates) words.text += "\u2069";
    }
    return words;
}

}  // namespace

Result<Icon> Icon::from_written(Written written) {
    const auto* part = std::get_if<ImagePart>(&written);
    if (part == nullptr) return Icon{std::get<0>(written)};
    const auto* sheet = std::get_if<std::shared_ptr<Sheet>>(&part->image);
    if (sheet == nullptr) return Icon{std::get<0>(part->image), part->region};
    if (!*sheet || !(*sheet)->image) return fail("the sheet has no image", "make it with draw.sheet");
    return Icon{(*sheet)->image, TRY((*sheet)->layout.region((*sheet)->image->size(), part->frame))};
}

std::string Words::plain() const {
    if (pieces.empty()) return text;
    return std::string(
        trim(characters_where(text, [](char32_t c) { return c != draw::icon_character && !is_direction_control(c); })));
}

Result<Words> Words::from_written(Written written) {
    if (auto* text = std::get_if<std::string>(&written)) return Words(std::move(*text));
    if (const auto* number = std::get_if<double>(&written)) return Words(spelt(*number));
    if (const auto* span = std::get_if<TextSpan>(&written)) return joined({*span});
    std::vector<Part> parts;
    const auto add = [&]<class T>(const T& given) {
        if constexpr (std::same_as<T, std::vector<Part>>)
            parts.insert(parts.end(), given.begin(), given.end());
        else
            parts.emplace_back(given);
    };
    for (const Parts& given : std::get<std::vector<Parts>>(written)) std::visit(add, given);
    return joined(parts);
}

}  // namespace chamfer::ui
