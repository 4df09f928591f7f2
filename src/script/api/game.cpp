// `game`, `save` and the plain files of `assets`.
#include "reflect/versioned.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"
#include "script/bind.hpp"

namespace chamfer::script {
namespace {

constexpr int save_version = 1;

Result<Path> save_path(const RunInfo& run, const std::string& name) {
    return resolve_inside(run.save_folder, name + ".save.json");
}

Result<> write_save(const RunInfo& run, const std::string& name, const Value& data) {
    const Value contents = Value::Table{{"version", save_version}, {"data", TRY(to_stored(data))}};
    return write_versioned(TRY(save_path(run, name)), contents, JsonLayout::compact);
}

/// Without hidden ones.
std::tuple<std::vector<std::string>, std::vector<std::string>> names_in(const Path& folder) {
    std::vector<std::string> files, folders;
    std::error_code code;
    for (std::filesystem::directory_iterator entry(folder, code), end; !code && entry != end; entry.increment(code)) {
        const std::string name = entry->path().filename();
        if (name.starts_with('.')) continue;
        if (is_file(entry->path())) files.push_back(name);
        if (is_folder(entry->path())) folders.push_back(name);
    }
    std::ranges::sort(files);
    std::ranges::sort(folders);
    return {files, folders};
}

void bind_saves(Api& api, const RunInfo& run, SaveUse& use) {
    api.module("save", "The game's own tables and settings, kept in its save folder.")
        .function("write", "name, data", "Stores numbers, text, booleans, vec3s, entities and tables of them.",
                  [&](const std::string& name, const Value& data) {
                      use.note_write();
                      return write_save(run, name, data);
                  })
        .function("read", "name", "What was stored under this name, or nil.",
                  [&](const std::string& name) -> Result<Value> {
                      use.has_used = true;
                      const Path path = TRY(save_path(run, name));
                      return is_file(path) ? from_stored(TRY(read_versioned(path, save_version))["data"]) : Value();
                  })
        .function("remove", "name", "Deletes what was stored under this name.",
                  [&](const std::string& name) -> Result<> {
                      use.note_write();
                      return remove_file(TRY(save_path(run, name)));
                  });
}

}  // namespace

void bind_game(Api& api, const Parts& parts) {
    Status& status = parts.status;
    constexpr FieldOptions read_only{.read_only = true};
    api.module("game", "The running game. It defines the callbacks that it wants.")
        .declare("load", "fun()?", "Called once, after the first scene's entities exist.")
        .declare("update", "fun(dt: number)?", "Called 60 times a second.")
        .declare("draw", "fun()?", "Called after load and after each update, also with no window.")
        .declare("close", "fun()?",
                 "Called as the run ends; after an error, only if the saved world would otherwise disagree with the "
                 "game's saves.")
        .declare("state", "table",
                 "A place for the game's variables that survives a reload and is checked in a replay.")
        .declare("mods", "{ name: string, title: string }[]", "The mods that are loaded, in their order.")
        .declare("after", "fun(seconds: number, action: fun()): Timer", "Calls a function once, later.")
        .declare("every", "fun(seconds: number, action: fun()): Timer", "Calls a function again and again.")
        .declare("tween", "fun(target: any, goals: table, seconds: number, options?: TweenOptions): Tween",
                 "Takes fields of a table, entity or component smoothly to their goals.")
        .declare("sequence", "fun(body: fun(), owner?: Entity): Task",
                 "Runs a function that can call game.wait. It ends early if its owner is destroyed.")
        .declare("wait", "fun(what?: number|Task|(fun(): any))",
                 "In a sequence, waits: for seconds, for a tween or sequence to end, until a function gives true, or "
                 "for one update.")
        .property("frame", status.frame, "The number of this update, from 1; 0 while loading.", read_only)
        .property("time", status.time, "Seconds since the start, pauses included: the frame over 60.", read_only)
        .property("seed", api.keep<std::uint64_t>(parts.run.seed), "The run's seed, which math.random starts from.",
                  read_only)
        .property("file", api.keep<std::string>(parts.run.file), "The file to show, if this game is a viewer.",
                  read_only)
        .property("title", status.title, "The window's title.")
        .property("fullscreen", status.fullscreen, "Set it to enter or leave full screen.")
        .function("quit", "", "Ends the run after this update.", [&] { status.quit = true; });

    const scene::AssetLibrary& assets = parts.scene.assets;
    api.module("assets", "The game's files, by their paths from its folder. Loading one twice gives the same one.")
        .function("text", "path", "A UTF-8 file's text, with \\n ending each line.",
                  [&](const std::string& path) -> Result<std::string> {
                      std::string text = TRY(read_text(assets.path_of(path)));
                      std::erase(text, '\r');
                      return text;
                  })
        .function("json", "path", "A JSON file, as new tables.",
                  [&](const std::string& path) { return read_json(assets.path_of(path)); })
        .function("bytes", "path", "A file's contents, exactly.",
                  [&](const std::string& path) -> Result<std::string> {
                      const Bytes bytes = TRY(read_bytes(assets.path_of(path)));
                      return std::string(bytes.begin(), bytes.end());
                  })
        .function(
            "list", "folder",
            "The sorted names of a folder's files, and then those of its folders; none if it is not there.",
            [&](const std::optional<std::string>& folder) { return names_in(assets.path_of(folder.value_or("."))); })
        .function("exists", "path", "Whether there is such a file.",
                  [&](const std::string& path) { return is_file(assets.path_of(path)); });
    bind_saves(api, parts.run, status.saves);
}

}  // namespace chamfer::script
