#include "editor/model/json_text.hpp"

#include <map>
#include <ranges>
#include <set>

#include "core/text.hpp"
#include "reflect/json.hpp"

namespace chamfer::editor {
namespace {

constexpr std::size_t no_match = SIZE_MAX;

/// A value of a JSON text, with all that surrounds it in its list or table.
struct JsonPiece {
    std::string_view lead;  ///< Blanks and comments before it.
    std::string_view key;   ///< With the colon, up to the value.
    std::string_view text;
    std::string_view before_comma;
    std::string_view remark;  ///< Comments that end its line.

    std::string_view opening_remark, tail;  ///< After its opening bracket, and before its closing one.
    std::vector<JsonPiece> items;
};

/// For text that the parser has passed.
class JsonCutter {
public:
    explicit JsonCutter(std::string_view text) : text_(text) {}

    std::string_view blanks() {
        const std::size_t start = at_;
        while (skip_comment() || skip_one_of(" \t\r\n")) {
        }
        return since(start);
    }

    void read(JsonPiece& piece) {
        const std::size_t start = at_;
        if (text_[at_] == '"')
            skip_string();
        else if (skip_one_of("[{"))
            read_items(piece, text_[start] == '{');
        else
            at_ = std::min(text_.find_first_of(",]}/ \t\r\n", at_), text_.size());
        piece.text = since(start);
    }

private:
    [[nodiscard]] std::string_view since(std::size_t start) const { return text_.substr(start, at_ - start); }

    bool skip_one_of(std::string_view letters) {
        const bool is_there = at_ < text_.size() && letters.contains(text_[at_]);
        at_ += is_there ? 1 : 0;
        return is_there;
    }

    bool skip_comment() {
        if (at_ >= text_.size() || text_[at_] != '/') return false;
        at_ = text_[at_ + 1] == '*' ? text_.find("*/", at_ + 2) + 2
                                    : std::min(text_.find_first_of("\r\n", at_), text_.size());
        return true;
    }

    void skip_string() {
        for (++at_; text_[at_] != '"'; ++at_) at_ += text_[at_] == '\\' ? 1 : 0;
        ++at_;
    }

    std::string_view remark() {
        const std::size_t start = at_;
        while (skip_comment() || skip_one_of(" \t")) {
        }
        if (!since(start).contains('/') || (text_[at_] != '\n' && text_[at_] != '\r')) at_ = start;
        return since(start);
    }

    void read_items(JsonPiece& piece, bool has_keys) {
        piece.opening_remark = remark();
        for (piece.tail = blanks(); !skip_one_of("]}"); piece.tail = blanks()) {
            JsonPiece& item = piece.items.emplace_back();
            item.lead = piece.tail;
            if (const std::size_t start = at_; has_keys) {
                skip_string();
                blanks();
                ++at_;
                blanks();
                item.key = since(start);
            }
            read(item);
            const std::size_t end = at_;
            const std::string_view between = blanks();
            if (skip_one_of(","))
                item.before_comma = between;
            else
                at_ = end;
            item.remark = remark();
        }
    }

