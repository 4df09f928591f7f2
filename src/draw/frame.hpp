#pragma once

#include <map>

#include "draw/camera.hpp"
#include "draw/environment.hpp"
#include "draw/light.hpp"
#include "draw/particles.hpp"
#include "draw/post.hpp"

namespace chamfer {
struct Mesh;
struct Surface;
}  // namespace chamfer

namespace chamfer::voxel {
class World;
}

namespace chamfer::draw {

struct Canvas;

struct MeshDraw {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const Surface> surface;  ///< Null for the default one. Draws that are alike are instanced.
    Mat4 matrix{1};                          ///< To the frame, after skinning. It may mirror.
    Color tint;
    /// A range of Frame::joints, each from the mesh at rest to the posed mesh. Draws may share one.
    std::uint32_t first_joint = 0, joint_count = 0;
    /// A range of Frame::morph_weights.
    std::uint32_t first_morph = 0, morph_count = 0;
    bool casts_shadow = true;
    bool is_held = false;      ///< It is drawn in front of all that is not, and lit as the eye is.
    std::uint64_t entity = 0;  ///< Whose it is, for picking.
};

struct Line {
    Vec3 from{0}, to{0};
    Color color;
    bool on_top = false;  ///< Shows through whatever is in front of it.
};

struct LightDraw {
    Light light;
    Vec3 position{0};
    Vec3 direction{0, 0, -1};
};

/// The files that materials name, by their paths. One that could not be loaded is left out.
struct BlockAssets {
    std::map<std::string, std::shared_ptr<Texture>> textures;
    std::map<std::string, std::shared_ptr<Shader>> shaders;
};

struct Terrain {
    std::shared_ptr<const voxel::World> world;
    std::shared_ptr<const BlockAssets> assets;

    // Null if it is not among the assets.
    [[nodiscard]] std::shared_ptr<Texture> texture(const std::string& path) const {
        return assets && assets->textures.contains(path) ? assets->textures.at(path) : nullptr;
    }
    [[nodiscard]] std::shared_ptr<Shader> shader(const std::string& path) const {
        return assets && assets->shaders.contains(path) ? assets->shaders.at(path) : nullptr;
    }
};

/// All that one picture shows.
struct Frame {
    double seconds = 0;  ///< The game's time, which moves water, clouds and particles.

    /// What meshes, lights, particles and lines are measured from: see `origin_near`. The camera is in the world.
    Point origin{0};
    std::optional<Camera> camera;  ///< Without one, there is no 3D scene.
    /// If it is not that of the frame before, this one owes nothing to those before it, as after a cut in a film.
    std::uint64_t shot = 0;
    Environment environment;
    Terrain terrain;
    std::vector<MeshDraw> meshes;
    std::vector<Mat4> joints;
    std::vector<float> morph_weights;
    std::vector<LightDraw> lights;
    std::vector<ParticleDraw> particles;
    std::vector<Line> lines;

    Graphics graphics;
    /// Without one, a 3D scene gets its preset's and a 2D game none.
    std::optional<PostChain> post;
    std::optional<Grade> last_grade;  ///< On the finished picture, HUD and all.
    const Canvas* canvas = nullptr;   ///< What the game drew in 2D, its HUD included.
    /// Those that the game has loaded, so that the device can have them ready before they are used.
    std::vector<std::shared_ptr<const ShaderCode>> shaders;

    /// The camera, measured as the meshes are.
    [[nodiscard]] Camera eye() const {
        Camera moved = camera.value();
        moved.position -= origin;
        return moved;
    }
};

}  // namespace chamfer::draw
