#pragma once

#include "online/hosting.hpp"

namespace chamfer::online {

struct ServingOptions {
    HostingOptions hosting;
    std::optional<std::int64_t> frames;
    /// An error makes it wait for a file to be saved. Otherwise only one that soon follows a reload does.
    bool is_for_maker = false;
    /// Once it listens. An error ends it.
    std::function<Result<>(const Hosting&)> begin;
    /// Asked between steps.
    std::function<bool()> is_done;
};

/// Runs a session that only serves, in real time, with standard input for its console, to its end.
Result<> serve(sim::Session& session, const ServingOptions& options);

/// A game's `print` where it may quote other players.
void print_safely(std::string_view text);

}  // namespace chamfer::online
