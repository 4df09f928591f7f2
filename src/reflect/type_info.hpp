#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "reflect/value.hpp"

// The run-time description of a type. JSON, Lua, the inspector and the reference are written against this.
namespace chamfer {

class Reader;

/// A function instead of a pointer, so that types can contain themselves.
using TypeGetter = const TypeInfo& (*)();

enum class Kind {
    boolean,
    integer,
    number,
    text,
    vector,    ///< `count` numbers.
    color,     ///< Three or four numbers.
    choice,    ///< An enum: one of `choices`.
    record,    ///< `fields`.
    list,      ///< Of `element`; exactly `count` of them if that is not 0.
    map,       ///< From text to `element`.
    optional,  ///< `element` or nothing.
    variant,   ///< One of `alternatives`.
    object,    ///< A shared Object, which may have `fields` too.
    entity,
    any,  ///< A Value.
};

struct FieldOptions {
    /// The range of a number as users write it (degrees, for an Angle). Anything outside is refused.
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
    std::string_view unit;
    bool required = false;
    bool read_only = false;  ///< The engine sets it and users read it. It is not saved.
    bool saved = true;
};

struct FieldInfo {
    std::string_view name;
    std::string_view doc;
    FieldOptions options;
    TypeGetter type;
    std::size_t offset;

    void* in(void* record) const { return static_cast<char*>(record) + offset; }
    const void* in(const void* record) const { return static_cast<const char*>(record) + offset; }
};

/// One call of a Function, as the caller's language sees it.
class Call {
public:
    /// Fills in one default-constructed value for each parameter.
    virtual Result<> read_arguments(std::span<void* const> arguments) = 0;
    virtual void give_result(const TypeInfo& type, const void* result) = 0;

    void* self = nullptr;  ///< The record, for a method from a field list.

protected:
    ~Call() = default;
};

struct Function {
    std::string_view name;
    std::string_view parameter_names;  ///< "x, y, options"
    std::string_view doc;
    std::vector<TypeGetter> parameters;
    std::vector<TypeGetter> results;
    bool may_give_nothing = false;
    std::function<Result<>(Call&)> invoke;

    /// Tried first. What it pushes are the results. False means that it did nothing, and `invoke` has to.
    struct Shortcut {
        bool (*attempt)(void* caller, void* context) = nullptr;
        void* context = nullptr;
    };
    Shortcut shortcut;
};

struct TypeInfo {
    Kind kind;
    std::string_view name;  ///< The C++ name of a record, object or enum, without its namespace.
    std::string_view doc;
    Result<> (*read)(const Value& from, void* to, Reader& reader);
    Value (*write)(const void* from);

    Value (*default_value)() = nullptr;               ///< Records.
    Result<> (*check)(const void* record) = nullptr;  ///< Records and objects with rules between their fields.
    TypeGetter element = nullptr;
    std::size_t count = 0;
    std::vector<std::string> choices;
    std::vector<TypeGetter> alternatives;
    std::vector<FieldInfo> fields;
    std::vector<Function> methods;
    /// Among several records in a variant, this one is chosen by `{tag_key: tag}`. One with no key is the fallback.
    std::string_view tag_key;
    std::string tag;
    /// Its C++ type differs from the written form described here, so only `read` and `write` may touch the data.
    bool is_converted = false;
    bool is_open = false;  ///< A record that is picked out of a table whose other keys are no concern of its.

    [[nodiscard]] const FieldInfo* field(std::string_view field_name) const;
    [[nodiscard]] std::vector<std::string> field_names() const;
};

}  // namespace chamfer
