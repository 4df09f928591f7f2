#include "import/gltf/primitive.hpp"

#include "import/gltf/draco.hpp"
#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

enum Mode : std::size_t { point_list, line_list, line_loop, line_strip, triangle_list, triangle_strip, triangle_fan };

Topology topology_of(std::size_t mode) {
    return mode == point_list ? Topology::points : mode < triangle_list ? Topology::lines : Topology::triangles;
}

/// How many corners `count` indices make, once strips, loops and fans are plain lists.
std::size_t corner_count(std::size_t mode, std::size_t count) {
    switch (mode) {
    case point_list: return count;
    case line_list: return count / 2 * 2;
    case line_loop: return count < 2 ? 0 : 2 * count;
    case line_strip: return count < 2 ? 0 : 2 * (count - 1);
    case triangle_list: return count / 3 * 3;
    default: return count < 3 ? 0 : 3 * (count - 2);
    }
}

/// Which of the indices such a corner is.
std::size_t index_of_corner(std::size_t mode, std::size_t count, std::size_t corner) {
    const std::size_t i = corner / 3;
    switch (mode) {
    case line_loop:
    case line_strip: return (corner + 1) / 2 % count;
    case triangle_strip: return std::array{i, i + 1 + i % 2, i + 2 - i % 2}[corner % 3];
    case triangle_fan: return std::array{i + 1, i + 2, 0UZ}[corner % 3];
    default: return corner;
    }
}

Result<std::vector<std::uint32_t>> listed_corners(const std::optional<Accessor>& indices, std::size_t vertices,
                                                  std::size_t mode) {
    const std::size_t count = indices ? indices->count : vertices;
    std::vector<std::uint32_t> corners(corner_count(mode, count));
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const std::size_t at = index_of_corner(mode, count, i);
        corners[i] = indices ? indices->whole(at) : at;
        if (corners[i] >= vertices)
            return fail(fmt::format("it uses vertex {}, but has only {}", corners[i], vertices));
    }
    return corners;
}

/// Numbers the corners among the vertices that they use, and gives those vertices' old numbers.
std::vector<std::uint32_t> keep_used(std::vector<std::uint32_t>& corners) {
    const auto [low, high] = std::ranges::minmax(corners);
    std::vector<std::uint32_t> used;
    if (high - low > 4 * corners.size()) {
        used = corners;
        std::ranges::sort(used);
        used.erase(std::ranges::unique(used).begin(), used.end());
        for (std::uint32_t& corner : corners) corner = std::ranges::lower_bound(used, corner) - used.begin();
        return used;
    }
    std::vector<std::uint32_t> numbers(high - low + 1UZ);
    for (const std::uint32_t corner : corners) numbers[corner - low] = 1;
    for (std::uint32_t i = 0; i < numbers.size(); ++i)
        if (std::exchange(numbers[i], used.size()) != 0) used.push_back(low + i);
    for (std::uint32_t& corner : corners) corner = numbers[corner - low];
    return used;
}

/// Exporters leave NaN where a triangle with no area has no normal or tangent.
Vec4 sane_or(const Vec4& numbers, const Vec4& fallback) {
    return is_sane(numbers) ? numbers : fallback;
}

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, Accessors& accessors, const Element& primitive)
        : document_(document), accessors_(accessors), primitive_(primitive), attributes_(primitive["attributes"]) {}

    Result<std::shared_ptr<const Mesh>> read(const UvSets& uv_sets, std::size_t joints) {
        const std::size_t mode = primitive_["mode"].whole(triangle_list);
        if (mode > triangle_fan) return primitive_["mode"].refuse(fmt::format("{} is not one of glTF's modes", mode));
        if (!attributes_["POSITION"]) return nullptr;
        if (const Element packing = primitive_.extension("KHR_draco_mesh_compression"))
            draco_ = TRY(unpack_draco(document_, primitive_, packing));
        TRY(read_indices(mode));
        if (mesh_.indices.empty()) return nullptr;
        TRY(read_vertices(uv_sets));
        if (joints > 0) TRY(read_skin(joints));
        for (const Element& target : primitive_["targets"].items()) TRY(read_target(target));
        mesh_.finish();
        return std::make_shared<Mesh>(std::move(mesh_));
    }

