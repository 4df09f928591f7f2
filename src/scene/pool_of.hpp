#pragma once

#include <entt/entity/registry.hpp>

#include "scene/scene.hpp"

// Heavy: for the files that add components, and no others.
namespace chamfer::scene {

template <class T>
struct Stored {
    static constexpr bool in_place_delete = true;
    static constexpr std::size_t page_size = 64;

    EntityId entity;
    T component;
};

}  // namespace chamfer::scene

/// Without signals: systems hear of components in a fixed order, and may refuse them.
template <class T, class Allocator>
struct entt::storage_type<chamfer::scene::Stored<T>, chamfer::scene::Handle, Allocator> {
    using type = basic_storage<chamfer::scene::Stored<T>, chamfer::scene::Handle, Allocator>;
};

namespace chamfer::scene {

/// Keeps each component in a `Holder`: the component itself, or a pointer to one that `create` makes.
template <class Holder>
class PoolOf final : public ComponentPool {
public:
    using Create = std::function<Holder()>;

    static ComponentPool& add(Scene& scene, Kind kind, Create create) {
        auto& storage = scene.registry().storage<Stored<Holder>>(entt::hashed_string::value(kind.name.c_str()));
        return scene.add_pool(std::make_unique<PoolOf>(std::move(kind), storage, std::move(create)));
    }

    PoolOf(Kind kind, entt::basic_storage<Stored<Holder>, Handle>& storage, Create create)
        : ComponentPool(std::move(kind), storage), storage_(storage), create_(std::move(create)) {}

    void* find(Handle entity) override {
        return storage_.contains(entity) ? inside(storage_.get(entity).component) : nullptr;
    }

    Result<> put(Handle handle, EntityId entity, const std::function<Result<>(void*)>& fill) override {
        Holder component = create_();
        TRY(fill(inside(component)));
        if (!entity) return {};
        storage_.remove(handle);
        storage_.emplace(handle, entity, std::move(component));
        return {};
    }

    void add_to(Scene& scene) const override { add(scene, {name, type, key, declared}, create_); }

private:
    static void* inside(Holder& holder) {
        if constexpr (std::is_same_v<Holder, std::shared_ptr<void>>)
            return holder.get();
        else
            return &holder;
    }

    // From the front, which is nearly the order of their ids. EnTT's own iterators run from the back.
    void collect(std::vector<std::pair<EntityId, void*>>& into) override {
        for (const Handle handle : std::span(storage_.data(), storage_.size())) {
            if (handle == entt::tombstone) continue;
            auto& [entity, component] = storage_.get(handle);
            into.emplace_back(entity, inside(component));
        }
    }

    entt::basic_storage<Stored<Holder>, Handle>& storage_;
    Create create_;
};

}  // namespace chamfer::scene
