#include "editor/panels/hierarchy.hpp"

#include "editor/model/entities.hpp"
#include "editor/ui/form.hpp"

namespace chamfer::editor {
namespace {

bool is_selected(const Workspace& workspace, EntityId entity) {
    return std::ranges::contains(workspace.selection, entity);
}

void accept_drops(Desk& desk, EntityId parent) {
    if (const auto file = dropped_file()) desk.use_file(*file, desk.spawn_point, parent);
    const std::optional<EntityId> dragged = dropped_entity();
    if (!dragged) return;
    for (const EntityId entity :
         is_selected(desk.workspace, *dragged) ? editable_roots(desk.workspace) : std::vector{*dragged})
        desk.check(reparent(desk.workspace, entity, parent));
}

void draw_opened_prefab(Workspace& workspace) {
    const Vec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight());
    const std::string file = prefab_of(workspace, workspace.opened_prefab);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, colors::faded(colors::prefab, 45), em(0.3f));
    draw_icon(icons::prefab, corner + Vec2(em(0.85f), size.y / 2), em(0.95f), colors::prefab);
    draw_text(Path(file).filename().string(), corner + Vec2(em(1.7f), ImGui::GetStyle().FramePadding.y), colors::prefab,
              size.x - em(1.7f) - size.y);
    ImGui::Dummy({std::max(size.x - size.y, 1.0f), size.y});
    tooltip(fmt::format("Changes to this instance's entities go to {}, and so to every instance.", file));
    ImGui::SameLine(0, 0);
    if (icon_button(icons::cross, "Stop editing the prefab")) workspace.opened_prefab = {};
}

void save_as_prefab(Desk& desk, EntityId entity) {
    std::string name = label_of(desk.workspace, entity);
    std::ranges::replace_if(name, [](char letter) { return std::string_view(" /\\.").contains(letter); }, '_');
    const std::string file = fmt::format("prefabs/{}.prefab.json", name);
    if (desk.check(make_prefab(desk.workspace, entity, file))) desk.tell("Wrote " + file);
}

void draw_context_menu(Desk& desk, EntityId entity) {
    if (!ImGui::BeginPopupContextItem("menu")) return;
    Workspace& workspace = desk.workspace;
    if (!is_selected(workspace, entity)) desk.select(entity, false);
    const bool is_own = workspace.index_of(entity).has_value();
    const bool has_file = is_own || id_in_opened_prefab(workspace, entity);
    if (ImGui::MenuItem("Create a child…", "Ctrl+Shift+N", false, has_file)) {
        desk.select(entity, false);
        desk.picking = Picking::child;
    }
    if (ImGui::MenuItem("Rename", "F2", false, workspace.is_editable(entity))) desk.focus = Focus::entity_name;
    if (ImGui::MenuItem("Duplicate", "Ctrl+D", false, has_file)) duplicate_selected(workspace);
    if (ImGui::MenuItem("Copy", "Ctrl+C", false, is_own)) ImGui::SetClipboardText(copy_selected(workspace).c_str());
    if (ImGui::MenuItem("Delete", "Del", false, has_file)) delete_selected(workspace);
    ImGui::Separator();
    if (ImGui::MenuItem("Move to the top level", nullptr, false, is_own)) desk.check(reparent(workspace, entity, {}));
    if (ImGui::MenuItem("Make a prefab", nullptr, false, is_own)) save_as_prefab(desk, entity);
    const std::string prefab = prefab_of(workspace, entity);
    const bool is_opened = workspace.opened_prefab == entity;
    if (ImGui::MenuItem("Edit its prefab in place", nullptr, is_opened, !prefab.empty()))
        workspace.opened_prefab = is_opened ? EntityId() : entity;
    if (ImGui::MenuItem("Open its prefab", nullptr, false, !prefab.empty())) desk.scene_to_open = prefab;
    ImGui::EndPopup();
}

}  // namespace

Icon icon_of_entity(Workspace& workspace, EntityId entity) {
    Icon icon = icons::entity;
    for (const auto& pool : workspace.scene().pools() | std::views::drop(1)) {
        if (workspace.scene().find(entity, *pool) == nullptr || icon == icons::person) continue;
        const ComponentLook look = look_of_component(pool->name);
        if (icon == icons::entity || look.group != ComponentGroup::game) icon = look.icon;
    }
    return icon;
}

void Hierarchy::add_rows(const scene::Scene& scene, EntityId entity, int depth) {
    std::vector<EntityId> children = scene.info(entity)->children;
    rows_.push_back({entity, depth, !children.empty()});
    if (flipped_.contains(entity) == (entity.value < last_document_id)) return;
    std::ranges::sort(children);
    for (const EntityId child : children) add_rows(scene, child, depth + 1);
}

void Hierarchy::list_rows(Workspace& workspace) {
    rows_.clear();
    const scene::Scene& scene = workspace.scene();
    const auto is_found = [&](EntityId entity) {
        return search_.empty() || matches(label_of(workspace, entity), search_);
    };
    for (const EntityId entity : scene.entities()) {
        if (search_.empty() && !scene.info(entity)->parent) add_rows(scene, entity, 0);
        if (!search_.empty() && is_found(entity)) rows_.push_back({entity});
    }
    // One that the game has destroyed, or that cannot be made, is still in the file.
    for (const Value& written : workspace.documents.scene()["entities"].list())
        if (const EntityId entity = Reader({}).read_entity(written["id"]).value_or(EntityId());
            !scene.exists(entity) && is_found(entity))
            rows_.push_back({entity});
}

