#include "physics/jolt.hpp"

// clang-format off
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollidePointResult.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/Collision/ShapeCast.h>
// clang-format on

#include "voxel/raycast.hpp"

namespace chamfer::physics {
namespace {

constexpr float max_cast_reach_m = 1024;

/// The bodies that a query sees. The one that stands for the cells is never among them: it covers only some.
struct Sieve final : JPH::ObjectLayerFilter, JPH::BodyFilter {
    Sieve(const LayerTable& table, const JPH::BodyID& blocks, const Filter& filter)
        : table(table), blocks(blocks), filter(filter) {}

    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
        return !table.entries[layer].trigger && table.entries[layer].layers.collide(filter.layers);
    }
    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override {
        return body != blocks && from_jolt(body) != filter.except;
    }

    const LayerTable& table;
    JPH::BodyID blocks;
    Filter filter;
};

bool sees_blocks(const voxel::World* world, const Filter& filter) {
    return world && (filter.layers.meets & Layers::blocks);
}

/// In the order of their ids, which unlike the broad phase's is the same in every run.
JPH::Array<JPH::BodyID> bodies_in(const JPH::PhysicsSystem& system, const Box& box, const Sieve& sieve) {
    struct Collector final : JPH::CollideShapeBodyCollector {
        explicit Collector(const Sieve& sieve) : sieve(sieve) {}
        void AddHit(const JPH::BodyID& body) override {
            if (sieve.ShouldCollide(body)) found.push_back(body);
        }
        const Sieve& sieve;
        JPH::Array<JPH::BodyID> found;
    } collector(sieve);
    system.GetBroadPhaseQuery().CollideAABox({to_jolt(Vec3(box.min)), to_jolt(Vec3(box.max))}, collector, {}, sieve);
    std::sort(collector.found.begin(), collector.found.end());
    return std::move(collector.found);
}

/// The body's shape without the wrapper that offsets it.
JPH::TransformedShape leaf_of(const JPH::Body& body) {
    JPH::TransformedShape shape = body.GetTransformedShape();
    if (shape.mShape->GetType() == JPH::EShapeType::Decorated)
        shape.mShape = static_cast<const JPH::DecoratedShape*>(shape.mShape.GetPtr())->GetInnerShape();
    return shape;
}

std::optional<Facet> round_facet(const JPH::TransformedShape& shape, BodyId body) {
    const JPH::EShapeSubType kind = shape.mShape->GetSubType();
    if (kind != JPH::EShapeSubType::Sphere && kind != JPH::EShapeSubType::Capsule) return std::nullopt;
    const float radius = shape.mShape->GetInnerRadius();
    const Point reach =
        from_jolt(shape.mShapeRotation * JPH::Vec3(0, shape.mShape->GetLocalBounds().mMax.GetY() - radius, 0));
    const Point centre = from_jolt(shape.mShapePositionCOM);
    return Facet(std::array{centre - reach, centre + reach}, body, radius);
}

void add_triangles(const JPH::TransformedShape& shape, const Box& box, BodyId body, std::vector<Facet>& facets) {
    constexpr int batch = 64;
    JPH::TransformedShape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, {to_jolt(Vec3(box.min)), to_jolt(Vec3(box.max))}, shape.mShapePositionCOM);
    const Point base = from_jolt(shape.mShapePositionCOM);
    std::array<JPH::Float3, batch * 3> points;
    while (const int count = shape.GetTrianglesNext(context, batch, points.data())) {
        for (int i = 0; i < count * 3; i += 3) {
            const auto at = [&](int corner) {
                return base + Point(points[i + corner].x, points[i + corner].y, points[i + corner].z);
            };
            const std::array corners{at(0), at(1), at(2)};
            const Box round{glm::min(corners[0], glm::min(corners[1], corners[2])),
                            glm::max(corners[0], glm::max(corners[1], corners[2]))};
            if (round.touches(box)) facets.emplace_back(corners, body);
        }
    }
}

