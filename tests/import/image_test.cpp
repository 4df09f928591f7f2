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
