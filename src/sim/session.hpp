#pragma once

#include "net/link.hpp"
#include "sim/simulation.hpp"

namespace chamfer::sim {

class Client;
class Server;
class ReplayReader;
class ReplayWriter;

struct SessionOptions {
    std::optional<std::uint64_t> seed;  ///< By default 0, or the time if the run is live.
    Path save_folder;                   ///< By default the user's, or a throwaway one.
    bool throwaway_saves = false;
    Path record;
    Path replay;
    bool is_live = false;
    bool is_drawn = false;
    Extension extend;
    std::function<void(std::string_view)> print = write_output;

    // For a game that has a server. By default the session is the server and one player.
    bool serves_only = false;
    std::string player_name = "player";
    /// Gives a link to a server elsewhere, so that the session is only a player. It cannot be recorded.
    std::function<std::unique_ptr<net::Link>()> join;
};

/// A game with what surrounds it: its seed and save folder, and the replay that it is following or making.
class Session {
public:
    static Result<std::unique_ptr<Session>> open(Jobs& jobs, Project project, const SessionOptions& options);

    Session();
    ~Session();

    /// What is seen and played: the player's simulation, or with no player the server's.
    Simulation& game() { return *game_; }
    /// The server's simulation if the session has a server, and otherwise the same.
    Simulation& truth() { return *truth_; }
    /// Null if it has none.
    [[nodiscard]] Server* server() const { return server_.get(); }
    [[nodiscard]] Client* client() const { return client_.get(); }

    /// For an output of this size.
    Result<> load(IVec2 output, const Drafts& drafts = {});
    /// A replay's own input takes the place of `live`.
    Result<> step(const input::Snapshot& live);
    /// A step in which the player does nothing new.
    Result<> step() { return step(game_->input.snapshot().carried_over()); }
    /// The game has quit, or the replay has run out.
    [[nodiscard]] bool is_over() const;
    /// Whether a replay is being followed or made, so that the game's files must stay as they are.
    [[nodiscard]] bool has_replay() const { return replay_ || recording_; }
    /// The steps of the replay that is being followed; 0 without one.
    [[nodiscard]] std::int64_t replay_length() const;
    /// Whether the run has gone another way than a replay of another release, which is no error.
    [[nodiscard]] bool has_departed() const { return has_departed_; }

    /// Ends the run. What was played is saved and recorded even if `outcome` is an error, which is passed on.
    Result<> finish(Result<> outcome);

private:
    /// Runs one step, or the loading, with the replay's input in place of `live`; then records it and checks it.
    Result<> play(const input::Snapshot& live, const std::function<Result<>(const input::Snapshot&)>& run);
    Result<> depart();
    /// With no name, nobody plays here.
    void serve(Jobs& jobs, const Project& project, script::RunInfo run, const std::string& player);
    Result<std::uint64_t> checksum();

    std::optional<TemporaryFolder> throwaway_;
    std::unique_ptr<Simulation> alone_;
    std::unique_ptr<Server> server_;
    std::unique_ptr<Client> client_;
    Simulation* game_ = nullptr;
    Simulation* truth_ = nullptr;
    std::unique_ptr<ReplayReader> replay_;
    std::unique_ptr<ReplayWriter> recording_;
    bool has_departed_ = false;
};

}  // namespace chamfer::sim
