#include "editor/panels/view_guides.hpp"

#include <fmt/ranges.h>

#include "editor/panels/view_drawing.hpp"

namespace chamfer::editor {

void add_grid(draw::Frame& frame, const ViewCamera& camera) {
    constexpr int half = 24, piece = 4;
    const float step = camera.distance > 80 ? 8 : 1;
    const double span = step * piece;
    const Vec3 middle = glm::round(camera.pivot / span) * span * Point(1, 0, 1) - frame.origin;
    for (const auto& [along, across] :
         {std::pair(Vec3(1, 0, 0), Vec3(0, 0, 1)), std::pair(Vec3(0, 0, 1), Vec3(1, 0, 0))}) {
        for (int i = -half; i <= half; ++i) {
            for (int j = -half; j < half; j += piece) {
                const Vec3 from = middle + (across * static_cast<float>(i) + along * static_cast<float>(j)) * step;
                const float fade = 1 - glm::length(Vec2(i, j + piece / 2)) / half;
                const Vec3 tint = glm::dot(frame.origin + Point(from), Point(across)) != 0 ? Vec3(1)
                                  : along.x > 0                                            ? Vec3(1, 0.35f, 0.37f)
                                                                                           : Vec3(0.3f, 0.6f, 1);
                const float alpha = fade * (tint != Vec3(1) ? 1 : i % piece == 0 ? 0.5f : 0.25f);
                if (fade > 0)
                    frame.lines.push_back({from, from + along * (step * piece), {tint.r, tint.g, tint.b, alpha}});
            }
        }
    }
}

void draw_flat_guides(const View& view, const draw::Affine& screen, const Vec2& game_size, bool with_grid) {
    const Vec3 least = view.ray_through(view.corner).origin * Point(1, 1, 0),
               most = view.ray_through(view.corner + view.size).origin * Point(1, 1, 0);
    const float step = std::exp2(std::ceil(std::log2(view.pixel_length(least) * em(2))));
    for (int axis = 0; axis < 2 && with_grid; ++axis) {
        const float first = std::floor(least[axis] / step), count = (most[axis] - least[axis]) / step + 1;
        for (int i = 0; i <= static_cast<int>(count); ++i) {
            Vec3 from = least, to = most;
            from[axis] = to[axis] = (first + static_cast<float>(i)) * step;
            draw_line(view, from, to, colors::rgb(0xffffff, 18));
        }
    }
    const auto at = [&](float x, float y) {
        return glm::round(view.project(Vec3(screen(game_size * Vec2(x, y)), 0)).value_or(Vec2(0)));
    };
    ImGui::GetWindowDrawList()->AddQuad(at(0, 0), at(1, 0), at(1, 1), at(0, 1), colors::faded(colors::prefab, 200));
    draw_text(fmt::format("{} × {}", game_size.x, game_size.y), at(0, 0) - Vec2(0, em(1.3f)), colors::prefab);
}

void draw_compass(const View& view) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 middle = view.corner + Vec2(view.size.x - em(2.7f), em(2.7f));
    list.AddCircleFilled(middle, em(2.15f), colors::faded(colors::ground, 90));
    const Mat3 axes = glm::mat3_cast(glm::conjugate(view.camera.rotation));
    std::array order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return axes[axis].z; });
    push_face(Face::bold, 0.75f);
    for (const int axis : order) {
        const Vec2 tip = middle + Vec2(axes[axis].x, -axes[axis].y) * em(1.5f);
        const std::string name(1, static_cast<char>('X' + axis));
        list.AddLine(middle, tip, colors::axes[axis], em(0.13f));
        list.AddCircleFilled(tip, em(0.5f), colors::axes[axis]);
        draw_text(name, tip - size_of(name) / 2.0f, colors::ground);
    }
    ImGui::PopFont();
}

float draw_state(const Workspace& workspace, const View& view, bool game_has_input) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 far = view.corner + view.size;
    if (workspace.is_playing()) {
        const ImU32 color = workspace.is_paused ? colors::warning : colors::live;
        list.AddRect(view.corner, far, colors::faded(color, game_has_input ? 255 : 130), 0, em(0.2f));
        const std::string text = workspace.is_replaying()
                                     ? fmt::format("Replay  ·  step {}", workspace.game().status.frame)
                                 : workspace.is_paused ? "Paused"
                                 : game_has_input      ? "Shift+Esc gives the mouse and keys back"
                                                       : "Playing";
        draw_badge(text, {view.corner.x + view.size.x / 2, far.y - em(0.6f)}, {0.5f, 1}, color);
        if (const Stage& stage = workspace.stage(); stage.has_guest())
            draw_badge(stage.watches_guest ? "Second player  ·  F9 switches" : "First player  ·  F9 switches",
                       {view.corner.x + view.size.x / 2, view.corner.y + em(0.6f)}, {0.5f, 0},
                       stage.watches_guest ? colors::prefab : colors::live);
    }
    const std::vector<std::string> faults = workspace.faults();
    if (faults.empty()) return 0;
    const std::string text = fmt::format("{:.1200}", fmt::to_string(fmt::join(faults, "\n")));
    const float width = view.size.x - em(4);
    const Vec2 corner = view.corner + em(0.5f);
    const float height = ImGui::CalcTextSize(text.c_str(), nullptr, false, width).y + em(1);
    list.AddRectFilled(corner, corner + Vec2(view.size.x - em(1), height), colors::rgb(0x4a1519, 240), em(0.3f));
    draw_icon(icons::warning, corner + Vec2(em(1.1f), em(1)), em(1.1f), colors::error);
    list.AddText(nullptr, 0, corner + Vec2(em(2.2f), em(0.5f)), colors::text, text.c_str(), nullptr, width);
    return height + em(0.5f);
}

}  // namespace chamfer::editor
