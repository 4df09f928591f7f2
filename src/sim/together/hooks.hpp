#pragma once

#include "scene/system.hpp"

namespace chamfer::sim::together {

/// Gives a server or a client its turn before the game's update, and tells it of changes to components.
class Hooks final : public scene::System {
public:
    using Touch = std::function<void(EntityId, const scene::ComponentPool&)>;
    Hooks(std::function<Result<>()> begin, Touch touch) : begin_(std::move(begin)), touch_(std::move(touch)) {}

    Result<> begin_step() override { return begin_(); }
    Result<> added(EntityId entity, const scene::ComponentPool& pool) override { return changed(entity, pool, {}); }
    Result<> changed(EntityId entity, const scene::ComponentPool& pool, std::string_view /*field*/) override {
        removing(entity, pool);
        return {};
    }
    void removing(EntityId entity, const scene::ComponentPool& pool) override {
        if (touch_) touch_(entity, pool);
    }

private:
    std::function<Result<>()> begin_;
    Touch touch_;
};

}  // namespace chamfer::sim::together
