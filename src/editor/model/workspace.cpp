#include "editor/model/workspace.hpp"

#include "core/log.hpp"
#include "core/memory.hpp"
#include "editor/model/game_files.hpp"
#include "reflect/json.hpp"
#include "scene/scene_file.hpp"

namespace chamfer::editor {
namespace {

/// A game that cannot run yet is opened all the same, since this is where it gets mended.
Result<sim::Project> project_to_edit(const Path& game) {
    const bool names_part = game.filename() == "main.lua" || game.filename() == settings_file;
    const Path folder = !names_part ? game : game.has_parent_path() ? game.parent_path() : ".";
    if (is_folder(folder) && list_files(folder).empty())
        TRY(write_file(folder / "main.lua", "-- The game's own code: define game.load, game.update or game.draw.\n"));
    Result<sim::Project> opened = sim::Project::open(game);
    if (opened || !is_file(folder / "main.lua")) return opened;
    sim::Project project{.folder = folder, .code_folder = folder};
    if (!project.read_settings())
        project.settings.scene = read_json(project.settings_file()).value_or(Value())["scene"].text();
    return project;
}

}  // namespace

Workspace::Workspace(Documents opened, Recovery copy, StageSetup setup, bool has_sound)
    : documents(std::move(opened)), recovery(std::move(copy)), setup_(std::move(setup)), has_sound_(has_sound) {}

Result<std::unique_ptr<Workspace>> Workspace::open(Jobs& jobs, const Path& game, const WorkspaceOptions& options) {
    sim::Project project = TRY(project_to_edit(game));
    if (!project.viewed_file.empty())
        return fail({.file = game, .cause = "this is an asset, not a game", .remedy = "name a game's folder"});
    const std::string& named = options.scene_file.empty() ? project.settings.scene : options.scene_file;
    const std::string scene_file = named.empty() ? "main.scene.json" : resolve_path({}, named);
    Documents documents = TRY(Documents::open(project.folder, scene_file));
    Recovery recovery(options.recovery_store, project.folder, scene_file);
    StageSetup setup{jobs,
                     std::move(project),
                     {.seed = options.seed,
                      .throwaway_saves = true,
                      .is_drawn = true,
                      .extend = options.extend,
                      .print = options.print,
                      .serves_only = true}};
    std::unique_ptr<Workspace> workspace(
        new Workspace(std::move(documents), std::move(recovery), std::move(setup), options.has_sound));
    workspace->last_ids_ = options.last_ids;
    TRY(workspace->load_edited());
    return workspace;
}

void Workspace::report(const std::string& subject, const Result<>& outcome) {
    if (outcome) {
        faults_.erase(subject);
    } else if (const std::string message = outcome.error().message();
               std::exchange(faults_[subject], message) != message) {
        log::error("{}", message);
    }
}

Result<> Workspace::load_edited() {
    report(settings_file, setup_.project.read_settings());
    FileWatch files;
    Result<std::unique_ptr<Stage>> loaded = [&] {
        const FileWatch::Recording recording(files);
        return Stage::load(setup_, documents);
    }();
    report("loading", loaded ? Result<>() : fail(loaded.error()));
    read_by_failed_load_ = loaded ? FileWatch() : std::move(files);
    edited_ = loaded ? *std::move(loaded) : TRY(Stage::salvage(setup_, documents));
    faults_.erase("editing");
    faults_.erase("drawing");
    is_out_of_step_ = false;
    followed_land_ = (**documents.get(settings_file))["land"];
    touch();
    return {};
}

void Workspace::reload_level() {
    sync();
    if (const Result<> loaded = load_edited(); !loaded) log::error("{}", loaded.error().message());
}

std::optional<std::size_t> Workspace::index_of(EntityId entity) {
    if (std::exchange(indexed_revision_, documents.revision()) != documents.revision()) {
        const Value::List& entities = documents.scene()["entities"].list();
        // Most edits move no entity, and a drag makes one for each that is selected.
        const auto known = indices_.find(entity);
        if (known != indices_.end() && known->second < entities.size() &&
            scene::id_of(entities[known->second]) == entity) {
            indexed_revision_ = 0;
            return known->second;
        }
        indices_.clear();
        for (std::size_t i = 0; i < entities.size(); ++i) indices_[scene::id_of(entities[i])] = i;
    }
    const auto found = indices_.find(entity);
    return found != indices_.end() ? std::optional(found->second) : std::nullopt;
}

const Value& Workspace::written(EntityId entity) {
    return documents.scene()["entities"].at(index_of(entity).value_or(SIZE_MAX));
}

EntityId Workspace::new_id(const std::string& file) {
    const std::string& name = file.empty() ? documents.scene_file() : file;
    std::uint64_t& last = (*last_ids_)[setup_.project.folder / name];
    last = std::max(last, highest_id(**documents.get(name))) + 1;
    return {last};
}

void Workspace::sync() {
    const auto cells = documents.take_changed_cells();
    const bool has_changed = std::exchange(followed_revision_, documents.revision()) != documents.revision();
    if (!has_changed && cells.empty()) return;
    Result<> outcome;
    for (Stage* stage : {played_.get(), edited_.get()}) {
        if (stage == nullptr || stage->session().has_replay()) continue;
        const Result<> followed = has_changed ? stage->follow(documents) : Result<>();
        const Result<> shown = stage->show_cells(documents.level(), cells);
        if (outcome) outcome = followed ? shown : followed;
    }
    report("editing", outcome);
    // Chunks that were made by the old land stay if they have blocks in them, or if no other land replaces them.
    if (const Value& land = (**documents.get(settings_file))["land"]; land != followed_land_) {
        followed_land_ = land;
        is_out_of_step_ |= land.is_null() || documents.level().size() > 0;
    }
    // After a fault the live scene is unreliable, and it may be this edit that mends a scene that did not load.
    is_out_of_step_ |= !outcome || (has_changed && faults_.contains("loading")) ||
                       std::ranges::contains(cells, no_cell, [](const auto& cell) { return cell.second; });
    std::erase_if(selection, [&](EntityId entity) { return !scene().exists(entity) && !is_editable(entity); });
    if (!is_editable(opened_prefab)) opened_prefab = {};
    touch();
}

void Workspace::finish_gesture() {
    documents.history.finish_step();
    sync();
    if (is_out_of_step_ && !played_) reload_level();
}

void Workspace::redraw(const draw::Affine& view) {
    report("drawing", edited_->redraw(view));
}

void Workspace::undo() {
    finish_gesture();
    if (can_undo()) documents.undo();
    finish_gesture();
}

void Workspace::redo() {
    documents.redo();
    finish_gesture();
}

void Workspace::abandon_gesture() {
    if (!documents.history.is_step_open()) return;
    const std::size_t steps = documents.history.done().size();
    documents.history.finish_step();
    if (documents.history.done().size() < steps) return;
    undo();
    documents.history.forget_undone();
}

Result<> Workspace::save() {
    const Result<> saved = documents.save();
    report("saving", saved);
    return saved ? recovery.keep(documents) : saved;
}

Result<> Workspace::save_as(const std::string& file) {
    TRY(check_new_name(setup_.project.folder, file));
    finish_gesture();
    documents.rename_scene(file);
    renew_recovery();
    reload_level();
    return save();
}

void Workspace::follow(const Move& move) {
    documents.follow(move);
    // The live scene still has the old names, so it cannot be patched.
    followed_revision_ = documents.revision();
    std::erase_if(selection, [&](EntityId entity) { return !index_of(entity); });
    opened_prefab = {};
    renew_recovery();
    reload_level();
}

void Workspace::renew_recovery() {
    if (recovery.is_waiting()) return;
    report("recovery", recovery.discard());
    recovery = Recovery(recovery.file().parent_path(), setup_.project.folder, documents.scene_file());
}

void Workspace::reload_changed() {
    for (const auto& [file, outcome] : documents.reload_changed()) {
        report(file, outcome);
        // Some of the settings count only while the game loads.
        is_out_of_step_ |= outcome && file != documents.scene_file() && file != materials_file;
    }
    is_out_of_step_ |= read_by_failed_load_.take_change();
    if (replay_file_.empty() && stage().reload_changed()) {
        faults_.erase("playing");
        touch();
    }
    if (!documents.history.is_step_open()) finish_gesture();
}

std::vector<std::string> Workspace::faults() const {
    std::vector<std::string> messages = faults_ | std::views::values | std::ranges::to<std::vector>();
    for (const auto& [file, fault] : stage().reloader().faults())
        if (!std::ranges::contains(messages, fault.message())) messages.push_back(fault.message());
    return messages;
}

StageSetup Workspace::setup_for_play(IVec2 screen) const {
    StageSetup setup = setup_;
    setup.screen = screen;
    setup.session.is_live = has_sound_;
    setup.session.serves_only = false;
    return setup;
}

Result<> Workspace::play(IVec2 screen, bool has_guest) {
    if (played_) return {};
    finish_gesture();
    const StageSetup setup = setup_for_play(screen);
    std::unique_ptr<Stage> loaded = TRY(Stage::load(setup, documents));
    if (has_guest) TRY(loaded->admit_guest(setup));
    played_ = std::move(loaded);
    steps_before_play_ = documents.history.done().size();
    is_paused = false;
    touch();
    return {};
}

Result<> Workspace::check_is_first_scene(sim::Project& project) const {
    TRY(project.read_settings());
    const std::string& first = project.settings.scene;
    if (first.empty() || resolve_path({}, first) == documents.scene_file()) return {};
    return fail(fmt::format("a replay starts where the game does, in {}", first),
                "go to that scene's tab, or choose File > Start the game here");
}

Result<> Workspace::play_replay(const std::string& file) {
    if (played_ && !is_replaying()) return fail("the game is playing", "stop it first");
    finish_gesture();
    StageSetup setup = setup_;
    setup.session.replay = game().assets.path_of(file);
    TRY(check_is_first_scene(setup.project));
    played_ = TRY(Stage::from_files(setup));
    replay_file_ = file;
    steps_before_play_ = documents.history.done().size();
    faults_.erase("playing");
    is_paused = true;
    touch();
    return {};
}

Result<> Workspace::record_replay(IVec2 screen) {
    if (played_) return fail("the game is playing", "stop it first");
    finish_gesture();
    TRY(save());
    StageSetup setup = setup_for_play(screen);
    TRY(check_is_first_scene(setup.project));
    std::string file;
    for (int number = 1; file.empty() || is_file(setup.project.folder / file); ++number)
        file = fmt::format("replays/run-{}.replay", number);
    TRY(make_folder(setup.project.folder / "replays"));
    setup.session.record = setup.project.folder / file;
    played_ = TRY(Stage::from_files(setup));
    replay_file_ = file;
    is_recording_ = true;
    steps_before_play_ = documents.history.done().size();
    is_paused = false;
    touch();
    return {};
}

void Workspace::step(const input::Snapshot& input) {
    if (!replay_file_.empty() && (played_->session().is_over() || faults_.contains("playing"))) {
        is_paused = true;
        return;
    }
    sync();
    const Result<> stepped = played_->step(input);
    report("playing", stepped);
    is_paused |= !stepped;
    touch();
}

std::span<const Step> Workspace::tuned() const {
    return played_ ? std::span(documents.history.done()).subspan(steps_before_play_) : std::span<const Step>();
}

void Workspace::stop(bool keep_tuned) {
    if (!played_) return;
    documents.history.finish_step();
    if (!keep_tuned && can_undo()) {
        while (can_undo()) documents.undo();
        documents.history.forget_undone();
    }
    if (std::exchange(is_recording_, false))
        if (const Result<> written = played_->session().finish({}); !written)
            log::error("{}", written.error().message());
    replay_file_.clear();
    played_.reset();
    release_free_memory();
    faults_.erase("playing");
    std::erase_if(selection, [&](EntityId entity) { return !is_editable(entity); });
    finish_gesture();
    touch();
}

}  // namespace chamfer::editor
