#pragma once

#include "sim/simulation.hpp"
#include "sim/together/protocol.hpp"

namespace chamfer::sim::together {

/// Tells players of the tile maps that the server's game makes and changes, as the calls that did so.
class MapFeed {
public:
    /// Before Lua starts.
    explicit MapFeed(Simulation& game);

    /// What the maps that are no file's are called on players' machines.
    ObjectNames names;

    /// `told` starts at 0.
    void tell(std::uint64_t& told, Outbox& out) const;

private:
    struct Entry {
        std::shared_ptr<Object> map;
        std::string key;
        Packer call;
    };

    void note(const Value& map, std::string key, std::string_view function, const Value::List& arguments);
    void forget_unused();

    std::map<std::uint64_t, Entry> log_;
    std::map<std::string, std::uint64_t> by_key_;  ///< A call replaces the last one of its key.
    std::set<const Object*> copied_;
    std::uint64_t calls_ = 0, made_ = 0;
};

/// A client's side of that. `made` keeps the maps that have no file.
Result<> take_map_call(Simulation& game, Unpacker& in, std::map<std::string, std::shared_ptr<Object>>& made);

}  // namespace chamfer::sim::together
