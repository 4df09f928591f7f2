#include "assets/font.hpp"

#include <SDL2/SDL_ttf.h>

#include <unordered_map>

namespace chamfer {
namespace {

// SDL_ttf measures in whole pixels, so measures are taken from very large text.
constexpr int measuring_pixels = 2048;
constexpr int page_side = 512;
constexpr int max_pages = 32;

using FontHandle = std::unique_ptr<TTF_Font, decltype(&TTF_CloseFont)>;

struct Library {
    Library() { TTF_Init(); }
    ~Library() { TTF_Quit(); }
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
};

FontHandle open_font(const Bytes& file) {
    return {TTF_OpenFontRW(SDL_RWFromConstMem(file.data(), static_cast<int>(file.size())), 1, measuring_pixels),
            TTF_CloseFont};
}

/// SDL_ttf hands a surface its pixels by changing its flags, which SDL 2 misses when it runs on SDL 3.
void free_glyph_surface(SDL_Surface* surface) {
    void* pixels = (surface->flags & SDL_SIMD_ALIGNED) != 0 ? surface->pixels : nullptr;
    if (pixels != nullptr) surface->flags |= SDL_PREALLOC;
    SDL_FreeSurface(surface);
    SDL_SIMDFree(pixels);
}

/// The inked part of a rendered glyph, and where that starts.
std::pair<Image, IVec2> ink_of(const SDL_Surface& surface, bool smooth) {
    Image image = Image::filled({surface.w, surface.h});
    IVec2 low = image.size();
    IVec2 high{0};
    for (int y = 0; y < surface.h; ++y) {
        const auto* row = static_cast<const std::uint8_t*>(surface.pixels) + std::ptrdiff_t{y} * surface.pitch;
        for (int x = 0; x < surface.w; ++x) {
            const std::uint8_t coverage = row[x * 4 + 3];
            const std::uint8_t alpha = smooth ? coverage : (coverage < 128 ? 0 : 255);
            if (alpha == 0) continue;
            image.at(x, y) = {255, 255, 255, alpha};
            low = glm::min(low, IVec2(x, y));
            high = glm::max(high, IVec2(x + 1, y + 1));
        }
    }
    if (high.x == 0) return {};
    return {crop(image, low, glm::min(high - low, page_side - 4)), low};
}

}  // namespace

struct Typeface::Parts {
    Library library;
    Bytes file;
    FontHandle measuring{nullptr, TTF_CloseFont};
    FontHandle drawing{nullptr, TTF_CloseFont};
    std::pair<int, bool> drawing_style{0, true};
    std::unordered_map<char32_t, std::optional<float>> advances;
    std::unordered_map<std::uint64_t, float> kernings;
    std::unordered_map<std::uint64_t, Glyph> glyphs;

    std::shared_ptr<Image> page_image;
    std::shared_ptr<Texture> page;
    int pages = 0;
    IVec2 cursor{0};
    int shelf_height = 0;

    void start_page() {
        // Text of ever-changing sizes would otherwise hold pages without end.
        if (++pages % max_pages == 0) glyphs.clear();
        page_image = std::make_shared<Image>(Image::filled(IVec2(page_side)));
        page = std::make_shared<Texture>(Texture::target(IVec2(page_side), {.mipmaps = false, .anisotropy = 1}));
        page->image = page_image;
        cursor = IVec2(0);
        shelf_height = 0;
    }

    /// With a clear pixel all round, so that filtering fades the edge out.
    Glyph store(const Image& ink, IVec2 offset) {
        const IVec2 size = ink.size() + 2;
        if (cursor.x + size.x > page_side) cursor = {0, cursor.y + std::exchange(shelf_height, 0)};
        if (!page || cursor.y + size.y > page_side) start_page();
        Glyph glyph{page, cursor, size, offset - 1};
        paste(*page_image, ink, cursor + 1);
        ++page->revision;
        cursor.x += size.x;
        shelf_height = std::max(shelf_height, size.y);
        return glyph;
    }

