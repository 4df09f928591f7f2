#include "scene/particles.hpp"

#include "assets/mesh.hpp"
#include "draw/frame.hpp"
#include "scene/add_component.hpp"

namespace chamfer::scene {
namespace {

constexpr std::size_t max_particles_in_a_frame = 2'000'000;

/// Calls `use(entity, draw)` for each emitter in this space that has particles.
void each_draw(const Scene& scene, draw::ParticleSpace space, float blend,
               const std::function<void(EntityId, draw::ParticleDraw)>& use) {
    std::size_t total = 0;
    for (auto [entity, emitter] : scene.all<Particles>()) {
        if (emitter.space != space || total > max_particles_in_a_frame) continue;
        std::vector<draw::Particle> alive = emitter.stream.alive(emitter, scene.world_matrix(entity), blend);
        total += alive.size();
        if (!alive.empty()) use(entity, draw::particle_draw(emitter, entity.value, std::move(alive)));
    }
}

/// Lit like the ground, so that it does not darken as the camera goes round it.
std::shared_ptr<Mesh> make_card() {
    auto card = std::make_shared<Mesh>(make_quad());
    for (Vertex& vertex : card->vertices) vertex.normal = glm::normalize(Vec3(0, 1, 0.2f));
    return card;
}

Surface surface_of(const Billboard& board, double seconds) {
    Surface surface{
        .color = board.color, .texture = board.texture, .roughness = 1, .alpha = board.alpha, .unlit = !board.lit};
    if (!board.texture || board.grid == IVec2(1)) return surface;
    const auto index =
        static_cast<int>(std::fmod(board.frame - 1 + seconds * board.frames_per_second, board.grid.x * board.grid.y));
    // Filtering must not reach the neighbouring frames.
    const Vec2 inset = (board.texture->sampling.filter == Filter::linear ? 0.5f : 0.01f) / Vec2(board.texture->size());
    surface.uv_scale = 1.0f / Vec2(board.grid) - 2.0f * inset;
    surface.uv_offset = Vec2(index % board.grid.x, index / board.grid.x) / Vec2(board.grid) + inset;
    return surface;
}

Mat4 matrix_of(const Billboard& board, const Mat4& place, const Quat& camera) {
    const Vec2 picture = board.texture ? Vec2(board.texture->size()) / Vec2(board.grid) : Vec2(1);
    const Vec2 size = Vec2(glm::length(place[0]) * picture.x / picture.y, glm::length(place[1])) * board.height_m;
    const Vec3 right = camera * Vec3(1, 0, 0);
    const Quat facing = board.upright ? glm::angleAxis(std::atan2(-right.z, right.x), Vec3(0, 1, 0)) : camera;
    const Vec2 middle = Vec2(0.5f - board.origin.x, board.origin.y - 0.5f) * size;
    return compose(Vec3(place[3]) + facing * Vec3(middle, 0), facing, Vec3(size, size.y));
}

class ParticleSystem final : public System {
public:
    explicit ParticleSystem(Scene& scene) : scene_(scene) {}

    Result<> step() override {
        for (auto [entity, emitter] : scene_.all<Particles>())
            emitter.stream.advance(emitter, scene_.world_matrix(entity));
        return {};
    }

    void shift(const Vec3& offset) override {
        for (auto [entity, emitter] : scene_.all<Particles>()) emitter.stream.shift(offset);
    }

    void extract(draw::Frame& frame, float blend) override {
        each_draw(scene_, draw::ParticleSpace::world, scene_.motion_blend(blend),
                  [&](EntityId, draw::ParticleDraw one) { frame.particles.push_back(std::move(one)); });
        const Quat camera = frame.camera ? frame.camera->rotation : Quat(1, 0, 0, 0);
        for (auto [entity, board] : scene_.all<Billboard>()) {
            if (!board.visible) continue;
            frame.meshes.push_back({.mesh = card_,
                                    .surface = std::make_shared<Surface>(surface_of(board, frame.seconds)),
                                    .matrix = matrix_of(board, scene_.world_matrix(entity, blend), camera),
                                    .casts_shadow = false,
                                    .entity = entity.value});
        }
    }

private:
    Scene& scene_;
    std::shared_ptr<Mesh> card_ = make_card();
};

}  // namespace

void add_particles(Scene& scene) {
    add_component<Particles>(scene, "particles");
    add_component<Billboard>(scene, "billboard");
    scene.add_system<ParticleSystem>(scene);
}

void draw_canvas_particles(const Scene& scene, draw::Painter& painter) {
    each_draw(scene, draw::ParticleSpace::canvas, 1, [&](EntityId entity, const draw::ParticleDraw& one) {
        draw::draw_particles(painter, one, scene.world_matrix(entity)[3].z);
    });
}

}  // namespace chamfer::scene
