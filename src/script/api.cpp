#include "script/api.hpp"

namespace chamfer::script {

Module& Module::add(Function added) {
    functions.push_back(std::move(added));
    return *this;
}

Module& Module::add(const FieldInfo& field, void* variable, std::function<Result<>()> on_change) {
    properties.push_back({{.kind = Kind::record, .name = name, .fields = {field}}, variable, std::move(on_change)});
    return *this;
}

Module& Module::declare(std::string_view member_name, std::string_view lua_type, std::string_view about) {
    declarations.push_back({member_name, lua_type, about});
    return *this;
}

Api::~Api() {
    while (!kept_.empty()) kept_.pop_back();  // Later state may lean on earlier.
}

Module& Api::module(std::string_view name, std::string_view doc) {
    const auto found = std::ranges::find(modules_, name, &Module::name);
    Module& named = found != modules_.end() ? *found : modules_.emplace_back(name);
    if (!doc.empty()) named.doc = doc;
    return named;
}

Module& Api::methods_of(const TypeInfo& type) {
    for (auto& [owner, methods] : types_)
        if (owner == &type) return methods;
    return types_.emplace_back(&type, Module{type.name}).second;
}

const Module* Api::extra_methods(const TypeInfo& type) const {
    for (const auto& [owner, methods] : types_)
        if (owner == &type) return &methods;
    return nullptr;
}

}  // namespace chamfer::script
