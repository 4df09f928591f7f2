#include "import/gltf/meshopt.hpp"

#include <meshoptimizer.h>

namespace chamfer::importer::gltf {
namespace {

enum class Packing { attributes, triangles, indices };
enum class Unfilter { none, octahedral, quaternion, exponential, color };

/// The library asserts these.
bool is_valid_layout(Packing mode, Unfilter filter, std::size_t count, std::size_t stride) {
    if (mode != Packing::attributes)
        return filter == Unfilter::none && (stride == 2 || stride == 4) && (mode == Packing::indices || count % 3 == 0);
    if (filter == Unfilter::quaternion) return stride == 8;
    if (filter == Unfilter::octahedral || filter == Unfilter::color) return stride == 4 || stride == 8;
    return stride >= 4 && stride <= 256 && stride % 4 == 0;
}

}  // namespace

Result<Bytes> unpack_meshopt(const Element& packing, ByteSpan packed, Allowance& bytes) {
    const auto mode = static_cast<Packing>(packing["mode"].choice({"ATTRIBUTES", "TRIANGLES", "INDICES"}));
    const auto filter =
        static_cast<Unfilter>(packing["filter"].choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"}));
    const std::size_t count = packing["count"].whole(), stride = packing["byteStride"].whole();
    if (count == 0 || !is_valid_layout(mode, filter, count, stride))
        return packing.refuse("its count and byteStride do not suit its mode and filter");
    TRY(bytes.take(static_cast<double>(count * stride)));
    Bytes plain(count * stride);
    using Decoder = int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t);
    constexpr std::array<Decoder, 3> decoders{meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer,
                                              meshopt_decodeIndexSequence};
    if (decoders[std::to_underlying(mode)](plain.data(), count, stride, packed.data(), packed.size()) != 0)
        return packing.refuse("its compressed data is damaged", "export or copy it again");
    constexpr std::array filters{meshopt_decodeFilterOct, meshopt_decodeFilterQuat, meshopt_decodeFilterExp,
                                 meshopt_decodeFilterColor};
    if (filter != Unfilter::none) filters[std::to_underlying(filter) - 1](plain.data(), count, stride);
    return plain;
}

}  // namespace chamfer::importer::gltf
