#include "voxel/life/chances.hpp"

#include "core/hash.hpp"
#include "voxel/mesh/select.hpp"

namespace chamfer::voxel {
namespace {

/// Takes the numbers below `count` to themselves in another order, so that a step picks no cell twice.
std::uint32_t shuffled(std::uint32_t number, std::uint32_t count, std::uint64_t dice) {
    const int bits = std::bit_width(count - 1);
    const std::uint32_t mask = (1U << bits) - 1;
    do {
        for (int round = 0; round < 3; ++round) {
            number = (number + static_cast<std::uint32_t>(dice >> 16 * round)) * 0x9e3779b1U & mask;
            number ^= number >> (bits + 1) / 2;
        }
    } while (number >= count);
    return number;
}

}  // namespace

void Chances::wake(const IVec3& chunk) {
    newcomers_.push_back(chunk);
}

void Chances::sleep(const IVec3& chunk) {
    living_.erase(chunk);
    outdated_.erase(chunk);
    stands_.erase(chunk);
}

void Chances::note_change(const CellsChanged& change) {
    const auto differs = [&](Cell cell, Cell other_cell) {
        return std::ranges::any_of(both_halves, [&](Half half) {
            const MaterialId id = cell.material(half);
            return id != other_cell.a() && id != other_cell.b() && rules_.has(id, Hook::random);
        });
    };
    if (!differs(change.before, change.after) && !differs(change.after, change.before)) return;
    if (const IVec3 chunk = chunk_of(change.box.min); living_.contains(chunk)) outdated_.insert(chunk);
}

void Chances::outdate_all() {
    outdated_ = living_;
}

void Chances::forget() {
    living_.clear();
    outdated_.clear();
    newcomers_.clear();
    stands_.clear();
}

bool Chances::ready() const {
    if (rules_.having(Hook::random).empty()) return true;
    bool are_there = true;
    for (const IVec3& chunk : outdated_) are_there = world_.ready_chunk(chunk) && are_there;
    return are_there;
}

void Chances::survey(const IVec3& chunk) {
    std::vector<Stand> stands;
    BitPlane scratch;
    ChunkPtr cells;
    for (const MaterialId id : rules_.having(Hook::random)) {
        if (!cells) cells = world_.chunk(chunk);
        const BitPlane& plane =
            select_cells(*cells, scratch, [&](Cell cell) { return cell.a() == id || cell.b() == id; });
        if (&plane == &no_cells) continue;
        Stand stand{id, mix(hash_text((*world_.materials())[id].name), mix(mix(chunk.x, chunk.y), chunk.z))};
        for (int row = 0; row < chunk_rows; ++row)
            if (plane[row] != 0) stand.rows.push_back({row, plane[row]});
        const double chance = std::min(1 / (rules_.every_s(id) * steps_per_second), 1.0);
        stand.picks_a_step = chance * static_cast<double>(stand.rows.size() * chunk_size);
        if (!stand.rows.empty()) stands.push_back(std::move(stand));
    }
    if (stands.empty())
        stands_.erase(chunk);
    else
        stands_[chunk] = std::move(stands);
}

std::vector<Chances::Pick> Chances::pick(std::uint64_t seed) {
    for (const IVec3& chunk : outdated_) survey(chunk);
    outdated_ = {newcomers_.begin(), newcomers_.end()};
    living_.insert(newcomers_.begin(), newcomers_.end());
    newcomers_.clear();

    std::vector<Pick> picks;
    for (const auto& [chunk, stands] : stands_)
        for (const Stand& stand : stands) {
            const std::uint64_t dice = mix(seed ^ stand.seed);
            const auto slots = static_cast<std::uint32_t>(stand.rows.size() * chunk_size);
            const double rounding = static_cast<double>(dice >> 12) * 0x1p-52;
            const auto count = std::min(static_cast<std::uint32_t>(stand.picks_a_step + rounding), slots);
            for (std::uint32_t i = 0; i < count; ++i) {
                const std::uint32_t slot = shuffled(i, slots, mix(dice));
                const auto& [row, cells] = stand.rows[slot / chunk_size];
                if (const int x = static_cast<int>(slot % chunk_size); cells >> x & 1)
                    picks.push_back({chunk * chunk_size + cell_of_index(row * chunk_size + x), stand.material});
            }
        }
    return picks;
}

}  // namespace chamfer::voxel
