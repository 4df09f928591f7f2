#pragma once

#include <cstring>
#include <functional>
#include <map>

#include "net/link.hpp"
#include "reflect/value.hpp"

// Numbers, text and Values as bytes on a link. Whole numbers take seven bits a byte; the rest is little-endian.
namespace chamfer::sim::together {

using net::ByteSpan;

inline constexpr int max_packed_depth = 64;
/// In one message or shown value.
inline constexpr std::size_t max_packed_values = 1UZ << 18;

/// Objects that go by these names instead of their own.
using ObjectNames = std::map<const Object*, std::string>;

class Packer {
public:
    Bytes bytes;
    const ObjectNames* names = nullptr;

    Packer& byte(std::uint8_t one);
    Packer& number(std::uint64_t whole);
    Packer& integer(std::int64_t whole);
    Packer& place(const IVec3& cell);
    Packer& raw(ByteSpan more);
    /// With its length.
    Packer& block(ByteSpan more);
    Packer& text(std::string_view letters);
    template <class T>
    Packer& plain(const T& data) {
        return raw({reinterpret_cast<const std::uint8_t*>(&data), sizeof data});
    }
    /// An object goes as `pack_object` has it.
    Packer& value(const Value& data);
    /// What turns `before` into `after`.
    Packer& patch(const Value& before, const Value& after);
};

/// It believes nothing. After the first thing that is wrong it gives zeros, and is no longer sound.
class Unpacker {
public:
    explicit Unpacker(ByteSpan bytes) : left_(bytes) {}

    /// Without it, an object is wrong.
    std::function<Value(Unpacker&)> read_object;

    [[nodiscard]] bool is_sound() const { return is_sound_; }
    [[nodiscard]] std::size_t left() const { return left_.size(); }
    /// Gives whether it is still sound.
    bool expect(bool is_right);

    std::uint8_t byte() { return plain<std::uint8_t>(); }
    std::uint64_t number(std::uint64_t most = 1ULL << 53);
    std::int64_t integer(std::int64_t most);
    IVec3 place(int most);
    ByteSpan raw(std::size_t count);
    ByteSpan block() { return raw(number()); }
    std::string text();
    template <class T>
    T plain() {
        T data{};
        if (const ByteSpan bytes = raw(sizeof data); is_sound_)
            std::memcpy(static_cast<void*>(&data), bytes.data(), sizeof data);
        return data;
    }
    /// Floats or doubles, none further from zero than `most`.
    template <class T>
    T bounded(double most) {
        const T data = plain<T>();
        if constexpr (std::is_floating_point_v<T>)
            expect(std::abs(data) <= most);
        else
            for (int i = 0; i < T::length(); ++i) expect(std::abs(data[i]) <= most);
        return is_sound_ ? data : T();
    }
    /// Of length 1.
    Quat turn();
    Value value();
    void patch(Value& target);

private:
    Value part(int depth);
    void patch_part(Value& target, int depth);

    ByteSpan left_;
    std::size_t values_ = 0;
    int open_values_ = 0;
    bool is_sound_ = true;
};

/// Refuses what a save could not hold, or an `Unpacker` would not take.
Result<> check_plain(const Value& data);
/// In objects.cpp. Null if it cannot travel.
void pack_object(Packer& out, const ObjectRef& object);

}  // namespace chamfer::sim::together
