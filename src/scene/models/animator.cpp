#include "scene/models/animator.hpp"

#include "core/jobs.hpp"
#include "core/log.hpp"
#include "core/system.hpp"
#include "scene/models/model.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/character.hpp"
#include "scene/physics/layered.hpp"
#include "scene/walking/walker.hpp"

namespace chamfer::scene {
namespace {

constexpr float moving_speed = 0.01f;
// The share of the way to their true values that blend signals and footings go in a step.
constexpr float speed_easing = 0.2f;
constexpr float foot_easing = 0.3f;
constexpr float foot_reach_m = 0.45f;
constexpr float max_signal = 1e9f;

Result<std::vector<anim::Footing>> find_ankles(const anim::Rig& rig, std::span<const std::string> names) {
    std::vector<anim::Footing> footings;
    for (const std::string& name : names) {
        const int ankle = TRY(rig.joint(name));
        if (rig.parents[ankle] < 0 || rig.parents[rig.parents[ankle]] < 0)
            return fail(fmt::format("the foot '{}' has no knee and hip above it", name), "name the ankle joints");
        footings.push_back({.ankle = ankle, .ankle_height = rig.skeleton.rest_matrices()[ankle][3].y});
    }
    return footings;
}

/// Every other clip of the stock machine is a flourish, but without these a character slides over the ground.
std::optional<Error> missing_gait(const anim::BoundMachine& stock, const anim::Rig& rig, const anim::ClipNames& names) {
    const Result<int> state = stock.file.find("walk_run");
    // A name that the table gives in vain is reported already.
    if (!state || stock.motions[*state] || names.contains("walk") || names.contains("run")) return {};
    if (rig.clips.empty()) return {};
    std::vector<std::string_view> clips;
    for (const anim::BakedClip& clip : rig.clips | std::views::take(40)) clips.push_back(clip.name);
    return Error({.cause = "the model has no clip 'walk' or 'run', so it slides when it moves",
                  .remedy = fmt::format(R"(name them, as in clips = {{ walk = "...", run = "..." }}; it has '{}'{})",
                                        fmt::join(clips, "', '"), clips.size() < rig.clips.size() ? " and more" : "")});
}

void advance(Animator& animator) {
    anim::Mixer& mixer = *animator.mixer;
    if (animator.run && animator.interrupted && animator.told_of_end) {
        animator.interrupted = false;
        animator.run->enter(animator.run->state(), animator.return_fade, mixer);
    }
    if (animator.run && !animator.interrupted) {
        animator.run->step(animator.signals, mixer);
        animator.state = animator.run->machine().file.states[animator.run->state()].name;
    }
    mixer.advance(step_seconds * animator.speed, animator.signals);
    for (const std::string& signal : std::exchange(animator.triggers, {})) animator.signals[signal] = 0;
}

void pose_model(const Animator& animator, ModelComponent& model, anim::Workspace& workspace) {
    animator.mixer->evaluate(workspace, model.pose);
    anim::to_model_space(model.pose, model.rig->parents, model.joints);
}

}  // namespace

void Animator::set(const std::string& signal, const std::variant<bool, float>& value) {
    signals[signal] = std::visit([](float number) { return std::clamp(number, -max_signal, max_signal); }, value);
}

void Animator::trigger(const std::string& signal) {
    signals[signal] = 1;
    if (!std::ranges::contains(triggers, signal)) triggers.push_back(signal);
}

/// Null if it is to have none. The faults of each pairing of machine and model are reported once.
Result<std::shared_ptr<const anim::BoundMachine>> AnimatorSystem::machine_for(const Actor& actor) {
    const Animator& animator = *actor.animator;
    if (animator.clip || (!animator.machine && scene_.get<Character>(actor.entity) == nullptr &&
                          scene_.get<Walker>(actor.entity) == nullptr))
        return nullptr;
    if (!animator.machine && !stock_)
        stock_ = std::make_shared<anim::Machine>(TRY(anim::read_machine(bundled_path("data/locomotion.json"))));
    const std::shared_ptr<const anim::Machine> machine = animator.machine ? animator.machine : stock_;
    TRY(machine->file.check());
    std::erase_if(machines_, [](const CachedMachine& cached) {
        return cached.revision != cached.machine->revision || cached.rig.use_count() == 1;
    });
    for (const CachedMachine& cached : machines_)
        if (cached.machine == machine && cached.rig == actor.model->rig && cached.names == animator.clips)
            return cached.bound;

    const auto bound = std::make_shared<const anim::BoundMachine>(machine->file, *actor.model->rig, animator.clips);
    std::vector<Error> faults = bound->missing_clips;
    if (const auto gait = animator.machine ? std::nullopt : missing_gait(*bound, *actor.model->rig, animator.clips))
        faults.push_back(*gait);
    for (Error& fault : faults) {
        fault.file = actor.model->source->source;
        log::warning("{}", about(scene_, actor.entity, "animator", fail(fault)).error().message());
    }
    return machines_.emplace_back(machine, machine->revision, actor.model->rig, animator.clips, bound).bound;
}

Result<> AnimatorSystem::bind(const Actor& actor) {
    Animator& animator = *actor.animator;
    const anim::Rig& rig = *actor.model->rig;
    animator.run.reset();
    animator.mixer.reset();
    anim::Mixer mixer(actor.model->rig);
    if (!animator.root_motion.empty()) mixer.set_root(TRY(rig.joint(animator.root_motion)));
    animator.footings = TRY(find_ankles(rig, animator.feet));
    if (animator.clip) mixer.play(TRY(anim::bind_motion({.clip = *animator.clip}, rig)), 0);
    if (const auto machine = TRY(machine_for(actor))) {
        animator.run.emplace(machine, mixer);
        animator.run->enter(machine->file.find(animator.state).value_or(0), 0, mixer);
    }
    animator.state = animator.run ? animator.run->machine().file.states[animator.run->state()].name : "";
    animator.mixer = std::move(mixer);
    animator.machine_revision = animator.machine ? animator.machine->revision : 0;
    animator.interrupted = false;
    anim::Workspace workspace;
    pose_model(animator, *actor.model, workspace);
    return {};
}

Result<> AnimatorSystem::keep_bound(const Actor& actor) {
    const Animator& animator = *actor.animator;
    const bool current = animator.mixer && &animator.mixer->rig() == actor.model->rig.get() &&
                         (!animator.machine || animator.machine->revision == animator.machine_revision);
    return current ? Result<>() : bind(actor);
}

Result<Animator*> AnimatorSystem::bound(EntityId entity) {
    const Actor actor{entity, scene_.get<Animator>(entity), TRY(scene_.system<ModelSystem>().rigged(entity))};
    if (actor.animator == nullptr) return fail("the entity has no animator");
    TRY(keep_bound(actor));
    return actor.animator;
}

Result<> AnimatorSystem::play(EntityId entity, const anim::MotionSettings& motion, float fade_seconds) {
    Animator& animator = *TRY(bound(entity));
    const auto wanted = TRY(anim::bind_motion(motion, animator.mixer->rig()));
    const anim::Playback* now = animator.mixer->current();
    const bool same_loop = now && motion.loop && now->motion().settings.loop && now->motion().clips == wanted->clips &&
                           now->motion().settings.speed == motion.speed;
    if (!same_loop) animator.mixer->play(wanted, fade_seconds);
    animator.interrupted = true;
    animator.told_of_end = false;
    animator.return_fade = fade_seconds;
    return {};
}

Result<> AnimatorSystem::enter(EntityId entity, std::string_view state, float fade_seconds) {
    Animator& animator = *TRY(bound(entity));
    if (!animator.run) return fail("this animator has no state machine", "give it one, or play a clip");
    animator.run->enter(TRY(animator.run->machine().file.find(state)), fade_seconds, *animator.mixer);
    animator.state = state;
    animator.interrupted = false;
    return {};
}

void AnimatorSystem::read_character(const Actor& actor) const {
    const auto read = [&](const auto& mover) {
        anim::Signals& signals = actor.animator->signals;
        const auto ease = [&](const char* name, float value) {
            signals[name] += (value - signals[name]) * speed_easing;
        };
        const Transform& transform = *scene_.get<Transform>(actor.entity);
        const float speed = std::hypot(mover.velocity.x, mover.velocity.z);
        ease("speed", speed);
        ease("forward_speed", glm::dot(mover.velocity, transform.forward()));
        ease("side_speed", glm::dot(mover.velocity, transform.right()));
        signals["vertical_speed"] = mover.velocity.y;
        signals["moving"] = speed > moving_speed;
        signals["grounded"] = mover.grounded;
        signals["jumped"] = mover.jumped;
        signals["falling"] = mover.falling;
        signals["swimming"] = mover.swimming;
    };
    if (const auto* character = scene_.get<Character>(actor.entity))
        read(*character);
    else if (const auto* walker = scene_.get<Walker>(actor.entity))
        read(*walker);
}

void AnimatorSystem::apply_results(const Actor& actor) const {
    Animator& animator = *actor.animator;
    const anim::Mixer& mixer = *animator.mixer;
    for (const std::string& name : mixer.events()) scene_.events.push_back({actor.entity, "animation", {name}});
    if (animator.interrupted && mixer.current()->ended() && !mixer.current()->motion().settings.loop &&
        !std::exchange(animator.told_of_end, true))
        scene_.events.push_back({actor.entity, "animation", {"ended"}});
    if (animator.root_motion.empty()) return;

    const Mat4 entity_matrix = scene_.world_matrix(actor.entity);
    const Vec3 travel = Mat3(entity_matrix * scene_.system<ModelSystem>().local_matrix(actor.entity, *actor.model)) *
                        mixer.root_travel();
    if (auto* character = scene_.get<Character>(actor.entity))
        character->move(travel / step_seconds);
    else
        set_world_position(scene_, actor.entity, scene_.world_position(actor.entity) + Point(travel));
}

void AnimatorSystem::find_footings(const Actor& actor) const {
    const auto* character = scene_.get<Character>(actor.entity);
    const Point feet = scene_.world_position(actor.entity);
    const Mat4 matrix = measured_from(feet, scene_.world_matrix(actor.entity)) *
                        scene_.system<ModelSystem>().local_matrix(actor.entity, *actor.model);
    const float scale = matrix[1].y;
    if (scale < 1e-9f || std::abs(glm::determinant(matrix)) < 1e-30f) return;
    const BodySystem& bodies = scene_.system<BodySystem>();
    const physics::Filter filter{character ? character->state.layers : physics::Layers(), bodies.body_of(actor.entity)};
    const float least_up = std::cos((character ? character->max_slope : degrees(50)).radians) - 0.01f;
    // A runner's feet touch down too briefly to crouch for.
    const float sinking = character ? 1 / (1 + std::hypot(character->velocity.x, character->velocity.z) / 2) : 1;
    for (anim::Footing& foot : actor.animator->footings) {
        const Vec3 ankle = matrix * actor.model->joints[foot.ankle][3];
        std::optional<physics::Hit> hit;
        if (!character || character->grounded)
            hit = bodies.space.raycast(feet + Point(ankle.x, foot_reach_m, ankle.z), {0, -1, 0}, 2 * foot_reach_m,
                                       filter);
        if (hit && (hit->distance == 0 || hit->normal.y < least_up)) hit.reset();
        const float height = hit ? static_cast<float>(hit->position.y - feet.y) / scale : 0;
        foot.height = std::lerp(foot.height, height < 0 ? height * sinking : height, foot_easing);
        const Vec3 normal = hit ? glm::normalize(glm::transpose(Mat3(matrix)) * hit->normal) : Vec3(0, 1, 0);
        foot.normal = glm::normalize(glm::mix(foot.normal, normal, foot_easing));
    }
}

void AnimatorSystem::in_parallel(std::span<const Actor> actors, void (*work)(const Actor&, anim::Workspace&)) const {
    constexpr std::size_t batch = 32;
    scene_.jobs.parallel_for((actors.size() + batch - 1) / batch, [&](std::size_t index) {
        anim::Workspace workspace;
        for (const Actor& actor : actors.subspan(index * batch, std::min(batch, actors.size() - index * batch)))
            work(actor, workspace);
    });
}

Result<> AnimatorSystem::animate() {
    std::vector<Actor> actors, with_feet;
    auto& models = scene_.system<ModelSystem>();
    for (auto [entity, animator] : scene_.all<Animator>()) {
        const Result<ModelComponent*> model = models.rigged(entity);
        if (!model) continue;
        const Actor& actor = actors.emplace_back(entity, &animator, *model);
        TRY(about(scene_, entity, "animator", keep_bound(actor)));
        read_character(actor);
        if (!animator.footings.empty()) with_feet.push_back(actor);
    }
    in_parallel(actors, [](const Actor& actor, anim::Workspace& workspace) {
        advance(*actor.animator);
        ModelComponent& model = *actor.model;
        model.joints.swap(model.joints_before);
        model.joints.resize(model.joints_before.size());
        pose_model(*actor.animator, model, workspace);
    });
    for (const Actor& actor : actors) apply_results(actor);
    for (const Actor& actor : with_feet) find_footings(actor);
    in_parallel(with_feet, [](const Actor& actor, anim::Workspace& /*workspace*/) {
        anim::place_feet(*actor.model->rig, actor.animator->footings, actor.model->pose, actor.model->joints);
    });
    return {};
}

Result<> AnimatorSystem::added(EntityId entity, const ComponentPool& pool) {
    return changed(entity, pool, {});
}

Result<> AnimatorSystem::changed(EntityId entity, const ComponentPool& pool, std::string_view field) {
    const bool is_own = pool.holds<Animator>() && field != "speed";
    if (!is_own && !pool.holds<ModelComponent>() &&
        !((pool.holds<Character>() || pool.holds<Walker>()) && field.empty()))
        return {};
    auto* animator = scene_.get<Animator>(entity);
    const Result<ModelComponent*> model = scene_.system<ModelSystem>().rigged(entity);
    if (animator == nullptr || !model) return {};
    return pool.holds<ModelComponent>() ? keep_bound({entity, animator, *model}) : bind({entity, animator, *model});
}

}  // namespace chamfer::scene
