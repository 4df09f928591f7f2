#include "physics/plane/sweeper.hpp"

#include <algorithm>

namespace chamfer::physics {
namespace {

/// So that a slope exactly at the limit is a floor.
constexpr double slope_slack = 1e-3;

Obstacle to_a_point(const Convex& shape) {
    return {Convex({Point2()}), shape};
}

}  // namespace

Sweeper::Sweeper(const Character2dSettings& settings, const Surroundings& around, const Filter2d& filter, Point2 base)
    : at(base),
      heeds_one_way(settings.gravity > 0),
      steepest(std::tan(settings.max_slope.radians + slope_slack)),
      settings_(settings),
      around_(around),
      filter_(filter),
      box_(box_of(settings)),
      least_up_(std::cos(settings.max_slope.radians + slope_slack)) {}

void Sweeper::look(double reach) {
    pieces_.clear();
    obstacles_.clear();
    around_.gather(box_.box.moved(at).grown(reach), filter_, pieces_);
    for (const Piece& piece : pieces_) obstacles_.emplace_back(box_, piece.shape);
}

/// Whether more of the same ladder, or of the same one-way slope, goes on up from its top.
bool Sweeper::is_hidden_top(const Piece& piece) const {
    const Area& box = piece.shape.box;
    const auto is_top = [&](const Point2& corner) { return corner.y < box.min.y + graze_px; };
    if (piece.matter == Matter::one_way && std::ranges::count_if(piece.shape.corners, is_top) > 1) return false;
    const Point2 top = piece.matter == Matter::ladder ? Point2(box.centre().x, box.min.y)
                                                      : *std::ranges::find_if(piece.shape.corners, is_top);
    return std::ranges::any_of(pieces_, [&](const Piece& other) {
        return other.matter == piece.matter && other.shape.box.min.y < box.min.y - graze_px &&
               to_a_point(other.shape).depth(top) > -0.5;
    });
}

bool Sweeper::blocks(const Piece& piece, Point2 normal) const {
    if (piece.matter == Matter::solid) return true;
    return piece.matter != Matter::passable && heeds_one_way && is_floor(normal) &&
           (normal.x != 0 || !is_hidden_top(piece));
}

bool Sweeper::is_free() const {
    for (std::size_t i = 0; i < pieces_.size(); ++i)
        if (pieces_[i].matter == Matter::solid && obstacles_[i].depth(at) > graze_px / 2) return false;
    return true;
}

std::optional<Sweeper::Stop> Sweeper::probe(Point2 move) const {
    std::optional<Stop> first;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (pieces_[i].solid == ignored_) continue;
        const auto entry = obstacles_[i].entry(at, move);
        if (entry && (!first || entry->order < first->order) && blocks(pieces_[i], entry->normal))
            first = Stop{*entry, &pieces_[i]};
    }
    return first;
}

std::optional<Sweeper::Stop> Sweeper::advance(Point2 move) {
    const std::optional<Stop> stop = probe(move);
    at += stop ? move * stop->share : move;
    return stop;
}

std::vector<Sweeper::Stop> Sweeper::slide(Point2 move) {
    constexpr std::size_t most_turns = 6;
    std::vector<Stop> stops;
    for (Point2 left = move; stops.size() < most_turns && glm::dot(left, move) > 1e-18;) {
        const std::optional<Stop> stop = advance(left);
        if (!stop) break;
        stops.push_back(*stop);
        left *= 1 - stop->share;
        left -= stop->normal * glm::dot(left, stop->normal);
    }
    return stops;
}

