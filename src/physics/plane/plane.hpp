#pragma once

#include <functional>
#include <map>
#include <set>

#include "physics/plane/character2d.hpp"
#include "physics/space.hpp"

namespace chamfer::physics {

/// Adds those of a map's pieces that touch an area. Both are in the map's own space.
using TileSource = std::function<void(const Area& area, std::vector<Piece>& pieces)>;

struct SolidDescription {
    std::vector<Convex> parts;
    bool is_circle = false;  ///< The one part stands for a circle.
    bool yields = false;     ///< Characters push it aside, so it never crushes them.
    TileSource tiles;        ///< In place of parts.
    Matter matter = Matter::solid;
    Pose2d pose;
    BodyDescription body;  ///< But for its shape and placement.
};

struct Hit2d {
    Owner owner = 0;
    Point2 position;
    Point2 normal;
    double distance = 0;
};

/// The solids of a 2D game, in pixels. Characters and queries meet their exact shapes; dynamic bodies, triggers and
/// joints are those of a Space that is held to a plane.
class Plane final : public Surroundings {
public:
    static constexpr double max_reach_px = 100'000;
    static constexpr double max_shape_px = max_moving_size_m * pixels_per_metre;

    Plane() { space.planar = true; }

    Space space;  ///< In metres.
    Vec3 gravity{0, 900, 0};

    /// Adds it, or changes it in place.
    Result<> put(SolidId id, SolidDescription description);
    void remove(SolidId id);
    [[nodiscard]] bool has(SolidId id) const { return solids_.contains(id); }
    /// None for a tile map.
    [[nodiscard]] BodyId body(SolidId id) const;
    [[nodiscard]] const Pose2d& pose(SolidId id) const { return solids_.at(id).pose; }
    /// How far from its origin it reaches: without end for a tile map, and 0 if there is no such solid.
    [[nodiscard]] double extent(SolidId id) const;
    /// Unless it jumps, it carries and pushes characters in the next step.
    void move(SolidId id, const Pose2d& pose, bool jumps);
    /// Its source now gives other pieces.
    void tiles_changed(SolidId id);

    Result<> step(float seconds);
    /// Brings a character's solid to where its step ended, and has it push and weigh on what it touched.
    void follow_character(SolidId id, const Character2dState& state, const Character2dSettings& settings,
                          std::span<const Touch2d> touches, float seconds);
    /// As `Space::take_contacts`, in pixels.
    std::vector<Contact> take_contacts();

    /// Until the end, characters and queries meet the solids as they once were. Those that are not recalled stand
    /// still, unless they are dynamic.
    void begin_recalling() { recalled_.emplace(); }
    /// It is at `to`, and has just come from `from`.
    void recall(SolidId id, const Pose2d& from, const Pose2d& to);
    void end_recalling() { recalled_.reset(); }

    void gather(const Area& area, const Filter2d& filter, std::vector<Piece>& pieces) const override;
    [[nodiscard]] Point2 travel(SolidId solid, Point2 point) const override;
    [[nodiscard]] Point2 carry(SolidId solid, Point2 point) const override;

    /// The first thing that a shape meets, along a direction of length 1. A shape that is one point makes a ray.
    [[nodiscard]] std::optional<Hit2d> cast(std::span<const Convex> parts, Point2 from, Point2 direction, double reach,
                                            const Filter2d& filter) const;
    /// Sorted, each owner once.
    [[nodiscard]] std::vector<Owner> overlap(std::span<const Convex> parts, Point2 at, const Filter2d& filter) const;
    /// Of every solid in an area, triggers too.
    void each_piece(const Area& area, const std::function<void(const Piece&, const OutlineEdge& style)>& visit) const;

private:
    using Chunk = std::pair<int, int>;
    /// A body of the Space, and where its origin is in the solid's own space.
    struct Member {
        BodyId body = BodyId::none;
        Point2 origin;
    };
    struct Solid : SolidDescription {
        Pose2d stepped;  ///< Where the last step left it,
        Pose2d from;     ///< and where that step found it.
        Area box;        ///< Of its parts, in its own space.
        std::vector<Member> members;
        std::vector<Touch2d> touches;  ///< Of a character's last step.
        bool has_noted_touches = false;

        // The outlines, solid and one-way, of a map's chunks that are near dynamic bodies; and the bodies made of
        // those.
        std::map<Chunk, std::array<std::vector<Edge2d>, 2>> chunks;
        std::map<std::set<Chunk>, std::vector<Member>> islands;
        bool is_stale = false;
    };

    /// A solid's last move, and where it is met.
    struct Passage {
        Pose2d from, to, at;
    };

    [[nodiscard]] Passage passage_of(SolidId id, const Solid& solid) const;
    static Placement placement_of(const Pose2d& pose, Point2 origin = {});
    static Shape walls_of(std::span<const Edge2d> edges, Point2 origin);
    static Shape shape_of(const Solid& solid);
    [[nodiscard]] std::vector<SolidId> solids_near(const Area& area, const Filter2d& filter) const;
    void add_pieces(SolidId id, const Area& area, std::vector<Piece>& pieces) const;
    void note_touch(const Solid& first, const Solid& second, const Touch2d& touch);
    void note_tile_triggers(SolidId id);
    void lift_out_of_tiles(SolidId id, Solid& solid);
    [[nodiscard]] std::set<Chunk> chunks_needed(const Solid& map) const;
    Result<> update_islands(Solid& map);
    Result<std::vector<Member>> make_island(const Solid& map, const std::set<Chunk>& chunks);

    std::map<SolidId, Solid> solids_;
    std::map<BodyId, SolidId> by_body_;
    std::set<SolidId> maps_, loose_;
    std::optional<std::map<SolidId, Passage>> recalled_;
    double farthest_ = 0;  ///< No solid has gone further since before the last step.
};

}  // namespace chamfer::physics
