#include "present/presentation.hpp"

#include "core/hash.hpp"
#include "core/log.hpp"
#include "present/framing.hpp"
#include "scene/asset_library.hpp"
#include "scene/camera.hpp"
#include "scene/camera_rig.hpp"
#include "scene/held.hpp"
#include "scene/look.hpp"
#include "scene/mesh_component.hpp"
#include "scene/models/model.hpp"
#include "scene/particles.hpp"
#include "scene/physics/body.hpp"
#include "scene/physics/layered.hpp"
#include "scene/sounds.hpp"
#include "voxel/world.hpp"

namespace chamfer::present {
namespace {

/// Gives the entity that the camera is inside, if any.
EntityId add_camera(const scene::Scene& scene, float blend, draw::Frame& frame) {
    const EntityId eye = active_camera(scene);
    if (!eye) return {};
    frame.camera = camera_of(scene, eye, blend);
    const std::optional<scene::RigView> view = scene.system<scene::CameraRigSystem>().view(eye, blend);
    if (!view) return {};
    frame.camera->position = view->eye.position;
    frame.camera->rotation = view->eye.rotation;
    return view->inside;
}

/// Somewhere among what there is to see.
Point place_of_contents(const scene::Scene& scene) {
    if (const voxel::CellBox cells = scene.world.edited_cells(); !cells.empty()) return (cells.min + cells.max) / 2;
    const auto first_of = [&](const auto& owners) { return scene.world_position(owners.front().entity); };
    if (const auto meshes = scene.all<scene::MeshComponent>(); !meshes.empty()) return first_of(meshes);
    if (const auto models = scene.all<scene::ModelComponent>(); !models.empty()) return first_of(models);
    if (const auto boards = scene.all<scene::Billboard>(); !boards.empty()) return first_of(boards);
    return {};
}

bool is_at_hidden_node(const scene::Scene& scene, EntityId entity) {
    const auto* attachment = scene.get<scene::Attachment>(entity);
    if (attachment == nullptr) return false;
    const auto* model = scene.get<scene::ModelComponent>(scene.info(entity)->parent);
    if (model == nullptr || !model->rig || model->looks.empty()) return false;
    const std::optional<int> joint = model->rig->skeleton.find(attachment->joint);
    return joint && !model->looks[*joint].visible;
}

void add_lights(const scene::Scene& scene, float blend, draw::Frame& frame) {
    for (auto [entity, light] : scene.all<draw::Light>()) {
        if (is_at_hidden_node(scene, entity)) continue;
        const Mat4 matrix = measured_from(frame.origin, scene.world_matrix(entity, blend));
        frame.lights.push_back({light, matrix[3], -matrix[2]});
    }
}

/// A rig's eye is found afresh for each frame, so what hangs on the camera is moved along to there.
void mark_held(const scene::Scene& scene, float blend, draw::Frame& frame) {
    std::set<std::uint64_t> held;
    std::vector<EntityId> family;
    const EntityId eye = active_camera(scene);
    for (auto [entity, own] : scene.all<scene::Held>()) {
        EntityId above = entity;
        while (above && above != eye) above = scene.info(above)->parent;
        if (own.active && above) family.push_back(entity);
    }
    if (family.empty()) return;
    for (std::size_t i = 0; i < family.size(); ++i)
        if (held.insert(family[i].value).second)
            std::ranges::copy(scene.info(family[i])->children, std::back_inserter(family));
    const auto matrix_of = [&](const draw::Camera& camera) {
        return glm::dmat4(compose(camera.position - frame.origin, camera.rotation, Vec3(1)));
    };
    const glm::dmat4 along = matrix_of(*frame.camera) * glm::inverse(matrix_of(camera_of(scene, eye, blend)));
    for (draw::MeshDraw& mesh : frame.meshes) {
        if (!held.contains(mesh.entity)) continue;
        mesh.matrix = along * glm::dmat4(mesh.matrix);
        mesh.casts_shadow = false;
        mesh.is_held = true;
    }
}

void add_outlines(const scene::BodySystem& bodies, draw::Frame& frame) {
    if (!bodies.draws_shapes) return;
    for (const physics::OutlineEdge& edge : bodies.space.outlines())
        frame.lines.push_back({edge.from - frame.origin, edge.to - frame.origin, scene::colour_of_outline(edge), true});
}

}  // namespace

draw::Frame Presentation::scene_frame(float blend, const std::optional<Point>& origin) {
    fonts.fill(simulation_.painter, !simulation_.run.is_live);
    const scene::Scene& scene = simulation_.scene;
    draw::Frame frame{
        .seconds = std::max(0.0, static_cast<double>(scene.steps() - 1) + scene.motion_blend(blend)) / steps_per_second,
        .environment = scene.look().environment,
        .terrain = {scene.shared_world, block_files_.of(scene.world.materials(), scene.assets)},
        .graphics = scene.look().graphics,
        .post = scene.look().post};
    const EntityId hidden = add_camera(scene, blend, frame);
    frame.shot = mix(active_camera(scene).value, hidden.value);
    frame.origin = origin ? *origin : origin_near(frame.camera ? frame.camera->position : place_of_contents(scene));
    frame.particles = particles_in_world(scene, blend, frame.origin);
    add_meshes(scene, stock_, blend, frame);
    loose_blocks_.add(scene, blend, frame);
    add_models(scene, hidden, blend, frame);
    add_billboards(scene, stock_, blend, frame);
    mark_held(scene, blend, frame);
    add_lights(scene, blend, frame);
    scene.assets.for_each([&](const Object& asset) {
        if (const auto* shader = dynamic_cast<const Shader*>(&asset)) frame.shaders.push_back(shader->code);
    });
    add_outlines(scene.system<scene::BodySystem>(), frame);
    return frame;
}

draw::Frame Presentation::frame(float blend, const std::optional<Point>& origin) {
    draw::Frame frame = scene_frame(blend, origin);
    frame.canvas = &simulation_.painter.canvas;
    if (frame.camera) return frame;
    if (const Bounds contents = bounds_of_contents(frame); !contents.empty()) {
        frame.camera = camera_framing(contents);
        frame.camera->position += frame.origin;
    }
    return frame;
}

void Presentation::play_sound() {
    const audio::Mixer& mixer = simulation_.scene.system<scene::SoundSystem>().mixer;
    // Opened only when needed, so that a silent game starts sooner and says nothing of a missing device.
    if (simulation_.run.is_live && !mixer.voices().empty() && !std::exchange(has_sought_speakers_, true)) {
        auto opened = Output::open();
        if (!opened) log::warning("{}, so the game is silent", opened.error().cause);
        speakers_ = std::move(opened).value_or(nullptr);
    }
    if (speakers_) speakers_->follow(mixer);
}

}  // namespace chamfer::present
