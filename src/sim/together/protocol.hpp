#pragma once

#include <set>

#include "sim/together/packing.hpp"
#include "sim/together/traffic.hpp"

// What a server and a client say to each other. Both are of one release, which whoever makes the link has checked.
//
// To the client, each message of the link is a batch of records, and each datagram a snapshot: the step, how far the
// player's commands have been obeyed, their character's state if they have predicted it wrongly, and what moves.
// To the server, each message is one step's `net.send`s, and each datagram the latest commands.
namespace chamfer::sim::together {

/// A player who is not local hears from the server once in this many steps.
inline constexpr int snapshot_steps = 3;
/// They see others this many steps late, so that a lost snapshot leaves no gap.
inline constexpr int playback_steps = 8;
/// The moment that a player sees is counted in these parts of a step.
inline constexpr int moments_per_step = 16;

inline constexpr std::size_t max_sent_bytes = 1UZ << 20;  ///< Of one message or shown value.
inline constexpr std::size_t max_name_bytes = 256;
/// A batch is sent once it is this large.
inline constexpr std::size_t full_batch_bytes = 256UZ << 10;
/// Of what a client sends at once.
inline constexpr std::size_t max_letters_bytes = max_sent_bytes + full_batch_bytes + 64;
inline constexpr std::size_t max_commands_in_datagram = 10;
/// A client's own entities have ids above this, and the server's below.
inline constexpr std::uint64_t last_server_entity = 1ULL << 50;

enum class Record : std::uint8_t {
    welcome,   ///< Whether it hears of every step.
    material,  ///< Its id, name, and fields or null for a placeholder.
    restart,   ///< The wrap, and the call that makes the generator or null.
    sky,       ///< Fields of the environment.
    chunk,     ///< Its place, and it as it is saved.
    cells,     ///< Boxes, each of one cell.
    map,       ///< A call that makes or changes a tile map.
    entity,    ///< Its id, `EntityFlags`, and what has changed.
    method,    ///< An entity, a component, a method and its arguments.
    gone,      ///< An entity.
    player,    ///< A name, whether they are here, whether an operator, and their entity.
    sound,     ///< A function of `sound`, and its arguments.
    message,   ///< A name and a value.
    shown,     ///< A name and a patch.
};
Traffic::Kind kind_of(Record record);

enum EntityFlags : std::uint8_t { is_new_entity = 1, has_head = 2, has_pose = 4, is_at_rest = 8 };
enum class PartChange : std::uint8_t { removed, added, changed };
enum SnapshotFlags : std::uint8_t { is_paused = 1, has_obeyed = 2, has_state = 4 };
enum class Letter : std::uint8_t { message, farewell };

/// The records on their way to one player.
class Outbox {
public:
    net::Link* link = nullptr;  ///< Without one they go nowhere.
    Traffic traffic;

    void add(Record record, const Packer& contents);
    void flush();
    /// The number, from 1, of the batch that has the latest record.
    [[nodiscard]] std::uint64_t latest_batch() const { return sent_ + (batch_.bytes.empty() ? 0 : 1); }
    void send_snapshot(const Packer& snapshot);

private:
    Packer batch_;
    std::uint64_t sent_ = 0;
};

/// What a game has asked of a character.
struct Wish {
    Vec3 velocity;
    std::uint8_t buttons = 0;  ///< Four bits, whose meaning is the `Mover`'s.
};

/// One step of a player's character.
struct Command {
    std::uint64_t number = 0;  ///< From 1.
    std::int64_t moment = 0;   ///< At which the player saw the others.
    Wish wish;
    std::optional<Quat> rotation;  ///< If the game has turned it.
    std::uint16_t outcome = 0;     ///< A hash of the state that the client predicts.
};

struct Commands {
    std::int64_t moment = 0;
    std::vector<Command> latest;  ///< With numbers in a row.
};
void pack_commands(Packer& out, const Commands& commands);
Commands unpack_commands(Unpacker& in);

/// An entity's transform at one step.
struct Motion {
    EntityId entity;
    Point position;
    Quat rotation{1, 0, 0, 0};
    std::uint8_t stance = 0;  ///< Of its `Gait`.
    bool cut = false;         ///< Changes when it jumps instead of gliding.
    bool has_parent = false;
};
enum class Fineness { character, coarse, exact };
/// Unless it is exact, a position is rounded to 2 mm from `origin`. Ids must rise from `previous`.
void pack_motion(Packer& out, const Motion& motion, EntityId previous, const IVec3& origin, Fineness fineness);
Motion unpack_motion(Unpacker& in, EntityId previous, const IVec3& origin);

/// A game's message, or the error that its sender should see.
Result<Packer> pack_message(std::string_view name, const Value& data);

/// Logs what goes wrong through the other side's doing: as plain text, and never in a flood.
class Complaints {
public:
    void make(const Error& error);
    void check(const Result<>& outcome);
    void check(const Result<Value>& outcome);
    void step();

private:
    std::set<std::string> recent_;
    int steps_ = 0;
};

}  // namespace chamfer::sim::together