/// Props often lack a bottom, so the backs of faces above and on all four sides are enough.
bool inside_mesh(const JPH::TransformedShape& shape, JPH::Vec3Arg point) {
    const float reach = shape.GetWorldSpaceBounds().GetSize().Length();
    for (const JPH::Vec3 way :
         {JPH::Vec3::sAxisY(), JPH::Vec3::sAxisX(), -JPH::Vec3::sAxisX(), JPH::Vec3::sAxisZ(), -JPH::Vec3::sAxisZ()}) {
        const JPH::RRayCast ray(point, way * reach);
        JPH::RayCastResult hit;
        if (!shape.CastRay(ray, hit) ||
            shape.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)).Dot(way) <= 0)
            return false;
    }
    return true;
}

JPH::Mat44 centre_of_mass(const JoltShape& shape, const Placement& placement) {
    return JPH::Mat44::sRotationTranslation(to_jolt(placement.rotation), to_jolt(placement.position))
        .PreTranslated(shape->GetCenterOfMass());
}

void each_block_mesh(BlockMeshes& meshes, const voxel::World& world, const Box& box, const auto& visit) {
    meshes.forget_edited(world);
    BlockMeshes::places_in(box.grown(Point(0.01))).each([&](const IVec3& place) {
        if (const JoltShape& mesh = meshes.mesh(world, place); mesh != nullptr)
            visit(JPH::TransformedShape(to_jolt(Vec3(place * BlockMeshes::side)), JPH::Quat::sIdentity(), mesh, {}));
    });
}

void add_round_outline(const Facet& facet, const OutlineEdge& style, std::vector<OutlineEdge>& edges) {
    constexpr int pieces = 24;
    const Vec3 low = facet.corners[0], high = facet.corners[1];
    const Mat3 axes = (low == high ? Mat3(1) : glm::mat3_cast(Quat(Vec3(up), glm::normalize(high - low)))) *
                      static_cast<float>(facet.radius);
    const auto add = [&](const Vec3& from, const Vec3& to) {
        OutlineEdge& edge = edges.emplace_back(style);
        edge.from = from, edge.to = to;
    };
    for (int i = 0; i < pieces; ++i) {
        const auto round = [&](int piece, int x, int y) {
            return axes[x] * std::cos(piece * 2 * pi / pieces) + axes[y] * std::sin(piece * 2 * pi / pieces);
        };
        const Vec3 cap = i < pieces / 2 ? high : low;
        for (const int x : {0, 2}) add(cap + round(i, x, 1), cap + round(i + 1, x, 1));
        for (const Vec3& end : {low, high}) add(end + round(i, 0, 2), end + round(i + 1, 0, 2));
        if (i % (pieces / 4) == 0) add(low + round(i, 0, 2), high + round(i, 0, 2));
    }
}

}  // namespace

void Space::gather(const Box& box, const Filter& filter, std::vector<Facet>& facets) const {
    if (sees_blocks(world(), filter)) add_cell_facets(*world_, cells_in(box), facets);
    if (!simulation_) return;
    for (const JPH::BodyID& id :
         bodies_in(simulation_->system, box, Sieve(simulation_->layers, simulation_->blocks, filter))) {
        const JPH::Body& body = simulation_->body(id);
        const JPH::TransformedShape shape = leaf_of(body);
        const std::size_t first = facets.size();
        if (const auto round = round_facet(shape, from_jolt(id)))
            facets.push_back(*round);
        else
            add_triangles(shape, box, from_jolt(id), facets);
        for (Facet& facet : std::span(facets).subspan(first)) facet.yields = body.IsDynamic();
    }
}

bool Space::solid_at(const Point& point, const Filter& filter) const {
    if (sees_blocks(world(), filter) && in_solid_cell(*world_, point)) return true;
    if (!simulation_) return false;
    const auto near =
        bodies_in(simulation_->system, {point, point}, Sieve(simulation_->layers, simulation_->blocks, filter));
    return std::ranges::any_of(near, [&](const JPH::BodyID& id) {
        const JPH::TransformedShape shape = leaf_of(simulation_->body(id));
        if (shape.mShape->GetType() == JPH::EShapeType::Mesh) return inside_mesh(shape, to_jolt(Vec3(point)));
        JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> inside;
        shape.CollidePoint(to_jolt(Vec3(point)), inside);
        return inside.HadHit();
    });
}

