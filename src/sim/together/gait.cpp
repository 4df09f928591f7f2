#include "sim/together/gait.hpp"

#include "reflect/type_of.hpp"

namespace chamfer::sim::together {
namespace {

/// One that has jumped is `leaping` until something holds it, so that no snapshot has to catch the step of the jump.
enum Stance : std::uint8_t { airborne, standing, dropping, afloat, on_ladder, leaping, stands_still = 8 };

template <class T>
const FieldInfo* shown_field(const TypeInfo& type, std::string_view name) {
    const FieldInfo* field = type.field(name);
    return field != nullptr && field->options.read_only && &field->type() == &type_of<T>() ? field : nullptr;
}

bool has_gait(const TypeInfo& type) {
    return shown_field<Vec3>(type, "velocity") != nullptr && shown_field<bool>(type, "grounded") != nullptr;
}

}  // namespace

Gait::Gait(scene::ComponentPool& pool)
    : pool_(&pool),
      velocity_(shown_field<Vec3>(pool.type, "velocity")),
      grounded_(shown_field<bool>(pool.type, "grounded")),
      jumped_(shown_field<bool>(pool.type, "jumped")),
      landed_(shown_field<bool>(pool.type, "landed")),
      falling_(shown_field<bool>(pool.type, "falling")),
      swimming_(shown_field<bool>(pool.type, "swimming")),
      climbing_(shown_field<bool>(pool.type, "climbing")) {}

std::vector<Gait> Gait::all_in(const scene::Scene& scene) {
    std::vector<Gait> gaits;
    for (const auto& pool : scene.pools())
        if (has_gait(pool->type)) gaits.push_back(Gait(*pool));
    return gaits;
}

const Gait* Gait::of(std::span<const Gait> gaits, const scene::Scene& scene, EntityId entity) {
    const auto found =
        std::ranges::find_if(gaits, [&](const Gait& gait) { return scene.find(entity, *gait.pool_) != nullptr; });
    return found != gaits.end() ? &*found : nullptr;
}

bool Gait::covers(const TypeInfo& type, const FieldInfo& field) {
    constexpr std::array<std::string_view, 9> names{"velocity", "grounded", "jumped",  "landed",       "falling",
                                                    "swimming", "climbing", "ceiling", "ground_normal"};
    return field.options.read_only && has_gait(type) && std::ranges::contains(names, field.name);
}

std::uint8_t Gait::read(const scene::Scene& scene, EntityId entity, std::uint8_t before) const {
    const void* component = scene.find(entity, *pool_);
    if (component == nullptr) return 0;
    const auto is = [&](const FieldInfo* flag) {
        return flag != nullptr && *static_cast<const bool*>(flag->in(component));
    };
    const Stance stance = is(grounded_)                                        ? standing
                          : is(swimming_)                                      ? afloat
                          : is(climbing_)                                      ? on_ladder
                          : is(jumped_) || (before & ~stands_still) == leaping ? leaping
                          : is(falling_)                                       ? dropping
                                                                               : airborne;
    const bool is_still = glm::length(*static_cast<const Vec3*>(velocity_->in(component))) < 0.01f;
    return stance | (is_still ? stands_still : 0);
}

void Gait::write(const scene::Scene& scene, EntityId entity, std::uint8_t both, std::uint8_t before,
                 const Vec3& velocity) const {
    void* component = scene.find(entity, *pool_);
    if (component == nullptr) return;
    const auto set = [&](const FieldInfo* flag, bool value) {
        if (flag != nullptr) *static_cast<bool*>(flag->in(component)) = value;
    };
    const int stance = both & ~stands_still;
    const bool is_new = stance != (before & ~stands_still);
    // One that stands on a platform moves, but does not walk.
    *static_cast<Vec3*>(velocity_->in(component)) = (both & stands_still) != 0 ? Vec3() : velocity;
    set(grounded_, stance == standing);
    set(landed_, stance == standing && is_new);
    set(jumped_, stance == leaping && is_new);
    set(falling_, stance == dropping || (stance == leaping && !is_new));
    set(swimming_, stance == afloat);
    set(climbing_, stance == on_ladder);
}

}  // namespace chamfer::sim::together
