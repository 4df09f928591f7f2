#include "draw/painter.hpp"

#include <algorithm>
#include <set>

#include "draw/program.hpp"

namespace chamfer::draw {
namespace {

constexpr int max_depth = 64;

void sort_by_z(DrawList& list) {
    if (!std::ranges::is_sorted(list.runs, {}, &Run::z)) std::ranges::stable_sort(list.runs, {}, &Run::z);
}

void empty_out(DrawList& list) {
    list.clear.reset();
    list.paints.clear();
    list.quads.clear();
    list.runs.clear();
}

const ShaderCall* shader_of(const Paint& paint) {
    return paint.program ? std::get_if<ShaderCall>(&paint.program->effect) : nullptr;
}

/// Whether the list read `from` at all.
bool redirect(DrawList& list, const std::shared_ptr<Texture>& from, const std::shared_ptr<Texture>& to) {
    bool found = false;
    for (Paint& paint : list.paints) {
        if (paint.texture == from) {
            paint.texture = to;
            found = true;
        }
        if (const ShaderCall* shader = shader_of(paint); shader && std::ranges::contains(shader->textures, from)) {
            ShaderCall changed = *shader;
            std::ranges::replace(changed.textures, from, to);
            paint.program = std::make_shared<const Program>(std::move(changed));
            found = true;
        }
    }
    return found;
}

/// Forgets drawing that was cleared away, or whose target has gone, before anything could show it.
void drop_unseen(std::vector<TargetDrawing>& drawings) {
    std::set<const Texture*> cleared_later;
    for (TargetDrawing& drawing : std::views::reverse(drawings)) {
        if (cleared_later.contains(drawing.target.get()) || drawing.target.use_count() == 1) {
            drawing = {};
            continue;
        }
        if (drawing.list.clear) cleared_later.insert(drawing.target.get());
        for (const Paint& paint : drawing.list.paints) {
            cleared_later.erase(paint.texture.get());
            if (const ShaderCall* shader = shader_of(paint))
                for (const auto& texture : shader->textures) cleared_later.erase(texture.get());
        }
    }
    std::erase_if(drawings, [](const TargetDrawing& drawing) { return !drawing.target; });
}

}  // namespace

Affine Camera2d::view(Vec2 surface_size) const {
    return Affine::of(surface_size / 2.0f, {-angle.radians}, Vec2(zoom)) * Affine::moved(-position);
}

Vec4 premultiplied(const Color& color) {
    const float alpha = std::clamp(color.a, 0.0f, 1.0f);
    return {color.r * alpha, color.g * alpha, color.b * alpha, alpha};
}

Painter::Painter() : state_(whole(canvas.game, canvas.size)) {}

Painter::State Painter::whole(DrawList& list, IVec2 size) {
    return {&list, size, Vec4(0, 0, size.x, size.y)};
}

void Painter::begin(double seconds) {
    canvas.seconds = seconds;
    std::erase_if(blank_texts, [](const auto& entry) { return entry.second.use_count() == 1; });
    empty_out(canvas.game);
    empty_out(canvas.hud);
    drawn_targets_.clear();
    drop_unseen(canvas.offscreen);
    state_ = whole(canvas.game, canvas.size);
}

Result<> Painter::finish() {
    sort_by_z(canvas.game);
    sort_by_z(canvas.hud);
    if (std::exchange(overflowed_, false))
        return fail(fmt::format("more than {} sprites, tiles and shapes were drawn in one frame", max_quads),
                    "draw only what can be seen");
    return {};
}

Result<> Painter::within(const State& state, const Body& body) {
    if (depth_ == max_depth) return fail(fmt::format("drawing is nested more than {} deep", max_depth));
    const State outer = std::exchange(state_, state);
    ++depth_;
    Result<> result = body();
    --depth_;
    state_ = outer;
    return result;
}

Result<> Painter::to(const std::shared_ptr<Texture>& target, const Body& body) {
    if (!target || !target->is_target()) return fail("only a target can be drawn into", "make one with draw.target");
    if (std::ranges::contains(open_targets_, target, &TargetDrawing::target))
        return fail("this target is already being drawn into");
    TargetDrawing drawing{target};
    if (!target->keeps_contents && !std::ranges::contains(drawn_targets_, target)) {
        drawing.list.clear = Color{0, 0, 0, 0};
        drawn_targets_.push_back(target);
    }
    open_targets_.push_back(&drawing);
    Result<> result = within(whole(drawing.list, target->size()), body);
    preserve_for_readers(target);
    open_targets_.pop_back();
    sort_by_z(drawing.list);
    canvas.offscreen.push_back(std::move(drawing));
    return result;
}

// Unfinished lists are rendered after the drawing that has just ended, but must see the target as it was.
void Painter::preserve_for_readers(const std::shared_ptr<Texture>& target) {
    const auto copy = std::make_shared<Texture>(Texture::target(target->size(), target->sampling));
    bool is_read = redirect(canvas.game, target, copy);
    is_read |= redirect(canvas.hud, target, copy);
    for (TargetDrawing* open : open_targets_) is_read |= redirect(open->list, target, copy);
    if (!is_read) return;
    const Vec2 size = target->size();
    canvas.offscreen.push_back({copy,
                                {.clear = Color{0, 0, 0, 0},
                                 .paints = {{.texture = target, .blend = Blend::replace}},
                                 .quads = {{{Vec2(0), Vec2(size.x, 0), Vec2(0, size.y), size}}},
                                 .runs = {{.quad_count = 1, .clip = Vec4(0, 0, size)}}}});
}

Result<> Painter::hud(const Body& body) {
    return within(whole(canvas.hud, canvas.size), body);
}

Result<> Painter::transformed(const Affine& transform, const Body& body) {
    State inner = state_;
    inner.transform = state_.transform * transform;
    return within(inner, body);
}

Result<> Painter::clipped(const Rect& box, const Body& body) {
    const Rect wanted = state_.transform.bounds({box.min, glm::max(box.min, box.max)});
    const auto inside = [](float value, float low, float high) { return std::fmin(std::fmax(value, low), high); };
    const Vec4 outer = state_.clip;
    State inner = state_;
    inner.clip = {inside(wanted.min.x, outer.x, outer.z), inside(wanted.min.y, outer.y, outer.w),
                  inside(wanted.max.x, outer.x, outer.z), inside(wanted.max.y, outer.y, outer.w)};
    return within(inner, body);
}

void Painter::clear(const Color& color) {
    if (state_.clip != Vec4(0, 0, state_.size)) {
        add({.blend = Blend::replace}, 0, {}, {Vec2(0), state_.size}, {}, premultiplied(color));
        return;
    }
    empty_out(*state_.list);
    state_.list->clear = color;
}

[[gnu::noinline]] void Painter::start_run(const Paint& paint, float z) {
    DrawList& list = *state_.list;
    const bool same_paint = !list.paints.empty() && list.paints.back() == paint;
    if (!same_paint) list.paints.push_back(paint);
    if (!same_paint || list.runs.back().z != z || list.runs.back().clip != state_.clip)
        list.runs.push_back({static_cast<std::uint32_t>(list.paints.size() - 1),
                             static_cast<std::uint32_t>(list.quads.size()), 0, z, state_.clip});
}

[[gnu::always_inline]] inline Quad* Painter::next_quad(const Paint& paint, float z) {
    DrawList& list = *state_.list;
    if (list.quads.size() == max_quads) {
        overflowed_ = true;
        return nullptr;
    }
    if (&paint != last_paint() || list.runs.back().z != z ||
        std::bit_cast<__uint128_t>(list.runs.back().clip) != std::bit_cast<__uint128_t>(state_.clip))
        start_run(paint, z);
    ++list.runs.back().quad_count;
    constexpr std::size_t quads_ahead = 16;
    // The renderer's threads read this memory last, and getting it back from their caches takes several sprites' time.
    if (list.quads.size() + quads_ahead < list.quads.capacity())
        __builtin_prefetch(list.quads.data() + list.quads.size() + quads_ahead, 1);
    return &list.quads.emplace_back();
}

void Painter::add(const Paint& paint, float z, const Quad& quad) {
    if (Quad* next = next_quad(paint, z)) *next = quad;
}

void Painter::add(const Paint& paint, float z, const Affine& placement, const Rect& box, Vec4 region, Vec4 color) {
    Quad* next = next_quad(paint, z);
    if (next == nullptr) return;
    const Vec2 left = placement.x * box.min.x, right = placement.x * box.max.x;
    const Vec2 top = placement.y * box.min.y, bottom = placement.y * box.max.y;
    const Vec2 origin = placement.origin;
    *next = {
        {left + top + origin, right + top + origin, left + bottom + origin, right + bottom + origin}, region, color};
}

float Painter::surface_density() const {
    const bool on_screen = state_.list == &canvas.game || state_.list == &canvas.hud;
    return on_screen && canvas.scaling != Scaling::pixel ? density : 1;
}

Rect Painter::visible(const Affine& placement) const {
    const Rect box = placement.inverse().bounds({{state_.clip.x, state_.clip.y}, {state_.clip.z, state_.clip.w}});
    return std::isfinite(box.size().x + box.size().y) ? box : Rect{};
}

Result<std::shared_ptr<Font>> Painter::default_font() {
    if (!default_font_ && !load_default_font) return fail("there is no default font");
    if (!default_font_) default_font_ = TRY(load_default_font());
    return default_font_;
}

}  // namespace chamfer::draw
