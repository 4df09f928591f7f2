#include "physics/jolt.hpp"

// clang-format off
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/RotatedTranslatedShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Collision/Shape/StaticCompoundShape.h>
// clang-format on

#include "core/log.hpp"

namespace chamfer::physics {
namespace {

constexpr float least_size_m = 0.001f;
constexpr float rounding_m = 0.02f;

Result<JoltShape> created(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) return fail(fmt::format("its shape cannot be built ({})", result.GetError().c_str()));
    return JoltShape(result.Get());
}

Result<JoltShape> make_mesh(std::span<const Vec3> points) {
    JPH::TriangleList triangles;
    for (std::size_t i = 0; i + 2 < points.size(); i += 3)
        triangles.emplace_back(to_jolt(points[i]), to_jolt(points[i + 1]), to_jolt(points[i + 2]));
    JPH::MeshShapeSettings settings(triangles);
    settings.mBuildQuality = JPH::MeshShapeSettings::EBuildQuality::FavorBuildSpeed;
    return created(settings);
}

Result<JoltShape> make_hull(std::span<const Vec3> points) {
    JPH::ConvexHullShapeSettings settings;
    settings.mMaxConvexRadius = rounding_m;
    for (const Vec3& point : points) settings.mPoints.push_back(to_jolt(point));
    return created(settings);
}

Result<JoltShape> make_hulls(std::span<const std::vector<Vec3>> hulls) {
    JPH::StaticCompoundShapeSettings settings;
    for (const std::vector<Vec3>& points : hulls)
        settings.AddShape(JPH::Vec3::sZero(), JPH::Quat::sIdentity(), TRY(make_hull(points)).GetPtr());
    return created(settings);
}

Result<JoltShape> make_centred(const Shape& shape) {
    const Vec3 half = glm::max(shape.size, least_size_m) / 2.0f;
    if (shape.kind == ShapeKind::box)
        return created(JPH::BoxShapeSettings(to_jolt(half), std::min(rounding_m, to_jolt(half).ReduceMin() / 2)));
    if (shape.kind == ShapeKind::mesh) return make_mesh(shape.points);
    if (shape.kind == ShapeKind::hull) return shape.hulls.empty() ? make_hull(shape.points) : make_hulls(shape.hulls);
    if (shape.kind == ShapeKind::capsule && half.y > half.x)
        return created(JPH::CapsuleShapeSettings(half.y - half.x, half.x));
    return created(JPH::SphereShapeSettings(half.x));
}

bool within(const Vec3& vector, float most) {
    return glm::all(glm::lessThanEqual(glm::abs(vector), Vec3(most)));
}

/// Along an axis with a period, any copy counts.
bool overlap(const voxel::CellBox& one, const voxel::CellBox& other, const IVec3& period) {
    for (int axis = 0; axis < 3; ++axis) {
        int ahead = one.max[axis] - other.min[axis];
        if (period[axis] > 0) ahead = floor_mod(ahead, period[axis]);
        if (ahead < 0 || ahead > one.size()[axis] + other.size()[axis] - 2) return false;
    }
    return true;
}

}  // namespace

Result<JoltShape> make_shape(const Shape& shape, bool moving) {
    if (moving && shape.kind == ShapeKind::mesh)
        return fail("a mesh has no inside, so it cannot be dynamic or a query's shape", "use a hull");
    const float most = moving ? max_moving_size_m : max_fixed_size_m;
    if (!within(shape.size, most) || !within(shape.offset, most) ||
        !std::ranges::all_of(shape.points, [&](const Vec3& point) { return within(point, most); }))
        return fail(fmt::format("its shape is larger than {} m", most), "make it smaller");
    JoltShape centred = TRY(make_centred(shape));
    if (shape.offset == Vec3()) return centred;
    return created(
        JPH::RotatedTranslatedShapeSettings(to_jolt(shape.offset), JPH::Quat::sIdentity(), centred.GetPtr()));
}

voxel::CellBox BlockMeshes::places_in(const Box& box) {
    return {cell_at(box.min / double{side}), cell_at(box.max / double{side})};
}

voxel::CellBox BlockMeshes::cells_of(const voxel::CellBox& places) {
    return {places.min * side, places.max * side + (side - 1)};
}

std::vector<IVec3> BlockMeshes::forget_edited(const voxel::World& world) {
    if (world.journal().revision() == revision_) return {};
    const voxel::WorldChanges changes = world.journal().solid_changes_since(revision_);
    revision_ = changes.revision;
    const IVec3 period = world.wrap();
    std::vector<IVec3> edited;
    for (const auto& [place, mesh] : meshes_) {
        const voxel::CellBox read = cells_of({place, place}).grown(1);
        if (changes.everything ||
            std::ranges::any_of(changes.boxes, [&](const auto& box) { return overlap(read, box, period); }))
            edited.push_back(place);
    }
    for (const IVec3& place : edited) meshes_.erase(place);
    return edited;
}

const JoltShape& BlockMeshes::mesh(const voxel::World& world, const IVec3& place) {
    const auto [entry, is_new] = meshes_.try_emplace(place);
    if (!is_new) return entry->second;
    std::vector<Facet> facets;
    add_cell_facets(world, cells_of({place, place}), facets);
    std::vector<Vec3> points;
    for (const Facet& facet : facets)
        for (int i = 2; i < facet.count; ++i)
            for (const int corner : {0, i - 1, i}) points.emplace_back(facet.corners[corner] - Point(place * side));
    // Jolt refuses a mesh that is all slivers, and those hold nothing up.
    if (!points.empty()) entry->second = make_mesh(points).value_or(JoltShape());
    return entry->second;
}

JoltShape BlockMeshes::joined(const voxel::World& world, const voxel::CellBox& places) {
    JPH::StaticCompoundShapeSettings settings;
    places.each([&](const IVec3& place) {
        if (const JoltShape& part = mesh(world, place); part != nullptr)
            settings.AddShape(to_jolt(Vec3((place - places.min) * side)), JPH::Quat::sIdentity(), part.GetPtr());
    });
    if (settings.mSubShapes.empty()) return {};
    const Result<JoltShape> shape = created(settings);
    if (!shape) log::error("a dynamic body is near too much of the block world to collide with it");
    return shape.value_or(JoltShape());
}

}  // namespace chamfer::physics
