#pragma once

#include "net/link.hpp"
#include "sim/simulation.hpp"
#include "sim/together/traffic.hpp"

namespace chamfer::sim {

/// Whom a link belongs to. Whoever hands it over has checked that.
struct Admission {
    std::string name;
    bool is_operator = false;
    /// It plays in the server's own session, which makes what it sends again in a replay. It hears of every step.
    bool is_local = false;
};

/// The simulation that runs a game's server file, and its players. A `Session` steps it.
class Server {
public:
    struct Present {
        std::string name;
        bool is_operator = false;
        const net::Link* link = nullptr;  ///< Null in a replay.
        Traffic traffic;
    };

    Server(Jobs& jobs, Project project, script::RunInfo run);
    ~Server();

    [[nodiscard]] Simulation& game() const;

    /// The player joins in the next step, in place of one of the same name. They leave when the link closes.
    void admit(std::unique_ptr<net::Link> link, const Admission& who);
    /// False if nobody has that name, or only the local player.
    bool kick(std::string_view name, std::string_view reason);
    /// In the order in which they joined.
    [[nodiscard]] std::vector<Present> players() const;
    /// Calls the game's `net.on` handler in the next step, with no player. It is recorded.
    Result<> post(std::string_view name, const Value& data);
    /// The open world and the players' data, on disk when this returns.
    Result<> save();

    // For the session.
    Result<> load(IVec2 screen, const Drafts& drafts);
    /// Takes what has come over the links, and gives what a replay has to keep of it.
    Bytes collect();
    /// In place of `collect`. Only a local player's link is read.
    Result<> collect_recorded(net::ByteSpan recorded);
    /// Acts on what was collected and answers, with no step: so a local player starts in a world that is there.
    void exchange();
    /// Acts on what was collected, steps the game, and tells the players.
    Result<> step();
    /// Hears the players out, lets them leave, and closes the game.
    Result<> close();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace chamfer::sim
