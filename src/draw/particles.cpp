#include "draw/particles.hpp"

#include "core/hash.hpp"
#include "draw/painter.hpp"
#include "draw/program.hpp"

namespace chamfer::draw {
namespace {

Vec3 launch_velocity(const ParticleStyle& style, const Mat4& place) {
    const Vec3 turned = Mat3(place) * style.velocity;
    return std::isnormal(glm::length(turned)) ? glm::normalize(turned) * glm::length(style.velocity) : Vec3(0);
}

float highest(const Curve& curve) {
    return curve.keys.empty() ? 1 : std::ranges::max(curve.keys, {}, &CurveKey::value).value;
}

/// Gives how many there are.
std::int32_t put_keys(const Curve& curve, int column, std::span<Vec4> rows) {
    const std::size_t count = std::min(curve.keys.size(), rows.size());
    for (std::size_t i = 0; i < count; ++i) {
        rows[i][column] = curve.keys[i].at;
        rows[i][column + 1] = curve.keys[i].value;
    }
    return static_cast<std::int32_t>(count);
}

}  // namespace

void ParticleStream::add(Batch batch) {
    if (batch.count == 0) return;
    batch.first = std::exchange(made_, made_ + batch.count);
    live_ += batch.count;
    batches_.push_back(batch);
}

void ParticleStream::start(const ParticleStyle& style, const WorldMatrix& place) {
    position_ = place[3];
    if (style.prewarm && style.emitting) {
        const double seconds = std::min<double>(style.lifetime, max_live_particles / 2.0 / std::max(style.rate, 1.0f));
        add({-seconds * steps_per_second, seconds * steps_per_second, *position_, *position_,
             launch_velocity(style, place), 0, static_cast<std::uint32_t>(style.rate * seconds)});
    }
    emit(style.burst);
}

void ParticleStream::advance(const ParticleStyle& style, const WorldMatrix& place) {
    if (!position_) start(style, place);
    const Point here = place[3];
    const Vec3 velocity = launch_velocity(style, place);
    add({steps_, 0, here, here, velocity, 0, std::exchange(waiting_, 0)});
    if (style.emitting) owed_ += static_cast<double>(style.rate) / steps_per_second;
    const double due = std::floor(owed_ + 1e-9);
    owed_ -= due;
    add({steps_, 1, *position_, here, velocity, 0, static_cast<std::uint32_t>(due)});
    position_ = here;

    const double oldest = steps_++ - style.lifetime * steps_per_second;
    while (!batches_.empty() &&
           (batches_.front().start + batches_.front().length < oldest || live_ > max_live_particles)) {
        live_ -= batches_.front().count;
        batches_.pop_front();
    }
}

void ParticleStream::emit(int count) {
    waiting_ = std::min<std::int64_t>(std::int64_t{waiting_} + std::max(count, 0), max_live_particles / 2);
}

void ParticleStream::shift(const Vec3& offset) {
    if (position_) *position_ += offset;
    for (Batch& batch : batches_) {
        batch.from += offset;
        batch.to += offset;
    }
}

std::vector<Particle> ParticleStream::alive(const ParticleStyle& style, const WorldMatrix& place, float blend,
                                            const Point& origin) const {
    if (!position_) {
        ParticleStream begun = *this;
        begun.advance(style, place);
        return begun.alive(style, place, 0, origin);
    }
    constexpr std::uint32_t exact_in_a_float = 1 << 24;
    std::vector<Particle> particles;
    particles.reserve(live_);
    for (const Batch& batch : batches_) {
        for (std::uint32_t i = 0; i < batch.count; ++i) {
            const float along = static_cast<float>(i + 1) / static_cast<float>(batch.count);
            const auto age =
                static_cast<float>((steps_ - 1 + blend - batch.start - batch.length * along) / steps_per_second);
            if (age >= 0 && age < style.lifetime)
                particles.push_back({glm::mix(Vec3(batch.from - origin), Vec3(batch.to - origin), along), age,
                                     batch.velocity, static_cast<float>((batch.first + i) % exact_in_a_float)});
        }
    }
    return particles;
}

ParticleValues values_of(const ParticleStyle& style, std::uint64_t salt) {
    const bool in_world = style.space == ParticleSpace::world;
    const auto shown = [&](const Color& color) {
        return in_world ? color.linear() * Vec4(Vec3(style.glow), 1) : color.srgb();
    };
    const Vec2 picture = style.texture ? Vec2(glm::max(style.texture->size(), 1)) / Vec2(style.frames, 1) : Vec2(1);
    ParticleValues values{
        .color = shown(style.color),
        .end_color = shown(style.end_color.value_or(Color{style.color.r, style.color.g, style.color.b, 0})),
        .area = style.area,
        .spread = style.spread,
        .gravity = style.gravity,
        .drag = style.drag,
        .lifetime = style.lifetime,
        .variation = style.variation,
        .size = style.size,
        .end_size = style.end_size.value_or(style.size),
        .spin = style.spin.radians,
        .sway = style.sway,
        .frames = static_cast<float>(style.frames),
        .aspect = picture.x / picture.y,
        .seed = static_cast<std::uint32_t>(mix(style.seed, salt)),
        .covers = style.additive ? 0.0f : 1.0f,
        .textured = style.texture ? 1.0f : 0.0f,
        .lit = style.lit ? 1.0f : 0.0f};
    values.size_keys = put_keys(style.size_curve, 0, values.curves);
    values.speed_keys = put_keys(style.speed_curve, 2, values.curves);
    values.largest =
        values.size_keys > 0 ? style.size * highest(style.size_curve) : std::max(values.size, values.end_size);
    for (const ColorStop& stop : style.gradient.keys | std::views::take(max_curve_keys)) {
        values.stop_colors[values.stops] = shown(stop.color);
        values.stop_places[values.stops++] = stop.at;
    }
    return values;
}

ParticleDraw particle_draw(const ParticleStyle& style, std::uint64_t salt, std::vector<Particle> particles) {
    ParticleDraw draw{values_of(style, salt), style.texture, std::move(particles), {}};
    for (const Particle& particle : draw.particles) draw.bounds.add(particle.origin);
    const float seconds = style.lifetime * highest(style.speed_curve);
    const float flight =
        (glm::length(style.velocity) + style.spread + 0.5f * glm::length(style.gravity) * seconds) * seconds;
    const Vec3 reach = style.area / 2.0f + flight + style.sway + draw.values.largest * (1 + draw.values.aspect);
    draw.bounds = {draw.bounds.min - reach, draw.bounds.max + reach};
    return draw;
}

void draw_particles(Painter& painter, const ParticleDraw& draw, float z) {
    const Paint paint{.texture = draw.texture, .program = std::make_shared<Program>(draw.values)};
    const Affine& view = painter.transform();
    // shaders/particle_2d.vert reads a quad's corners as a place, the view's axes and a velocity.
    for (const Particle& particle : draw.particles)
        painter.add(
            paint, z,
            {{view(particle.origin), view.x, view.y, particle.velocity}, {particle.age, particle.number, 0, 0}});
}

}  // namespace chamfer::draw
