#pragma once

#include <entt/entity/fwd.hpp>

#include "reflect/type_info.hpp"

namespace chamfer::scene {

class Scene;

/// An entity as EnTT knows it: a place and a generation, of 32 bits each.
enum class Handle : std::uint64_t {};
using Registry = entt::basic_registry<Handle>;
using HandleSet = entt::basic_sparse_set<Handle>;

template <class T>
struct Owned {
    EntityId entity;
    T& component;
};

/// Its address tells C++ types apart.
template <class T>
inline char type_key = 0;

/// Marks a component whose field list comes from a file, by naming two of its own fields. The file's code holds the
/// values while the game runs, and starts once the entity's other components work.
struct DeclaredFields {
    std::string_view file;    ///< Text.
    std::string_view values;  ///< A map, by the names that the file declares.
};

/// One kind of component: its name and fields, and its storage in the registry. Addresses in that do not change.
class ComponentPool {
public:
    struct Kind {
        std::string name;
        const TypeInfo& type;
        const void* key;
        std::optional<DeclaredFields> declared;
    };
    ComponentPool(Kind kind, HandleSet& storage)
        : name(std::move(kind.name)), type(kind.type), key(kind.key), declared(kind.declared), owners(storage) {}
    virtual ~ComponentPool() = default;

    [[nodiscard]] virtual void* find(Handle entity) = 0;
    /// Gives `fill` a default component, which replaces the entity's if that works. With no entity it is only tried.
    virtual Result<> put(Handle handle, EntityId entity, const std::function<Result<>(void*)>& fill) = 0;
    /// In the order of their ids.
    [[nodiscard]] std::vector<std::pair<EntityId, void*>> list();
    /// Makes this kind a component of another scene too.
    virtual void add_to(Scene& scene) const = 0;

    template <class T>
    [[nodiscard]] bool holds() const {
        return key == &type_key<T>;
    }

    const std::string name;
    const TypeInfo& type;
    const void* const key;
    const std::optional<DeclaredFields> declared;
    HandleSet& owners;

private:
    virtual void collect(std::vector<std::pair<EntityId, void*>>& into) = 0;
};

/// Adds a component whose C++ type only another program knows. Its name must outlive the scene.
ComponentPool& add_foreign_component(Scene& scene, const std::string& name, const TypeInfo& type,
                                     std::function<std::shared_ptr<void>()> create);

}  // namespace chamfer::scene
