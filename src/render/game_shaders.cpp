#include "render/game_shaders.hpp"

#include "core/log.hpp"

namespace chamfer::render {

void Complaints::add(const std::string& message) {
    constexpr std::size_t most = 100;
    if (made_.size() < most && made_.insert(message).second) log::warning("{}", message);
}

std::optional<ShaderCall> GameShaders::call(const Shader* shader, ShaderKind kind,
                                            const std::map<std::string, Value>& params) const {
    if (shader == nullptr || !shader->code) return {};
    if (shader->code->kind != kind) {
        complaints.add(
            fmt::format("{}: here it has to define {}", shader->source,
                        kind == ShaderKind::effect ? "vec4 effect(vec2 uv)" : "void surface(inout Surface s)"));
        return {};
    }
    Result<ShaderCall> made = in_file(shader->source, shader->call(params));
    if (made) return *std::move(made);
    complaints.add(made.error().message());
    return {};
}

void GameShaders::apply(const Shader* shader, gpu::Pipeline& pipeline) const {
    const std::optional<ShaderCall> made = call(shader, ShaderKind::surface);
    if (!made) return;
    pipeline.fragment = canvas.stage_of(made->code);
    canvas.bind_parameters(*made, Reading::color_alpha);
}

}  // namespace chamfer::render
