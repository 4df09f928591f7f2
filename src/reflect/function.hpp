#pragma once

#include "reflect/type_of.hpp"

// Erases a lambda or method to a Function. Parameters and results are reflected types. In addition:
//   - a parameter may be a reference to an Object, which the caller then must give;
//   - the result may be wrapped in Result, and may be a std::tuple (several values) or an optional tuple.
namespace chamfer {
namespace detail {

template <class Parameter, class Plain = std::remove_cvref_t<Parameter>>
using Stored = std::conditional_t<std::is_base_of_v<Object, Plain>, std::shared_ptr<Plain>, Plain>;

template <class Parameter>
decltype(auto) pass(Stored<Parameter>& stored) {
    if constexpr (std::is_base_of_v<Object, std::remove_cvref_t<Parameter>>)
        return *stored;
    else
        return std::move(stored);
}

template <class T>
struct Results {
    static void describe(Function& function) { function.results.push_back(&type_of<T>); }
    static Result<> give(Call& call, const T& result) {
        call.give_result(type_of<T>(), &result);
        return {};
    }
};

template <>
struct Results<void> {
    static void describe(Function& /*function*/) {}
};

template <class... Ts>
struct Results<std::tuple<Ts...>> {
    static void describe(Function& function) { function.results = {&type_of<Ts>...}; }
    static Result<> give(Call& call, const std::tuple<Ts...>& results) {
        std::apply([&](const Ts&... each) { (call.give_result(type_of<Ts>(), &each), ...); }, results);
        return {};
    }
};

template <class... Ts>
struct Results<std::optional<std::tuple<Ts...>>> {
    static void describe(Function& function) {
        Results<std::tuple<Ts...>>::describe(function);
        function.may_give_nothing = true;
    }
    static Result<> give(Call& call, const std::optional<std::tuple<Ts...>>& results) {
        return results ? Results<std::tuple<Ts...>>::give(call, *results) : Results<Value>::give(call, Value());
    }
};

template <class T>
struct Results<Result<T>> {
    static void describe(Function& function) { Results<T>::describe(function); }
    static Result<> give(Call& call, const Result<T>& result) {
        if (!result) return fail(result.error());
        if constexpr (!std::is_void_v<T>) return Results<T>::give(call, *result);
        return {};
    }
};

template <class Returned, class... Parameters>
struct Shape {
    /// `body` takes the Call, then the arguments.
    template <class Body>
    static Function erase(std::string_view name, std::string_view parameter_names, std::string_view doc,
                          const Body& body) {
        Function function{name, parameter_names, doc, {&type_of<Stored<Parameters>>...}};
        Results<std::remove_cvref_t<Returned>>::describe(function);
        function.invoke = [body](Call& call) { return run(call, body, Stored<Parameters>{}...); };
        return function;
    }

    template <class Body>
    static Result<> run(Call& call, const Body& body, Stored<Parameters>&&... stored) {
        const std::array<void*, sizeof...(Parameters)> slots{static_cast<void*>(&stored)...};
        if (Result<> read = call.read_arguments(slots); !read) return read;
        if constexpr (std::is_void_v<Returned>) {
            body(call, pass<Parameters>(stored)...);
            return {};
        } else {
            return Results<std::remove_cvref_t<Returned>>::give(call, body(call, pass<Parameters>(stored)...));
        }
    }
};

template <class Returned, class Class, class... Parameters>
Shape<Returned, Parameters...> shape_of(Returned (Class::*)(Parameters...));
template <class Returned, class Class, class... Parameters>
Shape<Returned, Parameters...> shape_of(Returned (Class::*)(Parameters...) const);

}  // namespace detail

template <class Lambda>
Function erase_function(std::string_view name, std::string_view parameter_names, std::string_view doc,
                        const Lambda& lambda) {
    return decltype(detail::shape_of(&Lambda::operator()))::erase(
        name, parameter_names, doc, [lambda]<class... Arguments>(Call&, Arguments&&... arguments) -> decltype(auto) {
            return lambda(std::forward<Arguments>(arguments)...);
        });
}

template <class Record, class Pointer>
Function erase_method(const Method<Pointer>& method) {
    return decltype(detail::shape_of(method.pointer))::erase(
        method.name, method.parameter_names, method.doc,
        [pointer = method.pointer]<class... Arguments>(Call& call, Arguments&&... arguments) -> decltype(auto) {
            return (static_cast<Record*>(call.self)->*pointer)(std::forward<Arguments>(arguments)...);
        });
}

}  // namespace chamfer
