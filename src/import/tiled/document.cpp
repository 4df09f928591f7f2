#include <iconv.h>

#include <pugixml.hpp>

#include "core/log.hpp"
#include "core/text.hpp"
#include "import/tiled/element.hpp"
#include "reflect/json.hpp"

namespace chamfer::importer::tiled {
namespace {

constexpr std::size_t max_document_bytes = 256 << 20;

/// Elements that JSON keeps in a list, under this key.
constexpr std::array<std::pair<std::string_view, std::string_view>, 11> list_keys{{{"tileset", "tilesets"},
                                                                                   {"layer", "layers"},
                                                                                   {"objectgroup", "layers"},
                                                                                   {"imagelayer", "layers"},
                                                                                   {"group", "layers"},
                                                                                   {"object", "objects"},
                                                                                   {"tile", "tiles"},
                                                                                   {"chunk", "chunks"},
                                                                                   {"frame", "animation"},
                                                                                   {"item", "items"},
                                                                                   {"property", "properties"}}};

void append(Value& list, Value item) {
    if (!list.get<Value::List>()) list = Value::List{};
    list.get<Value::List>()->push_back(std::move(item));
}

/// "1,2 3,4" as [{x, y}, ...].
Value points_in(std::string_view text) {
    Value::List points;
    for (const auto part : std::views::split(text, ' ')) {
        const std::string pair(part.begin(), part.end());
        const std::size_t comma = std::min(pair.find(','), pair.size());
        if (!pair.empty())
            points.emplace_back(
                Value::Table{{"x", pair.substr(0, comma)}, {"y", pair.substr(std::min(comma + 1, pair.size()))}});
    }
    return points;
}

class XmlConverter {
public:
    explicit XmlConverter(std::string_view text) : text_(text) {}

    Result<Value> convert(const pugi::xml_node& node, int depth) {
        Value table;
        table.entry(line_key) = line_of(node);
        TRY(merge(table, node, depth));
        const std::string_view name = node.name();
        if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            table.entry("type") = name == "layer" ? "tilelayer" : node.name();
        } else if (name == "text" || ((name == "property" || name == "item") && !node.attribute("value"))) {
            table.entry(name == "text" ? "text" : "value") = node.text().get();
        }
        return table;
    }

private:
    /// Nodes come in the order of the text, so counting goes on from the last one.
    int line_of(const pugi::xml_node& node) {
        const std::size_t offset = std::clamp<std::size_t>(node.offset_debug(), counted_, text_.size());
        line_ += line_at(text_.substr(counted_), offset - counted_) - 1;
        counted_ = offset;
        return line_;
    }

    Result<> merge(Value& table, const pugi::xml_node& node, int depth) {
        if (depth > max_nesting)
            return fail({.line = line_, .cause = fmt::format("elements nest more than {} deep", max_nesting)});
        for (const pugi::xml_attribute& attribute : node.attributes()) {
            table.entry(attribute.name()) = attribute.value();
            if (table.table().size() > max_keys)
                return fail({.line = line_, .cause = fmt::format("an element has more than {} attributes", max_keys)});
        }
        const std::string_view name = node.name();
        if ((name == "data" && !node.child("chunk")) || name == "chunk") {
            std::string cells = node.text().get();
            for (const pugi::xml_node& tile : node.children("tile"))
                (cells += tile.attribute("gid").as_string("0")) += ',';
            table.entry("data") = std::move(cells);
            return {};
        }
        for (const pugi::xml_node& child : node.children())
            if (child.type() == pugi::node_element) TRY(add_child(table, name, child, depth + 1));
        return {};
    }

    Result<> add_child(Value& table, std::string_view parent, const pugi::xml_node& child, int depth) {
        const std::string_view name = child.name();
        const auto* list = std::ranges::find(list_keys, name, &std::pair<std::string_view, std::string_view>::first);
        const bool is_single = parent == "template" || (parent == "tile" && name == "objectgroup");
        if (name == "data" || name == "properties" || name == "animation") return merge(table, child, depth);
        if (name == "image") {
            table.entry("image") = child.attribute("source").value();
            table.entry("transparentcolor") = child.attribute("trans").value();
        } else if (name == "ellipse" || name == "capsule" || name == "point") {
            table.entry(name) = true;
        } else if (name == "polygon" || name == "polyline") {
            table.entry(name) = points_in(child.attribute("points").value());
        } else if (list != list_keys.end() && !is_single) {
            Value item = TRY(convert(child, depth));
            append(table.entry(list->second), std::move(item));
        } else if (is_single || name == "tileoffset" || name == "text") {
            table.entry(name) = TRY(convert(child, depth));
        }
        return {};
    }

    std::string_view text_;
    std::size_t counted_ = 0;
    int line_ = 1;
};

/// Nothing if the encoding is unknown. Bytes that are not valid in it are dropped.
std::optional<std::string> as_utf8(const std::string& text, const std::string& encoding) {
    iconv_t converter = iconv_open("UTF-8", encoding.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) return std::nullopt;
    std::string converted;
    char* from = const_cast<char*>(text.data());
    for (std::size_t left = text.size(); left > 0;) {
        std::array<char, 4096> part;
        char* to = part.data();
        std::size_t room = part.size();
        if (iconv(converter, &from, &left, &to, &room) == static_cast<std::size_t>(-1) && errno != E2BIG && left > 0) {
            ++from;
            --left;
        }
        converted.append(part.data(), to);
    }
    iconv_close(converter);
    return converted;
}

/// By the encoding that it declares.
Result<std::string> decoded_xml(const Path& path, std::string text) {
    const std::size_t end = text.find("?>");
    pugi::xml_document prolog;
    prolog.load_buffer(text.data(), end == std::string::npos ? 0 : end + 2,
                       pugi::parse_declaration | pugi::parse_fragment, pugi::encoding_utf8);
    const std::string encoding = to_lower(prolog.first_child().attribute("encoding").as_string("utf-8"));
    // A file with no zero bytes has been saved again as UTF-8, whatever it still says.
    if (encoding.empty() || encoding.starts_with("utf")) {
        if (as_utf8(text, "UTF-8") != text)
            log::warning("{}: some of its text is not UTF-8; save it as UTF-8, or declare its encoding", path.string());
        return text;
    }
    if (std::optional<std::string> converted = as_utf8(text, encoding)) return *std::move(converted);
    return fail(
        {.line = 1, .cause = fmt::format("its encoding, '{}', is not known", encoding), .remedy = "save it as UTF-8"});
}

Result<Value> parse_xml(const Path& path, std::string bytes) {
    const std::string text = TRY(decoded_xml(path, std::move(bytes)));
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        return fail({.line = line_at(text, parsed.offset),
                     .cause = fmt::format("the XML is broken or cut short ({})", to_lower(parsed.description())),
                     .remedy = "mend it, or save it again in Tiled"});
    Value root = TRY(XmlConverter(text).convert(document.document_element(), 0));
    root.entry("type") = document.document_element().name();
    return root;
}

}  // namespace

Result<Value> read_document(const Path& path) {
    std::string text = TRY(read_text(path, max_document_bytes));
    if (trim(text).empty())
        return fail({.file = path.string(), .cause = "the file is empty", .remedy = "save it again"});
    return in_file(path.string(), trim(text).starts_with('<') ? parse_xml(path, std::move(text)) : parse_json(text));
}

}  // namespace chamfer::importer::tiled
