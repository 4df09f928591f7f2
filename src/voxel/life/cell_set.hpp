#pragma once

#include "voxel/world.hpp"

namespace chamfer::voxel {

/// Some of the cells of one chunk. Going through it costs what it holds, and while it is empty it takes no memory.
class CellSet {
public:
    [[nodiscard]] bool empty() const { return words_.empty(); }

    void add_row(int row, std::uint32_t cells) {
        if (words_.empty()) words_.resize(chunk_rows + chunk_size);
        words_[row] |= cells;
        words_[chunk_rows + row / chunk_size] |= 1U << row % chunk_size;
    }
    void add(const CellBox& local) {
        const std::uint32_t cells = ~0U >> (chunk_size - local.size().x) << local.min.x;
        for (int y = local.min.y; y <= local.max.y; ++y)
            for (int z = local.min.z; z <= local.max.z; ++z) add_row(row_of({0, y, z}), cells);
    }

    /// Calls `visit(row, cells)`.
    void each_row(const auto& visit) const {
        for (int y = 0; y < chunk_size && !empty(); ++y)
            for (std::uint32_t left = words_[chunk_rows + y]; left != 0; left &= left - 1) {
                const int row = y * chunk_size + std::countr_zero(left);
                visit(row, words_[row]);
            }
    }
    /// Calls `visit(cell)` in `PositionOrder`, with the cells as they lie in this chunk of the world.
    void each(const IVec3& chunk, const auto& visit) const {
        each_row([&](int row, std::uint32_t cells) {
            for (; cells != 0; cells &= cells - 1)
                visit(chunk * chunk_size + IVec3(std::countr_zero(cells), row / chunk_size, row % chunk_size));
        });
    }
    void keep_if(const IVec3& chunk, const auto& stays) {
        std::exchange(*this, {}).each(chunk, [&](const IVec3& at) {
            if (stays(at)) add({within_chunk(at), within_chunk(at)});
        });
    }

private:
    /// As a `BitPlane`, and then for each layer a bit for each row that has any.
    std::vector<std::uint32_t> words_;
};

/// Calls `visit(chunk, local)` for each chunk's part of a box. It names a chunk's first copy in a world that wraps, and
/// leaves out what is beyond the world.
void each_chunk_part(const CellBox& box, const IVec3& period, const auto& visit) {
    chunks_of(box).each([&](const IVec3& position) {
        IVec3 own = position;
        for (int axis = 0; axis < 3; ++axis) {
            if (period[axis] > 0)
                own[axis] = floor_mod(position[axis], period[axis] / chunk_size);
            else if (own[axis] < world_cells.min[axis] >> 5 || own[axis] > world_cells.max[axis] >> 5)
                return;
        }
        visit(own, box.intersection(cells_of(position)).moved(-position * chunk_size));
    });
}

/// Tells, by their palettes, which chunks may hold some materials. It remembers, so it is for between two edits.
class PaletteTest {
public:
    PaletteTest(const World& world, std::function<bool(MaterialId)> is_wanted)
        : world_(world), is_wanted_(std::move(is_wanted)) {}

    bool may_be_in(const IVec3& chunk) {
        if (chunk == last_) return last_answer_;
        const auto [known, is_new] = known_.try_emplace(last_ = chunk);
        if (is_new)
            known->second = std::ranges::any_of(world_.chunk(chunk)->palette(), [&](Cell cell) {
                return is_wanted_(cell.a()) || is_wanted_(cell.b());
            });
        return last_answer_ = known->second;
    }
    bool may_be_in(const CellBox& cells) {
        bool any = false;
        chunks_of(cells).each([&](const IVec3& chunk) { any = any || may_be_in(chunk); });
        return any;
    }

private:
    const World& world_;
    std::function<bool(MaterialId)> is_wanted_;
    std::unordered_map<IVec3, bool, PositionHash> known_;
    IVec3 last_{INT32_MAX};
    bool last_answer_ = false;
};

}  // namespace chamfer::voxel
