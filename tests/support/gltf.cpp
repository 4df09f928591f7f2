#include "support/gltf.hpp"

namespace chamfer::test {

int GltfWriter::view(std::span<const std::byte> bytes, std::string_view more) {
    views_.push_back(
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", data_.size(), bytes.size(), more));
    data_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    data_.resize((data_.size() + 3) / 4 * 4);
    return static_cast<int>(views_.size()) - 1;
}

int GltfWriter::accessor(std::string json) {
    accessors_.push_back(std::move(json));
    return static_cast<int>(accessors_.size()) - 1;
}

int GltfWriter::add(std::string_view type, int component, std::span<const std::byte> bytes, std::size_t numbers,
                    std::string_view more) {
    const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
    return accessor(fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"{}}})",
                                view(bytes), component, numbers / width, type, more));
}

int GltfWriter::floats(std::string_view type, const std::vector<float>& numbers) {
    return add(type, 5126, std::as_bytes(std::span(numbers)), numbers.size());
}

int GltfWriter::joints(const std::vector<std::uint16_t>& numbers) {
    return add("VEC4", 5123, std::as_bytes(std::span(numbers)), numbers.size());
}

Path GltfWriter::write(const Scratch& folder, const std::string& name, std::string_view members) const {
    folder.write(name + ".bin", data_);
    return folder.write(
        name + ".gltf",
        fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "{}.bin", "byteLength": {}}}],
                                        "bufferViews": [{}], "accessors": [{}], "scene": 0, {}}})",
                    name, data_.size(), fmt::join(views_, ","), fmt::join(accessors_, ","), members));
}

}  // namespace chamfer::test
