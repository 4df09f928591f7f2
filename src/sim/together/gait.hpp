#pragma once

#include "scene/scene.hpp"

namespace chamfer::sim::together {

/// How something that walks is getting along, which its animation needs at every step. Any component with a read-only
/// `velocity` and `grounded` has one. It travels with the entity's motion, as a stance of four bits.
class Gait {
public:
    static std::vector<Gait> all_in(const scene::Scene& scene);
    /// Null if the entity has none of them.
    static const Gait* of(std::span<const Gait> gaits, const scene::Scene& scene, EntityId entity);
    /// Whether a client knows a field from the stance and the motion, or does without.
    static bool covers(const TypeInfo& type, const FieldInfo& field);

    [[nodiscard]] std::uint8_t read(const scene::Scene& scene, EntityId entity, std::uint8_t before) const;
    void write(const scene::Scene& scene, EntityId entity, std::uint8_t stance, std::uint8_t before,
               const Vec3& velocity) const;

private:
    explicit Gait(scene::ComponentPool& pool);

    scene::ComponentPool* pool_;
    const FieldInfo *velocity_, *grounded_, *jumped_, *landed_, *falling_, *swimming_, *climbing_;
};

}  // namespace chamfer::sim::together
