#include "reflect/value.hpp"

#include <algorithm>

#include "reflect/type_info.hpp"

namespace chamfer {
namespace {

template <class T>
const T& or_empty(const T* found) {
    static const T empty;
    return found != nullptr ? *found : empty;
}

}  // namespace

Value::Value() = default;
Value::Value(Data data) : data_(std::move(data)) {}
Value::Value(bool flag) : data_(flag) {}
Value::Value(float number) : data_(shortest_decimal(number)) {}
Value::Value(double number) : data_(number) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(const Vec3& vector) : data_(shortest_decimal(vector)) {}
Value::Value(const glm::dvec3& vector) : data_(vector) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Table table) : data_(std::move(table)) {}
Value::Value(ObjectRef object) : data_(std::move(object)) {}
Value::Value(EntityId entity) : data_(entity) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::operator==(const Value& other) const {
    if (data_.index() != other.data_.index()) return number() && number() == other.number();
    return data_ == other.data_;
}

std::optional<double> Value::number() const {
    if (const auto* real = get<double>()) return *real;
    if (const auto* integer = get<std::int64_t>()) return static_cast<double>(*integer);
    return std::nullopt;
}

const Value& Value::operator[](std::string_view key) const {
    for (const auto& [name, value] : table())
        if (name == key) return value;
    return or_empty<Value>(nullptr);
}

const Value& Value::at(std::size_t index) const {
    return or_empty(index < list().size() ? &list()[index] : nullptr);
}

const Value::List& Value::list() const {
    return or_empty(get<List>());
}

const Value::Table& Value::table() const {
    return or_empty(get<Table>());
}

const std::string& Value::text() const {
    return or_empty(get<std::string>());
}

Value& Value::entry(std::string_view key) {
    if (get<Table>() == nullptr) data_ = Table();
    Table& entries = *get<Table>();
    for (auto& [name, value] : entries)
        if (name == key) return value;
    return entries.emplace_back(key, Value()).second;
}

void Value::erase(std::string_view key) {
    if (auto* entries = get<Table>()) std::erase_if(*entries, [&](const auto& entry) { return entry.first == key; });
}

std::string Value::describe() const {
    if (const auto* flag = get<bool>()) return *flag ? "true" : "false";
    if (const auto amount = number()) return fmt::format("the number {}", *amount);
    if (get<std::string>() != nullptr) return fmt::format("the text '{:.60}'", text());
    if (get<glm::dvec3>() != nullptr) return "a vec3";
    if (get<List>() != nullptr) {
        const auto odd = std::ranges::find_if(list(), [](const Value& item) { return !item.number(); });
        return fmt::format("a list of {}{}", list().size(),
                           odd != list().end() ? " that holds " + odd->describe() : "");
    }
    if (get<Table>() != nullptr) return "a table";
    if (const auto* object = get<ObjectRef>()) return fmt::format("a value of type {}", object->type->name);
    return get<EntityId>() != nullptr ? "an entity" : "nothing";
}

}  // namespace chamfer
