#pragma once

#include "core/error.hpp"
#include "reflect/fields.hpp"

namespace chamfer::net {

struct HostRequest {
    std::string address;
    std::optional<std::string> password;

    static constexpr std::string_view doc = "How to let others join.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"address", &HostRequest::address,
                  "Where to listen: \"ADDRESS:PORT\", or \":PORT\". By default everywhere, on 29170."},
            Field{"password", &HostRequest::password, "For this run, in place of the one in access.json."}};
    }
};

struct JoinRequest {
    std::string address;
    std::string name;
    std::string password;

    static constexpr std::string_view doc = "Whom to join.";
    static constexpr auto fields() {
        return std::tuple{Field{"address", &JoinRequest::address, "\"HOST:PORT\"; the port is 29170 if left out."},
                          Field{"name", &JoinRequest::name, "The player's name there."},
                          Field{"password", &JoinRequest::password, "If the server has one."}};
    }
};

struct NetStatus {
    std::string state = "alone";
    std::string address;
    std::string title;
    std::string key;
    double bytes = 0;
    double total_bytes = 0;
    std::string problem;

    static constexpr std::string_view doc = "How hosting or joining is going.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"state", &NetStatus::state,
                  "\"alone\", \"hosting\", \"connecting\", \"asking\", \"fetching\" or \"guest\"."},
            Field{"address", &NetStatus::address, "Of the server."},
            Field{"title", &NetStatus::title, "Of its game, from the asking on."},
            Field{"key", &NetStatus::key, "The server's, likewise."},
            Field{"bytes", &NetStatus::bytes, "Fetched so far."},
            Field{"total_bytes", &NetStatus::total_bytes, "To be fetched."},
            Field{"problem", &NetStatus::problem, "Why the last try failed, or the last visit ended; or empty."}};
    }
};

struct FoundGame {
    std::string address;
    std::string title;
    std::string host;
    int players = 0;
    bool has_password = false;
    bool is_compatible = false;

    static constexpr std::string_view doc = "A game on the local network.";
    static constexpr auto fields() {
        return std::tuple{Field{"address", &FoundGame::address, "For net.join."},
                          Field{"title", &FoundGame::title, "Of the game."},
                          Field{"host", &FoundGame::host, "Who plays at the server; or empty."},
                          Field{"players", &FoundGame::players, "How many play."},
                          Field{"has_password", &FoundGame::has_password, "Whether it asks for one."},
                          Field{"is_compatible", &FoundGame::is_compatible, "Whether its Chamfer is of this version."}};
    }
};

/// What a game's menu can ask of whoever runs the game. What fails is told in the status.
class Lobby {
public:
    virtual ~Lobby() = default;

    virtual bool host(const HostRequest& request) = 0;
    virtual bool join(const JoinRequest& request) = 0;
    virtual void accept() = 0;
    virtual void leave() = 0;
    [[nodiscard]] virtual NetStatus status() const = 0;
    virtual std::vector<FoundGame> games() = 0;
    virtual void command(const std::string& line) = 0;
    virtual std::vector<std::string> take_answers() = 0;
};

}  // namespace chamfer::net
