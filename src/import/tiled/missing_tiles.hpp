#pragma once

#include <map>

#include "core/error.hpp"

namespace chamfer::importer::tiled {

/// The tiles whose image or tileset is not on the disk. That is a fault only in a map which shows one.
class MissingTiles {
public:
    /// A tileset starts here, with all its tiles missing or none.
    void start_tileset(int first_id, std::optional<Error> fault = {});
    void add_tile(int id, Error fault);

    [[nodiscard]] Result<> check(int id) const;
    /// Past those of the missing tiles, as far as can be known.
    [[nodiscard]] int first_free_id() const;
    /// One warning for them all.
    void warn() const;

private:
    std::map<int, std::optional<Error>> from_id_;  ///< Each holds up to the next.
    std::optional<Error> first_;
};

}  // namespace chamfer::importer::tiled
