// The Api's functions and modules, as Lua sees them.
#include "core/text.hpp"
#include "script/lua/values.hpp"

namespace chamfer::script::lua {
namespace {

enum Upvalue { function_upvalue = 1, prefix_upvalue, owner_upvalue };

template <class T>
const T* pointer_in(lua_State* lua, int upvalue) {
    return static_cast<const T*>(lua_touserdata(lua, lua_upvalueindex(upvalue)));
}

std::string_view nth_name(std::string_view names, std::size_t index) {
    for (; index > 0 && names.contains(','); --index) names.remove_prefix(names.find(',') + 1);
    return trim(names.substr(0, names.find(',')));
}

class LuaCall final : public Call {
public:
    LuaCall(lua_State* lua, const Function& function, int first) : lua_(lua), function_(function), first_(first) {}

    Result<> read_arguments(std::span<void* const> arguments) override {
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const int index = first_ + static_cast<int>(i);
            const TypeInfo& type = function_.parameters[i]();
            if (read_directly(lua_, index, type, arguments[i])) continue;
            if (Result<> read = read_argument(index, type, arguments[i]); !read) {
                Error& error = read.error();
                const std::string_view name = nth_name(function_.parameter_names, i);
                error.place =
                    fmt::format("{}{}{}", name, error.place.empty() || error.place[0] == '[' ? "" : ".", error.place);
                return read;
            }
        }
        return {};
    }

    void give_result(const TypeInfo& type, const void* result) override {
        push_typed(lua_, type, result);
        ++results;
    }

    int results = 0;

private:
    Result<> read_argument(int index, const TypeInfo& type, void* to) {
        Reader reader(read_options(state_of(lua_), {}));
        if (lua_isnoneornil(lua_, index)) {
            if (type.kind == Kind::record) return reader.read(type, Value::Table(), to);
            if (type.kind == Kind::object || type.kind == Kind::entity) return fail("it is missing");
        }
        // A component stands for its entity, as it does when one of its methods is called.
        const auto* proxy = userdata_at<Proxy>(lua_, index);
        if (type.kind == Kind::entity && proxy != nullptr && proxy->pool != nullptr) {
            TRY(proxy->root(state_of(lua_)));
            return reader.read(type, proxy->entity, to);
        }
        return reader.read(type, TRY(value_at(lua_, index)), to);
    }

    lua_State* lua_;
    const Function& function_;
    int first_;
};

Result<int> invoke(lua_State* lua, const Function& function) {
    const auto* owner = pointer_in<TypeInfo>(lua, owner_upvalue);
    LuaCall call(lua, function, owner != nullptr ? 2 : 1);
    if (owner != nullptr) {
        const auto* self = userdata_at<Proxy>(lua, 1);
        if (self == nullptr || &self->root_type() != owner || !self->is_whole())
            return fail("this is a method", "call it with a colon instead of a dot");
        call.self = TRY(self->root(state_of(lua)));
    }
    if (Result<> done = function.invoke(call); !done) return fail(std::move(done).error());
    // A method may have made its object grow.
    if (auto* first = call.results < lua_gettop(lua) ? userdata_at<Proxy>(lua, 1) : nullptr) weigh(lua, *first);
    return call.results;
}

Result<int> call_function(lua_State* lua) {
    const Function& function = *pointer_in<Function>(lua, function_upvalue);
    Result<int> results = invoke(lua, function);
    const std::string_view prefix = results ? "" : text_at(lua, lua_upvalueindex(prefix_upvalue));
    if (!prefix.empty() && results.error().file.empty()) {
        std::string& place = results.error().place;
        place = fmt::format("{}{}{}{}", prefix, function.name, place.empty() ? "" : ", ", place);
    }
    return results;
}

int call_by_shortcut(lua_State* lua) {
    const auto [attempt, context] = pointer_in<Function>(lua, function_upvalue)->shortcut;
    const int arguments = lua_gettop(lua);
    if (attempt(lua, context)) return lua_gettop(lua) - arguments;
    [[clang::noinline]] return guarded<call_function>(lua);
}

/// The module's property under the key at index 2, if it has one.
std::optional<Proxy> property_at(lua_State* lua) {
    for (const Property& property : pointer_in<Module>(lua, 1)->properties)
        if (property.holder.fields[0].name == text_at(lua, 2)) return Proxy{.property = &property};
    return std::nullopt;
}

Result<int> get_member(lua_State* lua) {
    const std::optional<Proxy> property = property_at(lua);
    if (!property) return 0;
    TRY(push_member(lua, *property, 2));
    return 1;
}

Result<int> set_member(lua_State* lua) {
    if (const std::optional<Proxy> property = property_at(lua))
        TRY(write_member(lua, *property, 2, 3));
    else if (lua_istable(lua, 1) && lua_rawequal(lua, 2, 2) != 0 && !lua_isnil(lua, 2))
        lua_rawset(lua, 1);
    return 0;
}

void push_pointer(lua_State* lua, const void* pointer) {
    lua_pushlightuserdata(lua, const_cast<void*>(pointer));
}

}  // namespace

void push_function(lua_State* lua, const Function& function, std::string_view prefix, const TypeInfo* owner) {
    push_pointer(lua, &function);
    push_text(lua, prefix);
    push_pointer(lua, owner);
    const bool has_shortcut = function.shortcut.attempt != nullptr;
    lua_pushcclosure(lua, has_shortcut ? call_by_shortcut : guarded<call_function>, owner_upvalue);
}

void push_module(lua_State* lua, const Module& module) {
    lua_newtable(lua);
    for (const Function& function : module.functions) {
        push_text(lua, function.name);
        push_function(lua, function, module.name.empty() ? "" : fmt::format("{}.", module.name));
        lua_rawset(lua, -3);
    }
    if (module.properties.empty()) return;
    constexpr std::array<luaL_Reg, 3> accessors{
        {{"__index", guarded<get_member>}, {"__newindex", guarded<set_member>}, {}}};
    lua_newtable(lua);
    push_pointer(lua, &module);
    luaL_setfuncs(lua, accessors.data(), 1);
    lua_setmetatable(lua, -2);
}

void install_modules(lua_State* lua) {
    for (const Module& module : state_of(lua).options.api->modules()) {
        push_module(lua, module);
        lua_setglobal(lua, std::string(module.name).c_str());
    }
}

}  // namespace chamfer::script::lua
