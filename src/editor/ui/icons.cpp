#include "editor/ui/icons.hpp"

#include <charconv>
#include <ranges>

#include "core/text.hpp"

namespace chamfer::editor {

void draw_icon(Icon icon, const Vec2& middle, float size, ImU32 color) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float unit = size / 16, thickness = std::max(1.0f, std::min(unit * 1.35f, em(1) * 0.16f));
    color = ImGui::GetColorU32(color);
    for (const auto text : std::views::split(icon, ',')) {
        const std::string_view part = trim(std::string_view(text));
        std::vector<float> numbers;
        for (const char* at = part.data() + 1; at < part.data() + part.size();)
            at = std::from_chars(at + 1, part.data() + part.size(), numbers.emplace_back()).ptr;
        const auto point = [&](std::size_t i) {
            return glm::round(middle) + (Vec2(numbers[i], numbers[i + 1]) - 8.0f) * unit;
        };
        if (part.front() == 'O') {
            list.AddCircle(point(0), numbers[2] * unit, color, 0, thickness);
        } else if (part.front() == 'D') {
            list.AddCircleFilled(point(0), numbers[2] * unit, color);
        } else {
            for (std::size_t i = 0; i < numbers.size(); i += 2) list.PathLineTo(point(i));
            if (part.front() == 'F')
                list.PathFillConvex(color);
            else
                list.PathStroke(color, thickness, part.front() == 'P' ? ImDrawFlags_Closed : ImDrawFlags_None);
        }
    }
}

ComponentLook look_of_component(std::string_view name) {
    using enum ComponentGroup;
    constexpr std::pair<std::string_view, ComponentLook> known[] = {{"transform", {icons::axes}},
                                                                    {"mesh", {icons::cube, solid}},
                                                                    {"block", {icons::ramp, solid}},
                                                                    {"model", {icons::cube, solid}},
                                                                    {"animator", {icons::graph, solid}},
                                                                    {"attachment", {icons::pin, solid}},
                                                                    {"ik", {icons::target, solid}},
                                                                    {"held", {icons::hand, solid}},
                                                                    {"billboard", {icons::image, solid}},
                                                                    {"camera", {icons::camera, stage}},
                                                                    {"camera_rig", {icons::camera, stage}},
                                                                    {"light", {icons::light, stage}},
                                                                    {"particles", {icons::sparks, stage}},
                                                                    {"sound", {icons::sound, stage}},
                                                                    {"body", {icons::ball, physics}},
                                                                    {"character", {icons::person, physics}},
                                                                    {"walker", {icons::route, physics}},
                                                                    {"body2d", {icons::ball, physics}},
                                                                    {"character2d", {icons::person, physics}},
                                                                    {"joint", {icons::hinge, physics}},
                                                                    {"sprite", {icons::image, flat}},
                                                                    {"label", {icons::letter, flat}},
                                                                    {"tilemap", {icons::grid, flat}},
                                                                    {"camera2d", {icons::camera, flat}},
                                                                    {"light2d", {icons::light, flat}},
                                                                    {"pipe", {icons::road, flat}},
                                                                    {"corridor", {icons::road, flat}},
                                                                    {"ground", {icons::road, flat}},
                                                                    {"parallax", {icons::layers, flat}},
                                                                    {"raster", {icons::wave, flat}},
                                                                    {"script", {icons::script}},
                                                                    {"sharing", {icons::two_people}},
                                                                    {"persistent", {icons::save}},
                                                                    {"anchor", {icons::anchor}}};
    for (const auto& [component, look] : known)
        if (name == component) return look;
    return {icons::entity};
}

}  // namespace chamfer::editor
