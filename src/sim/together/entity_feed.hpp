#pragma once

#include "sim/simulation.hpp"
#include "sim/together/tracker.hpp"

namespace chamfer::sim::together {

/// Tells players of the entities near them. Components go by their field lists; what moves goes in snapshots.
class EntityFeed {
public:
    /// What one player has been told.
    struct View {
        struct Known {
            EntityId entity;
            std::uint64_t born = 0;
            std::int64_t sent_step = 0;  ///< Of the last snapshot that it was in.
        };
        std::uint64_t told = 0;    ///< By the tracker's clock.
        std::vector<Known> known;  ///< In the order of their ids.
        std::vector<EntityId> gone;
    };

    /// Before Lua starts.
    EntityFeed(Simulation& game, Tracker& tracker, const ObjectNames& names, Complaints& complaints);

    /// The entities that players move.
    std::set<EntityId> players_own;

    /// After the tracker has looked.
    void look();
    /// With `is_urgent`, even what is only looked at now and then is of this step.
    void tell(View& view, const Sight& sight, bool is_urgent, Outbox& out);
    /// Apart from the rest, so that messages about an entity come before its end.
    static void tell_gone(View& view, Outbox& out);
    /// `first` begins the first snapshot. It leaves out `predicted`.
    void tell_motion(View& view, const Sight& sight, EntityId predicted, Packer first, Outbox& out);

private:
    enum class Audience { all, nobody, owner, viewer };
    struct Kind {
        scene::ComponentPool& pool;
        Audience audience = Audience::all;
        std::vector<const FieldInfo*> fields;
        std::vector<std::optional<Value>> usual;  ///< For each field, the value that need not be told.
    };

    void add_kinds();
    void note_call(const scene::ComponentPool& pool, std::string_view method, Value::List arguments);
    void describe(Tracked& tracked, bool is_urgent);
    void describe_part(Tracked& tracked, std::size_t kind);
    [[nodiscard]] bool is_for(const Kind& kind, const Tracked& tracked, const Sight& sight) const;
    void tell_of(const Tracked& tracked, std::uint64_t since, const Sight& sight, Outbox& out);
    void tell_calls(const Tracked& tracked, std::uint64_t since, Outbox& out) const;

    Simulation& game_;
    scene::Scene& scene_;
    Tracker& tracker_;
    const ObjectNames& names_;
    Complaints& complaints_;
    std::vector<Kind> kinds_;
};

}  // namespace chamfer::sim::together
