#include "import/gltf/draco.hpp"

#include <draco/compression/decode.h>

#include <cstring>

namespace chamfer::importer::gltf {
namespace {

Result<std::unique_ptr<draco::Mesh>> decode_draco(ByteSpan bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    try {
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) return fail(decoded.status().error_msg_string());
        return std::move(decoded).value();
    } catch (const std::exception& error) {  // It takes memory for whatever sizes the data claims.
        return fail(error.what());
    }
}

std::optional<Component> component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8: return Component::i8;
    case draco::DT_UINT8: return Component::u8;
    case draco::DT_INT16: return Component::i16;
    case draco::DT_UINT16: return Component::u16;
    case draco::DT_UINT32: return Component::u32;
    case draco::DT_FLOAT32: return Component::f32;
    default: return std::nullopt;
    }
}

Result<Accessor> attribute_of(const draco::Mesh& mesh, const Element& id, Allowance& allowance) {
    const draco::PointAttribute* from = mesh.GetAttributeByUniqueId(id.whole());
    const std::optional<Component> component = from != nullptr ? component_of(from->data_type()) : std::nullopt;
    if (!component) return id.refuse("the compressed mesh has no such attribute of a type that glTF allows");
    const std::size_t size = from->num_components() * size_of(*component), count = mesh.num_points();
    TRY(allowance.take(static_cast<double>(count * size)));
    const auto bytes = std::make_shared<Bytes>(count * size);
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const bool mapped = from->is_mapping_identity() || point.value() < from->indices_map_size();
        if (!mapped || from->mapped_index(point).value() >= from->size())
            return id.refuse("the compressed mesh is damaged");
        std::memcpy(bytes->data() + point.value() * size, from->GetAddressOfMappedIndex(point), size);
    }
    return Accessor{bytes->data(), bytes, count, size, *component, from->num_components()};
}

}  // namespace

Result<DracoMesh> unpack_draco(Document& document, const Element& primitive, const Element& packing) {
    const Element& root = document.root;
    const auto decoded = decode_draco(TRY(document.bytes_of(TRY(packing["bufferView"].in(root["bufferViews"])))));
    if (!decoded)
        return packing.refuse(fmt::format("its compressed mesh is damaged ({})", decoded.error().cause),
                              "export or copy it again");
    const draco::Mesh& mesh = **decoded;
    const std::size_t corners = 3UZ * mesh.num_faces();
    TRY(document.limits.bytes.take(static_cast<double>(corners * sizeof(std::uint32_t))));
    const auto indices = std::make_shared<Bytes>(corners * sizeof(std::uint32_t));
    for (std::uint32_t corner = 0; corner < corners; ++corner) {
        const std::uint32_t index = mesh.face(draco::FaceIndex(corner / 3))[corner % 3].value();
        std::memcpy(indices->data() + corner * sizeof index, &index, sizeof index);
    }
    DracoMesh unpacked{{indices->data(), indices, corners, sizeof(std::uint32_t), Component::u32}};
    for (const auto& [name, id] : packing["attributes"].value().table()) {
        // An application's own attributes may be of any type.
        if (name.starts_with('_') || !primitive["attributes"][name]) continue;
        Accessor attribute = TRY(attribute_of(mesh, packing["attributes"][name], document.limits.bytes));
        attribute.normalized = TRY(primitive["attributes"][name].in(root["accessors"]))["normalized"].flag();
        unpacked.attributes[name] = std::move(attribute);
    }
    return unpacked;
}

}  // namespace chamfer::importer::gltf
