#pragma once

#include <map>

#include "anim/baked_clip.hpp"
#include "core/error.hpp"

namespace chamfer::anim {

/// A skeleton and its clips, ready to play. All who wear one model share one.
struct Rig {
    /// A clip with no name becomes "clip_N", and one that repeats a name gets "_1", "_2".
    Rig(Skeleton skeleton, std::span<const Clip> clips);

    Skeleton skeleton;
    std::vector<int> parents;
    Pose rest;
    std::vector<BakedClip> clips;
    std::map<std::string, std::size_t> other_names;  ///< For clips, by their places.

    /// By its exact name, or else ignoring case and a prefix such as "Armature|", or else by one of `other_names`.
    /// Null if there is none.
    [[nodiscard]] const BakedClip* find_clip(std::string_view name) const;
    [[nodiscard]] Result<const BakedClip*> clip(std::string_view name) const;
    [[nodiscard]] Result<int> joint(std::string_view name) const;
    /// 1 for these joints and all below them; with no names, for every joint.
    [[nodiscard]] Result<Mask> mask(std::span<const std::string> joints) const;
};

}  // namespace chamfer::anim
