#pragma once

#include <string_view>
#include <tuple>

#include "reflect/type_info.hpp"

// What a type declares to be reflected; reflect/type_of.hpp reads it.
//
//     struct Lamp {
//         float range_m = 8;
//         Falloff falloff = Falloff::smooth;
//         void dim(float share);
//
//         static constexpr std::string_view doc = "Lights what is near it.";
//         static constexpr auto fields() {
//             return std::tuple{
//                 Field{"range", &Lamp::range_m, "How far it reaches.", {.min = 0, .unit = "m"}},
//                 Field{"falloff", &Lamp::falloff, "How it fades with distance."},
//                 Method{"dim", &Lamp::dim, "share", "Makes it darker."}};
//         }
//     };
//
//     enum class Falloff { smooth, sharp };
//     constexpr auto choices(Falloff) { return std::array{"smooth", "sharp"}; }  // In the order of the values.
//
// A field can be a bool, number, std::string, Vec2/3/4, IVec2/3, Color, Angle, Rotation, EntityId, Value, enum,
// another record, a std::shared_ptr to an Object, or a std::vector, array, map (by string), optional or variant
// of those. Optionally, a type can have:
//   - `Result<> check() const`, for rules between its fields; it runs after reading.
//   - `static constexpr std::string_view type_name`, if its C++ name is not the one for users.
//   - `tag` and `tag_key` likewise. In a variant of records, `Box` is written {"type": "box", ...} by default.
//     With an empty tag, a record is chosen by having that key at all.
//   - `static constexpr bool is_open = true`, if keys that it does not know are to be passed over.
//   - instead of `fields`, another written form: `W written() const` and `static Result<T> from_written(W)`.
namespace chamfer {

template <class Record, class Member>
struct Field {
    constexpr Field(std::string_view name, Member Record::* member, std::string_view doc, FieldOptions options = {})
        : name(name), member(member), doc(doc), options(options) {}

    std::string_view name;
    Member Record::* member;
    std::string_view doc;
    FieldOptions options;
};

template <class Pointer>
struct Method {
    std::string_view name;
    Pointer pointer;
    std::string_view parameter_names;
    std::string_view doc;
};

}  // namespace chamfer
