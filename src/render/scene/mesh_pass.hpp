#pragma once

#include "assets/mesh.hpp"
#include "assets/surface.hpp"
#include "render/asset_cache.hpp"
#include "render/game_shaders.hpp"
#include "render/scene/scene_data.hpp"

namespace chamfer::render {

/// The block world's light at a point: lamps in rgb, the sky's share in a.
using LightProbe = std::function<Vec4(const Vec3&)>;

/// Draws a frame's meshes, as instances where they are alike.
class MeshPass {
public:
    MeshPass(gpu::Device& device, TextureCache& textures, const GameShaders& shaders)
        : device_(device), textures_(textures), shaders_(shaders) {}

    struct Item {
        const draw::MeshDraw* draw = nullptr;
        const Surface* surface = nullptr;
        Bounds bounds;  ///< In the world, as posed.
        Vec4 cell_light{0, 0, 0, 1};
        std::uint32_t joint_count = 0, morph_count = 0;
        std::uint32_t batch = 0;
        bool mirrored = false;
        bool blended = false;
        bool visible = false;  ///< To the camera.
    };

    /// The frame has to last until its passes have run.
    void prepare(const draw::Frame& frame, const View& camera, const LightProbe& light_at);
    [[nodiscard]] std::span<const Item> items() const { return items_; }

    [[nodiscard]] bool casts_shadow_in(const View& view) const;
    /// All but the blended ones.
    void draw_solid(const View& view);
    /// In the order given.
    void draw(const View& view, std::span<const Item* const> items);

private:
    struct Buffers {
        gpu::Buffer vertices, indices, skin, morphs;
        std::uint32_t index_count = 0;
    };
    Buffers upload(const Mesh& mesh);
    void sort_into_batches();
    [[nodiscard]] std::vector<const Item*> solid_in(const View& view) const;
    void draw_batch(const View& view, const Item& item, std::uint32_t first, std::uint32_t count);
    void bind_surface(const Surface& surface, std::uint32_t features, std::uint32_t vertex_count);

    gpu::Device& device_;
    TextureCache& textures_;
    const GameShaders& shaders_;
    AssetCache<Buffers> buffers_;
    Surface plain_;
    std::vector<Item> items_;
    Vec3 eye_{0};
    gpu::Slice joints_, morph_weights_;
};

}  // namespace chamfer::render
