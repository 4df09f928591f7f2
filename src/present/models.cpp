#include "core/simd.hpp"
#include "present/parts.hpp"
#include "scene/models/model.hpp"

namespace chamfer::present {
namespace {

using scene::ModelComponent;
using scene::Owned;

/// Growing step by step would copy a crowd's joints several times, into fresh pages.
void make_room(std::span<const Owned<ModelComponent>> models, draw::Frame& frame) {
    std::size_t joints = frame.joints.size(), parts = frame.meshes.size();
    for (const auto& [entity, model] : models) {
        if (!model.source) continue;
        for (const Skin& skin : model.source->skins) joints += skin.joints.size();
        parts += model.source->parts.size();
    }
    frame.joints.reserve(joints);
    frame.meshes.reserve(parts);
}

/// The same sums as GLM's, which it does a number at a time.
Mat4 product(const Mat4& left, const Mat4& right) {
    using Column = simd::Lanes<float, 4>;
    Mat4 result;
    for (int i = 0; i < 4; ++i) {
        const auto term = [&](int row) { return simd::load<Column>(&left[row]) * simd::splat<Column>(right[i][row]); };
        simd::store(term(0) + term(1) + term(2) + term(3), &result[i]);
    }
    return result;
}

void draw_model(EntityId entity, const ModelComponent& model, const Mat4& matrix, float blend, draw::Frame& frame) {
    const bool moving = blend < 1 && model.joints_before.size() == model.joints.size();
    const auto joint = [&](int index) {
        return moving ? model.joints_before[index] + (model.joints[index] - model.joints_before[index]) * blend
                      : model.joints[index];
    };
    std::vector<std::uint32_t> first_joints;
    for (const Skin& skin : model.source->skins) {
        first_joints.push_back(frame.joints.size());
        for (std::size_t i = 0; i < skin.joints.size(); ++i)
            frame.joints.push_back(product(joint(skin.joints[i]), skin.inverse_binds[i]));
    }
    const std::size_t first_morph = frame.morph_weights.size();
    std::ranges::copy(model.morph_weights(), std::back_inserter(frame.morph_weights));
    const auto variant =
        static_cast<int>(std::ranges::find(model.source->variants, model.variant) - model.source->variants.begin());
    for (const ModelPart& part : model.source->parts) {
        draw::MeshDraw draw{.mesh = part.mesh,
                            .surface = part.surface,
                            .matrix = part.skin < 0 ? matrix * joint(part.joint) : matrix,
                            .tint = model.tint,
                            .casts_shadow = model.casts_shadow,
                            .entity = entity.value};
        if (const auto other = part.variants.find(variant); other != part.variants.end() && !model.variant.empty())
            draw.surface = other->second;
        if (!model.looks.empty()) {
            const scene::JointLook& look = model.looks[part.joint];
            if (!look.visible) continue;
            if (look.surface) draw.surface = look.surface;
            const Vec4 tint = model.tint.srgb() * look.tint;
            draw.tint = {tint.r, tint.g, tint.b, tint.a};
        }
        if (part.skin >= 0)
            draw.first_joint = first_joints[part.skin], draw.joint_count = model.source->skins[part.skin].joints.size();
        if (!part.mesh->morphs.empty())
            draw.first_morph = first_morph + part.first_morph, draw.morph_count = part.mesh->morphs.size();
        if (!part.copies)
            frame.meshes.push_back(std::move(draw));
        else
            for (const Mat4& place : *part.copies) frame.meshes.emplace_back(draw).matrix *= place;
    }
}

}  // namespace

void add_models(const scene::Scene& scene, EntityId hidden, float blend, draw::Frame& frame) {
    const auto& system = scene.system<scene::ModelSystem>();
    const std::vector<Owned<ModelComponent>> models = scene.all<ModelComponent>();
    make_room(models, frame);
    for (auto [entity, model] : models) {
        if (!model.rig || !model.visible || entity == hidden) continue;
        draw_model(entity, model,
                   measured_from(frame.origin, scene.world_matrix(entity, blend)) * system.local_matrix(entity, model),
                   scene.motion_blend(blend), frame);
    }
}

}  // namespace chamfer::present
