#include "editor/ui/interface.hpp"

#include <cstring>

#include "core/system.hpp"
#include "editor/ui/damage.hpp"
#include "editor/ui/system_letters.hpp"

namespace chamfer::editor {
namespace {

constexpr float text_size = 15;
constexpr ImTextureID first_image_id = 1 << 20;

void set_colors(ImGuiStyle& style) {
    const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = ImGui::ColorConvertU32ToFloat4(color);
    };
    using namespace colors;
    set(text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
    set(dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
    set(0, {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_MenuBarBg, ImGuiCol_BorderShadow, ImGuiCol_NavCursor});
    set(panel, {ImGuiCol_WindowBg});
    set(raised, {ImGuiCol_PopupBg});
    set(field, {ImGuiCol_FrameBg, ImGuiCol_CheckboxSelectedBg});
    set(rgb(0x0c0d11), {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
    set(rgb(0x2f3440), {ImGuiCol_Button});
    set(hovered, {ImGuiCol_HeaderHovered});
    set(line,
        {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_TreeLines, ImGuiCol_ButtonHovered});
    set(faded(accent, 56), {ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    set(accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget});
    set(rgb(0, 130), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

void push_face(Face face, float scale) {
    ImGui::PushFont(ImGui::GetIO().Fonts->Fonts[std::to_underlying(face)], text_size * scale);
}

Interface::Interface() {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    io.ConfigDebugHighlightIdConflicts = false;
    ImGui::GetPlatformIO().Renderer_TextureMaxWidth = ImGui::GetPlatformIO().Renderer_TextureMaxHeight = 4096;
    set_scale(1);
}

Interface::~Interface() {
    ImGui::DestroyContext();
}

Result<> Interface::load_fonts() {
    Bytes& fallback = font_files_.emplace_back(TRY(read_bytes(bundled_path("fonts/DejaVuSans.ttf"))));
    for (const char* name : {"fonts/Ubuntu-R.ttf", "fonts/Ubuntu-M.ttf", "fonts/SourceCodePro-Regular.ttf"}) {
        for (Bytes* file : {&font_files_.emplace_back(TRY(read_bytes(bundled_path(name)))), &fallback}) {
            ImFontConfig config;
            config.FontDataOwnedByAtlas = false;
            config.MergeMode = file == &fallback;
            ImGui::GetIO().Fonts->AddFontFromMemoryTTF(file->data(), static_cast<int>(file->size()), text_size,
                                                       &config);
        }
        fall_back_on(system_fonts_, text_size);
    }
    return {};
}

void Interface::set_scale(float scale) {
    if (std::exchange(scale_, scale) == scale) return;
    ImGuiStyle style;
    style.WindowPadding = {10, 8};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {4, 4};
    style.IndentSpacing = 14;
    style.ScrollbarSize = 11;
    style.FrameRounding = style.GrabRounding = 4;
    style.WindowRounding = style.PopupRounding = 6;
    style.DisabledAlpha = 0.45f;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = text_size;
    style.FontScaleDpi = scale;
    set_colors(style);
    ImGui::GetStyle() = style;
}

ImTextureID Interface::id_of(std::shared_ptr<Texture> texture) {
    images_.push_back(std::move(texture));
    return first_image_id + images_.size() - 1;
}

void Interface::update_atlas(ImTextureData& data) {
    const ImTextureID id = data.UniqueID + 1;
    if (data.Status == ImTextureStatus_WantDestroy) {
        atlases_.erase(id);
        data.SetTexID(ImTextureID_Invalid);
        data.SetStatus(ImTextureStatus_Destroyed);
    }
    if (data.Status != ImTextureStatus_WantCreate && data.Status != ImTextureStatus_WantUpdates) return;
    Image image = Image::filled({data.Width, data.Height});
    std::memcpy(image.pixels.data(), data.GetPixels(), data.GetSizeInBytes());
    atlases_[id] = std::make_shared<Texture>(Texture::of(std::move(image), {.mipmaps = false}));
    data.SetTexID(id);
    data.SetStatus(ImTextureStatus_OK);
}

void Interface::finish_frame() {
    ImGui::Render();
    const ImDrawData& data = *ImGui::GetDrawData();
    for (ImTextureData* atlas : *data.Textures) update_atlas(*atlas);
    const Vec2 density = data.FramebufferScale, window = Vec2(data.DisplaySize) * density;
    const auto pixel = [&](float x, float y) { return IVec2(glm::clamp(Vec2(x, y) * density, Vec2(0), window)); };

    render::Overlay fresh;
    for (const ImDrawList* list : data.CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) {
            const ImVec4& clip = command.ClipRect;
            const IVec2 least = pixel(clip.x, clip.y), most = pixel(clip.z, clip.w);
            if (command.ElemCount == 0 || most.x <= least.x || most.y <= least.y) continue;
            const ImTextureID id = command.GetTexID();
            fresh.batches.push_back({id >= first_image_id ? images_[id - first_image_id] : atlases_[id], least, most,
                                     static_cast<std::uint32_t>(fresh.indices.size() + command.IdxOffset),
                                     command.ElemCount,
                                     static_cast<std::int32_t>(fresh.vertices.size() + command.VtxOffset)});
        }
        for (const ImDrawVert& vertex : list->VtxBuffer)
            fresh.vertices.push_back({Vec2(vertex.pos) * density, vertex.uv, vertex.col});
        fresh.indices.insert(fresh.indices.end(), list->IdxBuffer.begin(), list->IdxBuffer.end());
    }
    images_.clear();
    overlay_ = std::move(fresh);
}

const render::Overlay* Interface::take_overlay(bool has_new_picture, bool needs_all) {
    overlay_.only = needs_all ? std::nullopt : damage_between(shown_, overlay_, has_new_picture);
    if (!needs_all && !overlay_.only) return nullptr;
    shown_ = overlay_;
    return &shown_;
}

}  // namespace chamfer::editor
