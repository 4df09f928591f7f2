#include "editor/panels/box_editor.hpp"

#include "editor/ui/form.hpp"

namespace chamfer::editor {
namespace {

constexpr float sixteenth = 1.0f / 16;

struct ListedBox {
    KeyPath path;  ///< Within the model.
    voxel::ModelBox box{};
    bool is_arm = false;
};

std::vector<ListedBox> boxes_of_model(const Value& model) {
    std::vector<ListedBox> boxes;
    for (const std::string list : {"boxes", "arm"})
        for (std::size_t i = 0; i < model[list].list().size(); ++i) {
            ListedBox& listed = boxes.emplace_back(KeyPath{list, i}, voxel::ModelBox(), list == "arm");
            for (std::size_t k = 0; k < listed.box.size(); ++k)
                listed.box[k] = static_cast<float>(model[list].at(i).at(k).number_or(0));
        }
    return boxes;
}

/// One of the three squares.
struct BoxView {
    const char* name;
    IVec2 axes;
    Vec2 corner;
    float side = 1;

    /// Y runs up the screen.
    [[nodiscard]] Vec2 direction() const { return {1, axes.y == 1 ? -1 : 1}; }
    [[nodiscard]] Vec2 point(const voxel::ModelBox& box, int end) const {
        return corner + (0.5f + (Vec2(box[axes.x + 3 * end], box[axes.y + 3 * end]) - 0.5f) * direction()) * side;
    }
    [[nodiscard]] std::pair<Vec2, Vec2> rectangle(const voxel::ModelBox& box) const {
        return {glm::min(point(box, 0), point(box, 1)), glm::max(point(box, 0), point(box, 1))};
    }
    [[nodiscard]] bool is_near(const voxel::ModelBox& box, const Vec2& pixel) const {
        const auto [low, high] = rectangle(box);
        return pixel == glm::clamp(pixel, low - em(0.3f), high + em(0.3f));
    }
    /// Along each of its axes, as `dragged_box` takes it.
    [[nodiscard]] IVec2 sides_at(const voxel::ModelBox& box, const Vec2& pixel) const {
        const Vec2 low = glm::abs(point(box, 0) - pixel), high = glm::abs(point(box, 1) - pixel);
        IVec2 sides(0);
        for (int i = 0; i < 2; ++i)
            if (std::min(low[i], high[i]) <= em(0.3f)) sides[i] = low[i] < high[i] ? -1 : 1;
        return sides;
    }

