#pragma once

#include "reflect/type_info.hpp"

namespace chamfer::scene {

/// Where an entity's components are kept in the pools. Unlike its id, it is reused.
enum class Slot : std::uint32_t {};

template <class T>
struct Owned {
    EntityId entity;
    T& component;
};

/// Its address tells C++ types apart.
template <class T>
inline char type_key = 0;

/// One kind of component, and all the components of that kind. Their addresses do not change.
class ComponentPool {
public:
    ComponentPool(std::string pool_name, const TypeInfo& pool_type, const void* pool_key)
        : name(std::move(pool_name)), type(pool_type), key(pool_key) {}
    virtual ~ComponentPool() = default;

    [[nodiscard]] virtual void* find(Slot slot) = 0;
    /// Gives `fill` a default component, which replaces the slot's if that works. With no entity it is only tried.
    virtual Result<> put(Slot slot, EntityId entity, const std::function<Result<>(void*)>& fill) = 0;
    virtual void remove(Slot slot) = 0;
    /// In the order of their ids.
    [[nodiscard]] std::vector<std::pair<EntityId, void*>> list();

    template <class T>
    [[nodiscard]] bool holds() const {
        return key == &type_key<T>;
    }

    const std::string name;
    const TypeInfo& type;
    const void* const key;

private:
    virtual void collect(std::vector<std::pair<EntityId, void*>>& into) = 0;
};

}  // namespace chamfer::scene
