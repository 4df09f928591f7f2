#pragma once

#include <deque>

#include "reflect/type_info.hpp"

// The Lua API as data. A Vm installs it; the reference and the language server's definitions are written from it.
// Files that declare functions include script/bind.hpp.
namespace chamfer::script {

/// A variable that Lua reads and writes as a member of a module.
struct Property {
    TypeInfo holder;  ///< A record whose one field is the variable.
    void* variable;
    std::function<Result<>()> on_change;
};

/// A member that is written in Lua, by the engine or by the game, and only described here.
struct Declaration {
    std::string_view name;
    std::string_view lua_type;
    std::string_view doc;
};

/// A global table such as `world`, or the extra methods of a type.
struct Module {
    std::string_view name;
    std::string_view doc;
    std::deque<Function> functions;
    std::deque<Property> properties;
    std::vector<Declaration> declarations;

    /// The lambda's parameters and result say the types: see reflect/function.hpp. A parameter that is a
    /// std::optional or a record may be left out. `names` is "x, y, options".
    template <class Lambda>
    Module& function(std::string_view function_name, std::string_view names, std::string_view about,
                     const Lambda& lambda);

    /// An error from `on_change` puts the old value back.
    template <class T>
    Module& property(std::string_view property_name, T& variable, std::string_view about,
                     const FieldOptions& options = {}, std::function<Result<>()> on_change = {});

    Module& add(Function added);
    Module& add(const FieldInfo& field, void* variable, std::function<Result<>()> on_change);
    Module& declare(std::string_view member_name, std::string_view lua_type, std::string_view about);
};

class Api {
public:
    Api() = default;
    Api(const Api&) = delete;
    ~Api();

    /// The same module each time that it is named.
    Module& module(std::string_view name, std::string_view doc = {});

    /// More methods for an Object, whose first parameter is `T&`, or for a component, whose first is its EntityId.
    template <class T>
    Module& methods_of();
    Module& methods_of(const TypeInfo& type);
    Module entity{"Entity", "A thing in the scene. Its components are its members."};

    /// Makes a key of game.json, which is read into `variable` before the game's Lua runs.
    template <class T>
    void setting(std::string_view key, T& variable, std::string_view doc, std::function<Result<>()> on_change = {}) {
        settings.property(key, variable, doc, {}, std::move(on_change));
    }
    Module settings;
    /// Run once, after the top level of the game's main file.
    std::vector<std::function<Result<>()>> after_main;

    /// Makes state that lives as long as the bindings that refer to it.
    template <class T, class... Arguments>
    T& keep(Arguments&&... arguments) {
        return *static_cast<T*>(kept_.emplace_back(std::make_shared<T>(std::forward<Arguments>(arguments)...)).get());
    }

    [[nodiscard]] const std::deque<Module>& modules() const { return modules_; }
    /// Null if there are none.
    [[nodiscard]] const Module* extra_methods(const TypeInfo& type) const;

private:
    std::deque<Module> modules_;
    std::deque<std::pair<const TypeInfo*, Module>> types_;
    std::vector<std::shared_ptr<void>> kept_;
};

}  // namespace chamfer::script
