#include "assets/mesh_levels.hpp"

#include <meshoptimizer.h>

#include <numeric>

#include "core/hash.hpp"

namespace chamfer {
namespace {

/// What should vary across a coarse triangle as it does across the fine ones that it replaces.
struct Traits {
    Vec3 position;
    Vec3 motion{0};
    Vec3 normal{0};
    Vec4 color{0};
    Vec2 uv{0};
};
constexpr std::array trait_weights{0.3f, 0.3f, 0.3f, 0.15f, 0.15f, 0.15f, 1.0f, 1.0f, 1.0f, 1.0f, 0.5f, 0.5f};

constexpr std::size_t levels_back = 4;

Vec3 scatter(std::uint64_t number) {
    const std::uint64_t bits = mix(number);
    return Vec3(bits & 255, bits >> 8 & 255, bits >> 16 & 255) / 255.0f;
}

/// A vertex moves linearly with its joints' and targets' weights, so one arbitrary pose stands for all: it keeps the
/// elbow of an arm that is straight at rest.
Vec3 motion_of(const Mesh& mesh, std::size_t vertex) {
    Vec3 motion(0);
    for (std::size_t at = vertex; at < mesh.skin.size(); at += mesh.vertices.size())
        for (int slot = 0; slot < 4; ++slot)
            motion += scatter(mesh.skin[at].joints[slot]) * mesh.skin[at].weights[slot];
    const float size = std::max(glm::length(mesh.bounds.size()), 1e-20f);
    for (std::size_t target = 0; target < mesh.morphs.size(); ++target)
        if (vertex < mesh.morphs[target].positions.size())
            motion += mesh.morphs[target].positions[vertex] * (scatter(target) + 0.5f) * (20 / size);
    return motion;
}

std::vector<Traits> traits_of(const Mesh& mesh, Keep keep) {
    const float grain = std::max(glm::length(mesh.bounds.size()), 1e-20f) / 65536;
    std::vector<Traits> traits;
    for (const Vertex& vertex : mesh.vertices) {
        // Rounding must not part the two sides of a seam.
        const Vec3 position = glm::round(vertex.position / grain) * grain + 0.0f,
                   motion = motion_of(mesh, traits.size());
        traits.push_back(keep == Keep::looks ? Traits{position, motion, vertex.normal, vertex.color, vertex.uv}
                                             : Traits{position, motion});
    }
    return traits;
}

/// Marks the vertices at which a texture is cut, since a triangle across the cut would show all that lies between.
std::vector<unsigned char> seams_of(std::span<const Traits> traits) {
    std::vector<std::uint32_t> first_there(traits.size());
    meshopt_generatePositionRemap(first_there.data(), &traits.front().position.x, traits.size(), sizeof(Traits));
    std::vector<unsigned char> flags(traits.size());
    for (std::size_t i = 0; i < traits.size(); ++i)
        if (traits[i].uv != traits[first_there[i]].uv) flags[i] = meshopt_SimplifyVertex_Protect;
    return flags;
}

bool is_solid(std::span<const Traits> traits, std::span<const std::uint32_t> indices) {
    std::vector<std::uint32_t> piece(traits.size());
    std::iota(piece.begin(), piece.end(), 0u);
    const auto piece_of = [&](std::uint32_t vertex) {
        while (piece[vertex] != vertex) vertex = piece[vertex] = piece[piece[vertex]];
        return vertex;
    };
    // It is closed if each edge is also there the other way round, and then these cancel.
    std::uint64_t unpaired = 0;
    for (std::size_t i = 0; i < indices.size(); ++i) {
        const std::uint32_t from = indices[i], to = indices[i % 3 == 2 ? i - 2 : i + 1];
        unpaired += mix(from, to) - mix(to, from);
        piece[piece_of(from)] = piece_of(to);
    }
    std::vector<double> volumes(traits.size());
    for (std::size_t i = 0; i < indices.size(); i += 3)
        volumes[piece_of(indices[i])] += glm::determinant(
            glm::dmat3(traits[indices[i]].position, traits[indices[i + 1]].position, traits[indices[i + 2]].position));
    return unpaired == 0 && std::ranges::all_of(volumes, [](double volume) { return volume >= 0; });
}

}  // namespace

const MeshLevels::Level* MeshLevels::within(float error) const {
    const auto past = std::ranges::upper_bound(levels, error, {}, &Level::error);
    return past == levels.begin() ? nullptr : &*std::prev(past);
}

MeshLevels simplify(const Mesh& mesh, Keep keep) {
    MeshLevels made;
    if (mesh.indices.size() < 3) return made;
    const std::vector<Traits> traits = traits_of(mesh, keep);
    const std::vector<unsigned char> seams = seams_of(traits);
    std::vector<std::uint32_t> indices(mesh.indices.size() / 3 * 3);
    meshopt_generateShadowIndexBuffer(indices.data(), mesh.indices.data(), indices.size(), traits.data(), traits.size(),
                                      sizeof(Traits), sizeof(Traits));
    made.solid = is_solid(traits, indices);
    constexpr unsigned options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive | meshopt_SimplifyPrune;
    const std::size_t trait_count = keep == Keep::looks ? trait_weights.size() : 3;
    for (float error = 0;;) {
        meshopt_optimizeVertexCache(indices.data(), indices.data(), indices.size(), traits.size());
        const MeshLevels::Level last = made.levels.emplace_back(made.indices.size(), indices.size(), error);
        made.indices.insert(made.indices.end(), indices.begin(), indices.end());
        // Errors add up from step to step, and time with the size of the source: a few levels back is fair to both.
        const MeshLevels::Level source = made.levels[std::max(made.levels.size(), levels_back) - levels_back];
        float added = 0;
        indices.resize(source.count);
        indices.resize(meshopt_simplifyWithAttributes(
            indices.data(), &made.indices[source.first], source.count, &traits.front().position.x, traits.size(),
            sizeof(Traits), &traits.front().motion.x, sizeof(Traits), trait_weights.data(), trait_count, seams.data(),
            last.count / 3UZ * 2 / 3 * 3, glm::length(mesh.bounds.size()), options, &added));
        error = std::max(error, std::hypot(source.error, added));
        if (indices.empty() || indices.size() * 10 > last.count * 9UZ || !std::isfinite(added)) return made;
    }
}

}  // namespace chamfer
