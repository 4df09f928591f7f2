#include "sim/together/calls.hpp"

#include "reflect/type_of.hpp"
#include "scene/asset_library.hpp"
#include "scene/scene.hpp"

namespace chamfer::sim::together {
namespace {

/// Another call, whose arguments are read in a way of one's own.
class RelayedCall final : public Call {
public:
    using Read = std::function<Result<>(std::span<void* const>, Call& relayed)>;
    RelayedCall(Call& outer, Read read) : outer_(outer), read_(std::move(read)) { self = outer.self; }

    Result<> read_arguments(std::span<void* const> arguments) override { return read_(arguments, *this); }
    void give_result(const TypeInfo& type, const void* result) override {
        if (type.kind == Kind::object) object = type.write(result);
        outer_.give_result(type, result);
    }

    Value object;  ///< If it has given one.

private:
    Call& outer_;
    Read read_;
};

class CallOfValues final : public Call {
public:
    CallOfValues(const Function& function, const Value::List& given, const ObjectLoader* load)
        : function_(function), given_(given), load_(load) {}

    Result<> read_arguments(std::span<void* const> arguments) override {
        if (given_.size() != arguments.size()) return fail("it has the wrong number of arguments");
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const TypeInfo& type = function_.parameters[i]();
            if (given_[i].is_null() && type.kind == Kind::object) return fail("an argument is missing");
            TRY(Reader({.place = function_.name, .load = load_}).read(type, given_[i], arguments[i]));
        }
        return {};
    }
    void give_result(const TypeInfo& type, const void* given) override {
        if (!result) result = type.write(given);
    }

    std::optional<Value> result;

private:
    const Function& function_;
    const Value::List& given_;
    const ObjectLoader* load_;
};

const Function* listed_method(const TypeInfo& type, std::string_view name) {
    const auto found = std::ranges::find(type.methods, name, &Function::name);
    return found != type.methods.end() ? &*found : nullptr;
}

/// A method from a field list, as one that is given its entity.
Function with_entity(script::Api& api, scene::Scene& scene, scene::ComponentPool& pool, const Function& method) {
    Function made{method.name, api.keep<std::string>(fmt::format("self, {}", method.parameter_names)), method.doc,
                  method.parameters, method.results};
    made.parameters.insert(made.parameters.begin(), &type_of<EntityId>);
    made.invoke = [&scene, &pool, &method](Call& call) {
        RelayedCall relayed(call, [&](std::span<void* const> arguments, Call& inner) -> Result<> {
            EntityId entity;
            std::vector<void*> all{&entity};
            all.insert(all.end(), arguments.begin(), arguments.end());
            TRY(call.read_arguments(all));
            inner.self = scene.find(entity, pool);
            return inner.self != nullptr ? Result<>() : fail(fmt::format("this entity has no {}", pool.name));
        });
        return method.invoke(relayed);
    };
    return made;
}

}  // namespace

Function* function_in(script::Module& module, std::string_view name) {
    const auto found = std::ranges::find(module.functions, name, &Function::name);
    return found != module.functions.end() ? &*found : nullptr;
}

void overhear(Function& function, Overheard hear) {
    function.shortcut = {};
    function.invoke = [inner = std::move(function.invoke), hear = std::move(hear),
                       types = function.parameters](Call& call) -> Result<> {
        Value::List heard;
        RelayedCall relayed(call, [&](std::span<void* const> arguments, Call& /*relayed*/) -> Result<> {
            TRY(call.read_arguments(arguments));
            for (std::size_t i = 0; i < arguments.size(); ++i) heard.push_back(types[i]().write(arguments[i]));
            return {};
        });
        TRY(inner(relayed));
        hear(std::move(heard), relayed.object);
        return {};
    };
}

void overhear_method(script::Api& api, scene::Scene& scene, scene::ComponentPool& pool, std::string_view name,
                     Overheard hear) {
    script::Module& extra = api.methods_of(pool.type);
    if (Function* bound = function_in(extra, name)) return overhear(*bound, std::move(hear));
    const Function& method = *listed_method(pool.type, name);
    Function made = with_entity(api, scene, pool, method);
    overhear(made, std::move(hear));
    extra.add(std::move(made));
}

Result<Value> call_function(const Function& function, const Value::List& arguments, const ObjectLoader* load,
                            void* self) {
    CallOfValues call(function, arguments, load);
    call.self = self;
    TRY(function.invoke(call));
    return call.result.value_or(Value());
}

Result<> call_method(script::Api& api, scene::Scene& scene, scene::ComponentPool& pool, std::string_view name,
                     EntityId entity, Value::List arguments) {
    void* component = scene.find(entity, pool);
    if (component == nullptr) return {};
    const Function* method = function_in(api.methods_of(pool.type), name);
    if (method != nullptr) arguments.insert(arguments.begin(), entity);
    if (method == nullptr) method = listed_method(pool.type, name);
    if (method == nullptr) return fail(fmt::format("a {} has no method '{}'", pool.name, name));
    TRY(call_function(*method, arguments, scene.assets.loader(), component));
    return {};
}

}  // namespace chamfer::sim::together
