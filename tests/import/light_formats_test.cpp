#include "import/lut.hpp"
#include "import/panorama.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

using namespace std::string_literals;

TEST(CubeFiles, ReadAlikeHoweverTheyWereSaved) {
    const Scratch folder;
    for (
        const std::string& text :
        {"LUT_1D_SIZE 2\nDOMAIN_MAX 2 2 2\n0 0 0\n1 0.5 0.25\n"s,
         "\xef\xbb\xbfTITLE \"夕方\"\r\nlut_1d_size\t2\r\n\r\nLUT_1D_INPUT_RANGE 0 2\r\n 0 0 0 # black\r\n+1.0 5e-1 .25"s,
         "# old Mac\rLUT_1D_SIZE 2\rDOMAIN_MAX 2 2 2\r0 0 0\r1 0.5 0.25\r"s}) {
        const Lut lut = must(importer::read_lut(folder.write("a look.CUBE", text)));
        EXPECT_EQ(lut.entries, (std::vector<Vec3>{{0, 0, 0}, {1, 0.5f, 0.25f}}));
        EXPECT_EQ(lut.domain_max, Vec3(2));
    }
    EXPECT_EQ(must(importer::parse_cube(importer::to_cube(Lut::neutral(5)))).entries, Lut::neutral(5).entries);
}

TEST(CubeFiles, ThatAreBrokenAreRefusedWithFileAndLine) {
    const Scratch folder;
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", ":1: it holds no table"},
        {"0 0 0\n", ":1: the table's size"},
        {"\nLUT_3D_SIZE 9999\n", ":2: the size is 9999"},
        {"LUT_3D_SIZE 2\n0 0 0\n1 0 0\n", ":3: it ends after 2 of the 8"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 1 1\n1 1 1\n", ":4: there are more"},
        {"LUT_1D_SIZE 2\n0 0 0\n0,5 0,5 0,5\n", ":3: '0,5' is not a number; write decimals with a point"},
        {"LUT_1D_SIZE 2\n0 0 0\n1 nan 1\n", ":3: 'nan' is not a number"},
        {"LUT_1D_SIZE 2\n0 0\n", ":2: expected 3 numbers"},
        {"LUT_1D_SIZE 2\nDOMAIN_MIN 1 1 1\n0 0 0\n1 1 1\n", ":2: the domain"},
        {"LUT_SIZE 2\n", ":1: 'lut_size' is not a keyword"}};
    for (const auto& [text, message] : cases)
        EXPECT_CONTAINS(refusal(importer::read_lut(folder.write("look.cube", text))), "look.cube" + message);
}

TEST(TableImages, AreToldFromOtherPicturesAndFromFlippedOnes) {
    EXPECT_CONTAINS(refusal(lut_from_image(Image::filled({640, 360}))), "640 by 360");
    const Image both = with_neutral_table(Image::filled({1280, 720}, {9, 9, 9, 255}));
    EXPECT_CONTAINS(refusal(lut_from_image(crop(both, {0, 0}, {1280, 720}))), "cropped");
    EXPECT_EQ(must(lut_from_image(with_neutral_table(Image::filled({1331, 1299})))).size, embedded_table_size);

    Image strip = neutral_strip(4);
    EXPECT_FALSE(must(lut_from_image(strip)).looks_flipped());
    for (Pixel& pixel : strip.pixels) pixel.g = 255 - pixel.g;
    EXPECT_TRUE(must(lut_from_image(strip)).looks_flipped());
}

Result<SkyImage> radiance(std::string_view size, const std::string& rows) {
    const std::string file = fmt::format("#?RADIANCE\n# a comment\nFORMAT=32-bit_rle_rgbe\n\n{}\n{}", size, rows);
    return importer::decode_radiance(Bytes(file.begin(), file.end()));
}

TEST(RadianceFiles, ReadPlainAndPackedRowsEitherWayUp) {
    const std::string plain = "\x80\x40\x20\x81\x80\x80\x80\x84";
    EXPECT_EQ(must(radiance("-Y 2 +X 1", plain)).texels, (std::vector<Vec3>{{1, 0.5f, 0.25f}, {8, 8, 8}}));
    EXPECT_EQ(must(radiance("+Y 2 +X 1", plain)).texels.front(), Vec3(8));

    const std::string packed = "\x02\x02\x00\x08\x86\x80\x02\x40\x20\x88\x40\x88\x00\x88\x81"s;
    const SkyImage sky = must(radiance("-Y 1 +X 8", packed));
    EXPECT_EQ(sky.texels[5], Vec3(1, 0.5f, 0));
    EXPECT_EQ(sky.texels[7], Vec3(0.25f, 0.5f, 0));
    for (std::size_t length = 0; length < packed.size(); ++length)
        EXPECT_CONTAINS(refusal(radiance("-Y 1 +X 8", packed.substr(0, length))), "cut short");
    EXPECT_CONTAINS(refusal(radiance("-Y 99999999999 +X 8", packed)), "at most");
}

}  // namespace
}  // namespace chamfer::test
