#pragma once

#include "assets/model.hpp"

namespace chamfer::scene {

struct ModelNode {
    std::optional<bool> visible;
    std::optional<Surface> material;
    Color tint;

    static constexpr std::string_view doc = "Changes how a model's node is drawn, with all the nodes below it.";
    static constexpr auto fields() {
        return std::tuple{Field{"visible", &ModelNode::visible, "Whether it is drawn. By default, as its file says."},
                          Field{"material", &ModelNode::material, "Takes the place of its own."},
                          Field{"tint", &ModelNode::tint, "Multiplies its colours."}};
    }
};

using ModelNodes = std::map<std::string, ModelNode>;

/// How one joint's parts are drawn.
struct JointLook {
    bool visible = true;
    std::shared_ptr<const Surface> surface;  ///< Null for their own.
    Vec4 tint{1};                            ///< Its channels are sRGB.
};

/// By joint; or none, if all are shown as they are. Names that the model lacks are passed over.
std::vector<JointLook> joint_looks(const Model& model, const ModelNodes& nodes);

}  // namespace chamfer::scene
