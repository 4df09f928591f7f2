#pragma once

#include "core/file_watch.hpp"
#include "draw/canvas.hpp"
#include "sim/mods.hpp"

namespace chamfer::sim {

inline constexpr int project_version = 1;
inline constexpr IVec2 default_picture_size{960, 540};

/// The keys of game.json that are needed before a game starts. The Lua API adds others.
struct Settings {
    int version = project_version;
    std::string title;
    std::optional<IVec2> size;
    draw::Scaling scaling = draw::Scaling::fit;
    std::string scene;
    std::string id;
    std::string server;
    std::optional<ModChoice> mods;

    static constexpr std::string_view doc = "game.json.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"version", &Settings::version, "Of this file's format."},
            Field{"title", &Settings::title, "The window's title; by default the folder's name."},
            Field{"size",
                  &Settings::size,
                  "The picture's size in the game's units. Without one it follows the window.",
                  {.min = 1, .max = 16384, .unit = "px"}},
            Field{"scaling", &Settings::scaling, "How a picture of a fixed size fills the window."},
            Field{"scene", &Settings::scene, "The scene file that is loaded before game.load."},
            Field{"mods", &Settings::mods, "True loads each folder in mods; a list of names, only those."},
            Field{"id", &Settings::id, "Names the save folder; by default the game folder's name."},
            Field{"server", &Settings::server, "The Lua file that the server runs, for playing together."}};
    }
};

/// A game as it is on disk. A single asset is a game too: the viewer for its kind.
struct Project {
    Path folder;  ///< Of the assets.
    Path code_folder;
    std::string main_file = "main.lua";
    std::string viewed_file;
    std::shared_ptr<Object> viewed_asset;
    FileWatch viewed_files;             ///< All that it was read from.
    std::optional<IVec2> natural_size;  ///< Of a viewed file that is drawn 1:1.
    Settings settings;
    Value other_settings;     ///< The rest of game.json.
    bool is_players = false;  ///< Its server chooses the first scene and the land.

    static Result<Project> open(const Path& path);

    [[nodiscard]] Path settings_file() const { return folder / "game.json"; }
    [[nodiscard]] Path default_save_folder() const;
    /// Whether a file, by its path from the folder, is kept from players: the server's file and folder, and a mod's.
    [[nodiscard]] bool is_servers_own(std::string_view file) const;
    /// As a player's machine runs it.
    [[nodiscard]] Project for_player() const;
    Result<> read_settings();
};

}  // namespace chamfer::sim
