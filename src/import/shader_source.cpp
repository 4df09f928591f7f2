#include "import/shader_source.hpp"

#include <algorithm>
#include <charconv>

#include "core/text.hpp"

namespace chamfer::importer {
namespace {

using Type = ShaderParameter::Type;
constexpr int max_brackets = 64;
// The compiler recurses through a chain of them.
constexpr int max_operators = 10'000;

struct UniformType {
    std::string_view name;
    Type type;
    int components;
};
constexpr std::array<UniformType, 10> uniform_types{{{"float", Type::number, 1},
                                                     {"vec2", Type::number, 2},
                                                     {"vec3", Type::number, 3},
                                                     {"vec4", Type::number, 4},
                                                     {"int", Type::integer, 1},
                                                     {"ivec2", Type::integer, 2},
                                                     {"ivec3", Type::integer, 3},
                                                     {"ivec4", Type::integer, 4},
                                                     {"bool", Type::boolean, 1},
                                                     {"sampler2D", Type::texture, 1}}};

bool is_in_word(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/// Not the point or the sign of a number, so that a long table of them passes.
bool is_operator(std::string_view word, std::string_view previous) {
    if (previous == ".") return word.front() > '9';
    return std::string_view("+-*/%<>=&|^?[").contains(word) && previous != "," && previous != "(";
}

/// Blanks comments, and any #version line, since the engine supplies that.
std::string without_comments(std::string_view source) {
    std::string text(source);
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = source.substr(at);
        std::size_t length = 0;
        if (rest.starts_with("//") || rest.starts_with("#version"))
            length = std::min(rest.find_first_of("\r\n"), rest.size());
        if (rest.starts_with("/*")) length = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
        for (std::size_t i = 0; i < length; ++i) text[at + i] = rest[i] == '\n' ? '\n' : ' ';
        if (length > 0) at += length - 1;
    }
    return text;
}

class Translator {
public:
    explicit Translator(std::string_view source) : text_(without_comments(source)) {}

    Result<ShaderSource> run() {
        if (const auto odd = std::ranges::find_if(text_, [](char c) { return (c & 0x80) != 0; }); odd != text_.end())
            return fail({.line = line_at(text_, odd - text_.begin()),
                         .cause = "outside comments, GLSL takes only ASCII",
                         .remedy = "look for an accented letter, or a wide or non-breaking space"});
        std::optional<ShaderKind> kind;
        int depth = 0, operators = 0;
        std::size_t copied = 0;
        for (std::string_view previous; !peek().empty();) {
            const std::string_view word = take();
            depth += int{word == "(" || word == "{"} - int{word == ")" || word == "}"};
            if (depth > max_brackets) return refuse(fmt::format("brackets nest more than {} deep", max_brackets));
            operators = word == ";" || word == "}" ? 0 : operators + (is_operator(word, previous) ? 1 : 0);
            if (operators > max_operators)
                return refuse(fmt::format("a statement has more than {} operators", max_operators), "split it up");
            if (word == "include" && previous == "#")
                return refuse("a shader cannot include other files", "copy their text into it");
            if (word == "depth_at") result_.code.reads_depth = true;
            if (depth == 0 && previous == "vec4" && word == "effect") kind = ShaderKind::effect;
            if (depth == 0 && previous == "void" && word == "surface") kind = ShaderKind::surface;
            if (depth == 0 && previous == "void" && word == "main")
                return refuse("the engine supplies main", entry_hint);
            if (word == "layout") return refuse("the engine does the layout", "declare 'uniform float name = 1.0;'");
            if (word == "uniform") {
                const std::size_t start = at_ - word.size();
                result_.glsl += text_.substr(copied, start - copied);
                TRY(declaration());
                result_.glsl.append(std::ranges::count(std::string_view(text_).substr(start, at_ - start), '\n'), '\n');
                copied = at_;
            }
            previous = word;
        }
        if (!kind && depth == 0) return fail({.line = 1, .cause = "it has no effect function", .remedy = entry_hint});
        result_.code.kind = kind.value_or(ShaderKind::effect);
        result_.glsl += text_.substr(copied);
        return std::move(result_);
    }

private:
    static constexpr const char* entry_hint = "define 'vec4 effect(vec2 uv)', which returns the colour at uv";

    std::string_view peek() {
        const std::size_t start = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        std::size_t end = start;
        while (end < text_.size() && is_in_word(text_[end])) ++end;
        return std::string_view(text_).substr(start, std::max(end - start, 1UZ));
    }

