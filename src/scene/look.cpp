#include "scene/look.hpp"

#include "core/log.hpp"

namespace chamfer::scene {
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

Result<> Look::check_post() {
    if (!post) return {};
    for (const draw::PostPass& pass : *post) {
        if (const auto* own = std::get_if<draw::ShaderPass>(&pass)) TRY(check_shader(*own));
        if (const auto* grade = std::get_if<draw::Grade>(&pass)) point_out_flips(*grade, flips_mentioned_);
    }
    return {};
}

}  // namespace chamfer::scene
