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

Icon icon_of_component(std::string_view name) {
    constexpr std::pair<std::string_view, Icon> known[] = {
        {"transform", icons::axes},   {"script", icons::script}, {"camera", icons::camera},
        {"mesh", icons::cube},        {"model", icons::cube},    {"light", icons::light},
        {"character", icons::person}, {"sound", icons::sound},   {"sprite", icons::image},
        {"tilemap", icons::grid},     {"body", icons::ball},     {"animator", icons::graph},
        {"particles", icons::sparks}};
    for (const auto& [component, icon] : known)
        if (name.starts_with(component)) return icon;
    return icons::entity;
}

}  // namespace chamfer::editor
