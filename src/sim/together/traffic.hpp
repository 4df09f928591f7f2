#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace chamfer::sim {

/// The bytes that have passed between a server and a player, by what they were for, without the link's own headers.
struct Traffic {
    enum class Kind { cells, entities, motion, commands, messages, shown, other };
    static constexpr std::array<std::string_view, 7> names{"cells",    "entities", "motion", "commands",
                                                           "messages", "shown",    "other"};

    std::array<std::uint64_t, names.size()> sent{}, received{};

    void add_sent(Kind kind, std::size_t bytes) { sent[static_cast<std::size_t>(kind)] += bytes; }
    void add_received(Kind kind, std::size_t bytes) { received[static_cast<std::size_t>(kind)] += bytes; }
};

}  // namespace chamfer::sim
