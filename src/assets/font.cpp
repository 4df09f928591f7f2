#include "assets/font.hpp"

#include <freetype/freetype.h>
#include <freetype/ftoutln.h>
#include <freetype/tttables.h>
#include <freetype/tttags.h>
#include <harfbuzz/hb-ft.h>
#include <harfbuzz/hb.h>

#include <unordered_map>

namespace chamfer {
namespace {

// Games' layouts rest on these measures, which are whole pixels of text of this size.
constexpr int measuring_pixels = 2048;
constexpr int page_side = 512;
constexpr int max_pages = 32;
constexpr int subpixels = 64;  ///< FreeType's unit of length.

template <auto Release>
struct Releaser {
    void operator()(auto* handle) const { Release(handle); }
};
using FaceHandle = std::unique_ptr<FT_FaceRec_, Releaser<FT_Done_Face>>;

FaceHandle open_face(FT_Library library, const Bytes& file, int index) {
    FT_Face face = nullptr;
    if (FT_New_Memory_Face(library, file.data(), std::ssize(file), index, &face) != 0) return {};
    // A font of symbols has its characters under the Windows symbol encoding alone.
    for (int i = 0; i < face->num_charmaps && face->charmap == nullptr; ++i) FT_Set_Charmap(face, face->charmaps[i]);
    FT_Set_Pixel_Sizes(face, 0, measuring_pixels);
    return FaceHandle(face);
}

float ems_rounded_up(FT_Pos length) {
    return static_cast<float>((length + subpixels - 1) >> 6) / measuring_pixels;
}

std::uint8_t coverage_at(const FT_Bitmap& bitmap, int x, int y, bool smooth) {
    const std::uint8_t* row = bitmap.buffer + std::ptrdiff_t{y} * bitmap.pitch;
    const int coverage = bitmap.pixel_mode == FT_PIXEL_MODE_MONO ? (row[x / 8] >> (7 - x % 8) & 1) * 255 : row[x];
    return smooth ? coverage : (coverage < 128 ? 0 : 255);
}

/// Leaves the glyph's picture in the face's slot.
bool render_slot(FT_Face face) {
    const FT_Glyph_Metrics& size = face->glyph->metrics;
    constexpr int longest_side = 4096 * subpixels;
    if (std::max(size.width, size.height) > longest_side || FT_Render_Glyph(face->glyph, FT_RENDER_MODE_NORMAL) != 0)
        return false;
    const int mode = face->glyph->bitmap.pixel_mode;
    return mode == FT_PIXEL_MODE_GRAY || mode == FT_PIXEL_MODE_MONO;
}

/// The inked part of a rendered glyph, and where that starts.
std::pair<Image, IVec2> ink_of(const FT_Bitmap& bitmap, bool smooth) {
    Image image = Image::filled({bitmap.width, bitmap.rows});
    IVec2 low = image.size();
    IVec2 high{0};
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const std::uint8_t alpha = coverage_at(bitmap, x, y, smooth);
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
    Bytes file;
    std::unique_ptr<FT_LibraryRec_, Releaser<FT_Done_FreeType>> library;
    FaceHandle measuring, drawing;
    std::unique_ptr<hb_font_t, Releaser<hb_font_destroy>> shaper;  ///< Made when first needed.
    bool has_features = false;
    int drawing_pixels = 0;
    std::unordered_map<char32_t, Letter> letters;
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

    bool load(std::uint32_t index, int pixels, bool smooth, FT_Int32 flags = 0) {
        if (std::exchange(drawing_pixels, pixels) != pixels) FT_Set_Pixel_Sizes(drawing.get(), 0, pixels);
        return FT_Load_Glyph(drawing.get(), index, flags | (smooth ? FT_LOAD_TARGET_LIGHT : FT_LOAD_TARGET_MONO)) == 0;
    }

    Glyph rasterise(std::uint32_t index, int pixels, bool smooth) {
        if (!load(index, pixels, smooth) || !render_slot(drawing.get())) return {};
        const FT_GlyphSlotRec& slot = *drawing->glyph;
        const auto [ink, corner] = ink_of(slot.bitmap, smooth);
        return ink.pixels.empty() ? Glyph() : store(ink, corner + IVec2(slot.bitmap_left, -slot.bitmap_top));
    }

    [[nodiscard]] float in_ems(FT_Long font_units) const {
        return ems_rounded_up(FT_MulFix(font_units, measuring->size->metrics.y_scale));
    }
};

Typeface::Typeface(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Typeface::~Typeface() = default;

Result<std::shared_ptr<Typeface>> Typeface::open(Bytes file, int index) {
    auto parts = std::make_unique<Parts>();
    parts->file = std::move(file);
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) return fail("there is not enough memory to read a font");
    parts->library.reset(library);
    parts->measuring = open_face(library, parts->file, index);
    parts->drawing = open_face(library, parts->file, index);
    if (!parts->measuring || !parts->drawing) return fail("this is not a usable font", "give a TTF, OTF or TTC file");
    if (!FT_IS_SCALABLE(parts->measuring))
        return fail("this font has bitmaps but no outlines", "give a font that can be scaled");
    for (const FT_ULong tag : {TTAG_GPOS, TTAG_GSUB}) {
        FT_ULong length = 0;
        parts->has_features |= FT_Load_Sfnt_Table(parts->measuring.get(), tag, 0, nullptr, &length) == 0;
    }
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
    return parts_->in_ems(parts_->measuring->ascender);
}

float Typeface::line_height() const {
    return parts_->in_ems(parts_->measuring->height);
}

bool Typeface::has_features() const {
    return parts_->has_features;
}

Letter Typeface::letter(char32_t character) {
    const auto [entry, is_new] = parts_->letters.try_emplace(character);
    FT_Face face = parts_->measuring.get();
    if (const FT_UInt index = is_new ? FT_Get_Char_Index(face, character) : 0;
        index != 0 && FT_Load_Glyph(face, index, FT_LOAD_NO_HINTING) == 0)
        entry->second = {index, ems_rounded_up(face->glyph->metrics.horiAdvance)};
    return entry->second;
}

float Typeface::kerning(std::uint32_t before, std::uint32_t after) {
    const auto [entry, is_new] = parts_->kernings.try_emplace(std::uint64_t{before} << 32 | after);
    if (FT_Vector change{};
        is_new && FT_Get_Kerning(parts_->measuring.get(), before, after, FT_KERNING_DEFAULT, &change) == 0)
        entry->second = static_cast<float>(change.x >> 6) / measuring_pixels;
    return entry->second;
}

std::vector<ShapedGlyph> Typeface::shape(std::u32string_view text, std::size_t first, std::size_t count,
                                         bool right_to_left) {
    if (!parts_->shaper) {
        hb_face_t* face = hb_ft_face_create_referenced(parts_->measuring.get());
        parts_->shaper.reset(hb_font_create(face));
        hb_face_destroy(face);
        hb_font_set_scale(parts_->shaper.get(), measuring_pixels, measuring_pixels);
    }
    const std::unique_ptr<hb_buffer_t, Releaser<hb_buffer_destroy>> buffer(hb_buffer_create());
    hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(text.data()),
                        static_cast<int>(text.size()), first, static_cast<int>(count));
    hb_buffer_set_direction(buffer.get(), right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    // Otherwise it would be the machine's.
    hb_buffer_set_language(buffer.get(), hb_language_from_string("und", -1));
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(parts_->shaper.get(), buffer.get(), nullptr, 0);

    std::vector<ShapedGlyph> glyphs(hb_buffer_get_length(buffer.get()));
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), nullptr);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    for (std::size_t i = 0; i < glyphs.size(); ++i)
        glyphs[i] = {infos[i].codepoint, infos[i].cluster, static_cast<float>(places[i].x_advance) / measuring_pixels,
                     Vec2(places[i].x_offset, -places[i].y_offset) / float{measuring_pixels}};
    return glyphs;
}

