#include "reflect/versioned.hpp"

#include <charconv>

namespace chamfer {
namespace {

Value wrapped(const char* key, Value inner) {
    return Value::Table{{key, std::move(inner)}};
}

bool survives_json(const std::string& text) {
    if (std::ranges::all_of(text, [](char byte) { return byte >= 0; })) return true;
    return parse_json(to_json(text, JsonLayout::compact)).value_or(Value()).text() == text;
}

}  // namespace

Result<> check_version(const Value& contents, int newest) {
    if (contents.get<Value::Table>() == nullptr) return fail("expected a table {...}, but got " + contents.describe());
    const Value& version = contents["version"];
    if (version.is_null()) return {};
    if (version.number_or(0) < 1) return fail("its version is " + version.describe(), fmt::format("give {}", newest));
    if (version.number_or(0) > newest)
        return fail(fmt::format("it is of version {}, and this Chamfer reads up to {}", *version.number(), newest),
                    "open it with a later Chamfer");
    return {};
}

Result<Value> read_versioned(const Path& path, int newest) {
    Value contents = TRY(read_json(path));
    TRY(in_file(path.string(), check_version(contents, newest)));
    return contents;
}

Result<> write_versioned(const Path& path, const Value& contents, JsonLayout layout) {
    const auto version = static_cast<int>(contents["version"].number_or(1));
    if (const Result<Value> old = read_json(path); old && (*old)["version"].number_or(0) > version)
        return in_file(path.string(), check_version(*old, version));
    return write_file(path, to_json(contents, layout));
}

Result<Value> to_stored(const Value& data) {
    if (data.get<ObjectRef>() != nullptr)
        return fail(data.describe() + " cannot be saved",
                    "save numbers, text, booleans, vec3s, entities and tables of them");
    if (const auto* entity = data.get<EntityId>()) return wrapped("$entity", entity->value);
    if (const auto* real = data.get<double>(); real != nullptr && !std::isfinite(*real))
        return wrapped("$number", fmt::to_string(*real));
    if (const auto* vector = data.get<glm::dvec3>())
        return wrapped("$vec3", TRY(to_stored(Value::List{vector->x, vector->y, vector->z})));
    Value::List items;
    if (!survives_json(data.text())) {
        for (const char byte : data.text()) items.emplace_back(static_cast<std::uint8_t>(byte));
        return wrapped("$bytes", std::move(items));
    }
    for (const Value& item : data.list()) items.push_back(TRY(to_stored(item)));
    if (!items.empty()) return items;
    Value::Table entries;
    for (const auto& [key, value] : data.table()) {
        if (!survives_json(key))
            return fail("a key that is not UTF-8 text cannot be saved", "use it as a value instead");
        entries.emplace_back(key.starts_with('$') ? '$' + key : key, TRY(to_stored(value)));
    }
    return entries.empty() ? data : Value(std::move(entries));
}

Value from_stored(const Value& stored) {
    if (const auto* id = stored["$entity"].get<std::int64_t>()) return EntityId{static_cast<std::uint64_t>(*id)};
    if (const std::string& digits = stored["$number"].text(); !digits.empty()) {
        double real = 0;
        std::from_chars(digits.data(), digits.data() + digits.size(), real);
        return real;
    }
    if (const Value parts = stored["$vec3"].is_null() ? Value() : from_stored(stored["$vec3"]); !parts.is_null())
        return glm::dvec3(parts.at(0).number_or(0), parts.at(1).number_or(0), parts.at(2).number_or(0));
    std::string bytes;
    for (const Value& byte : stored["$bytes"].list()) bytes += static_cast<char>(std::lround(byte.number_or(0)));
    if (!bytes.empty()) return bytes;
    Value::List items;
    for (const Value& item : stored.list()) items.push_back(from_stored(item));
    if (!items.empty()) return items;
    Value::Table entries;
    for (const auto& [key, value] : stored.table())
        entries.emplace_back(key.starts_with("$$") ? key.substr(1) : key, from_stored(value));
    return entries.empty() ? stored : Value(std::move(entries));
}

}  // namespace chamfer
