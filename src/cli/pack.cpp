#include "cli/command.hpp"
#include "core/log.hpp"
#include "core/progress.hpp"
#include "core/system.hpp"
#include "core/text.hpp"
#include "import/model/assimp_loader.hpp"
#include "reflect/json.hpp"
#include "sim/project.hpp"

namespace chamfer::cli {
namespace {

/// Marks a folder as one that this command made, and so may replace.
constexpr std::string_view mark = "share/chamfer/packed";

Result<> copy_folder(const Path& from, const Path& to) {
    for (const Path& file : list_files(from)) TRY(copy_file_to(file, to / file.lexically_relative(from)));
    return {};
}

bool is_within(const Path& path, const Path& folder) {
    std::error_code code;
    const Path way = std::filesystem::relative(path, folder, code);
    return !way.empty() && *way.begin() != "..";
}

/// Links are followed, since a game may share its art through one. `above` holds the folders that led here.
Result<> copy_game_folder(const Path& from, const Path& to, std::vector<Path> above) {
    std::error_code code;
    const Path real = std::filesystem::canonical(from, code);
    if (std::ranges::contains(above, real))
        return fail({.file = from, .cause = "this link leads back to a folder that holds it", .remedy = "remove it"});
    above.push_back(real);
    for (std::filesystem::directory_iterator entry(from, code), end; !code && entry != end; entry.increment(code)) {
        const Path& path = entry->path();
        const std::string name = path.filename();
        const bool is_tests = name == "tests" && (above.size() == 1 || is_file(from / "mod.json"));
        if (name.starts_with('.') || is_tests || is_file(path / mark)) continue;
        if (is_folder(path)) TRY(copy_game_folder(path, to / name, above));
        if (is_file(path)) TRY(copy_file_to(path, to / name));
    }
    if (!code) return {};
    return fail({.file = from, .cause = "cannot be read: " + code.message(), .remedy = "check its permissions"});
}

Result<> copy_game(const sim::Project& project, const Path& to) {
    TRY(copy_game_folder(project.folder, to, {}));
    // These came from the name of the game's folder, which it no longer has.
    Value settings = is_file(project.settings_file()) ? TRY(read_json(project.settings_file())) : Value();
    settings.entry("title") = project.settings.title;
    settings.entry("id") = project.settings.id;
    return write_file(to / "game.json", to_json(settings));
}

Result<> write_service(const sim::Project& project, const Path& folder) {
    std::string name = to_lower(project.settings.id);
    std::erase_if(name, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); });
    name = "chamfer-" + (name.empty() ? "game" : name.substr(0, 20));
    std::string unit = TRY(read_text(bundled_path("data/chamfer.service")));
    constexpr std::string_view blank = "@NAME@";
    for (std::size_t at = 0; (at = unit.find(blank)) != std::string::npos;) unit.replace(at, blank.size(), name);
    return write_file(folder / (name + ".service"), unit);
}

class Pack final : public Command {
public:
    Pack() {
        name = "pack";
        help = "Make a folder that plays a game with nothing installed";
        options = {
            {"PATH", &path_, "A game's folder"},
            {.names = "-o,--output",
             .target = &output_,
             .help = "A new or empty folder, or an earlier pack",
             .required = true},
            {"--software-driver", &with_driver_, "Add a driver for computers without a Vulkan GPU (about 200 MB)"},
            {"--server", &is_server_, "Pack its server alone, with no graphics or sound libraries"}};
    }

    [[nodiscard]] std::string misuse() const override {
        return is_server_ && with_driver_ ? "a server draws nothing, so it takes no --software-driver" : "";
    }

    Result<> run() override {
        const sim::Project project = TRY(sim::Project::open(path_));
        if (!project.viewed_file.empty())
            return fail({.file = path_, .cause = "this is not a game", .remedy = "name a game's folder"});
        if (is_server_ && project.settings.server.empty())
            return fail({.file = project.settings_file(),
                         .cause = "this game is for one player",
                         .remedy = R"(give it a server file, with "server": "server.lua")"});
        std::error_code code;
        const bool is_free =
            !std::filesystem::exists(output_, code) || (is_folder(output_) && std::filesystem::is_empty(output_, code));
        if (!is_free && !is_file(output_ / mark))
            return fail(
                {.file = output_, .cause = "there are other files here", .remedy = "name a new or empty folder"});
        if (is_within(project.folder, output_))
            return fail({.file = output_,
                         .cause = "the game is inside this pack, and replacing the pack would delete it",
                         .remedy = "name another folder"});
        const Path staged = bundled_path(is_server_ ? "server" : "player");
        const char* program = is_server_ ? "serve" : "play";
        if (!is_file(staged / program))
            return fail({.file = staged,
                         .cause = fmt::format("the {} is missing", staged.filename().string()),
                         .remedy = "build it with ./dev build"});

        const Progress progress("Packing");
        TRY(write_file(output_ / mark, ""));
        for (const char* part : {"game", "play", "serve", "lib", "licences", "share/chamfer/x11_locales",
                                 "share/chamfer/data", "share/chamfer/shaders", "share/chamfer/vulkan"})
            std::filesystem::remove_all(output_ / part, code);
        TRY(copy_game(project, output_ / "game"));
        TRY(copy_folder(staged, output_));
        if (std::ranges::none_of(list_files(output_ / "game"), importer::needs_assimp))
            std::filesystem::remove(output_ / "lib" / importer::assimp_library_name, code);
        for (const char* part : {"data", "shaders"})
            TRY(copy_folder(bundled_path(part), output_ / "share/chamfer" / part));
        if (with_driver_) TRY(copy_folder(bundled_path("software_driver"), output_));
        if (is_server_) TRY(write_service(project, output_));
        log::info("packed; start it with {}", (output_ / program).string());
        return {};
    }

private:
    Path path_;
    Path output_;
    bool with_driver_ = false;
    bool is_server_ = false;
};

}  // namespace

std::unique_ptr<Command> pack_command() {
    return std::make_unique<Pack>();
}

}  // namespace chamfer::cli
