#include "render/scene/clouds.hpp"

#include "core/hash.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

constexpr double cloud_base_m = 720, cloud_period_m = 24576;
constexpr glm::dvec2 cloud_drift_m_per_s{7, 2.5};

/// The distance to the nearest of some scattered points, in a cube that repeats.
gpu::Image make_billows(gpu::Device& device) {
    constexpr int side = 32, cells = 4, cell_side = side / cells;
    std::vector<std::uint8_t> texels(side * side * side, 255);
    for (int cell = 0; cell < cells * cells * cells; ++cell) {
        const auto along = [&](int axis, int index) {
            return index % cells * cell_side + static_cast<int>(mix(cell + 1, axis) % cell_side);
        };
        const int x = along(0, cell), y = along(1, cell / cells), z = along(2, cell / cells / cells);
        constexpr int reach = 2 * cell_side;
        for (int i = 0; i < reach * reach * reach; ++i) {
            const int dx = i % reach - cell_side, dy = i / reach % reach - cell_side,
                      dz = i / reach / reach - cell_side;
            std::uint8_t& texel =
                texels[(((z + dz) & (side - 1)) * side + ((y + dy) & (side - 1))) * side + ((x + dx) & (side - 1))];
            texel = std::min<int>(texel, (dx * dx + dy * dy + dz * dz) * 255 / (cell_side * cell_side * 3 / 4));
        }
    }
    texels.resize(texels.size() + side * side);
    std::copy_n(texels.begin(), side * side, texels.end() - side * side);
    gpu::Image image(
        device, {.size = IVec2(side), .format = VK_FORMAT_R8_UNORM, .shape = gpu::Shape::volume, .layers = side + 1});
    image.upload(std::as_bytes(std::span(texels)));
    return image;
}

}  // namespace

void Clouds::prepare(gpu::Device& device) {
    device.prepare(built_in("scene/clouds.comp"), 0);
}

ImageId Clouds::add(FrameGraph& graph, const draw::Frame& frame, const draw::Quality& quality, bool complete,
                    SceneBlock& block, std::function<void()> bind_scene) {
    const Point& eye = frame.camera->position;
    const glm::dvec2 place = glm::mod(glm::dvec2(eye.x, eye.z) + cloud_drift_m_per_s * frame.seconds, cloud_period_m);
    block.among_clouds = Vec3(place.x, std::clamp(eye.y - cloud_base_m, -1500.0, 0.0), place.y);

    constexpr std::array texels_per_row_by_preset{0.5f, 0.6f, 1.0f, 1.4f};
    const float wanted = block.screen.y * texels_per_row_by_preset[std::to_underlying(quality.preset)];
    const IVec2 size(std::clamp(static_cast<int>(wanted) / 64 * 64, 64, 2048));
    if (!billows_) billows_ = make_billows(device_);
    const bool is_new = !dome_ || dome_.size() != size;
    if (is_new) dome_ = gpu::Image(device_, computed_image(size));

    constexpr std::array<IVec3, 4> quarters{{{0, 0, 2}, {1, 1, 2}, {1, 0, 2}, {0, 1, 2}}};
    const IVec3 part = complete || is_new ? IVec3(0, 0, 1) : quarters[quarter_++ % 4];
    constexpr VkSamplerAddressMode repeat = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    return graph.add_compute(
        {.name = "clouds",
         .shader = "scene/clouds.comp",
         .reads = {{graph.borrow(billows_), {.address_u = repeat, .address_v = repeat, .mipmaps = false}}},
         .writes = graph.borrow(dome_),
         .bind = std::move(bind_scene),
         .spacing = part.z},
        part);
}

Vec2 place_on_dome(const Vec3& direction) {
    return Vec2(direction.x, direction.z) / (1 + std::max(direction.y, 0.0f)) * 0.5f + 0.5f;
}

}  // namespace chamfer::render
