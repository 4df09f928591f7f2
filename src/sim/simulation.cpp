#include "sim/simulation.hpp"

#include <bit>

#include "core/hash.hpp"
#include "core/log.hpp"
#include "import/font.hpp"
#include "reflect/type_of.hpp"
#include "scene/level.hpp"
#include "scene/life_system.hpp"
#include "scene/loading.hpp"
#include "scene/materials.hpp"
#include "scene/persistence.hpp"
#include "voxel/life/life.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::sim {
namespace {

script::RunInfo with_project(script::RunInfo run, const Project& project) {
    run.folder = project.code_folder;
    run.file = project.viewed_file;
    return run;
}

/// By the materials' names, since their ids are the engine's own business. A large box is sampled.
std::uint64_t hash_cells(const voxel::World& world, const voxel::CellBox& box, std::uint64_t hash) {
    const IVec3 stride = box.size() / 8 + 1;
    voxel::CellBox{IVec3(0), (box.size() - 1) / stride}.each([&](const IVec3& sample) {
        const IVec3 at = box.min + sample * stride;
        const scene::NamedCell cell = scene::name_cell(world, world.get(at));
        hash = hash_text(fmt::format("{} {} {} {} {} {}", at.x, at.y, at.z, cell.a, cell.b, cell.rotation), hash);
        if (!cell.is_plain())
            hash = hash_text(fmt::format("{} {} {}", std::to_underlying(cell.shape), cell.state, cell.state_b), hash);
    });
    return hash;
}

}  // namespace

Simulation::Simulation(Jobs& jobs, Project opened, script::RunInfo info)
    : project(std::move(opened)),
      run(with_project(std::move(info), project)),
      status{.title = project.settings.title},
      assets(project.folder),
      scene(jobs, assets, {input, painter, status}, run.seed),
      host({run, status, scene, input, painter}) {
    if (project.viewed_asset) assets.adopt(project.viewed_file, project.viewed_asset, project.viewed_files);
    painter.load_default_font = []() -> Result<std::shared_ptr<Font>> {
        return std::make_shared<Font>(TRY(importer::read_font(bundled_path("fonts/DejaVuSans.ttf"))));
    };
}

Simulation::~Simulation() = default;

Result<> Simulation::apply_settings() {
    const std::string file = project.settings_file();
    painter.canvas.scaling = project.settings.scaling;
    std::vector<std::string> names = type_of<Settings>().field_names();
    std::vector<UnknownField> unknown;
    Reader reader({.file = file, .load = assets.loader(), .unknown = &unknown});
    for (const script::Property& setting : host.api.settings.properties) {
        const FieldInfo& field = setting.holder.fields.front();
        names.emplace_back(field.name);
        if (project.other_settings[field.name].is_null()) continue;
        TRY(reader.read_field(field, project.other_settings[field.name], setting.variable));
        if (setting.on_change) TRY(in_file(file, setting.on_change()));
    }
    for (const auto& [key, value] : project.other_settings.table())
        if (!std::ranges::contains(names, key))
            log::warning("{}: {}: there is no such field; {}", file, key, suggest(key, names));
    for (const UnknownField& field : unknown) log::warning("{}", field.report.message());
    return {};
}

Result<> Simulation::load_materials() {
    const FileWatch::Recording recording(material_files);
    TRY(scene::load_materials(scene));
    mods = project.settings.mods ? TRY(read_mods(project.folder, *project.settings.mods)) : std::vector<Mod>();
    if (project.settings.mods) material_files.add(project.folder / mods_folder);
    for (const Mod& mod : mods) TRY(load_mod_materials(scene, mod, mods));
    return project.settings.mods && host.has_started() ? host.set_mods(describe_mods(mods)) : Result<>();
}

Result<> Simulation::start(const Drafts& drafts) {
    TRY(host.start());
    TRY(load_materials());
    if (drafts.define_materials) TRY(drafts.define_materials());
    TRY(host.run_main(project.main_file));
    return host.run_mods();
}

Result<> Simulation::load(IVec2 screen, const Drafts& drafts) {
    painter.canvas.size = screen;
    input.advance({.screen = screen});
    painter.begin();
    TRY(apply_settings());
    scene.system<scene::PersistenceSystem>().begin();
    TRY(start(drafts));

    const std::string file = assets.path_of(project.settings.scene);
    const bool reads_scene = drafts.first_scene.is_null() && !project.settings.scene.empty();
    const Value contents = reads_scene ? TRY(scene::read_scene_file(file)) : drafts.first_scene;
    if (!contents.is_null()) TRY(scene::load_scene(scene, contents, file, scene::Loading::add_without_blocks));
    TRY(host.load());
    // The blocks wait for game.load, which may choose the world and the generator that they go over.
    TRY(scene::apply_blocks(scene, contents, file));
    TRY(scene.system<scene::PersistenceSystem>().end_loading());
    TRY(scene.world.take_fault());
    return end_step();
}

