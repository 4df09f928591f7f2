#include "runtime/check_signals.hpp"

#include "core/text.hpp"
#include "scene/models/animator.hpp"

namespace chamfer::runtime {
namespace {

/// What the first arguments of the calls of `set` and `trigger` show.
struct SetCalls {
    std::vector<std::string> names{scene::character_signals.begin(), scene::character_signals.end()};
    bool some_are_computed = false;

    void read(std::string_view script) {
        for (const std::string_view method : {":set", ":trigger"})
            for (std::size_t at = script.find(method); at != std::string_view::npos; at = script.find(method, at + 1))
                read_call(trim(script.substr(at + method.size())));
    }

    void read_call(std::string_view rest) {
        const bool in_brackets = rest.starts_with('(');
        if (in_brackets) rest = trim(rest.substr(1));
        const bool quoted = rest.starts_with('"') || rest.starts_with('\'');
        const std::size_t end = quoted ? rest.find(rest.front(), 1) : std::string_view::npos;
        if (end != std::string_view::npos && !trim(rest.substr(end + 1)).starts_with(".."))
            names.emplace_back(rest.substr(1, end - 1));
        else
            some_are_computed |= in_brackets;
    }
};

/// Whether one letter is added, missing or wrong, or two are swapped.
bool is_slip_for(std::string_view word, std::span<const std::string> names) {
    return std::ranges::any_of(names, [&](std::string_view name) {
        const auto [own, other] = std::ranges::mismatch(word, name);
        std::string_view a(own, word.end()), b(other, name.end());
        while (!a.empty() && !b.empty() && a.back() == b.back()) a.remove_suffix(1), b.remove_suffix(1);
        const bool swapped = a.size() == 2 && b.size() == 2 && a[0] == b[1] && a[1] == b[0];
        return name.size() > 3 && (swapped || (a.size() < 2 && b.size() < 2));
    });
}

std::optional<Path> game_holding(const Path& file) {
    std::error_code ignored;
    for (Path folder = std::filesystem::absolute(file, ignored).parent_path(); folder.has_relative_path();
         folder = folder.parent_path())
        if (std::filesystem::exists(folder / "main.lua", ignored)) return folder;
    return std::nullopt;
}

}  // namespace

std::vector<Error> unset_signals(const anim::MachineFile& machine, const Path& file) {
    const std::optional<Path> game = game_holding(file);
    SetCalls calls{.some_are_computed = !game};
    std::string scripts;
    for (const Path& script : game ? list_files(*game) : std::vector<Path>())
        if (extension_of(script) == ".lua") scripts += read_text(script).value_or("") + '\n';
    calls.read(scripts);
    std::vector<Error> faults = anim::unknown_signals(machine, calls.names, [&](const std::string& signal) {
        // Where names are computed, any may be set. Then only one that is all but a known one is taken for a slip.
        return calls.some_are_computed && (scripts.contains(signal) || !is_slip_for(signal, calls.names));
    });
    for (Error& fault : faults) fault.file = file.string();
    return faults;
}

}  // namespace chamfer::runtime
