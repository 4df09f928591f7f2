#pragma once

#include <map>

#include "reflect/fields.hpp"

namespace chamfer::scene {

/// The script layer gives it life.
struct Script {
    std::string source;
    std::map<std::string, Value> values;

    static constexpr std::string_view doc =
        "Runs a Lua file for this entity. In Lua, `entity.script` is the `self` that the file's functions get.";
    static constexpr auto fields() {
        return std::tuple{
            Field{"source", &Script::source, "The Lua file."},
            Field{"fields", &Script::values, "This entity's values for the fields that the file declares."}};
    }
};

}  // namespace chamfer::scene
