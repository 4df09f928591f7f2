#include "draw/sprite.hpp"

#include "draw/program.hpp"

namespace chamfer::draw {
namespace {

Result<Vec4> frame_region(const Painter& painter, IVec2 size, const SpriteOptions& options, const SheetLayout& layout) {
    if (options.animation.empty()) return layout.region(size, options.frame);
    return layout.region(size, TRY(layout.frame_at(options.animation, options.time.value_or(painter.seconds()))));
}

bool serves(const Paint* paint, const std::shared_ptr<Texture>& texture, Fill fill, const SpriteOptions& options) {
    return paint && paint->texture == texture && paint->fill == fill && paint->blend == options.blend &&
           !paint->program && !paint->sampling && !options.shader && !options.filter;
}

[[gnu::always_inline, gnu::flatten]] inline void add_sprite(Painter& painter, const Paint& paint, Vec2 position,
                                                            const SpriteOptions& options, Vec2 size, Vec4 region) {
    Rect box = Rect::sized(-options.origin - (options.centered ? size / 2.0f : Vec2(0)), size);
    if (options.flip_x) std::swap(box.min.x, box.max.x);
    if (options.flip_y) std::swap(box.min.y, box.max.y);
    const Affine placement = painter.transform() * Affine::of(position, options.angle, options.scale.factors);
    painter.add(paint, options.z, placement, box, region, premultiplied(options.color));
}

[[gnu::noinline]] Result<> any_image(Painter& painter, const std::shared_ptr<Texture>& texture, Vec2 position,
                                     const SpriteOptions& options, const SheetLayout* layout) {
    if (!layout && (options.frame != 1 || !options.animation.empty()))
        return fail("only a sheet has frames", "cut the image with draw.sheet");

    Vec2 size = texture->size();
    Vec4 region(0, 0, 1, 1);
    Fill fill = Fill::image;
    if (layout || options.region) {
        const Vec4 pixels = options.region ? *options.region : TRY(frame_region(painter, size, options, *layout));
        size = {pixels.z, pixels.w};
        region = texture_region(*texture, pixels);
        // A region that leaves the image asks for its addressing instead.
        const bool inside = region.x >= 0 && region.y >= 0 && region.z <= 1 && region.w <= 1;
        if (inside && region != Vec4(0, 0, 1, 1)) fill = Fill::tile;
    }

    const Paint* paint = painter.last_paint();
    Paint another;
    if (!serves(paint, texture, fill, options)) {
        another = {texture, TRY(program_for(options.shader)), fill, options.blend};
        if (options.filter) another.sampling.emplace(texture->sampling).filter = *options.filter;
        paint = &another;
    }
    add_sprite(painter, *paint, position, options, size, region);
    return {};
}

}  // namespace

Result<Scale> Scale::from_written(Written written) {
    return Scale{std::visit([](auto factors) { return Vec2(factors); }, written)};
}

Result<std::shared_ptr<const Program>> program_for(const std::shared_ptr<Shader>& shader) {
    if (!shader) return nullptr;
    ShaderCall call = TRY(shader->call());
    if (call.code->kind != ShaderKind::effect)
        return fail(fmt::format("'{}' is a surface shader", shader->source), "2D drawing needs 'vec4 effect(vec2 uv)'");
    return std::make_shared<const Program>(std::move(call));
}

Result<> image(Painter& painter, const std::shared_ptr<Texture>& texture, Vec2 position, const SpriteOptions& options,
               const SheetLayout* layout) {
    const bool is_whole = !layout && !options.region && options.frame == 1 && options.animation.empty();
    const Paint* last = painter.last_paint();
    if (!is_whole || !serves(last, texture, Fill::image, options))
        return any_image(painter, texture, position, options, layout);
    add_sprite(painter, *last, position, options, texture->size(), {0, 0, 1, 1});
    return {};
}

}  // namespace chamfer::draw
