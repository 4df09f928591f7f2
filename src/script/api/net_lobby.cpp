// Hosting and joining from a game's own menu.
#include "net/lobby.hpp"
#include "script/bind.hpp"

namespace chamfer::script {

void bind_lobby(Api& api, const Parts& parts) {
    net::Lobby* const& lobby = parts.status.lobby;
    auto& absent = api.keep<net::NetStatus>();
    const auto is_there = [&] {
        if (lobby == nullptr) absent.problem = "a test, a recorded run or the editor cannot host or join";
        return lobby != nullptr;
    };
    api.module("net")
        .function("host", "options", "Lets others join this game. If it gives false, net.status says why.",
                  [&, is_there](const std::optional<net::HostRequest>& request) {
                      return is_there() && lobby->host(request.value_or(net::HostRequest()));
                  })
        .function("join", "options",
                  "Starts to join a server. Once its game is fetched, this one is closed and that one played.",
                  [&, is_there](const net::JoinRequest& request) { return is_there() && lobby->join(request); })
        .function("accept", "", "Lets a new game be fetched, when the state is \"asking\".",
                  [&] {
                      if (lobby != nullptr) lobby->accept();
                  })
        .function("leave", "", "Stops hosting or joining. A guest goes back to their own game, if they came from one.",
                  [&] {
                      if (lobby != nullptr) lobby->leave();
                  })
        .function("status", "", "How hosting or joining is going.",
                  [&] { return lobby != nullptr ? lobby->status() : absent; })
        .function("games", "", "Those heard of on the local network. It listens for as long as this is called.",
                  [&] { return lobby != nullptr ? lobby->games() : std::vector<net::FoundGame>(); })
        .function("command", "line", "Has the server's console run a line, for the host or an operator.",
                  [&](const std::string& line) {
                      if (lobby != nullptr) lobby->command(line);
                  })
        .function("answers", "", "What the console has answered since the last call.",
                  [&] { return lobby != nullptr ? lobby->take_answers() : std::vector<std::string>(); });
}

}  // namespace chamfer::script
