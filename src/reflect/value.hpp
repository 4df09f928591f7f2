#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/error.hpp"
#include "core/math.hpp"

namespace chamfer {

struct TypeInfo;

/// Something that is shared instead of copied: an asset, a render target, an effect. Fields and Lua hold it as
/// a `std::shared_ptr`; files hold its `source`.
struct Object {
    Object() = default;
    Object(const Object&) = default;
    Object(Object&&) = default;
    Object& operator=(const Object&) = default;
    Object& operator=(Object&&) = default;
    virtual ~Object() = default;

    /// Roughly the memory that letting go of it would free, the device's included. Quick to answer.
    [[nodiscard]] virtual std::size_t memory_bytes() const { return 0; }

    std::string source;          ///< The path that it was asked for by; empty if a script made it.
    std::uint32_t revision = 0;  ///< Goes up when its contents change, so that caches notice.
};

struct ObjectRef {
    std::shared_ptr<Object> object;
    const TypeInfo* type = nullptr;

    bool operator==(const ObjectRef&) const = default;
};

/// An entity's stable, saved name. Zero is no entity.
struct EntityId {
    std::uint64_t value = 0;
    /// Zero means whichever entity has that name. Otherwise it is pinned to one, and dies with it: see `Scene::pin`.
    std::uint64_t life = 0;

    explicit operator bool() const { return value != 0; }
    bool operator==(const EntityId& other) const { return value == other.value; }
    auto operator<=>(const EntityId& other) const { return value <=> other.value; }
};

/// Untyped data: what JSON text and Lua values become on their way to and from C++ types.
class Value {
public:
    using List = std::vector<Value>;
    using Table = std::vector<std::pair<std::string, Value>>;  ///< In the order written.
    using Data = std::variant<std::monostate, bool, std::int64_t, double, std::string, glm::dvec3, List, Table,
                              ObjectRef, EntityId>;

    Value();
    Value(bool flag);
    Value(std::integral auto integer) : Value(Data(static_cast<std::int64_t>(integer))) {}
    /// Holds the shortest decimal that gives this float back, so 0.1f is 0.1.
    Value(float number);
    Value(double number);
    Value(const char* text);
    Value(std::string text);
    Value(const Vec3& vector);
    Value(const glm::dvec3& vector);
    Value(List list);
    Value(Table table);
    Value(ObjectRef object);
    Value(EntityId entity);

    // Out of line, since every file would otherwise compile its own copy of the variant's machinery.
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();
    bool operator==(const Value& other) const;

    /// Null unless it holds exactly this one of Data's types.
    template <class T>
    [[nodiscard]] const T* get() const {
        return std::get_if<T>(&data_);
    }
    template <class T>
    T* get() {
        return std::get_if<T>(&data_);
    }
    [[nodiscard]] bool is_null() const { return data_.index() == 0; }
    /// An integer or a real number.
    [[nodiscard]] std::optional<double> number() const;

    // Forgiving accessors: what is absent, or of another type, reads as null, empty or the fallback.
    [[nodiscard]] const Value& operator[](std::string_view key) const;
    [[nodiscard]] const Value& at(std::size_t index) const;
    [[nodiscard]] const List& list() const;
    [[nodiscard]] const Table& table() const;
    [[nodiscard]] const std::string& text() const;
    [[nodiscard]] double number_or(double fallback) const { return number().value_or(fallback); }

    /// The entry under `key`, added as null if it is new. What is not a table becomes one.
    Value& entry(std::string_view key);
    void erase(std::string_view key);

    /// For messages: "the text 'abc'", "a list".
    [[nodiscard]] std::string describe() const;

private:
    explicit Value(Data data);
    Data data_;
};

/// A script's function, which C++ may keep and call later.
struct Callback : Object {
    virtual Result<Value> call(const Value::List& arguments = {}) = 0;
};

}  // namespace chamfer
