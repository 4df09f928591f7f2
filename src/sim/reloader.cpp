#include "sim/reloader.hpp"

#include "core/log.hpp"
#include "scene/loading.hpp"
#include "scene/scene_patch.hpp"

namespace chamfer::sim {

Reloader::Reloader(Simulation& game, bool watches_scene) : game_(game) {
    if (game.project.viewed_file.empty()) settings_.add(game.project.settings_file());
    if (watches_scene && !game.project.settings.scene.empty()) std::ignore = reload_scene();
}

Reloader::Reloader(Session& session, bool watches_scene) : Reloader(session.game(), watches_scene) {
    if (&session.truth() != &game_) of_server_ = std::make_unique<Reloader>(session.truth(), watches_scene);
}

Result<> Reloader::reload_scene() {
    const FileWatch::Recording recording(scene_files_);
    const std::string file = game_.assets.path_of(game_.project.settings.scene);
    Value fresh = TRY(scene::with_prefab_roots(game_.assets, TRY(scene::read_scene_file(file))));
    if (!scene_.is_null()) TRY(scene::patch_scene(game_.scene, scene_, fresh, file));
    scene_ = std::move(fresh);
    return {};
}

Result<> Reloader::reload_settings() {
    const std::string title = game_.project.settings.title;
    TRY(game_.project.read_settings());
    // Otherwise a title that the game has set itself stays.
    if (game_.project.settings.title != title) game_.status.title = game_.project.settings.title;
    return game_.apply_settings();
}

bool Reloader::poll() {
    const auto now = std::chrono::steady_clock::now();
    if (now < next_poll_) return false;
    next_poll_ = now + std::chrono::milliseconds(250);
    return reload_changed();
}

std::map<std::string, Result<>> Reloader::reload_each() {
    std::map<std::string, Result<>> outcomes = game_.assets.reload_changed();
    if (!outcomes.empty()) game_.scene.announce_reload();
    outcomes.merge(game_.host.reload_changed());
    if (game_.material_files.take_change()) outcomes["materials.json"] = game_.load_materials();
    if (settings_.take_change()) outcomes["game.json"] = reload_settings();
    if (scene_files_.take_change()) outcomes[game_.project.settings.scene] = reload_scene();
    return outcomes;
}

bool Reloader::reload_changed() {
    std::map<std::string, Result<>> outcomes = reload_each();
    if (of_server_)
        for (auto& [name, outcome] : of_server_->reload_each())
            if (Result<>& own = outcomes[name]) own = std::move(outcome);

    bool any_loaded = false;
    for (const auto& [name, outcome] : outcomes) {
        if (outcome) {
            log::info("reloaded {}", name);
            faults_.erase(name);
            any_loaded = true;
        } else {
            log::error("{}", outcome.error().message());
            faults_[name] = outcome.error();
        }
    }
    return any_loaded;
}

}  // namespace chamfer::sim
