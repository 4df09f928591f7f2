#pragma once

#include "reflect/function.hpp"
#include "script/api.hpp"
#include "script/parts.hpp"

namespace chamfer::script {

template <class Lambda>
Module& Module::function(std::string_view function_name, std::string_view names, std::string_view about,
                         const Lambda& lambda) {
    return add(erase_function(function_name, names, about, lambda));
}

template <class T>
Module& Module::property(std::string_view property_name, T& variable, std::string_view about,
                         const FieldOptions& options, std::function<Result<>()> on_change) {
    return add({property_name, about, options, &type_of<T>, 0}, &variable, std::move(on_change));
}

template <class T>
Module& Api::methods_of() {
    return methods_of(type_of<detail::Stored<T>>());
}

}  // namespace chamfer::script