std::optional<Sweeper::Stop> Sweeper::stride(double along, double step_height) {
    constexpr int most_slopes = 8;
    Point2 move(along, 0);
    std::optional<Stop> stop;
    for (int i = 0; i < most_slopes; ++i) {
        stop = advance(move);
        if (!stop) return std::nullopt;
        move.x *= 1 - stop->share;
        if (!is_floor(stop->normal)) break;
        move.y = -move.x * stop->normal.x / stop->normal.y;
    }
    if (step_height == 0) return stop;

    const Point2 start = at;
    advance({0, -step_height});
    const std::optional<Stop> beyond = stride(move.x, 0);
    if (std::abs(at.x - start.x) > graze_px) {
        if (const auto floor = advance({0, start.y - at.y + graze_px}); floor && is_floor(floor->normal)) return beyond;
    }
    at = start;
    return stop;
}

void Sweeper::mount_one_way(const std::function<double(std::size_t, Point2)>& most) {
    double lift = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (pieces_[i].matter != Matter::one_way || obstacles_[i].depth(at) <= graze_px) continue;
        const double rise = obstacles_[i].exit(at, {0, -1});
        const auto top = obstacles_[i].entry(at - Point2(0, rise + 1), {0, 2});
        if (top && blocks(pieces_[i], top->normal) && rise <= most(i, top->normal)) lift = std::max(lift, rise);
    }
    if (lift > 0) advance({0, -lift});
}

void Sweeper::step_onto_one_way(Point2 from, bool ground_moves) {
    mount_one_way([&](std::size_t i, Point2 /*normal*/) -> double {
        if (ground_moves && pieces_[i].moves) return settings_.step_height + settings_.width / 4;
        return obstacles_[i].depth(from) <= graze_px ? settings_.step_height : 0;
    });
}

bool Sweeper::round_corner(Point2 into, Point2 most) {
    const Point2 inward = into * 0.125;
    const std::optional<Stop> wall = probe(inward);
    if (!wall || most == Point2()) return false;
    const Point2 way = glm::normalize(most);
    const double distance = obstacles_[wall->piece - pieces_.data()].exit(at + inward, way);
    if (distance > glm::length(most) + graze_px || probe(way * distance)) return false;
    const Point2 start = std::exchange(at, at + way * distance);
    if (!advance(inward)) return true;
    at = start;
    return false;
}

std::optional<Touch2d> Sweeper::ride(SolidId ground, Point2 travel) {
    ignored_ = ground;
    // Sideways at its highest, so that a lift which is level with a ledge does not catch on it.
    if (travel.y < 0) advance({0, travel.y});
    const double goal = at.x + travel.x;
    const std::optional<Touch2d> held = stride(travel.x, 0).transform([&](const Stop& stop) {
        return touch(stop, Point2(travel.x + goal - at.x, 0) * double{steps_per_second});
    });
    if (travel.y > 0) advance({0, travel.y});
    // One that turns has a new slope, into which a corner of the box may reach.
    double lift = 0;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (pieces_[i].solid != ground || obstacles_[i].depth(at) <= 0) continue;
        if (const double rise = obstacles_[i].exit(at, {0, -1});
            rise < (pieces_[i].matter == Matter::one_way ? settings_.width : 1 + settings_.width / 4))
            lift = std::max(lift, rise);
    }
    if (lift > 0) advance({0, -lift});
    ignored_ = SolidId::none;
    return held;
}

void Sweeper::give_way(SolidId ground, std::vector<Touch2d>& touches) {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        const Piece& piece = pieces_[i];
        if (!piece.moves || piece.solid == ground) continue;
        const Point2 travel = around_.travel(piece.solid, at + box_.box.centre());
        // Seen from the piece, it is the box that has come.
        const auto entry = obstacles_[i].entry(at + travel, -travel);
        if (!entry || !blocks(piece, entry->normal)) continue;
        const double depth = glm::dot(travel, entry->normal) * (1 - entry->share);
        ignored_ = piece.solid;
        if (settings_.gravity > 0 && is_floor(entry->normal))
            advance({0, depth / entry->normal.y});
        else
            slide(entry->normal * depth);
        ignored_ = SolidId::none;
        touches.push_back(touch({*entry, &piece}, -travel * double{steps_per_second}));
    }
    // One that turns can come up under a corner by more than it does at the middle.
    mount_one_way([&](std::size_t i, Point2 normal) {
        double came = 0;
        for (const double side : {-0.5, 0.5}) {
            const Point2 travel = around_.travel(pieces_[i].solid, at + Point2(side * settings_.width, 0));
            came = std::max(came, glm::dot(travel, normal) / -normal.y);
        }
        return came > 0 ? came + 8 * graze_px : 0;
    });
}