    std::string_view take() {
        const std::string_view word = peek();
        at_ = word.data() + word.size() - text_.data();
        return word;
    }

    bool accept(std::string_view word) { return peek() == word && !take().empty(); }

    [[nodiscard]] std::unexpected<Error> refuse(std::string cause, std::string remedy = {}) const {
        return fail({.line = line_at(text_, at_), .cause = std::move(cause), .remedy = std::move(remedy)});
    }

    Result<> declaration() {
        while (accept("lowp") || accept("mediump") || accept("highp")) {
        }
        const std::string_view type_name = take();
        const auto* type = std::ranges::find(uniform_types, type_name, &UniformType::name);
        if (type == uniform_types.end())
            return refuse(fmt::format("a parameter cannot be of type '{}'", type_name),
                          "use float, int, bool, a vec or ivec, or sampler2D");
        do {
            TRY(parameter(*type));
        } while (accept(","));
        if (peek() == "[") return refuse("a parameter cannot be an array", "use several parameters, or a texture");
        if (!accept(";")) return refuse(fmt::format("expected ';' after the parameter, not '{}'", peek()));
        return {};
    }

    Result<> parameter(const UniformType& type) {
        ShaderParameter parameter{std::string(take()), type.type, type.components};
        if (parameter.name[0] >= '0' && parameter.name[0] <= '9')
            return refuse(fmt::format("'{}' cannot name a parameter", parameter.name), "write decimals with a point");
        if (type.type == Type::texture) {
            if (parameter.name == "image") return {};  // Declaring the built-in one again is harmless.
            parameter.slot = texture_count_++;
            result_.glsl += fmt::format("layout(binding = {}) uniform sampler2D {}; ",
                                        first_shader_texture_binding + parameter.slot, parameter.name);
        } else {
            if (accept("=")) parameter.initial = TRY(initial_value(type));
            parameter.slot = result_.number_count++;
            result_.glsl +=
                fmt::format("{0} {1} = {0}(chamfer_numbers[{2}]); ", type.name, parameter.name, parameter.slot);
        }
        if (texture_count_ > max_shader_textures || result_.number_count > max_shader_numbers)
            return refuse(fmt::format("a shader has at most {} textures and {} other parameters", max_shader_textures,
                                      max_shader_numbers));
        result_.code.parameters.push_back(std::move(parameter));
        return {};
    }

    Result<Vec4> initial_value(const UniformType& type) {
        if (type.components == 1) return Vec4(TRY(sum(0)));
        Vec4 value(0);
        int count = 0;
        const bool opens = accept(type.name) && accept("(");
        while (opens && count < 4 && (count == 0 || accept(","))) value[count++] = TRY(sum(0));
        if (!accept(")") || (count != 1 && count != type.components))
            return refuse(fmt::format("the default must be {}(...) with 1 or {} numbers", type.name, type.components));
        return count == 1 ? Vec4(value.x) : value;
    }

    Result<float> sum(int depth) {
        float value = TRY(product(depth));
        while (peek() == "+" || peek() == "-") value += TRY(product(depth));
        return value;
    }

    Result<float> product(int depth) {
        float value = TRY(number(depth));
        while (peek() == "*" || peek() == "/")
            value = take() == "*" ? value * TRY(number(depth)) : value / TRY(number(depth));
        return value;
    }

    Result<float> number(int depth) {
        if (depth > max_brackets) return refuse("the default is nested too deeply");
        if (accept("-")) return -TRY(number(depth + 1));
        if (accept("+")) return number(depth + 1);
        if (peek() == "true" || peek() == "false") return take() == "true" ? 1 : 0;
        if (accept("(")) {
            const float inner = TRY(sum(depth + 1));
            if (!accept(")")) return refuse("expected ')'");
            return inner;
        }
        float value = 0;
        const char* start = text_.data() + std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size());
        const auto [end, error] = std::from_chars(start, text_.data() + text_.size(), value);
        if (error != std::errc()) return refuse(fmt::format("a default is made of plain numbers, not '{}'", peek()));
        at_ = end - text_.data() + (*end == 'f' ? 1 : 0);
        return value;
    }

    std::string text_;
    std::size_t at_ = 0;
    int texture_count_ = 0;
    ShaderSource result_;
};

}  // namespace

Result<ShaderSource> translate_shader(std::string_view source) {
    return Translator(source).run();
}

}  // namespace chamfer::importer
