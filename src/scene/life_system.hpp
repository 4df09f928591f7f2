#pragma once

#include "scene/scene.hpp"

namespace chamfer::voxel {
class Life;
}

namespace chamfer::scene {

/// More are in the air unseen.
inline constexpr std::size_t max_shown_falling_blocks = 4096;

/// Gives the world's rules, liquids and falling blocks their turn. A block in the air is the world's, and is only shown
/// by an entity.
class LifeSystem final : public System {
public:
    explicit LifeSystem(Scene& scene);
    ~LifeSystem() override;

    /// False where the world is a copy of one that lives elsewhere.
    bool is_running = true;
    [[nodiscard]] voxel::Life& life() const { return *life_; }

    bool ready() override;
    Result<> begin_step() override;
    Result<> step() override;
    [[nodiscard]] bool ignores_pause() const override { return true; }
    Result<> added(EntityId entity, const ComponentPool& pool) override;

private:
    struct Shown {
        EntityId entity;
        double y = 0;
    };
    Result<> show_falling_blocks();

    Scene& scene_;
    std::unique_ptr<voxel::Life> life_;
    std::map<std::uint64_t, Shown> shown_;  ///< By their serials.
    std::vector<EntityId> strays_;          ///< Such entities that a saved scene has brought back.
};

}  // namespace chamfer::scene
