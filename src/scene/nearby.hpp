#pragma once

#include "scene/scene.hpp"
#include "voxel/cell.hpp"

namespace chamfer::scene {

/// Finds entities by distance, in a grid. The first question after the systems have moved things refiles those that
/// have moved, and a game that never asks pays nothing.
class NearbySystem final : public System {
public:
    explicit NearbySystem(Scene& scene) : scene_(scene) {}

    /// Those whose origins are within the radius, nearest first and then by id; with a pool, only those in it.
    std::vector<EntityId> within(const Point& centre, double radius, ComponentPool* having);
    /// It or its children may be elsewhere now.
    void note_move(EntityId entity);

    Result<> begin_step() override { return step(); }
    Result<> step() override;
    [[nodiscard]] bool ignores_pause() const override { return true; }
    Result<> added(EntityId entity, const ComponentPool& pool) override { return changed(entity, pool, {}); }
    Result<> changed(EntityId entity, const ComponentPool& pool, std::string_view field) override;
    void removing(EntityId entity, const ComponentPool& pool) override;

private:
    struct Filed {
        EntityId entity;
        Point position;
        IVec3 box{0};
        std::size_t place = 0;  ///< In its box's list.
        bool has_parent = false;
    };

    void catch_up();
    void file(EntityId entity);
    void file_family(EntityId entity);
    void unfile(const Filed& filed);

    Scene& scene_;
    std::map<EntityId, Filed> filed_;
    std::unordered_map<IVec3, std::vector<Filed*>, voxel::PositionHash> boxes_;
    std::vector<EntityId> moved_;
    bool is_fresh_ = false;
};

}  // namespace chamfer::scene
