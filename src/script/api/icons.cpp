// Pictures of cells and models.
#include "assets/model.hpp"
#include "scene/menus.hpp"
#include "scene/scene.hpp"
#include "script/api/drawing.hpp"
#include "script/api/world_parts.hpp"

namespace chamfer::script {

void bind_icons(Api& api, const Parts& parts) {
    scene::Icons& icons = parts.scene.system<scene::MenuSystem>().icons;
    api.module("world").function(
        "icon", "cell, options", "A picture of what world.set takes. Asking again costs little.",
        [&icons, &world = parts.scene.world](const GivenCell& cell,
                                             const draw::IconOptions& options) -> Result<std::shared_ptr<Texture>> {
            const std::shared_ptr<const voxel::Materials> materials = world.materials();
            return icons.of_cell(*materials, TRY(cell_from(cell, *materials)), options);
        });
    api.module("assets").function(
        "icon", "model, options", "A picture of a model at rest. Asking again costs little.",
        [&icons](Model& model, const draw::IconOptions& options) { return icons.of_model(model, options); });
}

}  // namespace chamfer::script
