#include "editor/model/moving.hpp"

#include <charconv>
#include <set>

#include "core/log.hpp"
#include "core/text.hpp"
#include "editor/model/game_files.hpp"
#include "reflect/json.hpp"
#include "sim/project.hpp"

namespace chamfer::editor {
namespace {

enum class Syntax { none, lua, json, gltf, xml, wavefront };

Syntax syntax_of(const std::string& file) {
    using enum Syntax;
    constexpr std::pair<std::string_view, Syntax> known[] = {
        {".lua", lua}, {".json", json}, {".tmj", json}, {".tsj", json},      {".tj", json},      {".gltf", gltf},
        {".tmx", xml}, {".tsx", xml},   {".tx", xml},   {".obj", wavefront}, {".mtl", wavefront}};
    for (const auto& [extension, syntax] : known)
        if (extension_of(file) == extension) return syntax;
    return none;
}

std::string with_each_replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
        text.replace(at, from.size(), to);
    return text;
}

std::string without_percents(std::string text) {
    for (std::size_t at = 0; (at = text.find('%', at)) != std::string::npos && at + 2 < text.size(); ++at)
        if (unsigned code = 0; std::from_chars(&text[at + 1], &text[at + 1] + 2, code, 16).ptr == &text[at + 1] + 2)
            text.replace(at, 3, 1, static_cast<char>(code));
    return text;
}

/// Mends the paths in one file's text.
class PathMender {
public:
    PathMender(const Move& move, const std::set<std::string>& files, const std::string& file, std::string_view text)
        : move_(move), files_(files), file_(file), text_(text), syntax_(syntax_of(file)) {
        // Other programs' files name their parts from where they stand.
        const bool is_tiled = extension_of(file) != ".json" || text.contains("\"tilewidth\"");
        is_relative_ = syntax_ != Syntax::lua && is_tiled;
    }

    [[nodiscard]] std::string mended() const {
        constexpr std::size_t longest_path = 4096;
        const bool is_bare = syntax_ == Syntax::wavefront;
        std::string result;
        std::size_t copied = 0;
        const char* openers = is_bare ? " \t" : "\"'";
        for (std::size_t at = 0; (at = text_.find_first_of(openers, at)) != std::string_view::npos; ++at) {
            const std::string_view before = text_.substr(0, at), rest = text_.substr(at + 1, longest_path);
            if (is_bare && !is_wavefront_path_line(before)) continue;
            const std::size_t length = rest.find_first_of(std::string{'\n', '\r', is_bare ? '\n' : text_[at]});
            if (!is_bare && (length == std::string_view::npos || rest[length] != text_[at])) continue;
            const std::string literal(rest.substr(0, length));
            const auto path =
                is_module(before) ? moved_module(literal) : moved_path(decoded(literal), is_relative(before));
            if (!path) continue;
            result.append(text_.substr(copied, at + 1 - copied)).append(encoded(*path, text_[at]));
            at = copied = at + 1 + literal.size();
        }
        return result.append(text_.substr(copied));
    }

private:
    static bool is_wavefront_path_line(std::string_view before) {
        const std::string line = to_lower(trim(before.substr(before.rfind('\n') + 1)).substr(0, 6));
        return line == "mtllib" || line.starts_with("map_") || line.starts_with("bump") || line.starts_with("norm");
    }

    [[nodiscard]] bool is_module(std::string_view before) const {
        return syntax_ == Syntax::lua && before.substr(0, before.find_last_not_of(" \t(") + 1).ends_with("require");
    }

    [[nodiscard]] std::optional<std::string> moved_module(const std::string& name) const {
        const std::string stem = with_each_replaced(name, ".", "/");
        for (const std::string_view ending : {".lua", "/init.lua"}) {
            const std::string file = stem + std::string(ending);
            if (!files_.contains(file)) continue;
            std::optional<std::string> path = move_.of(file);
            if (!path) return std::nullopt;
            path->resize(path->ends_with(ending) ? path->size() - ending.size() : path->rfind('.'));
            return name.contains('/') ? *path : with_each_replaced(*path, "/", ".");
        }
        return std::nullopt;
    }

    /// A map's properties are the game's own, and name files from its folder.
    [[nodiscard]] bool is_relative(std::string_view before) const {
        if (!is_relative_ || syntax_ == Syntax::gltf || syntax_ == Syntax::wavefront) return is_relative_;
        const std::string_view key = before.substr(0, before.find_last_not_of(" \t\r\n:=\"") + 1);
        return key.ends_with("source") || key.ends_with("image") || key.ends_with("template");
    }

    [[nodiscard]] std::optional<std::string> moved_path(const std::string& written, bool is_relative) const {
        if (!is_relative) return move_.of(written);
        const std::string target = resolve_path(Path(file_).parent_path(), written);
        if (!files_.contains(target)) return std::nullopt;
        const Path home = Path(move_.of(file_).value_or(file_)).parent_path();
        const Path fresh = Path(move_.of(target).value_or(target)).lexically_relative(home);
        return fresh == resolve_path({}, written) ? std::nullopt : std::optional(fresh.string());
    }

    [[nodiscard]] std::string decoded(const std::string& literal) const {
        if (syntax_ == Syntax::xml) return with_each_replaced(literal, "&amp;", "&");
        const bool has_escapes = syntax_ <= Syntax::gltf && literal.contains('\\');
        const std::string text = has_escapes ? parse_json('"' + literal + '"').value_or(Value()).text() : literal;
        return syntax_ == Syntax::gltf ? without_percents(text) : text;
    }

