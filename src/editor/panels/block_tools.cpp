#include "editor/panels/block_tools.hpp"

#include "editor/panels/toolbar.hpp"
#include "editor/panels/view_drawing.hpp"
#include "voxel/shape.hpp"
#include "voxel/surface.hpp"

namespace chamfer::editor {
namespace {

using voxel::CellBox;
using voxel::CellHit;

bool uses_brush(Tool tool) {
    return tool == Tool::place || tool == Tool::box || tool == Tool::line;
}

int main_axis(const Vec3& vector) {
    const Vec3 size = glm::abs(vector);
    return size.y >= std::max(size.x, size.z) - 0.01f ? 1 : size.x > size.z ? 0 : 2;
}

IVec3 level_facing(const draw::Camera& camera) {
    const Vec3 right = camera.rotation * Vec3(1, 0, 0), ahead(right.z, 0, -right.x);
    IVec3 facing(0);
    facing[main_axis(ahead)] = ahead[main_axis(ahead)] > 0 ? 1 : -1;
    return facing;
}

/// Shift turns the tools that build into ones that dig.
bool digs(const Desk& desk) {
    return desk.tool == Tool::erase || (uses_brush(desk.tool) && ImGui::GetIO().KeyShift);
}

IVec3 target_of(const Desk& desk, const CellHit& hit) {
    return (uses_brush(desk.tool) && !digs(desk)) || desk.tool == Tool::roof ? hit.place_cell : hit.cell;
}

/// It stands on the cell, with its middle there.
IVec3 corner_of(const Clipping& clipping, const CellHit& hit) {
    return hit.place_cell - IVec3(clipping.region.size.x / 2, 0, clipping.region.size.z / 2);
}

void draw_brush(const Desk& desk, const View& view, const IVec3& cell) {
    if (desk.brush.shape == BrushShape::cube || digs(desk))
        draw_cells(view, {cell, cell}, digs(desk) ? colors::error : colors::accent);
    else
        draw_part(view, cell, desk.brush.part(), colors::accent);
}

/// The top of each column, which is enough to tell which way it faces.
void draw_clipping(const View& view, const Clipping& clipping, const IVec3& corner) {
    const voxel::Region& region = clipping.region;
    draw_box(view, {Vec3(0), region.size}, colors::accent, scene::Transform{corner}.matrix());
    const int stride = std::max(region.size.x, region.size.z) / 20 + 1;
    CellBox{{0, 0, 0}, (region.size - 1) / stride * IVec3(1, 0, 1)}.each([&](const IVec3& column) {
        IVec3 at = column * stride + IVec3(0, region.size.y - 1, 0);
        while (at.y >= 0 && region[at].empty()) --at.y;
        if (at.y >= 0)
            draw_cells(view, {corner + at, corner + at + IVec3(stride - 1, 0, stride - 1)},
                       colors::faded(colors::accent, 90));
    });
}

Result<> touch(Desk& desk, const IVec3& cell, voxel::Half half) {
    if (desk.tool == Tool::place && !digs(desk)) return place_block(desk.workspace, cell, half, desk.brush);
    const std::string material = digs(desk) ? "" : desk.brush.material;
    return ImGui::GetIO().KeyCtrl ? paint_half(desk.workspace, cell, half, material)
                                  : paint_cell(desk.workspace, cell, material);
}

/// M puts it across the view, through the nearest middle or edge of a cell, or takes it away.
void place_mirror(Desk& desk, const View& view, const Point& point) {
    const int axis = 2 - main_axis(level_facing(view.camera));
    std::optional<BuildingMirror>& mirror = desk.workspace.mirror;
    mirror =
        mirror ? std::nullopt : std::optional(BuildingMirror{axis, static_cast<int>(std::lround(point[axis] * 2))});
    desk.tell(mirror ? "What you build is mirrored. M takes the mirror away." : "The mirror is gone.");
}

void draw_mirror(const View& view, const BuildingMirror& mirror, Point near) {
    near = glm::round(near);
    near[mirror.axis] = mirror.twice_place / 2.0;
    Point along(0);
    along[2 - mirror.axis] = 1;
    for (int i = -12; i <= 12; i += 2) {
        const ImU32 color = colors::faded(colors::prefab, 150 - 8 * std::abs(i));
        draw_line(view, near + along * (1.0 * i), near + along * (1.0 * i) + Point(0, 6, 0), color);
        if (i >= 0 && i <= 6)
            draw_line(view, near - along * 12.0 + Point(0, i, 0), near + along * 12.0 + Point(0, i, 0), color);
    }
}

}  // namespace

void BlockTools::draw_saving(Desk& desk, bool opens) const {
    if (opens) ImGui::OpenPopup("structure");
    if (!ImGui::BeginPopup("structure")) return;
    if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
    if (const auto name = edited_text("##name", "", "The structure's name"); name && !name->empty()) {
        desk.check(save_structure(desk.workspace, region_, *name).transform([&](const std::string& file) {
            desk.tell("Saved " + file);
            desk.has_stale_files = true;
        }));
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
}

void BlockTools::draw_options(Desk& desk) {
    const auto button = [side = tool_side()](Icon icon, const char* hint, bool is_on = false) {
        const bool pressed = icon_button(icon, hint, is_on, side);
        ImGui::SameLine(0, em(0.1f));
        return pressed;
    };
    constexpr std::array<std::pair<Icon, const char*>, brush_shape_count> shapes{
        {{icons::whole, "Cube"},
         {icons::ramp, "Ramp"},
         {icons::corner, "Corner of a wall"},
         {icons::overhang, "Overhang"},
         {icons::outer_corner, "Outer corner of two ramps"},
         {icons::inner_corner, "Inner corner of two ramps"},
         {icons::saddle, "Saddle"},
         {icons::tip, "Corner where three chamfers meet"},
         {icons::cut_corner, "Cube with a corner off"},
         {icons::slab, "Slab"},
         {icons::stair, "Stair"}}};
    const int chosen = std::to_underlying(desk.brush.shape);
    const auto offer = [&](int first, int end) {
        for (int i = first; i < end; ++i)
            if (button(shapes[i].first, shapes[i].second, i == chosen)) desk.brush.shape = static_cast<BrushShape>(i);
    };
    if (uses_brush(desk.tool)) {
        // The toolbar has no room for them all.
        constexpr int shown = 4;
        offer(0, shown);
        if (button(shapes[std::max(chosen, shown)].first, "More shapes", chosen >= shown)) ImGui::OpenPopup("shapes");
        if (ImGui::BeginPopup("shapes")) {
            offer(shown, brush_shape_count);
            if (ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                ImGui::IsMouseReleased(ImGuiMouseButton_Left))
                ImGui::CloseCurrentPopup();
            ImGui::EndPopup();
        }
    }
    if ((uses_brush(desk.tool) || desk.tool == Tool::stamp) && button(icons::rotate, "Turn it (R)")) turn(desk, false);
    if (desk.tool == Tool::stamp && desk.clipping && button(icons::mirror, "Mirror it"))
        desk.clipping->region = voxel::mirrored(desk.clipping->region, 0, *desk.workspace.world().materials());
    if (desk.tool == Tool::region) {
        ImGui::BeginDisabled(region_.empty());
        if (button(icons::copy, "Copy the region (Ctrl+C)")) copy_region(desk);
        if (button(icons::erase, "Erase the region (Del)")) erase_region(desk);
        if (button(icons::smooth, "Smooth the region into slopes"))
            desk.check(smooth_box(desk.workspace, region_, voxel::Smoothing::slope));
        const bool saves = button(icons::save, "Save the region as a structure");
        ImGui::EndDisabled();
        draw_saving(desk, saves);
    }
    if (desk.tool == Tool::ground) ground_.draw_options();
    ImGui::Dummy({0, tool_side()});
}

void BlockTools::turn(Desk& desk, bool tips) {
    if (desk.tool == Tool::stamp && desk.clipping)
        desk.clipping->region = voxel::rotated(desk.clipping->region, voxel::rotation_about(tips ? 0 : 1, 1));
    else
        turns_ = (turns_ + 1) % 4;
}

void BlockTools::copy_region(Desk& desk) const {
    if (region_.empty()) return desk.tell("Drag out a region first");
    if (desk.check(
            copy_box(desk.workspace, region_).transform([&](Clipping copied) { desk.clipping = std::move(copied); })))
        desk.tell("Copied. Ctrl+V pastes, and R turns it.");
}

void BlockTools::erase_region(Desk& desk) const {
    desk.check(build_box(desk.workspace, region_, {}));
}

void BlockTools::hover(Desk& desk, const View& view, const CellHit& hit) const {
    const voxel::Cell cell = desk.workspace.world().get(hit.cell), next = desk.workspace.world().get(hit.place_cell);
    const ImU32 color = digs(desk) ? colors::error : colors::accent;
    if (desk.tool == Tool::stamp) {
        if (desk.clipping) draw_clipping(view, *desk.clipping, corner_of(*desk.clipping, hit));
    } else if (desk.tool == Tool::place && !digs(desk) && next.split()) {
        draw_part(view, hit.place_cell, voxel::part_of(next, hit.place_half), color);
    } else if (uses_brush(desk.tool)) {
        draw_brush(desk, view, target_of(desk, hit));
    } else if (desk.workspace.world().materials()->traits(hit.material).model) {
        for (const auto& [from, to] : voxel::edges_of(voxel::surface_at(desk.workspace.world(), hit.cell, hit.half)))
            draw_line(view, Point(hit.cell) + Point(from), Point(hit.cell) + Point(to), color, 1.5f);
    } else if (cell.material(voxel::other(hit.half)) == voxel::air ? cell.split() : ImGui::GetIO().KeyCtrl) {
        draw_part(view, hit.cell, voxel::part_of(cell, hit.half), color);
    } else {
        draw_cells(view, {hit.cell, hit.cell}, color);
    }
}

void BlockTools::click(Desk& desk, const CellHit& hit) const {
    Workspace& workspace = desk.workspace;
    const bool shifted = ImGui::GetIO().KeyShift, is_solid = hit.material != voxel::air;
    if (desk.tool == Tool::pick && is_solid) {
        desk.brush.material = (*workspace.scene().world.materials())[hit.material].name;
        desk.tool = Tool::place;
    } else if (desk.tool == Tool::fill) {
        const bool pours = shifted || !is_solid;
        desk.check(flood(workspace, pours ? hit.place_cell : hit.cell, pours ? hit.place_half : hit.half,
                         desk.brush.material));
    } else if (desk.tool == Tool::turn) {
        desk.check(turn_prism(workspace, hit.cell, shifted ? 2 - main_axis(desk.brush.facing) : 1, desk.brush.facing));
    } else if (desk.tool == Tool::stamp && desk.clipping) {
        desk.check(paste_clipping(workspace, *desk.clipping, corner_of(*desk.clipping, hit)));
    } else if (desk.tool == Tool::place || desk.tool == Tool::erase || desk.tool == Tool::paint) {
        const IVec3 cell = target_of(desk, hit);
        desk.check(touch(desk, cell, desk.tool == Tool::place && !digs(desk) ? hit.place_half : hit.half));
    }
}

void BlockTools::drag_brush(Desk& desk, const Ray& ray, const std::optional<CellHit>& hit) {
    if (desk.tool == Tool::paint) {
        if (hit) desk.check(touch(desk, hit->cell, hit->half));
        return;
    }
    // Placing and erasing stay in the layer where they began, or they would climb towards the eye or bore away.
    const int axis = main_axis(stroke_->start.normal);
    Vec3 normal(0);
    normal[axis] = 1;
    const std::optional<Point> point = meet_plane(ray, stroke_->start.position, normal);
    if (!point || glm::distance(*point, stroke_->start.position) > 256) return;
    IVec3 cell = glm::floor(*point);
    cell[axis] = stroke_->last[axis];
    for (const IVec3& passed : cells_on_line(std::exchange(stroke_->last, cell), cell) | std::views::drop(1))
        if (digs(desk) || desk.workspace.world().get(passed).empty())
            desk.check(touch(desk, passed, stroke_->start.half));
}

void BlockTools::drag_box(Desk& desk, const View& view, const Pointer& pointer, const std::optional<CellHit>& hit) {
    if (hit) stroke_->last = target_of(desk, *hit);
    // A roof's far corner is at the height of its first, whatever is seen behind that.
    if (const auto level = meet_plane(view.ray_through(pointer.at), stroke_->start.position, {0, 1, 0});
        desk.tool == Tool::roof && level && glm::distance(*level, stroke_->start.position) < 256)
        stroke_->last = {std::floor(level->x), stroke_->start.place_cell.y, std::floor(level->z)};
    stroke_->raised += static_cast<int>(ImGui::GetIO().MouseWheel);
    const IVec3 from = target_of(desk, stroke_->start), to = stroke_->last + IVec3(0, stroke_->raised, 0);
    CellBox box = CellBox::between(from, to);
    Brush brush = digs(desk) ? Brush() : desk.brush;
    // Ramps go into the air above the ground that was dragged over.
    if (desk.tool == Tool::smooth) box.max.y += 1;

    if (pointer.is_down) {
        if (desk.tool != Tool::line) draw_cells(view, box, digs(desk) ? colors::error : colors::accent);
        if (const CellBox inner{box.min + IVec3(1, 0, 1), box.max - IVec3(1, 0, 1)};
            desk.tool == Tool::box && ImGui::GetIO().KeyCtrl && !inner.empty())
            draw_box(view, {Vec3(0), inner.size()}, colors::accent, scene::Transform{inner.min}.matrix());
        for (const IVec3& cell : cells_on_line(from, desk.tool == Tool::line ? to : from))
            if (uses_brush(desk.tool)) draw_brush(desk, view, cell);
        draw_badge(fmt::format("{} × {} × {}", box.size().x, box.size().y, box.size().z), pointer.at + em(1.2f));
    } else if (desk.tool == Tool::region) {
        region_ = box;
    } else if (desk.tool == Tool::roof) {
        desk.check(build_roof(desk.workspace, box, desk.brush.material, ImGui::GetIO().KeyShift));
    } else if (desk.tool == Tool::box && ImGui::GetIO().KeyCtrl) {
        desk.check(build_walls(desk.workspace, box, brush.material));
    } else if (desk.tool == Tool::smooth) {
        desk.check(smooth_box(desk.workspace, box,
                              ImGui::GetIO().KeyShift ? voxel::Smoothing::chamfer : voxel::Smoothing::slope));
    } else {
        desk.check(desk.tool == Tool::line ? build_line(desk.workspace, from, to, brush)
                                           : build_box(desk.workspace, box, brush));
    }
}

void BlockTools::update(Desk& desk, const View& view, const Pointer& pointer) {
    desk.brush.facing = voxel::rotate(voxel::rotation_about(1, turns_), level_facing(view.camera));
    is_box_ = desk.tool == Tool::box || desk.tool == Tool::line || desk.tool == Tool::smooth ||
              desk.tool == Tool::region || desk.tool == Tool::roof;
    if (desk.tool == Tool::region && !region_.empty()) draw_cells(view, region_, colors::prefab);
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) stroke_.reset();
    const bool is_pointed_at = pointer.is_over || stroke_;
    if (const Ray sight = view.ray_through(is_pointed_at ? pointer.at : view.corner + view.size / 2.0f);
        desk.wants_mirror || desk.workspace.mirror) {
        const std::optional<CellHit> seen = hit_ground(desk.workspace.scene().world, sight);
        const Point point = seen ? seen->position : sight.at(10);
        if (std::exchange(desk.wants_mirror, false)) place_mirror(desk, view, point);
        if (desk.workspace.mirror) draw_mirror(view, *desk.workspace.mirror, point);
    }
    if (!is_pointed_at) return;

    const Ray ray = view.ray_through(pointer.at);
    const std::optional<CellHit> hit = hit_ground(desk.workspace.scene().world, ray);
    if (desk.tool == Tool::ground) return ground_.update(desk, view, pointer, hit);
    if (hit && !(stroke_ && is_box_)) hover(desk, view, *hit);
    const bool needs_material = !digs(desk) && (uses_brush(desk.tool) || desk.tool == Tool::paint ||
                                                desk.tool == Tool::fill || desk.tool == Tool::roof);
    if (pointer.went_down && needs_material && desk.brush.material.empty())
        return desk.tell("Make a material in the palette first");
    if (pointer.went_down && hit) {
        if (is_box_ || desk.tool == Tool::place || desk.tool == Tool::erase || desk.tool == Tool::paint)
            stroke_ = Stroke{*hit, target_of(desk, *hit)};
        click(desk, *hit);
    } else if (stroke_ && is_box_) {
        drag_box(desk, view, pointer, hit);
    } else if (stroke_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, em(0.4f))) {
        drag_brush(desk, ray, hit);
    }
    if (!pointer.is_down) stroke_.reset();
}

}  // namespace chamfer::editor
