#include "draw/pipe.hpp"

#include "draw/program.hpp"

namespace chamfer::draw {

PipeView::PipeView(const PipeSettings& settings, Vec2 screen) : settings_(settings) {
    const glm::dvec2 half = by_axis(screen) / 2.0;
    eye_ = settings.distance / half.y;
    wall_ = settings.radius / (settings.outside ? half.y : half.x);
    sweep_ = settings.outside ? 2 * std::numbers::pi / settings.repeats : std::atan2(half.y, settings.distance);
}

glm::dvec2 PipeView::by_axis(glm::dvec2 pair) const {
    return settings_.upright ? glm::dvec2(pair.y, pair.x) : pair;
}

// Outside, the eye is `eye_` from the nearest part of the wall, and the rectangle just holds the outline.
double PipeView::angle_at(double across) const {
    if (!settings_.outside) return std::atan2(across - 0.5, eye_);
    const double to_axis = eye_ + wall_;
    const double ray = std::atan((2 * across - 1) * std::tan(std::asin(wall_ / to_axis)));
    return std::asin(std::clamp(to_axis * std::sin(ray) / wall_, -1.0, 1.0)) - ray;
}

double PipeView::depth_at(double angle) const {
    return settings_.outside ? eye_ + wall_ * (1 - std::cos(angle)) : wall_ * std::cos(angle);
}

glm::dvec2 PipeView::to_texture(glm::dvec2 point) const {
    const glm::dvec2 at = by_axis(point);
    const double angle = angle_at(at.y);
    return by_axis({0.5 + (at.x - 0.5) * depth_at(angle) / eye_, angle / sweep_ + (settings_.outside ? 0.5 : 0)}) +
           glm::dvec2(settings_.scroll);
}

std::optional<glm::dvec2> PipeView::to_screen(glm::dvec2 uv) const {
    constexpr double slack = 1e-6;  // So that the rectangle's own edge maps back.
    const glm::dvec2 on_wall = by_axis(uv - glm::dvec2(settings_.scroll));
    const double angle = (on_wall.y - (settings_.outside ? 0.5 : 0)) * sweep_;
    const double depth = depth_at(angle);
    const double across = settings_.outside
                              ? wall_ * std::sin(angle) / depth / (2 * std::tan(std::asin(wall_ / (eye_ + wall_))))
                              : eye_ * std::tan(angle);
    const double along = (on_wall.x - 0.5) * eye_ / depth;
    if (!(std::abs(angle) <= angle_at(1) + slack && std::abs(along) <= 0.5 + slack)) return std::nullopt;
    return by_axis({0.5 + along, 0.5 + across});
}

double PipeView::scale_at(glm::dvec2 point) const {
    return eye_ / depth_at(angle_at(by_axis(point).y));
}

void PipeView::draw(Painter& painter, const std::shared_ptr<Texture>& image, Vec2 position, const Style& style) const {
    const PipeValues values{settings_.scroll,           static_cast<float>(eye_), static_cast<float>(wall_),
                            static_cast<float>(sweep_), settings_.shade,          settings_.upright,
                            settings_.outside};
    Sampling sampling = image->sampling;
    sampling.wrap_x = settings_.upright ? Wrap::repeat : Wrap::border;
    sampling.wrap_y = settings_.upright ? Wrap::border : Wrap::repeat;
    painter.add({image, std::make_shared<const Program>(values), Fill::image, style.blend, sampling}, style.z,
                painter.transform(), Rect::sized(position, settings_.size.value_or(image->size())), {0, 0, 1, 1},
                premultiplied(style.color));
}

}  // namespace chamfer::draw
