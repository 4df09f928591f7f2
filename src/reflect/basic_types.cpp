// How numbers, vectors and the other leaves of reflected data are written.
#include "core/text.hpp"
#include "reflect/type_of.hpp"

namespace chamfer {
namespace {

using detail::as;

template <class T>
Result<T> read_real(const Value& from, Reader& reader) {
    const auto number = from.number();
    if (!number) return fail(reader.expect(type_of<double>(), from).error());
    if (!(std::abs(*number) <= std::numeric_limits<T>::max()))
        return reader.refuse(fmt::format("{} is not a usable number", *number), "look for a division by zero");
    return static_cast<T>(*number);
}

template <class T>
Result<T> read_number(const Value& from, Reader& reader) {
    if constexpr (std::is_integral_v<T>)
        return static_cast<T>(TRY(reader.read_integer(from, INT32_MIN, INT32_MAX)));
    else
        return read_real<T>(from, reader);
}

/// Fills as many numbers as the list or vec3 has.
template <class T>
Result<> read_numbers(const TypeInfo& type, const Value& from, T* numbers, Reader& reader) {
    TRY(reader.expect(type, from));
    const auto* vector = from.get<glm::dvec3>();
    const int count = vector != nullptr ? 3 : static_cast<int>(from.list().size());
    for (int i = 0; i < count; ++i)
        numbers[i] = TRY(read_number<T>(vector != nullptr ? (*vector)[i] : from.at(i), reader));
    return {};
}

template <class T>
Value write_plain(const void* from) {
    return Value(as<T>(from));
}

template <class T>
const TypeInfo& plain_type(Kind kind) {
    static const TypeInfo type{.kind = kind,
                               .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
                                   if constexpr (std::is_floating_point_v<T>) {
                                       as<T>(to) = TRY(read_real<T>(from, reader));
                                   } else {
                                       TRY(reader.expect(type_of<T>(), from));
                                       as<T>(to) = *from.get<T>();
                                   }
                                   return {};
                               },
                               .write = write_plain<T>};
    return type;
}

template <class Vector>
const TypeInfo& vector_type() {
    static const TypeInfo type{.kind = Kind::vector,
                               .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
                                   Vector vector;
                                   TRY(read_numbers(type_of<Vector>(), from, &vector.x, reader));
                                   as<Vector>(to) = vector;
                                   return {};
                               },
                               .write =
                                   [](const void* from) {
                                       const auto& vector = as<Vector>(from);
                                       if constexpr (std::is_same_v<Vector, Vec3> || std::is_same_v<Vector, Point>)
                                           return Value(vector);
                                       else if constexpr (std::is_same_v<Vector, IVec3>)
                                           return Value(glm::dvec3(vector));
                                       else
                                           return Value(Value::List(&vector.x, &vector.x + Vector::length()));
                                   },
                               .element = &type_of<typename Vector::value_type>,
                               .count = Vector::length()};
    return type;
}

/// The shortest number of degrees that reads back as this angle, so that 45 stays 45.
double shortest_degrees(Angle angle) {
    for (std::int64_t power = 1; power < 1'000'000'000'000; power *= 10) {
        const auto scale = static_cast<double>(power);
        const double rounded = std::round(angle.degrees() * scale) / scale;
        if (degrees(rounded) == angle) return rounded;
    }
    return angle.degrees();
}

}  // namespace

namespace detail {

std::string_view last_name_in(std::string_view signature) {
    signature.remove_prefix(signature.find("T = ") + 4);
    signature = signature.substr(0, signature.find_first_of(";]"));
    return signature.substr(signature.rfind(':') + 1);
}

std::string snake_case(std::string_view name) {
    std::string words;
    for (const char letter : name)
        words += letter >= 'A' && letter <= 'Z' && !words.empty() ? std::string{'_', letter} : std::string{letter};
    return to_lower(words);
}

}  // namespace detail

template <>
const TypeInfo& type_of<bool>() {
    return plain_type<bool>(Kind::boolean);
}

template <>
const TypeInfo& type_of<float>() {
    return plain_type<float>(Kind::number);
}

template <>
const TypeInfo& type_of<double>() {
    return plain_type<double>(Kind::number);
}

template <>
const TypeInfo& type_of<std::string>() {
    return plain_type<std::string>(Kind::text);
}

template <>
const TypeInfo& type_of<Vec2>() {
    return vector_type<Vec2>();
}

template <>
const TypeInfo& type_of<Vec3>() {
    return vector_type<Vec3>();
}
template <>
const TypeInfo& type_of<Point>() {
    return vector_type<Point>();
}

template <>
const TypeInfo& type_of<Vec4>() {
    return vector_type<Vec4>();
}

template <>
const TypeInfo& type_of<IVec2>() {
    return vector_type<IVec2>();
}

template <>
const TypeInfo& type_of<IVec3>() {
    return vector_type<IVec3>();
}

template <>
const TypeInfo& type_of<Color>() {
    static const TypeInfo type{.kind = Kind::color,
                               .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
                                   Vec4 channels(1);
                                   TRY(read_numbers(type_of<Color>(), from, &channels.x, reader));
                                   as<Color>(to) = {channels.x, channels.y, channels.z, channels.w};
                                   return {};
                               },
                               .write =
                                   [](const void* from) {
                                       const auto& color = as<Color>(from);
                                       return Value(Value::List{color.r, color.g, color.b, color.a});
                                   }};
    return type;
}

template <>
const TypeInfo& type_of<Angle>() {
    static const TypeInfo type{.kind = Kind::number,
                               .name = "Angle",
                               .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
                                   TRY(read_real<float>(from, reader));
                                   as<Angle>(to) = degrees(*from.number());
                                   return {};
                               },
                               .write = [](const void* from) { return Value(shortest_degrees(as<Angle>(from))); },
                               .is_converted = true};
    return type;
}

template <>
const TypeInfo& type_of<Rotation>() {
    static const TypeInfo type{.kind = Kind::vector,
                               .name = "Rotation",
                               .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
                                   Vec3 angles;
                                   TRY(reader.read(type_of<Vec3>(), from, &angles));
                                   as<Rotation>(to) = Rotation::from_degrees(angles);
                                   return {};
                               },
                               .write = [](const void* from) { return Value(as<Rotation>(from).degrees()); },
                               .element = &type_of<float>,
                               .count = 3,
                               .is_converted = true};
    return type;
}

template <>
const TypeInfo& type_of<EntityId>() {
    static const TypeInfo type{
        .kind = Kind::entity,
        .read = [](const Value& from, void* to, Reader& reader) -> Result<> {
            as<EntityId>(to) = TRY(reader.read_entity(from));
            return {};
        },
        .write = [](const void* from) { return as<EntityId>(from) ? Value(as<EntityId>(from)) : Value(); }};
    return type;
}

template <>
const TypeInfo& type_of<Value>() {
    static const TypeInfo type{.kind = Kind::any,
                               .read = [](const Value& from, void* to, Reader& /*reader*/) -> Result<> {
                                   as<Value>(to) = from;
                                   return {};
                               },
                               .write = write_plain<Value>};
    return type;
}

}  // namespace chamfer
