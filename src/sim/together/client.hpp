#pragma once

#include "net/link.hpp"
#include "sim/simulation.hpp"
#include "sim/together/traffic.hpp"

namespace chamfer::sim {

/// The simulation that runs main.lua for one player, and follows a server over a link.
class Client {
public:
    Client(Jobs& jobs, const Project& project, script::RunInfo run, std::unique_ptr<net::Link> link, std::string name);
    ~Client();

    [[nodiscard]] Simulation& game() const;
    [[nodiscard]] net::Link& link() const;
    [[nodiscard]] const Traffic& traffic() const;

    /// Whether the server's materials and generator have come. Wait for it, so that main.lua finds them.
    bool is_welcome();
    /// Why the link has closed, once all that came before has been acted on.
    [[nodiscard]] const std::optional<std::string>& parting() const;
    /// How often, and by how much at most, the server has moved the player's character from where it was predicted.
    struct Corrections {
        int count = 0;
        double largest = 0;
    };
    [[nodiscard]] Corrections corrections() const;

    Result<> load(IVec2 screen);
    Result<> step(input::Snapshot snapshot);
    /// Closes the game, and then the link.
    Result<> close();

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace chamfer::sim
