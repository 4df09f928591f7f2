// Tile maps as dynamic bodies meet them. The chunks near those bodies that touch each other make an island, and each
// island's outline is one mesh. So no body comes near a seam, and a map's size costs nothing.
#include <algorithm>

#include "physics/plane/plane.hpp"

namespace chamfer::physics {
namespace {

constexpr double chunk_px = 128;

using ChunkSet = std::set<std::pair<int, int>>;

std::array<std::vector<Edge2d>, 2> outlines_in(const TileSource& tiles, std::pair<int, int> chunk) {
    const Point2 corner = Point2(chunk.first, chunk.second) * chunk_px;
    const Area area{corner, corner + chunk_px};
    std::vector<Piece> pieces;
    tiles(area.grown(1), pieces);
    std::vector<Convex> solid, one_way;
    for (Piece& piece : pieces) {
        if (piece.matter == Matter::solid) solid.push_back(std::move(piece.shape));
        if (piece.matter == Matter::one_way) one_way.push_back(std::move(piece.shape));
    }
    std::vector<Edge2d> tops = joined_outline(one_way, area);
    std::erase_if(tops, [](const Edge2d& edge) { return edge[1].x <= edge[0].x; });
    return {joined_outline(solid, area), std::move(tops)};
}

/// Takes out the first chunk, and all that are joined to it by a side or a corner.
ChunkSet take_island(ChunkSet& chunks) {
    std::vector found{chunks.extract(chunks.begin()).value()};
    for (std::size_t i = 0; i < found.size(); ++i)
        for (int around = 0; around < 9; ++around)
            if (const auto next = chunks.extract({found[i].first + around % 3 - 1, found[i].second + around / 3 - 1}))
                found.push_back(next.value());
    return {found.begin(), found.end()};
}

}  // namespace

std::set<Plane::Chunk> Plane::chunks_needed(const Solid& map) const {
    std::set<Chunk> needed;
    for (const SolidId id : loose_) {
        const Solid& solid = solids_.at(id);
        if (map.body.trigger || !solid.body.layers.collide(map.body.layers)) continue;
        const double speed = glm::length(space.velocity(body(id))) * pixels_per_metre;
        // A blow can bring it from rest to any speed within the step.
        const double reach = glm::distance(solid.box.min, solid.box.max) / 2 + 2 * speed * step_seconds + 32;
        const Point2 centre = map.pose.to_own(solid.pose.to_world(solid.box.centre()));
        const IVec2 first = glm::floor((centre - reach) / chunk_px), last = glm::floor((centre + reach) / chunk_px);
        for (int y = first.y; y <= last.y; ++y)
            for (int x = first.x; x <= last.x; ++x) needed.emplace(x, y);
    }
    return needed;
}

Result<std::vector<Plane::Member>> Plane::make_island(const Solid& map, const std::set<Chunk>& chunks) {
    const Point2 origin = Point2(chunks.begin()->first, chunks.begin()->second) * chunk_px;
    std::vector<Member> members;
    for (const bool one_way : {false, true}) {
        std::vector<Edge2d> edges;
        for (const Chunk& chunk : chunks) std::ranges::copy(map.chunks.at(chunk)[one_way], std::back_inserter(edges));
        if (edges.empty()) continue;
        BodyDescription description = map.body;
        description.shape = walls_of(edges, origin);
        description.placement = placement_of(description.motion == Motion::fixed ? map.pose : map.stepped, origin);
        description.stops = one_way ? Stops::only_above : Stops::all;
        members.push_back({TRY(space.add(description)), origin});
    }
    return members;
}

Result<> Plane::update_islands(Solid& map) {
    const std::set<Chunk> needed = chunks_needed(map);
    std::set<Chunk> changed;
    // Chunks stay for a while, so that a body which goes to and fro remakes nothing.
    if (map.chunks.size() > 2 * needed.size() + 16)
        std::erase_if(map.chunks, [&](const auto& entry) {
            return !needed.contains(entry.first) && changed.insert(entry.first).second;
        });
    if (std::exchange(map.is_stale, false)) {
        for (auto& [chunk, edges] : map.chunks)
            if (const auto now = outlines_in(map.tiles, chunk); std::exchange(edges, now) != now) changed.insert(chunk);
    }
    for (const Chunk& chunk : needed) {
        if (map.chunks.contains(chunk)) continue;
        map.chunks[chunk] = outlines_in(map.tiles, chunk);
        changed.insert(chunk);
    }
    if (changed.empty()) return {};

    auto before = std::exchange(map.islands, {});
    Result<> outcome;
    for (auto left = std::ranges::to<ChunkSet>(std::views::keys(map.chunks)); !left.empty();) {
        const std::set<Chunk> island = take_island(left);
        const bool is_same = std::ranges::none_of(island, [&](const Chunk& chunk) { return changed.contains(chunk); });
        if (is_same && before.contains(island))
            map.islands.insert(before.extract(island));
        else if (const auto made = make_island(map, island))
            map.islands[island] = *made;
        else
            outcome = fail(made.error());
    }
    for (const Member& gone : before | std::views::values | std::views::join) space.remove(gone.body);
    map.members = map.islands | std::views::values | std::views::join | std::ranges::to<std::vector>();
    return outcome;
}

/// To Jolt an island is hollow.
void Plane::lift_out_of_tiles(SolidId id, Solid& solid) {
    if (maps_.empty()) return;
    const Convex part = solid.parts.front().placed(solid.pose);
    Point2 middle;
    for (const Point2& corner : part.corners) middle += corner / static_cast<double>(part.corners.size());
    std::vector<Piece> pieces;
    for (const SolidId map : maps_)
        if (const BodyDescription& other = solids_.at(map).body;
            !other.trigger && other.layers.collide(solid.body.layers))
            add_pieces(map, {middle, middle}, pieces);
    const auto buries = [&](const Piece& piece) {
        return piece.matter == Matter::solid && Obstacle(Convex({Point2()}), piece.shape).depth(middle) >= 0;
    };
    if (std::ranges::none_of(pieces, buries)) return;
    if (const auto way = way_out_of_solids(*this, {solid.body.layers, solid.body.owner}, part, {}, 0))
        move(id, {solid.pose.position + *way, solid.pose.angle}, true);
}

}  // namespace chamfer::physics
