#pragma once

#include <entt/entity/storage.hpp>

#include "reflect/type_of.hpp"
#include "scene/scene.hpp"

// Heavy: for the files that list components, and no others.
namespace chamfer::scene {

template <class T>
class PoolOf final : public ComponentPool {
public:
    explicit PoolOf(std::string pool_name) : ComponentPool(std::move(pool_name), type_of<T>(), &type_key<T>) {}

    void* find(Slot slot) override { return storage_.contains(slot) ? &storage_.get(slot).component : nullptr; }

    Result<> put(Slot slot, EntityId entity, const std::function<Result<>(void*)>& fill) override {
        T component{};
        TRY(fill(&component));
        if (!entity) return {};
        storage_.remove(slot);
        storage_.emplace(slot, entity, std::move(component));
        return {};
    }

    void remove(Slot slot) override { storage_.remove(slot); }

private:
    struct Stored {
        static constexpr bool in_place_delete = true;
        static constexpr std::size_t page_size = 64;

        EntityId entity;
        T component;
    };

    void collect(std::vector<std::pair<EntityId, void*>>& into) override {
        for (std::size_t i = 0; i < storage_.size(); ++i) {
            const Slot slot = storage_.data()[i];
            if (slot != entt::tombstone) into.emplace_back(storage_.get(slot).entity, &storage_.get(slot).component);
        }
    }

    entt::basic_storage<Stored, Slot> storage_;
};

/// Makes a reflected struct a component, under this name in Lua, files and the inspector.
template <class T>
void add_component(Scene& scene, std::string name) {
    scene.add_pool(std::make_unique<PoolOf<T>>(std::move(name)));
}

}  // namespace chamfer::scene
