#pragma once

#include "render/scene/adaptation.hpp"
#include "render/scene/clouds.hpp"
#include "render/scene/lights.hpp"
#include "render/scene/sky.hpp"
#include "render/scene/temporal.hpp"
#include "render/scene/weather.hpp"

namespace chamfer::render {

/// Draws a frame's 3D scene, in linear light.
class SceneRenderer {
public:
    SceneRenderer(gpu::Device& device, Jobs& jobs, TextureCache& textures, const GameShaders& shaders);
    /// Starts to compile the passes that a frame of this quality cannot go without.
    static void prepare(gpu::Device& device, const draw::Quality& quality);

    struct Images {
        ImageId color, depth;
        Vec3 sunlight{0};        ///< As it reaches the eye, if nothing is in the way.
        ImageId clouds;          ///< If they have an image; see `place_on_dome`.
        float darkness = 0;      ///< How far the eye is used to the dark.
        bool is_smooth = false;  ///< Whether its edges need no more smoothing.
    };
    /// The frame has a camera, and lasts until the graph has run. With `complete`, waits for all blocks in view
    /// and draws models in full, so that the picture depends on the frame alone.
    Images add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, IVec2 size, bool complete);
    [[nodiscard]] const TerrainPass& terrain() const { return terrain_; }
    /// Whether the same frame would give much the same picture again.
    [[nodiscard]] bool is_settled() const { return !is_changing() && temporal_.is_settled(); }
    /// For a frame without a scene, after which the frames before are of no use.
    void pause();

private:
    /// Something that is seen through, other than blocks.
    struct Veil {
        Bounds bounds;
        int panes_before = 0;
        float metres = 0;
        const MeshPass::Item* mesh = nullptr;  ///< Or else:
        const draw::ParticleDraw* particles = nullptr;
    };
    /// What liquids read, if they do.
    struct ForLiquids {
        ImageId opaque, mirror;
    };
    SceneBlock describe(const draw::Frame& frame, const draw::Quality& quality, IVec2 size);
    /// Whether the frame is of another shot than the one before, or its camera has jumped.
    bool follow_cuts(const draw::Frame& frame);
    [[nodiscard]] bool is_changing() const;
    std::uint32_t add_surroundings(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality,
                                   bool complete, SceneBlock& block);
    /// The images that `bind` binds, if it is given the graph.
    [[nodiscard]] std::vector<ImageId> needs() const;
    void bind(const FrameGraph* graph);
    [[nodiscard]] std::vector<Veil> sorted_veils(const draw::Frame& frame) const;
    void draw_veils(std::span<const Veil> veils);
    void add_opaque(FrameGraph& graph, const Images& images, bool occludes);
    void add_blended(FrameGraph& graph, const draw::Frame& frame, const Images& images, const ForLiquids& liquids);
    ForLiquids add_for_liquids(const Stage& stage, ImageId opaque);

    gpu::Device& device_;
    TextureCache& textures_;
    Sky sky_;
    Lights lights_;
    MeshPass meshes_;
    TerrainPass terrain_;
    Clouds clouds_;
    Weather weather_;
    Adaptation adaptation_;
    Temporal temporal_;
    ImageId cloud_dome_;
    struct {
        std::uint64_t shot = 0;
        Point eye{0};
        double moved_m = 0;
    } before_;
    bool is_cut_ = false;
    gpu::Image blank_layers_;
    View view_;
    gpu::Slice block_;
};

}  // namespace chamfer::render
