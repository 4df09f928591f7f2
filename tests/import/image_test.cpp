#include "import/image.hpp"

#include "import/font.hpp"
#include "reflect/json.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

using namespace importer;

Value::Table corpus_images() {
    return must(read_json(corpus("images/expected.json")))["cases"].table();
}

std::array<double, 4> channels(const Pixel& pixel) {
    return {double(pixel.r), double(pixel.g), double(pixel.b), double(pixel.a)};
}

TEST(ImageImport, EveryCorpusImageHasItsExpectedPixels) {
    SKIP_WITHOUT_CORPUS();
    ASSERT_FALSE(corpus_images().empty());
    for (const auto& [name, expected] : corpus_images()) {
        SCOPED_TRACE(name);
        const Image image = must(read_image(corpus("images") / name));
        ASSERT_EQ(image.size(), IVec2(*expected["width"].number(), *expected["height"].number()));
        const bool is_lossy = name.contains("jpeg") || name.contains("lossy");
        for (std::size_t c = 0; c < 4; ++c) {
            double sum = 0;
            for (const Pixel& pixel : image.pixels) sum += channels(pixel)[c];
            EXPECT_NEAR(sum / double(image.pixels.size()), *expected["mean_rgba"].at(c).number(), 0.6);
            for (const Value& probe : expected["probes"].list())
                EXPECT_NEAR(channels(image.at(int(*probe.at(0).number()), int(*probe.at(1).number())))[c],
                            *probe.at(2 + c).number(), is_lossy ? 4 : 1);
        }
    }
}

TEST(ImageImport, AFileCutAnywhereIsRefusedOrLosesNoPixel) {
    SKIP_WITHOUT_CORPUS();
    for (const auto& [name, expected] : corpus_images()) {
        SCOPED_TRACE(name);
        const Bytes bytes = must(read_bytes(corpus("images") / name));
        const Image whole = must(decode_image(bytes));
        for (std::size_t length = 0; length < bytes.size(); length += length < 40 ? 1 : bytes.size() / 23 + 1)
            EXPECT_FALSE(length < bytes.size() * 3 / 4 && decode_image(std::span(bytes).first(length))) << length;
        for (std::size_t lost = 1; lost < 40; ++lost) {
            const Result<Image> image = decode_image(std::span(bytes).first(bytes.size() - lost));
            EXPECT_TRUE(!image || *image == whole) << lost;
        }
    }
}

TEST(ImageImport, APngKeepsEveryByteUnderAnyName) {
    std::mt19937 random(1);
    Image image = Image::filled({37, 5});
    for (Pixel& pixel : image.pixels) pixel = std::bit_cast<Pixel>(static_cast<std::uint32_t>(random()));
    const Scratch folder;
    must(write_png(folder / "自機 1.TGA", image));
    EXPECT_EQ(must(read_image(folder / "自機 1.TGA")), image);
}

Bytes bytes_of(std::string_view text) {
    return {text.begin(), text.end()};
}

TEST(ImageImport, APngThatOtherReadersTakeIsReadThoughItBreaksTheRules) {
    using namespace std::string_literals;
    const auto chunk = [](const std::string& kind, const std::string& contents) {
        return "\0\0\0"s + static_cast<char>(contents.size()) + kind + contents + "sum?";
    };
    const auto pixel_of = [&](const std::string& before, const std::string& chunks) {
        return decode_image(bytes_of("\x89PNG\r\n\x1a\n" + before + chunk("IHDR", "\0\0\0\1\0\0\0\1\x08\6\0\0\0"s) +
                                     chunks + chunk("IEND", "")))
            .transform([](const Image& image) { return image.pixels[0]; });
    };
    // One stored block: the filter, and a pixel.
    const std::string block = "\1\5\0\xfa\xff\0\x0a\x14\x1e\x33"s, zlib = "\x78\1";
    constexpr Pixel written{10, 20, 30, 51};
    EXPECT_EQ(must(pixel_of("", chunk("IDAT", zlib + block + "junk"))), written);
    EXPECT_EQ(must(pixel_of("", chunk("IDAT", zlib + block))), written);
    EXPECT_EQ(must(pixel_of("", chunk("IDAT", zlib) + chunk("tEXt", "a") + chunk("IDAT", block))), written);
    EXPECT_EQ(must(pixel_of(chunk("CgBI", "1234"), chunk("IDAT", block))), (Pixel{150, 100, 50, 51}));
    EXPECT_FALSE(pixel_of("", chunk("IDAT", zlib + block.substr(0, 8))));
}

TEST(ImageImport, StrayBytesInAGifAndFillingInATgaPaletteChangeNothing) {
    using namespace std::string_literals;
    constexpr Pixel written{10, 20, 30, 255};
    const std::string gif = "GIF89a\1\0\1\0\x80\0\0\0\0\0\x0a\x14\x1e"s, picture = ",\0\0\0\0\1\0\1\0\0\2\2\x4c\1\0;"s;
    for (const std::string& between : {""s, "\0"s, "!\xfe\2hi\0\0"s})
        EXPECT_EQ(must(decode_image(bytes_of(fmt::format("{}{}{}", gif, between, picture)))).pixels[0], written);
    EXPECT_EQ(must(decode_image(bytes_of("\0\1\1\0\0\1\0\x20\0\0\0\0\1\0\1\0\x08\0\x1e\x14\x0a\0\0"s))).pixels[0],
              written);
}

TEST(ImageImport, BadFilesAreRefusedByName) {
    const Scratch folder;
    const Bytes png = must(encode_png(Image::filled({8, 8})));
    EXPECT_CONTAINS(refusal(read_image(folder / "gone.png")), "gone.png");
    EXPECT_CONTAINS(refusal(read_image(folder.write("empty.png", ""))), "empty.png: the file is empty");
    EXPECT_CONTAINS(refusal(read_image(folder.write("note.png", "hello"))), "note.png: this is not an image");
    EXPECT_CONTAINS(refusal(read_image(folder.write("cut.png", std::string(png.begin(), png.end() - 20)))),
                    "cut.png: the PNG file is cut short");
}

TEST(ImageImport, AHugeImageIsRefusedFromItsHeader) {
    Bytes png = must(encode_png(Image::filled({8, 8})));
    png[17] = png[21] = 1;
    EXPECT_CONTAINS(refusal(decode_image(png)), "65544 x 65544 pixels is too large");
}

TEST(FontImport, BadFilesAreRefusedByName) {
    const Scratch folder;
    const Bytes font = must(read_bytes(bundled_path("fonts/DejaVuSans.ttf")));
    EXPECT_CONTAINS(refusal(read_font(folder.write("cut.ttf", std::string(font.begin(), font.end() - 5000)))),
                    "cut.ttf: the font is cut short");
    EXPECT_CONTAINS(refusal(read_font(folder.write("empty.ttf", ""))), "empty.ttf: the file is empty");
    EXPECT_CONTAINS(refusal(read_font(folder.write("note.otf", "hello"))), "note.otf: this is not a usable font");
}

}  // namespace
}  // namespace chamfer::test
