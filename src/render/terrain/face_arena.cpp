#include "render/terrain/face_arena.hpp"

namespace chamfer::render {
namespace {

/// See shaders/terrain/flows.glsl.
LitFace pack_flow_corner(const voxel::FlowCorner& corner) {
    constexpr float fastest = 8;
    const Vec3 current = corner.current / std::max(fastest, glm::length(corner.current));
    return std::bit_cast<LitFace>(std::array<std::uint32_t, 4>{
        glm::packHalf2x16({corner.position.x, corner.position.z}),
        glm::packHalf2x16({corner.position.y, 0}) | std::uint32_t{corner.light} << 16,
        glm::packSnorm4x8(Vec4(corner.normal, corner.froth)), glm::packSnorm4x8(Vec4(current, 0))});
}

}  // namespace

std::optional<std::uint32_t> FaceArena::add(const voxel::ChunkMesh& mesh) {
    const std::uint32_t count = places_of(mesh);
    auto gap = std::ranges::find_if(gaps_, [&](const auto& one) { return one.second >= count; });
    if (gap == gaps_.end()) {
        if (!grow(count)) return {};
        gap = std::prev(gaps_.end());
    }
    const auto [first, length] = *gap;
    gaps_.erase(gap);
    if (length > count) gaps_.emplace(first + count, length - count);

    std::vector<LitFace> faces(mesh.faces.size());
    for (std::size_t i = 0; i < faces.size(); ++i)
        faces[i] = {mesh.faces[i], mesh.lights.empty() ? voxel::daylit_face : mesh.lights[i]};
    for (std::size_t i = faces.size() - mesh.flows.size(); i < mesh.faces.size(); ++i) {
        // In place of a light, it has where its corners are.
        faces[i].light = std::bit_cast<voxel::FaceLight>(std::uint64_t{first + faces.size()});
        for (const voxel::FlowCorner& corner : mesh.flow_of(i)) faces.push_back(pack_flow_corner(corner));
    }
    buffer_.upload(std::as_bytes(std::span(faces)), first * sizeof(LitFace));
    return first;
}

void FaceArena::remove(std::uint32_t first, std::uint32_t count) {
    if (const auto after = gaps_.find(first + count); after != gaps_.end()) {
        count += after->second;
        gaps_.erase(after);
    }
    const auto next = gaps_.lower_bound(first);
    if (next != gaps_.begin() && std::prev(next)->first + std::prev(next)->second == first)
        std::prev(next)->second += count;
    else
        gaps_.emplace(first, count);
}

bool FaceArena::grow(std::uint32_t more) {
    constexpr std::uint32_t least = 1 << 16;
    const std::uint32_t most = device_.limits().maxStorageBufferRange / sizeof(LitFace);
    if (capacity_ + more > most) return false;
    const std::uint32_t capacity = std::min(std::max({least, 2 * capacity_, capacity_ + more}), most);
    gpu::Buffer larger(device_, capacity * sizeof(LitFace));
    larger.copy_from(buffer_);
    buffer_ = std::move(larger);
    remove(capacity_, capacity - capacity_);
    capacity_ = capacity;
    return true;
}

}  // namespace chamfer::render
