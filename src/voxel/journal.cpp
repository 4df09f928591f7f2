#include "voxel/journal.hpp"

namespace chamfer::voxel {
namespace {

constexpr std::size_t max_recent_boxes = 512;

}  // namespace

std::shared_ptr<Journal::Reader> Journal::follow(Interest interest) const {
    std::erase_if(followers_, [](const Follower& follower) { return follower.reader.expired(); });
    auto reader = std::make_shared<Reader>();
    followers_.push_back({interest, reader});
    return reader;
}

bool Journal::wants_cells() const {
    return std::ranges::any_of(
        followers_, [](const Follower& follower) { return follower.interest.cells && !follower.reader.expired(); });
}

void Journal::append(const Change& change) {
    const bool everything = std::holds_alternative<Restarted>(change) || std::holds_alternative<Regenerated>(change);
    for (const auto& [interest, held] : followers_) {
        if (!everything && !(std::holds_alternative<CellsChanged>(change) ? interest.cells : interest.data)) continue;
        if (const std::shared_ptr<Reader> reader = held.lock()) reader->changes_.push_back(change);
    }
    if (!everything) return;
    everything_at_ = ++revision_;
    recent_.clear();
    older_.clear();
    older_by_chunk_.clear();
}

void Journal::note_box(const CellBox& box, const IVec3& to_canonical, bool only_clear_liquid) {
    ++revision_;
    recent_.push_back({revision_, box, to_canonical, only_clear_liquid ? 0 : revision_});
    if (recent_.size() <= max_recent_boxes) return;
    const CellBox oldest = recent_.front().box.moved(recent_.front().to_canonical);
    auto& entry = older_by_chunk_.try_emplace(chunk_of(oldest.min), older_.end()).first->second;
    if (entry == older_.end())
        entry = older_.emplace(older_.end());
    else
        older_.splice(older_.end(), older_, entry);
    *entry = {recent_.front().revision, entry->box.joined(oldest), IVec3(0),
              std::max(entry->solid_revision, recent_.front().solid_revision)};
    recent_.pop_front();
}

WorldChanges Journal::since(std::uint64_t revision, bool with_clear_liquid) const {
    WorldChanges changes{.revision = revision_, .everything = revision < everything_at_};
    if (changes.everything) return changes;
    for (auto entry = older_.rbegin(); entry != older_.rend() && entry->revision > revision; ++entry)
        if (with_clear_liquid || entry->solid_revision > revision) changes.boxes.push_back(entry->box);
    std::ranges::sort(changes.boxes, PositionOrder(), [](const CellBox& box) { return chunk_of(box.min); });
    for (auto entry = std::ranges::upper_bound(recent_, revision, {}, &EditedBox::revision); entry != recent_.end();
         ++entry)
        if (with_clear_liquid || entry->solid_revision > revision) changes.boxes.push_back(entry->box);
    return changes;
}

}  // namespace chamfer::voxel
