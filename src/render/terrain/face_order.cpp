#include "render/terrain/face_order.hpp"

namespace chamfer::render {
namespace {

/// Every ray from the eye meets cells in the order of their distance counted in steps along the axes. Within a cell it
/// meets a side that faces it, then the cut, then a side that faces away.
std::uint64_t remoteness(voxel::Face face, const IVec3& eye_cell) {
    if (face.is_model()) return 4 * voxel::dot(glm::abs(eye_cell - face.cell()), IVec3(1)) + 1;
    const int direction = face.is_flow() ? face.flow_side() : face.direction();
    const voxel::FaceFrame& frame = voxel::face_frame(direction);
    const IVec2 more = face.is_flow() ? IVec2(0) : face.size() - 1;
    const IVec3 middle = face.cell() + (frame.u * more.x + frame.v * more.y) / 2;
    const IVec3 to_eye = eye_cell - middle, steps = glm::abs(to_eye), facing = frame.toward * to_eye;
    const int within = direction >= voxel::side_count ? 1 : facing.x + facing.y + facing.z > 0 ? 0 : 2;
    return 4 * (steps.x + steps.y + steps.z) + within;
}

}  // namespace

std::vector<std::uint32_t> blended_back_to_front(const voxel::ChunkMesh& mesh, const IVec3& eye_cell) {
    std::vector<std::uint64_t> keyed;
    for (std::uint32_t index = mesh.start(voxel::Transparency::blend); index < mesh.faces.size(); ++index)
        keyed.push_back(remoteness(mesh.faces[index], eye_cell) << 32 | index);
    std::ranges::sort(keyed);
    return {keyed.rbegin(), keyed.rend()};
}

bool crosses(voxel::Face face, const Vec3& from, const Vec3& along) {
    if (face.is_model() || face.is_flow()) return false;
    const voxel::FaceFrame& frame = voxel::face_frame(face.direction());
    const Vec3 normal = frame.toward;
    const float share = glm::dot(Vec3(face.cell()) + frame.origin - from, normal) / glm::dot(along, normal);
    if (!(share > 0 && share < 1)) return false;
    for (int corner = 0; corner < 4; ++corner) {
        const Vec3 start = face_vertex(face, corner).position, end = face_vertex(face, (corner + 1) % 4).position;
        if (glm::dot(glm::cross(end - start, from + along * share - start), normal) < 0) return false;
    }
    return true;
}

}  // namespace chamfer::render
