#pragma once

#include "draw/frame.hpp"
#include "render/asset_cache.hpp"
#include "render/frame_graph.hpp"
#include "render/game_shaders.hpp"

// The post chain. Each pass takes the picture so far and gives the next.
namespace chamfer::render {

struct PostContext {
    gpu::Device& device;
    FrameGraph& graph;
    const draw::Frame& frame;
    const GameShaders& shaders;
    AssetCache<gpu::Image>& tables;
    bool fine = true;  ///< Off trades smoothness for time.
    ImageId depth;     ///< Of the 3D scene, if there is one.
    Vec3 sunlight{0};
    ImageId clouds;
    float darkness = 0;
    bool is_smooth = false;

    /// Before the tone map a picture holds linear light; after it, display values.
    [[nodiscard]] bool is_linear(ImageId picture) const { return graph.format(picture) == gpu::rgba16f; }
};

ImageId add_pass(const PostContext& post, ImageId picture, const draw::Bloom& bloom);
ImageId add_pass(const PostContext& post, ImageId picture, const draw::LensFlare& flare);
ImageId add_pass(const PostContext& post, ImageId picture, const draw::ToneMap& tone);
ImageId add_pass(const PostContext& post, ImageId picture, const draw::Grade& grade);
ImageId add_pass(const PostContext& post, ImageId picture, const draw::Fxaa& fxaa);
ImageId add_pass(const PostContext& post, ImageId picture, const draw::ShaderPass& pass);

// A frame cannot go without any of them, so each starts to compile all that it may come to use.
void prepare_pass(gpu::Device& device, const draw::Bloom&);
void prepare_pass(gpu::Device& device, const draw::LensFlare&);
void prepare_pass(gpu::Device& device, const draw::ToneMap&);
void prepare_pass(gpu::Device& device, const draw::Grade&);
void prepare_pass(gpu::Device& device, const draw::Fxaa&);
/// All of those.
void prepare_post_chain(gpu::Device& device);

/// Runs the chain on the 3D scene, or on nothing, with the frame's canvas in its places. Gives display values.
/// The picture is enlarged from `size` to `full_size` before the HUD is drawn.
ImageId add_post_chain(const PostContext& post, ImageId scene, IVec2 size, IVec2 full_size,
                       const draw::PostChain& chain);

}  // namespace chamfer::render
