#pragma once

#include <deque>
#include <list>
#include <unordered_map>

#include "reflect/value.hpp"
#include "voxel/chunk.hpp"

namespace chamfer::voxel {

// Where the world wraps, these name the copy of a cell from 0 to the period.

/// Every cell of the box was `before` and is now `after`, which differs.
struct CellsChanged {
    CellBox box;
    Cell before, after;
};

struct DataChanged {
    IVec3 cell;
    Value before, after;
    bool dropped = false;  ///< It went because the cell's materials were replaced.
};

/// All cells, data and records have been cleared, or else replaced by saved ones.
struct Restarted {
    bool cleared = false;
};

/// Any cell may be or act differently, through another generator, wrap or material. Edits and data stay.
struct Regenerated {};

using Change = std::variant<CellsChanged, DataChanged, Restarted, Regenerated>;

/// Where cells may have changed since some revision.
struct WorldChanges {
    std::uint64_t revision = 0;  ///< To ask with next time.
    bool everything = false;     ///< A `Restarted` or a `Regenerated`.
    std::vector<CellBox> boxes;  ///< Where the world wraps, one copy of each.
};

/// What the edits did to a world, for everything that reacts to them. It belongs to the thread that edits.
///
/// A cache asks `changes_since` whenever it likes, and learns where to look again. What needs each change follows the
/// journal, and changes are only written out while something does.
class Journal {
public:
    struct Interest {
        bool cells = false;
        bool data = false;
    };

    class Reader {
    public:
        /// In order, each once. They pile up until they are taken.
        std::vector<Change> take() { return std::exchange(changes_, {}); }
        /// The same, for one that takes many at each step: the two lists swap their memory, and need no more.
        void take(std::vector<Change>& into) {
            into.clear();
            into.swap(changes_);
        }

    private:
        friend class Journal;
        std::vector<Change> changes_;
    };

    /// From now until the reader is dropped. `Restarted` and `Regenerated` reach every reader.
    std::shared_ptr<Reader> follow(Interest interest) const;

    /// Goes up with every change to cells.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// The latest boxes are the edits' own; before those, there is one round all that began in a chunk. Replays hash
    /// them, so their order and extent must stay as they are.
    [[nodiscard]] WorldChanges changes_since(std::uint64_t revision) const { return since(revision, true); }
    /// The same, but it may leave out where clear liquid has only moved, which neither light nor bodies meet.
    [[nodiscard]] WorldChanges solid_changes_since(std::uint64_t revision) const { return since(revision, false); }

    // For the world.
    [[nodiscard]] bool wants_cells() const;
    void append(const Change& change);
    /// `to_canonical` moves the box's lowest corner into the first copy of a wrapped world.
    void note_box(const CellBox& box, const IVec3& to_canonical, bool only_clear_liquid = false);

private:
    struct EditedBox {
        std::uint64_t revision = 0;
        CellBox box;
        IVec3 to_canonical;
        std::uint64_t solid_revision = 0;  ///< Of the latest change in it that was more than clear liquid.
    };
    struct Follower {
        Interest interest;
        std::weak_ptr<Reader> reader;
    };

    [[nodiscard]] WorldChanges since(std::uint64_t revision, bool with_clear_liquid) const;

    mutable std::vector<Follower> followers_;
    std::uint64_t revision_ = 0;
    std::uint64_t everything_at_ = 0;
    std::deque<EditedBox> recent_;
    std::list<EditedBox> older_;  ///< One for each chunk, the latest last.
    std::unordered_map<IVec3, std::list<EditedBox>::iterator, PositionHash> older_by_chunk_;
};

}  // namespace chamfer::voxel
