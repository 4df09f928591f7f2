#include "import/model/fbx.hpp"

#include <charconv>

#include "import/byte_view.hpp"
#include "import/model.hpp"

namespace chamfer::importer {
namespace {

constexpr int max_fbx_nesting = 128;
constexpr std::int64_t max_fbx_array_bytes = 1LL << 31;

/// What the two forms of FBX have in common: named records with values, inside each other.
class FbxOutline {
public:
    Result<> record(std::string_view name, std::int64_t depth) {
        if (depth >= max_fbx_nesting)
            return fail(fmt::format("its records are nested more than {} deep", max_fbx_nesting), "export it again");
        name_ = depth == 1 ? name : "";
        ids_.clear();
        return {};
    }

    void text(std::string_view value) {
        // These join an object to another's property, and so make no child.
        if (name_ == "C" && (value == "OP" || value == "PP") && ids_.empty()) name_ = "";
    }

    void id(std::int64_t value) {
        if (ids_.size() == 2) return;
        ids_.push_back(value);
        if (name_ == "Model" && ids_.size() == 1) models_.insert(value);
        if (name_ == "C" && ids_.size() == 2) children_.emplace(ids_[1], ids_[0]);
    }

    Result<> array(std::int64_t bytes) {
        array_bytes_ += std::min(bytes, max_fbx_array_bytes + 1);
        if (array_bytes_ <= max_fbx_array_bytes) return {};
        return fail(fmt::format("its arrays unpack to more than {} MiB", max_fbx_array_bytes >> 20),
                    "simplify it or split it up");
    }

    Result<> check_nodes() {
        std::erase_if(children_, [&](const auto& link) { return !models_.contains(link.second); });
        return visit(0, 0);
    }

private:
    Result<> visit(std::int64_t node, int depth) {
        if (depth > max_model_depth)
            return fail(fmt::format("its nodes contain themselves, or are nested more than {} deep", max_model_depth),
                        "export it again");
        if (visits_++ > max_model_joints)
            return fail(fmt::format("it has more than {} nodes", max_model_joints), "split it up");
        for (auto [link, end] = children_.equal_range(node); link != end; ++link) TRY(visit(link->second, depth + 1));
        return {};
    }

    std::string_view name_;
    std::vector<std::int64_t> ids_;
    std::set<std::int64_t> models_;
    std::multimap<std::int64_t, std::int64_t> children_;
    std::int64_t array_bytes_ = 0;
    std::size_t visits_ = 0;
};

Result<> outline_text(std::string_view text, FbxOutline& outline) {
    const auto take = [&](std::size_t end) {
        const std::string_view taken = text.substr(0, end);
        text.remove_prefix(std::min(taken.size() + 1, text.size()));
        return taken;
    };
    for (std::int64_t depth = 0; !text.empty();) {
        const auto* end = std::ranges::find_if(text, [](char c) {
            return c <= ' ' || c == ',' || c == ':' || c == ';' || c == '"' || c == '{' || c == '}';
        });
        const char mark = end != text.end() ? *end : ' ';
        const std::string_view word = take(end - text.begin());
        const bool is_array = word.starts_with('*');
        std::int64_t number = 0;
        if (mark == ':')
            TRY(outline.record(word, depth));
        else if (std::from_chars(word.data() + (is_array ? 1 : 0), end, number).ec != std::errc())
            number = 0;
        else if (!is_array)
            outline.id(number);
        if (is_array) TRY(outline.array(std::clamp<std::int64_t>(number, 0, max_fbx_array_bytes) * 4));
        if (mark == ';') take(text.find_first_of("\r\n"));
        if (mark == '"') outline.text(take(text.find('"')));
        depth += int{mark == '{'} - int{mark == '}' && depth > 0};
    }
    return {};
}

/// Gives where the next value starts.
Result<std::int64_t> outline_value(const ByteView& file, std::string_view text, std::int64_t at, FbxOutline& outline) {
    const std::int64_t kind = file[at++], length = file.little(at, 4);
    switch (kind) {
    case 'L': outline.id(file.little(at, 8)); [[fallthrough]];
    case 'D': return at + 8;
    case 'I':
    case 'F': return at + 4;
    case 'Y': return at + 2;
    case 'C': return at + 1;
    case 'S': outline.text(text.substr(std::min(at + 4, file.size()), length)); [[fallthrough]];
    case 'R': return at + 4 + length;
    default:
        TRY(outline.array(length * (kind == 'd' || kind == 'l' ? 8 : kind == 'f' || kind == 'i' ? 4 : 1)));
        return at + 12 + file.little(at + 8, 4);
    }
}

Result<> outline_binary(const ByteView& file, std::string_view text, FbxOutline& outline) {
    const int word = file.little(23, 4) >= 7500 ? 8 : 4, head = 3 * word + 1;
    std::vector<std::int64_t> ends;
    for (std::int64_t at = 27; at + head <= file.size();) {
        while (!ends.empty() && ends.back() <= at) ends.pop_back();
        const std::int64_t end = file.little(at, word), values = file.little(at + word, word);
        const std::string_view name = text.substr(at + head, file[at + head - 1]);
        if (end == 0 && ends.empty()) break;
        at += head + std::ssize(name);
        if (end == 0) continue;  // It closes a list of records.
        TRY(outline.record(name, std::ssize(ends)));
        ends.push_back(end);
        for (std::int64_t i = 0; i < values && at < file.size(); ++i) at = TRY(outline_value(file, text, at, outline));
    }
    return {};
}

}  // namespace

Result<> check_fbx(std::span<const std::uint8_t> file) {
    const std::string_view text(reinterpret_cast<const char*>(file.data()), file.size());
    FbxOutline outline;
    TRY(text.starts_with("Kaydara FBX Binary") ? outline_binary({file}, text, outline) : outline_text(text, outline));
    return outline.check_nodes();
}

}  // namespace chamfer::importer
