#include "import/gltf/limits.hpp"

#include "import/model.hpp"

namespace chamfer::importer::gltf {
namespace {

Result<double> count_of(const Element& root, const Element& accessor) {
    return accessor ? TRY(accessor.in(root["accessors"]))["count"].whole() : 0;
}

}  // namespace

Result<> Allowance::take(double amount) {
    if (taken_ += amount; taken_ <= static_cast<double>(limit_)) return {};
    return fail(fmt::format("it has more than {} {}", limit_, what_), "simplify it or split it up");
}

Limits::Limits()
    : bytes(1UZ << 31, "bytes in its buffers, decompressed"),
      vertices(max_model_vertices, "vertices"),
      values(1UZ << 29, "values in its meshes, morph targets and skins"),
      parts(1UZ << 20, "primitives, morph weights and variants of them"),
      keys(1UZ << 26, "keys in its clips"),
      pixels(1UZ << 30, "pixels in its images") {}

Result<> count_mesh(const Element& root, const Element& mesh, double instances, Limits& limits) {
    for (const Element& primitive : mesh["primitives"].items()) {
        const double listed = TRY(count_of(root, primitive["attributes"]["POSITION"]));
        const double indices = primitive["indices"] ? TRY(count_of(root, primitive["indices"])) : listed;
        // Primitives may share one long list of vertices, of which each keeps only its own.
        const double vertices = std::min(listed, indices);
        const std::size_t mode = primitive["mode"].whole(4);
        const double corners = indices * (mode > 4 ? 3 : mode == 2 || mode == 3 ? 2 : 1);
        const std::size_t targets = primitive["targets"].size();
        const std::size_t lists = primitive["attributes"].value().table().size() + targets;
        TRY(limits.vertices.take(vertices * instances));
        TRY(limits.values.take((corners + vertices * static_cast<double>(lists)) * instances));
        TRY(limits.parts.take(std::max(instances, 1.0) + static_cast<double>(targets)));
    }
    return {};
}

}  // namespace chamfer::importer::gltf
