#pragma once

#include "render/scene/scene_data.hpp"
#include "render/terrain/depth_pyramid.hpp"

namespace chamfer::render {

/// Faces that lie together in the arena, as shaders/terrain/vertex.glsl reads them.
struct alignas(16) FaceRun {
    Vec4 chunk;           ///< Its corner, from that of the view's cell, and the size of its cells.
    glm::uvec4 tints{0};  ///< A quarter of `ChunkMesh::tints`, in bytes.
    std::uint32_t first = 0, count = 0;
    std::uint32_t shader = 0;  ///< Faces whose materials have another are left out.
    std::uint32_t two_sided = 0;
    std::uint32_t first_kept = 0;
};

/// Decides on the device which faces to draw, one by one, and draws them indirectly in the order given.
///
/// Occlusion takes two phases: the faces that showed in the frame before are drawn, all are tested against the depth
/// that those leave, and the rest that show are drawn. So a wrong guess costs time but never a face.
class FaceCuller {
public:
    explicit FaceCuller(gpu::Device& device);
    /// Starts to compile all its pipelines.
    static void prepare(gpu::Device& device);

    static constexpr std::uint32_t max_run = 2048;
    enum class Phase : std::uint32_t { everything, in_view, seen_before, revealed };

    /// `shader_of` has a number for each material, or is empty if all runs are for shader 0.
    void start(std::vector<FaceRun> runs, std::span<const std::uint32_t> shader_of, bool has_models);
    /// Between passes, with the view bound. `revealed` needs the depth so far.
    void cull(const View& view, Phase phase, const gpu::Slice& faces, const gpu::Image* depth);
    /// What the last call kept of some runs, with the pipeline in use.
    void draw(std::uint32_t first_run, std::uint32_t end_run);

private:
    gpu::Device& device_;
    DepthPyramid pyramid_;
    gpu::Buffer quad_indices_, kept_, draws_;
    gpu::Slice runs_, shader_of_;
    std::uint32_t run_count_ = 0;
    std::uint32_t features_ = 0;
};

/// The corners of a face's two triangles.
inline constexpr std::array<std::uint32_t, 6> face_corners{0, 1, 2, 0, 2, 3};

}  // namespace chamfer::render
