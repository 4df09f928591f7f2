#include "scene/models/nodes.hpp"

namespace chamfer::scene {

std::vector<JointLook> joint_looks(const Model& model, const ModelNodes& nodes) {
    if (nodes.empty() && model.hidden_joints.empty()) return {};
    std::vector<JointLook> looks(model.skeleton.joints.size());
    for (const int joint : model.hidden_joints) looks[joint].visible = false;
    for (const auto& [name, node] : nodes) {
        const std::optional<int> joint = model.skeleton.find(name);
        if (!joint) continue;
        looks[*joint] = {node.visible.value_or(looks[*joint].visible),
                         node.material ? std::make_shared<Surface>(*node.material) : nullptr, node.tint.srgb()};
    }
    for (auto&& [look, joint] : std::views::zip(looks, model.skeleton.joints)) {
        if (joint.parent < 0) continue;
        const JointLook& above = looks[joint.parent];
        look = {look.visible && above.visible, look.surface ? look.surface : above.surface, look.tint * above.tint};
    }
    return looks;
}

}  // namespace chamfer::scene
