#include "cli/command.hpp"
#include "core/log.hpp"
#include "core/system.hpp"
#include "reflect/json.hpp"
#include "runtime/reference.hpp"

namespace chamfer::cli {
namespace {

class New final : public Command {
public:
    New() {
        name = "new";
        help = "Start a game that already plays";
        options = {{"DIR", &folder_, "A folder that is new or empty"},
                   {.names = "--template",
                    .target = &template_,
                    .help = "blocks (the default), retro or empty",
                    .choices = {"blocks", "retro", "empty"}}};
    }

    Result<> run() override {
        if (is_file(folder_) || !list_files(folder_).empty())
            return fail(
                {.file = folder_, .cause = "there are files here already", .remedy = "name a new or empty folder"});
        const Path source = bundled_path("samples") / template_;
        TRY(read_text(source / "main.lua"));
        for (const Path& file : list_files(source)) TRY(copy_file_to(file, folder_ / file.lexically_relative(source)));

        // Without these, the game is titled after its folder and has saves of its own.
        Value settings = TRY(read_json(source / "game.json"));
        settings.erase("title");
        settings.erase("id");
        TRY(write_file(folder_ / "game.json", to_json(settings)));

        TRY(runtime::write_lua_definitions(folder_, extend));
        const Value server =
            Value::Table{{"runtime.version", "Lua 5.5"}, {"workspace.library", Value::List{".chamfer"}}};
        if (!is_file(folder_ / ".luarc.json")) TRY(write_file(folder_ / ".luarc.json", to_json(server)));
        log::info("made {0}; play it with: chamfer run {0}", folder_.string());
        return {};
    }

private:
    Path folder_;
    std::string template_ = "blocks";
};

}  // namespace

std::unique_ptr<Command> new_command() {
    return std::make_unique<New>();
}

}  // namespace chamfer::cli
