#include "voxel/store/chunk_codec.hpp"

#include <zstd.h>

#include <cassert>

namespace chamfer::voxel {
namespace {

static_assert(std::endian::native == std::endian::little);
constexpr std::size_t max_plain_bytes = 16 << 20;
// A chunk drops the entries that have been overwritten before it has more.
constexpr std::size_t max_entries = 2 * chunk_cells;

using ShapeAndStates = std::array<std::uint8_t, 3>;

template <class T>
void put(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

/// Past the end it gives zeros, and is no longer whole.
struct Cursor {
    std::string_view left;
    bool whole = true;

    std::string_view take(std::size_t count) {
        whole &= count <= left.size();
        const std::string_view taken = whole ? left.substr(0, count) : std::string_view();
        left.remove_prefix(taken.size());
        return taken;
    }

    template <class T>
    T read() {
        T value{};
        std::ranges::copy(take(sizeof value), reinterpret_cast<char*>(&value));
        return value;
    }
};

Result<std::shared_ptr<Chunk>> parse(Cursor in, const Materials& materials) {
    const auto first = in.read<std::uint32_t>();
    const bool has_shapes = first == 0;
    std::vector<MaterialId> ids;
    for (auto count = has_shapes ? in.read<std::uint32_t>() : first; count > 0 && in.whole; --count) {
        const std::string_view name = in.take(in.read<std::uint32_t>());
        ids.push_back(name.empty() ? air : TRY(materials.find(name)));
    }
    std::vector<Cell> palette;
    for (auto count = in.read<std::uint32_t>(); count > 0 && in.whole; --count) {
        const auto a = in.read<std::uint16_t>(), b = in.read<std::uint16_t>();
        const auto rotation = in.read<std::uint8_t>();
        const auto [shape, state, state_b] = has_shapes ? in.read<ShapeAndStates>() : ShapeAndStates{};
        if (count > max_entries || a >= ids.size() || b >= ids.size() || rotation >= rotation_count ||
            shape >= shape_count)
            return fail("its palette is not valid");
        palette.emplace_back(ids[a], ids[b], rotation, static_cast<CellShape>(shape), state, state_b);
    }
    std::vector<BitPlane> planes;
    while (in.whole && !in.left.empty()) planes.push_back(in.read<BitPlane>());
    std::shared_ptr<Chunk> chunk = in.whole ? Chunk::from_planes(std::move(palette), std::move(planes)) : nullptr;
    if (!chunk) return fail("its cells do not match its palette");
    return chunk;
}

}  // namespace

Bytes encode_chunk(const Chunk& chunk, const Materials& materials) {
    std::vector<MaterialId> ids{air};
    std::unordered_map<MaterialId, std::uint16_t> places{{air, 0}};
    std::string palette, plain;
    for (const Cell cell : chunk.palette()) {
        for (const Half half : both_halves) {
            const auto [place, is_new] = places.try_emplace(cell.material(half), ids.size());
            if (is_new) ids.push_back(cell.material(half));
            put(palette, place->second);
        }
        for (const int number : {cell.rotation(), static_cast<int>(cell.shape()), cell.state(), cell.state_b()})
            put(palette, static_cast<std::uint8_t>(number));
    }
    put(plain, std::uint32_t{0});
    put(plain, static_cast<std::uint32_t>(ids.size()));
    for (const MaterialId id : ids) {
        put(plain, static_cast<std::uint32_t>(materials[id].name.size()));
        plain += materials[id].name;
    }
    put(plain, static_cast<std::uint32_t>(chunk.palette().size()));
    plain += palette;
    for (const BitPlane& plane : chunk.planes()) put(plain, plane);

    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), &ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    Bytes packed(ZSTD_compressBound(plain.size()));
    const std::size_t size = ZSTD_compress2(context.get(), packed.data(), packed.size(), plain.data(), plain.size());
    assert(!ZSTD_isError(size));
    return {packed.data(), packed.data() + size};
}

Result<std::shared_ptr<Chunk>> decode_chunk(std::span<const std::uint8_t> bytes, const Materials& materials) {
    const auto size = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (size > max_plain_bytes) return fail("it is not a compressed chunk");
    std::string plain(size, 0);
    const std::size_t written = ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size());
    if (ZSTD_isError(written)) return fail(ZSTD_getErrorName(written));
    return parse({plain}, materials);
}

}  // namespace chamfer::voxel