float Space::free_distance(const Vec3& centre, float radius, const Vec3& direction, float reach,
                           const Filter& filter) const {
    constexpr float stride_m = 2;
    const Capsule ball{radius, 2.0 * radius};
    std::vector<Facet> facets;
    for (int stride = 0; stride * stride_m < reach; ++stride) {
        const float gone = stride * stride_m, length = std::min(stride_m, reach - gone);
        const Point feet = Point(centre) + Point(direction * gone) - up * ball.radius, move = direction * length;
        facets.clear();
        gather(ball.box(feet).swept(move), filter, facets);
        if (const auto hit = sweep(ball, feet, move, facets)) return gone + static_cast<float>(hit->share) * length;
    }
    return reach;
}

std::optional<Hit> Space::raycast(const Vec3& origin, const Vec3& direction, float reach, const Filter& filter) const {
    reach = std::min(reach, voxel::max_ray_reach);
    std::optional<Hit> nearest;
    if (simulation_) {
        const Sieve sieve(simulation_->layers, simulation_->blocks, filter);
        const JPH::RRayCast ray(to_jolt(origin), to_jolt(direction * reach));
        if (JPH::RayCastResult hit;
            simulation_->system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, sieve, sieve)) {
            const JPH::Body& body = simulation_->body(hit.mBodyID);
            const JPH::Vec3 point = ray.GetPointOnRay(hit.mFraction);
            const Vec3 normal =
                hit.mFraction > 0 ? from_jolt(body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point)) : -direction;
            reach *= hit.mFraction;
            nearest = {body.GetUserData(), from_jolt(hit.mBodyID), from_jolt(point),
                       glm::dot(normal, direction) > 0 ? -normal : normal, reach};
        }
    }
    if (!sees_blocks(world(), filter)) return nearest;
    if (const auto hit = voxel::raycast(*world_, origin, direction, reach, voxel::RayStops::colliding))
        return Hit{.position = hit->position, .normal = hit->normal, .distance = hit->distance};
    return nearest;
}

Result<std::optional<Hit>> Space::shapecast(const Shape& shape, const Placement& from, const Vec3& direction,
                                            float reach, const Filter& filter) {
    Simulation& simulation = started();
    reach = std::min(reach, max_cast_reach_m);
    const JoltShape thrown = TRY(make_shape(shape, true));
    const JPH::RShapeCast cast(thrown, JPH::Vec3::sOne(), centre_of_mass(thrown, from), to_jolt(direction * reach));
    const JPH::Vec3 base = to_jolt(from.position);
    const JPH::ShapeCastSettings settings;
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
    const Sieve sieve(simulation.layers, simulation.blocks, filter);
    simulation.system.GetNarrowPhaseQueryNoLock().CastShape(cast, settings, base, first, {}, sieve, sieve);
    if (sees_blocks(world(), filter)) {
        if (in_solid_cell(*world_, from_jolt(cast.mCenterOfMassStart.GetTranslation())))
            return Hit{.position = from.position, .normal = -direction};
        const auto clear_for = [&] { return first.HadHit() ? first.mHit.mFraction * reach : reach; };
        const float stride = std::max<float>(BlockMeshes::side, cast.mShapeWorldBounds.GetSize().ReduceMax());
        for (int i = 0; i * stride <= clear_for(); ++i) {
            const Box start = from_jolt(cast.mShapeWorldBounds);
            const Point gone = direction * (i * stride);
            const Box path =
                Box{start.min + gone, start.max + gone}.swept(direction * std::min(stride, reach - i * stride));
            each_block_mesh(simulation.query_meshes, *world_, path,
                            [&](const JPH::TransformedShape& mesh) { mesh.CastShape(cast, settings, base, first); });
        }
    }
    if (!first.HadHit()) return std::optional<Hit>();
    const JPH::ShapeCastResult& hit = first.mHit;
    const bool is_body = !hit.mBodyID2.IsInvalid();
    return Hit{is_body ? simulation.body(hit.mBodyID2).GetUserData() : 0,
               is_body ? from_jolt(hit.mBodyID2) : BodyId::blocks, from_jolt(base + hit.mContactPointOn2),
               -from_jolt(hit.mPenetrationAxis.NormalizedOr(to_jolt(direction))), hit.mFraction * reach};
}

