#pragma once

#include <array>
#include <cstdlib>
#include <utility>

namespace chamfer::script::lua {

/// The C library's memory, with freed small blocks kept for the next use. Scripts make and drop tables and vectors by
/// the ten thousand in a frame, which is far more than the C library keeps at hand.
class SpareBlocks {
public:
    SpareBlocks() = default;
    SpareBlocks(const SpareBlocks&) = delete;
    SpareBlocks& operator=(const SpareBlocks&) = delete;
    ~SpareBlocks() {
        for (Spare* spare : lists_)
            while (spare != nullptr) std::free(std::exchange(spare, spare->next));
    }

    /// As `realloc`, for a size above 0.
    void* resize(void* block, std::size_t size) {
        const std::size_t list = list_for(size);
        if (list >= lists_.size()) return std::realloc(block, size);
        if (block != nullptr || lists_[list] == nullptr) return std::realloc(block, size_in(list));
        bytes_ -= size_in(list);
        return std::exchange(lists_[list], lists_[list]->next);
    }

    void release(void* block, std::size_t size) {
        const std::size_t list = list_for(size);
        if (block == nullptr || list >= lists_.size() || bytes_ > most_bytes) return std::free(block);
        bytes_ += size_in(list);
        lists_[list] = new (block) Spare{lists_[list]};
    }

private:
    struct Spare {
        Spare* next;
    };
    static constexpr std::size_t most_bytes = 16 << 20;

    // The sizes that the C library rounds up to anyway.
    static std::size_t list_for(std::size_t size) { return (size + 7) / 16; }
    static std::size_t size_in(std::size_t list) { return list * 16 + 8; }

    std::array<Spare*, 16> lists_{};
    std::size_t bytes_ = 0;
};

}  // namespace chamfer::script::lua
