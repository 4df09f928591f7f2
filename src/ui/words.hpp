#pragma once

#include "assets/sheet.hpp"

namespace chamfer::ui {

struct ImagePart {
    std::variant<std::shared_ptr<Texture>, std::shared_ptr<Sheet>> image;
    int frame = 1;
    std::optional<Vec4> region;

    static constexpr std::string_view doc = "A part of an image.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"image", &ImagePart::image, "An image or a sheet.", {.required = true}},
            Field{"frame", &ImagePart::frame, "Which frame of a sheet, from 1."},
            Field{"region", &ImagePart::region, "Left, top, width and height.", {.min = 0, .unit = "px"}}};
    }
};

/// An image, or a part of one.
struct Icon {
    std::shared_ptr<Texture> image;  ///< Null for none.
    std::optional<Vec4> region;

    [[nodiscard]] Vec2 size() const { return region ? Vec2(region->z, region->w) : Vec2(image->size()); }

    using Written = std::variant<std::shared_ptr<Texture>, ImagePart>;
    [[nodiscard]] Written written() const { return region ? Written(ImagePart{image, 1, region}) : Written(image); }
    static Result<Icon> from_written(Written written);
};

struct TextSpan {
    std::variant<std::string, double> text;
    std::optional<Color> color;
    Icon icon;

    static constexpr std::string_view doc = "A piece of a text. Nothing in it can change how the rest is shown.";
    static constexpr auto fields() {
        return std::tuple{Field{"text", &TextSpan::text, "Shown as it is."},
                          Field{"color", &TextSpan::color, "Of its text; by default the widget's."},
                          Field{"icon", &TextSpan::icon, "A picture as high as a line, before its text."}};
    }
};

/// Text with colours and icons. There is no markup: it is written as a string, which is never parsed, or as a list of
/// strings, spans and lists of those.
struct Words {
    struct Piece {
        std::size_t begin = 0;
        std::optional<Color> color;
        Icon icon;  ///< Drawn over the first character.
    };
    std::string text;
    std::vector<Piece> pieces;

    Words() = default;
    Words(std::string plain) : text(std::move(plain)) {}
    Words(const char* plain) : text(plain) {}

    /// Without what stands for icons and directions.
    [[nodiscard]] std::string plain() const;

    using Part = std::variant<std::string, double, TextSpan>;
    using Parts = std::variant<std::string, double, TextSpan, std::vector<Part>>;
    using Written = std::variant<std::string, double, TextSpan, std::vector<Parts>>;
    [[nodiscard]] Written written() const { return text; }
    static Result<Words> from_written(Written written);
};

}  // namespace chamfer::ui
