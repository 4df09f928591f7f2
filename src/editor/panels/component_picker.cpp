#include "editor/panels/component_picker.hpp"

#include "core/text.hpp"
#include "editor/model/entities.hpp"
#include "editor/model/first_values.hpp"
#include "editor/ui/form.hpp"
#include "editor/ui/widgets.hpp"

namespace chamfer::editor {

std::vector<ComponentPicker::Offer> ComponentPicker::offers(Workspace& workspace) const {
    std::vector<Offer> all;
    const bool is_new = purpose_ != Picking::component;
    if (is_new) {
        all.push_back({"empty", "", {}, {icons::entity}, "Only a place, to put components on or children under."});
        for (const char* shape : {"cube", "sphere", "quad"})
            all.push_back({shape, "mesh", Value::Table{{"shape", shape}}, look_of_component("mesh"),
                           "A mesh of that shape, a metre across."});
    }
    for (const auto& pool : workspace.scene().pools()) {
        if (is_new ? pool->name == "transform" || pool->name == "mesh"
                   : !component_of(workspace, workspace.selection.back(), pool->name).is_null())
            continue;
        all.push_back({pool->name, pool->name, first_component(workspace, pool->name, first_value(pool->type)),
                       look_of_component(pool->name), pool->type.doc});
    }
    std::erase_if(all, [&](const Offer& offer) {
        return !matches(offer.name, search_) && !matches(title_of(offer.name), search_);
    });
    return all;
}

const ComponentPicker::Offer* ComponentPicker::draw_offers(std::span<const Offer> offers, const Offer*& shown) {
    constexpr std::array headings{"3D", "Sight and sound", "Physics", "2D", "Game"};
    const Offer *picked = nullptr, *best = shown;
    const Vec2 corner = ImGui::GetCursorScreenPos(), row(em(8.6f), em(1.55f));
    std::array<float, headings.size()> counts{};
    for (std::size_t i = 0; i < headings.size(); ++i)
        draw_text(headings.at(i), corner + Vec2(row.x * static_cast<float>(i) + em(0.35f), em(0.3f)), colors::dim);
    for (const Offer& offer : offers) {
        const int column = std::to_underlying(offer.look.group);
        const Vec2 at = corner + row * Vec2(column, ++counts.at(column));
        ImGui::SetCursorScreenPos(at);
        if (ImGui::InvisibleButton(offer.name.c_str(), row)) picked = &offer;
        if (ImGui::IsItemHovered()) shown = &offer;
        if (&offer == best || ImGui::IsItemHovered())
            ImGui::GetWindowDrawList()->AddRectFilled(
                at, at + row, &offer == best ? colors::faded(colors::accent, 52) : colors::hovered, em(0.25f));
        draw_icon(offer.look.icon, at + Vec2(em(0.85f), row.y / 2), em(1), colors::soft);
        draw_text(title_of(offer.name), at + Vec2(em(1.8f), em(0.27f)), colors::text, row.x - em(1.9f));
    }
    ImGui::SetCursorScreenPos(corner);
    ImGui::Dummy(row * Vec2(headings.size(), std::max(std::ranges::max(counts), 10.0f) + 1));
    return picked;
}

void ComponentPicker::take(Desk& desk, const Offer& offer) const {
    Workspace& workspace = desk.workspace;
    desk.side_tab = inspector_tab;
    if (purpose_ == Picking::component) {
        for (const EntityId entity : workspace.selection)
            if (component_of(workspace, entity, offer.component).is_null())
                add_component(workspace, entity, offer.component, offer.fields);
        return;
    }
    Value entity = Value::Table{{"name", offer.name}};
    if (!offer.component.empty()) entity.entry(offer.component) = offer.fields;
    if (purpose_ == Picking::child)
        return desk.select(create_entity(workspace, entity, workspace.selection.back()), false);
    // It rests on the ground, or lights it from above.
    const double lift = desk.is_flat                                              ? 0
                        : offer.component == "mesh" || offer.component == "block" ? 0.5
                        : offer.component == "light"                              ? 2
                                                                                  : 0;
    desk.place_entity(std::move(entity), desk.spawn_point + Point(0, lift, 0));
}

void ComponentPicker::draw(Desk& desk) {
    if (desk.picking != Picking::none) {
        purpose_ = std::exchange(desk.picking, Picking::none);
        search_.clear();
        ImGui::OpenPopup("kinds");
    }
    ImGui::SetNextWindowPos(Vec2(ImGui::GetIO().DisplaySize) * Vec2(0.5f, 0.45f), ImGuiCond_Always, {0.5f, 0.5f});
    if (!ImGui::BeginPopup("kinds")) return;
    const bool has_subject = purpose_ == Picking::entity || !desk.workspace.selection.empty();
    const std::vector<Offer> all = has_subject ? offers(desk.workspace) : std::vector<Offer>();
    const auto best = std::ranges::min_element(all, {}, [&](const Offer& offer) {
        return std::pair(!offer.name.starts_with(to_lower(search_)), offer.name.size());
    });
    const Offer* first = search_.empty() || all.empty() ? nullptr : &*best;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    const bool is_entered =
        search_box(search_, purpose_ == Picking::component ? "Add a component" : "Create an entity", em(43));
    const Offer* shown = first;
    const Offer* picked = draw_offers(all, shown);
    ImGui::Separator();
    ImGui::BeginChild("about", {em(43), em(2.2f)});
    paragraph(shown != nullptr ? shown->doc : "Click one, or type its name and press Enter.");
    ImGui::EndChild();
    if (is_entered) picked = first;
    if (picked != nullptr) take(desk, *picked);
    if (picked != nullptr || !has_subject) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace chamfer::editor