    Glyph rasterise(char32_t character, int pixels, bool smooth) {
        TTF_Font* font = drawing.get();
        if (std::exchange(drawing_style, {pixels, smooth}) != std::pair(pixels, smooth)) {
            TTF_SetFontSize(font, pixels);
            TTF_SetFontHinting(font, smooth ? TTF_HINTING_LIGHT : TTF_HINTING_MONO);
        }
        int left = 0;
        int top = 0;
        TTF_GlyphMetrics32(font, character, &left, nullptr, nullptr, &top, nullptr);
        const std::unique_ptr<SDL_Surface, decltype(&free_glyph_surface)> surface(
            TTF_RenderGlyph32_Blended(font, character, {255, 255, 255, 255}), free_glyph_surface);
        if (!surface) return {};
        const auto [ink, corner] = ink_of(*surface, smooth);
        if (ink.pixels.empty()) return {};
        // The surface grows to the left and upwards for a glyph that overhangs its line.
        return store(ink, corner + IVec2(std::min(left, 0), -std::max(top, TTF_FontAscent(font))));
    }
};

Typeface::Typeface(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Typeface::~Typeface() = default;

Result<std::shared_ptr<Typeface>> Typeface::open(Bytes file) {
    auto parts = std::make_unique<Parts>();
    parts->file = std::move(file);
    parts->measuring = open_font(parts->file);
    parts->drawing = open_font(parts->file);
    if (!parts->measuring || !parts->drawing)
        return fail(fmt::format("this is not a usable font ({})", SDL_GetError()), "give a TTF, OTF or TTC file");
    if (TTF_FontHeight(parts->measuring.get()) < measuring_pixels / 8)
        return fail("this font has bitmaps but no outlines", "give a font that can be scaled");
    TTF_SetFontHinting(parts->measuring.get(), TTF_HINTING_NONE);
    return std::make_shared<Typeface>(std::move(parts));
}

// The real number of pages depends on the window's size, and so must not decide when Lua collects.
std::size_t Typeface::memory_bytes(float size) const {
    constexpr float usual_glyphs = 100, page_pixels = page_side * page_side;
    const float pages = std::clamp(std::ceil(usual_glyphs * size * size / page_pixels), 1.0f, float{max_pages});
    return parts_->file.size() + sizeof(Pixel) * static_cast<std::size_t>(pages * page_pixels);
}

std::size_t Font::memory_bytes() const {
    return typeface ? typeface->memory_bytes(size) : 0;
}

float Typeface::ascent() const {
    return static_cast<float>(TTF_FontAscent(parts_->measuring.get())) / measuring_pixels;
}

float Typeface::line_height() const {
    return static_cast<float>(TTF_FontLineSkip(parts_->measuring.get())) / measuring_pixels;
}

std::optional<float> Typeface::advance(char32_t character) {
    const auto [entry, is_new] = parts_->advances.try_emplace(character);
    TTF_Font* font = parts_->measuring.get();
    int pixels = 0;
    if (is_new && TTF_GlyphIsProvided32(font, character) != 0 &&
        TTF_GlyphMetrics32(font, character, nullptr, nullptr, nullptr, nullptr, &pixels) == 0)
        entry->second = static_cast<float>(pixels) / measuring_pixels;
    return entry->second;
}

float Typeface::kerning(char32_t before, char32_t after) {
    const auto [entry, is_new] = parts_->kernings.try_emplace(std::uint64_t{before} << 32 | after);
    if (is_new)
        entry->second = static_cast<float>(TTF_GetFontKerningSizeGlyphs32(parts_->measuring.get(), before, after)) /
                        measuring_pixels;
    return entry->second;
}

const Glyph& Typeface::glyph(char32_t character, int pixels, bool smooth) {
    const std::uint64_t key = std::uint64_t{character} << 32 | pixels << 1 | int{smooth};
    if (const auto found = parts_->glyphs.find(key); found != parts_->glyphs.end()) return found->second;
    Glyph glyph = parts_->rasterise(character, pixels, smooth);
    return parts_->glyphs[key] = std::move(glyph);
}

}  // namespace chamfer
