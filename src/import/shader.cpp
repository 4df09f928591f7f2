#include "import/shader.hpp"

#include <shaderc/shaderc.h>

#include <charconv>

#include "core/system.hpp"
#include "core/text.hpp"
#include "import/engine_glsl.hpp"
#include "import/shader_source.hpp"

namespace chamfer::importer {
namespace {

constexpr std::size_t max_source_bytes = 256 << 10;

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

/// The first of shaderc's messages, which read "game:12: error: cause". The rest mostly follow from it.
Error first_error(std::string_view messages, int last_line) {
    constexpr std::string_view mark = "error: ";
    const std::size_t found = messages.find(mark);
    if (found == std::string_view::npos) return Error({.cause = std::string(trim(messages))});
    const std::string_view place = messages.substr(messages.rfind('\n', found) + 1);
    // A fault after the game's own text is most likely a bracket that was left open.
    int line = last_line;
    if (place.starts_with("game:")) std::from_chars(place.data() + 5, place.data() + place.size(), line);
    std::string_view cause = messages.substr(found + mark.size());
    cause = trim(cause.substr(0, cause.find('\n')));
    if (cause.starts_with("'' :")) cause = trim(cause.substr(4));
    return Error({.line = std::min(line, last_line), .cause = std::string(cause)});
}

Result<std::string> whole_stage(const ShaderSource& game) {
    constexpr std::string_view mark = "#pragma game_code";
    const bool is_effect = game.code.kind == ShaderKind::effect;
    std::string stage =
        TRY(read_text(bundled_path(is_effect ? "data/shaders/effect.glsl" : "data/shaders/surface.glsl")));
    stage = TRY(with_engine_glsl(stage));
    std::string numbers;
    if (game.number_count > 0)
        numbers = fmt::format("layout(binding = {}) uniform chamfer_Numbers {{ vec4 chamfer_numbers[{}]; }};",
                              shader_numbers_binding, game.number_count);
    return stage.replace(stage.find(mark), mark.size(),
                         fmt::format("{}\n#line 1 \"game\"\n{}\n#line 1 \"engine\"\n", numbers, game.glsl));
}

}  // namespace

Result<ShaderCode> compile_shader(std::string_view source) {
    ShaderSource game = TRY(translate_shader(source));
    const std::string stage = TRY(whole_stage(game));

    const Owned<shaderc_compiler> compiler(shaderc_compiler_initialize(), shaderc_compiler_release);
    const Owned<shaderc_compile_options> options(shaderc_compile_options_initialize(), shaderc_compile_options_release);
    shaderc_compile_options_set_target_env(options.get(), shaderc_target_env_vulkan, shaderc_env_version_vulkan_1_2);
    // Optimising also drops the bindings that a shader never reads, and refuses code that a driver might not.
    shaderc_compile_options_set_optimization_level(options.get(), shaderc_optimization_level_performance);
    const Owned<shaderc_compilation_result> result(
        shaderc_compile_into_spv(compiler.get(), stage.data(), stage.size(), shaderc_fragment_shader, "engine", "main",
                                 options.get()),
        shaderc_result_release);
    if (shaderc_result_get_compilation_status(result.get()) != shaderc_compilation_status_success) {
        const int last_line = line_at(source, source.find_last_not_of(" \t\r\n"));
        return fail(first_error(shaderc_result_get_error_message(result.get()), last_line));
    }
    const auto* words = reinterpret_cast<const std::uint32_t*>(shaderc_result_get_bytes(result.get()));
    game.code.spirv.assign(words, words + shaderc_result_get_length(result.get()) / 4);
    return std::move(game.code);
}

Result<Shader> read_shader(const Path& path) {
    const std::string source = TRY(read_text(path, max_source_bytes));
    return Shader::of(std::make_shared<const ShaderCode>(TRY(in_file(path.string(), compile_shader(source)))));
}

}  // namespace chamfer::importer
