#include "scene/add_component.hpp"
#include "scene/camera.hpp"
#include "scene/mesh_component.hpp"
#include "scene/script_component.hpp"
#include "scene/view_system.hpp"

namespace chamfer::scene {
namespace {

class MeshSystem final : public System {
public:
    explicit MeshSystem(Scene& scene) : scene_(scene) {}

    void extract(draw::Frame& frame, float blend) override {
        std::shared_ptr<const Surface> surface;
        const std::vector<Owned<MeshComponent>> meshes = scene_.all<MeshComponent>();
        frame.meshes.reserve(frame.meshes.size() + meshes.size());
        for (auto [entity, mesh] : meshes) {
            if (!mesh.visible) continue;
            if (!surface || *surface != static_cast<const Surface&>(mesh)) surface = std::make_shared<Surface>(mesh);
            frame.meshes.push_back({.mesh = mesh.source ? mesh.source : shapes_[std::to_underlying(mesh.shape)],
                                    .surface = surface,
                                    .matrix = scene_.world_matrix(entity, blend),
                                    .casts_shadow = mesh.casts_shadow,
                                    .entity = entity.value});
        }
    }

private:
    Scene& scene_;
    std::array<std::shared_ptr<Mesh>, 3> shapes_{std::make_shared<Mesh>(make_quad()),
                                                 std::make_shared<Mesh>(make_cube()),
                                                 std::make_shared<Mesh>(make_sphere())};
};

}  // namespace

void add_basics(Scene& scene) {
    add_component<Transform>(scene, "transform");
    add_component<Script>(scene, "script");
    add_component<Camera>(scene, "camera");
    add_component<MeshComponent>(scene, "mesh");
    scene.add_system<ViewSystem>(scene);
    scene.add_system<MeshSystem>(scene);
}

}  // namespace chamfer::scene
