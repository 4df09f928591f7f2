#pragma once

#include "core/log.hpp"
#include "import/image.hpp"
#include "runtime/display.hpp"
#include "support/lua_game.hpp"

namespace chamfer::test {

inline constexpr Pixel black{0, 0, 0, 255}, white{255, 255, 255, 255};
inline constexpr Pixel red{255, 0, 0, 255}, green{0, 255, 0, 255}, blue{0, 0, 255, 255};

/// A Lua game that is rendered, with validation on.
class Screen : public testing::Test, public LuaGame {
protected:
    Screen();

    void save(const Path& name, IVec2 size, const std::function<Pixel(int x, int y)>& pixel) const;
    /// Loads the code as main.lua, whose top level may draw.
    Image show(std::string_view lua, IVec2 size);
    /// The present frame again, by default at the game's own size.
    Image shoot(std::optional<IVec2> output = {});

    log::Listener listener{[](log::Level, std::string_view message) {
        if (message.contains("Vulkan validation")) ADD_FAILURE() << message;
    }};
    std::unique_ptr<render::Renderer> renderer = must(render::Renderer::create(jobs, {.validate = true}));
};

Image picture(IVec2 size, const std::function<Pixel(int x, int y)>& pixel);
/// The largest difference in any channel.
int difference(Pixel a, Pixel b);
int difference(const Image& a, const Image& b);
/// The left, top, right and bottom of all that is not black.
glm::ivec4 ink_bounds(const Image& image);
/// Red rises to the right and green downwards, a level for each pixel.
Pixel coordinates(int x, int y);

}  // namespace chamfer::test
