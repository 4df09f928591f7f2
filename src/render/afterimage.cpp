#include "render/afterimage.hpp"

#include "render/frame_graph.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {

const gpu::Image* Afterimage::mix(const gpu::Image& picture, float share) {
    if (!earlier_ || earlier_.size() != picture.size()) {
        for (gpu::Image* image : {&earlier_, &mixed_})
            *image = gpu::Image(device_, {.size = picture.size(), .target = true});
        has_earlier_ = false;
    }
    gpu::Commands& commands = device_.commands();
    const bool mixes = std::exchange(has_earlier_, true) && share > 0;
    if (mixes) {
        commands.begin_pass({.color = &mixed_});
        commands.bind(first_read_binding, picture);
        commands.bind(first_read_binding + 1, earlier_);
        commands.push(share);
        draw_fullscreen(commands, built_in("post/afterimage.frag"));
        commands.end_pass();
    }
    commands.copy(picture, earlier_);
    return mixes ? &mixed_ : nullptr;
}

}  // namespace chamfer::render
