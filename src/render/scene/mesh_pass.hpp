#pragma once

#include "assets/surface.hpp"
#include "render/scene/earlier_poses.hpp"
#include "render/scene/mesh_store.hpp"
#include "render/scene/scene_data.hpp"

namespace chamfer::render {

/// The block world's light at a point: lamps in rgb, the sky's share in a.
using LightProbe = std::function<Vec4(const Vec3&)>;

/// Draws a frame's meshes, as instances where they are alike.
class MeshPass {
public:
    MeshPass(gpu::Device& device, Jobs& jobs, TextureCache& textures, const GameShaders& shaders)
        : device_(device),
          jobs_(jobs),
          textures_(textures),
          shaders_(shaders),
          store_(device, jobs, shaders.complaints) {}

    struct Item {
        const draw::MeshDraw* draw = nullptr;
        const Surface* surface = nullptr;
        const StoredMesh* stored = nullptr;
        Bounds bounds;      ///< In the world, as posed.
        float scale = 1;    ///< The most metres that a unit of the mesh becomes.
        float pixel_m = 0;  ///< What one of the camera's pixels covers there.
        Vec4 cell_light{0, 0, 0, 1};
        std::uint32_t joint_count = 0, morph_count = 0;
        std::uint32_t batch = 0;
        bool mirrored = false;
        bool blended = false;
        bool partly_solid = false;  ///< Blended glass, whose maps may leave parts that are not.
        bool visible = false;       ///< To the camera.
    };

    /// The frame has to last until its passes have run. In each view, a mesh may be drawn with fewer triangles that
    /// stray from it by `error_px`.
    void prepare(const draw::Frame& frame, const View& camera, float error_px, const LightProbe& light_at);
    [[nodiscard]] bool is_busy() const { return store_.is_busy(); }
    [[nodiscard]] std::span<const Item> items() const { return items_; }

    [[nodiscard]] bool casts_shadow_in(const View& view) const;
    /// All but the blended ones.
    void draw_solid(const View& view);
    /// In the order given.
    void draw(const View& view, std::span<const Item* const> items);

    /// Finds the solid ones in view that have moved or changed their pose. False if there are none.
    bool prepare_motion(const draw::Frame& frame, const View& camera, const EarlierPoses& earlier);
    /// How far those have come. `earlier_clip` is the camera's in the frame before.
    void draw_motion(const View& camera, const Mat4& earlier_clip);

private:
    /// An item in one view.
    struct Pick {
        const Item* item;
        const MeshLevels::Level* level;  ///< Null for the mesh itself.
        bool casts_with_back = false;
    };
    [[nodiscard]] Item describe(const draw::Frame& frame, const draw::MeshDraw& one) const;
    [[nodiscard]] Pick pick(const View& view, const Item& item) const;
    void draw_picks(const View& view, std::span<const Pick> picks, bool blended);
    void sort_into_batches();
    void draw_batch(const View& view, const Pick& pick, std::uint32_t first, std::uint32_t count, bool blended);
    /// Gives the range of indices to draw.
    MeshLevels::Level bind_mesh(const View& view, const Pick& pick);
    void bind_surface(const Item& item, std::uint32_t features);

    gpu::Device& device_;
    Jobs& jobs_;
    TextureCache& textures_;
    const GameShaders& shaders_;
    MeshStore store_;
    Surface plain_;
    std::vector<Item> items_;
    Vec3 eye_{0};
    float error_px_ = 0;
    gpu::Slice joints_, morph_weights_;
    struct {
        std::vector<Pick> picks;
        gpu::Slice instances, joints, morph_weights;  ///< Of this frame and the one before.
    } moved_;
};

}  // namespace chamfer::render
