#include "reflect/reader.hpp"

#include <fmt/ranges.h>

#include <algorithm>

namespace chamfer {
namespace {

bool is_numbers(const Value& value, std::size_t fewest, std::size_t most) {
    const Value::List& list = value.list();
    return list.size() >= fewest && list.size() <= most &&
           std::ranges::all_of(list, [](const Value& item) { return item.number().has_value(); });
}

// Lua has one kind of table, so an empty one passes for a list and for a record.
bool is_table(const Value& value) {
    return value.get<Value::Table>() != nullptr || (value.get<Value::List>() != nullptr && value.list().empty());
}

bool is_list(const Value& value) {
    return value.get<Value::List>() != nullptr || (value.get<Value::Table>() != nullptr && value.table().empty());
}

bool has_shape(const TypeInfo& type, const Value& value) {
    const bool is_text = value.get<std::string>() != nullptr;
    const auto* object = value.get<ObjectRef>();
    switch (type.kind) {
    case Kind::boolean: return value.get<bool>() != nullptr;
    case Kind::integer:
    case Kind::number: return value.number().has_value();
    case Kind::text:
    case Kind::choice: return is_text;
    case Kind::vector:
        return is_numbers(value, type.count, type.count) || (type.count == 3 && value.get<glm::dvec3>() != nullptr);
    case Kind::color: return is_numbers(value, 3, 4);
    case Kind::record:
    case Kind::map: return is_table(value);
    case Kind::list: return is_list(value) && (type.count == 0 || value.list().size() == type.count);
    case Kind::optional: return value.is_null() || has_shape(type.element(), value);
    case Kind::variant:
        return std::ranges::any_of(type.alternatives, [&](TypeGetter one) { return has_shape(one(), value); });
    case Kind::object: return value.is_null() || is_text || (object != nullptr && object->type->name == type.name);
    case Kind::entity:
        return value.is_null() || value.get<EntityId>() != nullptr || value.get<std::int64_t>() != nullptr;
    case Kind::any: break;
    }
    return true;
}

std::string shape_name(const TypeInfo& type) {
    switch (type.kind) {
    case Kind::boolean: return "true or false";
    case Kind::integer: return "a whole number";
    case Kind::number: return "a number";
    case Kind::text: return "text";
    case Kind::choice: return fmt::format("one of '{}'", fmt::join(type.choices, "', '"));
    case Kind::vector: return fmt::format("{}a list of {} numbers", type.count == 3 ? "a vec3 or " : "", type.count);
    case Kind::color: return "a colour: a list of red, green, blue and perhaps alpha, each from 0 to 1";
    case Kind::record:
    case Kind::map: return "a table with named entries";
    case Kind::list: return type.count == 0 ? "a list" : fmt::format("a list of {}", type.count);
    case Kind::optional: return shape_name(type.element());
    case Kind::object: return fmt::format("a value of type {}", type.name);
    case Kind::entity: return "an entity";
    case Kind::variant:
    case Kind::any: break;
    }
    std::vector<std::string> names;
    for (const TypeGetter one : type.alternatives)
        if (!std::ranges::contains(names, shape_name(one()))) names.push_back(shape_name(one()));
    return fmt::to_string(fmt::join(names, ", or "));
}

bool needs_tags(const TypeInfo& variant) {
    return std::ranges::count_if(variant.alternatives, [](TypeGetter one) { return one().kind == Kind::record; }) > 1;
}

/// The first number in the value, or in its vector or list, that lies outside the range.
std::optional<double> out_of_range(const Value& value, const FieldOptions& range) {
    if (const auto* vector = value.get<glm::dvec3>())
        return out_of_range(Value::List{vector->x, vector->y, vector->z}, range);
    for (const Value& item : value.list())
        if (const auto found = out_of_range(item, range)) return found;
    const auto number = value.number();
    if (!number) return std::nullopt;
    // Ranges are often written as floats, and 0.1f is more than 0.1.
    const auto rounded = static_cast<float>(*number);
    return rounded < static_cast<float>(range.min) || rounded > static_cast<float>(range.max) ? number : std::nullopt;
}

std::string range_remedy(const FieldOptions& range) {
    if (std::isinf(range.max)) return fmt::format("give {:.9g} or more", range.min);
    if (std::isinf(range.min)) return fmt::format("give {:.9g} or less", range.max);
    return fmt::format("give a value from {:.7g} to {:.7g}", range.min, range.max);
}

struct Descent {
    Descent(KeyPath& path, Key key) : path(path) { path.push_back(std::move(key)); }
    ~Descent() { path.pop_back(); }
    KeyPath& path;
};

}  // namespace

const FieldInfo* TypeInfo::field(std::string_view field_name) const {
    const auto found = std::ranges::find(fields, field_name, &FieldInfo::name);
    return found != fields.end() ? &*found : nullptr;
}

std::vector<std::string> TypeInfo::field_names() const {
    std::vector<std::string> names;
    names.reserve(fields.size());
    for (const FieldInfo& each : fields) names.emplace_back(each.name);
    return names;
}

std::string to_string(const KeyPath& path) {
    std::string text;
    for (const Key& key : path) {
        if (const auto* name = std::get_if<std::string>(&key))
            text += (text.empty() ? "" : ".") + *name;
        else
            text += fmt::format("[{}]", std::get<std::size_t>(key) + 1);
    }
    return text;
}

Result<> Reader::read_at(Key key, const TypeInfo& type, const Value& from, void* to) {
    const Descent descent(path_, std::move(key));
    return read(type, from, to);
}

Result<> Reader::read_field(const FieldInfo& field, const Value& from, void* record) {
    const Descent descent(path_, std::string(field.name));
    if (field.options.read_only) return refuse("this is set by the engine", "read it, but do not write it");
    if (std::isfinite(field.options.min) || std::isfinite(field.options.max)) {
        if (const auto number = out_of_range(from, field.options))
            return refuse(fmt::format("{} is out of range", *number), range_remedy(field.options));
    }
    return read(field.type(), from, field.in(record));
}

Result<> Reader::read_record(const TypeInfo& type, const Value& from, void* to) {
    TRY(expect(type, from));
    for (const auto& [name, value] : from.table()) {
        if (const FieldInfo* field = type.field(name)) {
            TRY(read_field(*field, value, to));
        } else if (!type.is_open && (name != type.tag_key || value.text() != type.tag)) {
            const Descent descent(path_, name);
            auto report = refuse("there is no such field", suggest(name, type.field_names()));
            if (options_.unknown == nullptr) return report;
            options_.unknown->push_back({path_, value, report.error()});
        }
    }
    for (const FieldInfo& field : type.fields)
        if (field.options.required && from[field.name].is_null())
            return refuse(fmt::format("'{}' is missing", field.name), "give " + shape_name(field.type()));
    if (type.check == nullptr) return {};
    Result<> checked = type.check(to);
    return checked ? checked : refuse(std::move(checked).error());
}

Result<std::shared_ptr<Object>> Reader::read_object(const TypeInfo& type, const Value& from) {
    TRY(expect(type, from));
    if (const auto* given = from.get<ObjectRef>()) return given->object;
    if (from.is_null() || options_.load == nullptr) return nullptr;
    Result<std::shared_ptr<Object>> loaded = (*options_.load)(type, from.text());
    if (!loaded) return refuse(std::move(loaded).error());
    return loaded;
}

Result<std::size_t> Reader::read_choice(const TypeInfo& type, const Value& from) {
    TRY(expect(type, from));
    const auto found = std::ranges::find(type.choices, from.text());
    if (found == type.choices.end())
        return refuse(fmt::format("'{}' is not a choice here", from.text()), suggest(from.text(), type.choices));
    return found - type.choices.begin();
}

Result<std::int64_t> Reader::read_integer(const Value& from, std::int64_t min, std::int64_t max) {
    const auto number = from.number();
    if (!number || *number != std::floor(*number))
        return refuse("expected a whole number, but got " + from.describe(),
                      number ? "round it, with math.floor in Lua" : "");
    const auto* exact = from.get<std::int64_t>();
    if (exact != nullptr || std::abs(*number) < 0x1p63) {
        const std::int64_t integer = exact != nullptr ? *exact : static_cast<std::int64_t>(*number);
        if (integer >= min && integer <= max) return integer;
    }
    return refuse(fmt::format("{} is out of range", *number), fmt::format("give a value from {} to {}", min, max));
}

Result<EntityId> Reader::read_entity(const Value& from) {
    if (const auto* entity = from.get<EntityId>()) return *entity;
    if (from.is_null()) return EntityId();
    if (!from.number()) return refuse("expected an entity, but got " + from.describe());
    const EntityId written{static_cast<std::uint64_t>(TRY(read_integer(from, 0, INT64_MAX)))};
    const bool is_renamed = options_.new_ids != nullptr && options_.new_ids->contains(written);
    return is_renamed ? options_.new_ids->at(written) : written;
}

Result<std::size_t> Reader::pick_alternative(const TypeInfo& variant, const Value& from) {
    TRY(expect(variant, from));
    const bool is_tagged = needs_tags(variant);
    std::optional<std::size_t> fallback;
    std::vector<std::string> tags;
    std::string_view key;
    for (std::size_t index = 0; index < variant.alternatives.size(); ++index) {
        const TypeInfo& type = variant.alternatives[index]();
        if (!has_shape(type, from)) continue;
        if (type.kind != Kind::record || !is_tagged) return index;
        if (type.tag_key.empty()) {
            fallback = index;
            continue;
        }
        if (type.tag.empty()) {
            if (!from[type.tag_key].is_null()) return index;
            continue;
        }
        key = type.tag_key;
        if (from[key].text() == type.tag) return index;
        tags.push_back(type.tag);
    }
    if (!from[key].is_null())
        return refuse(fmt::format("{} is not a known {}", from[key].describe(), key), suggest(from[key].text(), tags));
    if (fallback) return *fallback;
    return refuse(fmt::format("'{}' is missing", key), fmt::format("give one of '{}'", fmt::join(tags, "', '")));
}

Result<> Reader::expect(const TypeInfo& type, const Value& from) {
    if (has_shape(type, from)) return {};
    return refuse(fmt::format("expected {}, but got {}", shape_name(type), from.describe()));
}

std::unexpected<Error> Reader::refuse(std::string cause, std::string remedy) const {
    const std::string inner = to_string(path_);
    const char* joint = options_.place.empty() || inner.empty() ? "" : ", ";
    return fail({.file = std::string(options_.file),
                 .place = fmt::format("{}{}{}", options_.place, joint, inner),
                 .cause = std::move(cause),
                 .remedy = std::move(remedy)});
}

std::unexpected<Error> Reader::refuse(Error error) const {
    const std::string remedy = std::exchange(error.remedy, {});
    return refuse(error.message(), remedy);
}

Value write_record(const TypeInfo& type, const void* from) {
    Value::Table table;
    table.reserve(type.fields.size());
    for (const FieldInfo& field : type.fields)
        if (field.options.saved && !field.options.read_only)
            table.emplace_back(field.name, field.type().write(field.in(from)));
    return table;
}

Value tag_alternative(const TypeInfo& variant, const TypeInfo& alternative, Value written) {
    auto* table = written.get<Value::Table>();
    if (table != nullptr && !alternative.tag_key.empty() && !alternative.tag.empty() && needs_tags(variant))
        table->emplace(table->begin(), alternative.tag_key, alternative.tag);
    return written;
}

void restore_unknown(Value& written, std::span<const UnknownField> unknown) {
    for (const UnknownField& field : unknown) {
        Value* place = &written;
        for (const Key& key : field.path) {
            auto* list = place->get<Value::List>();
            const auto* index = std::get_if<std::size_t>(&key);
            if (index != nullptr)
                place = list != nullptr && *index < list->size() ? &(*list)[*index] : nullptr;
            else
                place = place->is_null() || is_table(*place) ? &place->entry(std::get<std::string>(key)) : nullptr;
            if (place == nullptr) break;
        }
        if (place != nullptr) *place = field.value;
    }
}

}  // namespace chamfer
