#pragma once

#include "scene/component.hpp"

namespace chamfer::scene {

/// A part of the simulation, which takes its turn in each step. scene/systems.cpp lists them in their order.
class System {
public:
    virtual ~System() = default;

    /// False while `step` would have to wait for chunks. It never blocks, and never changes the simulation.
    virtual bool ready() { return true; }
    /// Before the scripts' update, also while the scene is paused.
    virtual Result<> begin_step() { return {}; }
    /// One sixtieth of a second, after the scripts' update. It waits if it was not ready.
    virtual Result<> step() { return {}; }
    /// Whether it takes its steps while the scene is paused too, as what only looks at the scene does.
    [[nodiscard]] virtual bool ignores_pause() const { return false; }
    /// After the scripts have drawn: it adds to the step's lists of 2D drawing and sound.
    virtual Result<> paint() { return {}; }

    /// After all the components that were given together are in place. An error undoes the addition.
    virtual Result<> added(EntityId /*entity*/, const ComponentPool& /*pool*/) { return {}; }
    /// Whether `added` could work for this component of another scene, as far as can be told without changing anything.
    [[nodiscard]] virtual Result<> vet(const ComponentPool& /*pool*/, const void* /*component*/) const { return {}; }
    /// After a script or the editor has written one field.
    virtual Result<> changed(EntityId /*entity*/, const ComponentPool& /*pool*/, std::string_view /*field*/) {
        return {};
    }
    /// Before a component goes, alone or with its entity; also one whose `added` failed or never ran.
    virtual void removing(EntityId /*entity*/, const ComponentPool& /*pool*/) {}
    /// Before the components are written to a file.
    virtual Result<> saving() { return {}; }
    /// After assets have been read again from their files.
    virtual void reloaded() {}
    /// Every transform has just moved by one period of a world that wraps.
    virtual void shift(const Vec3& /*offset*/) {}
};

}  // namespace chamfer::scene