Result<std::vector<Owner>> Space::overlap(const Shape& shape, const Placement& placement, const Filter& filter) {
    Simulation& simulation = started();
    const JoltShape probe = TRY(make_shape(shape, true));
    const JPH::Mat44 matrix = centre_of_mass(probe, placement);
    const auto overlaps = [&](const JPH::TransformedShape& other) {
        JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hit;
        JPH::CollideShapeSettings settings;
        settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        other.CollideShape(probe, JPH::Vec3::sOne(), matrix, settings, matrix.GetTranslation(), hit);
        return hit.HadHit();
    };
    const Box box = from_jolt(probe->GetWorldSpaceBounds(matrix, JPH::Vec3::sOne()));
    std::set<Owner> owners;
    for (const JPH::BodyID& id : bodies_in(simulation.system, box, Sieve(simulation.layers, simulation.blocks, filter)))
        if (overlaps(simulation.body(id).GetTransformedShape())) owners.insert(simulation.body(id).GetUserData());
    if (sees_blocks(world(), filter)) {
        bool in_blocks = in_solid_cell(*world_, from_jolt(matrix.GetTranslation()));
        if (!in_blocks)
            each_block_mesh(simulation.query_meshes, *world_, box,
                            [&](const JPH::TransformedShape& mesh) { in_blocks = in_blocks || overlaps(mesh); });
        if (in_blocks) owners.insert(0);
    }
    return std::vector(owners.begin(), owners.end());
}

void Space::Simulation::note_triggers() {
    for (const BodyId id : triggers) {
        const JPH::Body& trigger = body(to_jolt(id));
        const Sieve sieve(layers, blocks, {layers.entries[trigger.GetObjectLayer()].layers});
        for (const JPH::BodyID& other : bodies_in(system, from_jolt(trigger.GetWorldSpaceBounds()), sieve)) {
            if (body(other).IsStatic()) continue;
            JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hit;
            const JPH::Vec3 base = trigger.GetCenterOfMassPosition();
            body(other).GetTransformedShape().CollideShape(trigger.GetShape(), JPH::Vec3::sOne(),
                                                           trigger.GetCenterOfMassTransform(), {}, base, hit);
            if (!hit.HadHit()) continue;
            const Vec3 normal = -from_jolt(hit.mHit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY()));
            note(id, from_jolt(other), {.position = from_jolt(base + hit.mHit.mContactPointOn2), .normal = normal},
                 false);
        }
    }
}

std::vector<OutlineEdge> Space::outlines() const {
    if (!simulation_) return {};
    JPH::BodyIDVector ids;
    simulation_->system.GetBodies(ids);
    std::vector<OutlineEdge> edges;
    std::vector<Facet> facets;
    for (const JPH::BodyID& id : ids) {
        const JPH::Body& body = simulation_->body(id);
        const OutlineEdge style{.motion = body.IsDynamic()  ? Motion::dynamic
                                          : body.IsStatic() ? Motion::fixed
                                                            : Motion::kinematic,
                                .trigger = simulation_->triggers.contains(from_jolt(id)),
                                .asleep = body.IsDynamic() && !body.IsActive()};
        facets.clear();
        if (id == simulation_->blocks) {
            for (const auto& [loose, places] : simulation_->loose)
                add_cell_facets(*world_,
                                cells_in(from_jolt(simulation_->body(to_jolt(loose)).GetWorldSpaceBounds())).grown(1),
                                facets);
        } else if (const auto round = round_facet(leaf_of(body), from_jolt(id))) {
            add_round_outline(*round, style, edges);
        } else {
            add_triangles(leaf_of(body), from_jolt(body.GetWorldSpaceBounds()).grown(Point(1)), from_jolt(id), facets);
        }
        for (const Facet& facet : facets) {
            for (int i = 0; i < facet.count; ++i) {
                OutlineEdge& edge = edges.emplace_back(style);
                edge.from = facet.corners[i], edge.to = facet.corners[(i + 1) % facet.count];
            }
        }
    }
    return edges;
}

}  // namespace chamfer::physics