private:
    using Widths = std::initializer_list<int>;

    /// Nothing if the reference is absent.
    Result<std::optional<Accessor>> of_vertices(const Element& reference, Widths widths, std::string_view name = {}) {
        if (!reference) return std::nullopt;
        const bool packed = draco_ && draco_->attributes.contains(name);
        Accessor accessor = packed ? draco_->attributes.find(name)->second : TRY(accessors_.get(reference, widths));
        TRY(check_width(accessor, reference, widths));
        if (accessor.count < listed_)
            return reference.refuse(fmt::format("it has {} items, but there are {} vertices", accessor.count, listed_));
        return accessor;
    }

    Result<std::optional<Accessor>> attribute(const std::string& name, Widths widths) {
        return of_vertices(attributes_[name], widths, name);
    }

    Result<> read_indices(std::size_t mode) {
        listed_ = TRY(attribute("POSITION", {3}))->count;
        std::optional<Accessor> indices;
        if (draco_) {
            indices = draco_->indices;
            mode = triangle_list;
            TRY(count_unclaimed());
        } else if (primitive_["indices"]) {
            indices = TRY(accessors_.get(primitive_["indices"], {1}));
        }
        if (indices && !indices->is_unsigned()) return primitive_.refuse("its indices are not unsigned integers");
        mesh_.topology = topology_of(mode);
        auto corners = listed_corners(indices, listed_, mode);
        if (!corners) return primitive_.refuse(corners.error().cause);
        mesh_.indices = *std::move(corners);
        if (!mesh_.indices.empty()) used_ = keep_used(mesh_.indices);
        return {};
    }

    /// A compressed mesh may hold more than its accessors say, which is what was counted.
    Result<> count_unclaimed() {
        const Element table = TRY(attributes_["POSITION"].in(document_.root["accessors"]));
        std::size_t counted = std::min(table["count"].whole(), listed_);
        if (primitive_["indices"])
            counted = std::min(counted, TRY(primitive_["indices"].in(document_.root["accessors"]))["count"].whole());
        const auto more = static_cast<double>(listed_ - counted);
        TRY(document_.limits.vertices.take(more));
        return document_.limits.values.take(more * static_cast<double>(primitive_["targets"].size()));
    }

    Result<> read_vertices(const UvSets& uv_sets) {
        const auto positions = TRY(attribute("POSITION", {3})), normals = TRY(attribute("NORMAL", {3}));
        // Tangents mean nothing beside flat normals.
        const auto tangents = normals ? TRY(attribute("TANGENT", {4})) : std::nullopt;
        auto colors = TRY(attribute("COLOR_0", {3, 4}));
        if (colors) colors->normalized = true;
        const auto uvs = TRY(attribute(fmt::format("TEXCOORD_{}", uv_sets[0]), {2}));
        auto second_uvs = TRY(attribute(fmt::format("TEXCOORD_{}", uv_sets[1]), {2}));
        if (!second_uvs) second_uvs = uvs;
        has_normals_ = normals.has_value(), has_tangents_ = tangents.has_value();
        mesh_.vertices.reserve(used_.size());
        for (const std::uint32_t i : used_) {
            Vertex& vertex = mesh_.vertices.emplace_back(positions->vector(i));
            if (!is_sane({vertex.position, 0}))
                return attributes_["POSITION"].refuse(fmt::format("vertex {} is not a number", i));
            if (normals) vertex.normal = sane_or(normals->vector(i), Vec4(0));
            if (tangents) vertex.tangent = sane_or(tangents->vector(i), Vec4(0));
            if (Vec3(vertex.tangent) == Vec3(0)) vertex.tangent.w = 0;
            if (uvs) vertex.uv = sane_or(uvs->vector(i), Vec4(0));
            if (second_uvs) vertex.second_uv = sane_or(second_uvs->vector(i), Vec4(0));
            if (colors) vertex.color = sane_or(colors->vector(i, Vec4(1)), Vec4(1));
        }
        return {};
    }

    Result<> read_skin(std::size_t joints) {
        std::vector<std::pair<Accessor, Accessor>> sets;
        while (const auto which = TRY(attribute(fmt::format("JOINTS_{}", sets.size()), {4}))) {
            const auto weights = TRY(attribute(fmt::format("WEIGHTS_{}", sets.size()), {4}));
            if (!weights) return attributes_.refuse(fmt::format("JOINTS_{0} has no WEIGHTS_{0}", sets.size()));
            if (4 * sets.size() == max_joints_a_vertex)
                return attributes_.refuse(fmt::format("it has more than {} joints a vertex", max_joints_a_vertex));
            sets.emplace_back(*which, *weights);
        }
        std::vector<Pull> pulls;
        for (std::size_t vertex = 0; vertex < used_.size() && !sets.empty(); ++vertex) {
            pulls.clear();
            for (const auto& [which, weights] : sets) {
                for (int slot = 0; slot < 4; ++slot) {
                    const float joint = which.number(used_[vertex], slot), weight = weights.number(used_[vertex], slot);
                    if (!(weight > 0 && weight < 1e6f)) continue;
                    if (!(joint >= 0 && joint < static_cast<float>(joints)))
                        return attributes_.refuse(
                            fmt::format("it uses joint {}, but its skin has only {}", joint, joints));
                    pulls.emplace_back(static_cast<std::uint16_t>(joint), weight);
                }
            }
            if (pulls.empty()) pulls.emplace_back(joints, 1);
            set_skin(vertex, pulls);
        }
        return {};
    }

    /// A joint and its weight.
    using Pull = std::pair<std::uint16_t, float>;
    static constexpr std::size_t max_joints_a_vertex = 32;

    /// The mesh gets only as many sets as its vertices fill.
    void set_skin(std::size_t vertex, std::span<Pull> pulls) {
        std::ranges::sort(pulls);
        float total = 0;
        for (const auto& [joint, weight] : pulls) total += weight;
        mesh_.skin.resize(std::max(mesh_.skin.size(), (pulls.size() + 3) / 4 * used_.size()), {.weights = {}});
        for (int i = 0; i < std::ssize(pulls); ++i) {
            VertexSkin& set = mesh_.skin[i / 4 * used_.size() + vertex];
            set.joints[i % 4] = pulls[i].first, set.weights[i % 4] = pulls[i].second / total;
        }
    }

    Result<std::vector<Vec3>> offsets(const Element& reference) {
        std::vector<Vec3> all;
        const auto accessor = TRY(of_vertices(reference, {3}));
        if (!accessor) return all;
        all.reserve(used_.size());
        for (const std::uint32_t i : used_) all.emplace_back(sane_or(accessor->vector(i), Vec4(0)));
        return all;
    }

    Result<> read_target(const Element& target) {
        MorphTarget& morph = mesh_.morphs.emplace_back(TRY(offsets(target["POSITION"])));
        morph.positions.resize(used_.size());
        if (has_normals_) morph.normals = TRY(offsets(target["NORMAL"]));
        if (has_tangents_) morph.tangents = TRY(offsets(target["TANGENT"]));
        if (target["COLOR_0"] || target["TEXCOORD_0"] || target["TEXCOORD_1"])
            document_.warn_of_approximation(
                "its morph targets move vertices, but do not change their colours or texture coordinates");
        return {};
    }

    Document& document_;
    Accessors& accessors_;
    Element primitive_, attributes_;
    std::optional<DracoMesh> draco_;
    std::size_t listed_ = 0;           ///< How many vertices the accessors hold.
    std::vector<std::uint32_t> used_;  ///< Which of those the mesh has.
    bool has_normals_ = false, has_tangents_ = false;
    Mesh mesh_;
};

}  // namespace

Result<std::shared_ptr<const Mesh>> read_primitive(Document& document, Accessors& accessors, const Element& primitive,
                                                   const UvSets& uv_sets, std::size_t joints) {
    return PrimitiveReader(document, accessors, primitive).read(uv_sets, joints);
}

}  // namespace chamfer::importer::gltf
