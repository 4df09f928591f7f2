#pragma once

#include "voxel/mesh/job.hpp"

namespace chamfer::voxel {

/// Finds the faces that split cells have a part in: their cuts, their sides, and the sides of cubes that touch them.
class CutFaces {
public:
    void find(const MeshJob& job);
    /// Each is one cell wide.
    [[nodiscard]] std::span<const Face> of(int pass, int direction) const { return faces_[pass][direction]; }
    [[nodiscard]] bool empty() const { return !used_; }

private:
    /// A byte of eighths for each side.
    using SideMasks = std::uint64_t;

    struct Cut {
        Face face;
        std::vector<Face>* list;
    };
    /// What is known of a palette entry.
    struct Entry {
        SideMasks blocks = 0;  ///< What its opaque parts cover.
        SideMasks clear = 0;   ///< What its see-through parts cover.
        std::uint16_t screen = 0;
        std::uint16_t cut_count = 0;
        std::uint32_t first_cut = 0;
        int run_axis = 3;  ///< Along which equal cuts in a row are one face; 3 for none.
        /// If all that it has is one opaque cube or part: each side's face, and then as a gable. Made when needed.
        bool is_simple = false;
        std::array<std::array<Face, 2>, side_count> looks{};
    };
    /// A listed cell with sides to look into.
    struct Odd {
        SideMasks open;    ///< What no opaque neighbour hides of it.
        SideMasks facing;  ///< What it does not hide of the cubes beside it.
        std::uint16_t index, entry;
    };

    void study_palette(const MeshJob& job);
    void read_border(const MeshJob& job, int side);
    void find_cuts(const MeshJob& job, std::size_t count);
    void find_sides(const MeshJob& job, std::size_t count, Slabs slabs);
    void add_own_sides(const MeshJob& job, int side, std::span<const Odd> odd);
    void add_cubes_beside(const MeshJob& job, int side, std::span<const Odd> odd);
    void add_simple(const MeshJob& job, int index, int side, Eighths eighths, int entry);
    void add_between(const MeshJob& job, int index, int side, Cell own, Cell next, bool on_border);
    void add_side(const MeshJob& job, int index, int side, Eighths eighths, Cell cell, Half half);

    std::array<std::array<std::vector<Face>, direction_count>, 3> faces_;
    bool used_ = false;
    std::vector<Entry> known_;
    std::vector<Cut> cuts_;
    /// What each split cell in and beside the chunk hides, as a place in a table. All is 0 between chunks.
    Padded<std::uint16_t> screens_{};
    std::vector<int> screened_border_;
    /// For each side, the cells that have an opaque cube there; and those that have any cube.
    std::array<BitPlane, side_count> by_opaque_, by_cube_;
    BitPlane opaque_scratch_, scratch_;
    std::array<std::uint16_t, chunk_cells + 8> indices_, entries_, picked_, beside_, entries_beside_;
    std::array<std::uint8_t, chunk_cells> run_lengths_{};
    std::vector<Odd> odd_;
};

}  // namespace chamfer::voxel
