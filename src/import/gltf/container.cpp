#include "import/gltf/container.hpp"

#include "import/byte_view.hpp"
#include "reflect/json.hpp"

namespace chamfer::importer::gltf {
namespace {

constexpr std::int64_t header_bytes = 12, chunk_header_bytes = 8;

Result<Value> json_in(ByteSpan bytes) {
    std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        return fail("it is UTF-16 text", "save it as UTF-8");
    // Some exporters pad a chunk with zeros instead of spaces.
    return parse_json(text.substr(0, text.find_last_not_of('\0') + 1));
}

Result<Container> open_glb(const ByteView& file) {
    const auto cut_short = [] { return fail("the file is cut short", "export or copy it again"); };
    if (file.size() < header_bytes + chunk_header_bytes) return cut_short();
    if (file.little(4, 4) != 2) return fail("it is not glTF 2", "export it as glTF 2.0");
    const std::int64_t end = file.little(8, 4);
    if (end > file.size()) return cut_short();
    if (!file.has(header_bytes + 4, "JSON")) return fail("its first chunk is not JSON", "export it again");
    Container container;
    for (std::int64_t at = header_bytes; at + chunk_header_bytes <= end;) {
        const std::int64_t start = at + chunk_header_bytes, length = file.little(at, 4);
        if (start + length > file.size()) return cut_short();
        const ByteSpan chunk = file.bytes.subspan(start, length);
        if (at == header_bytes) container.json = TRY(json_in(chunk));
        if (!container.binary && file.has(at + 4, {"BIN\0", 4})) container.binary = chunk;
        at = (start + length + 3) / 4 * 4;
    }
    return container;
}

}  // namespace

Result<Container> open_container(ByteSpan file) {
    if (file.empty()) return fail("the file is empty", "export or copy it again");
    if (ByteView{file}.has(0, "glTF")) return open_glb({file});
    return Container{TRY(json_in(file))};
}

}  // namespace chamfer::importer::gltf
