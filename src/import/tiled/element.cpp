#include "import/tiled/element.hpp"

#include <charconv>

#include "core/text.hpp"

namespace chamfer::importer::tiled {
namespace {

// XML has only text, so numbers are taken from that too.
std::optional<double> number_in(const Value& value) {
    if (value.number()) return value.number();
    const std::string_view text = trim(value.text());
    double number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

}  // namespace

std::unexpected<Error> Element::refuse(std::string cause, std::string remedy) const {
    // An earlier fault may well be the reason for this one.
    if (*fault_) return fail(**fault_);
    return fail({.file = file_->string(),
                 .line = static_cast<int>(std::clamp((*this)[line_key].number_or(0), 0.0, 1e9)),
                 .place = place_,
                 .cause = std::move(cause),
                 .remedy = std::move(remedy)});
}

void Element::note(std::string cause, std::string remedy) const {
    *fault_ = refuse(std::move(cause), std::move(remedy)).error();
}

Result<> Element::status() const {
    if (*fault_) return fail(**fault_);
    return {};
}

bool Element::flag(std::string_view key, bool fallback) const {
    if (const bool* given = (*this)[key].get<bool>()) return *given;
    if (const std::string word = to_lower(trim(text(key))); word == "true" || word == "false") return word == "true";
    return number(key, fallback ? 1 : 0) != 0;
}

double Element::number(std::string_view key, double fallback, double min, double max) const {
    if (!has(key)) return fallback;
    const std::optional<double> given = number_in((*this)[key]);
    if (given && *given >= min && *given <= max) return *given;
    if (given)
        note(fmt::format("'{}' is {}", key, *given), fmt::format("it must be from {} to {}", min, max));
    else
        note(fmt::format("'{}' must be a number, not {}", key, (*this)[key].describe()),
             text(key).contains(',') ? "write decimals with a point" : "");
    return fallback;
}

int Element::integer(std::string_view key, std::optional<int> fallback, int min, int max) const {
    if (!fallback && !has(key)) note(fmt::format("'{}' is missing", key));
    return static_cast<int>(number(key, fallback.value_or(min), min, max));
}

Vec2 Element::vector(std::string_view x, std::string_view y, float fallback) const {
    return {number(x, fallback), number(y, fallback)};
}

std::optional<Color> Element::color(std::string_view key) const {
    std::string_view digits = text(key);
    if (digits.empty()) return std::nullopt;
    if (digits.starts_with('#')) digits.remove_prefix(1);
    std::uint32_t bits = 0;
    const char* end = std::from_chars(digits.data(), digits.data() + digits.size(), bits, 16).ptr;
    if (end != digits.data() + digits.size() || (digits.size() != 6 && digits.size() != 8))
        note(fmt::format("'{}' is not a colour", text(key)), "write #RRGGBB or #AARRGGBB");
    const auto channel = [&](int shift) { return static_cast<float>(bits >> shift & 0xff) / 255; };
    return Color{channel(16), channel(8), channel(0), digits.size() == 8 ? channel(24) : 1};
}

int Element::choice(std::string_view key, std::span<const char* const> names) const {
    if (text(key).empty()) return 0;
    const auto found = std::ranges::find(names, to_lower(trim(text(key))));
    if (found != names.end()) return static_cast<int>(found - names.begin());
    note(fmt::format("'{}' cannot be '{}'", key, text(key)),
         suggest(text(key), std::vector<std::string>(names.begin(), names.end())));
    return 0;
}

Path Element::path(std::string_view key) const {
    return resolve_path(file_->parent_path(), text(key));
}

Value Element::typed_value() const {
    const std::string& type = text("type");
    if (type == "int" || type == "object") return static_cast<std::int64_t>(number("value", 0, -9e15, 9e15));
    if (type == "float") return number("value", 0, -1e308, 1e308);
    if (type == "bool") return flag("value");
    if (const auto given = type == "color" ? color("value") : std::nullopt)
        return Value::List{given->r, given->g, given->b, given->a};
    if (type == "list" && !(*this)["value"].get<Value::List>()) return items_in("items");
    if (type == "class" && !(*this)["value"].get<Value::Table>()) return properties();
    return json_member("value");
}

Value Element::items_in(std::string_view key) const {
    Value::List items;
    for (const Element& item : children(key, "item"))
        items.push_back(item.value_->get<Value::Table>() != nullptr ? item.typed_value() : *item.value_);
    return items;
}

Value Element::json_member(std::string_view key) const {
    const Value& given = (*this)[key];
    if (given.get<Value::List>() != nullptr) return items_in(key);
    if (given.get<Value::Table>() == nullptr) return given;
    if (given.table().size() > max_keys) {
        note(fmt::format("it has more than {} properties", max_keys), "keep so much data in a file of its own");
        return {};
    }
    Value::Table members;
    for (const auto& [name, member] : given.table()) members.emplace_back(name, child(key).json_member(name));
    return members;
}

Value Element::properties(Value inherited) const {
    Value all = inherited.is_null() ? Value(Value::Table{}) : std::move(inherited);
    if ((*this)["properties"].table().size() + (*this)["properties"].list().size() > max_keys) {
        note(fmt::format("it has more than {} properties", max_keys), "keep so much data in a file of its own");
        return all;
    }
    for (const auto& [name, value] : (*this)["properties"].table()) all.entry(name) = value;  // Before Tiled 1.2.
    for (const Element& property : children("properties", "property"))
        all.entry(property.text("name")) = property.typed_value();
    return all;
}

std::vector<Element> Element::children(std::string_view key, std::string_view noun) const {
    std::vector<Element> list;
    for (const Value& item : (*this)[key].list()) {
        const std::string& name = item["name"].text();
        const double number = number_in(item["id"]).value_or(static_cast<double>(list.size() + 1));
        list.emplace_back(item, *file_, *fault_,
                          fmt::format("{}{}{} {}", place_, place_.empty() ? "" : ", ", noun,
                                      name.empty() ? fmt::to_string(number) : fmt::format("'{:.60}'", name)));
    }
    return list;
}

}  // namespace chamfer::importer::tiled
