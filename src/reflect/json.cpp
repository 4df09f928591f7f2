#include "reflect/json.hpp"

#include <nlohmann/json.hpp>

#include "core/text.hpp"

namespace chamfer {
namespace {

using Json = nlohmann::json;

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
        open_.back().get<Value::Table>()->emplace_back(std::move(name), Value());
        return true;
    }

    bool parse_error(std::size_t position, const std::string& /*token*/, const Json::exception& error) {
        // The library's text starts with its own error number and the position.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.contains(" - ") ? cause.find(" - ") + 3 : cause.find("] ") + 2);
        const std::size_t offset = std::clamp(position, 1UZ, text_.size() + 1) - 1;
        const bool after_comma = trim(text_.substr(0, offset)).ends_with(',') && cause.contains("unexpected '");
        result = fail({.line = line_at(text_, offset),
                       .cause = fmt::format("this is not valid JSON ({:.200})", cause),
                       .remedy = after_comma ? "remove the comma after the last item"
                                             : "look for a missing comma, quote or bracket, or a single backslash"});
        return false;
    }

    Result<Value> result;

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

}  // namespace

Result<Value> parse_json(std::string_view text) {
    if (trim(text).empty()) return fail("it is empty", "write some JSON, at least {}");
    Builder builder(text);
    Json::sax_parse(text, &builder, Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
    return std::move(builder.result);
}

Result<Value> read_json(const Path& path) {
    return in_file(path.string(), parse_json(TRY(read_text(path))));
}

std::string to_json(const Value& value, JsonLayout layout) {
    Writer writer(layout);
    writer.write(value, 0);
    if (layout == JsonLayout::readable) writer.text += '\n';
    return std::move(writer.text);
}

}  // namespace chamfer
