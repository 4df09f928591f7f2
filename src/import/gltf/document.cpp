#include "import/gltf/document.hpp"

#include "core/log.hpp"
#include "import/approximation.hpp"
#include "import/gltf/meshopt.hpp"
#include "import/gltf/uri.hpp"

namespace chamfer::importer::gltf {

Result<ByteSpan> Document::bytes_of(const Element& view) {
    const Element khronos = view.extension("KHR_meshopt_compression");
    const Element packing = khronos ? khronos : view.extension("EXT_meshopt_compression");
    if (!packing) return range(view);
    if (!unpacked_views_.contains(view.index())) {
        Bytes unpacked = TRY(unpack_meshopt(packing, TRY(range(packing)), limits.bytes));
        unpacked_views_[view.index()] = std::move(unpacked);
    }
    return unpacked_views_[view.index()];
}

void Document::warn(const std::string& message) {
    if (warnings_.insert(message).second) log::warning("{}: {}", path.string(), message);
}

void Document::warn_of_approximation(const std::string& message) {
    warn(message + std::string(approximation_note));
}

Result<ByteSpan> Document::range(const Element& table) {
    const ByteSpan all = TRY(buffer(TRY(table["buffer"].in(root["buffers"]))));
    const std::size_t start = table["byteOffset"].whole(0), length = table["byteLength"].whole();
    if (start + length > all.size())
        return table.refuse(fmt::format("it ends at byte {}, but its buffer has only {}", start + length, all.size()),
                            "export or copy it again");
    return all.subspan(start, length);
}

Result<ByteSpan> Document::buffer(const Element& buffer) {
    if (!buffer["uri"]) {
        if (buffer.index() == 0 && binary_) return *binary_;
        return buffer.refuse("it has no uri, and is not a GLB's own data");
    }
    if (!buffers_.contains(buffer.index())) {
        Result<Bytes> bytes = load(buffer["uri"].text());
        if (!bytes) return buffer.refuse("it cannot be read: " + bytes.error().message(), "");
        TRY(limits.bytes.take(static_cast<double>(bytes->size())));
        buffers_[buffer.index()] = *std::move(bytes);
    }
    return buffers_[buffer.index()];
}

Result<Bytes> Document::load(const std::string& uri) const {
    if (is_data_uri(uri)) return data_in(uri);
    return read_bytes(resolve_path(path.parent_path(), TRY(path_in(uri, path.parent_path()))));
}

}  // namespace chamfer::importer::gltf
