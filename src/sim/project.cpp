#include "sim/project.hpp"

#include "core/system.hpp"
#include "core/text.hpp"
#include "import/formats.hpp"
#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::sim {
namespace {

std::string name_of_folder(const Path& folder) {
    std::error_code code;
    const std::string name = std::filesystem::canonical(folder, code).filename();
    return name.empty() ? "game" : name;
}

Result<Project> open_viewer(const Path& path) {
    if (!is_file(path)) TRY(read_bytes(path));
    const importer::Format* format = importer::format_of(path);
    if (format == nullptr || format->viewer.empty())
        return fail({.file = path,
                     .cause = "Chamfer cannot show this kind of file",
                     .remedy = "name a game's folder, or an image, .vox, map, model or sound"});
    Project project{.folder = path.parent_path(),
                    .code_folder = bundled_path("data/viewers"),
                    .main_file = fmt::format("{}.lua", format->viewer),
                    .viewed_file = path.filename(),
                    .settings = {.title = path.filename(), .id = "viewer"}};
    // Reading it here keeps the viewer's own code out of the message when the file is broken.
    const FileWatch::Recording recording(project.viewed_files);
    project.viewed_asset = TRY(in_file(path.string(), format->read(path)));
    if (format->picture_size != nullptr) project.natural_size = format->picture_size(*project.viewed_asset);
    return project;
}

}  // namespace

Result<Project> Project::open(const Path& path) {
    if (path.filename() == "main.lua" || path.filename() == "game.json")
        return open(path.has_parent_path() ? path.parent_path() : ".");
    if (!is_folder(path)) return open_viewer(path);

    Project project{.folder = path, .code_folder = path};
    const Path main_file = path / project.main_file;
    if (!is_file(main_file)) {
        Error error = read_text(main_file).error_or(Error());
        if (!error.remedy.ends_with('?')) error.remedy = "a game is a folder with a main.lua; 'chamfer new' makes one";
        return fail(std::move(error));
    }
    if (trim(TRY(read_text(main_file))).empty())
        return fail(
            {.file = main_file, .cause = "it is empty", .remedy = "define game.load, game.update or game.draw"});
    TRY(project.read_settings());
    return project;
}

Result<> Project::read_settings() {
    const std::string file = settings_file();
    const Value contents = is_file(file) ? TRY(read_versioned(file, project_version)) : Value::Table();
    std::vector<UnknownField> others;
    Settings fresh = TRY(from_value<Settings>(contents, {.file = file, .unknown = &others}));
    if (fresh.title.empty()) fresh.title = name_of_folder(folder);
    if (fresh.id.empty()) fresh.id = name_of_folder(folder);
    if (!resolve_inside({}, fresh.id))
        return fail({.file = file, .place = "id", .cause = "this cannot name a folder", .remedy = "use a plain word"});
    if (fresh.mods) TRY(read_mods(folder, *fresh.mods));
    settings = std::move(fresh);
    other_settings = Value::Table();
    restore_unknown(other_settings, others);
    if (is_players) *this = for_player();
    return {};
}

bool Project::is_servers_own(std::string_view file) const {
    const std::string tidy = to_lower(resolve_path({}, file).string());
    std::string_view inner = tidy;
    if (inner.starts_with("mods/")) inner.remove_prefix(inner.find('/', 5) + 1);
    return inner.starts_with("server/") || inner == "server.lua" ||
           (!file.empty() && tidy == to_lower(resolve_path({}, settings.server).string()));
}

Project Project::for_player() const {
    Project players = *this;
    players.is_players = true;
    players.main_file = Project().main_file;
    players.settings.scene.clear();
    players.other_settings.erase("land");
    return players;
}

Path Project::default_save_folder() const {
    return resolve_path(user_data_folder() / "saves", settings.id);
}

}  // namespace chamfer::sim
