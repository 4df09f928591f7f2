#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace chamfer {

/// Small blocks whose addresses end in the same 32 bits in every run that takes and gives back the same sizes in the
/// same order. Where the system will not map memory as asked, they are merely blocks.
class SteadyMemory {
public:
    static constexpr std::size_t max_block_bytes = 4096;

    SteadyMemory() = default;
    SteadyMemory(const SteadyMemory&) = delete;
    SteadyMemory& operator=(const SteadyMemory&) = delete;
    ~SteadyMemory();

    /// Null if there is no memory left.
    void* take(std::size_t bytes);
    void give_back(void* block, std::size_t bytes);

private:
    struct Spare {
        Spare* next;
    };
    static constexpr std::size_t grain = alignof(std::max_align_t);

    bool add_page();

    std::array<Spare*, max_block_bytes / grain + 1> spares_{};  ///< By size.
    std::vector<void*> pages_;
    char* unused_ = nullptr;
    std::size_t unused_bytes_ = 0;
};

}  // namespace chamfer
