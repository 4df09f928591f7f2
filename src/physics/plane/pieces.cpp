#include "physics/plane/pieces.hpp"

namespace chamfer::physics {

std::optional<Point2> way_out_of_solids(const Surroundings& around, const Filter2d& filter, const Convex& shape,
                                        Point2 at, double up_first) {
    double nearest = 512;
    std::optional<Point2> best;
    std::vector<Piece> pieces;
    for (const Point2& way : eight_ways) {
        for (double gone = 0; gone < nearest;) {
            const Point2 here = at + way * gone;
            pieces.clear();
            around.gather(shape.box.moved(here), filter, pieces);
            double further = 0;
            for (const Piece& piece : pieces) {
                if (piece.matter != Matter::solid) continue;
                if (const Obstacle obstacle(shape, piece.shape); obstacle.depth(here) > graze_px / 2)
                    further = std::max(further, obstacle.exit(here, way));
            }
            if (further == 0) nearest = gone, best = way * gone;
            gone += further;
        }
        if (&way == eight_ways.data() && best && nearest <= up_first) break;
    }
    return best;
}

}  // namespace chamfer::physics
