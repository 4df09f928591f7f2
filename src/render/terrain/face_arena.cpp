#include "render/terrain/face_arena.hpp"

namespace chamfer::render {

std::optional<std::uint32_t> FaceArena::add(const voxel::ChunkMesh& mesh) {
    const auto count = static_cast<std::uint32_t>(mesh.faces.size());
    auto gap = std::ranges::find_if(gaps_, [&](const auto& one) { return one.second >= count; });
    if (gap == gaps_.end()) {
        if (!grow(count)) return {};
        gap = std::prev(gaps_.end());
    }
    const auto [first, length] = *gap;
    gaps_.erase(gap);
    if (length > count) gaps_.emplace(first + count, length - count);

    std::vector<LitFace> faces(count);
    for (std::uint32_t i = 0; i < count; ++i)
        faces[i] = {mesh.faces[i], mesh.lights.empty() ? voxel::daylit_face : mesh.lights[i]};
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
