#pragma once

#include <map>

#include "gpu/device.hpp"
#include "voxel/face.hpp"

namespace chamfer::render {

struct LitFace {
    voxel::Face face;
    voxel::FaceLight light;
};

/// All chunks' faces in one buffer, so that drawing them needs no change of bindings.
class FaceArena {
public:
    explicit FaceArena(gpu::Device& device) : device_(device) {}

    /// How many places it takes: one for each face, and then one for each corner of its flows.
    static std::uint32_t places_of(const voxel::ChunkMesh& mesh) { return mesh.faces.size() + 4 * mesh.flows.size(); }
    /// The place of the mesh's first face. Nothing if the device can address no more.
    std::optional<std::uint32_t> add(const voxel::ChunkMesh& mesh);
    void remove(std::uint32_t first, std::uint32_t count);
    [[nodiscard]] const gpu::Slice& slice() const { return buffer_.all(); }

private:
    bool grow(std::uint32_t more);

    gpu::Device& device_;
    gpu::Buffer buffer_;
    std::uint32_t capacity_ = 0;
    std::map<std::uint32_t, std::uint32_t> gaps_;  ///< Their lengths, by where they start.
};

}  // namespace chamfer::render
