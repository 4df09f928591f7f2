#include "import/gltf/accessor.hpp"

#include <cstring>

namespace chamfer::importer::gltf {
namespace {

/// Every item of an accessor that has no buffer view.
constexpr std::array<std::uint8_t, 16 * sizeof(float)> zeros{};

template <class T>
T load(const std::uint8_t* item, int place) {
    T value;
    std::memcpy(&value, item + place * sizeof(T), sizeof(T));
    return value;
}

template <class T>
float load_real(const std::uint8_t* item, int place, bool normalized) {
    const auto value = static_cast<float>(load<T>(item, place));
    return normalized ? std::max(value / static_cast<float>(std::numeric_limits<T>::max()), -1.0f) : value;
}

Result<Component> component_in(const Element& type) {
    const std::size_t number = type.whole();
    if (number < 5120 || number > 5126 || number == 5124)
        return type.refuse(fmt::format("{} is not one of glTF's component types", number));
    return static_cast<Component>(number);
}

/// Only MAT2 and MAT3 have padding, and nothing that is read may be of those types.
std::size_t item_size(const Accessor& accessor) {
    return accessor.width * size_of(accessor.component);
}

}  // namespace

std::size_t size_of(Component component) {
    return component <= Component::u8 ? 1 : component <= Component::u16 ? 2 : 4;
}

bool Accessor::is_unsigned() const {
    return component == Component::u8 || component == Component::u16 || component == Component::u32;
}

float Accessor::number(std::size_t item, int place) const {
    const std::uint8_t* at = data + item * stride;
    switch (component) {
    case Component::i8: return load_real<std::int8_t>(at, place, normalized);
    case Component::u8: return load_real<std::uint8_t>(at, place, normalized);
    case Component::i16: return load_real<std::int16_t>(at, place, normalized);
    case Component::u16: return load_real<std::uint16_t>(at, place, normalized);
    case Component::u32: return load_real<std::uint32_t>(at, place, normalized);
    case Component::f32: break;
    }
    return load<float>(at, place);
}

std::uint32_t Accessor::whole(std::size_t item, int place) const {
    const std::uint8_t* at = data + item * stride;
    if (component == Component::u8) return at[place];
    return component == Component::u16 ? load<std::uint16_t>(at, place) : load<std::uint32_t>(at, place);
}

Vec4 Accessor::vector(std::size_t item, Vec4 rest) const {
    for (int place = 0; place < std::min(width, 4); ++place) rest[place] = number(item, place);
    return rest;
}

Result<Accessor> Accessors::get(const Element& reference, std::initializer_list<int> widths) {
    const Element table = TRY(reference.in(document_.root["accessors"]));
    if (!read_.contains(table.index())) read_.emplace(table.index(), TRY(read(table)));
    TRY(check_width(read_[table.index()], reference, widths));
    return read_[table.index()];
}

Result<Accessor> Accessors::read(const Element& table) {
    if (!table["type"]) return table.refuse("it has no type");
    constexpr std::array widths{1, 2, 3, 4, 16};
    Accessor accessor{.data = zeros.data(),
                      .count = table["count"].whole(),
                      .component = TRY(component_in(table["componentType"])),
                      .width = widths[table["type"].choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"})],
                      .normalized = table["normalized"].flag()};
    if (table["bufferView"]) accessor = TRY(placed(accessor, table));
    if (table["sparse"]) accessor = TRY(with_sparse(accessor, table["sparse"]));
    TRY(table.status());
    return accessor;
}

Result<Accessor> Accessors::placed(Accessor accessor, const Element& table) {
    const Element view = TRY(table["bufferView"].in(document_.root["bufferViews"]));
    const ByteSpan bytes = TRY(document_.bytes_of(view));
    const std::size_t start = table["byteOffset"].whole(0), stride = view["byteStride"].whole(0);
    if (stride != 0 && (stride < item_size(accessor) || stride > 256))
        return table.refuse(
            fmt::format("its items of {} bytes cannot lie {} bytes apart", item_size(accessor), stride));
    accessor.stride = stride != 0 ? stride : item_size(accessor);
    const std::size_t end =
        start + (accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + item_size(accessor));
    if (end > bytes.size())
        return table.refuse(fmt::format("it ends at byte {}, but its buffer view has only {}", end, bytes.size()));
    accessor.data = bytes.data() + start;
    return accessor;
}

Result<Accessor> Accessors::with_sparse(const Accessor& base, const Element& sparse) {
    const std::size_t count = sparse["count"].whole(), size = item_size(base);
    const Accessor indices = TRY(placed(
        {.count = count, .component = TRY(component_in(sparse["indices"]["componentType"]))}, sparse["indices"]));
    const Accessor values =
        TRY(placed({.count = count, .component = base.component, .width = base.width}, sparse["values"]));
    if (!indices.is_unsigned()) return sparse.refuse("its indices are not unsigned integers");
    if (count > base.count) return sparse.refuse("it replaces more items than there are");
    TRY(document_.limits.bytes.take(static_cast<double>(base.count * size)));
    const auto bytes = std::make_shared<Bytes>(base.count * size);
    for (std::size_t i = 0; i < base.count && base.stride != 0; ++i)
        std::memcpy(bytes->data() + i * size, base.data + i * base.stride, size);
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t item = indices.whole(i);
        if (item >= base.count)
            return sparse.refuse(fmt::format("it replaces item {}, but there are only {}", item, base.count));
        std::memcpy(bytes->data() + item * size, values.data + i * values.stride, size);
    }
    Accessor dense = base;
    dense.data = bytes->data(), dense.owner = bytes, dense.stride = size;
    return dense;
}

Result<> check_width(const Accessor& accessor, const Element& reference, std::initializer_list<int> widths) {
    if (std::ranges::contains(widths, accessor.width)) return {};
    return reference.refuse(
        fmt::format("its accessor has {} numbers an item, instead of {}", accessor.width, fmt::join(widths, " or ")));
}

}  // namespace chamfer::importer::gltf
