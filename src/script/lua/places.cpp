// Reading and writing the data that a Proxy stands for.
#include "scene/scene.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

bool is_plain_record(const TypeInfo& type) {
    return type.kind == Kind::record && !type.is_converted;
}

bool is_list_of_tables(const TypeInfo& type) {
    if (type.kind == Kind::optional) return is_list_of_tables(type.element());
    if (type.kind != Kind::list) return false;
    const TypeInfo& item = type.element();
    const auto is_record = [](TypeGetter alternative) { return alternative().kind == Kind::record; };
    return item.kind == Kind::record || item.kind == Kind::map ||
           (item.kind == Kind::variant && std::ranges::all_of(item.alternatives, is_record));
}

std::string name_of(const Proxy& proxy) {
    return proxy.pool != nullptr ? proxy.pool->name : std::string(proxy.root_type().name);
}

/// Calls `visit(type, offset, field)` for each field from the proxy's own outwards, if the record holds that one.
template <class Visit>
bool visit_fields(const Proxy& proxy, const TypeInfo& type, std::size_t offset, const Visit& visit) {
    const auto found = std::ranges::find_if(type.fields, [&](const FieldInfo& field) {
        if (offset == proxy.offset && &field == proxy.field) return true;
        const std::size_t inner = offset + field.offset;
        return inner <= proxy.offset && is_plain_record(field.type()) &&
               visit_fields(proxy, field.type(), inner, visit);
    });
    if (found != type.fields.end()) visit(type, offset, *found);
    return found != type.fields.end();
}

void* record_at(void* root, std::size_t offset) {
    return static_cast<char*>(root) + offset;
}

/// Of the whole, if the proxy has no field.
Result<Value> field_value(const State& state, const Proxy& proxy) {
    void* record = record_at(TRY(proxy.root(state)), proxy.offset);
    Value value =
        proxy.is_whole() ? proxy.root_type().write(record) : proxy.field->type().write(proxy.field->in(record));
    if (proxy.pool != nullptr) state.options.scene->forget_dead(value);
    return value;
}

Result<Key> key_of(lua_State* lua, int index) {
    const lua_Integer number = lua_type(lua, index) == LUA_TNUMBER ? lua_tointeger(lua, index) : 0;
    return number > 0 ? Key(static_cast<std::size_t>(number - 1)) : Key(TRY(key_at(lua, index)));
}

std::string lacks(const Proxy& proxy, const Key& key) {
    KeyPath names = proxy.field_names();
    names.push_back(key);
    return fmt::format("{} has no '{}'", name_of(proxy), to_string(names));
}

/// A field of the struct that a proxy stands for.
Result<Proxy> field_of(const State& state, const Proxy& record, const Key& key) {
    TRY(record.root(state));
    const TypeInfo& type = record.is_whole() ? record.root_type() : record.field->type();
    const auto* name = std::get_if<std::string>(&key);
    if (const FieldInfo* field = name != nullptr ? type.field(*name) : nullptr)
        return Proxy{.object = record.object,
                     .entity = record.entity,
                     .pool = record.pool,
                     .property = record.property,
                     .field = field,
                     .offset = record.is_whole() ? 0 : record.offset + record.field->offset};
    std::vector<std::string> names = type.field_names();
    for (const Function& method : type.methods) names.emplace_back(method.name);
    if (const Module* extra = state.options.api->extra_methods(type))
        for (const Function& method : extra->functions) names.emplace_back(method.name);
    return fail(lacks(record, key), suggest(name != nullptr ? *name : "", names));
}

Result<> announce(const State& state, const Proxy& proxy) {
    void* root = TRY(proxy.root(state));
    Result<> checked;
    std::string_view outermost;
    visit_fields(proxy, proxy.root_type(), 0, [&](const TypeInfo& type, std::size_t offset, const FieldInfo& field) {
        if (checked && type.check != nullptr) checked = type.check(record_at(root, offset));
        outermost = field.name;
    });
    TRY(checked);
    if (proxy.object.object) ++proxy.object.object->revision;
    if (proxy.property != nullptr && proxy.property->on_change) return proxy.property->on_change();
    if (proxy.pool == nullptr) return {};
    return state.options.scene->announce_change(proxy.entity, *proxy.pool, outermost);
}

/// An error leaves the field as it was.
Result<> write_field(const State& state, const Proxy& proxy, const Value& value) {
    const Value old = TRY(field_value(state, proxy));
    const std::string name = name_of(proxy);
    Reader reader(read_options(state, name));
    const auto write = [&](const Value& written) -> Result<> {
        TRY(reader.read_field(*proxy.field, written, record_at(TRY(proxy.root(state)), proxy.offset)));
        return announce(state, proxy);
    };
    Result<> result = write(value);
    if (!result) std::ignore = write(old);
    return result;
}

State::MirrorKey mirror_key(const Proxy& proxy) {
    const void* owner = proxy.pool != nullptr       ? static_cast<const void*>(proxy.pool)
                        : proxy.property != nullptr ? static_cast<const void*>(proxy.property)
                                                    : proxy.object.object.get();
    return {owner, proxy.entity.value, proxy.entity.life, proxy.field, proxy.offset};
}

std::shared_ptr<Mirror> find_mirror(const State& state, const Proxy& field) {
    const auto found = state.mirrors.find(mirror_key(field));
    return found != state.mirrors.end() ? found->second.lock() : nullptr;
}

