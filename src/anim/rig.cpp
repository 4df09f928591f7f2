#include "anim/rig.hpp"

#include <set>

#include "core/text.hpp"

namespace chamfer::anim {

Rig::Rig(Skeleton skeleton, std::span<const Clip> clips)
    : skeleton(std::move(skeleton)), rest(rest_pose(this->skeleton)) {
    for (const Joint& joint : this->skeleton.joints) parents.push_back(joint.parent);
    std::set<std::string> taken;
    for (const Clip& clip : clips) taken.insert(clip.name);
    std::map<std::string, int> uses;
    for (const Clip& clip : clips) {
        const std::size_t place = this->clips.size();
        std::string& name = this->clips.emplace_back(bake_clip(clip, this->skeleton)).name;
        if (name.empty()) {
            other_names.try_emplace("", place);
            name = fmt::format("clip_{}", place);
        } else if (uses.try_emplace(name).second) {
            continue;
        }
        const std::string stem = name;
        while (!taken.insert(name).second) name = fmt::format("{}_{}", stem, ++uses[clip.name]);
    }
}

const BakedClip* Rig::find_clip(std::string_view name) const {
    auto found = std::ranges::find(clips, name, &BakedClip::name);
    if (found == clips.end())
        found = std::ranges::find(clips, to_lower(name), [](const BakedClip& clip) {
            return to_lower(std::string_view(clip.name).substr(clip.name.rfind('|') + 1));
        });
    if (found != clips.end()) return &*found;
    for (const auto& [other, place] : other_names)
        if (to_lower(other) == to_lower(name)) return &clips[place];
    return nullptr;
}

Result<const BakedClip*> Rig::clip(std::string_view name) const {
    if (const BakedClip* found = find_clip(name)) return found;
    std::vector<std::string> names;
    names.reserve(clips.size());
    for (const BakedClip& clip : clips) names.push_back(clip.name);
    for (const auto& [other, place] : other_names)
        if (!other.empty() && !std::ranges::contains(names, other)) names.push_back(other);
    return fail(fmt::format("the model has no clip '{}'", name),
                names.empty() ? "it has none at all" : suggest(name, names));
}

Result<int> Rig::joint(std::string_view name) const {
    if (const auto found = skeleton.find(name)) return *found;
    return fail(fmt::format("the model has no joint '{}'", name), suggest(name, skeleton.names()));
}

Result<Mask> Rig::mask(std::span<const std::string> joints) const {
    if (joints.empty()) return Mask{};
    std::vector<int> roots;
    for (const std::string& name : joints) roots.push_back(TRY(joint(name)));
    return mask_below(skeleton, roots);
}

}  // namespace chamfer::anim
