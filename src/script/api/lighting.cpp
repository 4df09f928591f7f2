#include "scene/lighting.hpp"

#include "core/log.hpp"
#include "scene/asset_library.hpp"
#include "scene/particles.hpp"
#include "script/bind.hpp"
#include "script/parts.hpp"

namespace chamfer::script {
namespace {

Result<> check_shader(const draw::ShaderPass& pass) {
    if (!pass.shader || !pass.shader->code) return {};
    if (pass.shader->code->kind != ShaderKind::effect)
        return fail({.file = pass.shader->source, .cause = "a post pass has to define 'vec4 effect(vec2 uv)'"});
    TRY(in_file(pass.shader->source, pass.shader->call(pass.params)));
    return {};
}

void point_out_flips(const draw::Grade& grade, std::set<std::string>& mentioned) {
    for (const std::shared_ptr<Lut>& lut : {grade.lut, grade.second_lut}) {
        if (!lut || lut->kind != LutKind::strip || lut->looks_flipped() == (grade.green == draw::Green::up)) continue;
        if (mentioned.insert(lut->source).second)
            log::warning(R"({}: this table looks flipped; give its pass "green": "{}")", lut->source,
                         lut->looks_flipped() ? "up" : "down");
    }
}

}  // namespace

void bind_lighting(Api& api, const Parts& parts) {
    auto& lighting = parts.scene.system<scene::LightingSystem>();
    const auto check_post = [&lighting, &mentioned = api.keep<std::set<std::string>>()]() -> Result<> {
        if (!lighting.post) return {};
        for (const draw::PostPass& pass : *lighting.post) {
            if (const auto* own = std::get_if<draw::ShaderPass>(&pass)) TRY(check_shader(*own));
            if (const auto* grade = std::get_if<draw::Grade>(&pass)) point_out_flips(*grade, mentioned);
        }
        return {};
    };
    constexpr std::string_view post_doc = "The post chain, in order. Without one, a 3D scene gets its preset's.";
    api.setting("post", lighting.post, post_doc, check_post);
    api.setting("graphics", lighting.graphics, draw::Graphics::doc);
    api.module("graphics", "The quality of the picture, and what is done to it last.")
        .property("post", lighting.post, post_doc, {}, check_post)
        .property("settings", lighting.graphics, draw::Graphics::doc);

    api.after_draw.emplace_back([parts]() -> Result<> {
        scene::draw_canvas_particles(parts.scene, parts.painter);
        return {};
    });

    api.module("assets").function(
        "lut", "path", "Loads a colour table, for a grade pass.",
        [&assets = parts.scene.assets](const std::string& path) { return assets.load<Lut>(path); });
}

}  // namespace chamfer::script