const Glyph& Typeface::glyph(std::uint32_t index, int pixels, bool smooth) {
    const std::uint64_t key = std::uint64_t{index} << 32 | pixels << 1 | int{smooth};
    if (const auto found = parts_->glyphs.find(key); found != parts_->glyphs.end()) return found->second;
    Glyph glyph = parts_->rasterise(index, pixels, smooth);
    return parts_->glyphs[key] = std::move(glyph);
}

void Typeface::stamp(Image& onto, std::uint32_t index, Vec2 pen, int pixels, float widened, bool smooth) {
    if (!parts_->load(index, pixels, smooth, FT_LOAD_NO_BITMAP)) return;
    FT_GlyphSlotRec& slot = *parts_->drawing->glyph;
    const IVec2 whole(std::floor(pen.x), std::round(pen.y));
    constexpr float one = 0x10000;
    const FT_Matrix widening{std::lround(widened * one), 0, 0, std::lround(one)};
    FT_Outline_Transform(&slot.outline, &widening);
    if (smooth) FT_Outline_Translate(&slot.outline, std::lround((pen.x - std::floor(pen.x)) * subpixels), 0);
    if (!render_slot(parts_->drawing.get())) return;
    const IVec2 corner = whole + IVec2(slot.bitmap_left, -slot.bitmap_top);
    const IVec2 end = glm::min(corner + IVec2(slot.bitmap.width, slot.bitmap.rows), onto.size());
    for (int y = std::max(corner.y, 0); y < end.y; ++y)
        for (int x = std::max(corner.x, 0); x < end.x; ++x) {
            std::uint8_t& alpha = onto.at(x, y).a;
            alpha = std::min(alpha + coverage_at(slot.bitmap, x - corner.x, y - corner.y, smooth), 255);
        }
}

}  // namespace chamfer
