#include "render/scenes.hpp"

namespace chamfer::test {

draw::Frame plain_frame(const Vec3& eye, const Vec3& target) {
    return {.camera = draw::Camera::looking_at(eye, target),
            .environment = {.clouds = 0, .haze = 0},
            .graphics = {.preset = draw::Preset::software},
            .post = draw::PostChain()};
}

draw::Frame furnace_frame(const Vec3& eye, const Vec3& target, Color sky) {
    draw::Frame frame = plain_frame(eye, target);
    frame.environment.sky_color = sky;
    frame.environment.sun_intensity = 0;
    return frame;
}

draw::MeshDraw shape(Mesh mesh, const Surface& surface, const Vec3& position, const Vec3& scale, const Quat& rotation) {
    return {std::make_shared<Mesh>(std::move(mesh)), std::make_shared<Surface>(surface),
            compose(position, rotation, scale)};
}

draw::MeshDraw floor_of(float side) {
    return shape(make_quad(), {.roughness = 1}, Vec3(0), Vec3(side), glm::angleAxis(-pi / 2, Vec3(1, 0, 0)));
}

std::shared_ptr<Texture> texture_of(Image image, Sampling sampling) {
    return std::make_shared<Texture>(Texture::of(std::move(image), sampling));
}

Pixel pixel_at(const Image& image, const draw::Frame& frame, const Vec3& point) {
    const Vec2 size = image.size();
    const IVec2 at = frame.camera->to_screen(point, size.x / size.y).value() * size;
    if (at != glm::clamp(at, IVec2(0), image.size() - 1)) throw std::runtime_error("the point is out of view");
    return image.at(at.x, at.y);
}

Pixel pixel_of(const Vec3& linear) {
    const auto level = [](float light) {
        return static_cast<std::uint8_t>(std::lround(255 * linear_to_srgb(std::min(light, 1.0f))));
    };
    return {level(linear.r), level(linear.g), level(linear.b), 255};
}

int count_pixels(const Image& image, const std::function<bool(Pixel)>& test) {
    return static_cast<int>(std::ranges::count_if(image.pixels, test));
}

}  // namespace chamfer::test
