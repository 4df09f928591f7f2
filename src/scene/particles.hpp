#pragma once

#include "assets/surface.hpp"
#include "draw/particles.hpp"
#include "scene/scene.hpp"

namespace chamfer::scene {

struct Particles : draw::ParticleStyle {
    draw::ParticleStream stream;

    void emit(int count) { stream.emit(count); }

    static constexpr std::string_view doc = "Emits particles, which stay where they are when it moves on.";
    static constexpr auto fields() {
        return std::tuple_cat(ParticleStyle::fields(),
                              std::tuple{Method{"emit", &Particles::emit, "count", "Makes this many more at once."}});
    }
};

struct Billboard {
    std::shared_ptr<Texture> texture;
    Color color;
    float height_m = 1;
    Vec2 origin{0.5f};
    bool upright = false;
    IVec2 grid{1};
    int frame = 1;
    float frames_per_second = 0;
    AlphaMode alpha = AlphaMode::cutout;
    bool lit = true;
    bool visible = true;

    static constexpr std::string_view doc = "A picture in the world that turns to face the camera.";
    static constexpr auto fields() {
        using B = Billboard;
        return std::tuple{
            Field{"texture", &B::texture, "The picture, or a grid of them."},
            Field{"color", &B::color, "Tints it."},
            Field{"height",
                  &B::height_m,
                  "The width follows from the picture's shape.",
                  {.min = 0, .max = 1e5, .unit = "m"}},
            Field{"origin", &B::origin, "The point that is at the entity: {0.5, 1} is the middle of the bottom edge."},
            Field{"upright", &B::upright, "Turns about Y alone, as a tree or a figure does."},
            Field{"grid", &B::grid, "Columns and rows of frames in the texture.", {.min = 1, .max = 4096}},
            Field{"frame", &B::frame, "Which is shown, in reading order from 1.", {.min = 1, .max = 1e8}},
            Field{"fps", &B::frames_per_second, "Plays all the frames in a loop.", {.min = 0, .max = 1000}},
            Field{"alpha", &B::alpha, "Whether alpha is ignored, cuts holes, or blends."},
            Field{"lit", &B::lit, "Whether light and shadow fall on it."},
            Field{"visible", &B::visible, "Whether it is drawn."}};
    }
};

class ParticleSystem final : public System {
public:
    explicit ParticleSystem(Scene& scene) : scene_(scene) {}

    Result<> step() override;
    /// Those whose space is in 2D. The entity's z is their z order.
    Result<> paint() override;
    void shift(const Vec3& offset) override;

private:
    Scene& scene_;
};

/// Those in the 3D world, `blend` of the way from the previous step to the latest.
std::vector<draw::ParticleDraw> particles_in_world(const Scene& scene, float blend, const Point& origin);

}  // namespace chamfer::scene
