#include "voxel/layers.hpp"

namespace chamfer::voxel {
namespace {

constexpr double strip_edges = 3 + std::numbers::sqrt2;

const std::string& first_given(std::initializer_list<const std::string*> paths) {
    const auto* given = std::ranges::find_if(paths, [](const std::string* path) { return !path->empty(); });
    return **(given == paths.end() ? paths.begin() : given);
}

struct PixelBox {
    IVec2 corner, size;
};

PixelBox part_of_image(const LayerSource& source, const IVec2& image_size) {
    const int frame_height = image_size.y / source.frames;
    if (!source.part) return {{0, source.frame * frame_height}, {image_size.x, frame_height}};
    const int width = image_size.x / source.columns;
    const int height = source.strip_height > 0 ? source.strip_height : image_size.y;
    const auto column_at = [&](double edges) { return static_cast<int>(std::lround(edges / strip_edges * width)); };
    const int square = std::max(static_cast<int>(*source.part) - 1, 0);
    const int left = column_at(square), right = *source.part == ImageRole::cut ? width : column_at(square + 1);
    return {{source.index % source.columns * width + left, source.index / source.columns * height},
            {right - left, height}};
}

/// A strip holds only the triangles of half A. B is A turned half round, so the layer's other half is too.
Vec2 point_in_part(std::optional<ImageRole> part, Vec2 at) {
    if (part == ImageRole::top) {
        if (at.x + at.y < 1) at = 1.0f - at;
        return {at.y, 1 - at.x};
    }
    if (part == ImageRole::bottom) return at.x < at.y ? at : 1.0f - at;
    return at;
}

/// Pixels on the diagonal belong to both triangles, or to neither; their neighbours are safe.
IVec2 off_the_diagonal(std::optional<ImageRole> part, IVec2 pixel, const IVec2& size) {
    if (part != ImageRole::top && part != ImageRole::bottom) return pixel;
    const int across = part == ImageRole::top ? 0 : 1, along = 1 - across;
    const auto clear = [&] { return pixel[across] * size[along] >= (pixel[along] + 1) * size[across]; };
    while (!clear() && pixel[across] + 1 < size[across]) ++pixel[across];
    while (!clear() && pixel[along] > 0) --pixel[along];
    return pixel;
}

}  // namespace

LayerSource layer_source(const MaterialImages& images, ImageRole role, bool upright) {
    if (const auto* path = std::get_if<std::string>(&images)) return {.path = *path};
    const auto& faces = std::get<FaceImages>(images);
    const ImageRole part = role == ImageRole::left    ? ImageRole::side_x
                           : role == ImageRole::front ? ImageRole::side_z
                                                      : role;
    if (!faces.strip.empty()) return {.path = faces.strip, .part = part};
    if (!faces.sheet.empty()) return {faces.sheet, part, faces.index, faces.columns, faces.strip_height};
    const std::string& side = first_given(
        {&faces.side, &faces.back, &faces.right, &faces.left, &faces.top, &faces.bottom, &faces.cut, &faces.front});
    const std::string& top = first_given({&faces.top, &side});
    switch (role) {
    case ImageRole::top: return {.path = top};
    case ImageRole::bottom: return {.path = first_given({&faces.bottom, &side})};
    case ImageRole::cut: return {.path = first_given({&faces.cut, upright ? &top : &side})};
    case ImageRole::side_x: return {.path = first_given({&faces.right, &side})};
    case ImageRole::side_z: return {.path = first_given({&faces.back, &side})};
    case ImageRole::left: return {.path = first_given({&faces.left, &side})};
    default: return {.path = first_given({&faces.front, &side})};
    }
}

int frames_in(const LayerSource& source, const IVec2& image_size) {
    return source.part || image_size.y % image_size.x != 0 ? 1 : image_size.y / image_size.x;
}

int natural_layer_size(const LayerSource& source, const IVec2& image_size) {
    const IVec2 size = part_of_image(source, image_size).size;
    return source.part ? size.y : std::max(size.x, size.y);
}

Result<> check_layer(const LayerSource& source, const IVec2& image_size) {
    const PixelBox part = part_of_image(source, image_size);
    if (part.size.x < 1 || part.corner.y + part.size.y > image_size.y)
        return fail({.file = source.path,
                     .cause = fmt::format("an image of {} x {} pixels has no strip {}", image_size.x, image_size.y,
                                          source.index),
                     .remedy = "check the material's index, columns and strip_height"});
    return {};
}

Result<std::vector<std::uint8_t>> cut_layer(const LayerSource& source, std::span<const std::uint8_t> rgba,
                                            const IVec2& image_size, int size) {
    TRY(check_layer(source, image_size));
    const PixelBox part = part_of_image(source, image_size);
    std::vector<std::uint8_t> layer(4UZ * size * size);
    for (int y = 0; y < size; ++y)
        for (int x = 0; x < size; ++x) {
            const Vec2 at = point_in_part(source.part, (Vec2(x, y) + 0.5f) / static_cast<float>(size));
            const IVec2 pixel = part.corner + off_the_diagonal(source.part, IVec2(at * Vec2(part.size)), part.size);
            std::copy_n(&rgba[4 * (1UZ * pixel.y * image_size.x + pixel.x)], 4, &layer[4 * (1UZ * y * size + x)]);
        }
    return layer;
}

}  // namespace chamfer::voxel
