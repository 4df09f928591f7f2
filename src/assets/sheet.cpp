#include "assets/sheet.hpp"

#include <algorithm>

namespace chamfer {

int FrameAnimation::frame_at(double seconds) const {
    if (frames.empty()) return 1;
    const auto count = static_cast<double>(frames.size());
    // Times are sums of sixtieths, which can land a hair before the frame that they mean.
    const double shown = std::floor(std::clamp(seconds, 0.0, 1e12) * fps + 1e-4);
    return frames[static_cast<std::size_t>(loop ? std::fmod(shown, count) : std::min(shown, count - 1))];
}

Result<> FrameAnimation::check() const {
    if (frames.empty()) return fail("an animation has no frames", "list them, as in frames = { 1, 2, 3 }");
    return {};
}

IVec2 SheetLayout::grid(IVec2 image_size) const {
    return glm::max((image_size - margin + spacing) / (glm::clamp(tile, 1, max_image_side) + spacing), 0);
}

Result<Vec4> SheetLayout::region(IVec2 image_size, int frame) const {
    const IVec2 cells = grid(image_size);
    if (frame < 1 || frame > cells.x * cells.y)
        return fail(fmt::format("there is no frame {}", frame),
                    fmt::format("a {} x {} image cut into {} x {} has frames 1 to {}", image_size.x, image_size.y,
                                tile.x, tile.y, cells.x * cells.y));
    const Vec2 cell(IVec2((frame - 1) % cells.x, (frame - 1) / cells.x));
    return Vec4(Vec2(margin) + cell * (Vec2(tile) + Vec2(spacing)), Vec2(tile));
}

Result<int> SheetLayout::frame_at(const std::string& animation, double seconds) const {
    if (const auto found = animations.find(animation); found != animations.end())
        return found->second.frame_at(seconds);
    std::vector<std::string> names;
    names.reserve(animations.size());
    for (const auto& entry : animations) names.push_back(entry.first);
    return fail(fmt::format("the sheet has no animation '{}'", animation), suggest(animation, names));
}

Result<> SheetLayout::check() const {
    if (tile.x < 1 || tile.y < 1 || tile.x > max_image_side || tile.y > max_image_side)
        return fail(fmt::format("a tile cannot be {} x {}", tile.x, tile.y),
                    fmt::format("give sides from 1 to {}", max_image_side));
    return {};
}

int Sheet::count() const {
    const IVec2 cells = image ? layout.grid(image->size()) : IVec2(0);
    return cells.x * cells.y;
}

}  // namespace chamfer
