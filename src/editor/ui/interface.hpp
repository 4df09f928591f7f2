#pragma once

#include <deque>
#include <map>

#include "assets/texture.hpp"
#include "core/files.hpp"
#include "editor/ui/gui.hpp"
#include "present/system_fonts.hpp"
#include "render/overlay.hpp"

namespace chamfer::editor {

enum class Face { regular, bold, code };
/// Until ImGui::PopFont.
void push_face(Face face, float scale = 1);

/// Dear ImGui's context, with our theme, and its drawing as an overlay for the renderer. One exists at a time.
class Interface {
public:
    Interface();
    ~Interface();
    Interface(const Interface&) = delete;

    Result<> load_fonts();
    /// Call it between frames.
    void set_scale(float scale);
    [[nodiscard]] float scale() const { return scale_; }

    /// For this frame's drawing. Null stands for the picture that the renderer drew last.
    ImTextureID id_of(std::shared_ptr<Texture> texture);
    void finish_frame();
    /// What to present after that, limited to what has changed since the last call. Null if nothing has.
    const render::Overlay* take_overlay(bool has_new_picture, bool needs_all);
    [[nodiscard]] const render::Overlay& overlay() const { return overlay_; }

private:
    void update_atlas(ImTextureData& data);

    std::deque<Bytes> font_files_;
    present::SystemFonts system_fonts_;
    std::map<ImTextureID, std::shared_ptr<Texture>> atlases_;
    std::vector<std::shared_ptr<Texture>> images_;
    render::Overlay overlay_, shown_;
    float scale_ = 0;
};

}  // namespace chamfer::editor
