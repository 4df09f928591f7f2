#include <turbojpeg.h>

#include "import/image/decoders.hpp"

namespace chamfer::importer {

Result<Image> decode_jpeg(const ByteView& file) {
    const std::unique_ptr<void, decltype(&tj3Destroy)> owner(tj3Init(TJINIT_DECOMPRESS), tj3Destroy);
    tjhandle jpeg = owner.get();
    // Cameras write stray bytes, which are only warned of.
    const auto has_failed = [jpeg](int outcome) { return outcome != 0 && tj3GetErrorCode(jpeg) == TJERR_FATAL; };
    tj3Set(jpeg, TJPARAM_SCANLIMIT, 500);
    if (has_failed(tj3DecompressHeader(jpeg, file.bytes.data(), file.bytes.size()))) return fail(tj3GetErrorStr(jpeg));
    const IVec2 size(tj3Get(jpeg, TJPARAM_JPEGWIDTH), tj3Get(jpeg, TJPARAM_JPEGHEIGHT));
    if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > max_image_side) return fail("it has no picture");

    const int colours = tj3Get(jpeg, TJPARAM_COLORSPACE);
    const bool is_inks = colours == TJCS_CMYK || colours == TJCS_YCCK;
    Image image = Image::filled(size, {0, 0, 0, 255});
    if (has_failed(tj3Decompress8(jpeg, file.bytes.data(), file.bytes.size(), &image.pixels[0].r, 0,
                                  is_inks ? TJPF_CMYK : TJPF_RGBA)))
        return fail(tj3GetErrorStr(jpeg));
    if (is_inks)
        for (Pixel& pixel : image.pixels) {
            // Inks are stored inverted, so each is how much light it leaves.
            const auto light = [&](int ink) { return static_cast<std::uint8_t>((ink * pixel.a + 127) / 255); };
            pixel = {light(pixel.r), light(pixel.g), light(pixel.b), 255};
        }
    return image;
}

}  // namespace chamfer::importer
