#include "voxel/chunk.hpp"

#include <cassert>

#include "core/simd.hpp"

namespace chamfer::voxel {
namespace {

bool is_cube(Cell cell) {
    return !cell.empty() && !cell.split();
}
std::size_t planes_for(std::size_t entries) {
    return std::bit_width(entries - 1);
}
void assign(std::uint32_t& row, std::uint32_t cells, bool on) {
    row = (row & ~cells) | (cells & -static_cast<std::uint32_t>(on));
}

std::uint32_t find_in_row(const Cell* row, Cell cell) {
    using Cells = simd::Lanes<std::uint64_t, 4>;
    std::uint32_t alike = 0;
    for (int x = 0; x < chunk_size; x += 4)
        alike |= simd::bits_of<Cells>(simd::load<Cells>(row + x) == simd::splat<Cells>(cell.bits())) << x;
    return alike;
}

/// The places of cells in a palette that is being made. It is not asked for the first.
class PaletteIndex {
public:
    explicit PaletteIndex(std::vector<Cell>& palette) : palette_(palette) {}

    unsigned find_or_add(Cell cell) {
        std::uint16_t& guess = recent_[cell.bits() * 0x9e3779b97f4a7c15 >> 56];
        if (palette_[guess] == cell) return guess;
        const auto [found, is_new] = all_.try_emplace(cell.bits(), palette_.size());
        if (is_new) palette_.push_back(cell);
        return guess = found->second;
    }

private:
    std::vector<Cell>& palette_;
    std::array<std::uint16_t, 256> recent_{};
    std::unordered_map<std::uint64_t, std::uint16_t> all_;
};

}  // namespace

Chunk::Chunk(Cell everywhere) : palette_{everywhere} {}

Chunk::Chunk(std::span<const Cell> cells) : palette_{cells[0]} {
    assert(cells.size() == chunk_cells);
    if (std::memcmp(&cells[0], &cells[1], cells.size_bytes() - sizeof(Cell)) == 0) return;
    PaletteIndex entries(palette_);
    BitPlane cubes{}, splits{};
    for (int row = 0; row < chunk_rows; ++row) {
        const Cell* in_row = &cells[row * chunk_size];
        for (std::uint32_t left = ~0U; left != 0;) {
            const Cell cell = in_row[std::countr_zero(left)];
            const std::uint32_t alike = find_in_row(in_row, cell);
            left &= ~alike;
            if (!cell.empty()) (cell.split() ? splits : cubes)[row] |= alike;
            if (cell == palette_[0]) continue;
            unsigned entry = entries.find_or_add(cell);
            if (entry >> planes_.size() != 0) planes_.emplace_back();
            for (; entry != 0; entry &= entry - 1) planes_[std::countr_zero(entry)][row] |= alike;
        }
    }
    planes_.shrink_to_fit();
    kinds_ = std::ranges::any_of(palette_, &Cell::split) ? std::vector{cubes, splits} : std::vector{cubes};
}

std::shared_ptr<Chunk> Chunk::from_planes(std::vector<Cell> palette, std::vector<BitPlane> planes) {
    if (palette.empty() || planes.size() != planes_for(palette.size())) return nullptr;
    const std::size_t last = palette.size() - 1;
    for (int row = 0; row < chunk_rows; ++row) {
        std::uint32_t past_last = 0;
        for (std::size_t bit = 0; bit < planes.size(); ++bit)
            past_last = last >> bit & 1 ? past_last & planes[bit][row] : past_last | planes[bit][row];
        if (past_last != 0) return nullptr;
    }
    auto chunk = std::make_shared<Chunk>();
    chunk->palette_ = std::move(palette);
    chunk->planes_ = std::move(planes);
    chunk->find_kinds();
    return chunk;
}

void Chunk::find_kinds() {
    if (uniform()) return;
    kinds_.assign(std::ranges::any_of(palette_, &Cell::split) ? 2 : 1, no_cells);
    for (int row = 0; row < chunk_rows; ++row)
        for (std::uint32_t left = ~0U; left != 0;) {
            const int entry = entry_at(row, std::countr_zero(left));
            const std::uint32_t alike = matches(row, entry);
            if (!palette_[entry].empty()) kinds_[palette_[entry].split() ? 1 : 0][row] |= alike;
            left &= ~alike;
        }
}

void Chunk::unpack(std::span<Cell> cells) const {
    assert(cells.size() == chunk_cells);
    for (int row = 0; row < chunk_rows; ++row) {
        std::array<std::uint32_t, chunk_size> entries{};
        for (std::size_t bit = 0; bit < planes_.size(); ++bit)
            for (int x = 0; x < chunk_size; ++x) entries[x] |= (planes_[bit][row] >> x & 1) << bit;
        for (int x = 0; x < chunk_size; ++x) cells[row * chunk_size + x] = palette_[entries[x]];
    }
}

int Chunk::entry_for(Cell cell) {
    if (const auto known = std::ranges::find(palette_, cell); known != palette_.end())
        return static_cast<int>(known - palette_.begin());
    // Before taking another plane, a large palette drops the cells that have been overwritten.
    if (palette_.size() >= 256 && std::has_single_bit(palette_.size())) {
        std::vector<Cell> cells(chunk_cells);
        unpack(cells);
        Chunk compact(cells);
        compact.revision = revision;
        if (compact.palette_.size() < palette_.size() * 3 / 4) *this = std::move(compact);
    }
    if (uniform()) kinds_ = palette_[0].split() ? std::vector{no_cells, all_cells} : std::vector{cubes()};
    if (cell.split()) kinds_.resize(2);
    palette_.push_back(cell);
    planes_.resize(planes_for(palette_.size()));
    return static_cast<int>(palette_.size()) - 1;
}

void Chunk::write(int row, std::uint32_t cells, int entry) {
    // Planes lie far apart, and a vector loop over them is slower.
#pragma clang loop vectorize(disable) unroll(disable)
    for (std::size_t bit = 0; bit < planes_.size(); ++bit) assign(planes_[bit][row], cells, entry >> bit & 1);
    if (!kinds_.empty()) assign(kinds_[0][row], cells, is_cube(palette_[entry]));
    if (kinds_.size() > 1) assign(kinds_[1][row], cells, palette_[entry].split());
}

void Chunk::set(const IVec3& local, Cell cell) {
    write(row_of(local), 1U << local.x, entry_for(cell));
}

void Chunk::fill(const CellBox& local, Cell cell) {
    const int entry = entry_for(cell);
    const std::uint32_t cells = ~0U >> (chunk_size - local.size().x) << local.min.x;
    for (int y = local.min.y; y <= local.max.y; ++y)
        for (int z = local.min.z; z <= local.max.z; ++z) write(row_of({0, y, z}), cells, entry);
}

const BitPlane& Chunk::cubes() const {
    if (uniform()) return is_cube(palette_[0]) ? all_cells : no_cells;
    return kinds_[0];
}

const BitPlane& Chunk::splits() const {
    if (uniform()) return palette_[0].split() ? all_cells : no_cells;
    return kinds_.size() > 1 ? kinds_[1] : no_cells;
}

std::size_t Chunk::bytes() const {
    return sizeof(Chunk) + palette_.size() * sizeof(Cell) + (planes_.size() + kinds_.size()) * sizeof(BitPlane);
}

}  // namespace chamfer::voxel
