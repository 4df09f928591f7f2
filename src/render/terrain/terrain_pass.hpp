#pragma once

#include "render/terrain/block_looks.hpp"
#include "render/terrain/face_arena.hpp"
#include "voxel/mesh_streamer.hpp"

namespace chamfer::render {

/// Keeps the block world's meshes on the device, and draws them.
class TerrainPass {
public:
    TerrainPass(gpu::Device& device, Jobs& jobs, const GameShaders& shaders);

    /// With `complete`, waits for all in view. A frame with no world leaves the meshes for the next that has one.
    void prepare(const draw::Terrain& terrain, const View& camera, const draw::Quality& quality, bool complete);

    [[nodiscard]] bool empty() const { return !world_ || chunks_.empty(); }
    [[nodiscard]] bool is_complete() const { return !world_ || streamer_.pending() == 0; }
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] bool has_blended_in_view() const { return !blended_.empty(); }
    /// Changes whenever what the view holds does.
    [[nodiscard]] std::uint64_t signature(const View& view) const;

    Vec4 light_at(const Vec3& point);
    /// The liquid at a point, or null.
    [[nodiscard]] const voxel::Material* liquid_at(const Vec3& point) const;
    /// Whether the camera sees a point through a face of glass or liquid.
    [[nodiscard]] bool is_behind_blended(const Vec3& point) const;

    void draw_solid(const View& view);
    void draw_blended(const View& view);

private:
    struct Chunk {
        voxel::MeshKey key;
        std::shared_ptr<const voxel::ChunkMesh> mesh;
        Bounds bounds;
        std::uint32_t first = 0;   ///< In the arena.
        std::uint64_t serial = 0;  ///< Of the upload.
        std::optional<IVec3> sorted_from;
        std::vector<std::uint32_t> order;  ///< Of its blended faces.
    };
    void apply(std::vector<voxel::MeshUpdate> updates);
    void find_shaders(const draw::Terrain& terrain);
    void sort_blended(const View& camera);
    [[nodiscard]] std::vector<const Chunk*> chunks_in(const View& view) const;
    void bind();
    void place(const View& view, const Chunk& chunk);
    void use(const View& view, voxel::Transparency pass, const Shader* shader);
    void draw_faces(const View& view, const Chunk& chunk, voxel::Transparency pass, const Shader* shader);
    /// With `only`, leaves out the faces whose materials have another shader.
    void draw_range(const Chunk& chunk, std::uint32_t first, std::uint32_t end, std::optional<const Shader*> only);
    [[nodiscard]] const Shader* shader_of(const voxel::Face& face) const;

    gpu::Device& device_;
    const GameShaders& shaders_;
    BlockLooks looks_;
    FaceArena arena_;
    gpu::Buffer quad_indices_;
    std::shared_ptr<const voxel::World> world_;
    draw::Quality quality_{};
    Vec3 eye_{0};
    std::map<voxel::MeshKey, Chunk> chunks_;
    std::vector<Chunk*> blended_;  ///< Those in view that have blended faces, furthest first.
    /// For each material, or empty if none has one.
    std::vector<std::shared_ptr<Shader>> material_shaders_;
    std::uint64_t uploads_ = 0, looks_serial_ = 0;
    voxel::MeshStreamer streamer_;
};

}  // namespace chamfer::render
