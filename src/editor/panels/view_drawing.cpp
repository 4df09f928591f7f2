#include "editor/panels/view_drawing.hpp"

#include "voxel/shape.hpp"

namespace chamfer::editor {
namespace {

/// Anticlockwise from outside.
void fill_triangle(const View& view, const Point& a, const Point& b, const Point& c, ImU32 color) {
    const Vec3 normal = glm::normalize(glm::cross(b - a, c - a));
    const auto p = view.project(a), q = view.project(b), r = view.project(c);
    if (!p || !q || !r || glm::dot(normal, view.camera.offset_to(a)) >= 0) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // Smoothed edges would show as seams between the triangles of a face.
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    list.AddTriangleFilled(*p, *q, *r, colors::faded(color, static_cast<int>(70 + 35 * normal.y + 18 * normal.x)));
    list.Flags = flags;
}

}  // namespace

void draw_line(const View& view, const Point& from, const Point& to, ImU32 color, float thickness) {
    if (const auto ends = view.project(from, to))
        ImGui::GetWindowDrawList()->AddLine(ends->first, ends->second, color, thickness * em(1) / 15);
}

void draw_box(const View& view, const Bounds& box, ImU32 color, const WorldMatrix& matrix, float corner_share) {
    const auto corner = [&](int bits) {
        return Point(matrix * glm::dvec4(glm::mix(box.min, box.max, Vec3(bits & 1, bits >> 1 & 1, bits >> 2)), 1));
    };
    for (int bits = 0; bits < 8; ++bits)
        for (const int axis : {1, 2, 4})
            draw_line(view, corner(bits), glm::mix(corner(bits), corner(bits ^ axis), corner_share), color, 1.5f);
}

void draw_cells(const View& view, const voxel::CellBox& box, ImU32 color) {
    for (int side = 0; side < voxel::side_count; ++side) {
        std::array<Point, 4> corners;
        std::ranges::transform(voxel::Patch{side}.polygon().corners, corners.begin(),
                               [&](const Point& corner) { return Point(box.min) + corner * Point(box.size()); });
        fill_triangle(view, corners[0], corners[1], corners[2], color);
        fill_triangle(view, corners[0], corners[2], corners[3], color);
        if (glm::dot(Vec3(voxel::face_frame(side).toward), view.camera.offset_to(corners[0])) >= 0) continue;
        for (int i = 0; i < 4; ++i) draw_line(view, corners[i], corners[(i + 1) % 4], color, 1.5f);
    }
}

void draw_part(const View& view, const IVec3& cell, const voxel::Part& part, ImU32 color) {
    const auto at = [&](const Point& corner) { return Point(cell) + corner; };
    for (const voxel::Patch& patch : part.surface()) {
        const auto [corners, count] = patch.polygon();
        for (int i = 2; i < count; ++i) fill_triangle(view, at(corners[0]), at(corners[i - 1]), at(corners[i]), color);
        for (int i = 0; i < count; ++i) {
            // An edge that only parts two patches of one side has that side on both hands.
            const Vec3 from = corners[i], to = corners[(i + 1) % count];
            const Vec3 normal = voxel::face_frame(patch.direction).toward;
            const Vec3 beyond = (from + to) / 2.0f + glm::cross(to - from, normal) * 0.05f - normal * 0.001f;
            if (patch.direction >= voxel::side_count || beyond != glm::clamp(beyond, 0.0f, 1.0f) ||
                !part.contains(beyond))
                draw_line(view, at(from), at(to), color, 1.5f);
        }
    }
}

void draw_badge(std::string_view text, const Vec2& point, const Vec2& align, ImU32 color) {
    const Vec2 padding(em(0.55f), em(0.25f)), size = size_of(text) + padding * 2.0f;
    const Vec2 corner = glm::round(point - size * align);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size, colors::faded(colors::ground, 205), em(0.3f));
    draw_text(text, corner + padding, color);
}

}  // namespace chamfer::editor
