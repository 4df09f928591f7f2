#pragma once

#include "anim/machine_run.hpp"
#include "editor/model/machines.hpp"
#include "editor/ui/desk.hpp"

namespace chamfer::scene {
struct Animator;
}

namespace chamfer::editor {

/// What the panels for state machines and clips share: whose they show, what is chosen, and the pose being looked at.
class Animation {
public:
    /// Takes the selected entity that has a model, or else the first that runs a machine. False if there is none.
    bool look(Desk& desk);
    /// Has the model show this at `phase`, for this frame, unless the game is playing.
    void preview(Desk& desk, const anim::Motion& motion);
    /// Once in every frame. It lets go of a pose that was not asked for again.
    void finish_frame(Desk& desk);

    [[nodiscard]] MachineEdits edits(Desk& desk) const { return {desk.workspace.documents, file}; }
    /// Null unless the game is playing and the entity has one.
    [[nodiscard]] scene::Animator* live(const Desk& desk) const;
    /// The game's while it plays, or else those of the preview.
    anim::Signals& signals(const Desk& desk);
    [[nodiscard]] std::optional<int> chosen_state() const;
    void choose(std::optional<std::string> state_name, std::optional<int> transition_index = {});

    EntityId entity;
    std::shared_ptr<const anim::Rig> rig;
    std::optional<anim::BoundMachine> machine;
    std::map<std::string, Vec2> layout;
    std::string file;   ///< The machine's; empty for the stock one.
    std::string fault;  ///< Why there is no machine, though there is a file.
    bool is_editable = false;

    std::optional<std::string> state;
    std::optional<int> transition;
    std::string clip, clip_search;
    std::optional<std::pair<std::string, std::size_t>> event;  ///< By its state.
    float phase = 0;
    bool is_running = false;

    struct Graph {
        enum class Drag { none, pan, move, link };
        std::optional<std::pair<EntityId, std::string>> fitted;
        Vec2 centre{0};  ///< This and the next are in the layout's units.
        Vec2 mark{0};    ///< From the pointer to the state that is moved; or where a new one is to go.
        float zoom = 1;
        Drag drag = Drag::none;
        std::string dragged;
        Vec2 middle{0};  ///< Where `centre` is in the window.

        [[nodiscard]] Vec2 to_pixel(const Vec2& place) const { return middle + (place - centre) * em(1) * zoom; }
        [[nodiscard]] Vec2 to_place(const Vec2& pixel) const { return centre + (pixel - middle) / (em(1) * zoom); }
    };
    Graph graph;

private:
    void read_machine(Desk& desk, const scene::Animator* animator);

    anim::Signals preview_signals_;
    std::tuple<EntityId, std::string, std::uint64_t, const anim::Rig*, std::uint32_t, bool> read_;
    /// What a held pose depends on.
    std::tuple<std::vector<const anim::BakedClip*>, float, anim::Signals, std::uint64_t> posed_as_;
    EntityId posed_;
    bool is_previewed_ = false;
};

/// A button that writes a machine for the entity, or a copy of the one that cannot be edited.
void draw_make_machine(Desk& desk, const Animation& animation);

}  // namespace chamfer::editor
