#pragma once

#include "core/system.hpp"
#include "core/text.hpp"
#include "reflect/json.hpp"

namespace chamfer::cli {

/// Prints a table as JSON, or as an indented list for people.
inline void print_facts(const Value& facts, bool as_json, int depth = 0) {
    if (as_json) return write_output(to_json(facts));
    for (const auto& [key, value] : facts.table()) {
        const std::string written = to_json(value);
        const std::string shown =
            trim(written).contains('\n') ? to_json(value, JsonLayout::compact) : std::string(trim(written));
        write_output(fmt::format("{:{}}{}: {}\n", "", depth * 2, key, value.table().empty() ? shown : ""));
        print_facts(value, false, depth + 1);
    }
}

}  // namespace chamfer::cli