    std::string_view text_;
    std::size_t at_ = 0;
};

std::string identity_by(const char* key, const Value& item) {
    return item[key].is_null() ? "" : to_json(item[key], JsonLayout::compact);
}

/// For each item of `wanted`, the index of the one in `old` that it is a later form of.
std::vector<std::size_t> match_json_items(const Value& old, const Value& wanted) {
    const bool is_table = wanted.get<Value::Table>() != nullptr;
    std::vector<std::size_t> matches(wanted.list().size() + wanted.table().size(), no_match);
    std::vector<bool> is_taken(old.list().size() + old.table().size());
    const auto match_by = [&](const auto& identity) {
        std::multimap<std::string, std::size_t> free;
        for (std::size_t i = 0; i < is_taken.size(); ++i)
            if (!is_taken[i]) free.emplace(identity(old, i), i);
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const std::string name = matches[i] == no_match ? identity(wanted, i) : "";
            const auto found = free.lower_bound(name);
            if (name.empty() || found == free.end() || found->first != name) continue;
            matches[i] = found->second;
            is_taken[found->second] = true;
            free.erase(found);
        }
    };
    if (is_table) {
        match_by([](const Value& all, std::size_t i) { return '.' + all.table()[i].first; });
        return matches;
    }
    match_by([](const Value& all, std::size_t i) { return identity_by("id", all.at(i)); });
    // One that had an id and has found no match is gone. The others may have been given one since.
    for (std::size_t i = 0; i < is_taken.size(); ++i) is_taken[i] = is_taken[i] || !old.at(i)["id"].is_null();
    if (!old.at(0).number())
        match_by([](const Value& all, std::size_t i) {
            Value item = all.at(i);
            if (!item["id"].is_null()) item.erase("id");
            return to_json(item, JsonLayout::compact);
        });
    match_by([](const Value& all, std::size_t i) { return identity_by("name", all.at(i)); });
    match_by([](const Value& /*all*/, std::size_t /*i*/) { return std::string("in order"); });
    return matches;
}

std::string on_one_line(const Value& value) {
    std::vector<std::string> items;
    for (const Value& item : value.list()) items.push_back(on_one_line(item));
    for (const auto& [key, item] : value.table()) items.push_back(on_one_line(key) + ": " + on_one_line(item));
    if (items.empty()) return std::string(trim(to_json(value)));
    std::string joined = items.front();
    for (std::size_t i = 1; i < items.size(); ++i) joined += ", " + items[i];
    return value.table().empty() ? '[' + joined + ']' : "{ " + joined + " }";
}

class JsonRewriter {
public:
    explicit JsonRewriter(std::string_view line_end) : line_end_(line_end) {}

    /// `indent` is that of the line on which the value starts.
    void write(const JsonPiece& piece, const Value& old, const Value& wanted, const std::string& indent,
               bool has_line) {
        const bool is_same_kind = (old.get<Value::Table>() != nullptr && wanted.get<Value::Table>() != nullptr) ||
                                  (old.get<Value::List>() != nullptr && wanted.get<Value::List>() != nullptr);
        if (old == wanted)
            text += piece.text;
        else if (is_same_kind && (!piece.items.empty() || piece.text.contains('/')))
            write_items(piece, old, wanted, indent);
        else
            write_new(wanted, indent, has_line);
    }

    std::string text;

private:
    void write_new(const Value& value, const std::string& indent, bool has_line) {
        constexpr std::size_t widest = 100;
        if (const std::string line = on_one_line(value); !has_line || indent.size() + line.size() < widest) {
            text += line;
            return;
        }
        const std::string lines = to_json(value);
        for (const char letter : trim(lines)) text += letter == '\n' ? line_end_ + indent : std::string(1, letter);
    }

    /// After a comment, what follows has to start on a new line.
    void write_blanks(std::string_view blanks, bool after_remark, const std::string& indent) {
        if (after_remark && !blanks.starts_with('\n') && !blanks.starts_with('\r')) text += line_end_ + indent;
        text += blanks;
    }

    static std::string indent_after(std::string_view lead, const std::string& otherwise) {
        if (!lead.contains('\n')) return otherwise;
        lead.remove_prefix(lead.rfind('\n') + 1);
        return std::string(lead.substr(0, lead.find_first_not_of(" \t")));
    }

