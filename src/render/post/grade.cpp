#include "render/post/passes.hpp"

namespace chamfer::render {
namespace {

struct Table {
    Vec3 domain_min;
    float size;
    Vec3 domain_max;
    float kind;
};

Table describe(const Lut& lut, draw::Green green) {
    const bool flipped = lut.kind == LutKind::strip && green == draw::Green::up;
    return {lut.domain_min, static_cast<float>(lut.size), lut.domain_max,
            lut.kind == LutKind::cube1d ? 1.0f
            : flipped                   ? 2.0f
                                        : 0.0f};
}

gpu::Image upload(gpu::Device& device, const Lut& lut) {
    // A curve can be longer than an image is wide, so it is cut into rows.
    const IVec3 size = lut.kind == LutKind::cube1d ? IVec3(256, (lut.size + 255) / 256, 1) : IVec3(lut.size);
    std::vector<Vec4> texels(static_cast<std::size_t>(size.x) * size.y * size.z);
    std::ranges::transform(lut.entries, texels.begin(), [](const Vec3& entry) { return Vec4(entry, 1); });
    gpu::Image image(device, {.size = size, .format = gpu::rgba32f, .shape = gpu::Shape::volume, .layers = size.z});
    image.upload(std::as_bytes(std::span(texels)));
    return image;
}

}  // namespace

ImageId add_pass(const PostContext& post, ImageId picture, const draw::Grade& grade) {
    if (!grade.lut || grade.lut->size < 2) return picture;
    const bool mixes = grade.second_lut && grade.second_lut->size >= 2;
    const std::shared_ptr<Lut>& second = mixes ? grade.second_lut : grade.lut;
    const auto read = [&](const std::shared_ptr<Lut>& lut) {
        return Read{post.graph.borrow(post.tables.get(lut, [&] { return upload(post.device, *lut); })), gpu::nearest};
    };
    const struct {
        Table first, second;
        float mix, amount;
    } constants{describe(*grade.lut, grade.green), describe(*second, grade.green), grade.mix, grade.amount};
    return post.graph.add_fullscreen({.name = "grade",
                                      .shader = "post/grade.frag",
                                      .reads = {{picture, gpu::nearest}, read(grade.lut), read(second)},
                                      .writes = post.graph.create_like(picture),
                                      .features = mixes ? 1u : 0u},
                                     constants);
}

}  // namespace chamfer::render
