#pragma once

#include "anim/motion.hpp"
#include "editor/model/workspace.hpp"

// Poses that are only looked at: they are no edit, and are not saved.
namespace chamfer::editor {

/// In seconds, at a speed of 1.
float length_of(const anim::Motion& motion, const anim::Signals& signals);
/// Holds the entity's model at a phase of a motion that is bound to its rig.
void hold_pose(Workspace& workspace, EntityId entity, anim::Motion motion, float phase, const anim::Signals& signals);
/// Back to how its animator has it, or to rest.
void release_pose(Workspace& workspace, EntityId entity);

}  // namespace chamfer::editor
