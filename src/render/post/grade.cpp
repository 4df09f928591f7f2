#include "render/post/passes.hpp"

namespace chamfer::render {
namespace {

constexpr std::uint32_t mixing = 1, looking_up = 2, adjusting = 4;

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

/// What each channel's light is multiplied by. The white balance leaves grey as bright as it was.
Vec3 channel_gains(const draw::Grade& grade) {
    const Vec3 balance = glm::exp2(Vec3(grade.temperature, -grade.tint, -grade.temperature) * 0.75f);
    return balance * grade.exposure / glm::dot(balance, Vec3(0.2126f, 0.7152f, 0.0722f));
}

}  // namespace

ImageId add_pass(const PostContext& post, ImageId picture, const draw::Grade& grade) {
    const bool looks_up = grade.lut && grade.lut->size >= 2;
    if (!looks_up && !grade.adjusts()) return picture;
    const bool mixes = looks_up && grade.second_lut && grade.second_lut->size >= 2;
    // The shader has a place for a table, whether it reads one or not.
    static const auto unread = std::make_shared<Lut>(Lut::neutral(2));
    const std::shared_ptr<Lut>& first = looks_up ? grade.lut : unread;
    const std::shared_ptr<Lut>& second = mixes ? grade.second_lut : first;
    const auto read = [&](const std::shared_ptr<Lut>& lut) {
        return Read{post.graph.borrow(post.tables.get(lut, [&] { return upload(post.device, *lut); })), gpu::nearest};
    };
    const struct {
        Table first, second;
        Vec3 gains;
        float contrast, saturation, mix, amount;
    } constants{describe(*first, grade.green),
                describe(*second, grade.green),
                channel_gains(grade),
                grade.contrast,
                grade.saturation,
                grade.mix,
                grade.amount};
    return post.graph.add_fullscreen(
        {.name = "grade",
         .shader = "post/grade.frag",
         .reads = {{picture, gpu::nearest}, read(first), read(second)},
         .writes = post.graph.create_like(picture),
         .features = (mixes ? mixing : 0u) | (looks_up ? looking_up : 0u) | (grade.adjusts() ? adjusting : 0u)},
        constants);
}

void prepare_pass(gpu::Device& device, const draw::Grade&) {
    for (std::uint32_t features = 0; features <= (mixing | looking_up | adjusting); ++features)
        prepare_fullscreen(device, "post/grade.frag", gpu::rgba8, features);
}

}  // namespace chamfer::render
