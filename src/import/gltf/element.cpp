#include "import/gltf/element.hpp"

namespace chamfer::importer::gltf {
namespace {

/// Products of two such numbers and a stride stay within 64 bits.
constexpr double largest_whole = UINT32_MAX;

}  // namespace

Element Element::operator[](std::string_view key) const {
    if (*this && value_->get<Value::Table>() == nullptr) note_wanted("a table");
    Element child((*value_)[key], *fault_);
    child.place_ = place_.empty() ? std::string(key) : fmt::format("{}.{}", place_, key);
    return child;
}

std::size_t Element::size() const {
    if (*this && value_->get<Value::List>() == nullptr) note_wanted("a list");
    return value_->list().size();
}

Element Element::at(std::size_t index) const {
    Element item(value_->at(index), *fault_);
    item.place_ = fmt::format("{}[{}]", place_, index);
    item.index_ = static_cast<int>(index);
    return item;
}

std::vector<Element> Element::items() const {
    std::vector<Element> all;
    all.reserve(size());
    for (std::size_t i = 0; i < size(); ++i) all.push_back(at(i));
    return all;
}

bool Element::flag(bool fallback) const {
    if (const bool* given = value_->get<bool>()) return *given;
    if (*this) note_wanted("true or false");
    return fallback;
}

const std::string& Element::text() const {
    if (*this && value_->get<std::string>() == nullptr) note_wanted("text");
    return value_->text();
}

int Element::choice(std::initializer_list<std::string_view> names) const {
    const auto* found = std::ranges::find(names, text());
    if (found != names.end()) return static_cast<int>(found - names.begin());
    if (*this) note_wanted(fmt::format("one of {}", fmt::join(names, ", ")));
    return 0;
}

float Element::number(std::optional<float> fallback) const {
    const std::optional<double> given = value_->number();
    constexpr double largest = std::numeric_limits<float>::max();
    if (given) return static_cast<float>(std::clamp(*given, -largest, largest));
    if (*this || !fallback) note_wanted("a number");
    return fallback.value_or(0);
}

std::size_t Element::whole(std::optional<std::size_t> fallback) const {
    const double given = value_->number_or(-1);
    if (given >= 0 && given <= largest_whole && given == std::floor(given)) return static_cast<std::size_t>(given);
    if (*this || !fallback) note_wanted(fmt::format("a whole number from 0 to {}", largest_whole));
    return fallback.value_or(0);
}

void Element::read(std::span<float> numbers) const {
    if (!*this) return;
    if (size() != numbers.size()) return note_wanted(fmt::format("a list of {} numbers", numbers.size()));
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = at(i).number();
}

Result<Element> Element::in(const Element& list) const {
    const std::size_t index = whole();
    if (*fault_ || index >= list.size())
        return refuse(fmt::format("it names {}[{}], which does not exist", list.place_, index));
    return list.at(index);
}

std::unexpected<Error> Element::refuse(std::string cause, std::string remedy) const {
    // An earlier fault may well be the reason for this one.
    if (*fault_) return fail(**fault_);
    return fail({.place = place_, .cause = std::move(cause), .remedy = std::move(remedy)});
}

Result<> Element::status() const {
    if (*fault_) return fail(**fault_);
    return {};
}

void Element::note_wanted(std::string_view what) const {
    const std::size_t length = value_->list().size();
    const std::string found = length > 0 ? fmt::format("a list of {}", length) : value_->describe();
    *fault_ = refuse(fmt::format("it must be {}, not {}", what, found), "mend it, or export it again").error();
}

}  // namespace chamfer::importer::gltf
