#pragma once

#include "anim/rig.hpp"
#include "assets/model.hpp"
#include "scene/models/nodes.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct ModelComponent {
    std::shared_ptr<Model> source;
    std::vector<std::shared_ptr<Model>> clip_files;
    float scale = 1;
    Vec3 offset;
    std::optional<Angle> turn;
    Color tint;
    std::map<std::string, float> morphs;
    std::string variant;
    ModelNodes nodes;
    bool visible = true;
    bool casts_shadow = true;

    std::shared_ptr<const anim::Rig> rig;  ///< Null without a source.
    std::uint64_t revisions = 0;           ///< Of the files that the rig was made from.
    anim::Pose pose;
    std::vector<Mat4> joints;  ///< In model space.
    /// The same a step earlier; empty if it is not being animated.
    std::vector<Mat4> joints_before;
    std::vector<JointLook> looks;  ///< What `nodes` comes to, as `joint_looks` gives it.

    /// The pose's weights, with those of `morphs` in their place.
    [[nodiscard]] std::vector<float> morph_weights() const;

    static constexpr std::string_view doc = "Draws a model from a glTF, FBX or OBJ file.";
    static constexpr auto fields() {
        using M = ModelComponent;
        return std::tuple{
            Field{"source", &M::source, "The file."},
            Field{"clip_files", &M::clip_files,
                  "More files whose clips it can play. A file's only clip also takes the file's name."},
            Field{"scale", &M::scale, "Sizes the model without its entity.", {.min = 1e-6, .max = 1e6}},
            Field{"offset", &M::offset, "Moves it from its entity's origin.", {.min = -1e6, .max = 1e6, .unit = "m"}},
            Field{"turn", &M::turn,
                  "Turns it about Y. By default 180 on an animated character, since models face +Z; else 0."},
            Field{"tint", &M::tint, "Multiplies its colours."},
            Field{"morphs", &M::morphs, "Weights of morph targets by name, which override those of clips."},
            Field{"variant", &M::variant, "The name of one of its file's other sets of materials."},
            Field{"nodes", &M::nodes, "Nodes by name that are hidden, tinted or given another material."},
            Field{"visible", &M::visible, "Whether it is drawn."},
            Field{"casts_shadow", &M::casts_shadow, "Whether it blocks light."}};
    }
};

struct Attachment {
    std::string joint;
    Vec3 position;
    Rotation rotation;

    static constexpr std::string_view doc = "Keeps an entity at a joint of its parent's model, at its own size.";
    static constexpr auto fields() {
        return std::tuple{Field{"joint", &Attachment::joint, "The joint's name."},
                          Field{"position",
                                &Attachment::position,
                                "From the joint, along its axes.",
                                {.min = -1e6, .max = 1e6, .unit = "m"}},
                          Field{"rotation", &Attachment::rotation, "From the joint's.", {.unit = "degrees"}}};
    }
};

class ModelSystem final : public System {
public:
    explicit ModelSystem(Scene& scene) : scene_(scene) {}

    /// The entity's model, with its rig up to date. It is an error if there is none.
    Result<ModelComponent*> rigged(EntityId entity);
    /// From the model's space to its entity's.
    [[nodiscard]] Mat4 local_matrix(EntityId entity, const ModelComponent& model) const;
    Result<> pose(EntityId entity, std::string_view clip, float seconds);
    /// In the world.
    Result<WorldMatrix> joint_matrix(EntityId entity, std::string_view joint);
    /// The box round its posed vertices, in the world.
    Result<std::tuple<Point, Point>> bounds(EntityId entity);

    Result<> step() override;
    void removing(EntityId entity, const ComponentPool& pool) override;
    void reloaded() override;
    Result<> added(EntityId entity, const ComponentPool& pool) override;
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;

private:
    void forget_unused_rigs();
    void refresh(ModelComponent& model);
    Result<> attach(EntityId entity, const Attachment& attachment);

    struct CachedRig {
        std::vector<std::shared_ptr<Model>> files;
        std::uint64_t revisions = 0;
        std::shared_ptr<const anim::Rig> rig;
    };
    Scene& scene_;
    std::vector<CachedRig> rigs_;
};

}  // namespace chamfer::scene
