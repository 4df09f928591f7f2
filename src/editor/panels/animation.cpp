#include "editor/panels/animation.hpp"

#include "editor/model/poses.hpp"
#include "scene/models/animator.hpp"
#include "scene/models/model.hpp"

namespace chamfer::editor {
namespace {

EntityId animated_entity(Workspace& workspace) {
    const scene::Scene& scene = workspace.scene();
    const auto has_model = [&](EntityId entity) {
        return scene.system<scene::ModelSystem>().rigged(entity).has_value();
    };
    for (const EntityId entity : std::views::reverse(workspace.selection)) {
        if (!scene.exists(entity)) continue;
        if (has_model(entity)) return entity;
        for (const EntityId child : scene.info(entity)->children)
            if (scene.get<scene::Animator>(child) != nullptr && has_model(child)) return child;
    }
    for (const auto& [entity, animator] : scene.all<scene::Animator>())
        if (animator.run && has_model(entity)) return entity;
    return {};
}

}  // namespace

void Animation::read_machine(Desk& desk, const scene::Animator* animator) {
    machine.reset();
    fault.clear();
    is_editable = is_machine_file(file);
    if (animator == nullptr || (!animator->machine && !animator->run)) return;
    Result<anim::MachineFile> read = animator->machine ? animator->machine->file : animator->run->machine().file;
    if (is_editable)
        read = desk.workspace.documents.get(file).and_then(
            [&](const Value* json) { return anim::parse_machine(*json, file); });
    if (!read) {
        fault = read.error().message();
        return;
    }
    layout = layout_of(machine.emplace(*std::move(read), *rig, animator->clips).file);
}

bool Animation::look(Desk& desk) {
    const scene::Scene& scene = desk.workspace.scene();
    const EntityId before = std::exchange(entity, animated_entity(desk.workspace));
    if (!entity) return false;
    if (entity != before) choose({});
    // The machine points into the rig, which is kept here until both are replaced.
    const auto old_rig = std::exchange(rig, scene.get<scene::ModelComponent>(entity)->rig);
    const auto* animator = scene.get<scene::Animator>(entity);
    const bool has_file = animator != nullptr && animator->machine;
    file = has_file ? animator->machine->source : "";
    const std::tuple subject(entity, file, desk.workspace.documents.revision(), rig.get(),
                             has_file ? animator->machine->revision : 0U, animator != nullptr && animator->run);
    if (std::exchange(read_, subject) != subject) read_machine(desk, animator);
    if (transition && (!machine || *transition >= std::ssize(machine->file.transitions))) transition.reset();
    return true;
}

void Animation::preview(Desk& desk, const anim::Motion& motion) {
    if (desk.workspace.is_playing()) return;
    if (is_running) {
        const float seconds = std::max(length_of(motion, preview_signals_), 0.01f);
        phase = glm::fract(phase + std::min(ImGui::GetIO().DeltaTime, 0.25f) * motion.settings.speed / seconds);
    }
    if (posed_ && posed_ != entity) release_pose(desk.workspace, posed_);
    is_previewed_ = true;
    const auto looks = [&] { return std::tuple(motion.clips, phase, preview_signals_, desk.workspace.revision()); };
    if (std::exchange(posed_, entity) == entity && posed_as_ == looks()) return;
    hold_pose(desk.workspace, entity, motion, phase, preview_signals_);
    posed_as_ = looks();
}

void Animation::finish_frame(Desk& desk) {
    // The pose is in the edited scene, which is out of reach while the game plays.
    if (std::exchange(is_previewed_, false) || !posed_ || desk.workspace.is_playing()) return;
    release_pose(desk.workspace, std::exchange(posed_, {}));
    is_running = false;
}

scene::Animator* Animation::live(const Desk& desk) const {
    return desk.workspace.is_playing() ? desk.workspace.scene().get<scene::Animator>(entity) : nullptr;
}

anim::Signals& Animation::signals(const Desk& desk) {
    return live(desk) != nullptr ? live(desk)->signals : preview_signals_;
}

std::optional<int> Animation::chosen_state() const {
    if (!machine || !state) return std::nullopt;
    const auto found = std::ranges::find(machine->file.states, *state, &anim::State::name);
    return found != machine->file.states.end() ? std::optional<int>(found - machine->file.states.begin())
                                               : std::nullopt;
}

void Animation::choose(std::optional<std::string> state_name, std::optional<int> transition_index) {
    state = std::move(state_name);
    transition = transition_index;
    event.reset();
}

void draw_make_machine(Desk& desk, const Animation& animation) {
    if (primary_button(animation.machine ? "Make a copy to edit" : "Make a state machine"))
        desk.check(make_machine(desk.workspace, animation.entity));
    tooltip("Writes a .machine.json file, and gives it to the entity's animator");
}

}  // namespace chamfer::editor