std::shared_ptr<Mirror> make_mirror(State& state, const Proxy& field) {
    const auto forget = [&state, key = mirror_key(field)](Mirror* gone) {
        state.mirrors.erase(key);
        delete gone;
    };
    std::shared_ptr<Mirror> mirror(new Mirror(), forget);
    state.mirrors[mirror_key(field)] = mirror;
    return mirror;
}

/// Takes in what the engine has done to the field since Lua last looked.
Result<> refresh(const State& state, const Proxy& proxy) {
    if (Value now = TRY(field_value(state, proxy)); now != proxy.mirror->seen) proxy.mirror->follow(std::move(now));
    return {};
}

/// The piece for the value at `index`. Views of the same field stay themselves, also as the items of a new list.
Piece::Ptr piece_at(lua_State* lua, int index, const Value& value, const Mirror& mirror, const Piece* into) {
    const auto* view = userdata_at<Proxy>(lua, index);
    if (view != nullptr && view->mirror.get() == &mirror && (into == nullptr || !view->piece->contains(*into)))
        return view->piece;
    Piece::Ptr piece = Piece::of(value);
    if (piece->form != Piece::Form::list || !lua_istable(lua, index) || lua_checkstack(lua, 2) == 0) return piece;
    for (std::size_t i = 0; i < piece->members.size(); ++i) {
        lua_rawgeti(lua, index, static_cast<lua_Integer>(i) + 1);
        piece->members[i].second = piece_at(lua, lua_gettop(lua), value.at(i), mirror, into);
        lua_pop(lua, 1);
    }
    return piece;
}

/// The same userdata for the same piece.
void push_piece(lua_State* lua, Proxy proxy, Piece::Ptr piece) {
    if (!piece || piece->form == Piece::Form::plain) return push_value(lua, piece ? piece->plain : Value());
    const void* identity = piece.get();
    proxy.piece = std::move(piece);
    push_cached_proxy(lua, identity, std::move(proxy));
}

Result<> push_field(lua_State* lua, Proxy field) {
    State& state = state_of(lua);
    if (is_plain_record(field.field->type())) {
        push_proxy(lua, std::move(field));
        return {};
    }
    Value value = TRY(field_value(state, field));
    const bool is_list = value.get<Value::List>() != nullptr && is_list_of_tables(field.field->type());
    if (!has_pieces(value) && !is_list) {
        push_value(lua, value);
        return {};
    }
    field.mirror = find_mirror(state, field);
    if (!field.mirror) field.mirror = make_mirror(state, field);
    Mirror& mirror = *field.mirror;
    if (!mirror.root || mirror.root->form == Piece::Form::plain) {
        mirror = {std::make_shared<Piece>(Piece::Form::list)};
        mirror.follow(std::move(value));
    } else if (value != mirror.seen) {
        mirror.follow(std::move(value));
    }
    push_piece(lua, std::move(field), mirror.root);
    return {};
}

Result<> write_piece(lua_State* lua, const Proxy& proxy, const Key& key, int index, const Value& value) {
    const State& state = state_of(lua);
    TRY(refresh(state, proxy));
    Piece before = *proxy.piece;
    if (!proxy.piece->set(key,
                          value.is_null() ? nullptr : piece_at(lua, index, value, *proxy.mirror, proxy.piece.get())))
        return fail(lacks(proxy, key));
    if (!proxy.mirror->root->contains(*proxy.piece)) return {};
    Result<> written = write_field(state, proxy, proxy.mirror->root->value());
    if (!written) *proxy.piece = std::move(before);
    // The field fills in what was left out.
    if (Result<Value> now = field_value(state, proxy)) proxy.mirror->follow(*std::move(now));
    return written;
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

KeyPath Proxy::field_names() const {
    KeyPath names;
    visit_fields(*this, root_type(), 0, [&](const TypeInfo&, std::size_t, const FieldInfo& each) {
        names.emplace(names.begin(), std::string(each.name));
    });
    return names;
}

Result<Value> read_proxy(const State& state, const Proxy& proxy) {
    if (proxy.is_whole() && proxy.pool == nullptr) return proxy.object;
    if (!proxy.piece) return field_value(state, proxy);
    TRY(refresh(state, proxy));
    return proxy.piece->value();
}

Result<> push_member(lua_State* lua, const Proxy& proxy, int key_index) {
    const Key key = TRY(key_of(lua, key_index));
    if (!proxy.piece) return push_field(lua, TRY(field_of(state_of(lua), proxy, key)));
    TRY(refresh(state_of(lua), proxy));
    push_piece(lua, proxy, proxy.piece->member(key));
    return {};
}

Result<> write_member(lua_State* lua, const Proxy& proxy, int key_index, int value_index) {
    const State& state = state_of(lua);
    const Key key = TRY(key_of(lua, key_index));
    const Value value = TRY(value_at(lua, value_index));
    if (proxy.piece) return write_piece(lua, proxy, key, value_index, value);

    const Proxy field = TRY(field_of(state, proxy, key));
    const std::shared_ptr<Mirror> mirror = find_mirror(state, field);
    if (!mirror) return write_field(state, field, value);
    // Whoever holds the field's old value keeps it, as with a table.
    mirror->follow(TRY(field_value(state, field)));
    Piece::Ptr root = piece_at(lua, value_index, value, *mirror, nullptr);
    TRY(write_field(state, field, value));
    mirror->root = std::move(root);
    if (Result<Value> now = field_value(state, field)) mirror->follow(*std::move(now));
    return {};
}

}  // namespace chamfer::script::lua
