// Reading and writing the data that a Proxy stands for.
#include "reflect/path.hpp"
#include "reflect/versioned.hpp"
#include "scene/scene.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

/// The innermost field on a path; the rest of the path is inside that field's Value.
struct FieldPlace {
    const FieldInfo* field = nullptr;
    void* record = nullptr;
    std::span<const Key> rest;
    std::vector<std::pair<const TypeInfo*, void*>> checked;  ///< Records on the way that have rules.
};

bool is_plain_record(const TypeInfo& type) {
    return type.kind == Kind::record && !type.is_converted;
}

LiveTable* live_table(const Proxy& proxy) {
    return dynamic_cast<LiveTable*>(proxy.object.object.get());
}

std::string name_of(const Proxy& proxy) {
    return proxy.pool != nullptr ? proxy.pool->name : std::string(proxy.root_type().name);
}

Result<FieldPlace> locate(const State& state, const Proxy& proxy) {
    FieldPlace place{.record = TRY(proxy.root(state)), .rest = proxy.path};
    for (const TypeInfo* type = &proxy.root_type();; type = &place.field->type()) {
        const auto* name = std::get_if<std::string>(&place.rest.front());
        place.field = name != nullptr ? type->field(*name) : nullptr;
        if (place.field == nullptr) {
            std::vector<std::string> names = type->field_names();
            for (const Function& method : type->methods) names.emplace_back(method.name);
            if (const Module* extra = state.options.api->extra_methods(*type))
                for (const Function& method : extra->functions) names.emplace_back(method.name);
            return fail(fmt::format("{} has no '{}'", name_of(proxy), to_string(proxy.path)),
                        suggest(name != nullptr ? *name : "", names));
        }
        if (type->check != nullptr) place.checked.emplace_back(type, place.record);
        place.rest = place.rest.subspan(1);
        if (place.rest.empty() || !is_plain_record(place.field->type())) return place;
        place.record = place.field->in(place.record);
    }
}

Value field_value(const FieldPlace& place) {
    return place.field->type().write(place.field->in(place.record));
}

/// Lua's tables are lists and maps at once. In a Value they are one or the other, so the game's own data is kept
/// as maps while it is edited.
void lists_to_tables(Value& value) {
    if (auto* list = value.get<Value::List>()) {
        Value::Table table;
        for (Value& item : *list) table.emplace_back(fmt::format("[{}]", table.size() + 1), std::move(item));
        value = std::move(table);
    }
    if (auto* table = value.get<Value::Table>())
        for (auto& entry : *table) lists_to_tables(entry.second);
}

KeyPath as_table_keys(std::span<const Key> path) {
    KeyPath keys;
    for (const Key& key : path) keys.emplace_back(key.index() == 0 ? std::get<std::string>(key) : to_string({key}));
    return keys;
}

Value read_live(const LiveTable& table) {
    Value value = from_stored(table.read());
    lists_to_tables(value);
    return value.is_null() ? Value(Value::Table()) : value;
}

Result<> write_live(LiveTable& table, const KeyPath& path, const Value& part) {
    Value whole = read_live(table);
    if (!set_at_path(whole, as_table_keys(path), part)) return fail(to_string(path) + " is no longer in a table");
    return table.write(TRY(to_stored(whole)));
}

Result<> announce(const State& state, const Proxy& proxy, const FieldPlace& place) {
    for (const auto& [type, record] : place.checked) TRY(type->check(record));
    if (proxy.object.object) ++proxy.object.object->revision;
    if (proxy.property != nullptr && proxy.property->on_change) return proxy.property->on_change();
    if (proxy.pool == nullptr) return {};
    return state.options.scene->announce_change(proxy.entity, *proxy.pool, std::get<std::string>(proxy.path.front()));
}

}  // namespace

const TypeInfo& Proxy::root_type() const {
    if (pool != nullptr) return pool->type;
    return property != nullptr ? property->holder : *object.type;
}

Result<void*> Proxy::root(const State& state) const {
    if (property != nullptr) return property->variable;
    if (pool == nullptr) return dynamic_cast<void*>(object.object.get());
    if (void* component = state.options.scene->find(entity, *pool)) return component;
    if (state.options.scene->exists(entity)) return fail(fmt::format("this entity's {} has been removed", pool->name));
    return fail("this entity has been destroyed", "check entity.alive first");
}

Result<Value> read_proxy(const State& state, const Proxy& proxy) {
    if (const LiveTable* table = live_table(proxy)) return value_at_path(read_live(*table), as_table_keys(proxy.path));
    if (proxy.path.empty() && proxy.pool == nullptr) return proxy.object;
    Value value;
    if (proxy.path.empty()) {
        value = proxy.pool->type.write(TRY(proxy.root(state)));
    } else {
        const FieldPlace place = TRY(locate(state, proxy));
        value = value_at_path(field_value(place), place.rest);
    }
    if (proxy.pool != nullptr) state.options.scene->forget_dead(value);
    return value;
}

Result<> push_place(lua_State* lua, Proxy proxy) {
    const State& state = state_of(lua);
    const Value value = TRY(read_proxy(state, proxy));
    const bool has_parts = value.get<Value::Table>() != nullptr || value.at(0).get<Value::Table>() != nullptr;
    if (has_parts)
        push_proxy(lua, std::move(proxy));
    else
        push_value(lua, value);
    return {};
}

Result<> write_place(const State& state, const Proxy& proxy, const Value& value) {
    if (LiveTable* table = live_table(proxy)) return write_live(*table, proxy.path, value);
    const FieldPlace place = TRY(locate(state, proxy));
    const Value old = field_value(place);
    Value whole = place.rest.empty() ? Value() : old;
    if (!set_at_path(whole, place.rest, value))
        return fail(fmt::format("{} has no '{}'", name_of(proxy), to_string(proxy.path)));

    const std::string name = name_of(proxy);
    Reader reader(read_options(state, name));
    Result<> result = reader.read_field(*place.field, whole, place.record);
    if (result) result = announce(state, proxy, place);
    if (!result && proxy.root(state) && reader.read_field(*place.field, old, place.record))
        std::ignore = announce(state, proxy, place);
    return result;
}

}  // namespace chamfer::script::lua
