#pragma once

#include "reflect/reader.hpp"
#include "scene/component.hpp"
#include "script/api.hpp"

// Calls of the Lua API as data, so that one made on the server can be made again for a player.
namespace chamfer::sim::together {

using Overheard = std::function<void(Value::List arguments, const Value& result)>;

/// Null if the module has none of that name.
Function* function_in(script::Module& module, std::string_view name);
/// Tells of each call that succeeds, with its result if that is an object. Call it before Lua starts.
void overhear(Function& function, Overheard hear);
/// The same for a component's method, whose first argument is then the entity.
void overhear_method(script::Api& api, scene::Scene& scene, scene::ComponentPool& pool, std::string_view name,
                     Overheard hear);
/// Gives its first result. `self` is for a method from a field list.
Result<Value> call_function(const Function& function, const Value::List& arguments, const ObjectLoader* load,
                            void* self = nullptr);
Result<> call_method(script::Api& api, scene::Scene& scene, scene::ComponentPool& pool, std::string_view name,
                     EntityId entity, Value::List arguments);

}  // namespace chamfer::sim::together
