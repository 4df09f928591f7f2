#include "editor/model/entities.hpp"
#include "editor/panels/machine.hpp"
#include "editor/ui/name_choice.hpp"
#include "scene/models/animator.hpp"

namespace chamfer::editor {
namespace {

// In the layout's units.
constexpr Vec2 state_half{4.25f, 1};
constexpr float port_radius = 0.3f;

struct GraphArrow {
    int transition;
    std::string from, to;
    std::array<Vec2, 17> points;
};

class MachineGraph {
public:
    using Drag = Animation::Graph::Drag;

    MachineGraph(Desk& desk, Animation& animation)
        : desk_(desk),
          animation_(animation),
          graph_(animation.graph),
          file_(animation.machine->file),
          edits_(animation.edits(desk)),
          live_(animation.live(desk)) {}

    void draw() {
        const bool wants_state = draw_bar();
        corner_ = ImGui::GetCursorScreenPos();
        size_ = glm::max(Vec2(ImGui::GetContentRegionAvail()), 1.0f);
        graph_.middle = corner_ + size_ / 2.0f;
        if (const std::pair shown(animation_.entity, animation_.file); std::exchange(graph_.fitted, shown) != shown)
            fit();
        ImGui::InvisibleButton("canvas", size_, ImGuiButtonFlags_MouseButtonMask_);
        lay_arrows();
        if (ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem)) find_pointed();
        take_presses();
        follow_drag();
        if (wants_state) ask_for_state(free_place());

        ImGui::PushClipRect(corner_, corner_ + size_, true);
        ImGui::GetWindowDrawList()->AddRectFilled(corner_, corner_ + size_, colors::field);
        draw_arrows();
        push_face(Face::regular, std::max(std::round(graph_.zoom * 10) / 10, 0.4f));
        for (const std::string& name : animation_.layout | std::views::keys) draw_state(name);
        ImGui::PopFont();
        ImGui::PopClipRect();
        draw_menus();
        take_keys();
    }

private:
    [[nodiscard]] float unit() const { return em(1) * graph_.zoom; }
    [[nodiscard]] Vec2 middle_of(const std::string& state) const {
        return glm::round(graph_.to_pixel(animation_.layout.at(state)));
    }
    [[nodiscard]] Vec2 port_of(const std::string& state) const {
        return middle_of(state) + Vec2(state_half.x * unit(), 0);
    }

    /// True if a state is asked for.
    bool draw_bar() {
        bool wants_state = false;
        if (animation_.is_editable)
            wants_state = ImGui::Button("Add a state");
        else
            draw_make_machine(desk_, animation_);
        ImGui::SameLine(0, em(0.7f));
        ImGui::AlignTextToFramePadding();
        label(label_of(desk_.workspace, animation_.entity));
        ImGui::SameLine();
        label(animation_.file.empty() ? "the stock locomotion" : animation_.file, colors::dim);
        align_right(1);
        if (icon_button(icons::region, "Show the whole graph")) graph_.fitted.reset();
        return wants_state;
    }

    void fit() {
        Vec2 least(1e9f), most(-1e9f);
        for (const Vec2& place : animation_.layout | std::views::values) {
            least = glm::min(least, place - state_half - 1.0f);
            most = glm::max(most, place + state_half + 1.0f);
        }
        const Vec2 zoom = size_ / ((most - least) * em(1));
        graph_.centre = (least + most) / 2.0f;
        graph_.zoom = std::clamp(std::min(zoom.x, zoom.y), 0.25f, 1.0f);
    }

    /// In view, and as far from every state as can be.
    [[nodiscard]] Vec2 free_place() const {
        const Vec2 reach = glm::max(size_ / 2.0f / unit() - state_half - 1.0f, 0.0f);
        Vec2 best = graph_.centre;
        float most_room = 0;
        for (int i = 0; i < 35; ++i) {
            const Vec2 offset = Vec2(i % 7 - 3, i / 7 - 2) / Vec2(3, 2), place = graph_.centre + reach * offset;
            float room = 3;
            for (const Vec2& other : animation_.layout | std::views::values)
                room = std::min(room, glm::length((other - place) / state_half / Vec2(1, 1.8f)));
            room -= glm::length(offset) / 10;
            if (room > most_room) std::tie(most_room, best) = std::pair(room, place);
        }
        return best;
    }

