#pragma once

#include <cstdint>

#include "core/error.hpp"
#include "core/math.hpp"
#include "voxel/shape_rows.hpp"

namespace chamfer::voxel {

/// A place in the world's material table.
using MaterialId = std::uint16_t;
inline constexpr MaterialId air = 0;
inline constexpr int max_materials = 4095;
inline constexpr int rotation_count = 24;
inline constexpr int max_state = 255;

/// One of the two parts of a cell.
enum class Half : std::uint8_t { a, b };
constexpr auto choices(Half /*which*/) {
    return std::array{"a", "b"};
}
inline constexpr std::array both_halves{Half::a, Half::b};
constexpr Half other(Half half) {
    return half == Half::a ? Half::b : Half::a;
}

/// Cell (x, y, z) fills [x, x+1] x [y, y+1] x [z, z+1] with two parts, each of a material or of air. The cut between
/// them has a shape and a rotation. B has a state of its own only where its material differs from A's.
class Cell {
public:
    constexpr Cell() = default;
    constexpr Cell(MaterialId a, MaterialId b, int rotation = 0, CellShape shape = CellShape::prism, int state = 0,
                   int state_b = 0) {
        if (a == air && b == air) return;
        const std::uint32_t low = a | b << 12 | rotation << 24 | static_cast<std::uint32_t>(shape) << 29;
        bits_ = low | static_cast<std::uint64_t>(state | (a == b ? 0 : state_b << 8)) << 32;
    }
    static constexpr Cell cube(MaterialId material, int state = 0) {
        return {material, material, 0, CellShape::prism, state};
    }

    [[nodiscard]] constexpr MaterialId a() const { return bits_ & 0xfff; }
    [[nodiscard]] constexpr MaterialId b() const { return bits_ >> 12 & 0xfff; }
    [[nodiscard]] constexpr MaterialId material(Half half) const { return half == Half::a ? a() : b(); }
    [[nodiscard]] constexpr int rotation() const { return static_cast<int>(bits_ >> 24 & 31); }
    [[nodiscard]] constexpr CellShape shape() const { return static_cast<CellShape>(bits_ >> 29 & 7); }
    [[nodiscard]] constexpr int state() const { return static_cast<int>(bits_ >> 32 & 255); }
    [[nodiscard]] constexpr int state_b() const { return static_cast<int>(bits_ >> 40); }
    [[nodiscard]] constexpr int state_of(Half half) const { return half == Half::b && split() ? state_b() : state(); }
    [[nodiscard]] constexpr bool empty() const { return bits_ == 0; }
    /// Whether its parts' materials differ.
    [[nodiscard]] constexpr bool split() const { return a() != b(); }
    /// Of 48 at most. They are for this run only, since materials are numbered as they are declared.
    [[nodiscard]] constexpr std::uint64_t bits() const { return bits_; }

    /// A part that is given another material starts at state 0.
    [[nodiscard]] constexpr Cell with(Half half, MaterialId id) const {
        if (id == material(half)) return *this;
        if (half == Half::b) return {a(), id, rotation(), shape(), a() == air ? 0 : state()};
        return {id, b(), rotation(), shape(), id == b() ? state_b() : 0, state_of(Half::b)};
    }
    [[nodiscard]] constexpr Cell with_materials(MaterialId of_a, MaterialId of_b) const {
        return {of_a, of_b, rotation(), shape(), state(), state_of(Half::b)};
    }
    [[nodiscard]] constexpr Cell with_rotation(int turned) const {
        return {a(), b(), turned, shape(), state(), state_b()};
    }
    [[nodiscard]] constexpr Cell with_state(Half half, int given) const {
        const bool own = half == Half::b && split();
        return {a(), b(), rotation(), shape(), own ? state() : given, own ? given : state_b()};
    }
    constexpr auto operator<=>(const Cell&) const = default;

private:
    std::uint64_t bits_ = 0;
};

/// The cells from `min` to `max`, both included. The default one is empty.
struct CellBox {
    IVec3 min{0};
    IVec3 max{-1};

    static CellBox between(const IVec3& one, const IVec3& another) {
        return {glm::min(one, another), glm::max(one, another)};
    }
    [[nodiscard]] IVec3 size() const { return max - min + 1; }
    [[nodiscard]] bool empty() const { return max.x < min.x || max.y < min.y || max.z < min.z; }
    /// No more than 2^62, which the whole world's would be.
    [[nodiscard]] std::int64_t volume() const {
        const glm::dvec3 sides = size();
        return empty() ? 0 : static_cast<std::int64_t>(std::min(sides.x * sides.y * sides.z, 0x1p62));
    }
    [[nodiscard]] bool contains(const IVec3& p) const {
        return p.x >= min.x && p.y >= min.y && p.z >= min.z && p.x <= max.x && p.y <= max.y && p.z <= max.z;
    }
    [[nodiscard]] CellBox grown(int cells) const { return {min - cells, max + cells}; }
    [[nodiscard]] CellBox moved(const IVec3& by) const { return {min + by, max + by}; }
    [[nodiscard]] CellBox intersection(const CellBox& box) const {
        return {glm::max(min, box.min), glm::min(max, box.max)};
    }
    /// The smallest box round both.
    [[nodiscard]] CellBox joined(const CellBox& box) const {
        if (empty() || box.empty()) return empty() ? box : *this;
        return {glm::min(min, box.min), glm::max(max, box.max)};
    }
    bool operator==(const CellBox&) const = default;

    /// Calls `visit(position)` with x running fastest, then z.
    template <class Visit>
    void each(const Visit& visit) const {
        for (int y = min.y; y <= max.y; ++y)
            for (int z = min.z; z <= max.z; ++z)
                for (int x = min.x; x <= max.x; ++x) visit(IVec3(x, y, z));
    }
    /// The same, until `visit` fails.
    template <class Visit>
    Result<> try_each(const Visit& visit) const {
        for (int y = min.y; y <= max.y; ++y)
            for (int z = min.z; z <= max.z; ++z)
                for (int x = min.x; x <= max.x; ++x) TRY(visit(IVec3(x, y, z)));
        return {};
    }
};

/// For maps by position: by y, then z, then x.
struct PositionOrder {
    bool operator()(const IVec3& p, const IVec3& q) const { return std::tie(p.y, p.z, p.x) < std::tie(q.y, q.z, q.x); }
};

struct PositionHash {
    std::size_t operator()(const IVec3& p) const { return p.x * 73856093UZ + p.y * 19349663UZ + p.z * 83492791UZ; }
};

}  // namespace chamfer::voxel
