#pragma once

#include <memory>

#include "net/link.hpp"

namespace chamfer::net {

/// Links through memory, for playing alone and for tests. Time passes only in `step`, so a run repeats exactly.
/// Without delay, what is sent can be received at once. A lost message comes a round trip late, and holds back those
/// behind it, as on a real link.
class LocalNetwork {
public:
    struct Pair {
        std::unique_ptr<Link> near_end;
        std::unique_ptr<Link> far_end;
    };

    /// The ends may outlive the network.
    Pair connect(const Conditions& conditions = {});
    void step(double seconds = 1.0 / 60) { *now_ += seconds; }

private:
    std::shared_ptr<double> now_ = std::make_shared<double>(0);
};

}  // namespace chamfer::net
