#include "core/steady_memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <new>
#include <utility>

namespace chamfer {
namespace {

constexpr std::size_t steady_page_bytes = 1UZ << 20;

/// At the address wished for if that is free, else anywhere. Null if there is no memory.
void* map_page(std::uintptr_t wish) {
    void* page =
        mmap(std::bit_cast<void*>(wish), steady_page_bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return page != MAP_FAILED ? page : nullptr;
}

}  // namespace

SteadyMemory::~SteadyMemory() {
    for (void* page : pages_) munmap(page, steady_page_bytes);
}

bool SteadyMemory::add_page() {
    constexpr std::uintptr_t period = 1ULL << 32;
    constexpr std::uintptr_t most_tries = 2048;
    const std::uintptr_t ending = pages_.size() * steady_page_bytes % period;
    const auto address = [](void* page) { return std::bit_cast<std::uintptr_t>(page); };
    void* page = map_page(pages_.empty() ? 0 : address(pages_.back()) + steady_page_bytes);
    // The system maps downwards, so there is room below wherever it has chosen.
    const std::uintptr_t periods = address(page) / period;
    for (std::uintptr_t down = 1; page && address(page) % period != ending && down < std::min(periods, most_tries);
         ++down) {
        munmap(page, steady_page_bytes);
        page = map_page((periods - down) * period + ending);
    }
    if (page == nullptr) return false;
    unused_ = static_cast<char*>(pages_.emplace_back(page));
    unused_bytes_ = steady_page_bytes;
    return true;
}

void* SteadyMemory::take(std::size_t bytes) {
    const std::size_t grains = (bytes + grain - 1) / grain;
    if (Spare*& spare = spares_[grains]) return std::exchange(spare, spare->next);
    if (unused_bytes_ < grains * grain && !add_page()) return nullptr;
    unused_bytes_ -= grains * grain;
    return std::exchange(unused_, unused_ + grains * grain);
}

void SteadyMemory::give_back(void* block, std::size_t bytes) {
    Spare*& spare = spares_[(bytes + grain - 1) / grain];
    spare = new (block) Spare{spare};
}

}  // namespace chamfer
