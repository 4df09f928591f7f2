#include "editor/model/stage.hpp"

#include "editor/model/materials.hpp"
#include "editor/model/prefabs.hpp"
#include "editor/model/types.hpp"
#include "scene/look.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_patch.hpp"
#include "voxel/world.hpp"

namespace chamfer::editor {
namespace {

Value scene_of(Value::List entities) {
    return Value::Table{{"entities", std::move(entities)}};
}

/// The engine reads prefabs from disk, so instances of those with unsaved changes bring their values along.
Value scene_to_load(Documents& documents) {
    Value contents = documents.written(documents.scene_file());
    const auto is_unsaved = [&](const PrefabRoot& root) { return documents.differs_from_disk(root.file); };
    for (Value& entity : *contents.entry("entities").get<Value::List>())
        if (std::ranges::any_of(prefab_chain(documents, entity), is_unsaved)) entity = with_prefabs(documents, entity);
    return contents;
}

}  // namespace

Result<> Stage::open(const StageSetup& setup, Documents& documents) {
    sim::Project project = setup.project;
    project.settings.scene = documents.scene_file();
    settings_ = *TRY(documents.get(settings_file));
    session_ = TRY(sim::Session::open(setup.jobs, std::move(project), setup.session));
    for (const script::Property& setting : game().host.api.settings.properties) {
        const FieldInfo& field = setting.holder.fields.front();
        default_settings_.entry(field.name) = field.type().write(setting.variable);
        game().project.other_settings.entry(field.name) = settings_[field.name];
    }
    truth().scene.destroy(TRY(truth().scene.create({last_document_id})));
    presentation_.emplace(game());
    if (runs_scripts_ && documents.get(materials_file)) materials_ = documents.on_disk(materials_file)["materials"];
    environment_ = documents.scene()["environment"];
    scene_ = resolved_scene(documents);
    reloader_.emplace(*session_, false);
    return {};
}

Result<std::unique_ptr<Stage>> Stage::load(const StageSetup& setup, Documents& documents) {
    auto stage = std::make_unique<Stage>();
    TRY(stage->open(setup, documents));
    TRY(stage->session_->load(setup.screen,
                              {scene_to_load(documents), [&] { return stage->follow_materials(documents); }}));
    stage->presentation_->play_sound();
    return stage;
}

Result<std::unique_ptr<Stage>> Stage::salvage(const StageSetup& setup, Documents& documents) {
    auto stage = std::make_unique<Stage>();
    stage->runs_scripts_ = false;
    TRY(stage->open(setup, documents));
    sim::Simulation& game = stage->game();
    // The first of these failures is the one that `load` has reported.
    std::ignore = game.apply_settings();
    game.painter.canvas.size = game.fit_to(setup.screen);
    game.painter.begin();
    std::ignore = game.start({.define_materials = [&] { return stage->follow_materials(documents); }});
    std::ignore = stage->follow_materials(documents);
    stage->environment_ = {};
    std::ignore = stage->follow_environment(documents.scene()["environment"]);
    std::ignore = scene::apply_blocks(game.scene, documents.written(documents.scene_file()), documents.scene_file());

    const Value::List& entities = stage->scene_["entities"].list();
    for (const Value& entity : entities) TRY(game.scene.create(scene::id_of(entity)));
    for (const Value& entity : entities) stage->add_what_works(entity);
    return stage;
}

void Stage::add_what_works(const Value& entity) const {
    const Value bare = Value::Table{{"id", entity["id"]}};
    for (const auto& [key, value] : entity.table()) {
        if (key == "prefab") continue;
        Value one_more = bare;
        one_more.entry(key) = value;
        std::ignore = scene::patch_scene(game().scene, scene_of(Value::List(1, bare)),
                                         scene_of(Value::List(1, one_more)), game().project.settings.scene);
    }
}

Value Stage::resolved_scene(Documents& documents) const {
    Value::List entities;
    for (const Value& entity : documents.scene()["entities"].list()) {
        entities.push_back(with_prefabs(documents, entity));
        for (const auto& pool : game().scene.pools())
            if (pool->declared && !runs_scripts_) entities.back().erase(pool->name);
    }
    return scene_of(std::move(entities));
}

const script::Property* Stage::setting(std::string_view key) const {
    for (const script::Property& setting : game().host.api.settings.properties)
        if (setting.holder.fields.front().name == key) return &setting;
    return nullptr;
}

Value Stage::script_fields(const std::string& source) {
    if (!truth().host.has_started() || broken_scripts_.contains(source)) return {};
    const Result<Value> fields = truth().host.script_fields(source);
    if (!fields) broken_scripts_.insert(source);
    return fields.value_or(Value());
}

Result<std::string> Stage::evaluate(const std::string& line) const {
    if (!game().host.has_started())
        return fail("Lua has not started", "mend the fault that stops the game from loading");
    return game().host.evaluate(line);
}

/// Field by field, so that what the game's Lua has set stays.
Result<> Stage::follow_environment(const Value& wanted) {
    const Value old = std::exchange(environment_, wanted);
    if (old == wanted) return {};
    const Value defaults = environment_type().default_value();
    Reader reader({.file = game().project.settings.scene, .place = "environment", .load = game().assets.loader()});
    for (const FieldInfo& field : environment_type().fields) {
        if (old[field.name] == wanted[field.name]) continue;
        const Value& source = wanted[field.name].is_null() ? defaults : wanted;
        TRY(reader.read_field(field, source[field.name], &truth().scene.look().environment));
    }
    return {};
}

Result<> Stage::follow_materials(Documents& documents) {
    const Value& wanted = (*TRY(documents.get(materials_file)))["materials"];
    if (wanted == materials_) return {};
    return define_materials(truth().scene.world, std::exchange(materials_, wanted), wanted);
}

Result<> Stage::follow_settings(const Value& wanted) {
    const Value old = std::exchange(settings_, wanted);
    Reader reader({.file = settings_file, .load = game().assets.loader()});
    for (const script::Property& setting : game().host.api.settings.properties) {
        const FieldInfo& field = setting.holder.fields.front();
        if (old[field.name] == wanted[field.name]) continue;
        const Value& source = wanted[field.name].is_null() ? default_settings_ : wanted;
        TRY(reader.read_field(field, source[field.name], setting.variable));
        if (setting.on_change) TRY(in_file(settings_file, setting.on_change()));
    }
    return {};
}

Result<> Stage::follow(Documents& documents) {
    const Value before = std::exchange(scene_, resolved_scene(documents));
    Result<> outcome = scene::patch_scene(truth().scene, before, scene_, documents.scene_file());
    for (const Result<>& next : {follow_environment(documents.scene()["environment"]), follow_materials(documents),
                                 follow_settings(*TRY(documents.get(settings_file)))})
        if (outcome) outcome = next;
    return outcome;
}

Result<> Stage::show_cells(const Level& level, std::span<const std::pair<IVec3, CellKind>> cells) const {
    voxel::World& world = truth().scene.world;
    for (auto first = cells.begin(), end = first; first != cells.end(); first = end) {
        // Boxes arrive row by row, backwards when they are undone.
        for (++end; end != cells.end() && end->second == first->second; ++end) {
            const IVec3 stride = end->first - (end - 1)->first;
            if (glm::abs(stride) != IVec3(1, 0, 0) || stride != (first + 1)->first - first->first) break;
        }
        if (first->second == no_cell) continue;
        const voxel::Cell cell = TRY(scene::resolve_cell(world, level.cell(first->second)));
        TRY(world.fill(voxel::CellBox::between(first->first, (end - 1)->first), cell));
    }
    return {};
}

Result<> Stage::redraw(const draw::Affine& view) const {
    sim::Simulation& running = game();
    running.painter.begin(running.scene.seconds);
    const Result<> drawn = running.painter.transformed(view, [&] {
        return runs_scripts_ ? running.host.draw().and_then([&] { return running.scene.paint(); }) : Result<>();
    });
    const Result<> finished = running.painter.finish();
    return drawn ? finished : drawn;
}

}  // namespace chamfer::editor
