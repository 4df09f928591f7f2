#pragma once

#include "render/scene/lights.hpp"
#include "render/scene/sky.hpp"

namespace chamfer::render {

/// Draws a frame's 3D scene, in linear light.
class SceneRenderer {
public:
    SceneRenderer(gpu::Device& device, Jobs& jobs, TextureCache& textures, const GameShaders& shaders);

    struct Images {
        ImageId color, depth;
        Vec3 sunlight{0};  ///< As it reaches the eye, if nothing is in the way.
    };
    /// The frame has a camera, and lasts until the graph has run. With `complete`, waits for all blocks in view
    /// and draws models in full, so that the picture depends on the frame alone.
    Images add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, IVec2 size, bool complete);
    [[nodiscard]] const TerrainPass& terrain() const { return terrain_; }
    /// Whether the same frame would give the same picture again.
    [[nodiscard]] bool is_settled() const {
        return terrain_.is_complete() && !terrain_.is_fading() && !meshes_.is_busy();
    }

private:
    /// Something that is seen through, other than blocks.
    struct Veil {
        Bounds bounds;
        int panes_before = 0;
        float metres = 0;
        const MeshPass::Item* mesh = nullptr;  ///< Or else:
        const draw::ParticleDraw* particles = nullptr;
    };
    SceneBlock describe(const draw::Frame& frame, const draw::Quality& quality, IVec2 size);
    void bind(const FrameGraph* graph);
    [[nodiscard]] std::vector<Veil> sorted_veils(const draw::Frame& frame) const;
    void draw_veils(std::span<const Veil> veils);
    void add_opaque(FrameGraph& graph, const Images& images, bool occludes);
    void add_blended(FrameGraph& graph, const draw::Frame& frame, const Images& images, bool reflections);

    gpu::Device& device_;
    TextureCache& textures_;
    Sky sky_;
    Lights lights_;
    MeshPass meshes_;
    TerrainPass terrain_;
    gpu::Image blank_layers_;
    View view_;
    gpu::Slice block_;
};

}  // namespace chamfer::render