    /// Each bows to its left, so that a way and its way back lie apart.
    void lay_arrows() {
        std::map<std::pair<std::string, std::string>, float> alike;
        for (int index = 0; index < std::ssize(file_.transitions); ++index) {
            const anim::Transition& transition = file_.transitions[index];
            for (const std::string& from :
                 transition.from.empty() ? std::vector<std::string>{any_state} : transition.from) {
                const Vec2 start = middle_of(from), end = middle_of(transition.to);
                const float rank = ++alike[{from, transition.to}], length = glm::distance(start, end);
                const Vec2 left = length > 0 ? Vec2(end.y - start.y, start.x - end.x) / length : Vec2(0, -1);
                const Vec2 bow = left * unit() * (length > 0 ? rank * 1.1f - 0.3f : 2.2f + rank);
                const Vec2 spread = length > 0 ? (end - start) / 3.0f : Vec2(-3 * unit(), 0);
                GraphArrow& arrow = arrows_.emplace_back(index, from, transition.to);
                for (std::size_t i = 0; i < arrow.points.size(); ++i) {
                    const float t = static_cast<float>(i) / (arrow.points.size() - 1), s = 1 - t;
                    arrow.points[i] = start * (s * s * s) + (start + spread + bow) * (3 * s * s * t) +
                                      (end - spread + bow) * (3 * s * t * t) + end * (t * t * t);
                }
            }
        }
    }

    void find_pointed() {
        const Vec2 pointer = ImGui::GetMousePos();
        for (const std::string& name : animation_.layout | std::views::keys) {
            const bool is_at_port = animation_.is_editable && glm::distance(pointer, port_of(name)) < em(0.6f);
            if (!is_at_port && glm::any(glm::greaterThan(glm::abs(pointer - middle_of(name)), state_half * unit())))
                continue;
            pointed_state_ = name;
            is_on_port_ = is_at_port;
        }
        float nearest = pointed_state_ ? 0 : em(0.45f);
        for (const GraphArrow& arrow : arrows_) {
            for (std::size_t i = 1; i < arrow.points.size(); ++i) {
                const Vec2 from = arrow.points[i - 1], way = arrow.points[i] - from;
                const float share =
                    std::clamp(glm::dot(pointer - from, way) / std::max(glm::dot(way, way), 1e-6f), 0.0f, 1.0f);
                if (const float gap = glm::distance(pointer, from + way * share); gap < nearest)
                    std::tie(nearest, pointed_transition_) = std::pair(gap, arrow.transition);
            }
        }
    }

    void ask_for_state(const Vec2& place) {
        graph_.mark = place;
        if (animation_.is_editable) ImGui::OpenPopup("new state");
    }

