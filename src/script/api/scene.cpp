// `scene`, an entity's methods, and meshes.
#include "assets/mesh.hpp"
#include "draw/painter.hpp"
#include "scene/asset_library.hpp"
#include "scene/camera.hpp"
#include "scene/loading.hpp"
#include "scene/look.hpp"
#include "script/bind.hpp"

namespace chamfer::script {
namespace {

using scene::Scene;

struct MeshVertex {
    Vec3 position;
    Vec2 uv;
    Vec3 normal;
    Color color;

    static constexpr auto fields() {
        return std::tuple{Field{"position", &MeshVertex::position, "In the mesh's own space.", {.required = true}},
                          Field{"uv", &MeshVertex::uv, "From the texture's top left, 0 to 1."},
                          Field{"normal", &MeshVertex::normal, "Without one, each triangle is flat."},
                          Field{"color", &MeshVertex::color, "Multiplies the surface's."}};
    }
};

struct MeshData {
    std::vector<MeshVertex> vertices;
    std::vector<std::uint32_t> indices;

    [[nodiscard]] Result<> check() const {
        if ((indices.empty() ? vertices.size() : indices.size()) % 3 != 0)
            return fail("the corners do not make whole triangles", "give three for each");
        for (const std::uint32_t index : indices)
            if (index < 1 || index > vertices.size())
                return fail(fmt::format("there is no vertex {}", index),
                            fmt::format("count from 1 to {}", vertices.size()));
        return {};
    }

    void fill(Mesh& mesh) const {
        mesh.vertices.clear();
        mesh.indices.clear();
        for (const MeshVertex& vertex : vertices)
            mesh.vertices.push_back({.position = vertex.position,
                                     .normal = vertex.normal,
                                     .uv = vertex.uv,
                                     .color = vertex.color.linear()});
        for (const std::uint32_t index : indices) mesh.indices.push_back(index - 1);
        mesh.finish();
    }

    static constexpr auto fields() {
        return std::tuple{Field{"vertices", &MeshData::vertices, "The corners.", {.required = true}},
                          Field{"indices", &MeshData::indices,
                                "Three for each triangle, anticlockwise, from 1. By default the vertices in order."}};
    }
};

/// A table of components; the name tells the language server which.
struct EntityTable {
    Value components;

