#include "sim/mods.hpp"

#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"
#include "scene/asset_library.hpp"
#include "scene/materials.hpp"
#include "scene/scene.hpp"

namespace chamfer::sim {
namespace {

using ModsByName = std::map<std::string, Mod>;

/// The mod that a name such as "farm:wheat" belongs to; empty for the game.
std::string owner_of_name(const std::string& name) {
    return name.contains(':') ? name.substr(0, name.find(':')) : "";
}

Result<Mod> read_mod(const Path& folder) {
    const std::string file = folder / "mod.json", name = folder.filename();
    if (name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos || name == "group")
        return fail({.file = folder,
                     .cause = fmt::format("'{}' cannot be a mod's name", name),
                     .remedy = "rename the folder, with small letters, digits and _"});
    std::vector<UnknownField> unknown;
    Mod mod = TRY(from_value<Mod>(TRY(read_versioned(file, mod_version)), {.file = file, .unknown = &unknown}));
    // A misspelt dependency would change the order without a word.
    if (!unknown.empty()) return fail(unknown.front().report);
    mod.name = name;
    if (mod.title.empty()) mod.title = name;
    return mod;
}

class ModOrder {
public:
    ModOrder(const ModsByName& mods, Path folder) : mods_(mods), folder_(std::move(folder)) {}

    std::vector<Mod> ordered;

    Result<> place(const Mod& mod) {
        if (earlier_.contains(mod.name)) return {};
        if (const auto again = std::ranges::find(chain_, mod.name); again != chain_.end())
            return refuse(mods_.at(chain_.back()),
                          fmt::format("each of these mods has to load after the next: '{}', '{}'",
                                      fmt::join(again, chain_.end(), "', '"), mod.name),
                          "take one of them out of another's \"needs\" or \"after\"");
        for (const std::string& name : mod.needs)
            if (!mods_.contains(name))
                return refuse(
                    mod, fmt::format("the mod '{}' needs the mod '{}', which is not loaded", mod.name, name),
                    is_folder(folder_ / name) ? "add it to \"mods\" in game.json" : "put its folder beside this one");
        std::set<std::string> before(mod.needs.begin(), mod.needs.end()), earlier;
        before.insert(mod.after.begin(), mod.after.end());
        if (chain_.size() == max_chain)
            return refuse(mod, fmt::format("mods need each other more than {} deep", max_chain), {});
        chain_.push_back(mod.name);
        for (const std::string& name : before) {
            if (!mods_.contains(name)) continue;
            TRY(place(mods_.at(name)));
            earlier.insert(name);
            earlier.insert(earlier_[name].begin(), earlier_[name].end());
        }
        chain_.pop_back();
        TRY(claim(mod, earlier));
        earlier_[mod.name] = std::move(earlier);
        ordered.push_back(mod);
        return {};
    }

private:
    static constexpr std::size_t max_chain = 256;

    [[nodiscard]] std::unexpected<Error> refuse(const Mod& mod, std::string cause, std::string remedy) const {
        return fail({.file = folder_ / mod.name / "mod.json", .cause = std::move(cause), .remedy = std::move(remedy)});
    }

    /// It may replace a name only if it has said that it comes after whoever had that last.
    Result<> claim(const Mod& mod, const std::set<std::string>& earlier) {
        for (const std::string& name : mod.replaces) {
            std::string& holder = holders_.try_emplace(name, owner_of_name(name)).first->second;
            if (mods_.contains(holder) && holder != mod.name && !earlier.contains(holder))
                return refuse(mod, fmt::format("the mods '{}' and '{}' both declare '{}'", holder, mod.name, name),
                              fmt::format("to let '{}' win, give it \"after\": [\"{}\"]", mod.name, holder));
            holder = mod.name;
        }
        return {};
    }

    const ModsByName& mods_;
    Path folder_;
    std::vector<std::string> chain_;
    std::map<std::string, std::set<std::string>> earlier_;  ///< For each that is placed, all that it has to follow.
    std::map<std::string, std::string> holders_;
};

}  // namespace

Result<std::vector<Mod>> read_mods(const Path& game_folder, const ModChoice& choice) {
    if (choice == ModChoice(false)) return {};
    const Path folder = game_folder / mods_folder;
    std::vector<std::string> names;
    std::error_code code;
    for (std::filesystem::directory_iterator entry(folder, code), end; !code && entry != end; entry.increment(code))
        if (const std::string name = entry->path().filename(); !name.starts_with('.') && is_folder(entry->path()))
            names.push_back(name);
    std::ranges::sort(names);
    if (const auto* chosen = std::get_if<1>(&choice)) {
        for (const std::string& name : *chosen)
            if (!std::ranges::binary_search(names, name))
                return fail({.file = game_folder / "game.json",
                             .place = "mods",
                             .cause = fmt::format("there is no folder mods/{}", name),
                             .remedy = names.empty() ? "add it" : suggest(name, names)});
        names = *chosen;
    }
    if (names.size() > max_mods)
        return fail(
            {.file = folder, .cause = fmt::format("a game loads at most {} mods", max_mods), .remedy = "remove some"});
    ModsByName mods;
    for (const std::string& name : names) mods[name] = TRY(read_mod(folder / name));
    ModOrder order(mods, folder);
    for (const auto& [name, mod] : mods) TRY(order.place(mod));
    return std::move(order.ordered);
}

Result<> load_mod_materials(scene::Scene& scene, const Mod& mod, std::span<const Mod> all) {
    const std::string source = Path(mods_folder) / mod.name / "materials.json";
    const Path file = scene.assets.path_of(source);
    if (!is_file(file)) return {};
    const Value contents = TRY(read_json(file));
    for (const Value& material : contents["materials"].list()) {
        const std::string &name = material["name"].text(), owner = owner_of_name(name);
        if (name.empty() || owner == mod.name || std::ranges::contains(mod.replaces, name)) continue;
        const bool is_anothers = std::ranges::contains(all, owner, &Mod::name);
        return fail(
            {.file = file,
             .cause = fmt::format("the mod '{}' declares the material '{}', a name that belongs to {}", mod.name, name,
                                  is_anothers ? fmt::format("the mod '{}'", owner) : "the game"),
             .remedy = fmt::format("call it '{}:{}', or list it under \"replaces\" in mod.json", mod.name,
                                   name.substr(name.find(':') + 1))});
    }
    return scene::load_materials(scene, source);
}

Value describe_mods(std::span<const Mod> mods) {
    Value::List described;
    for (const Mod& mod : mods) described.emplace_back(to_value(mod)).entry("name") = mod.name;
    return described;
}

}  // namespace chamfer::sim
