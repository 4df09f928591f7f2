#pragma once

#include <map>

#include "reflect/type_info.hpp"

namespace chamfer {

/// One step into a Value: a table's key or a list's index.
using Key = std::variant<std::string, std::size_t>;
using KeyPath = std::vector<Key>;

/// "shape.points[2]", counting from 1 as Lua does.
std::string to_string(const KeyPath& path);

/// A key that no field has, kept so that saving does not lose it.
struct UnknownField {
    KeyPath path;
    Value value;
    Error report;
};

/// Gives the object of this type that a path names.
using ObjectLoader = std::function<Result<std::shared_ptr<Object>>(const TypeInfo&, std::string_view source)>;

struct ReadOptions {
    std::string_view file;   ///< For errors.
    std::string_view place;  ///< For errors: what the value as a whole is.
    /// Without one, an object read from a path is an empty one that only knows its `source`.
    const ObjectLoader* load = nullptr;
    /// Where unknown keys are collected. Without it, they are errors.
    std::vector<UnknownField>* unknown = nullptr;
    /// What the entity ids in a file stand for, when its entities get new ones.
    const std::map<EntityId, EntityId>* new_ids = nullptr;
};

/// Turns Values into typed data, and knows where it is for the sake of errors.
class Reader {
public:
    explicit Reader(const ReadOptions& options) : options_(options) {}

    /// Fields that the value leaves out stay as they are.
    Result<> read(const TypeInfo& type, const Value& from, void* to) { return type.read(from, to, *this); }
    Result<> read_at(Key key, const TypeInfo& type, const Value& from, void* to);
    /// Checks the field's range and that it can be written. On failure a number keeps its old value.
    Result<> read_field(const FieldInfo& field, const Value& from, void* record);
    Result<> read_record(const TypeInfo& type, const Value& from, void* to);
    /// Null for a null value, and for a path when there is no loader.
    Result<std::shared_ptr<Object>> read_object(const TypeInfo& type, const Value& from);
    Result<std::size_t> read_choice(const TypeInfo& type, const Value& from);
    Result<std::int64_t> read_integer(const Value& from, std::int64_t min, std::int64_t max);
    Result<EntityId> read_entity(const Value& from);
    Result<std::size_t> pick_alternative(const TypeInfo& variant, const Value& from);
    /// Succeeds if the value has the shape of the type: a list for a list, and so on.
    Result<> expect(const TypeInfo& type, const Value& from);

    [[nodiscard]] std::unexpected<Error> refuse(std::string cause, std::string remedy = {}) const;
    /// Puts the present file and place before another error.
    [[nodiscard]] std::unexpected<Error> refuse(Error error) const;

private:
    ReadOptions options_;
    KeyPath path_;
};

/// The saved fields of a record, in order.
Value write_record(const TypeInfo& type, const void* from);
/// Adds the key that tells a record from the variant's other records.
Value tag_alternative(const TypeInfo& variant, const TypeInfo& alternative, Value written);
/// Puts unknown keys back where they were read, if that place still exists.
void restore_unknown(Value& written, std::span<const UnknownField> unknown);

}  // namespace chamfer
