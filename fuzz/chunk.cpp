#include <zstd.h>

#include "fuzz.hpp"
#include "voxel/store/chunk_codec.hpp"

namespace chamfer::fuzz {
namespace {

using namespace voxel;

Materials make_materials() {
    Materials materials;
    for (const char* name : {"a", "b", "stone"}) std::ignore = materials.define({.name = name});
    return materials;
}

/// Whatever is accepted can be edited, and saved without loss.
void decode(Input bytes) {
    static const Materials materials = make_materials();
    const auto decoded = decode_chunk(bytes, materials);
    if (!decoded) return;
    Chunk& chunk = **decoded;
    chunk.set({1, 2, 3}, Cell(1, 2, 5));
    const auto again = decode_chunk(encode_chunk(chunk, materials), materials).value();
    assert(again->at({1, 2, 3}) == Cell(1, 2, 5));
    for (int i = 0; i < chunk_size; ++i) assert(again->at(IVec3(i)) == chunk.at(IVec3(i)));
}

}  // namespace

void feed(Input input) {
    decode(input);
    // Hardly any damaged frame gets past zstd, so the input is also taken for what is inside a sound one.
    Bytes packed(ZSTD_compressBound(input.size()));
    decode({packed.data(), ZSTD_compress(packed.data(), packed.size(), input.data(), input.size(), 1)});
}

}  // namespace chamfer::fuzz
