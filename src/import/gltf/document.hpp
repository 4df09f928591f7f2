#pragma once

#include <map>
#include <set>

#include "import/gltf/container.hpp"
#include "import/gltf/limits.hpp"

namespace chamfer::importer::gltf {

/// One file as it is being read: its JSON, and the buffers that it names, each loaded when it is first needed.
class Document {
public:
    /// The container outlives it.
    Document(Path path, const Container& container)
        : path(std::move(path)), root(container.json, fault_), binary_(container.binary) {}
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    /// The bytes of a buffer view, decompressed. They last as long as the document.
    Result<ByteSpan> bytes_of(const Element& view);
    /// Each message is given once.
    void warn(const std::string& message);
    /// Likewise, of something valid that is not shown in full.
    void warn_of_approximation(const std::string& message);

    const Path path;
    const Element root;
    Limits limits;

private:
    Result<ByteSpan> buffer(const Element& buffer);
    Result<Bytes> load(const std::string& uri) const;
    /// What a table's buffer, byteOffset and byteLength mark out.
    Result<ByteSpan> range(const Element& table);

    std::optional<Error> fault_;
    std::optional<ByteSpan> binary_;
    std::map<int, Bytes> buffers_, unpacked_views_;
    std::set<std::string> warnings_;
};

}  // namespace chamfer::importer::gltf
