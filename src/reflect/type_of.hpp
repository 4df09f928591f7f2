#pragma once

#include <array>
#include <map>
#include <optional>
#include <utility>

#include "reflect/fields.hpp"
#include "reflect/reader.hpp"

// Erases a C++ type to its TypeInfo. Headers that only declare fields need reflect/fields.hpp alone.
namespace chamfer {

template <class T>
const TypeInfo& type_of();

// clang-format off
template <> const TypeInfo& type_of<bool>();
template <> const TypeInfo& type_of<float>();
template <> const TypeInfo& type_of<double>();
template <> const TypeInfo& type_of<std::string>();
template <> const TypeInfo& type_of<Vec2>();
template <> const TypeInfo& type_of<Vec3>();
template <> const TypeInfo& type_of<Point>();
template <> const TypeInfo& type_of<Vec4>();
template <> const TypeInfo& type_of<IVec2>();
template <> const TypeInfo& type_of<IVec3>();
template <> const TypeInfo& type_of<Color>();
template <> const TypeInfo& type_of<Angle>();
template <> const TypeInfo& type_of<Rotation>();
template <> const TypeInfo& type_of<EntityId>();
template <> const TypeInfo& type_of<Value>();
// clang-format on

template <class T>
Value to_value(const T& from) {
    return type_of<T>().write(&from);
}

/// Fields that the value leaves out stay as they are in `to`.
template <class T>
Result<> read_into(T& to, const Value& from, const ReadOptions& options = {}) {
    return Reader(options).read(type_of<T>(), from, &to);
}

template <class T>
Result<T> from_value(const Value& from, const ReadOptions& options = {}) {
    T result{};
    TRY(read_into(result, from, options));
    return result;
}

template <class Record, class Pointer>
Function erase_method(const Method<Pointer>& method);

namespace detail {

template <class T, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

std::string_view last_name_in(std::string_view signature);
std::string snake_case(std::string_view name);

template <class T>
std::string_view name_of() {
    if constexpr (requires { T::type_name; })
        return T::type_name;
    else
        return last_name_in(__PRETTY_FUNCTION__);
}

template <class T>
T& as(void* data) {
    return *static_cast<T*>(data);
}

template <class T>
const T& as(const void* data) {
    return *static_cast<const T*>(data);
}

template <class T, class Owner, class Member>
void add_member(TypeInfo& type, const T& sample, const Field<Owner, Member>& field) {
    const auto offset = reinterpret_cast<const char*>(&(sample.*field.member)) - reinterpret_cast<const char*>(&sample);
    type.fields.push_back({field.name, field.doc, field.options, &type_of<Member>, static_cast<std::size_t>(offset)});
}

template <class T, class Pointer>
void add_member(TypeInfo& type, const T& /*sample*/, const Method<Pointer>& method) {
    type.methods.push_back(erase_method<T>(method));
}

template <class T>
void describe_class(TypeInfo& type) {
    type.name = name_of<T>();
    if constexpr (requires { T::doc; }) type.doc = T::doc;
    if constexpr (requires(const T& record) { record.check(); })
        type.check = [](const void* record) { return as<T>(record).check(); };
    if constexpr (requires { T::fields(); }) {
        const T sample{};
        std::apply([&](const auto&... members) { (add_member(type, sample, members), ...); }, T::fields());
    }
}

template <class T>
TypeInfo describe_record() {
    TypeInfo type{.kind = Kind::record, .tag_key = "type"};
    describe_class<T>(type);
    type.tag = snake_case(type.name);
    type.is_open = requires { T::is_open; };
    if constexpr (requires { std::string_view(T::tag_key); }) type.tag_key = T::tag_key;
    if constexpr (requires { typename std::bool_constant<T::tag.empty()>; }) type.tag = T::tag;
    type.read = [](const Value& from, void* to, Reader& reader) { return reader.read_record(type_of<T>(), from, to); };
    type.write = [](const void* from) { return write_record(type_of<T>(), from); };
    type.default_value = [] { return to_value(T{}); };
    return type;
}

template <class T>
TypeInfo describe_object() {
    using Pointer = std::shared_ptr<T>;
    TypeInfo type{.kind = Kind::object};
    describe_class<T>(type);
    type.read = [](const Value& from, void* to, Reader& reader) -> Result<> {
        Pointer object = std::static_pointer_cast<T>(TRY(reader.read_object(type_of<Pointer>(), from)));
        if constexpr (std::is_default_constructible_v<T>) {
            if (!object && !from.is_null()) (object = std::make_shared<T>())->source = from.text();
        }
        as<Pointer>(to) = std::move(object);
        return {};
    };
    type.write = [](const void* from) {
        return as<Pointer>(from) ? Value(ObjectRef{as<Pointer>(from), &type_of<Pointer>()}) : Value();
    };
    return type;
}

template <class T>
TypeInfo describe_converted() {
    using Written = std::remove_cvref_t<decltype(std::declval<T>().written())>;
    TypeInfo type = type_of<Written>();
    type.read = [](const Value& from, void* to, Reader& reader) -> Result<> {
        Written written{};
        TRY(reader.read(type_of<Written>(), from, &written));
        Result<T> converted = T::from_written(std::move(written));
        if (!converted) return reader.refuse(std::move(converted).error());
        as<T>(to) = *std::move(converted);
        return {};
    };
    type.write = [](const void* from) { return to_value<Written>(as<T>(from).written()); };
    type.is_converted = true;
    if constexpr (requires { T::type_name; }) type.name = T::type_name;
    return type;
}

template <class T>
TypeInfo describe_integer() {
    return {.kind = Kind::integer,
            .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
                constexpr auto most = std::min<std::uint64_t>(std::numeric_limits<T>::max(), INT64_MAX);
                as<T>(to) = static_cast<T>(TRY(reader.read_integer(from, std::numeric_limits<T>::min(), most)));
                return {};
            },
            .write = [](const void* from) { return Value(as<T>(from)); }};
}

template <class T>
TypeInfo describe_enum() {
    static constexpr auto names = choices(T{});
    return {
        .kind = Kind::choice,
        .name = name_of<T>(),
        .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
            as<T>(to) = static_cast<T>(TRY(reader.read_choice(type_of<T>(), from)));
            return {};
        },
        .write = [](const void* from) { return Value(std::string(names.at(static_cast<std::size_t>(as<T>(from))))); },
        .choices = {names.begin(), names.end()}};
}

