#include "render/texture_cache.hpp"

namespace chamfer::render {
namespace {

VkSamplerAddressMode address_mode(Wrap wrap) {
    constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                               VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT, VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER};
    return modes[static_cast<std::size_t>(wrap)];
}

bool is_color(Reading reading) {
    return reading == Reading::color || reading == Reading::color_alpha;
}

Image made_opaque(Image image) {
    for (Pixel& pixel : image.pixels) pixel.a = 255;
    return image;
}

void upload(gpu::Image& to, const Image& image, Reading reading) {
    const auto send = [&](const Image& texels) { to.upload_with_mipmaps(std::as_bytes(std::span(texels.pixels))); };
    if (reading == Reading::display)
        send(premultiplied(image));
    else if (reading == Reading::color_alpha)
        send(premultiplied_linear(image));
    else if (reading == Reading::color)
        send(made_opaque(image));
    else
        send(image);
}

}  // namespace

Image premultiplied_linear(Image image) {
    for (Pixel& pixel : image.pixels) {
        if (pixel.a == 0) pixel = {};
        if (pixel.a == 0 || pixel.a == 255) continue;
        for (std::uint8_t* channel : {&pixel.r, &pixel.g, &pixel.b})
            *channel = std::lround(255 * linear_to_srgb(srgb_to_linear(*channel / 255.0f) * pixel.a / 255.0f));
    }
    return image;
}

TextureCache::TextureCache(gpu::Device& device) : device_(device), white_(device, {}) {
    constexpr std::array<std::uint8_t, 4> white{255, 255, 255, 255};
    white_.upload(std::as_bytes(std::span(white)));
}

gpu::Sampled TextureCache::get(const std::shared_ptr<Texture>& texture, Reading reading) {
    if (!texture) return {white_.view(), device_.sampler(gpu::nearest)};
    const gpu::Image& stored = image(texture, reading);
    gpu::Sampler sampler = sampler_of(texture->sampling);
    if (reading != Reading::display) sampler.anisotropy = std::min(sampler.anisotropy, most_anisotropy_);
    const bool decodes = stored.info().target && is_color(reading);
    return {decodes ? stored.srgb_view() : stored.view(), device_.sampler(sampler)};
}

const gpu::Image& TextureCache::image(const std::shared_ptr<Texture>& texture, Reading reading) {
    if (!texture || texture->width <= 0 || texture->height <= 0) return white_;
    const bool target = texture->is_target();
    if (target) reading = Reading::display;
    // Textures that differ only in sampling share their pixels here too.
    const std::shared_ptr<const void> owner = target ? std::shared_ptr<const void>(texture) : texture->image;
    Entry& entry = entries_[{owner.get(), reading}];
    const gpu::ImageInfo info{.size = texture->size(),
                              .format = is_color(reading) ? gpu::rgba8_srgb : gpu::rgba8,
                              .target = target,
                              .levels = texture->sampling.mipmaps ? gpu::level_count(texture->size()) : 1};
    const bool fits =
        !entry.owner.expired() && entry.image.size() == info.size && entry.image.info().levels >= info.levels;
    if (!fits) entry = {.owner = owner, .image = gpu::Image(device_, info)};
    if (!target && (!fits || entry.revision < texture->revision)) {
        upload(entry.image, *texture->image, reading);
        entry.revision = texture->revision;
    }
    return entry.image;
}

gpu::Sampler TextureCache::sampler_of(const Sampling& sampling) {
    const bool smooth = sampling.filter == Filter::linear;
    const VkFilter filter = smooth ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
    // With anisotropy on, some devices blur what was asked to be sharp.
    return {
        .magnify = filter,
        .minify = filter,
        .between_levels = smooth && sampling.mipmaps ? VK_SAMPLER_MIPMAP_MODE_LINEAR : VK_SAMPLER_MIPMAP_MODE_NEAREST,
        .address_u = address_mode(sampling.along_x()),
        .address_v = address_mode(sampling.along_y()),
        .mipmaps = sampling.mipmaps,
        .anisotropy = smooth && sampling.mipmaps ? sampling.anisotropy : 1};
}

void TextureCache::forget_unused() {
    std::erase_if(entries_, [](const auto& entry) { return entry.second.owner.expired(); });
}

}  // namespace chamfer::render
