#include "physics/escape.hpp"

#include "voxel/cell.hpp"

namespace chamfer::physics {
namespace {

// The solver lets a dynamic body rest a little way inside a character, and moves it out itself.
constexpr double yielding_slack_m = 0.03;
constexpr double all_round_m = 16;
constexpr int highest_m = 8192;

class Search {
public:
    Search(const Space& space, const Capsule& capsule, const Point& start, const Filter& filter)
        : space_(space), capsule_(capsule), start_(start), filter_(filter), best_(start) {}

    void try_at(const Point& feet, double stride) {
        if (buried(feet)) return;
        facets_.clear();
        space_.gather(capsule_.box(feet).grown(Point(2 * capsule_.radius + 2 * stride)), filter_, facets_);
        std::optional<Point> fit = pushed_clear(capsule_, feet, facets_);
        if (!fit || glm::distance(*fit, feet) > 2 * capsule_.radius || buried(*fit)) return;
        const double distance = glm::distance(*fit, start_);
        if (distance > 0) fit = slide(capsule_, *fit, (start_ - *fit) * std::min(1.0, 2 * stride / distance), facets_);
        if (glm::distance(*fit, start_) < distance_ - 1e-6) best_ = *fit, distance_ = glm::distance(*fit, start_);
    }

    [[nodiscard]] const Point& best() const { return best_; }
    [[nodiscard]] double distance() const { return distance_; }

private:
    [[nodiscard]] bool buried(const Point& feet) const {
        return space_.solid_at(feet + up * capsule_.radius, filter_) ||
               space_.solid_at(feet + up * (capsule_.height - capsule_.radius), filter_);
    }

    const Space& space_;
    Capsule capsule_;
    Point start_;
    Filter filter_;
    Point best_;
    double distance_ = std::numeric_limits<double>::infinity();
    std::vector<Facet> facets_;
};

}  // namespace

std::optional<Point> pushed_clear(const Capsule& capsule, Point feet, std::span<const Facet> facets) {
    constexpr int most_pushes = 40;
    for (int push = 0; push < most_pushes; ++push) {
        const Box box = capsule.box(feet).grown(Point(-graze_m));
        Touch deepest{.gap = -2 * graze_m};
        for (const Facet& facet : facets) {
            if (!box.touches(facet.box)) continue;
            Touch touch = nearest_touch(capsule, feet, facet);
            if (touch.gap + capsule.radius + facet.radius < 1e-6) return std::nullopt;
            if (facet.yields && touch.normal.y < -0.5) continue;  // What lands on its head has to give way.
            if (facet.yields) touch.gap += yielding_slack_m - graze_m;
            if (touch.gap < deepest.gap) deepest = touch;
        }
        if (!deepest.facet) return feet;
        feet -= deepest.normal * deepest.gap;
    }
    return std::nullopt;
}

Point way_out(const Space& space, const Capsule& capsule, const Point& feet, const Filter& filter) {
    Search search(space, capsule, feet, filter);
    double reach = 0;
    while (reach < std::min(all_round_m, search.distance())) {
        const double stride = std::max(0.1, reach * 0.1);
        reach += stride;
        // Every face of a cell looks along one of these. Up comes first, and so wins a tie.
        search.try_at(feet + up * reach, stride);
        voxel::CellBox{IVec3(-1), IVec3(1)}.each([&](const IVec3& way) {
            if (way.x != 0 || way.z != 0 || way.y < 0) search.try_at(feet + glm::normalize(Point(way)) * reach, stride);
        });
    }
    for (int height = all_round_m; height < highest_m && std::isinf(search.distance()); ++height)
        search.try_at(feet + up * double(height), 1);
    return search.best();
}

Point slide(const Capsule& capsule, Point feet, const Point& move, std::span<const Facet> facets) {
    std::array<Point, 5> planes;
    double left = 1;
    for (std::size_t count = 0; count < planes.size(); ++count) {
        const Point rest = clip_to_planes(move * left, std::span(planes).first(count));
        if (glm::dot(rest, rest) < 1e-18) break;
        const auto hit = sweep(capsule, feet, rest, facets);
        if (!hit) return feet + rest;
        feet += rest * hit->share;
        left *= 1 - hit->share;
        planes[count] = hit->normal;
    }
    return feet;
}

}  // namespace chamfer::physics
