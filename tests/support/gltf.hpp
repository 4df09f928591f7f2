#pragma once

#include "support/folders.hpp"

namespace chamfer::test {

/// Writes small glTF files by hand.
class GltfWriter {
public:
    /// Gives the accessor's index. `type` is "SCALAR", "VEC3" and so on.
    int floats(std::string_view type, const std::vector<float>& numbers);
    int joints(const std::vector<std::uint16_t>& numbers);
    /// In any of glTF's component types. `more` is further members of the accessor, each after a comma.
    template <class T>
    int numbers(std::string_view type, const std::vector<T>& list, std::string_view more = {}) {
        constexpr int component = std::is_same_v<T, float> ? 5126
                                  : sizeof(T) == 4         ? 5125
                                                           : 5118 + 2 * sizeof(T) + std::is_unsigned_v<T>;
        return add(type, component, std::as_bytes(std::span(list)), list.size(), more);
    }
    /// Gives the buffer view's index.
    int view(std::span<const std::byte> bytes, std::string_view more = {});
    /// One that is written out whole.
    int accessor(std::string json);
    [[nodiscard]] std::size_t size() const { return data_.size(); }
    /// Writes NAME.gltf and NAME.bin. `members` are those of the file's JSON besides its asset, buffers and accessors.
    Path write(const Scratch& folder, const std::string& name, std::string_view members) const;

private:
    int add(std::string_view type, int component, std::span<const std::byte> bytes, std::size_t numbers,
            std::string_view more = {});

    std::string data_;
    std::vector<std::string> views_, accessors_;
};

}  // namespace chamfer::test
