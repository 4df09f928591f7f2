#include "runtime/check.hpp"

#include <set>

#include "assets/lut.hpp"
#include "assets/texture.hpp"
#include "core/log.hpp"
#include "core/progress.hpp"
#include "core/text.hpp"
#include "import/approximation.hpp"
#include "reflect/json.hpp"
#include "runtime/check_signals.hpp"
#include "scene/loading.hpp"
#include "scene/structure.hpp"
#include "sim/session.hpp"
#include "voxel/world.hpp"

namespace chamfer::runtime {
namespace {

/// In a game, the pass that uses a table says which way up it is. A lone one is taken to be the usual way.
void point_out_flipped_table(const Path& file, const Object& asset) {
    const auto* lut = dynamic_cast<const Lut*>(&asset);
    const auto* texture = dynamic_cast<const Texture*>(&asset);
    if (texture != nullptr ? lut_from_image(*texture->image).transform(&Lut::looks_flipped).value_or(false)
                           : lut != nullptr && lut->looks_flipped())
        log::info(R"({}: as a colour table, this looks flipped; give its pass "green": "up")", file.string());
}

class Checker {
public:
    Checker(Jobs& jobs, Path folder, const sim::Extension& extend)
        : jobs_(jobs), folder_(std::move(folder)), extend_(extend) {}

    void report(const Result<>& outcome) {
        // A broken asset is met again when the game loads it.
        const auto is_repeat = [&](const std::string& known) { return outcome.error().message().contains(known); };
        if (outcome || std::ranges::any_of(reported_, is_repeat)) return;
        log::error("{}", reported_.emplace_back(outcome.error().message()));
    }

    Result<> check_file(const Path& file, bool is_alone) {
        if (to_lower(file.filename().string()).ends_with(".machine.json"))
            for (const Error& fault : unset_signals(TRY(anim::read_machine(file)).file, file)) report(fail(fault));
        if (scene::is_structure_file(file.filename().string())) return check_structure(file);
        if (loaded_.contains(file)) return {};
        if (extension_of(file) == ".lua") return script::check_syntax(file);
        const importer::Format* format = importer::format_of(file);
        if (extension_of(file) == ".json" &&
            (format == nullptr || std::ranges::contains(format->extensions, ".json"))) {
            const Value contents = TRY(read_json(file));
            if (!contents["entities"].is_null()) return check_scene(file, contents);
            if (contents["layers"].is_null() || contents["tilesets"].is_null()) return {};
        }
        if (format == nullptr) return {};
        const std::shared_ptr<Object> asset = TRY(in_file(file.string(), format->read(file)));
        if (is_alone) point_out_flipped_table(file, *asset);
        return {};
    }

    Result<> check_game(const Path& path) {
        const sim::SessionOptions options{.throwaway_saves = true, .extend = extend_, .print = [](std::string_view) {}};
        const auto session = TRY(sim::Session::open(jobs_, TRY(sim::Project::open(path)), options));
        Result<> outcome = session->load(session->game().project.settings.size.value_or(sim::default_picture_size));
        if (outcome && !session->is_over()) outcome = session->step();
        for (const sim::Simulation* game : {&session->game(), &session->truth()})
            for (const Path& file : game->assets.loaded_files()) loaded_.insert(file);
        TRY(outcome);
        const auto materials = session->game().scene.world.materials();
        materials_.emplace();
        for (std::size_t id = 1; id < materials->size(); ++id)
            if (const auto& material = (*materials)[static_cast<voxel::MaterialId>(id)]; !material.placeholder)
                materials_->push_back(material.name);
        return {};
    }

private:
    /// A game may declare a material later than its first step, so any name that its code quotes will do.
    [[nodiscard]] Result<bool> is_quoted_in_code(const std::string& name) const {
        for (const Path& file : list_files(folder_)) {
            if (extension_of(file) != ".lua") continue;
            const std::string code = TRY(read_text(file));
            if (code.contains('"' + name + '"') || code.contains('\'' + name + '\'')) return true;
        }
        return false;
    }

    Result<> check_palette(const Path& file, std::string_view place, const Value& palette) const {
        if (!materials_) return {};
        std::set<std::string> names;
        for (const Value& entry : palette.list()) names.insert({entry["a"].text(), entry["b"].text()});
        for (const std::string& name : names)
            if (!name.empty() && !std::ranges::contains(*materials_, name) && !TRY(is_quoted_in_code(name)))
                log::warning("{}: {}: the game declares no material called '{}'; {}", file.string(), place, name,
                             materials_->empty() ? "declare it with world.material" : suggest(name, *materials_));
        return {};
    }

    Result<> check_structure(const Path& file) const {
        const Value contents = TRY(read_json(file));
        TRY(check_palette(file, "palette", contents["palette"]));
        voxel::World world(jobs_);
        for (const Value& entry : contents["palette"].list())
            for (const char* part : {"a", "b"})
                if (!entry[part].text().empty())
                    TRY(in_file(file.string(), world.reserve_material(entry[part].text())));
        return scene::read_structure(file, *world.materials()).transform([](const auto&) {});
    }

    Result<> check_scene(const Path& file, const Value& contents) {
        TRY(in_file(file.string(), scene::check_scene_file(contents)));
        TRY(check_palette(file, "blocks.palette", contents["blocks"]["palette"]));
        // A game that is never started: its scene takes script components without running them.
        sim::Simulation game(jobs_, {.folder = folder_}, {});
        if (extend_) extend_(game);
        scene::Scene& whole = game.scene;
        const auto loaded = scene::load_scene(whole, contents, file.string(), scene::Loading::add);
        if (loaded) return {};
        // A fault of the file as a whole is no entity's.
        if (loaded.error().file == file && loaded.error().place.empty()) return fail(loaded.error());
        report(fail(loaded.error()));
        // Loading stops at the first fault, so each entity is then tried alone.
        for (Value entity : contents["entities"].list()) {
            entity.erase("parent");
            std::vector<Error> logged_already;
            whole.clear();
            const Value alone = Value::Table{{"entities", Value::List{entity}}};
            report(scene::add_entities(whole, alone, file.string(), logged_already).transform([](const auto&) {}));
        }
        return {};
    }

    Jobs& jobs_;
    Path folder_;
    const sim::Extension& extend_;
    std::vector<std::string> reported_;
    std::set<Path> loaded_;
    std::optional<std::vector<std::string>> materials_;  ///< Once the game has been played.
};

}  // namespace

int check(Jobs& jobs, const Path& path, const sim::Extension& extend) {
    std::set<std::string, std::less<>> faults;
    const log::Listener counter([&](log::Level level, std::string_view message) {
        if (level != log::Level::info && !message.ends_with(importer::approximation_note)) faults.emplace(message);
    });
    const bool is_game = is_folder(path);
    Checker checker(jobs, is_game ? path : path.parent_path(), extend);
    const std::vector<Path> files = is_game ? list_files(path) : std::vector{path};
    Progress progress("Checking");
    const bool is_code_or_data = extension_of(path) == ".lua" || extension_of(path) == ".json";
    const bool is_played = is_game || (importer::format_of(path) == nullptr && !is_code_or_data);
    // The game goes first, so that what it loads need not be read again. Its fault may repeat a file's, so comes last.
    const Result<> played = is_played ? checker.check_game(path) : Result<>();
    for (const Path& file : files) {
        checker.report(checker.check_file(file.lexically_normal(), !is_game));
        progress.report(&file - files.data(), files.size());
    }
    checker.report(played);
    return static_cast<int>(faults.size());
}

}  // namespace chamfer::runtime