    void take_presses() {
        if (!ImGui::IsItemHovered()) return;
        const Vec2 place = graph_.to_place(ImGui::GetMousePos());
        const bool is_on_nothing = !pointed_state_ && !pointed_transition_;
        if (const float notches = ImGui::GetIO().MouseWheel; notches != 0) {
            graph_.zoom = std::clamp(graph_.zoom * std::pow(1.15f, notches), 0.25f, 1.6f);
            graph_.centre += place - graph_.to_place(ImGui::GetMousePos());
        }
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Middle)) graph_.drag = Drag::pan;
        if (ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
            animation_.choose(pointed_state_, pointed_transition_);
            if (is_on_nothing)
                ask_for_state(place);
            else if (pointed_state_ != any_state)
                ImGui::OpenPopup("chosen");
        }
        if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;
        animation_.choose(pointed_state_, pointed_transition_);
        graph_.drag = is_on_port_ ? Drag::link : pointed_state_ && animation_.is_editable ? Drag::move : Drag::pan;
        graph_.dragged = pointed_state_.value_or("");
        if (pointed_state_) graph_.mark = animation_.layout.at(*pointed_state_) - place;
        if (is_on_nothing && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) ask_for_state(place);
    }

    void follow_drag() {
        const bool has_moved = ImGui::GetIO().MouseDragMaxDistanceSqr[ImGuiMouseButton_Left] > em(0.3f) * em(0.3f);
        if (graph_.drag != Drag::pan && !animation_.layout.contains(graph_.dragged)) graph_.drag = Drag::none;
        if (ImGui::IsItemActive()) {
            if (graph_.drag == Drag::pan && !ImGui::IsItemActivated())
                graph_.centre -= Vec2(ImGui::GetIO().MouseDelta) / unit();
            if (graph_.drag == Drag::move && has_moved)
                desk_.check(edits_.move_state(graph_.dragged, graph_.to_place(ImGui::GetMousePos()) + graph_.mark));
            return;
        }
        const bool is_linked = std::exchange(graph_.drag, Drag::none) == Drag::link && has_moved && pointed_state_ &&
                               pointed_state_ != any_state;
        if (is_linked && desk_.check(edits_.add_transition(graph_.dragged, *pointed_state_)))
            animation_.choose({}, static_cast<int>(file_.transitions.size()));
    }

    void draw_arrow(std::span<const Vec2> points, ImU32 color, float thickness) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        for (const Vec2& point : points) list.PathLineTo(point);
        list.PathStroke(color, thickness * em(1) / 15);
        const Vec2 from = points[(points.size() - 1) / 2], to = points[(points.size() + 1) / 2];
        if (from == to) return;
        const Vec2 along = glm::normalize(to - from) * em(1) * 0.36f * std::sqrt(graph_.zoom),
                   across(-along.y, along.x);
        const Vec2 tip = points.size() > 2 ? from + along : to;
        list.AddTriangleFilled(tip, tip - along * 2.0f + across * 0.85f, tip - along * 2.0f - across * 0.85f, color);
    }

    void draw_arrows() const {
        const std::optional<std::string>& focus = pointed_state_ ? pointed_state_ : animation_.state;
        const std::optional<int> taken = live_ != nullptr && live_->run ? live_->run->last_transition() : std::nullopt;
        // Among many, those of the state that is pointed at have to stand out.
        const std::array inks{arrows_.size() > 20 ? colors::rgb(0x323846) : colors::rgb(0x4d5566), colors::soft,
                              colors::live, colors::text, colors::accent};
        for (int layer = 0; layer < std::ssize(inks); ++layer) {
            for (const GraphArrow& arrow : arrows_) {
                const int own = arrow.transition == animation_.transition ? 4
                                : arrow.transition == pointed_transition_ ? 3
                                : arrow.transition == taken               ? 2
                                : arrow.from == focus                     ? 1
                                                                          : 0;
                if (own == layer) draw_arrow(arrow.points, inks[layer], layer > 1 ? 2 : 1.2f);
            }
        }
        if (graph_.drag == Drag::link)
            draw_arrow(std::array{port_of(graph_.dragged), Vec2(ImGui::GetMousePos())}, colors::accent, 2);
    }

    void draw_state(const std::string& name) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        const Vec2 middle = middle_of(name), half = glm::round(state_half * unit());
        const auto index = std::ranges::find(file_.states, name, &anim::State::name) - file_.states.begin();
        const bool is_any = index == std::ssize(file_.states);
        const bool is_present = !is_any && live_ != nullptr && live_->run && live_->state == name;
        const float rounding = is_any ? half.y : 0.35f * unit();
        list.AddRectFilled(middle - half, middle + half,
                           is_present ? colors::live
                           : is_any   ? colors::panel
                                      : colors::raised,
                           rounding);
        list.AddRect(middle - half, middle + half,
                     name == animation_.state ? colors::accent
                     : name == pointed_state_ ? colors::soft
                                              : colors::line,
                     rounding, em(1) / (name == animation_.state ? 7.5f : 15));
        if (is_present && live_->mixer && live_->mixer->current() != nullptr) {
            const Vec2 start = middle + Vec2(rounding - half.x, half.y - 0.3f * unit());
            list.AddRectFilled(start,
                               start + Vec2((half.x - rounding) * 2 * live_->mixer->current()->phase(), 0.14f * unit()),
                               colors::ground);
        }
        if (index == 0)
            draw_icon(icons::play, middle - Vec2(half.x + 0.45f * unit(), 0), 0.9f * unit(), colors::accent);
        const std::string text = is_any ? "any state" : name;
        const float room = half.x * 2 - unit() * 0.7f;
        const ImU32 ink = is_present                           ? colors::ground
                          : is_any                             ? colors::dim
                          : animation_.machine->motions[index] ? colors::text
                          : file_.states[index].optional       ? colors::dim
                                                               : colors::error;
        draw_text(text, middle - glm::min(size_of(text), room) / 2.0f, ink, room);
        if (!animation_.is_editable) return;
        const bool is_lit = is_on_port_ && name == pointed_state_;
        list.AddCircleFilled(port_of(name), port_radius * unit() * (is_lit ? 1.4f : 1),
                             is_lit ? colors::accent : colors::dim);
    }

    void remove_chosen() {
        if (animation_.transition)
            desk_.check(edits_.set("Remove a transition",
                                   {"transitions", static_cast<std::size_t>(*animation_.transition)}, {}));
        else if (animation_.chosen_state())
            desk_.check(edits_.remove_state(*animation_.state));
        animation_.choose({});
    }

    void draw_menus() {
        ImGui::SetNextWindowSizeConstraints({em(10), 0}, {em(30), em(26)});
        if (ImGui::BeginPopup("new state")) {
            label("A state that plays", colors::dim);
            if (const auto clip = pick_name(desk_, list_names(desk_.workspace, Names::clips, animation_.entity)))
                desk_.check(edits_.add_state(*clip, graph_.mark).transform([&](std::string name) {
                    animation_.choose(std::move(name));
                }));
            ImGui::EndPopup();
        }
        if (!ImGui::BeginPopup("chosen")) return;
        if (const auto state = animation_.chosen_state()) {
            if (ImGui::MenuItem("Enter it now", nullptr, false, live_ != nullptr))
                desk_.check(desk_.workspace.scene().system<scene::AnimatorSystem>().enter(
                    animation_.entity, *animation_.state, anim::Transition().fade));
            if (ImGui::MenuItem("Start here", nullptr, false, animation_.is_editable && state != 0))
                desk_.check(edits_.start_in(*animation_.state));
        }
        if (ImGui::MenuItem("Remove", "Delete", false, animation_.is_editable)) remove_chosen();
        ImGui::EndPopup();
    }

    /// After a click in the graph, Delete is not meant for the entity.
    void take_keys() {
        if (!ImGui::IsWindowFocused()) return;
        desk_.keep_delete_key();
        if (animation_.is_editable && !ImGui::IsAnyItemActive() && ImGui::IsKeyPressed(ImGuiKey_Delete, false))
            remove_chosen();
    }

    Desk& desk_;
    Animation& animation_;
    Animation::Graph& graph_;
    const anim::MachineFile& file_;
    MachineEdits edits_;
    const scene::Animator* live_;
    Vec2 corner_{0}, size_{1};
    std::vector<GraphArrow> arrows_;
    std::optional<std::string> pointed_state_;
    std::optional<int> pointed_transition_;
    bool is_on_port_ = false;
};

}  // namespace

void draw_machine_graph(Desk& desk, Animation& animation) {
    MachineGraph(desk, animation).draw();
}

}  // namespace chamfer::editor
