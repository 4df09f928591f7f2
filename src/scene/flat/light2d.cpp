#include "scene/flat/light2d.hpp"

#include "draw/shapes.hpp"
#include "scene/flat/body2d.hpp"
#include "scene/flat/camera2d.hpp"

namespace chamfer::scene {
namespace {

constexpr int light_picture_side = 192;
/// Further lights in view shine all round, and through everything.
constexpr std::size_t max_masked_lights = 64;
constexpr draw::Rect light_box{Vec2(-1), Vec2(1)};
constexpr Vec4 all_of_texture{0, 0, 1, 1};

Texture make_falloff() {
    Image image = Image::filled(IVec2(light_picture_side));
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x) {
            const Vec2 at = (Vec2(x, y) + 0.5f) * (2.0f / light_picture_side) - 1.0f;
            const float left = std::max(1 - glm::dot(at, at), 0.0f);
            const auto level = static_cast<std::uint8_t>(std::lround(255 * left * left));
            image.at(x, y) = {level, level, level, 255};
        }
    }
    return Texture::of(std::move(image), {.mipmaps = false});
}

/// Blacks out all that lies behind a line, as seen from the middle of the light's box.
void add_shadow(draw::Painter& painter, Vec2 from, Vec2 to) {
    if (glm::length(from) * glm::length(to) < 1e-12f) return;
    const auto far = [](Vec2 way) { return way * (4 / std::max(glm::length(way), 1e-6f)); };
    const Vec2 between = glm::normalize(from) + glm::normalize(to), edge = to - from;
    const Vec2 behind = far(glm::length(between) > 1e-3f ? between : Vec2(edge.y, -edge.x));
    for (std::array corners : {std::array{from, to, far(from), behind}, std::array{to, behind, far(to), far(to)}}) {
        for (Vec2& corner : corners) corner = (corner + 1.0f) * (light_picture_side / 2.0f);
        painter.add({}, 0, {.corners = corners, .color = {0, 0, 0, 1}});
    }
}

}  // namespace

Result<std::shared_ptr<Texture>> Light2dSystem::masked(EntityId entity, const Light2d& light, Vec2 centre, float radius,
                                                       std::size_t slot) {
    if (slot == masks_.size()) masks_.push_back(std::make_shared<Texture>(Texture::target(IVec2(light_picture_side))));
    draw::Painter& painter = scene_.seat.painter;
    const physics::Area area = physics::Area{centre, centre}.grown(radius);
    std::vector<physics::Piece> pieces;
    if (light.shadows) scene_.system<Body2dSystem>().plane.gather(area.grown(1), {.except = entity.value}, pieces);
    std::vector<physics::Convex> solids;
    for (physics::Piece& piece : pieces)
        if (piece.matter == physics::Matter::solid) solids.push_back(std::move(piece.shape));

    TRY(painter.to(masks_[slot], [&]() -> Result<> {
        painter.add({.texture = falloff_}, 0, {}, {Vec2(0), Vec2(light_picture_side)}, all_of_texture, Vec4(1));
        // Shadows start at the far side of what is solid, so that it is lit itself.
        for (const physics::Edge2d& edge : physics::joined_outline(solids, area)) {
            const Vec2 from = (Vec2(edge[0]) - centre) / radius, to = (Vec2(edge[1]) - centre) / radius;
            if (from.x * to.y - from.y * to.x > 0) add_shadow(painter, from, to);
        }
        const Vec2 ahead = flat_matrix(scene_, entity).x;
        const float start = std::atan2(ahead.y, ahead.x) + light.cone.radians / 2,
                    third = (2 * pi - light.cone.radians) / 3;
        const auto way = [&](int i) { return Vec2(std::cos(start + i * third), std::sin(start + i * third)) * 1e-3f; };
        for (int i = 0; i < 3 && third > 1e-4f; ++i) add_shadow(painter, way(i), way(i + 1));
        return {};
    }));
    return masks_[slot];
}

Result<> Light2dSystem::paint() {
    const auto lights = scene_.all<Light2d>();
    const auto* active = scene_.get<Camera2dComponent>(active_camera2d(scene_));
    const Camera2dComponent camera = active != nullptr ? *active : Camera2dComponent();
    const Vec4 ambient(Vec3(camera.ambient.srgb()), 1);
    const bool darkens = glm::any(glm::lessThan(ambient, Vec4(1)));
    if (lights.empty() && !darkens) return {};

    draw::Painter& painter = scene_.seat.painter;
    const Vec2 screen = painter.surface_size();
    const draw::Affine view = flat_view(scene_, screen);
    if (!falloff_) falloff_ = std::make_shared<Texture>(make_falloff());
    std::vector<Beam> beams;
    std::size_t masks = 0;
    for (auto [entity, light] : lights) {
        const double phase = scene_.seconds + static_cast<double>(entity.value % 1024) * 1.7;
        const double waver = (2 + std::sin(phase * 11) + std::sin(phase * 17.3 + 1)) / 4;
        const float radius = light.radius * (1 - light.flicker * static_cast<float>(waver));
        const Vec2 centre = flat_matrix(scene_, entity)(light.offset);
        Beam beam{falloff_, view * draw::Affine::of(centre, {}, Vec2(radius)),
                  Vec3(draw::premultiplied(light.color)) * light.intensity, light.glow};
        if (radius <= 0 || beam.color == Vec3() || !beam.placement.bounds(light_box).overlaps({Vec2(0), screen}))
            continue;
        if ((light.shadows || light.cone != degrees(360)) && masks < max_masked_lights)
            beam.picture = TRY(masked(entity, light, centre, radius, masks++));
        beams.push_back(std::move(beam));
    }

    if (darkens) {
        // Light is smooth, so half as many pixels each way will do.
        const IVec2 size = glm::max(IVec2(screen) / 2, 1);
        if (!sum_ || sum_->size() != size) sum_ = std::make_shared<Texture>(Texture::target(size));
        const draw::Affine shrunk = draw::Affine::of({}, {}, Vec2(size) / screen);
        TRY(painter.to(sum_, [&]() -> Result<> {
            painter.clear({ambient.r, ambient.g, ambient.b});
            for (const Beam& beam : beams)
                painter.add({.texture = beam.picture, .blend = draw::Blend::add}, 0, shrunk * beam.placement, light_box,
                            all_of_texture, Vec4(beam.color, 0));
            return {};
        }));
        painter.add({.texture = sum_, .blend = draw::Blend::multiply}, camera.light_z, {}, {Vec2(0), screen},
                    all_of_texture, Vec4(1));
    }
    for (const Beam& beam : beams)
        if (beam.glow > 0)
            painter.add({.texture = beam.picture, .blend = draw::Blend::add}, camera.light_z, beam.placement, light_box,
                        all_of_texture, Vec4(beam.color * beam.glow, 0));
    return {};
}

}  // namespace chamfer::scene
