#include "draw/scrolling.hpp"

namespace chamfer::draw {

glm::dvec2 ParallaxLayer::corner(Vec2 scroll, double seconds) const {
    return glm::dvec2(position) + glm::dvec2(drift) * seconds - glm::dvec2(scroll) * glm::dvec2(rate.factors);
}

void ParallaxSettings::paint(Painter& painter, Vec2 scroll, const Style& style) const {
    const Rect view = painter.visible(painter.transform());
    for (const ParallaxLayer& layer : layers) {
        if (!layer.image) continue;
        const glm::bvec2 repeats(layer.repeat_x, layer.repeat_y);
        const Vec2 size = Vec2(layer.image->size()) * layer.scale;
        const glm::dvec2 corner = layer.corner(scroll, painter.seconds());
        const Rect box{glm::mix(Vec2(corner), view.min, repeats), glm::mix(Vec2(corner) + size, view.max, repeats)};
        const Vec2 start =
            glm::mix(Vec2(0), Vec2(glm::fract((glm::dvec2(box.min) - corner) / glm::dvec2(size))), repeats);
        Sampling sampling = layer.image->sampling;
        sampling.wrap_x = layer.repeat_x ? Wrap::repeat : Wrap::clamp;
        sampling.wrap_y = layer.repeat_y ? Wrap::repeat : Wrap::clamp;
        painter.add({.texture = layer.image, .blend = style.blend, .sampling = sampling}, style.z, painter.transform(),
                    box, Vec4(start, start + box.size() / size),
                    premultiplied(style.color) * premultiplied(layer.color));
    }
}

double RasterSettings::offset(int line, double seconds) const {
    const double wave = amplitude * std::sin(2 * std::numbers::pi * (line / double{wavelength} + speed * seconds));
    const double own = lines.empty() ? 0 : lines[floor_mod(line, static_cast<int>(lines.size()))];
    return wave + double{shear} * line + own - scroll;
}

void RasterSettings::paint(Painter& painter, const std::shared_ptr<Texture>& image, Vec2 position,
                           const Style& style) const {
    const int along = vertical ? 1 : 0;
    const int across = 1 - along;
    const Vec2 size = image->size();
    Paint strip{.texture = image, .blend = style.blend, .sampling = image->sampling};
    (vertical ? strip.sampling->wrap_y : strip.sampling->wrap_x) = wrap ? Wrap::repeat : Wrap::border;
    const Affine placement = painter.transform() * Affine::moved(position);
    for (int line = 0; line < image->size()[across]; ++line) {
        const double moved = offset(line, painter.seconds());
        Rect box{.max = size};
        box.min[across] = static_cast<float>(line);
        box.max[across] = box.min[across] + 1;
        Vec2 shift(0);
        shift[along] = static_cast<float>(wrap ? std::fmod(moved, size[along]) : moved);
        painter.add(strip, style.z, placement, box, Vec4((box.min - shift) / size, (box.max - shift) / size),
                    premultiplied(style.color));
    }
}

}  // namespace chamfer::draw
