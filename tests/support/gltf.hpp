#pragma once

#include "support/folders.hpp"

namespace chamfer::test {

/// Writes small glTF files by hand.
class GltfWriter {
public:
    /// Gives the accessor's index. `type` is "SCALAR", "VEC3" and so on.
    int floats(std::string_view type, const std::vector<float>& numbers);
    int joints(const std::vector<std::uint16_t>& numbers);
    /// Writes NAME.gltf and NAME.bin. `members` are those of the file's JSON besides its asset, buffers and accessors.
    Path write(const Scratch& folder, const std::string& name, std::string_view members) const;

private:
    int add(std::string_view type, int component, std::span<const std::byte> bytes, std::size_t numbers);

    std::string data_;
    std::vector<std::string> views_, accessors_;
};

}  // namespace chamfer::test
