// What is where in a Plane.
#include <algorithm>

#include "physics/plane/plane.hpp"

namespace chamfer::physics {

std::vector<SolidId> Plane::solids_near(const Area& area, const Filter2d& filter) const {
    std::vector<SolidId> found(maps_.begin(), maps_.end());
    const Area wider = area.grown(farthest_ + 1);
    const Box box{Point(wider.min / pixels_per_metre, 0), Point(wider.max / pixels_per_metre, 0)};
    for (const BodyId near : space.bodies_near(box, {filter.layers}))
        if (const auto known = by_body_.find(near); known != by_body_.end()) found.push_back(known->second);
    if (recalled_) std::ranges::copy(std::views::keys(*recalled_), std::back_inserter(found));
    std::erase_if(found, [&](SolidId id) {
        if (!has(id)) return true;
        const BodyDescription& other = solids_.at(id).body;
        return other.owner == filter.except || !other.layers.collide(filter.layers);
    });
    std::ranges::sort(found);
    found.erase(std::ranges::unique(found).begin(), found.end());
    return found;
}

void Plane::add_pieces(SolidId id, const Area& area, std::vector<Piece>& pieces) const {
    const Solid& solid = solids_.at(id);
    const std::size_t first = pieces.size();
    const auto [from, to, at] = passage_of(id, solid);
    const bool has_moved = from != to;
    const Area crossed = has_moved ? area.swept(travel(id, area.centre())) : area;
    if (solid.tiles) {
        std::vector<Point2> corners = crossed.corners();
        for (Point2& corner : corners) corner = at.to_own(corner);
        solid.tiles(Convex(std::move(corners)).box, pieces);
        if (at != Pose2d())
            for (Piece& piece : std::span(pieces).subspan(first)) piece.shape = piece.shape.placed(at);
    }
    for (const Convex& part : solid.parts)
        if (Convex placed = part.placed(at); placed.box.touches(crossed))
            pieces.push_back({std::move(placed), solid.matter});
    for (Piece& piece : std::span(pieces).subspan(first)) {
        piece.solid = id;
        piece.moves = has_moved || solid.body.motion != Motion::fixed;
        piece.yields = solid.yields;
    }
}

void Plane::gather(const Area& area, const Filter2d& filter, std::vector<Piece>& pieces) const {
    for (const SolidId id : solids_near(area, filter))
        if (const Solid& solid = solids_.at(id); !solid.body.trigger || solid.matter == Matter::ladder)
            add_pieces(id, area, pieces);
}

void Plane::each_piece(const Area& area, const std::function<void(const Piece&, const OutlineEdge&)>& visit) const {
    for (const SolidId id : solids_near(area, {})) {
        const BodyDescription& own = solids_.at(id).body;
        std::vector<Piece> pieces;
        add_pieces(id, area, pieces);
        for (const Piece& piece : pieces)
            visit(piece, {.motion = own.motion,
                          .trigger = own.trigger || piece.matter == Matter::ladder,
                          .asleep = own.motion == Motion::dynamic && space.asleep(body(id))});
    }
}

std::optional<Hit2d> Plane::cast(std::span<const Convex> parts, Point2 from, Point2 direction, double reach,
                                 const Filter2d& filter) const {
    constexpr double leg_px = 64;
    reach = std::min(reach, max_reach_px);
    std::optional<Hit2d> nearest;
    double first = std::numeric_limits<double>::infinity();
    std::vector<Piece> pieces;
    for (const Convex& part : parts) {
        // A ray has no graze, or it would slip through the seam between two tiles.
        const double graze = part.corners.size() == 1 ? 0 : graze_px;
        for (int leg = 0; leg * leg_px <= std::min(reach, first); ++leg) {
            pieces.clear();
            gather(part.box.moved(from + direction * (leg * leg_px)).swept(direction * leg_px), filter, pieces);
            for (const Piece& piece : pieces) {
                if (piece.matter == Matter::ladder) continue;
                const Obstacle obstacle(part, piece.shape);
                const Owner owner = solids_.at(piece.solid).body.owner;
                if (piece.matter != Matter::one_way && obstacle.depth(from) > graze)
                    return Hit2d{owner, from, -direction};
                const auto entry = obstacle.entry(from, direction * reach, graze);
                if (!entry || entry->order * reach >= first) continue;
                if (piece.matter == Matter::one_way && entry->normal.y >= 0) continue;
                first = entry->order * reach;
                const Point2 stop = from + direction * (entry->share * reach);
                nearest = {owner, graze == 0 ? stop : touch_point(part, stop, piece.shape, entry->normal),
                           entry->normal, entry->share * reach};
            }
        }
    }
    return nearest;
}

std::vector<Owner> Plane::overlap(std::span<const Convex> parts, Point2 at, const Filter2d& filter) const {
    std::set<Owner> owners;
    for (const Convex& part : parts) {
        const double least_depth = part.corners.size() == 1 ? 0 : graze_px;
        std::vector<Piece> pieces;
        gather(part.box.moved(at), filter, pieces);
        for (const Piece& piece : pieces)
            if (piece.matter != Matter::ladder && Obstacle(part, piece.shape).depth(at) >= least_depth)
                owners.insert(solids_.at(piece.solid).body.owner);
    }
    return {owners.begin(), owners.end()};
}

}  // namespace chamfer::physics
