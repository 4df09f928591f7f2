#pragma once

#include <deque>

#include "assets/texture.hpp"
#include "draw/curves.hpp"

namespace chamfer::draw {

enum class ParticleSpace { world, canvas, world2d };
constexpr auto choices(ParticleSpace) {
    return std::array{"world", "canvas", "world2d"};
}

/// Lengths are metres in the world, and pixels in 2D, where y runs down and z is ignored.
struct ParticleStyle {
    ParticleSpace space = ParticleSpace::world;
    float rate = 20;
    int burst = 0;
    bool emitting = true;
    bool prewarm = false;
    int seed = 0;
    float lifetime = 1.5f;
    float variation = 0.3f;

    Vec3 area{0};
    Vec3 velocity{0, 1, 0};
    float spread = 0.5f;
    Vec3 gravity{0};
    float drag = 0;
    float sway = 0;
    Angle spin;

    float size = 0.2f;
    std::optional<float> end_size;
    Color color;
    std::optional<Color> end_color;
    std::shared_ptr<Texture> texture;
    int frames = 1;
    bool additive = false;
    bool lit = false;
    float glow = 1;

    Curve size_curve, speed_curve;
    Gradient gradient;

    static constexpr auto fields() {
        using P = ParticleStyle;
        constexpr FieldOptions length{.min = 0, .max = 1e5}, vector{.min = -1e5, .max = 1e5};
        return std::tuple{
            Field{"space", &P::space, "The 3D world, in metres; or in pixels, the screen or what camera2d sees."},
            Field{"rate", &P::rate, "Particles a second.", {.min = 0, .max = 100000}},
            Field{"burst", &P::burst, "Particles at the start.", {.min = 0, .max = 100000}},
            Field{"emitting", &P::emitting, "Off makes no more, and lets the others live on."},
            Field{"prewarm", &P::prewarm, "Starts as if it had been emitting for a lifetime."},
            Field{"seed", &P::seed, "Another seed gives other particles."},
            Field{"lifetime", &P::lifetime, "How long one lasts at most.", {.min = 0.01, .max = 120, .unit = "s"}},
            Field{"variation",
                  &P::variation,
                  "The share by which a life or a size may fall short.",
                  {.min = 0, .max = 1}},
            Field{"area", &P::area, "The size of the box that they start in.", length},
            Field{"velocity", &P::velocity, "At the start, in the entity's own axes.", vector},
            Field{"spread", &P::spread, "The most speed that is added in a random direction.", length},
            Field{"gravity", &P::gravity, "Their acceleration.", vector},
            Field{"drag", &P::drag, "How fast they slow down, per second.", {.min = 0, .max = 100}},
            Field{"speed_curve", &P::speed_curve, "Multiplies how fast they follow their path, over a life."},
            Field{"sway", &P::sway, "How far they wander from their path.", length},
            Field{"spin", &P::spin, "The most that one turns in a second."},
            Field{"size", &P::size, "Their height at the start.", length},
            Field{"end_size", &P::end_size, "Their height at the end; by default the same.", length},
            Field{"size_curve", &P::size_curve, "Multiplies `size` over a life, in place of `end_size`."},
            Field{"color", &P::color, "At the start."},
            Field{"end_color", &P::end_color, "At the end; by default they fade out."},
            Field{"gradient", &P::gradient, "Their colours over a life, in place of `color` and `end_color`."},
            Field{"texture", &P::texture, "By default a soft dot."},
            Field{"frames",
                  &P::frames,
                  "Pictures side by side in the texture, played over a life.",
                  {.min = 1, .max = 256}},
            Field{"additive", &P::additive, "Adds their light, as fire does, instead of covering."},
            Field{"lit", &P::lit, "In the world: whether daylight and block light fall on them."},
            Field{"glow",
                  &P::glow,
                  "In the world: multiplies their light. Above 1 they bloom.",
                  {.min = 0, .max = 1000}}};
    }
};

/// With its style, this is all that the GPU needs to work out where a particle is and how it looks.
struct Particle {
    Vec3 origin;
    float age;
    Vec3 velocity;
    float number;
};

inline constexpr std::size_t max_live_particles = 250'000;

/// Where and when one emitter has made its particles. Nothing is kept for any single one.
class ParticleStream {
public:
    /// One step, at the end of which the emitter is at `place`.
    void advance(const ParticleStyle& style, const WorldMatrix& place);
    /// They start with the next step.
    void emit(int count);
    void shift(const Vec3& offset);

    /// Oldest first, `blend` of the way through the latest step. Some may have outlived their shorter lives. They
    /// are measured from `origin`.
    [[nodiscard]] std::vector<Particle> alive(const ParticleStyle& style, const WorldMatrix& place, float blend,
                                              const Point& origin = {}) const;

private:
    /// Particles made evenly over some time, along a line.
    struct Batch {
        double start = 0, length = 0;  ///< In steps.
        Point from{0}, to{0};
        Vec3 velocity{0};
        std::uint32_t first = 0, count = 0;
    };
    void start(const ParticleStyle& style, const WorldMatrix& place);
    void add(Batch batch);

    std::deque<Batch> batches_;
    std::optional<Point> position_;
    double steps_ = 0, owed_ = 0;
    std::uint32_t made_ = 0, waiting_ = 0;
    std::size_t live_ = 0;
};

/// As shaders/particle.glsl reads it.
struct ParticleValues {
    Vec4 color, end_color;
    Vec3 area;
    float spread;
    Vec3 gravity;
    float drag;
    float lifetime, variation, size, end_size;
    float spin, sway, frames, aspect;
    std::uint32_t seed;
    float covers, textured, lit;
    std::int32_t size_keys, speed_keys, stops;
    float largest;
    std::array<Vec4, max_curve_keys> curves;  ///< A key of the size's, then one of the speed's.
    std::array<Vec4, max_curve_keys> stop_colors;
    std::array<float, max_curve_keys> stop_places;
};
ParticleValues values_of(const ParticleStyle& style, std::uint64_t salt);

struct ParticleDraw {
    ParticleValues values;
    std::shared_ptr<Texture> texture;
    std::vector<Particle> particles;
    Bounds bounds;
};
/// `salt` tells emitters with one seed apart.
ParticleDraw particle_draw(const ParticleStyle& style, std::uint64_t salt, std::vector<Particle> particles);

class Painter;
void draw_particles(Painter& painter, const ParticleDraw& draw, float z);

}  // namespace chamfer::draw
