#include "reflect/json.hpp"

#include <nlohmann/json.hpp>

#include "core/log.hpp"
#include "core/text.hpp"

namespace chamfer {
namespace {

using Json = nlohmann::json;

const char* remedy_for(std::string_view cause, std::string_view before) {
    if (cause.contains("UTF-8")) return "save it as UTF-8";
    if (cause.contains("backslash")) return "write / in paths, or two backslashes";
    if (cause.contains("unexpected '") && trim(before).ends_with(',')) return "remove the comma after the last item";
    if (cause.contains("unexpected number literal; expected string")) return "write decimals with a point, not a comma";
    return "look for a missing comma, straight quote or bracket, or a single backslash";
}

/// Builds a Value from the parser's events, without a second tree in between.
class Builder {
public:
    explicit Builder(std::string_view text) : text_(text) {}

    bool null() { return add({}); }
    bool boolean(bool flag) { return add(flag); }
    bool number_integer(std::int64_t number) { return add(number); }
    bool number_unsigned(std::uint64_t number) {
        return add(number > INT64_MAX ? Value(static_cast<double>(number)) : Value(number));
    }
    bool number_float(double number, const std::string& /*text*/) { return add(number); }
    bool string(std::string& text) { return add(std::move(text)); }
    static bool binary(Json::binary_t& /*bytes*/) { return false; }
    bool start_object(std::size_t /*size*/) { return open(Value::Table()); }
    bool start_array(std::size_t /*size*/) { return open(Value::List()); }
    bool end_object() { return close(); }
    bool end_array() { return close(); }

    bool key(std::string& name) {
        Value::Table& table = *open_.back().get<Value::Table>();
        // Longer tables come from programs, and searching them would be slow.
        if (table.size() < 64 && !repeated_key && std::ranges::contains(table | std::views::keys, name))
            repeated_key = name;
        table.emplace_back(std::move(name), Value());
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        // The library's text starts with its own error number and the position.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.contains(" - ") ? cause.find(" - ") + 3 : cause.find("] ") + 2);
        const std::size_t offset = std::clamp(position, 1UZ, text_.size() + 1) - 1;
        result = fail({.line = line_at(text_, offset),
                       .cause = fmt::format("this is not valid JSON ({:.200})", cause),
                       .remedy = remedy_for(cause, text_.substr(0, offset))});
        return false;
    }

    Result<Value> result;
    std::optional<std::string> repeated_key;

private:
    bool add(Value value) {
        if (open_.empty())
            result = std::move(value);
        else if (auto* list = open_.back().get<Value::List>())
            list->push_back(std::move(value));
        else
            open_.back().get<Value::Table>()->back().second = std::move(value);
        return true;
    }

    bool open(Value container) {
        open_.push_back(std::move(container));
        if (open_.size() > max_nesting)
            result = fail(fmt::format("lists and tables are nested more than {} deep", max_nesting), "flatten them");
        return result.has_value();
    }

    bool close() {
        Value container = std::move(open_.back());
        open_.pop_back();
        return add(std::move(container));
    }

    std::string_view text_;
    std::vector<Value> open_;
};

class Writer {
public:
    explicit Writer(JsonLayout layout) : readable_(layout == JsonLayout::readable) {}

    void write(const Value& value, int depth) {
        if (const auto* flag = value.get<bool>())
            text += *flag ? "true" : "false";
        else if (const auto* integer = value.get<std::int64_t>())
            text += fmt::to_string(*integer);
        else if (const auto* real = value.get<double>())
            write_number(*real);
        else if (value.get<std::string>() != nullptr)
            write_text(value.text());
        else if (const auto* vector = value.get<glm::dvec3>())
            write_list({vector->x, vector->y, vector->z}, depth);
        else if (value.get<Value::List>() != nullptr)
            write_list(value.list(), depth);
        else if (value.get<Value::Table>() != nullptr)
            write_table(value.table(), depth);
        else if (const auto* object = value.get<ObjectRef>(); object != nullptr && !object->object->source.empty())
            write_text(object->object->source);
        else if (const auto* entity = value.get<EntityId>())
            text += fmt::to_string(entity->value);
        else
            text += "null";
    }

    std::string text;

private:
    void write_number(double number) {
        const std::string digits = std::isfinite(number) ? fmt::to_string(readable_ ? number + 0.0 : number) : "null";
        text += digits;
        // Stored data must come back as the same kind of number; people prefer 2 to 2.0.
        if (!readable_ && digits.find_first_of(".en") == std::string::npos) text += ".0";
    }

    void write_text(const std::string& string) {
        text += Json(string).dump(-1, ' ', false, Json::error_handler_t::replace);
    }

    void new_line(int depth) {
        if (readable_) text.append("\n").append(2UZ * depth, ' ');
    }

    void write_list(const Value::List& list, int depth) {
        const bool one_line =
            list.size() <= 4 && std::ranges::all_of(list, [](const Value& item) { return item.number().has_value(); });
        text += '[';
        for (const Value& item : list) {
            if (&item != list.data()) text += one_line && readable_ ? ", " : ",";
            if (!one_line) new_line(depth + 1);
            write(item, depth + 1);
        }
        if (!one_line) new_line(depth);
        text += ']';
    }

    void write_table(const Value::Table& table, int depth) {
        text += '{';
        for (const auto& entry : table) {
            if (&entry != table.data()) text += ',';
            new_line(depth + 1);
            write_text(entry.first);
            text += readable_ ? ": " : ":";
            write(entry.second, depth + 1);
        }
        if (!table.empty()) new_line(depth);
        text += '}';
    }

    bool readable_;
};

Builder build_value(std::string_view text) {
    Builder builder(text);
    if (trim(text).empty())
        builder.result = fail("it is empty", "write some JSON, at least {}");
    else
        Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return builder;
}

}  // namespace

Result<Value> parse_json(std::string_view text) {
    return build_value(text).result;
}

Result<Value> read_json(const Path& path) {
    const std::string text = TRY(read_text(path));
    Builder built = build_value(text);
    if (built.result && built.repeated_key)
        log::warning("{}: a table has the key '{:.60}' twice; remove one", path.string(), *built.repeated_key);
    return in_file(path.string(), std::move(built.result));
}

std::string to_json(const Value& value, JsonLayout layout) {
    Writer writer(layout);
    writer.write(value, 0);
    if (layout == JsonLayout::readable) writer.text += '\n';
    return std::move(writer.text);
}

}  // namespace chamfer
