#pragma once

#include "scene/component.hpp"

namespace chamfer::draw {
struct Frame;
}

namespace chamfer::scene {

/// What gives some components their behaviour. Systems run in the order in which they were added.
class System {
public:
    virtual ~System() = default;

    /// False while `step` would have to wait for chunks. It never blocks, and never changes the simulation.
    virtual bool ready() { return true; }
    /// One sixtieth of a second, after the scripts' update. It waits if it was not ready.
    virtual Result<> step() { return {}; }
    /// Whether it takes its steps while the scene is paused too, as what only looks at the scene does.
    [[nodiscard]] virtual bool ignores_pause() const { return false; }
    /// Adds to the frame as things stand `blend` of the way from the previous step to the latest. A headless run
    /// never calls it, so it must not change what the simulation sees.
    virtual void extract(draw::Frame& /*frame*/, float /*blend*/) {}

    /// After all the components that were given together are in place. An error undoes the addition.
    virtual Result<> added(EntityId /*entity*/, const ComponentPool& /*pool*/) { return {}; }
    /// After a script or the editor has written one field.
    virtual Result<> changed(EntityId /*entity*/, const ComponentPool& /*pool*/, std::string_view /*field*/) {
        return {};
    }
    /// Before a component goes, alone or with its entity; also one whose `added` failed or never ran.
    virtual void removing(EntityId /*entity*/, const ComponentPool& /*pool*/) {}
    /// Before the components are written to a file.
    virtual Result<> saving() { return {}; }
    /// Every transform has just moved by one period of a world that wraps.
    virtual void shift(const Vec3& /*offset*/) {}
};

}  // namespace chamfer::scene
