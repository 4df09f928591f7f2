#pragma once

#include <memory>
#include <vector>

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

/// A TrueType or OpenType file. Its measures are in ems, so layout is the same at every resolution.
class Typeface {
public:
    static constexpr int max_pixels = 256;  ///< Larger text is drawn by enlarging glyphs of this size.

    static Result<std::shared_ptr<Typeface>> open(Bytes file);
    struct Parts;
    explicit Typeface(std::unique_ptr<Parts> parts);
    ~Typeface();

    /// With the glyphs of some text at this size.
    [[nodiscard]] std::size_t memory_bytes(float size) const;
    [[nodiscard]] float ascent() const;
    [[nodiscard]] float line_height() const;
    /// Nothing if it lacks the character.
    std::optional<float> advance(char32_t character);
    float kerning(char32_t before, char32_t after);
    /// Drawn when first asked for; the reference lasts until the next call.
    const Glyph& glyph(char32_t character, int pixels, bool smooth);

private:
    std::unique_ptr<Parts> parts_;
};

struct Font : Object {
    std::shared_ptr<Typeface> typeface;
    float size = 16;
    bool smooth = true;
    std::vector<std::shared_ptr<Font>> fallbacks;
    bool has_warned = false;  ///< Of a missing character, which is worth saying once.

    [[nodiscard]] std::size_t memory_bytes() const override;

    static constexpr std::string_view doc = "A typeface at a size, from assets.font.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"size", &Font::size, "The height of an em.", {.min = 1, .max = 4096, .unit = "px"}},
            Field{"smooth", &Font::smooth, "False gives hard edges, for pixel art."},
            Field{"fallbacks", &Font::fallbacks, "Tried in turn for a character that it lacks, before the default."}};
    }
};

}  // namespace chamfer
