#include "import/gltf/specular.hpp"

#include "import/model/common.hpp"

namespace chamfer::importer::gltf {
namespace {

constexpr float plain_reflectance = 0.04f;

float strongest(const Vec3& color) {
    return std::max({color.r, color.g, color.b});
}

/// The base colour, and metallic as its alpha. A base colour c with metallic m scatters c (1 - m), and reflects about
/// c m more than what is not metal.
Vec4 as_metal(const Vec3& diffuse, const Vec3& specular) {
    const float shine = std::max(strongest(specular) - plain_reflectance, 0.0f);
    const float metallic = shine / std::max(shine + strongest(diffuse), 1e-6f);
    return {glm::min(diffuse + glm::max(specular - plain_reflectance * (1 - metallic), 0.0f), 1.0f), metallic};
}

std::uint8_t byte_of(float share) {
    return static_cast<std::uint8_t>(std::lround(255 * std::clamp(share, 0.0f, 1.0f)));
}

void convert_texels(const Specular& specular, Surface& surface) {
    std::array<float, 256> decoded{};
    for (int i = 0; i < 256; ++i) decoded[i] = srgb_to_linear(static_cast<float>(i) / 255);
    const auto linear = [&](const Pixel& pixel) { return Vec3(decoded[pixel.r], decoded[pixel.g], decoded[pixel.b]); };
    const Texture& larger =
        surface.texture && surface.texture->width > specular.texture->width ? *surface.texture : *specular.texture;
    Image colors = Image::filled(larger.size()), finish = colors;
    const Vec3 diffuse = surface.color.linear();
    for (int y = 0; y < colors.height; ++y) {
        for (int x = 0; x < colors.width; ++x) {
            const auto texel = [&](const Texture& from) {
                return from.image->at(x * from.width / colors.width, y * from.height / colors.height);
            };
            const Pixel scattered = surface.texture ? texel(*surface.texture) : Pixel{255, 255, 255, 255};
            const Pixel reflected = texel(*specular.texture);
            const Vec4 metal = as_metal(diffuse * linear(scattered), specular.color * linear(reflected));
            const Color color = from_linear(metal.r, metal.g, metal.b);
            colors.at(x, y) = {byte_of(color.r), byte_of(color.g), byte_of(color.b), scattered.a};
            finish.at(x, y) = {255, byte_of(1 - specular.glossiness * reflected.a / 255), byte_of(metal.a), 255};
        }
    }
    const Sampling sampling = larger.sampling;
    surface.texture = std::make_shared<Texture>(Texture::of(std::move(colors), sampling));
    surface.metallic_roughness_texture = std::make_shared<Texture>(Texture::of(std::move(finish), sampling));
    surface.color = {1, 1, 1, surface.color.a};
    surface.metallic = surface.roughness = 1;
}

}  // namespace

void convert_specular(const Specular& specular, Surface& surface) {
    if (specular.texture) return convert_texels(specular, surface);
    surface.roughness = 1 - specular.glossiness;
    surface.metallic = 0;
    if (surface.texture) return;  // Metal would tint its reflections with the picture.
    const Vec4 metal = as_metal(surface.color.linear(), specular.color);
    surface.color = from_linear(metal.r, metal.g, metal.b, surface.color.a);
    surface.metallic = metal.a;
}

}  // namespace chamfer::importer::gltf