void Hierarchy::reveal_selection(Workspace& workspace) {
    const EntityId latest = workspace.selection.empty() ? EntityId() : workspace.selection.back();
    const scene::EntityInfo* info = workspace.scene().info(latest);
    if (info == nullptr || std::exchange(revealed_, latest) == latest) return;
    for (; info->parent; info = workspace.scene().info(info->parent)) {
        flipped_.erase(info->parent);
        if (info->parent.value >= last_document_id) flipped_.insert(info->parent);
    }
    list_rows(workspace);
    const auto top = static_cast<float>(std::ranges::find(rows_, latest, &Row::entity) - rows_.begin()) * em(1.55f);
    if (top < ImGui::GetScrollY() || top + em(1.55f) > ImGui::GetScrollY() + ImGui::GetWindowHeight())
        ImGui::SetScrollY(top - ImGui::GetWindowHeight() / 2);
}

void Hierarchy::click(Desk& desk, std::size_t index) {
    std::vector<EntityId>& selection = desk.workspace.selection;
    const auto anchor = selection.empty() ? rows_.end() : std::ranges::find(rows_, selection.back(), &Row::entity);
    if (!ImGui::GetIO().KeyShift || anchor == rows_.end())
        return desk.select(rows_[index].entity, ImGui::GetIO().KeyCtrl);
    const auto from = static_cast<std::size_t>(anchor - rows_.begin());
    for (std::size_t i = std::min(from, index); i <= std::max(from, index); ++i)
        if (!is_selected(desk.workspace, rows_[i].entity)) desk.select(rows_[i].entity, true);
}

void Hierarchy::draw_row(Desk& desk, std::size_t index) {
    Workspace& workspace = desk.workspace;
    const auto [entity, depth, has_children] = rows_[index];
    const std::string name = label_of(workspace, entity);
    const Vec2 corner = ImGui::GetCursorScreenPos(), size(std::max(ImGui::GetContentRegionAvail().x, 1.0f), em(1.55f));
    const Vec2 arrow = corner + Vec2(em(0.6f + 0.9f * static_cast<float>(depth)), size.y / 2);
    const bool is_written = workspace.is_editable(entity), is_member = workspace.members().contains(entity);
    const bool is_opened = bool(id_in_opened_prefab(workspace, entity));
    const bool is_prefab = !prefab_of(workspace, entity).empty();

    ImGui::PushID(static_cast<int>(entity.value));
    const bool is_on_arrow = has_children && std::abs(ImGui::GetMousePos().x - arrow.x) < em(0.6f);
    if (ImGui::InvisibleButton("row", size) && ImGui::GetDragDropPayload() == nullptr) {
        if (!is_on_arrow) click(desk, index);
        if (is_on_arrow && flipped_.erase(entity) == 0) flipped_.insert(entity);
    }
    const bool is_hovered = ImGui::IsItemHovered();
    desk.wants_framing |= is_hovered && !is_on_arrow && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (!is_written) tooltip("Made by Lua; not saved with the scene");
    if (is_written && ImGui::BeginDragDropSource()) {
        ImGui::SetDragDropPayload(entity_payload, &rows_[index].entity.value, sizeof(std::uint64_t));
        label(name);
        ImGui::EndDragDropSource();
    }
    accept_drops(desk, entity);
    ImGui::PopStyleVar();
    draw_context_menu(desk, entity);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGui::PopID();

    const bool selected = is_selected(workspace, entity);
    if (selected || is_hovered)
        ImGui::GetWindowDrawList()->AddRectFilled(
            corner, corner + size, selected ? colors::faded(colors::accent, 52) : colors::raised, em(0.25f));
    if (is_opened) ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + Vec2(em(0.14f), size.y), colors::prefab);
    const ImU32 color = !is_written || !workspace.scene().exists(entity) ? colors::dim
                        : is_prefab                                      ? colors::prefab
                        : is_member && !is_opened                        ? colors::faded(colors::prefab, 175)
                                                                         : colors::text;
    const bool is_open = index + 1 < rows_.size() && rows_[index + 1].depth > depth;
    if (has_children) draw_icon(is_open ? icons::down : icons::right, arrow, em(0.85f), colors::dim);
    draw_icon(icon_of_entity(workspace, entity), arrow + Vec2(em(1), 0), em(0.95f),
              selected                ? colors::accent
              : color == colors::text ? colors::soft
                                      : color);
    draw_text(name, arrow + Vec2(em(1.9f), -em(0.52f)), color, corner.x + size.x - arrow.x - em(2));
}

void Hierarchy::draw(Desk& desk) {
    desk.offer_focus(Focus::entity_search);
    const bool entered =
        search_box(search_, "Search", ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight() - em(0.3f));
    align_right(1);
    if (icon_button(icons::plus, "Create an entity (Ctrl+E)")) desk.picking = Picking::entity;
    if (desk.workspace.opened_prefab) draw_opened_prefab(desk.workspace);
    list_rows(desk.workspace);
    if (entered && !rows_.empty()) {
        desk.select(rows_.front().entity, false);
        search_.clear();
    }

    ImGui::BeginChild("rows");
    reveal_selection(desk.workspace);
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(rows_.size()), em(1.55f)); clipper.Step();)
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_row(desk, i);
    ImGui::PopStyleVar();
    if (rows_.empty())
        placeholder(icons::entity,
                    search_.empty() ? "No entities yet.\nPress +, or drag in an asset." : "Nothing has that name.");
    if (ImGui::InvisibleButton("rest", glm::max(Vec2(ImGui::GetContentRegionAvail()), em(1)))) desk.select({}, false);
    accept_drops(desk, {});
    ImGui::EndChild();
}

}  // namespace chamfer::editor
