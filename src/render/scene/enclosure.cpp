#include "render/scene/enclosure.hpp"

namespace chamfer::render {

bool encloses(const Mesh& mesh, const Vec3& point) {
    struct Hit {
        float distance = std::numeric_limits<float>::max();
        bool is_back = false;
    };
    std::array<Hit, 6> hits;
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const auto corner = [&](std::size_t which) { return mesh.vertices[mesh.indices[i + which]].position - point; };
        const Vec3 a = corner(0), b = corner(1), c = corner(2);
        // Seen along each axis, these are the areas that the point makes with the three edges.
        const Vec3 ab = glm::cross(a, b), bc = glm::cross(b, c), ca = glm::cross(c, a);
        const Vec3 least = glm::min(ab, glm::min(bc, ca)), most = glm::max(ab, glm::max(bc, ca)), normal = ab + bc + ca;
        for (int axis = 0; axis < 3; ++axis) {
            if ((least[axis] < 0 && most[axis] > 0) || normal[axis] == 0) continue;
            const float height = glm::dot(a, normal), along = height / normal[axis];
            Hit& hit = hits[2 * axis + (along < 0 ? 1 : 0)];
            if (std::abs(along) < hit.distance) hit = {std::abs(along), height > 0};
        }
    }
    return std::ranges::count(hits, true, &Hit::is_back) > 3;
}

}  // namespace chamfer::render
