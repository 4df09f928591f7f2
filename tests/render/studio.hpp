#pragma once

#include "core/log.hpp"
#include "render/renderer.hpp"
#include "support/expect.hpp"

namespace chamfer::test {

/// A renderer with validation on. Any message from validation fails the test.
class Studio {
public:
    Image shoot(const draw::Frame& frame, IVec2 size);

    log::Listener listener{[](log::Level, std::string_view message) {
        if (message.contains("Vulkan validation")) ADD_FAILURE() << message;
    }};
    Jobs jobs;
    std::unique_ptr<render::Renderer> renderer =
        must(render::Renderer::create(jobs, {.validate = true, .compiles_ahead = false}));
};

/// The largest difference in any channel of any pixel.
int difference(const Image& a, const Image& b);
int difference(Pixel a, Pixel b);
/// Writes NAME.png into the folder that CHAMFER_PICTURES names, if it does, for a person to look at.
void keep(const Image& image, std::string_view name);

}  // namespace chamfer::test
