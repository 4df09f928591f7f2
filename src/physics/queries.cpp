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

/// The bodies that a query sees. Grounds are never among them: they cover only some of the cells.
struct Sieve final : JPH::ObjectLayerFilter, JPH::BodyFilter {
    Sieve(const LayerTable& table, const Filter& filter, const IVec3& home, bool triggers = false)
        : table(table), filter(filter), home(home), triggers(triggers) {}

    [[nodiscard]] bool ShouldCollide(JPH::ObjectLayer layer) const override {
        const LayerTable::Entry& entry = table.entries[layer];
        return entry.trigger == triggers && !entry.ground && entry.layers.collide(filter.layers);
    }
    [[nodiscard]] bool ShouldCollide(const JPH::BodyID& body) const override {
        return from_jolt(body) != filter.except;
    }
    [[nodiscard]] bool ShouldCollideLocked(const JPH::Body& body) const override { return home_of(body) == home; }

    const LayerTable& table;
    Filter filter;
    IVec3 home;
    bool triggers;  ///< It sees those, and nothing else.
};

bool sees_blocks(const voxel::World* world, const Filter& filter) {
    return world && (filter.layers.meets & Layers::blocks);
}

/// In the order of their ids, which unlike the broad phase's is the same in every run.
std::vector<JPH::BodyID> bodies_in(const JPH::PhysicsSystem& system, const Box& box, const Sieve& sieve) {
    struct Collector final : JPH::CollideShapeBodyCollector {
        explicit Collector(const Sieve& sieve) : sieve(sieve) {}
        void AddHit(const JPH::BodyID& body) override {
            if (sieve.ShouldCollide(body)) found.push_back(body);
        }
        const Sieve& sieve;
        std::vector<JPH::BodyID> found;
    } collector(sieve);
    system.GetBroadPhaseQuery().CollideAABox(to_jolt(box.moved(-Zones::origin_of(sieve.home))), collector, {}, sieve);
    std::erase_if(collector.found, [&](const JPH::BodyID& id) {
        return !sieve.ShouldCollideLocked(*system.GetBodyLockInterfaceNoLock().TryGetBody(id));
    });
    std::sort(collector.found.begin(), collector.found.end());
    return std::move(collector.found);
}

/// The same of every home that the box touches.
std::vector<JPH::BodyID> bodies_in(const JPH::PhysicsSystem& system, const Zones& zones, const LayerTable& layers,
                                   const Box& box, const Filter& filter) {
    std::vector<JPH::BodyID> found;
    for (const IVec3& home : zones.homes_along(box))
        std::ranges::copy(bodies_in(system, box, Sieve(layers, filter, home)), std::back_inserter(found));
    return found;
}

/// The body's shape without the wrapper that offsets it.
JPH::TransformedShape leaf_of(const JPH::Body& body) {
    JPH::TransformedShape shape = body.GetTransformedShape();
    if (shape.mShape->GetType() == JPH::EShapeType::Decorated)
        shape.mShape = static_cast<const JPH::DecoratedShape*>(shape.mShape.GetPtr())->GetInnerShape();
    return shape;
}

std::optional<Facet> round_facet(const JPH::Body& body) {
    const JPH::TransformedShape shape = leaf_of(body);
    const JPH::EShapeSubType kind = shape.mShape->GetSubType();
    if (kind != JPH::EShapeSubType::Sphere && kind != JPH::EShapeSubType::Capsule) return std::nullopt;
    const float radius = shape.mShape->GetInnerRadius();
    const Point reach =
        from_jolt(shape.mShapeRotation * JPH::Vec3(0, shape.mShape->GetLocalBounds().mMax.GetY() - radius, 0));
    const Point centre = origin_of(body) + Point(from_jolt(shape.mShapePositionCOM));
    return Facet(std::array{centre - reach, centre + reach}, from_jolt(body.GetID()), radius);
}

