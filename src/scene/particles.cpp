#include "scene/particles.hpp"

#include "draw/painter.hpp"
#include "scene/flat/flat_system.hpp"

namespace chamfer::scene {
namespace {

constexpr std::size_t max_particles_in_a_frame = 2'000'000;

/// Calls `use(entity, draw)` for each emitter in this space that has particles.
void each_draw(const Scene& scene, draw::ParticleSpace space, float blend, const Point& origin,
               const std::function<void(EntityId, draw::ParticleDraw)>& use) {
    std::size_t total = 0;
    for (auto [entity, emitter] : scene.all<Particles>()) {
        if (emitter.space != space || total > max_particles_in_a_frame) continue;
        std::vector<draw::Particle> alive = emitter.stream.alive(emitter, scene.world_matrix(entity), blend, origin);
        total += alive.size();
        if (!alive.empty()) use(entity, draw::particle_draw(emitter, entity.value, std::move(alive)));
    }
}

}  // namespace

std::vector<draw::ParticleDraw> particles_in_world(const Scene& scene, float blend, const Point& origin) {
    std::vector<draw::ParticleDraw> draws;
    each_draw(scene, draw::ParticleSpace::world, scene.motion_blend(blend), origin,
              [&](EntityId, draw::ParticleDraw one) { draws.push_back(std::move(one)); });
    return draws;
}

Result<> ParticleSystem::step() {
    for (auto [entity, emitter] : scene_.all<Particles>()) emitter.stream.advance(emitter, scene_.world_matrix(entity));
    return {};
}

Result<> ParticleSystem::paint() {
    draw::Painter& painter = scene_.seat.painter;
    const auto paint_those_in = [&](draw::ParticleSpace space) -> Result<> {
        each_draw(scene_, space, 1, {}, [&](EntityId entity, const draw::ParticleDraw& one) {
            draw::draw_particles(painter, one, static_cast<float>(scene_.world_position(entity).z));
        });
        return {};
    };
    TRY(painter.transformed(flat_view(scene_, painter.surface_size()),
                            [&] { return paint_those_in(draw::ParticleSpace::world2d); }));
    return paint_those_in(draw::ParticleSpace::canvas);
}

void ParticleSystem::shift(const Vec3& offset) {
    for (auto [entity, emitter] : scene_.all<Particles>()) emitter.stream.shift(offset);
}

}  // namespace chamfer::scene
