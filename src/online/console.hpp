#pragma once

#include "net/gate.hpp"

namespace chamfer::sim {
class Server;
}

namespace chamfer::online {

/// What the console's commands act on.
struct ConsoleParts {
    sim::Server& server;
    net::Gate& gate;
    const std::string& host_name;
    bool& is_stopped;
};

/// Gives the answer.
Result<std::string> run_console_line(const ConsoleParts& parts, std::string_view line);

}  // namespace chamfer::online
