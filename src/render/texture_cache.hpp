#pragma once

#include <map>
#include <memory>

#include "assets/texture.hpp"
#include "gpu/device.hpp"

namespace chamfer::render {

/// What a shader gets when it samples a texture. Premultiplying keeps transparent texels' colour out of filtering.
enum class Reading {
    display,      ///< The file's values, premultiplied: for 2D.
    color,        ///< Linear light, with alpha ignored.
    color_alpha,  ///< Linear light, premultiplied.
    data,         ///< The file's values as they are.
};

/// Colours times alpha, in linear light but still encoded as sRGB.
Image premultiplied_linear(Image image);

/// Textures on the device. Each is uploaded when first used and when its revision changes, and dropped with its
/// last owner.
class TextureCache {
public:
    explicit TextureCache(gpu::Device& device);

    /// With the texture's own filter and addressing. Null gives white. It may be called inside a pass.
    gpu::Sampled get(const std::shared_ptr<Texture>& texture, Reading reading);
    /// To sample it in another way. A render target is rgba8, holds premultiplied display values whatever the
    /// reading, starts transparent and keeps its contents between frames.
    const gpu::Image& image(const std::shared_ptr<Texture>& texture, Reading reading = Reading::display);
    [[nodiscard]] static gpu::Sampler sampler_of(const Sampling& sampling);

    /// Limits the anisotropy of colour and data readings, which is costly on the software driver.
    void limit_anisotropy(int most) { most_anisotropy_ = most; }
    void forget_unused();

private:
    struct Entry {
        std::weak_ptr<const void> owner;
        std::uint32_t revision = 0;
        gpu::Image image;
    };
    gpu::Device& device_;
    gpu::Image white_;
    int most_anisotropy_ = 16;
    std::map<std::pair<const void*, Reading>, Entry> entries_;
};

}  // namespace chamfer::render
