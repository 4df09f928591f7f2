#pragma once

#include "sim/together/entity_feed.hpp"
#include "sim/together/map_feed.hpp"
#include "sim/together/reception.hpp"
#include "sim/together/steering.hpp"
#include "sim/together/world_feed.hpp"

namespace chamfer::sim {
namespace together {

/// Of something that a player may do so often a second, with so many at once.
class Allowance {
public:
    constexpr Allowance(double each_second, double at_once) : rate_(each_second), most_(at_once), left_(at_once) {}

    void step() { left_ = std::min(left_ + rate_ / steps_per_second, most_); }
    /// False once it is overdrawn.
    bool spend(double amount) { return (left_ -= amount) >= 0; }

private:
    double rate_, most_, left_;
};

struct Player {
    /// One step's messages, which wait for the command that was made with them.
    struct Letters {
        std::uint64_t command = 0;
        std::int64_t moment = 0, arrived_step = 0;
        Bytes bytes;
    };

    const std::uint64_t id;
    const std::string name;
    const bool is_operator, is_local;
    Steering steering;

    Point centre;
    std::int64_t moment = 0;  ///< At which they saw the others, when they sent what is being acted on.
    double ping_seconds = 0;
    std::deque<Letters> letters;
    Allowance messages{1000, 10000}, bytes{1 << 20, 8 << 20}, datagrams{240, 1200}, far_edits{4, 256};
    std::optional<std::string> parting;  ///< Why they leave after this step.
    bool is_leaving = false, is_cut_off = true;
    bool is_stored = true;       ///< False if that would write over a record that could not be read.
    Value::List saved_families;  ///< Until the game has taken one, or given another entity.
    Value::List stuck_families;  ///< Those that could not come back.

    Outbox out;
    WorldFeed::View world;
    std::uint64_t maps_told = 0;
    EntityFeed::View entities;
    std::vector<std::pair<Record, std::shared_ptr<const Packer>>> queued;
    std::map<std::string, Value> shown;
    bool is_answered = true;  ///< They have been heard in this step, so do not wait for their next snapshot.
    bool has_new_shows = false;
};

}  // namespace together

/// server.cpp has the comings and goings, and server_api.cpp what the game's Lua can call.
class Server::State {
public:
    using Player = together::Player;

    State(Jobs& jobs, Project project, script::RunInfo run);

    Simulation game;
    together::Reception reception;
    std::vector<together::Arrival> arrivals;
    std::map<std::uint64_t, Player> players;
    bool is_sound = false;  ///< It has loaded, and its last step ended well.

    Result<> load(IVec2 screen, const Drafts& drafts);
    void act_on_arrivals(bool waits_for_commands);
    Result<> step();
    void tell_players();
    void leave(Player& player);

private:
    void bind_helpers();
    void bind_sounds();
    Result<Value> call(std::string_view entry, const Value::List& arguments);

    void join(std::uint64_t id, together::ByteSpan joining);
    void take(Player& player, together::Arrival& arrival);
    void deliver(Player& player, const Player::Letters& letters);
    void deliver_one(Player* player, together::Unpacker& in);
    static void drop(Player& player, std::string reason);
    bool has_other_world();
    void follow_world();
    Result<> store_players();
    Result<> store(const Player& player);

    Result<> give_entity(Player& player, EntityId entity);
    Result<> restore_entity(Player& player);
    Result<bool> drive(EntityId entity);
    void announce(const Player& about, Player& to, bool is_here);
    Result<> offer(Player& player, const std::string& name, const Value& value);
    together::Sight sight_of(Player& player) const;
    void tell(Player& player);

    /// Where the character of a player who was cut off stood.
    struct Place {
        Point position;
        Rotation rotation;
        std::int64_t step = 0;
    };

    together::Complaints complaints_;
    together::Movers movers_;
    together::Tracker tracker_;
    std::optional<together::WorldFeed> world_;
    std::optional<together::MapFeed> maps_;
    std::optional<together::EntityFeed> entities_;
    script::Module helpers_;
    Value entries_;
    std::shared_ptr<void> storing_;
    std::shared_ptr<voxel::Journal::Reader> restarts_ = game.scene.world.journal().follow({});
    bool has_other_world_ = false;  ///< The players are still those of the world before.
    std::map<EntityId, Player*> by_entity_;
    std::map<std::string, Place> cut_off_;
    std::shared_ptr<const together::Packer> music_;
    std::vector<std::unique_ptr<together::Rewound>> rewinds_;
    IVec2 screen_{1};
};

}  // namespace chamfer::sim
