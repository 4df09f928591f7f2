#pragma once

#include "render/terrain/block_looks.hpp"
#include "render/terrain/face_culler.hpp"
#include "render/terrain/terrain_chunks.hpp"

namespace chamfer::render {

/// Draws the block world.
class TerrainPass {
public:
    TerrainPass(gpu::Device& device, Jobs& jobs, const GameShaders& shaders);

    /// With `complete`, waits for all in view. A frame with no world leaves the meshes for the next that has one.
    void prepare(const draw::Frame& frame, const View& camera, const draw::Quality& quality, bool complete);

    [[nodiscard]] bool empty() const { return !world_ || chunks_.all().empty(); }
    [[nodiscard]] bool is_complete() const { return !world_ || streamer_.pending() == 0; }
    [[nodiscard]] bool is_fading() const;
    [[nodiscard]] std::size_t uploaded_bytes() const { return world_ ? chunks_.uploaded_bytes() : 0; }
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] bool has_blended_in_view() const { return !blended_.empty(); }
    /// Changes whenever what the view holds does.
    [[nodiscard]] std::uint64_t signature(const View& view) const;

    Vec4 light_at(const Vec3& point);
    /// The liquid at a point, or null.
    [[nodiscard]] const voxel::Material* liquid_at(const Vec3& point) const;
    /// Through how many faces of glass or liquid the camera sees a point.
    [[nodiscard]] int blended_before(const View& view, const Vec3& point) const;

    struct BlendedFace {
        const TerrainChunk* chunk;
        std::uint32_t index;         ///< In its mesh.
        std::uint32_t veils_before;  ///< How many of the other see-through things are drawn first.
    };
    /// Those in view, in the order of drawing. `veils` are the other see-through things, back to front.
    [[nodiscard]] std::vector<BlendedFace> blended_among(const View& view, std::span<const Bounds> veils) const;

    /// Between passes, picks the faces for `draw_solid`. With `in_two_phases`, those are the ones that showed last
    /// time, and `cull_hidden` has to follow with the depth that they left, and then `draw_solid` again.
    void cull_solid(const View& view, bool in_two_phases);
    void cull_hidden(const View& view, const gpu::Image& depth);
    void draw_solid(const View& view);
    void draw_blended(const View& view, std::span<const BlendedFace> faces);
    /// In any order, for a view that keeps only depths.
    void draw_all_blended(const View& view);

private:
    using Chunk = TerrainChunk;
    /// Runs that one command draws.
    struct Batch {
        voxel::Transparency pass;
        const Shader* shader;
        const Chunk* first_chunk;  ///< All fade as it does.
        std::uint32_t first_run = 0, end_run = 0;
    };
    void find_shaders(const draw::Terrain& terrain);
    void sort_blended(const View& camera);
    [[nodiscard]] std::vector<const Chunk*> chunks_in(const View& view) const;
    void add_runs(const View& view, const Chunk& chunk, const Batch& batch, FaceRun run, std::vector<FaceRun>& runs);
    void use(const View& view, voxel::Transparency pass, const Shader* shader, const Chunk& chunk);
    [[nodiscard]] const Shader* shader_of(const voxel::Face& face) const;

    gpu::Device& device_;
    const GameShaders& shaders_;
    BlockLooks looks_;
    TerrainChunks chunks_;
    FaceCuller culler_;
    std::vector<Batch> batches_;
    std::shared_ptr<const voxel::World> world_;
    draw::Quality quality_{};
    Point origin_;  ///< The frame's, from which every place here is measured.
    Vec3 eye_{0};
    std::vector<Chunk*> blended_;  ///< Those in view that have blended faces, furthest first.
    std::vector<std::shared_ptr<Shader>> used_shaders_{nullptr};  ///< Null, and then each that a material has.
    std::vector<std::uint32_t> material_shaders_;  ///< An index into those for each material; empty if all are 0.
    std::uint64_t looks_serial_ = 0;
    bool has_flows_in_view_ = false;
    voxel::MeshStreamer streamer_;
};

}  // namespace chamfer::render
