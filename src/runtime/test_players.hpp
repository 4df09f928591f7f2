#pragma once

#include "net/local_link.hpp"
#include "runtime/game_tests.hpp"

namespace chamfer::runtime {

/// The players that a game's test has joined to its server, over links in memory.
class TestPlayers {
public:
    TestPlayers(Jobs& jobs, sim::Session& session, sim::Extension extend);
    ~TestPlayers();

    /// Gives the test's Lua `test.join` and `test.server`.
    Result<> start();
    /// After each step of the session.
    Result<> step();

private:
    struct Guest;
    struct Joining;

    Result<std::size_t> join(const std::string& name, const Joining& how);
    Result<Value> run_in(sim::Simulation& game, Value& runner, const std::string& code, Value arguments);

    Jobs& jobs_;
    sim::Session& session_;
    sim::Extension extend_;
    net::LocalNetwork network_;
    script::Module helpers_;
    Value server_runner_;
    std::vector<std::unique_ptr<Guest>> guests_;
};

void declare_test_players(script::Api& api);

}  // namespace chamfer::runtime