template <class T>
TypeInfo describe_list() {
    using Element = T::value_type;
    TypeInfo type{.kind = Kind::list, .element = &type_of<Element>, .count = T{}.size()};
    type.read = [](const Value& from, void* to, Reader& reader) -> Result<> {
        TRY(reader.expect(type_of<T>(), from));
        T list{};
        if constexpr (is_a<T, std::vector>) list.resize(from.list().size());
        for (std::size_t i = 0; i < list.size(); ++i) TRY(reader.read_at(i, type_of<Element>(), from.at(i), &list[i]));
        as<T>(to) = std::move(list);
        return {};
    };
    type.write = [](const void* from) {
        Value::List list;
        for (const Element& element : as<T>(from)) list.push_back(to_value(element));
        return Value(std::move(list));
    };
    return type;
}

template <class T>
TypeInfo describe_map() {
    using Element = T::mapped_type;
    TypeInfo type{.kind = Kind::map, .element = &type_of<Element>};
    type.read = [](const Value& from, void* to, Reader& reader) -> Result<> {
        TRY(reader.expect(type_of<T>(), from));
        T map;
        for (const auto& [key, value] : from.table()) TRY(reader.read_at(key, type_of<Element>(), value, &map[key]));
        as<T>(to) = std::move(map);
        return {};
    };
    type.write = [](const void* from) {
        Value::Table table;
        for (const auto& [key, element] : as<T>(from)) table.emplace_back(key, to_value(element));
        return Value(std::move(table));
    };
    return type;
}

template <class T>
TypeInfo describe_optional() {
    using Element = T::value_type;
    TypeInfo type{.kind = Kind::optional, .element = &type_of<Element>};
    type.read = [](const Value& from, void* to, Reader& reader) -> Result<> {
        T result;
        if (!from.is_null()) TRY(reader.read(type_of<Element>(), from, &result.emplace(Element{})));
        as<T>(to) = std::move(result);
        return {};
    };
    type.write = [](const void* from) { return as<T>(from) ? to_value(*as<T>(from)) : Value(); };
    return type;
}

template <class... Alternatives>
TypeInfo describe_variant(std::type_identity<std::variant<Alternatives...>> /*which*/) {
    using T = std::variant<Alternatives...>;
    TypeInfo type{.kind = Kind::variant, .alternatives = {&type_of<Alternatives>...}};
    type.read = [](const Value& from, void* to, Reader& reader) -> Result<> {
        const std::size_t index = TRY(reader.pick_alternative(type_of<T>(), from));
        using Start = void* (*)(T&);
        static constexpr std::array<Start, sizeof...(Alternatives)> starts{
            [](T& variant) -> void* { return &variant.template emplace<Alternatives>(Alternatives{}); }...};
        T result{};
        TRY(reader.read(type_of<T>().alternatives[index](), from, starts[index](result)));
        as<T>(to) = std::move(result);
        return {};
    };
    type.write = [](const void* from) {
        const TypeInfo& held = type_of<T>().alternatives[as<T>(from).index()]();
        const void* data = std::visit([](const auto& value) -> const void* { return &value; }, as<T>(from));
        return tag_alternative(type_of<T>(), held, held.write(data));
    };
    return type;
}

template <class T>
TypeInfo describe() {
    if constexpr (std::is_integral_v<T>)
        return describe_integer<T>();
    else if constexpr (std::is_enum_v<T>)
        return describe_enum<T>();
    else if constexpr (requires { &T::from_written; })
        return describe_converted<T>();
    else if constexpr (requires { T::fields(); })
        return describe_record<T>();
    else if constexpr (is_a<T, std::shared_ptr>)
        return describe_object<typename T::element_type>();
    else if constexpr (is_a<T, std::optional>)
        return describe_optional<T>();
    else if constexpr (is_a<T, std::variant>)
        return describe_variant(std::type_identity<T>());
    else if constexpr (is_a<T, std::map>)
        return describe_map<T>();
    else if constexpr (requires { typename T::value_type; })
        return describe_list<T>();
    else
        static_assert(false, "this type has no field list: see reflect/fields.hpp");
}

}  // namespace detail

template <class T>
const TypeInfo& type_of() {
    static const TypeInfo type = detail::describe<T>();
    return type;
}

}  // namespace chamfer

#include "reflect/function.hpp"  // Defines erase_method, which in turn needs type_of.
