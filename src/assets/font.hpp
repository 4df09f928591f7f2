#pragma once

#include <memory>
#include <vector>

#include <optional>
#include "assets/texture.hpp"
#include "core/files.hpp"

namespace chamfer {

/// A character's picture on a page of glyphs.
struct Glyph {
    std::shared_ptr<Texture> page;  ///< White, with coverage as alpha. Null for a blank.
    IVec2 corner{0};
    IVec2 size{0};
    IVec2 offset{0};  ///< From the pen, on the baseline, to the picture's top left.
};

/// What a typeface has for one character by itself.
struct Letter {
    std::uint32_t glyph = 0;  ///< 0 if it lacks the character.
    float advance = 0;
};

struct ShapedGlyph {
    std::uint32_t glyph = 0;
    std::uint32_t cluster = 0;  ///< The first of the characters that it comes from.
    float advance = 0;
    Vec2 offset{0};  ///< Right and down from the pen.
};

/// A TrueType or OpenType file. Its measures are in ems, so layout is the same at every resolution.
class Typeface {
public:
    static constexpr int max_pixels = 256;  ///< Larger text is drawn by enlarging glyphs of this size.

    /// `index` picks a font of a collection.
    static Result<std::shared_ptr<Typeface>> open(Bytes file, int index = 0);
    struct Parts;
    explicit Typeface(std::unique_ptr<Parts> parts);
    ~Typeface();

    /// With the glyphs of some text at this size.
    [[nodiscard]] std::size_t memory_bytes(float size) const;
    [[nodiscard]] float ascent() const;
    [[nodiscard]] float line_height() const;
    /// Whether it has OpenType tables of ligatures or kerning.
    [[nodiscard]] bool has_features() const;
    Letter letter(char32_t character);
    /// Between two glyphs, from the font's table of pairs.
    float kerning(std::uint32_t before, std::uint32_t after);
    /// The glyphs, from left to right, for some characters of one script. The rest of `text` decides how its ends join.
    std::vector<ShapedGlyph> shape(std::u32string_view text, std::size_t first, std::size_t count, bool right_to_left);
    /// Drawn when first asked for; the reference lasts until the next call.
    const Glyph& glyph(std::uint32_t index, int pixels, bool smooth);
    /// Adds a glyph's coverage to an image's alpha, with the pen at a point of it and the glyph `widened` times as
    /// wide.
    void stamp(Image& onto, std::uint32_t index, Vec2 pen, int pixels, float widened, bool smooth);

private:
    std::unique_ptr<Parts> parts_;
};

struct Font : Object {
    std::shared_ptr<Typeface> typeface;
    float size = 16;
    bool smooth = true;
    std::vector<std::shared_ptr<Font>> fallbacks;
    std::optional<bool> shaped;
    bool has_warned = false;  ///< Of a missing character, which is worth saying once.

    [[nodiscard]] std::size_t memory_bytes() const override;

    static constexpr std::string_view doc = "A typeface at a size, from assets.font.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"size", &Font::size, "The height of an em.", {.min = 1, .max = 4096, .unit = "px"}},
            Field{"smooth", &Font::smooth, "False gives hard edges, for pixel art."},
            Field{"shaped", &Font::shaped,
                  "Latin gets ligatures and OpenType kerning; by default if game.json names a font."},
            Field{"fallbacks", &Font::fallbacks, "Tried in turn for a character that it lacks, before the default."}};
    }
};

}  // namespace chamfer
