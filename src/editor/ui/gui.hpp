#pragma once

#include "core/math.hpp"

// Dear ImGui, with our vectors standing in for its own.
#define IM_VEC2_CLASS_EXTRA                                                 \
    constexpr ImVec2(const ::chamfer::Vec2& from) : x(from.x), y(from.y) {} \
    operator ::chamfer::Vec2() const {                                      \
        return {x, y};                                                      \
    }
#include <imgui.h>

namespace chamfer::editor {

namespace colors {

constexpr ImU32 rgb(std::uint32_t hex, int alpha = 255) {
    return IM_COL32(hex >> 16, hex >> 8 & 255, hex & 255, alpha);
}
constexpr ImU32 faded(ImU32 color, int alpha) {
    return (color & ~IM_COL32_A_MASK) | static_cast<ImU32>(alpha) << IM_COL32_A_SHIFT;
}

inline constexpr ImU32 ground = rgb(0x111318), panel = rgb(0x1c1f26), raised = rgb(0x262a33), field = rgb(0x13151b);
inline constexpr ImU32 hovered = rgb(0x343a47), line = rgb(0x3a404d);
inline constexpr ImU32 text = rgb(0xe2e5ec), soft = rgb(0xa9b0be), dim = rgb(0x737b8c);
inline constexpr ImU32 accent = rgb(0xf5a742), prefab = rgb(0x6cb6ff), live = rgb(0x62d28f);
inline constexpr ImU32 warning = rgb(0xf0cd62), error = rgb(0xff7a75);
inline constexpr ImU32 axes[] = {rgb(0xf0585f), rgb(0x8bd450), rgb(0x4f9cff), soft};

}  // namespace colors

/// All sizes are measured in the height of the text, so that they follow the display's density.
inline float em(float count = 1) {
    return std::round(ImGui::GetStyle().FontSizeBase * ImGui::GetStyle().FontScaleDpi * count);
}

}  // namespace chamfer::editor
