#include "editor/ui/system_letters.hpp"

#include "editor/ui/gui.hpp"

// After editor/ui/gui.hpp, which has to be the one to include imgui.h.
#include <imgui_internal.h>

namespace chamfer::editor {
namespace {

Typeface* system_typeface_for(ImWchar character) {
    // Dear ImGui asks for control characters too, which are not worth a search.
    if (character < 0x100) return nullptr;
    return static_cast<present::SystemFonts*>(ImGui::GetIO().UserData)->typeface_for(character);
}

bool load_system_letter(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar character,
                        ImFontGlyph* glyph, float* advance) {
    // Dear ImGui's size is that of a line.
    constexpr float ems_in_a_line = 1.1f;
    Typeface* typeface = system_typeface_for(character);
    if (typeface == nullptr) return false;
    const Letter letter = typeface->letter(character);
    const float density = baked->RasterizerDensity, pixels = std::round(baked->Size / ems_in_a_line * density);
    const float width = std::round(letter.advance * pixels);
    *(advance != nullptr ? advance : &glyph->AdvanceX) = width / density;
    if (advance != nullptr) return true;

    // A mark that has no width of its own stands over the letter before it.
    const Vec2 pen = glm::ceil(Vec2(width > 0 ? 0.1f : 0.8f, 1.15f) * pixels);
    const Vec2 size = pen + glm::ceil(Vec2(width + 0.1f * pixels, 0.4f * pixels));
    Image image = Image::filled(IVec2(size), {255, 255, 255, 0});
    typeface->stamp(image, letter.glyph, pen, static_cast<int>(pixels), 1.0f, true);
    glyph->PackId = ImFontAtlasPackAddRect(atlas, image.width, image.height);
    if (glyph->PackId == ImFontAtlasRectId_Invalid) return false;
    glyph->Codepoint = character;
    glyph->Visible = 1;
    glyph->X0 = -pen.x / density;
    glyph->Y0 = std::round(baked->Ascent) - pen.y / density;
    glyph->X1 = glyph->X0 + size.x / density;
    glyph->Y1 = glyph->Y0 + size.y / density;
    ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, glyph, ImFontAtlasPackGetRect(atlas, glyph->PackId),
                                       reinterpret_cast<const unsigned char*>(image.pixels.data()),
                                       ImTextureFormat_RGBA32, image.width * 4);
    return true;
}

}  // namespace

void fall_back_on(present::SystemFonts& fonts, float size) {
    static const ImFontLoader loader = [] {
        ImFontLoader made;
        made.Name = "system";
        made.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar character) {
            return system_typeface_for(character) != nullptr;
        };
        made.FontBakedLoadGlyph = load_system_letter;
        return made;
    }();
    ImGui::GetIO().UserData = &fonts;
    ImFontConfig config;
    config.FontLoader = &loader;
    config.MergeMode = true;
    config.SizePixels = size;
    ImGui::GetIO().Fonts->AddFont(&config);
}

}  // namespace chamfer::editor
