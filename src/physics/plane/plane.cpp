#include "physics/plane/plane.hpp"

#include <algorithm>

namespace chamfer::physics {
namespace {

Vec3 in_metres(Point2 pixels, double depth_m = 0) {
    return Point(pixels / pixels_per_metre, depth_m);
}

bool is_character(SolidId id) {
    return std::to_underlying(id) % 2 == 1;
}

/// At least as far as any point of the box goes.
double farthest_travel(const Area& box, const Pose2d& from, const Pose2d& to) {
    const double radius = glm::length(glm::max(glm::abs(box.min), glm::abs(box.max)));
    return glm::distance(from.position, to.position) +
           radius * std::abs(std::remainder(to.angle - from.angle, 2 * std::numbers::pi));
}

}  // namespace

Placement Plane::placement_of(const Pose2d& pose, Point2 origin) {
    return {Point(pose.to_world(origin) / pixels_per_metre, 0),
            glm::angleAxis(static_cast<float>(pose.angle), Vec3(0, 0, 1))};
}

Shape Plane::walls_of(std::span<const Edge2d> edges, Point2 origin) {
    constexpr double depth_m = 4;
    Shape walls{.kind = ShapeKind::mesh};
    for (const auto& [from, to] : edges) {
        const Vec3 a = in_metres(from - origin, -depth_m), b = in_metres(to - origin, -depth_m);
        const Vec3 c = in_metres(to - origin, depth_m), d = in_metres(from - origin, depth_m);
        walls.points.insert(walls.points.end(), {a, b, c, a, c, d});
    }
    return walls;
}

/// It is deeper than it is wide, so that the shortest way out of it never leaves the plane.
Shape Plane::shape_of(const Solid& solid) {
    const Vec3 size = in_metres(solid.box.max - solid.box.min), centre = in_metres(solid.box.centre());
    const float depth = std::clamp(2 * std::max(size.x, size.y), 1.0f, max_moving_size_m);
    if (solid.is_circle) return {.kind = ShapeKind::sphere, .size = Vec3(size.x), .offset = centre};
    const auto is_of_box = [&](const Point2& corner) { return std::ranges::contains(solid.box.corners(), corner); };
    const std::vector<Point2>& first = solid.parts.front().corners;
    if (solid.parts.size() == 1 && first.size() == 4 && std::ranges::all_of(first, is_of_box))
        return {.size = {size.x, size.y, depth}, .offset = centre};
    if (solid.parts.size() > 1 && solid.body.motion != Motion::dynamic && !solid.body.trigger)
        return walls_of(joined_outline(solid.parts, solid.box.grown(1)), {});

    Shape shape{.kind = ShapeKind::hull};
    for (const Convex& part : solid.parts) {
        std::vector<Vec3>& hull = shape.hulls.emplace_back();
        for (const Point2& corner : part.corners)
            hull.insert(hull.end(), {in_metres(corner, -depth / 2), in_metres(corner, depth / 2)});
    }
    return shape;
}

Result<> Plane::put(SolidId id, SolidDescription description) {
    Solid made{std::move(description)};
    made.stepped = made.from = made.pose;
    made.body.trigger |= made.matter == Matter::ladder && !made.tiles;
    made.body.stops = is_character(id)                 ? Stops::all_but_below
                      : made.matter == Matter::one_way ? Stops::only_above
                                                       : Stops::all;
    if (made.tiles) {
        remove(id);
        maps_.insert(id);
        solids_.emplace(id, std::move(made));
        return {};
    }

    made.box = made.parts.front().box;
    for (const Convex& part : made.parts)
        made.box = {glm::min(made.box.min, part.box.min), glm::max(made.box.max, part.box.max)};
    BodyDescription whole = made.body;
    whole.shape = shape_of(made);
    whole.placement = placement_of(made.pose);
    BodyId own = body(id);
    if (own != BodyId::none) {
        TRY(space.change(own, whole));
    } else {
        own = TRY(space.add(whole));
        remove(id);
    }
    if (whole.motion == Motion::dynamic)
        loose_.insert(id);
    else
        loose_.erase(id);
    // One that is changed as it glides goes on carrying what stands on it.
    if (has(id) && whole.motion != Motion::dynamic && !is_character(id)) made.stepped = solids_.at(id).stepped;
    made.members = {{own}};
    by_body_[own] = id;
    solids_.insert_or_assign(id, std::move(made));
    return {};
}

void Plane::remove(SolidId id) {
    const auto gone = solids_.extract(id);
    if (!gone) return;
    for (const Member& member : gone.mapped().members) {
        space.remove(member.body);
        by_body_.erase(member.body);
    }
    maps_.erase(id);
    loose_.erase(id);
}

BodyId Plane::body(SolidId id) const {
    const auto found = solids_.find(id);
    return found == solids_.end() || found->second.tiles ? BodyId::none : found->second.members.front().body;
}

double Plane::extent(SolidId id) const {
    const auto found = solids_.find(id);
    if (found == solids_.end()) return 0;
    const Solid& solid = found->second;
    return solid.tiles ? std::numeric_limits<double>::infinity()
                       : glm::length(glm::max(glm::abs(solid.box.min), glm::abs(solid.box.max)));
}

void Plane::recall(SolidId id, const Pose2d& from, const Pose2d& to) {
    const bool jumps = glm::distance(from.position, to.position) > max_speed_px * step_seconds;
    if (recalled_ && has(id)) (*recalled_)[id] = {jumps ? to : from, to, to};
}

Plane::Passage Plane::passage_of(SolidId id, const Solid& solid) const {
    if (!recalled_) return {solid.from, solid.stepped, solid.pose};
    if (const auto found = recalled_->find(id); found != recalled_->end()) return found->second;
    if (solid.body.motion == Motion::dynamic) return {solid.from, solid.stepped, solid.pose};
    // One that has only now set off has not been seen to.
    const Pose2d& still = solid.pose == solid.stepped && !is_character(id) ? solid.from : solid.pose;
    return {still, still, still};
}

void Plane::move(SolidId id, const Pose2d& pose, bool jumps) {
    Solid& solid = solids_.at(id);
    const double distance = farthest_travel(solid.box, solid.stepped, pose);
    jumps |= solid.body.motion == Motion::dynamic ||
             glm::distance(solid.stepped.position, pose.position) > max_speed_px * step_seconds;
    solid.pose = pose;
    solid.touches.clear();
    if (recalled_) recalled_->erase(id);
    if (jumps)
        solid.stepped = solid.from = pose;
    else if (!solid.tiles)
        farthest_ = std::max(farthest_, distance);
    if (jumps || solid.body.motion != Motion::kinematic)
        for (const Member& member : solid.members) space.teleport(member.body, placement_of(pose, member.origin));
}

void Plane::tiles_changed(SolidId id) {
    solids_.at(id).is_stale = true;
}

Result<> Plane::step(float seconds) {
    for (const SolidId id : maps_) TRY(update_islands(solids_.at(id)));
    for (const SolidId id : loose_) lift_out_of_tiles(id, solids_.at(id));
    for (auto& [id, solid] : solids_) {
        if (solid.body.motion != Motion::kinematic || is_character(id)) continue;
        for (const Member& member : solid.members) {
            if (solid.pose != solid.stepped)
                space.move_to(member.body, placement_of(solid.pose, member.origin), seconds);
            else
                space.set_velocity(member.body, {}, {});
        }
    }
    std::vector<SolidId> awake;
    std::ranges::copy_if(loose_, std::back_inserter(awake), [&](SolidId id) { return !space.asleep(body(id)); });
    space.gravity = in_metres(Point2(gravity));
    space.step(seconds);

    for (const SolidId id : loose_) {
        if (space.asleep(body(id)) && !std::ranges::binary_search(awake, id)) continue;
        const auto [position, turn] = space.placement(body(id));
        solids_.at(id).pose = {Point2(position) * pixels_per_metre, 2 * std::atan2(double{turn.z}, double{turn.w})};
    }
    farthest_ = 0;
    for (auto& [id, solid] : solids_) {
        if (is_character(id)) continue;
        solid.from = std::exchange(solid.stepped, solid.pose);
        if (solid.from != solid.pose && !solid.tiles && solid.body.motion != Motion::dynamic)
            farthest_ = std::max(farthest_, farthest_travel(solid.box, solid.from, solid.pose));
    }
    return {};
}

void Plane::note_touch(const Solid& first, const Solid& second, const Touch2d& touch) {
    space.note_contact({.first = first.body.owner,
                        .second = second.body.owner,
                        .first_life = first.body.life,
                        .second_life = second.body.life,
                        .position = Point(touch.point / pixels_per_metre, 0),
                        .normal = Point(touch.normal, 0),
                        .speed = static_cast<float>(touch.speed / pixels_per_metre)});
}

void Plane::follow_character(SolidId id, const Character2dState& state, const Character2dSettings& settings,
                             std::span<const Touch2d> touches, float seconds) {
    Solid& own = solids_.at(id);
    own.from = std::exchange(own.stepped, {state.base});
    if (std::exchange(own.pose, own.stepped) != own.stepped) space.teleport(body(id), placement_of(own.pose));
    space.note_travel(body(id), in_metres(own.pose.position - own.from.position));

    own.touches.assign(touches.begin(), touches.end());
    own.has_noted_touches = true;
    std::set<SolidId> felt;
    for (const Touch2d& touch : touches) {
        const Solid& other = solids_.at(touch.solid);
        note_touch(own, other, touch);
        if (other.body.motion != Motion::dynamic || !felt.insert(touch.solid).second) continue;
        // Its weight is under its middle. At the corner that touches, it would rock a light plank to and fro.
        const Area under = Convex(other.box.corners()).placed(other.pose).box;
        const Point2 weighs_at(std::clamp(state.base.x, under.min.x, under.max.x), touch.point.y);
        if (touch.solid == state.ground)
            space.add_impulse(body(touch.solid), in_metres({0, settings.mass_kg * settings.gravity * seconds}),
                              Point(weighs_at / pixels_per_metre, 0));
        else
            space.push(body(touch.solid), -Point(touch.normal, 0), static_cast<float>(touch.speed / pixels_per_metre),
                       static_cast<float>(settings.strength * seconds / pixels_per_metre));
    }
}

void Plane::note_tile_triggers(SolidId id) {
    const Solid& map = solids_.at(id);
    std::vector<Piece> pieces;
    for (const auto& [other_id, other] : solids_) {
        if (other.body.motion == Motion::fixed || other.body.trigger || !other.body.layers.collide(map.body.layers))
            continue;
        const Point2 gone = other.stepped.position - other.from.position;
        for (const Convex& part : other.parts) {
            const Convex placed = part.placed(other.pose);
            pieces.clear();
            add_pieces(id, placed.box.swept(-gone), pieces);
            for (const Piece& piece : pieces) {
                const Obstacle obstacle(placed, piece.shape);
                const auto passed = obstacle.entry(-gone, gone);
                if (obstacle.depth({}) > graze_px || (passed && passed->order <= 1))
                    note_touch(other, map, {id, piece.shape.box.centre(), passed ? passed->normal : Point2(0, -1)});
            }
        }
    }
}

std::vector<Contact> Plane::take_contacts() {
    // A character that has waited for its player's commands goes on touching what it did.
    for (auto& [id, solid] : solids_) {
        if (std::exchange(solid.has_noted_touches, false)) continue;
        for (const Touch2d& touch : solid.touches)
            if (has(touch.solid)) note_touch(solid, solids_.at(touch.solid), touch);
    }
    for (const SolidId id : maps_)
        if (solids_.at(id).body.trigger) note_tile_triggers(id);
    std::vector<Contact> contacts = space.take_contacts();
    for (Contact& contact : contacts) {
        contact.position = Point(Point2(contact.position) * pixels_per_metre, 0);
        contact.speed *= pixels_per_metre;
    }
    return contacts;
}

Point2 Plane::travel(SolidId solid, Point2 point) const {
    const auto found = solids_.find(solid);
    if (found == solids_.end()) return {};
    const auto [from, to, at] = passage_of(solid, found->second);
    return from.angle == to.angle ? to.position - from.position : to.to_world(from.to_own(point)) - point;
}

Point2 Plane::carry(SolidId solid, Point2 point) const {
    if (!has(solid)) return {};
    const Solid& ground = solids_.at(solid);
    const double way = ground.body.belt_speed * pixels_per_metre / steps_per_second;
    return travel(solid, point) + Pose2d{.angle = ground.pose.angle}.to_world({way, 0});
}

}  // namespace chamfer::physics
