#include "draw/batch.hpp"

#include "core/bytes_of.hpp"

namespace chamfer::draw {
namespace {

const std::vector<float>* list_in(const Column& column) {
    return column ? std::get_if<std::vector<float>>(&*column) : nullptr;
}

/// How many sprites the columns are about, if they say.
Result<std::optional<std::int64_t>> length_of(const BatchColumns& given) {
    std::optional<std::int64_t> length = given.count;
    for (const Column* column : {&given.x, &given.y, &given.angle, &given.scale, &given.scale_x, &given.scale_y,
                                 &given.frame, &given.red, &given.green, &given.blue, &given.alpha}) {
        const std::vector<float>* list = list_in(*column);
        if (list == nullptr) continue;
        if (length && (given.count ? std::ssize(*list) < length : std::ssize(*list) != length))
            return fail(fmt::format("a list has {} items, but {} sprites are to change", list->size(), *length),
                        "give lists of one length, or a count that none falls short of");
        length = length.value_or(std::ssize(*list));
    }
    return length;
}

Result<> check_batch_size(std::int64_t count) {
    if (count >= 0 && std::cmp_less_equal(count, Painter::max_quads)) return {};
    return fail(fmt::format("a batch cannot have {} sprites", count), fmt::format("give 0 to {}", Painter::max_quads));
}

}  // namespace

Result<> Batch::resize(int count) {
    TRY(check_batch_size(count));
    sprites_.resize(count);
    return {};
}

Result<> Batch::check_frames(const Column& frames) const {
    const std::vector<float>* list = list_in(frames);
    if (!frames || (list != nullptr && list->empty())) return {};
    if (!layout_) return fail("only a sheet has frames", "cut the image with draw.sheet");
    const auto [lowest, highest] =
        std::ranges::minmax(list != nullptr ? std::span<const float>(*list) : std::span(&std::get<float>(*frames), 1));
    for (const float frame : {lowest, highest})
        TRY(layout_->region(image_->size(), static_cast<int>(std::clamp(frame, -1e9f, 1e9f))));
    return {};
}

Result<> Batch::set(const BatchColumns& columns) {
    const std::int64_t skipped = columns.first - 1;
    if (skipped > count())
        return fail(fmt::format("the batch has {} sprites, so {} would leave a gap", count(), columns.first),
                    "resize it first");
    const std::int64_t length = TRY(length_of(columns)).value_or(count() - skipped);
    TRY(check_batch_size(length < 0 ? length : skipped + length));
    TRY(check_frames(columns.frame));
    if (skipped + length > count()) sprites_.resize(skipped + length);

    const std::span run = std::span(sprites_).subspan(skipped, length);
    const auto apply = [run](const Column& column, const auto& change) {
        if (const std::vector<float>* list = list_in(column))
            for (std::size_t i = 0; i < run.size(); ++i) change(run[i], (*list)[i]);
        else if (column)
            for (Sprite& sprite : run) change(sprite, std::get<float>(*column));
    };
    apply(columns.x, [](Sprite& sprite, float x) { sprite.position.x = x; });
    apply(columns.y, [](Sprite& sprite, float y) { sprite.position.y = y; });
    apply(columns.angle, [](Sprite& sprite, float angle) { sprite.along = Affine::of({}, degrees(angle)).x; });
    apply(columns.scale, [](Sprite& sprite, float scale) { sprite.scale = Vec2(scale); });
    apply(columns.scale_x, [](Sprite& sprite, float scale) { sprite.scale.x = scale; });
    apply(columns.scale_y, [](Sprite& sprite, float scale) { sprite.scale.y = scale; });
    apply(columns.frame, [](Sprite& sprite, float frame) { sprite.frame = static_cast<int>(frame); });
    apply(columns.red, [](Sprite& sprite, float red) { sprite.color.r = red; });
    apply(columns.green, [](Sprite& sprite, float green) { sprite.color.g = green; });
    apply(columns.blue, [](Sprite& sprite, float blue) { sprite.color.b = blue; });
    apply(columns.alpha, [](Sprite& sprite, float alpha) { sprite.color.a = alpha; });
    return {};
}

Result<> Batch::draw(Painter& painter, Vec2 offset, const BatchOptions& options) const {
    if (!image_) return fail("this batch has no image", "make one with draw.batch");
    const Vec2 size = layout_ ? layout_->tile : image_->size();
    const Fill fill = size == Vec2(image_->size()) ? Fill::image : Fill::tile;
    Paint first_paint{image_, TRY(program_for(options.shader)), fill, options.blend};
    if (options.filter) first_paint.sampling.emplace(image_->sampling).filter = *options.filter;
    const Rect box = Rect::sized(-origin_.origin - (origin_.centered ? size / 2.0f : Vec2(0)), size);
    const Affine outer = painter.transform();
    const Vec4 tint = premultiplied(options.color);

    // Neighbours seldom show the same frame, and finding one takes two divisions, so the latest are remembered.
    std::array<std::pair<int, Vec4>, 64> regions{};
    const Paint* paint = &first_paint;
    for (const Sprite& sprite : sprites_) {
        if (sprite.color.a <= 0) continue;
        auto& [frame, region] = regions[static_cast<std::size_t>(sprite.frame) % regions.size()];
        if (std::exchange(frame, sprite.frame) != sprite.frame)
            region = layout_ ? texture_region(*image_, TRY(layout_->region(image_->size(), frame))) : Vec4(0, 0, 1, 1);
        const Affine own{sprite.along * sprite.scale.x, Vec2(-sprite.along.y, sprite.along.x) * sprite.scale.y,
                         sprite.position + offset};
        painter.add(*paint, options.z, outer * own, box, region, premultiplied(sprite.color) * tint);
        paint = painter.last_paint();
    }
    return {};
}

std::size_t Batch::memory_bytes() const {
    return bytes_of(sprites_);
}

}  // namespace chamfer::draw