Result<> Simulation::step(input::Snapshot snapshot) {
    is_mid_step_ = true;
    painter.canvas.size = glm::max(snapshot.screen, 1);
    input.advance(std::move(snapshot));
    status.time = static_cast<double>(++status.frame) / steps_per_second;
    painter.begin(static_cast<double>(scene.steps() + (scene.paused ? 0 : 1)) / steps_per_second);
    TRY(scene.begin_step());
    TRY(host.update());
    TRY(scene.step());
    TRY(host.deliver_events());
    assets.end_step();
    painter.canvas.seconds = scene.seconds;  // The update may have paused it, or let it go on.
    return end_step();
}

Result<> Simulation::end_step() {
    TRY(draw());
    has_loaded_ = true;
    is_mid_step_ = false;
    return autosave_.end_step(status.frame);
}

Result<> Simulation::draw() {
    TRY(host.draw());
    TRY(scene.paint());
    TRY(painter.finish());
    if (!run.is_drawn) painter.canvas.offscreen.clear();
    return {};
}

Result<> Simulation::save_world_if(bool is_needed) {
    voxel::WorldFile& file = scene.world_file;
    if (!file.is_open()) return {};
    if (is_needed) return file.save();
    if (has_loaded_ && file.has_unsaved_edits())
        log::warning("after the error the world stays as it was last saved, so that no step is saved by halves");
    return {};
}

Result<> Simulation::close() {
    const auto keeps_all_in_world = [this] {
        return status.saves.keeps_all_in_world || scene.system<scene::PersistenceSystem>().is_used() ||
               scene.system<scene::LifeSystem>().life().is_used() || host.uses_world_state();
    };
    if ((is_mid_step_ || !has_loaded_) && scene.world_file.is_open() && keeps_all_in_world())
        return save_world_if(false);
    // A game that has not loaded would write its defaults over the player's saves.
    if (!has_loaded_) return save_world_if(autosave_.is_behind());
    if (is_mid_step_ && !(scene.world_file.is_open() && autosave_.must_catch_up(TRY(host.has_close()))))
        return save_world_if(false);
    const Result<> closed = host.close();
    TRY(save_world_if(closed || (autosave_.must_catch_up(true) && !keeps_all_in_world())));
    return closed;
}

IVec2 Simulation::size_for(IVec2 output) const {
    const float scale =
        project.settings.scaling == draw::Scaling::pixel ? std::max(std::floor(output_scale), 1.0f) : output_scale;
    return project.settings.size.value_or(glm::max(IVec2(Vec2(output) / scale + 0.01f), 1));
}

IVec2 Simulation::fit_to(IVec2 output) {
    const IVec2 size = size_for(output);
    const bool is_enlarged = project.settings.scaling == draw::Scaling::pixel;
    const IVec2 drawn = is_enlarged ? size : draw::place(size, project.settings.scaling, output).size;
    painter.density = static_cast<float>(std::max(drawn.y, 1)) / static_cast<float>(size.y);
    return size;
}

Vec2 Simulation::to_game_units(Vec2 pixel, IVec2 output) const {
    const IVec2 size = size_for(output);
    const draw::Placement placed = draw::place(size, project.settings.scaling, output);
    return (pixel - Vec2(placed.corner)) * Vec2(size) / Vec2(glm::max(placed.size, 1));
}

Vec2 Simulation::to_output(Vec2 point, IVec2 output) const {
    const IVec2 size = size_for(output);
    const draw::Placement placed = draw::place(size, project.settings.scaling, output);
    return Vec2(placed.corner) + point * Vec2(placed.size) / Vec2(size);
}

Result<std::uint64_t> Simulation::checksum() {
    std::uint64_t hash = TRY(host.checksum());
    for (auto [entity, transform] : scene.all<scene::Transform>()) {
        const Vec3 at = transform.position - origin_near(transform.position);
        const Quat& turn = transform.rotation.quat();
        hash = mix(hash, entity.value);
        if (const IVec3 origin = origin_near(transform.position); origin != IVec3(0))
            hash = mix(hash, voxel::PositionHash()(origin));
        for (const float part : {at.x, at.y, at.z, turn.x, turn.y, turn.z, turn.w})
            hash = mix(hash, std::bit_cast<std::uint32_t>(part));
    }
    const voxel::WorldChanges changes = scene.world.journal().changes_since(checked_revision_);
    checked_revision_ = changes.revision;
    for (const voxel::CellBox& box : changes.boxes) hash = hash_cells(scene.world, box, hash);
    return hash;
}

}  // namespace chamfer::sim
