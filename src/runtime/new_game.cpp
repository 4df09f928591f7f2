#include "runtime/new_game.hpp"

#include "core/system.hpp"
#include "reflect/json.hpp"
#include "runtime/reference.hpp"

namespace chamfer::runtime {

std::span<const GameTemplate> game_templates() {
    static constexpr GameTemplate all[] = {{"blocks", "A land of blocks and slopes, with a hero who builds."},
                                           {"survival", "A whole game of crafting and farming, for up to eight."},
                                           {"platformer", "A 2D game from a Tiled map, with slopes, lifts and lights."},
                                           {"retro", "A racing game in pseudo-3D, drawn at a small size."},
                                           {"empty", "A few lines of Lua that draw in 2D."}};
    return all;
}

Result<> make_game(const Path& folder, const std::string& template_name, const sim::Extension& extend) {
    if (is_file(folder) || !list_files(folder).empty())
        return fail({.file = folder, .cause = "there are files here already", .remedy = "name a new or empty folder"});
    const Path source = bundled_path("samples") / template_name;
    TRY(read_text(source / "main.lua"));
    for (const Path& file : list_files(source)) TRY(copy_file_to(file, folder / file.lexically_relative(source)));

    // Without these, the game is titled after its folder and has saves of its own.
    Value settings = TRY(read_json(source / "game.json"));
    settings.erase("title");
    settings.erase("id");
    TRY(write_file(folder / "game.json", to_json(settings)));

    TRY(write_lua_definitions(folder, extend));
    const Value server = Value::Table{{"runtime.version", "Lua 5.5"}, {"workspace.library", Value::List{".chamfer"}}};
    if (!is_file(folder / ".luarc.json")) TRY(write_file(folder / ".luarc.json", to_json(server)));
    return {};
}

}  // namespace chamfer::runtime
