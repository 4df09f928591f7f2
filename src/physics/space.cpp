#include "physics/jolt.hpp"

// clang-format off
#include <Jolt/Core/Factory.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/CollideShape.h>
#include <Jolt/RegisterTypes.h>
// clang-format on

#include "core/log.hpp"
#include "physics/escape.hpp"

namespace chamfer::physics {
namespace {

constexpr int max_layers = 32;
constexpr int max_contacts = 32768;
constexpr float max_impulse = 1e9f;

Vec3 limited(const Vec3& vector, float most) {
    const double length = glm::length(Point(vector));
    return length <= most ? vector : std::isfinite(length) ? Vec3(Point(vector) * (most / length)) : Vec3();
}

JPH::BodyCreationSettings creation_settings(const BodyDescription& from, const JoltShape& shape, JPH::ObjectLayer layer,
                                            bool planar) {
    constexpr std::array motions{JPH::EMotionType::Static, JPH::EMotionType::Kinematic, JPH::EMotionType::Dynamic};
    JPH::BodyCreationSettings settings(shape, JPH::Vec3::sZero(), to_jolt(from.placement.rotation),
                                       motions[std::to_underlying(from.motion)], layer);
    settings.mUserData = from.owner;
    settings.mFriction = from.friction;
    settings.mRestitution = from.bounce;
    settings.mGravityFactor = from.gravity_scale;
    settings.mLinearDamping = settings.mAngularDamping = from.damping;
    settings.mMaxLinearVelocity = max_speed;
    settings.mEnhancedInternalEdgeRemoval = true;
    settings.mAllowDynamicOrKinematic = true;
    if (from.motion != Motion::dynamic) {
        settings.mOverrideMassProperties = JPH::EOverrideMassProperties::MassAndInertiaProvided;
        settings.mMassPropertiesOverride.SetMassAndInertiaOfSolidBox(JPH::Vec3::sOne(), 1);
        return settings;
    }
    settings.mMotionQuality = JPH::EMotionQuality::LinearCast;
    settings.mOverrideMassProperties = JPH::EOverrideMassProperties::CalculateInertia;
    settings.mMassPropertiesOverride.mMass = from.mass_kg;
    using Freedom = JPH::EAllowedDOFs;
    if (from.upright) settings.mAllowedDOFs = Freedom::TranslationX | Freedom::TranslationY | Freedom::TranslationZ;
    if (planar) settings.mAllowedDOFs &= Freedom::Plane2D;
    return settings;
}

Result<JoltShape> shape_for(const BodyDescription& description) {
    const bool dynamic = description.motion == Motion::dynamic;
    if (dynamic && description.trigger) return fail("a trigger cannot be dynamic", "make it static or kinematic");
    if (description.trigger && description.shape.kind == ShapeKind::mesh)
        return fail("a mesh has no inside, so it cannot be a trigger", "use a hull");
    return make_shape(description.shape, dynamic);
}

LayerTable::Entry layer_of(const BodyDescription& description) {
    return {description.layers, description.motion != Motion::fixed, description.trigger};
}

}  // namespace

JoltRegistration::JoltRegistration() {
    [[maybe_unused]] static const bool registered = [] {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
        return true;
    }();
}

JPH::ObjectLayer LayerTable::intern(const Entry& entry) {
    const auto index = std::ranges::find(entries, entry) - entries.begin();
    if (index == std::ssize(entries)) entries.push_back(entry);
    return static_cast<JPH::ObjectLayer>(index);
}

Space::Simulation::Simulation(bool planar) : planar(planar) {
    // Each body may have a ground of its own.
    system.Init(2 * max_bodies, 1, max_contacts * 2, max_contacts, layers, layers, layers);
    system.SetContactListener(this);
    JPH::PhysicsSettings settings;
    settings.mPenetrationSlop = 0.005f;
    if (planar) {
        // Things are small and quick there, and a pixel that one sinks into another is plain to see.
        settings.mLinearCastThreshold = 0.25f;
        settings.mLinearCastMaxPenetration = 0.05f;
    }
    system.SetPhysicsSettings(settings);
}

voxel::CellBox Space::Simulation::places_near(BodyId id) const {
    const JPH::Body& near = body(to_jolt(id));
    const double reach = 1 + near.GetLinearVelocity().Length() * 2 * step_seconds;
    return BlockMeshes::places_in(world_bounds(near).grown(Point(reach)));
}

/// The box is a body's, or part of a ground, and so lies in one zone.
void Space::Simulation::wake_near(const Box& box) {
    if (loose.empty()) return;
    const IVec3 home = zones.home_at(box.centre());
    // The broad phase finds bodies in no promised order, and the order of waking reaches the solver.
    JPH::AllHitCollisionCollector<JPH::CollideShapeBodyCollector> found;
    system.GetBroadPhaseQuery().CollideAABox(to_jolt(box.grown(Point(0.1)).moved(-Zones::origin_of(home))), found);
    std::sort(found.mHits.begin(), found.mHits.end());
    for (const JPH::BodyID& id : found.mHits)
        if (body(id).IsDynamic() && home_of(body(id)) == home) bodies.ActivateBody(id);
}

void Space::Simulation::update_grounds(const voxel::World& world) {
    for (const IVec3& place : grounds.forget_edited(world))
        wake_near({place * BlockMeshes::side, (place + 1) * BlockMeshes::side});
    for (auto& [id, places] : loose)
        if (const voxel::CellBox now = places_near(id); now != places)
            grounds.move(to_jolt(id), std::exchange(places, now), now);
    grounds.build(world);
}

void Space::Simulation::enlist(BodyId id, bool dynamic, bool trigger) {
    if (dynamic)
        loose.try_emplace(id);
    else if (const auto was = loose.extract(id))
        grounds.move(to_jolt(id), was.mapped(), {});
    if (trigger)
        triggers.insert(id);
    else
        triggers.erase(id);
}

void Space::Simulation::note_travel(const JPH::Body& moved, const Vec3& by) {
    if (!triggers.empty() && glm::length(by) > moved.GetShape()->GetInnerRadius())
        travels[from_jolt(moved.GetID())] = by;
}

Space::Simulation::Pairs::key_type Space::Simulation::key_of(BodyId first, BodyId second) const {
    const auto name = [&](BodyId id) {
        using Name = std::pair<Owner, std::uint64_t>;
        return id == BodyId::blocks ? Name() : Name(body(to_jolt(id)).GetUserData(), residents.at(id).life);
    };
    const auto one = name(first), other = name(second);
    const auto [low, high] = std::minmax(one, other);
    return {high.first, low.first, high.second, low.second};
}

void Space::Simulation::note(BodyId first, BodyId second, Contact contact, bool lasts_asleep) {
    const Pairs::key_type key = key_of(first, second);
    if (first == BodyId::blocks || body(to_jolt(first)).GetUserData() != key[0]) contact.normal = -contact.normal;
    std::tie(contact.first, contact.second, contact.first_life, contact.second_life) = key;
    touching.try_emplace(key, contact, std::array{first, second}, lasts_asleep);
}

Stops Space::Simulation::stops_of(const JPH::Body& one) const {
    return planar ? residents.at(from_jolt(one.GetID())).stops : Stops::all;
}

JPH::ValidateResult Space::Simulation::OnContactValidate(const JPH::Body& first, const JPH::Body& second,
                                                         JPH::RVec3Arg /*base*/, const JPH::CollideShapeResult& hit) {
    using Answer = JPH::ValidateResult;
    const BodyId one = from_jolt(first.GetID()), other = from_jolt(second.GetID());
    const BodyPair pair = std::minmax(one, other);
    if (apart.contains(pair)) return Answer::RejectAllContactsForThisBodyPair;
    if (stops_of(first) == Stops::all && stops_of(second) == Stops::all)
        return Answer::AcceptAllContactsForThisBodyPair;

    const JPH::Vec3 toward_second = hit.mPenetrationAxis.NormalizedOr(JPH::Vec3::sZero());
    const float closing = (first.GetLinearVelocity() - second.GetLinearVelocity()).Dot(toward_second);
    // What is deeper in than this step can have taken it has come from below.
    const bool has_landed = rested.contains(pair) || hit.mPenetrationDepth < 0.05f + 1.5f * closing * step_seconds;
    const auto accepts = [&](Stops stops, float down) {
        return stops == Stops::only_above ? down < -0.5f && has_landed : stops == Stops::all || down < 0.5f;
    };
    return accepts(stops_of(first), toward_second.GetY()) && accepts(stops_of(second), -toward_second.GetY())
               ? Answer::AcceptContact
               : Answer::RejectContact;
}

void Space::Simulation::OnContactAdded(const JPH::Body& first, const JPH::Body& second,
                                       const JPH::ContactManifold& manifold, JPH::ContactSettings& settings) {
    const auto belt_of = [&](const JPH::Body& one) {
        return one.GetRotation().RotateAxisX() * residents.at(from_jolt(one.GetID())).belt_speed;
    };
    if (planar) settings.mRelativeLinearSurfaceVelocity = belt_of(second) - belt_of(first);
    const JPH::Vec3 point = manifold.GetWorldSpaceContactPointOn1(0);
    const float speed =
        (first.GetPointVelocity(point) - second.GetPointVelocity(point)).Dot(manifold.mWorldSpaceNormal);
    const auto name = [&](const JPH::Body& one) {
        return layers.entries[one.GetObjectLayer()].ground ? BodyId::blocks : from_jolt(one.GetID());
    };
    if (stops_of(first) == Stops::only_above || stops_of(second) == Stops::only_above)
        resting.insert(std::minmax({name(first), name(second)}));
    note(name(first), name(second),
         {.position = origin_of(first) + Point(from_jolt(point)),
          .normal = -from_jolt(manifold.mWorldSpaceNormal),
          .speed = std::max(speed, 0.0f)},
         true);
}

Space::Space(std::shared_ptr<const voxel::World> world) : world_(std::move(world)) {}
Space::~Space() = default;

Space::Simulation& Space::started() {
    if (!simulation_) simulation_ = std::make_unique<Simulation>(planar);
    return *simulation_;
}

Result<std::uint32_t> Space::layer(const std::string& name) {
    const auto index = std::ranges::find(layer_names_, name) - layer_names_.begin();
    if (index == max_layers)
        return fail(fmt::format("there is no room for the layer '{}'", name),
                    fmt::format("use at most {} layers", max_layers));
    if (index == std::ssize(layer_names_)) layer_names_.push_back(name);
    return 1U << index;
}

Result<BodyId> Space::add(const BodyDescription& description) {
    Simulation& simulation = started();
    if (simulation.residents.size() >= max_bodies)
        return fail(fmt::format("there are {} bodies already", max_bodies), "destroy some first");
    const bool dynamic = description.motion == Motion::dynamic;
    const JoltShape shape = TRY(shape_for(description));
    JPH::BodyCreationSettings settings =
        creation_settings(description, shape, simulation.layers.intern(layer_of(description)), planar);
    Simulation::Resident resident{
        .life = description.life, .stops = description.stops, .belt_speed = description.belt_speed};
    const IVec3 home = simulation.settle(resident.tiles, *shape, description.placement);
    settings.mPosition = to_local(Zones::origin_of(home), description.placement.position);
    settings.mCollisionGroup = group_of(home);
    const JPH::BodyID added = simulation.bodies.CreateAndAddBody(
        settings, dynamic ? JPH::EActivation::Activate : JPH::EActivation::DontActivate);
    simulation.residents[from_jolt(added)] = resident;
    simulation.enlist(from_jolt(added), dynamic, description.trigger);
    simulation.wake_near(world_bounds(simulation.body(added)));
    // Bodies that are added one by one make a chain of the broad phase's tree, and can use up its nodes.
    if (++simulation.additions % 256 == 0) simulation.system.OptimizeBroadPhase();
    return from_jolt(added);
}

Result<> Space::change(BodyId body, const BodyDescription& description) {
    Simulation& simulation = *simulation_;
    const JoltShape shape = TRY(shape_for(description));
    const JPH::BodyID id = to_jolt(body);
    simulation.wake_near(world_bounds(simulation.body(id)));
    simulation.release_joints_of(body);
    simulation.bodies.SetShape(id, shape, false, JPH::EActivation::DontActivate);
    simulation.bodies.SetMotionType(id, creation_settings(description, shape, 0, planar).mMotionType,
                                    JPH::EActivation::DontActivate);
    simulation.place(body, description.placement);
    if (description.motion != Motion::dynamic) set_velocity(body, {}, {});
    simulation.enlist(body, description.motion == Motion::dynamic, description.trigger);
    tune(body, description);
    return {};
}

void Space::tune(BodyId body, const BodyDescription& description) {
    Simulation& simulation = *simulation_;
    const JPH::BodyID id = to_jolt(body);
    JPH::Body& found = *simulation.system.GetBodyLockInterfaceNoLock().TryGetBody(id);
    LayerTable::Entry layer = layer_of(description);
    layer.mark = simulation.layers.entries[found.GetObjectLayer()].mark;
    const JPH::BodyCreationSettings settings =
        creation_settings(description, found.GetShape(), simulation.layers.intern(layer), planar);
    simulation.residents.at(body).stops = description.stops;
    simulation.residents.at(body).belt_speed = description.belt_speed;
    found.SetFriction(settings.mFriction);
    found.SetRestitution(settings.mRestitution);
    JPH::MotionProperties& motion = *found.GetMotionPropertiesUnchecked();
    motion.SetGravityFactor(settings.mGravityFactor);
    motion.SetLinearDamping(settings.mLinearDamping);
    motion.SetAngularDamping(settings.mAngularDamping);
    motion.SetMassProperties(settings.mAllowedDOFs, settings.GetMassProperties());
    motion.SetAngularVelocityClamped(motion.GetAngularVelocity());  // Stops the turning of one that is now upright.
    simulation.bodies.SetMotionQuality(id, settings.mMotionQuality);
    if (found.GetObjectLayer() != settings.mObjectLayer) {
        simulation.bodies.SetObjectLayer(id, settings.mObjectLayer);
        if (++simulation.additions % 256 == 0) simulation.system.OptimizeBroadPhase();
    }
    simulation.wake_near(world_bounds(found));
}

void Space::remove(BodyId body) {
    if (!has(body)) return;
    Simulation& simulation = *simulation_;
    simulation.wake_near(world_bounds(simulation.body(to_jolt(body))));
    simulation.enlist(body, false, false);
    simulation.release_joints_of(body);
    simulation.travels.erase(body);
    simulation.bodies.RemoveBody(to_jolt(body));
    simulation.bodies.DestroyBody(to_jolt(body));
    simulation.occupy(simulation.residents.at(body).tiles, {});
    simulation.residents.erase(body);
}

bool Space::has(BodyId body) const {
    return simulation_ && simulation_->residents.contains(body);
}

Placement Space::placement(BodyId body) const {
    const JPH::Body& found = simulation_->body(to_jolt(body));
    return {to_world(origin_of(found), found.GetPosition()), from_jolt(found.GetRotation())};
}

void Space::teleport(BodyId body, const Placement& placement) {
    const JPH::Body& found = simulation_->body(to_jolt(body));
    simulation_->wake_near(world_bounds(found));
    simulation_->place(body, placement);
    for (const Owner joint : simulation_->residents.at(body).joints)
        simulation_->wake_ends(simulation_->joints.at(joint).description);
    if (!found.IsKinematic()) simulation_->wake_near(world_bounds(found));
}

void Space::move_to(BodyId body, const Placement& placement, float seconds) {
    const Point origin = origin_of(simulation_->body(to_jolt(body)));
    simulation_->bodies.MoveKinematic(to_jolt(body), to_local(origin, placement.position), to_jolt(placement.rotation),
                                      seconds);
}

Vec3 Space::velocity(BodyId body) const {
    return from_jolt(simulation_->bodies.GetLinearVelocity(to_jolt(body)));
}

Vec3 Space::spin(BodyId body) const {
    return from_jolt(simulation_->bodies.GetAngularVelocity(to_jolt(body)));
}

void Space::set_velocity(BodyId body, const Vec3& velocity, const Vec3& spin) {
    simulation_->bodies.SetLinearAndAngularVelocity(to_jolt(body), to_jolt(limited(velocity, max_speed)),
                                                    to_jolt(limited(spin, max_speed)));
}

void Space::add_impulse(BodyId body, const Vec3& impulse, const std::optional<Point>& at) {
    const JPH::Vec3 centre = simulation_->bodies.GetCenterOfMassPosition(to_jolt(body));
    const Vec3 arm =
        at ? limited(Vec3(*at - to_world(origin_of(simulation_->body(to_jolt(body))), centre)), max_moving_size_m)
           : Vec3();
    simulation_->bodies.AddImpulse(to_jolt(body), to_jolt(limited(impulse, max_impulse)), centre + to_jolt(arm));
}

void Space::push(BodyId body, const Vec3& direction, float speed, float most_impulse) {
    const JPH::Body& found = simulation_->body(to_jolt(body));
    const float lacking = speed - glm::dot(velocity(body), direction);
    if (found.IsDynamic() && lacking > 0)
        add_impulse(body, direction * std::min(lacking / found.GetMotionProperties()->GetInverseMass(), most_impulse));
}

bool Space::asleep(BodyId body) const {
    return !simulation_->bodies.IsActive(to_jolt(body));
}

bool Space::ready() const {
    if (!simulation_ || !world_) return true;
    bool ready = true;
    for (const auto& [id, places] : simulation_->loose)
        if (const voxel::CellBox now = simulation_->places_near(id); now != places)
            ready = cells_ready(*world_, BlockMeshes::cells_of(now).grown(1)) && ready;
    return ready;
}

void Space::step(float seconds) {
    if (!simulation_) return;
    Simulation& simulation = *simulation_;
    if (world_) {
        simulation.query_meshes.forget_all();
        simulation.update_grounds(*world_);
        for (const auto& [id, places] : simulation.loose) {
            // To Jolt the cells are hollow, so a body that they have closed over is lifted out here.
            const JPH::Body& body = simulation.body(to_jolt(id));
            const Point centre = origin_of(body) + Point(from_jolt(body.GetCenterOfMassPosition()));
            const Layers layers = simulation.layers.entries[body.GetObjectLayer()].layers;
            if (!body.IsActive() || !(layers.meets & Layers::blocks) || !in_solid_cell(*world_, centre)) continue;
            const double radius = std::max(body.GetShape()->GetInnerRadius(), 0.01f);
            const Point feet = centre - up * radius;
            const Point by = way_out(*this, {radius, 2 * radius}, feet, {{Layers::all, Layers::blocks}, id}) - feet;
            teleport(id, {placement(id).position + by, from_jolt(body.GetRotation())});
        }
        simulation.float_bodies(*world_, limited(gravity, 1000), seconds);
        simulation.update_grounds(*world_);
    }
    simulation.update_joints();
    simulation.rested = std::exchange(simulation.resting, {});
    simulation.system.SetGravity(to_jolt(limited(gravity, 1000)));
    JPH::BodyIDVector moving;
    simulation.system.GetActiveBodies(JPH::EBodyType::RigidBody, moving);
    std::vector<Vec3> starts;
    for (const JPH::BodyID& id : moving) starts.push_back(from_jolt(simulation.body(id).GetCenterOfMassPosition()));
    const JPH::EPhysicsUpdateError fault = simulation.system.Update(seconds, 1, &simulation.scratch, &simulation.jobs);
    for (std::size_t i = 0; i < moving.size(); ++i) {
        const JPH::Body& body = simulation.body(moving[i]);
        simulation.note_travel(body, from_jolt(body.GetCenterOfMassPosition()) - starts[i]);
    }
    // Only now, since this can give any body another home, and so other numbers than those in `starts`.
    for (const JPH::BodyID& id : moving) {
        const JPH::Body& body = simulation.body(id);
        simulation.occupy(simulation.residents.at(from_jolt(id)).tiles, Zones::tiles_round(world_bounds(body)));
    }
    if (fault != JPH::EPhysicsUpdateError::None && !std::exchange(simulation.warned_of_crowding, true))
        log::warning("more than {} pairs of bodies touch, so some pass through each other", max_contacts);
}

std::size_t Space::ground_builds() const {
    return simulation_ ? simulation_->grounds.builds() : 0;
}

void Space::note_travel(BodyId character, const Vec3& by) {
    simulation_->note_travel(simulation_->body(to_jolt(character)), by);
}

void Space::note_touch(BodyId character, const Touch& touch, float speed) {
    simulation_->note(character, touch.facet->body, {.position = touch.point, .normal = touch.normal, .speed = speed},
                      false);
}

void Space::note_contact(Contact contact) {
    if (std::tie(contact.first, contact.first_life) < std::tie(contact.second, contact.second_life)) {
        std::swap(contact.first, contact.second);
        std::swap(contact.first_life, contact.second_life);
        contact.normal = -contact.normal;
    }
    started().touching.try_emplace({contact.first, contact.second, contact.first_life, contact.second_life}, contact);
}

std::vector<Contact> Space::take_contacts() {
    if (!simulation_) return {};
    Simulation& simulation = *simulation_;
    simulation.note_triggers();
    std::vector<Contact> changes;
    for (const auto& [owners, pair] : simulation.touched) {
        if (simulation.touching.contains(owners)) continue;
        const auto resting = [&](BodyId body) { return body == BodyId::blocks || (has(body) && asleep(body)); };
        if (pair.lasts_asleep && std::ranges::all_of(pair.bodies, resting))
            simulation.touching.emplace(owners, pair);
        else
            changes.emplace_back(pair.contact).began = false;
    }
    for (const auto& [owners, pair] : simulation.touching)
        if (!simulation.touched.contains(owners)) changes.push_back(pair.contact);
    simulation.touched = std::exchange(simulation.touching, {});
    return changes;
}

}  // namespace chamfer::physics
