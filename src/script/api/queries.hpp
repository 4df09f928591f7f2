#pragma once

#include "reflect/fields.hpp"
#include "scene/physics/layered.hpp"

// What the queries of `physics` and `physics2d` share.
namespace chamfer::script {

struct QueryOptions {
    EntityId except;
    std::vector<std::string> layers;
    std::vector<std::string> ignores;

    [[nodiscard]] Result<physics::Layers> seen_in(physics::Space& space) const {
        const std::uint32_t seen = layers.empty() ? physics::Layers::all : TRY(scene::layer_bits(space, layers));
        return physics::Layers{physics::Layers::all, seen & ~TRY(scene::layer_bits(space, ignores))};
    }
    static constexpr auto fields() {
        return std::tuple{Field{"except", &QueryOptions::except, "An entity that it does not see."},
                          Field{"layers", &QueryOptions::layers, "If given, it sees only these."},
                          Field{"ignores", &QueryOptions::ignores, "Layers that it does not see."}};
    }
};

}  // namespace chamfer::script
