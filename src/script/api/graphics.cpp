// `graphics`, and colour tables.
#include "scene/asset_library.hpp"
#include "scene/look.hpp"
#include "scene/scene.hpp"
#include "script/bind.hpp"

namespace chamfer::script {

void bind_graphics(Api& api, const Parts& parts) {
    scene::Look& look = parts.scene.look();
    const auto check_post = [&look] { return look.check_post(); };
    constexpr std::string_view post_doc = "The post chain, in order. Without one, a 3D scene gets its preset's.";
    api.setting("post", look.post, post_doc, check_post);
    api.setting("graphics", look.graphics, draw::Graphics::doc);
    api.module("graphics", "The quality of the picture, and what is done to it last.")
        .property("post", look.post, post_doc, {}, check_post)
        .property("settings", look.graphics, draw::Graphics::doc);

    api.module("assets").function(
        "lut", "path", "Loads a colour table, for a grade pass.",
        [&assets = parts.scene.assets](const std::string& path) { return assets.load<Lut>(path); });
}

}  // namespace chamfer::script
