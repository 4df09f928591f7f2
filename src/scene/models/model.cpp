#include "scene/models/model.hpp"

#include <set>
#include "core/log.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/ik.hpp"
#include "scene/physics/character.hpp"
#include "scene/physics/layered.hpp"

namespace chamfer::scene {
namespace {

std::uint64_t revisions_of(const ModelComponent& model) {
    std::uint64_t sum = model.source->revision;
    for (const auto& file : model.clip_files) sum += file ? file->revision : 0;
    return sum;
}

/// Clips that are exported one to a file tend all to have the same name, so the file's name serves too.
bool answers_to_file(const Clip& clip, const Model& file) {
    return file.clips.size() == 1 || clip.name == "mixamo.com";
}

void add_clips(const Model& file, const Model& wearer, std::vector<Clip>& clips) {
    std::vector<std::string> unmatched;
    for (const Clip& clip : file.clips) {
        Clip rebound = anim::rebind_clip(clip, file.skeleton, wearer.skeleton, unmatched);
        const std::string stem = Path(file.source).stem();
        const bool takes_stem =
            answers_to_file(clip, file) && clip.name != stem && !std::ranges::contains(clips, stem, &Clip::name);
        if (!std::ranges::contains(clips, clip.name, &Clip::name) || (!takes_stem && &file != &wearer))
            clips.push_back(rebound);
        if (takes_stem) clips.emplace_back(std::move(rebound)).name = stem;
    }
    if (file.clips.empty()) log::warning("{}: it is listed in clip_files, but has no clips", file.source);
    if (!unmatched.empty())
        log::warning("{}: its clips move joints that {} lacks: {}", file.source, wearer.source,
                     fmt::join(unmatched, ", "));
}

std::shared_ptr<const anim::Rig> rig_of(const Model& wearer, std::span<const std::shared_ptr<Model>> clip_files) {
    std::vector<Clip> clips = wearer.clips;
    for (const auto& file : clip_files) add_clips(*file, wearer, clips);
    const auto rig = std::make_shared<anim::Rig>(wearer.skeleton, clips);
    for (std::size_t i = 0; i < wearer.clips.size(); ++i)
        if (answers_to_file(wearer.clips[i], wearer))
            rig->other_names.try_emplace(Path(wearer.source).stem().string(), i);
    return rig;
}

Result<> check_morphs(const ModelComponent& model) {
    std::vector<std::string> names;
    for (const MorphWeight& morph : model.rig->skeleton.morphs) names.push_back(morph.name);
    for (const auto& [name, weight] : model.morphs)
        if (!std::ranges::contains(names, name))
            return fail(fmt::format("the model has no morph target '{}'", name),
                        names.empty() ? "it has none at all" : suggest(name, names));
    return {};
}

Result<> check_looks(const ModelComponent& model) {
    const Model& file = *model.source;
    if (!model.variant.empty() && !std::ranges::contains(file.variants, model.variant))
        return fail(fmt::format("the model has no variant '{}'", model.variant),
                    file.variants.empty() ? "it has none at all" : suggest(model.variant, file.variants));
    for (const auto& [name, node] : model.nodes)
        if (!file.skeleton.find(name))
            return fail(fmt::format("the model has no node '{}'", name), suggest(name, file.skeleton.names()));
    return {};
}

}  // namespace

std::vector<float> ModelComponent::morph_weights() const {
    std::vector<float> weights;
    for (const MorphWeight& morph : rig->skeleton.morphs) {
        const auto given = morphs.find(morph.name);
        weights.push_back(given != morphs.end() ? given->second : pose.morph(static_cast<int>(weights.size())));
    }
    return weights;
}

// A few stay, for what is spawned and destroyed all the time. The rest would keep their files loaded.
void ModelSystem::forget_unused_rigs() {
    constexpr std::ptrdiff_t spare = 4;
    std::set<const anim::Rig*> used;
    for (auto [entity, model] : scene_.all<ModelComponent>()) used.insert(model.rig.get());
    const auto is_unused = [&](const CachedRig& cached) { return !used.contains(cached.rig.get()); };
    std::ptrdiff_t too_many = std::ranges::count_if(rigs_, is_unused) - spare;
    std::erase_if(rigs_, [&](const CachedRig& cached) { return is_unused(cached) && too_many-- > 0; });
}

void ModelSystem::refresh(ModelComponent& model) {
    if (!model.source || (model.rig && model.revisions == revisions_of(model))) return;
    std::vector files{model.source};
    std::ranges::copy_if(model.clip_files, std::back_inserter(files), [](const auto& file) { return file != nullptr; });
    auto cached = std::ranges::find(rigs_, files, &CachedRig::files);
    if (cached == rigs_.end()) {
        forget_unused_rigs();
        cached = rigs_.insert(rigs_.end(), {files});
    }
    model.revisions = revisions_of(model);
    if (!cached->rig || cached->revisions != model.revisions) {
        cached->rig = rig_of(*model.source, std::span(files).subspan(1));
        cached->revisions = model.revisions;
    }
    model.rig = cached->rig;
    model.pose = model.rig->rest;
    model.joints = model.rig->skeleton.rest_matrices();
    model.joints_before.clear();
    model.looks = joint_looks(*model.source, model.nodes);
}

Result<ModelComponent*> ModelSystem::rigged(EntityId entity) {
    auto* model = scene_.get<ModelComponent>(entity);
    if (model == nullptr || !model->source)
        return fail("there is no model here", "give the entity a model with a source");
    refresh(*model);
    return model;
}

Mat4 ModelSystem::local_matrix(EntityId entity, const ModelComponent& model) const {
    const bool walks = scene_.get<Animator>(entity) != nullptr && scene_.get<Character>(entity) != nullptr;
    return compose(model.offset, glm::angleAxis(model.turn.value_or(degrees(walks ? 180 : 0)).radians, Vec3(0, 1, 0)),
                   Vec3(model.scale));
}

Result<> ModelSystem::pose(EntityId entity, std::string_view clip, float seconds) {
    ModelComponent& model = *TRY(rigged(entity));
    anim::sample_clip(*TRY(model.rig->clip(clip)), seconds, model.pose);
    anim::to_model_space(model.pose, model.rig->parents, model.joints);
    model.joints_before.clear();
    for (const EntityId child : scene_.info(entity)->children)
        if (const auto* attachment = scene_.get<Attachment>(child)) TRY(attach(child, *attachment));
    return {};
}

Result<WorldMatrix> ModelSystem::joint_matrix(EntityId entity, std::string_view joint) {
    const ModelComponent& model = *TRY(rigged(entity));
    return scene_.world_matrix(entity) *
           WorldMatrix(local_matrix(entity, model) * model.joints[TRY(model.rig->joint(joint))]);
}

Result<std::tuple<Point, Point>> ModelSystem::bounds(EntityId entity) {
    const ModelComponent& model = *TRY(rigged(entity));
    const Point origin = origin_near(scene_.world_position(entity));
    const Mat4 matrix = measured_from(origin, scene_.world_matrix(entity)) * local_matrix(entity, model);
    std::vector<Mat4> joints = model.joints;
    for (Mat4& joint : joints) joint = matrix * joint;
    const Bounds box = model.source->bounds(joints, model.morph_weights());
    return std::tuple(origin + shortest_decimal(box.empty() ? Vec3(matrix[3]) : box.min),
                      origin + shortest_decimal(box.empty() ? Vec3(matrix[3]) : box.max));
}

Result<> ModelSystem::attach(EntityId entity, const Attachment& attachment) {
    const EntityId parent = scene_.info(entity)->parent;
    const Result<ModelComponent*> model = rigged(parent);
    if (!model || attachment.joint.empty()) return {};
    const Mat4& joint = (*model)->joints[TRY((*model)->rig->joint(attachment.joint))];
    const JointPose place = JointPose::from_matrix(local_matrix(parent, **model) * joint);
    Transform& transform = *scene_.get<Transform>(entity);
    transform.position = place.position + place.rotation * attachment.position;
    transform.rotation = place.rotation * attachment.rotation.quat();
    return {};
}

Result<> ModelSystem::step() {
    TRY(scene_.system<AnimatorSystem>().animate());
    for (auto [entity, ik] : scene_.all<Ik>()) {
        const Result<ModelComponent*> model = rigged(entity);
        if (!model) continue;
        if (scene_.get<Animator>(entity) == nullptr) (*model)->joints_before = (*model)->joints;
        TRY(about(scene_, entity, "ik", apply_ik(scene_, entity, ik, **model)));
    }
    for (auto [entity, attachment] : scene_.all<Attachment>())
        TRY(about(scene_, entity, "attachment", attach(entity, attachment)));
    return {};
}

void ModelSystem::removing(EntityId entity, const ComponentPool& pool) {
    auto* model = pool.holds<Ik>() ? scene_.get<ModelComponent>(entity) : nullptr;
    if (model == nullptr || !model->rig) return;
    anim::to_model_space(model->pose, model->rig->parents, model->joints);
    model->joints_before.clear();
}

void ModelSystem::reloaded() {
    for (auto [entity, model] : scene_.all<ModelComponent>()) refresh(model);
}

Result<> ModelSystem::added(EntityId entity, const ComponentPool& pool) {
    return changed(entity, pool, {});
}

Result<> ModelSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view field) {
    if (pool.holds<Attachment>()) return attach(entity, *scene_.get<Attachment>(entity));
    if (pool.holds<Ik>()) {
        const Result<ModelComponent*> model = rigged(entity);
        return model ? apply_ik(scene_, entity, *scene_.get<Ik>(entity), **model) : Result<>();
    }
    if (!pool.holds<ModelComponent>()) return {};
    ModelComponent& model = *scene_.get<ModelComponent>(entity);
    if (field == "source" || field == "clip_files") model.rig.reset();
    refresh(model);
    if (!model.rig) return {};
    TRY(check_morphs(model));
    TRY(check_looks(model));
    if (field == "nodes") model.looks = joint_looks(*model.source, model.nodes);
    return {};
}

}  // namespace chamfer::scene