    /// A new name has no backslash or double quote.
    [[nodiscard]] std::string encoded(const std::string& path, char quote) const {
        switch (syntax_) {
        case Syntax::xml: return with_each_replaced(path, "&", "&amp;");
        case Syntax::gltf: return with_each_replaced(with_each_replaced(path, "%", "%25"), " ", "%20");
        case Syntax::lua: return quote == '\'' ? with_each_replaced(path, "'", "\\'") : path;
        default: return path;
        }
    }

    const Move& move_;
    const std::set<std::string>& files_;
    const std::string& file_;
    std::string_view text_;
    Syntax syntax_;
    bool is_relative_ = false;
};

constexpr std::array<std::string_view, 7> places_found_by_name{"main.lua", "game.json", "materials.json", "server",
                                                               "locale",   "mods",      "tests"};

/// What a move changes that no mending can keep.
void warn_of_lost_meanings(const Move& move, const std::set<std::string>& files) {
    constexpr std::pair<std::string_view, std::string_view> meanings[] = {{"server/", "kept from players"},
                                                                          {"locale/", "read as a language"},
                                                                          {"mods/", "part of a mod"},
                                                                          {"tests/", "run as a test"}};
    for (const auto& [folder, meaning] : meanings)
        if (move.from.starts_with(folder) && !move.to.starts_with(folder))
            log::warning("{} has left {}, so it is no longer {}", move.to, folder, meaning);
    if (const sim::Project project; move.from.starts_with("mods/") && project.is_servers_own(move.from + "/") &&
                                    !project.is_servers_own(move.to + "/"))
        log::warning("{} is no longer kept from players", move.to);
    const auto is_map = [](const std::string& file) {
        return extension_of(file) == ".tmj" || extension_of(file) == ".tmx";
    };
    if ((move.from == "prefabs" || move.from.ends_with(".prefab.json")) && std::ranges::any_of(files, is_map))
        log::warning("a map's objects find prefabs by their classes, so those that used {} no longer do", move.from);
}

Result<> check_move(const Path& folder, const Move& move) {
    TRY(resolve_inside(folder, move.from));
    const Path from = folder / move.from;
    if (!is_file(from) && !is_folder(from)) return fail({.file = move.from, .cause = "there is no such file"});
    if (std::ranges::contains(places_found_by_name, move.from))
        return fail({.file = move.from, .cause = "Chamfer finds this by its name", .remedy = "leave it here"});
    if (move.to.starts_with(move.from + '/')) return fail("a folder cannot go inside itself", "choose another place");
    return check_new_name(folder, move.to);
}

Result<> rename_on_disk(const Path& from, const Path& to) {
    TRY(make_folder(to.parent_path()));
    std::error_code code;
    std::filesystem::rename(from, to, code);
    if (code)
        return fail({.file = from, .cause = "cannot be moved: " + code.message(), .remedy = "check its permissions"});
    return {};
}

}  // namespace

std::optional<std::string> Move::of(std::string_view written) const {
    if (!written.contains(Path(from).filename().string())) return std::nullopt;
    const std::string path = resolve_path({}, written);
    if (path == from && Path(from).has_extension()) return to;
    if (path.starts_with(from + '/')) return to + path.substr(from.size());
    return std::nullopt;
}

void Move::apply(Value& document) const {
    if (const auto path = of(document.text())) document = *path;
    if (auto* list = document.get<Value::List>())
        for (Value& item : *list) apply(item);
    if (auto* table = document.get<Value::Table>()) {
        for (auto& [key, part] : *table) {
            key = of(key).value_or(key);
            apply(part);
        }
    }
}

Result<std::vector<std::string>> move_file(const Path& folder, const Move& move) {
    TRY(check_move(folder, move));
    std::set<std::string> files;
    for (const Path& file : list_files(folder)) files.insert(file.lexically_relative(folder));

    struct Mending {
        std::string file, before, after;
    };
    std::vector<Mending> mendings;
    for (const std::string& file : files) {
        if (syntax_of(file) == Syntax::none) continue;
        const Bytes bytes = TRY(read_bytes(folder / file));
        std::string before(bytes.begin(), bytes.end());
        std::string after = PathMender(move, files, file, before).mended();
        if (syntax_of(file) == Syntax::lua && !files.contains(move.from) &&
            (after.contains('"' + move.from + '"') || after.contains('\'' + move.from + '\'')))
            log::warning("{} has the word '{}', which was left as it is; change it if it means the folder", file,
                         move.from);
        if (after != before) mendings.push_back({move.of(file).value_or(file), std::move(before), std::move(after)});
    }

    TRY(rename_on_disk(folder / move.from, folder / move.to));
    std::vector<std::string> mended;
    for (const Mending& mending : mendings) {
        if (const Result<> written = write_file(folder / mending.file, mending.after); !written) {
            for (std::size_t i = 0; i < mended.size(); ++i)
                std::ignore = write_file(folder / mended[i], mendings[i].before);
            std::ignore = rename_on_disk(folder / move.to, folder / move.from);
            return fail(written.error());
        }
        mended.push_back(mending.file);
    }
    warn_of_lost_meanings(move, files);
    return mended;
}

}  // namespace chamfer::editor