    static constexpr std::string_view type_name = "Entity.Input";
    [[nodiscard]] const Value& written() const { return components; }
    static Result<EntityTable> from_written(Value value) { return EntityTable{std::move(value)}; }
};

Result<std::vector<EntityId>> load(Scene& scene, const Path& path, scene::Loading how) {
    return scene::load_scene(scene, TRY(scene::read_scene_file(path)), path.string(), how);
}

Result<std::vector<EntityId>> having(const Scene& scene, const std::optional<std::string>& component) {
    std::vector<EntityId> found;
    for (const auto& [entity, data] : TRY(scene.pool(component.value_or("transform")))->list()) found.push_back(entity);
    return found;
}

void bind_files(Module& module, Scene& scene, const RunInfo& run, SaveUse& use) {
    const auto save_path = [&](const std::string& name) {
        return resolve_inside(run.save_folder, name + ".scene.json");
    };
    module
        .function(
            "load", "path", "Replaces all entities with those of a scene file, and gives them.",
            [&](const std::string& path) { return load(scene, scene.assets.path_of(path), scene::Loading::replace); })
        .function("add", "path", "Adds the entities of a scene file, and gives them.",
                  [&](const std::string& path) { return load(scene, scene.assets.path_of(path), scene::Loading::add); })
        .function("save", "name", "Writes all entities to NAME.scene.json in the save folder.",
                  [&, save_path](const std::string& name) -> Result<> {
                      use.note_write();
                      return scene::save_scene(scene, TRY(save_path(name)));
                  })
        .function("restore", "name", "Replaces all entities with those saved under this name; false if there are none.",
                  [&, save_path](const std::string& name) -> Result<bool> {
                      use.has_used = true;
                      const Path path = TRY(save_path(name));
                      if (is_file(path)) TRY(load(scene, path, scene::Loading::restore));
                      return is_file(path);
                  });
}

void bind_cameras(Api& api, Scene& scene, const draw::Canvas& canvas) {
    const auto aspect = [&] { return static_cast<float>(canvas.size.x) / static_cast<float>(canvas.size.y); };
    api.methods_of<scene::Camera>()
        .function("ray", "self, x, y", "The origin and direction of the ray through a point of the picture.",
                  [&, aspect](EntityId entity, float x, float y) {
                      const auto ray = camera_of(scene, entity).ray_through(Vec2(x, y) / Vec2(canvas.size), aspect());
                      return std::tuple(ray.origin, ray.direction);
                  })
        .function("to_screen", "self, point", "Where a point is in the picture; nil if it is behind.",
                  [&, aspect](EntityId entity, Point point) {
                      return camera_of(scene, entity).to_screen(point, aspect()).transform([&](Vec2 share) {
                          return std::tuple(share.x * canvas.size.x, share.y * canvas.size.y);
                      });
                  });
}

}  // namespace

void bind_scene(Api& api, const Parts& parts) {
    Scene& scene = parts.scene;
    const auto unless_none = [](EntityId entity) { return entity ? std::optional(entity) : std::nullopt; };
    Module& module = api.module("scene", "The entities.");
    module
        .function("spawn", "entity",
                  "Makes an entity from a table of components, and perhaps a name, parent and prefab.",
                  [&](const EntityTable& entity) { return scene::spawn(scene, entity.components); })
        .function("find", "name", "The first entity with this name, or the one with this id.",
                  [&, unless_none](const std::variant<std::string, std::uint64_t>& name) {
                      if (const auto* text = std::get_if<std::string>(&name)) return unless_none(scene.named(*text));
                      const EntityId entity{std::get<std::uint64_t>(name)};
                      return unless_none(scene.exists(entity) ? entity : EntityId());
                  })
        .function("all", "component", "A list of the entities that have this component, or of all, oldest first.",
                  [&](const std::optional<std::string>& component) { return having(scene, component); })
        .declare("each", "fun(component?: string, action?: fun(entity: Entity, component: any)): fun(): Entity, any",
                 "Gives each entity that has this component, and the component: to a for loop, or to a function.")
        .function("clear", "", "Destroys every entity but the persistent ones of an open world.",
                  [&] { scene.clear(); })
        .property("paused", scene.paused,
                  "While it is true, physics, animation, particles, timers and entity scripts stand still.")
        .property("time", scene.seconds, "Seconds of play, without the pauses.", {.read_only = true})
        .property("environment", scene.look().environment, "The sun, the sky and the fog.");
    bind_files(module, scene, parts.run, parts.status.saves);
    bind_cameras(api, scene, parts.painter.canvas);

    api.entity
        .function("destroy", "self", "Removes it and its children.", [&](EntityId entity) { scene.destroy(entity); })
        .function("children", "self", "The entities whose parent it is.",
                  [&](EntityId entity) {
                      return scene.exists(entity) ? scene.info(entity)->children : std::vector<EntityId>();
                  })
        .function("world_position", "self", "Its position, through all its parents.",
                  [&](EntityId entity) { return scene.world_position(entity); })
        .function(
            "to_world", "self, point", "A point of its own space, in the world's.",
            [&](EntityId entity, Point point) { return Point(scene.world_matrix(entity) * glm::dvec4(point, 1)); });

    api.module("assets").function("mesh", "data", "Triangles for the `source` of a mesh component.",
                                  [](const MeshData& data) {
                                      auto mesh = std::make_shared<Mesh>();
                                      data.fill(*mesh);
                                      return mesh;
                                  });
    api.methods_of<Mesh>().function("set", "self, data", "Replaces its triangles.",
                                    [](Mesh& mesh, const MeshData& data) { data.fill(mesh); });
}

}  // namespace chamfer::script
