// Searches that take several steps, and finding entities by distance.
#include "scene/nearby.hpp"
#include "scene/walking/walker.hpp"
#include "script/bind.hpp"

namespace chamfer::script {

void bind_walking(Api& api, const Parts& parts) {
    scene::Scene& scene = parts.scene;
    auto& walkers = scene.system<scene::WalkerSystem>();
    api.module("world")
        .function("search", "from, to, options, found",
                  "Like `path`, but spread over steps: it calls the function with the path, or with nil.",
                  [&](const Point& from, const Point& to, const voxel::PathOptions& options,
                      std::shared_ptr<Callback> found) -> Result<> {
                      if (!found)
                          return fail("there is no function to call with the path", "give one as the fourth argument");
                      return walkers.search(from, to, options, [found](const voxel::FoundPath& path) {
                          return found->call({to_value(path)}).transform([](const Value&) {});
                      });
                  })
        .property("search_effort", walkers.places_per_step,
                  "How many places walkers and searches try in a step, together.", {.min = 1, .max = 1000000});
    api.module("scene").function(
        "near", "point, radius, component",
        "The entities whose origins are within this distance, nearest first; or those of them with this component.",
        [&](const Point& point, double radius,
            const std::optional<std::string>& component) -> Result<std::vector<EntityId>> {
            return scene.system<scene::NearbySystem>().within(point, radius,
                                                              component ? TRY(scene.pool(*component)) : nullptr);
        });
}

}  // namespace chamfer::script
