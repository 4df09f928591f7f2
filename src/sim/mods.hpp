#pragma once

#include <variant>

#include "core/files.hpp"
#include "reflect/fields.hpp"

namespace chamfer::scene {
class Scene;
}

// A mod is a folder in the game's `mods`. This finds them and their order; data/lua/mods.lua runs them.
namespace chamfer::sim {

inline constexpr int mod_version = 1;
inline constexpr std::size_t max_mods = 4096;
inline constexpr const char* mods_folder = "mods";

/// All, none, or those named.
using ModChoice = std::variant<bool, std::vector<std::string>>;

struct Mod {
    int version = mod_version;
    std::string title;
    std::string about;
    std::string release;
    std::vector<std::string> needs, after, replaces;
    std::string name;  ///< That of its folder.

    static constexpr std::string_view doc = "mod.json.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"version", &Mod::version, "Of this file's format."},
            Field{"title", &Mod::title, "For people; by default its name."},
            Field{"about", &Mod::about, "What it adds."},
            Field{"release", &Mod::release, "The mod's own version, as text such as \"1.2.0\"."},
            Field{"needs", &Mod::needs, "Mods that must be there, and load first."},
            Field{"after", &Mod::after, "Mods that load first if they are there."},
            Field{"replaces", &Mod::replaces, "Names of the game's or of those mods that it declares anew."}};
    }
};

/// In the order of loading: each after those that it names, and otherwise by name.
Result<std::vector<Mod>> read_mods(const Path& game_folder, const ModChoice& choice);
/// Its materials.json, if it has one.
Result<> load_mod_materials(scene::Scene& scene, const Mod& mod, std::span<const Mod> all);
/// For `Host::set_mods`.
Value describe_mods(std::span<const Mod> mods);

}  // namespace chamfer::sim