bool Sweeper::get_free(bool goes_anywhere) {
    std::vector<std::size_t> overlapped;
    bool is_firm = false;
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (pieces_[i].matter != Matter::solid || obstacles_[i].depth(at) <= graze_px / 2) continue;
        overlapped.push_back(i);
        goes_anywhere |= !pieces_[i].moves;
        is_firm |= !pieces_[i].yields;
    }
    if (overlapped.empty()) return true;
    if (goes_anywhere) {
        const double up_first = settings_.gravity > 0 ? settings_.width / 2 * steepest + settings_.step_height : 0;
        const std::optional<Point2> way = way_out_of_solids(around_, filter_, box_, at, up_first);
        at += way.value_or(Point2());
        return way.has_value();
    }

    // What moves may squeeze it out from under an edge, but never through a wall.
    double nearest = std::min(settings_.width, settings_.height) / 2;
    std::optional<Point2> best;
    for (const Point2& way : eight_ways) {
        double distance = 0;
        for (const std::size_t i : overlapped) distance = std::max(distance, obstacles_[i].exit(at, way));
        if (distance < nearest && !probe(way * distance)) nearest = distance, best = way * distance;
    }
    at += best.value_or(Point2());
    return best || !is_firm;
}

std::optional<double> Sweeper::ladder(double top, double bottom) const {
    const auto found = std::ranges::find_if(pieces_, [&](const Piece& piece) {
        return piece.matter == Matter::ladder && piece.shape.box.touches({at + Point2(0, top), at + Point2(0, bottom)});
    });
    return found != pieces_.end() ? std::optional(found->shape.box.centre().x) : std::nullopt;
}

double Sweeper::sink(double before, const std::optional<Point2>& ground_normal) const {
    const double half = settings_.width / 2.0, reach = half * steepest + 1;
    std::optional<Obstacle::Entry> below;
    for (const Piece& piece : pieces_) {
        if (piece.shape.box.min.x > at.x || piece.shape.box.max.x < at.x) continue;
        const auto entry = to_a_point(piece.shape).entry(at - Point2(0, graze_px), {0, reach}, 0);
        if (entry && (!below || entry->share < below->share) && blocks(piece, entry->normal)) below = entry;
    }
    const double gap = below ? below->share * reach - graze_px : reach;
    if (gap < graze_px) return 0;
    if (!ground_normal) return std::min(before, gap);
    const auto drop_of = [&](Point2 normal) { return is_floor(normal) ? half * std::abs(normal.x / normal.y) : 0; };
    const double most = std::max(drop_of(*ground_normal), below ? drop_of(below->normal) : 0);
    // Slopes that are drawn freehand meet a little out of line.
    return most > 0 && below && gap <= most + 1 ? gap : std::min(before, most);
}

Touch2d Sweeper::touch(const Stop& stop, Point2 velocity) const {
    return {stop.piece->solid, touch_point(box_, at, stop.piece->shape, stop.normal), stop.normal,
            std::max(-glm::dot(velocity, stop.normal), 0.0)};
}

void Sweeper::add_overlaps(std::vector<Touch2d>& touches) const {
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
        if (pieces_[i].matter != Matter::passable || obstacles_[i].depth(at) <= 0) continue;
        const auto distance = [&](const Point2& way) { return obstacles_[i].exit(at, way); };
        const Point2 normal = std::ranges::min(std::span(eight_ways).first(4), {}, distance);
        touches.push_back(touch({{.normal = normal}, &pieces_[i]}, {}));
    }
}

}  // namespace chamfer::physics
