#pragma once

#include "editor/editing.hpp"
#include "editor/editor.hpp"

namespace chamfer::test {

/// The interface with no window, given made-up mouse and key events.
class Driving : public Editing {
protected:
    virtual void draw() = 0;

    void frames(int count = 1) {
        for (int i = 0; i < count; ++i) {
            ImGui::NewFrame();
            draw();
            interface.finish_frame();
        }
    }
    void move_to(const Vec2& point) {
        ImGui::GetIO().AddMousePosEvent(point.x, point.y);
        frames();
    }
    void button(bool is_down) {
        ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, is_down);
        frames();
    }
    void drag(const Vec2& from, const Vec2& to, int steps) {
        move_to(from);
        button(true);
        for (int i = 1; i <= steps; ++i) move_to(glm::mix(from, to, static_cast<float>(i) / static_cast<float>(steps)));
        button(false);
        frames();
    }
    void press(ImGuiKeyChord chord) {
        for (const bool is_down : {true, false}) {
            for (const ImGuiKey modifier : {ImGuiMod_Ctrl, ImGuiMod_Shift})
                ImGui::GetIO().AddKeyEvent(modifier, is_down && (chord & modifier) != 0);
            ImGui::GetIO().AddKeyEvent(static_cast<ImGuiKey>(chord & ~ImGuiMod_Mask_), is_down);
            frames(3);
        }
    }
    void type(const char* text) {
        ImGui::GetIO().AddInputCharactersUTF8(text);
        frames(2);
    }
    /// The first thing of this colour in the inspector.
    [[nodiscard]] Vec2 find_at_right(ImU32 color) const {
        for (const render::Overlay::Vertex& vertex : interface.overlay().vertices)
            if (vertex.color == color && vertex.position.x > 1100) return vertex.position;
        throw std::runtime_error("nothing there has that colour");
    }
    void click(const Vec2& point) {
        move_to(point);
        button(true);
        button(false);
    }

    editor::Interface interface;
    editor::Console console;
};

}  // namespace chamfer::test