    void draw(std::span<const ListedBox> boxes, int chosen) const {
        ImDrawList& list = *ImGui::GetWindowDrawList();
        list.AddRectFilled(corner, corner + side, colors::field);
        for (const float share : {0.25f, 0.5f, 0.75f}) {
            list.AddLine(corner + Vec2(share, 0) * side, corner + Vec2(share, 1) * side, colors::raised);
            list.AddLine(corner + Vec2(0, share) * side, corner + Vec2(1, share) * side, colors::raised);
        }
        for (int i = 0; const ListedBox& listed : boxes) {
            const ImU32 color = i++ == chosen ? colors::accent : listed.is_arm ? colors::prefab : colors::soft;
            const auto [low, high] = rectangle(listed.box);
            list.AddRectFilled(low, high, colors::faded(color, 50));
            list.AddRect(low, high, color);
        }
        draw_text(name, corner + Vec2(0, side + em(0.1f)), colors::dim);
    }
};

}  // namespace

voxel::ModelBox dragged_box(voxel::ModelBox box, int axis, int side, int sixteenths) {
    float &low = box[axis], &high = box[axis + 3];
    const float way = static_cast<float>(sixteenths) * sixteenth;
    const auto snapped = [&](float place) {
        return sixteenths == 0 ? place : std::round((place + way) / sixteenth) * sixteenth;
    };
    if (side < 0) low = std::max(std::min(snapped(low), high - sixteenth), 0.0f);
    if (side > 0) high = std::min(std::max(snapped(high), low + sixteenth), 1.0f);
    if (side != 0) return box;
    const float shift = std::min(std::max(way, -low), 1 - high);
    low += shift;
    high = std::min(high + shift, 1.0f);
    return box;
}

void draw_box_editor(Desk& desk, const Place& material) {
    Documents& documents = desk.workspace.documents;
    const KeyPath path = material.path + KeyPath{"model"};
    const Value model = value_at_path(**documents.get(material.file), path);
    const std::vector<ListedBox> boxes = boxes_of_model(model);
    if (!model.text().empty()) return;
    ImGuiStorage& memory = *ImGui::GetStateStorage();
    const ImGuiID chosen_key = ImGui::GetID("chosen box");
    int chosen = std::min(memory.GetInt(chosen_key), static_cast<int>(boxes.size()) - 1);
    const auto write = [&](const KeyPath& within, const voxel::ModelBox& box, const char* step) {
        documents.history.name_step(step);
        documents.set(material.file, path + within, Value::List(box.begin(), box.end()));
    };

    const bool is_open = section(icons::box, "Boxes");
    align_right(2);
    if (icon_button(icons::plus, "Add a box")) {
        chosen = static_cast<int>(model["boxes"].list().size());
        write({"boxes", model["boxes"].list().size()}, {0.25f, 0, 0.25f, 0.75f, 0.5f, 0.75f}, "Add a box");
    }
    ImGui::SameLine(0, 0);
    if (icon_button(icons::cross, "Remove the chosen box") && !boxes.empty()) {
        documents.history.name_step("Remove a box");
        return documents.remove(material.file,
                                boxes.size() == 1 && model["file"].is_null() ? path : path + boxes[chosen].path);
    }
    if (is_open && boxes.empty()) paragraph(" It fills its cell. + makes it a model of boxes.");
    const float gap = em(0.4f), side = std::max(std::floor((ImGui::GetContentRegionAvail().x - 2 * gap) / 3), 1.0f);
    constexpr std::array<std::pair<const char*, IVec2>, 3> views{{{"Top", {0, 2}}, {"Back", {0, 1}}, {"Left", {2, 1}}}};
    for (const auto& [name, axes] : std::span(views).first(is_open && !boxes.empty() ? views.size() : 0)) {
        if (name != views[0].first) ImGui::SameLine(0, gap);
        const BoxView view{name, axes, ImGui::GetCursorScreenPos(), side};
        ImGui::InvisibleButton(name, {side, side + em(1.2f)});
        const Vec2 grabbed = ImGui::GetIO().MouseClickedPos[0];
        // The box as the drag found it is kept, so that a side which is held back does not slip from the pointer.
        const auto kept = [&](int k) { return ImGui::GetID(k); };
        if (ImGui::IsItemActivated()) {
            for (int i = 0; i < std::ssize(boxes) && !view.is_near(boxes[chosen].box, grabbed); ++i)
                if (view.is_near(boxes[i].box, grabbed)) chosen = i;
            for (int k = 0; k < 6; ++k) memory.SetFloat(kept(k), boxes[chosen].box[k]);
        }
        voxel::ModelBox box{};
        for (int k = 0; k < 6; ++k) box[k] = memory.GetFloat(kept(k));
        if (ImGui::IsItemActive() && view.is_near(box, grabbed)) {
            const IVec2 sides = view.sides_at(box, grabbed);
            const IVec2 way =
                glm::round((Vec2(ImGui::GetIO().MousePos) - grabbed) * view.direction() / side / sixteenth);
            for (int i = 0; i < 2; ++i)
                if (sides[i] != 0 || sides == IVec2(0)) box = dragged_box(box, axes[i], sides[i], way[i]);
            if (box != boxes[chosen].box) write(boxes[chosen].path, box, "Change a box");
        }
        view.draw(boxes, chosen);
    }
    memory.SetInt(chosen_key, std::max(chosen, 0));
}

}  // namespace chamfer::editor
