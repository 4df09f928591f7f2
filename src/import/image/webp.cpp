#include <webp/demux.h>

#include <cstring>

#include "import/image/decoders.hpp"

namespace chamfer::importer {

// A still picture is an animation of one frame.
Result<Image> decode_webp(const ByteView& file) {
    const WebPData data{file.bytes.data(), file.bytes.size()};
    const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(WebPAnimDecoderNew(&data, nullptr),
                                                                                     WebPAnimDecoderDelete);
    WebPAnimInfo info{};
    std::uint8_t* pixels = nullptr;
    int time = 0;
    if (!decoder || WebPAnimDecoderGetInfo(decoder.get(), &info) == 0 ||
        WebPAnimDecoderGetNext(decoder.get(), &pixels, &time) == 0)
        return fail("its picture cannot be decoded");
    Image image = Image::filled(IVec2(info.canvas_width, info.canvas_height));
    std::memcpy(&image.pixels[0].r, pixels, image.pixels.size() * sizeof(Pixel));
    return image;
}

}  // namespace chamfer::importer
