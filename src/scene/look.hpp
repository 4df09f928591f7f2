#pragma once

#include "draw/environment.hpp"
#include "draw/post.hpp"

namespace chamfer::scene {

/// What a game has chosen for the picture as a whole.
struct Look {
    draw::Environment environment;
    draw::Graphics graphics;
    std::optional<draw::PostChain> post;

    /// Refuses a chain that cannot run, and warns once of each table that looks flipped.
    Result<> check_post();

private:
    std::set<std::string> flips_mentioned_;
};

}  // namespace chamfer::scene