void add_triangles(const JPH::Body& body, const Box& box, std::vector<Facet>& facets) {
    const JPH::TransformedShape shape = leaf_of(body);
    constexpr int batch = 64;
    JPH::TransformedShape::GetTrianglesContext context;
    shape.GetTrianglesStart(context, to_jolt(box.moved(-origin_of(body))), shape.mShapePositionCOM);
    const Point base = origin_of(body) + Point(from_jolt(shape.mShapePositionCOM));
    std::array<JPH::Float3, batch * 3> points;
    while (const int count = shape.GetTrianglesNext(context, batch, points.data())) {
        for (int i = 0; i < count * 3; i += 3) {
            const auto at = [&](int corner) {
                return base + Point(points[i + corner].x, points[i + corner].y, points[i + corner].z);
            };
            const std::array corners{at(0), at(1), at(2)};
            const Box round{glm::min(corners[0], glm::min(corners[1], corners[2])),
                            glm::max(corners[0], glm::max(corners[1], corners[2]))};
            if (round.touches(box)) facets.emplace_back(corners, from_jolt(body.GetID()));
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

JPH::Mat44 centre_of_mass(const JoltShape& shape, const Placement& placement, const Point& origin) {
    return JPH::Mat44::sRotationTranslation(to_jolt(placement.rotation), to_local(origin, placement.position))
        .PreTranslated(shape->GetCenterOfMass());
}

void each_block_mesh(BlockMeshes& meshes, const voxel::World& world, const Box& box, const Point& origin,
                     const auto& visit) {
    meshes.forget_edited(world);
    BlockMeshes::places_in(box.grown(Point(0.01))).each([&](const IVec3& place) {
        if (const JoltShape& mesh = meshes.mesh(world, place); mesh != nullptr)
            visit(JPH::TransformedShape(to_local(origin, place * BlockMeshes::side), JPH::Quat::sIdentity(), mesh, {}));
    });
}

void add_round_outline(const Facet& facet, const OutlineEdge& style, std::vector<OutlineEdge>& edges) {
    constexpr int pieces = 24;
    const Vec3 low(0), high = facet.corners[1] - facet.corners[0];
    const Mat3 axes = (low == high ? Mat3(1) : glm::mat3_cast(Quat(Vec3(up), glm::normalize(high - low)))) *
                      static_cast<float>(facet.radius);
    const auto add = [&](const Vec3& from, const Vec3& to) {
        OutlineEdge& edge = edges.emplace_back(style);
        edge.from = facet.corners[0] + Point(from), edge.to = facet.corners[0] + Point(to);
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

std::vector<BodyId> Space::bodies_near(const Box& box, const Filter& filter) const {
    std::vector<BodyId> found;
    if (!simulation_) return found;
    for (const IVec3& home : simulation_->zones.homes_along(box))
        for (const bool triggers : {false, true})
            for (const JPH::BodyID& id :
                 bodies_in(simulation_->system, box, Sieve(simulation_->layers, filter, home, triggers)))
                found.push_back(from_jolt(id));
    return found;
}

void Space::gather(const Box& box, const Filter& filter, std::vector<Facet>& facets) const {
    if (sees_blocks(world(), filter)) add_cell_facets(*world_, cells_in(box), facets);
    if (!simulation_) return;
    for (const JPH::BodyID& id : bodies_in(simulation_->system, simulation_->zones, simulation_->layers, box, filter)) {
        const JPH::Body& body = simulation_->body(id);
        const std::size_t first = facets.size();
        if (const auto round = round_facet(body))
            facets.push_back(*round);
        else
            add_triangles(body, box, facets);
        for (Facet& facet : std::span(facets).subspan(first)) facet.yields = body.IsDynamic();
    }
}

bool Space::solid_at(const Point& point, const Filter& filter) const {
    if (sees_blocks(world(), filter) && in_solid_cell(*world_, point)) return true;
    if (!simulation_) return false;
    const auto near = bodies_in(simulation_->system, simulation_->zones, simulation_->layers, {point, point}, filter);
    return std::ranges::any_of(near, [&](const JPH::BodyID& id) {
        const JPH::TransformedShape shape = leaf_of(simulation_->body(id));
        const JPH::Vec3 local = to_local(origin_of(simulation_->body(id)), point);
        if (shape.mShape->GetType() == JPH::EShapeType::Mesh) return inside_mesh(shape, local);
        JPH::AnyHitCollisionCollector<JPH::CollidePointCollector> inside;
        shape.CollidePoint(local, inside);
        return inside.HadHit();
    });
}

float Space::free_distance(const Point& centre, float radius, const Vec3& direction, float reach,
                           const Filter& filter) const {
    constexpr float stride_m = 2;
    const Capsule ball{radius, 2.0 * radius};
    std::vector<Facet> facets;
    for (int stride = 0; stride * stride_m < reach; ++stride) {
        const float gone = stride * stride_m, length = std::min(stride_m, reach - gone);
        const Point feet = centre + Point(direction * gone) - up * ball.radius, move = direction * length;
        facets.clear();
        gather(ball.box(feet).swept(move), filter, facets);
        if (const auto hit = sweep(ball, feet, move, facets)) return gone + static_cast<float>(hit->share) * length;
    }
    return reach;
}

std::optional<Hit> Space::raycast(const Point& origin, const Vec3& direction, float reach, const Filter& filter) const {
    reach = std::min(reach, voxel::max_ray_reach);
    std::optional<Hit> nearest;
    for (const IVec3& home :
         simulation_ ? simulation_->zones.homes_along({origin, origin}, direction * reach) : std::vector<IVec3>()) {
        const Sieve sieve(simulation_->layers, filter, home);
        const JPH::RRayCast ray(to_local(Zones::origin_of(home), origin), to_jolt(direction * reach));
        JPH::RayCastResult hit;
        if (!simulation_->system.GetNarrowPhaseQueryNoLock().CastRay(ray, hit, {}, sieve, sieve)) continue;
        const JPH::Body& body = simulation_->body(hit.mBodyID);
        const JPH::Vec3 point = ray.GetPointOnRay(hit.mFraction);
        const Vec3 normal =
            hit.mFraction > 0 ? from_jolt(body.GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, point)) : -direction;
        reach *= hit.mFraction;
        nearest = {body.GetUserData(), from_jolt(hit.mBodyID), to_world(origin_of(body), point),
                   glm::dot(normal, direction) > 0 ? -normal : normal, reach};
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
    const auto cast_from = [&](const Point& origin) {
        return JPH::RShapeCast(thrown, JPH::Vec3::sOne(), centre_of_mass(thrown, from, origin),
                               to_jolt(direction * reach));
    };
    const JPH::RShapeCast cast = cast_from(from.position);
    const Box start = from_jolt(cast.mShapeWorldBounds).moved(from.position);
    const JPH::ShapeCastSettings settings;
    // Its points are measured from the start.
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> first;
    for (const IVec3& home : simulation.zones.homes_along(start, direction * reach)) {
        const Sieve sieve(simulation.layers, filter, home);
        const Point origin = Zones::origin_of(home);
        simulation.system.GetNarrowPhaseQueryNoLock().CastShape(
            cast_from(origin), settings, to_local(origin, from.position), first, {}, sieve, sieve);
    }
    if (sees_blocks(world(), filter)) {
        if (in_solid_cell(*world_, to_world(from.position, cast.mCenterOfMassStart.GetTranslation())))
            return Hit{.position = from.position, .normal = -direction};
        const auto clear_for = [&] { return first.HadHit() ? first.mHit.mFraction * reach : reach; };
        const float stride = std::max<float>(BlockMeshes::side, cast.mShapeWorldBounds.GetSize().ReduceMax());
        for (int i = 0; i * stride <= clear_for(); ++i) {
            const Box path =
                start.moved(direction * (i * stride)).swept(direction * std::min(stride, reach - i * stride));
            each_block_mesh(
                simulation.query_meshes, *world_, path, from.position,
                [&](const JPH::TransformedShape& mesh) { mesh.CastShape(cast, settings, JPH::Vec3::sZero(), first); });
        }
    }
    if (!first.HadHit()) return std::optional<Hit>();
    const JPH::ShapeCastResult& hit = first.mHit;
    const bool is_body = !hit.mBodyID2.IsInvalid();
    return Hit{is_body ? simulation.body(hit.mBodyID2).GetUserData() : 0,
               is_body ? from_jolt(hit.mBodyID2) : BodyId::blocks, to_world(from.position, hit.mContactPointOn2),
               -from_jolt(hit.mPenetrationAxis.NormalizedOr(to_jolt(direction))), hit.mFraction * reach};
}

Result<std::vector<Owner>> Space::overlap(const Shape& shape, const Placement& placement, const Filter& filter) {
    Simulation& simulation = started();
    const JoltShape probe = TRY(make_shape(shape, true));
    const auto overlaps = [&](const JPH::TransformedShape& other, const Point& origin) {
        const JPH::Mat44 matrix = centre_of_mass(probe, placement, origin);
        JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> hit;
        JPH::CollideShapeSettings settings;
        settings.mBackFaceMode = JPH::EBackFaceMode::CollideWithBackFaces;
        other.CollideShape(probe, JPH::Vec3::sOne(), matrix, settings, matrix.GetTranslation(), hit);
        return hit.HadHit();
    };
    const Point& here = placement.position;
    const JPH::Mat44 turned = centre_of_mass(probe, placement, here);
    const Box box = from_jolt(probe->GetWorldSpaceBounds(turned, JPH::Vec3::sOne())).moved(here);
    std::set<Owner> owners;
    for (const JPH::BodyID& id : bodies_in(simulation.system, simulation.zones, simulation.layers, box, filter))
        if (const JPH::Body& body = simulation.body(id); overlaps(body.GetTransformedShape(), origin_of(body)))
            owners.insert(body.GetUserData());
    if (sees_blocks(world(), filter)) {
        bool in_blocks = in_solid_cell(*world_, to_world(here, turned.GetTranslation()));
        if (!in_blocks)
            each_block_mesh(simulation.query_meshes, *world_, box, here,
                            [&](const JPH::TransformedShape& mesh) { in_blocks = in_blocks || overlaps(mesh, here); });
        if (in_blocks) owners.insert(0);
    }
    return std::vector(owners.begin(), owners.end());
}

void Space::Simulation::note_trigger(BodyId trigger, BodyId other) {
    const JPH::Body& own = body(to_jolt(trigger));
    const JPH::TransformedShape shape = body(to_jolt(other)).GetTransformedShape();
    const JPH::Vec3 base = own.GetCenterOfMassPosition();
    const auto tell = [&](const JPH::CollideShapeResult& hit, const Vec3& shift) {
        const Vec3 normal = -from_jolt(hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sAxisY()));
        note(trigger, other,
             {.position = to_world(origin_of(own), base + hit.mContactPointOn2 + to_jolt(shift)), .normal = normal},
             false);
    };
    JPH::AnyHitCollisionCollector<JPH::CollideShapeCollector> inside;
    shape.CollideShape(own.GetShape(), JPH::Vec3::sOne(), own.GetCenterOfMassTransform(), {}, base, inside);
    if (inside.HadHit()) return tell(inside.mHit, {});

    const auto travel_of = [&](BodyId id) { return travels.contains(id) ? travels.at(id) : Vec3(); };
    const Vec3 closing = travel_of(trigger) - travel_of(other);
    // What was inside at the start of the step has merely left.
    if (closing == Vec3() || touched.contains(key_of(trigger, other))) return;
    const JPH::RShapeCast cast(own.GetShape(), JPH::Vec3::sOne(),
                               own.GetCenterOfMassTransform().PostTranslated(to_jolt(-closing)), to_jolt(closing));
    JPH::ClosestHitCollisionCollector<JPH::CastShapeCollector> passed;
    shape.CastShape(cast, {}, base, passed);
    if (passed.HadHit()) tell(passed.mHit, -travel_of(other) * (1 - passed.mHit.mFraction));
}

void Space::Simulation::note_triggers() {
    const auto sieve_for = [&](const JPH::Body& one, bool sees_triggers) {
        return Sieve(layers, {layers.entries[one.GetObjectLayer()].layers}, home_of(one), sees_triggers);
    };
    std::set<std::pair<BodyId, BodyId>> near;
    double farthest = 0;
    for (const BodyId id : triggers) {
        const JPH::Body& trigger = body(to_jolt(id));
        const Point travel = travels.contains(id) ? travels.at(id) : Vec3();
        farthest = std::max(farthest, glm::length(travel));
        const Box way = world_bounds(trigger).swept(-travel);
        for (const JPH::BodyID& other : bodies_in(system, way, sieve_for(trigger, false)))
            if (!body(other).IsStatic()) near.emplace(id, from_jolt(other));
    }
    for (const auto& [id, travel] : travels) {
        if (triggers.contains(id)) continue;
        const JPH::Body& mover = body(to_jolt(id));
        const Box way = world_bounds(mover).swept(-travel).grown(Point(farthest));
        for (const JPH::BodyID& trigger : bodies_in(system, way, sieve_for(mover, true)))
            near.emplace(from_jolt(trigger), id);
    }
    for (const auto& [trigger, other] : near) note_trigger(trigger, other);
    travels.clear();
}

std::vector<OutlineEdge> Space::outlines() const {
    if (!simulation_) return {};
    std::vector<OutlineEdge> edges;
    std::vector<Facet> facets;
    const auto add_facets = [&](const OutlineEdge& style) {
        for (const Facet& facet : std::exchange(facets, {})) {
            for (int i = 0; i < facet.count; ++i) {
                OutlineEdge& edge = edges.emplace_back(style);
                edge.from = facet.corners[i], edge.to = facet.corners[(i + 1) % facet.count];
            }
        }
    };
    for (const auto& [id, resident] : simulation_->residents) {
        const JPH::Body& body = simulation_->body(to_jolt(id));
        const OutlineEdge style{.motion = body.IsDynamic()  ? Motion::dynamic
                                          : body.IsStatic() ? Motion::fixed
                                                            : Motion::kinematic,
                                .trigger = simulation_->triggers.contains(id),
                                .asleep = body.IsDynamic() && !body.IsActive()};
        const Box box = world_bounds(body);
        if (const auto round = round_facet(body))
            add_round_outline(*round, style, edges);
        else
            add_triangles(body, box.grown(Point(1)), facets);
        add_facets(style);
        if (world_ && body.IsDynamic()) add_cell_facets(*world_, cells_in(box).grown(1), facets);
        add_facets({});
    }
    return edges;
}

}  // namespace chamfer::physics
