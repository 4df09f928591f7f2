#include "import/gltf/support.hpp"

namespace chamfer::importer::gltf {
namespace {

constexpr auto read_in_full = std::to_array<std::string_view>(
    {"EXT_mesh_gpu_instancing", "EXT_meshopt_compression", "EXT_texture_webp", "KHR_draco_mesh_compression",
     "KHR_lights_punctual", "KHR_materials_emissive_strength", "KHR_materials_transmission", "KHR_materials_unlit",
     "KHR_materials_variants", "KHR_mesh_quantization", "KHR_meshopt_compression", "KHR_node_visibility",
     "KHR_texture_transform"});

constexpr auto approximated = std::to_array<std::string_view>(
    {"KHR_materials_anisotropy", "KHR_materials_clearcoat", "KHR_materials_diffuse_transmission",
     "KHR_materials_dispersion", "KHR_materials_ior", "KHR_materials_iridescence",
     "KHR_materials_pbrSpecularGlossiness", "KHR_materials_sheen", "KHR_materials_specular", "KHR_materials_volume",
     "KHR_materials_volume_scatter"});

Result<> check_version(const Value& asset) {
    if (!asset["version"].text().starts_with("2")) return fail("it is not glTF 2", "export it as glTF 2.0");
    const std::string& least = asset["minVersion"].text();
    if (least > "2.0") return fail(fmt::format("it needs glTF {:.20}", least), "export it as glTF 2.0");
    return {};
}

}  // namespace

Result<> check_support(Document& document) {
    const Element& root = document.root;
    TRY(check_version(root.value()["asset"]));
    std::set<std::string_view> unknown, rough;
    for (const Element& name : root["extensionsRequired"].items()) {
        // A clip warns for itself if it points at more than nodes.
        if (std::ranges::contains(read_in_full, name.text()) || name.text() == "KHR_animation_pointer") continue;
        (std::ranges::contains(approximated, name.text()) ? rough : unknown).insert(name.text());
    }
    TRY(root.status());
    if (!unknown.empty())
        return fail(fmt::format("it requires {}, which {} not supported", fmt::join(unknown, " and "),
                                unknown.size() == 1 ? "is" : "are"),
                    unknown.contains("KHR_texture_basisu") ? "export it with PNG, JPEG or WebP textures instead of KTX2"
                                                           : "export it without");
    for (const Value& material : root["materials"].value().list())
        for (const auto& [name, settings] : material["extensions"].table())
            if (std::ranges::contains(approximated, name)) rough.insert(name);
    if (!rough.empty())
        document.warn_of_approximation(fmt::format("its materials only approximate {}", fmt::join(rough, ", ")));
    return {};
}

}  // namespace chamfer::importer::gltf
