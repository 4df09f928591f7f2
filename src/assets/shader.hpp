#pragma once

#include <map>

#include "assets/texture.hpp"

namespace chamfer {

/// Which function a game's shader defines, and so which of data/shaders/ it is compiled into.
enum class ShaderKind {
    effect,   ///< `vec4 effect(vec2 uv)`: for 2D drawing and post passes alike.
    surface,  ///< `void surface(inout Surface s)`: for models and blocks.
};

inline constexpr int max_shader_numbers = 64;
inline constexpr int max_shader_textures = 8;
inline constexpr int shader_numbers_binding = 3;
inline constexpr int first_shader_texture_binding = 24;

struct ShaderParameter {
    enum class Type { number, integer, boolean, texture };

    std::string name;
    Type type = Type::number;
    int components = 1;
    int slot = 0;  ///< In ShaderCall's `numbers` or `textures`.
    Vec4 initial{0};
};

/// A compiled fragment shader. It never changes, so its address can key pipelines.
struct ShaderCode {
    ShaderKind kind = ShaderKind::effect;
    std::vector<std::uint32_t> spirv;
    std::vector<ShaderParameter> parameters;
    bool reads_depth = false;
};

/// A shader with the values that it had for one draw.
struct ShaderCall {
    std::shared_ptr<const ShaderCode> code;
    std::vector<Vec4> numbers;                       ///< One for each parameter that is not a texture.
    std::vector<std::shared_ptr<Texture>> textures;  ///< Null where none was given, which reads as white.

    /// With every parameter at its default.
    static ShaderCall of(std::shared_ptr<const ShaderCode> code);
    /// Refuses an unknown name or the wrong kind of value. A texture is an ObjectRef; null is the default.
    Result<> set(std::string_view name, const Value& value);
    [[nodiscard]] Result<Value> get(std::string_view name) const;
    bool operator==(const ShaderCall&) const = default;
};

struct Shader : Object {
    std::shared_ptr<const ShaderCode> code;
    std::map<std::string, Value> params;

    /// The defaults, overridden by `params` and then by `more`.
    [[nodiscard]] Result<ShaderCall> call(const std::map<std::string, Value>& more = {}) const;
    [[nodiscard]] Result<> check() const;
    /// Fills `params` with the declared defaults.
    static Shader of(std::shared_ptr<const ShaderCode> code);
    /// Values that the game changed are kept, where the new code still takes them.
    void reload(Shader&& fresh);

    static constexpr std::string_view doc = "A game's own GLSL, from assets.shader.";
    static constexpr auto fields() {
        return std::tuple{Field{"params", &Shader::params, "Its uniforms by name. A draw keeps the values it saw."}};
    }
};

}  // namespace chamfer
