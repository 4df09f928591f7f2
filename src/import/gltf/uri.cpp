#include "import/gltf/uri.hpp"

#include <charconv>

#include "core/text.hpp"
#include "import/base64.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

std::string percent_decoded(std::string_view uri) {
    std::string text;
    for (std::size_t i = 0; i < uri.size(); ++i) {
        unsigned char byte = 0;
        const bool escaped = uri[i] == '%' && i + 2 < uri.size() &&
                             std::from_chars(&uri[i + 1], &uri[i + 1] + 2, byte, 16).ptr == &uri[i + 1] + 2;
        text += escaped ? static_cast<char>(byte) : uri[i];
        i += escaped ? 2 : 0;
    }
    return text;
}

}  // namespace

bool is_data_uri(std::string_view uri) {
    return to_lower(uri.substr(0, 5)) == "data:";
}

Result<Bytes> data_in(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) return fail("its data URI has no comma");
    const std::string data = percent_decoded(uri.substr(comma + 1));
    if (to_lower(uri.substr(0, comma)).ends_with(";base64")) return from_base64(data);
    return Bytes(data.begin(), data.end());
}

Result<std::string> path_in(std::string_view uri, const Path& folder) {
    if (to_lower(uri.substr(0, 7)) == "file://") uri.remove_prefix(7);
    if (uri.contains("://"))
        return fail(fmt::format("'{:.200}' is not a file here", uri), "put the file beside the model, and name it so");
    std::string decoded = percent_decoded(uri);
    // Some exporters write a name as it is, even one with a per cent sign.
    if (!is_file(resolve_path(folder, decoded)) && is_file(resolve_path(folder, uri))) return std::string(uri);
    // A query or a fragment is no part of the name, unless there is such a file.
    const std::size_t tail = uri.find_first_of("?#");
    const auto is_found = [&](const std::string& name) { return is_file(find_texture(folder / "model", name)); };
    if (tail == std::string_view::npos || is_found(decoded)) return decoded;
    std::string bare = percent_decoded(uri.substr(0, tail));
    if (is_found(bare)) return bare;
    return decoded;
}

}  // namespace chamfer::importer::gltf
