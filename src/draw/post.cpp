#include "draw/post.hpp"

namespace chamfer::draw {

PostChain default_post_chain(Preset preset) {
    if (preset == Preset::software) return {LensFlare{}, ToneMap{}, Fxaa{}};
    return {Bloom{}, LensFlare{}, ToneMap{}, Fxaa{}};
}

}  // namespace chamfer::draw
