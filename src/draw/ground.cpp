#include "draw/ground.hpp"

#include "core/hash.hpp"
#include "draw/program.hpp"
#include "draw/tile_map.hpp"

namespace chamfer::draw {
namespace {

// Of a larger map, only a square round the eye is drawn, which moves in steps.
constexpr float largest_picture = 2048;
constexpr float picture_steps = 16;

struct Eye {
    Vec2 forward;
    Vec2 right;
    Vec2 vanishing_point;
    float focal;

    Eye(const GroundSettings& ground, Vec2 screen)
        : forward(std::sin(ground.heading.radians), -std::cos(ground.heading.radians)),
          right(-forward.y, forward.x),
          vanishing_point(screen.x / 2, ground.horizon.value_or(std::round(screen.y / 3))),
          focal(screen.x / 2 / std::tan(ground.fov.radians / 2)) {}
};

/// Changes whenever an animated tile does.
std::uint64_t animation_state(const TileMap& map, double seconds) {
    std::uint64_t state = 0;
    for (int id = 1; id < std::ssize(map.tiles); ++id)
        if (map.tiles[id].details) state = mix(state, &map.shown(id, seconds) - map.tiles.data());
    return state;
}

}  // namespace

Result<> GroundSettings::check() const {
    if (fog_end <= fog_start)
        return fail("the fog must end beyond where it starts", "raise fog_end or lower fog_start");
    return {};
}

std::optional<Vec2> GroundSettings::to_texture(Vec2 pixel, Vec2 screen) const {
    const Eye eye(*this, screen);
    const Vec2 offset = pixel - eye.vanishing_point;
    const float gap = offset.y > 0 ? height : ceiling.value_or(0) - height;
    if (offset.y == 0 || gap <= 0) return std::nullopt;
    return position + (eye.forward * eye.focal + eye.right * offset.x) * gap / std::abs(offset.y);
}

std::optional<Vec3> GroundSettings::to_screen(Vec3 point, Vec2 screen) const {
    const Eye eye(*this, screen);
    const Vec2 offset = Vec2(point) - position;
    const float ahead = glm::dot(offset, eye.forward);
    if (!(ahead > 1e-3f)) return std::nullopt;
    const float scale = eye.focal / ahead;
    return Vec3(eye.vanishing_point + Vec2(glm::dot(offset, eye.right), height - point.z) * scale, scale);
}

void GroundPlane::paint(Painter& painter, const std::shared_ptr<Texture>& image, const Style& style) const {
    paint(painter, image, {.max = image->size()}, wrap ? Wrap::repeat : Wrap::border, style);
}

void GroundPlane::paint(Painter& painter, const std::shared_ptr<Texture>& image, const Rect& area, Wrap beyond,
                        const Style& style) const {
    const Vec2 screen = painter.surface_size();
    const Eye eye(*this, screen);
    const auto plane = [&](const std::shared_ptr<Texture>& texture, const Rect& covered, Wrap addressing, float gap,
                           const Rect& rows) {
        const Vec2 size = covered.size();
        const Vec2 from = addressing == Wrap::repeat ? glm::mod(position - covered.min, size) : position - covered.min;
        const GroundValues values{premultiplied(fog),   from / size, eye.forward / size, eye.right / size,
                                  {fog_start, fog_end}, gap,         eye.focal};
        Sampling sampling = texture->sampling;
        sampling.wrap_x = sampling.wrap_y = addressing;
        painter.add({texture, std::make_shared<const Program>(values), Fill::image, style.blend, sampling}, style.z,
                    painter.transform(), rows, Vec4(rows.min - eye.vanishing_point, rows.max - eye.vanishing_point),
                    premultiplied(style.color));
    };
    const float split = std::clamp(eye.vanishing_point.y, 0.0f, screen.y);
    plane(image, area, beyond, height, {{0, split}, screen});
    if (ceiling.value_or(0) <= height) return;
    const Rect above{.max = {screen.x, split}};
    if (ceiling_image)
        plane(ceiling_image, {.max = ceiling_image->size()}, wrap ? Wrap::repeat : Wrap::border, *ceiling - height,
              above);
    else
        plane(image, area, beyond, *ceiling - height, above);
}

Result<> GroundPlane::paint(Painter& painter, const std::shared_ptr<TileMap>& map, const Style& style) {
    const auto [corner, size] = map->layout.picture_of(map->extent());
    const bool is_whole = std::max(size.x, size.y) <= largest_picture;
    Rect area = Rect::sized(corner, glm::max(glm::ceil(size), 1.0f));
    float shrink = 1;
    if (!is_whole) {
        // The corners of the view reach further than the fog's end straight ahead.
        const float side = 2.2f * fog_end / std::cos(fov.radians / 2);
        shrink = std::exp2(std::max(0.0f, std::ceil(std::log2(side / (2 * largest_picture)))));
        const float step = std::ceil(side / picture_steps / shrink) * shrink;
        area = Rect::sized((glm::round(position / step) - picture_steps / 2) * step, Vec2(step * picture_steps));
    }

    const MapState state{map, map->revision, Vec4(area.min, area.max), wrap, animation_state(*map, painter.seconds())};
    const IVec2 pixels = glm::max(IVec2(area.size() / shrink), 1);
    if (state != pictured_) {
        if (!picture_ || picture_->size() != pixels)
            picture_ = std::make_shared<Texture>(Texture::target(pixels, {.filter = Filter::nearest}));
        TileMapOptions options{.scroll = area.min, .wrap = wrap, .scale = 1 / shrink, .parallax = false};
        TRY(painter.to(picture_, [&] {
            painter.clear({0, 0, 0, 0});
            return tile_map(painter, *map, {0, 0}, options);
        }));
        pictured_ = state;
    }
    paint(painter, picture_, area, is_whole && wrap ? Wrap::repeat : Wrap::border, style);
    return {};
}

}  // namespace chamfer::draw
