#pragma once

#include "import/gltf/document.hpp"

namespace chamfer::importer::gltf {

/// By glTF's numbers.
enum class Component { i8 = 5120, u8 = 5121, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };

std::size_t size_of(Component component);

/// A list of scalars, vectors or matrices, in whatever form the file keeps them.
struct Accessor {
    const std::uint8_t* data = nullptr;
    std::shared_ptr<const Bytes> owner;  ///< Of the data, unless the document is.
    std::size_t count = 0;
    std::size_t stride = 0;
    Component component = Component::f32;
    int width = 1;  ///< Numbers in an item.
    bool normalized = false;

    [[nodiscard]] bool is_unsigned() const;
    [[nodiscard]] float number(std::size_t item, int place = 0) const;
    /// Of an unsigned one.
    [[nodiscard]] std::uint32_t whole(std::size_t item, int place = 0) const;
    /// `rest` gives the numbers that an item lacks.
    [[nodiscard]] Vec4 vector(std::size_t item, Vec4 rest = Vec4(0)) const;
};

class Accessors {
public:
    explicit Accessors(Document& document) : document_(document) {}

    /// The accessor whose index `reference` is. Its items must have one of these widths.
    Result<Accessor> get(const Element& reference, std::initializer_list<int> widths);

private:
    Result<Accessor> read(const Element& table);
    /// Points the accessor at the table's bufferView and byteOffset, if all its items are inside.
    Result<Accessor> placed(Accessor accessor, const Element& table);
    Result<Accessor> with_sparse(const Accessor& base, const Element& sparse);

    Document& document_;
    std::map<int, Accessor> read_;
};

Result<> check_width(const Accessor& accessor, const Element& reference, std::initializer_list<int> widths);

}  // namespace chamfer::importer::gltf
