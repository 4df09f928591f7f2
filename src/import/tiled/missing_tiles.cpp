#include "import/tiled/missing_tiles.hpp"

#include "core/log.hpp"

namespace chamfer::importer::tiled {

void MissingTiles::start_tileset(int first_id, std::optional<Error> fault) {
    if (!first_) first_ = fault;
    from_id_[first_id] = std::move(fault);
}

void MissingTiles::add_tile(int id, Error fault) {
    start_tileset(id, std::move(fault));
    from_id_.try_emplace(id + 1);
}

Result<> MissingTiles::check(int id) const {
    if (!first_) return {};
    const auto after = from_id_.upper_bound(id);
    if (after == from_id_.begin()) return {};
    const std::optional<Error>& fault = std::prev(after)->second;
    return fault ? Result<>(fail(*fault)) : Result<>();
}

int MissingTiles::first_free_id() const {
    constexpr int unknown_length = 1 << 16;
    if (from_id_.empty()) return 1;
    const auto& [id, fault] = *from_id_.rbegin();
    return fault ? id + unknown_length : id;
}

void MissingTiles::warn() const {
    if (first_) log::warning("tiles that the map does not use are left out: {}", first_->message());
}

}  // namespace chamfer::importer::tiled