    void write_items(const JsonPiece& piece, const Value& old, const Value& wanted, const std::string& indent) {
        const bool is_table = piece.text.starts_with('{');
        const std::vector<std::size_t> matches = match_json_items(old, wanted);
        text.append(piece.text.substr(0, 1)).append(piece.opening_remark);
        bool after_remark = !piece.opening_remark.empty();
        for (std::size_t i = 0; i < matches.size(); ++i) {
            const JsonPiece* was = matches[i] != no_match ? &piece.items[matches[i]] : nullptr;
            // The blanks that belong to this place, for an item that brings none of its own.
            const std::string_view usual =
                piece.items.empty() ? "\n" : piece.items[std::min(i, piece.items.size() - 1)].lead;
            const std::string inner = piece.items.empty() ? indent + "  " : indent_after(usual, indent);
            std::string lead = usual.contains('\n') ? line_end_ + inner : i > 0 || usual.starts_with(' ') ? " " : "";
            if (was != nullptr && (matches[i] == i || was->lead.find_first_of("/\n") != std::string_view::npos))
                lead = was->lead;
            write_blanks(lead, after_remark, inner);

            const Value& item = is_table ? wanted.table()[i].second : wanted.at(i);
            if (was == nullptr) {
                if (is_table) text += on_one_line(wanted.table()[i].first) + ": ";
                write_new(item, inner, lead.contains('\n'));
            } else {
                text += was->key;
                write(*was, is_table ? old.table()[matches[i]].second : old.at(matches[i]), item,
                      indent_after(lead, indent), lead.contains('\n'));
                text += was->before_comma;
            }
            if (i + 1 < matches.size()) text += ',';
            after_remark = was != nullptr && !was->remark.empty();
            if (after_remark) text += was->remark;
        }
        write_blanks(piece.tail, after_remark, indent);
        text += piece.text.back();
    }

    std::string line_end_;
};

/// A list whose items all have their own ids or names, as a table; null if it is not one.
Value keyed_items(const Value& list) {
    if (list.get<Value::List>() == nullptr) return {};
    std::set<std::string> seen;
    Value::Table table;
    for (const Value& item : list.list()) {
        std::string key = identity_by(item["id"].is_null() ? "name" : "id", item);
        if (key.empty() || !seen.insert(key).second) return {};
        table.emplace_back(std::move(key), item);
    }
    return table;
}

}  // namespace

std::string rewritten_json(std::string_view old, const Value& wanted) {
    std::string plain = to_json(wanted);
    const Result<Value> before = parse_json(old);
    if (!before || to_json(*before) == old) return plain;
    JsonCutter cutter(old);
    JsonPiece root;
    JsonRewriter rewriter(old.contains("\r\n") ? "\r\n" : "\n");
    rewriter.text = cutter.blanks();
    cutter.read(root);
    rewriter.write(root, *before, wanted, "", true);
    rewriter.text += cutter.blanks();
    // The data matters more than its dress.
    const Result<Value> after = parse_json(rewriter.text);
    return after && to_json(*after) == plain ? rewriter.text : plain;
}

Value merged_changes(const Value& base, const Value& mine, const Value& theirs, bool& has_clashed) {
    if (mine == base || mine == theirs) return theirs;
    if (theirs == base) return mine;
    if (const Value my_items = keyed_items(mine), their_items = keyed_items(theirs);
        !my_items.is_null() && !their_items.is_null()) {
        const Value both = merged_changes(keyed_items(base), my_items, their_items, has_clashed);
        return both.table() | std::views::values | std::ranges::to<Value::List>();
    }
    if (mine.get<Value::Table>() == nullptr || theirs.get<Value::Table>() == nullptr) {
        has_clashed = true;
        return theirs;
    }
    Value::Table both;
    for (const auto& [key, value] : theirs.table())
        if (Value part = merged_changes(base[key], mine[key], value, has_clashed); !part.is_null() || value.is_null())
            both.emplace_back(key, std::move(part));
    for (const auto& [key, value] : mine.table()) {
        if (std::ranges::contains(theirs.table() | std::views::keys, key)) continue;
        if (base[key].is_null()) both.emplace_back(key, value);
        has_clashed |= !base[key].is_null() && base[key] != value;
    }
    return both;
}

}  // namespace chamfer::editor
