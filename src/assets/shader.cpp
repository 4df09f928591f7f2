#include "assets/shader.hpp"

#include "reflect/type_of.hpp"

namespace chamfer {
namespace {

using Type = ShaderParameter::Type;

Result<const ShaderParameter*> find_parameter(const ShaderCode& code, std::string_view name) {
    const auto found = std::ranges::find(code.parameters, name, &ShaderParameter::name);
    if (found != code.parameters.end()) return &*found;
    std::vector<std::string> names;
    names.reserve(code.parameters.size());
    for (const ShaderParameter& parameter : code.parameters) names.push_back(parameter.name);
    return fail(
        fmt::format("the shader has no parameter '{}'", name),
        names.empty() ? fmt::format("declare it, as in 'uniform float {} = 0.0;'", name) : suggest(name, names));
}

std::optional<Vec4> numbers_in(const Value& value, const ShaderParameter& parameter) {
    if (const bool* flag = value.get<bool>(); flag && parameter.type == Type::boolean) return Vec4(*flag ? 1 : 0);
    if (parameter.components == 1) return value.number() ? std::optional(Vec4(*value.number())) : std::nullopt;
    Value::List list = value.list();
    if (const auto* vector = value.get<glm::dvec3>()) list = {vector->x, vector->y, vector->z};
    if (parameter.components == 4 && list.size() == 3) list.emplace_back(1);  // A colour without its alpha.
    if (std::ssize(list) != parameter.components) return std::nullopt;
    Vec4 numbers(0);
    for (int i = 0; i < parameter.components; ++i) {
        if (!list[i].number()) return std::nullopt;
        numbers[i] = static_cast<float>(*list[i].number());
    }
    return numbers;
}

std::string expectation(const ShaderParameter& parameter) {
    if (parameter.type == Type::texture) return "an image";
    if (parameter.type == Type::boolean) return "true or false";
    return parameter.components == 1 ? "a number" : fmt::format("a list of {} numbers", parameter.components);
}

}  // namespace

ShaderCall ShaderCall::of(std::shared_ptr<const ShaderCode> code) {
    ShaderCall call{std::move(code)};
    for (const ShaderParameter& parameter : call.code->parameters) {
        if (parameter.type == Type::texture)
            call.textures.emplace_back();
        else
            call.numbers.push_back(parameter.initial);
    }
    return call;
}

Result<> ShaderCall::set(std::string_view name, const Value& value) {
    const ShaderParameter& parameter = *TRY(find_parameter(*code, name));
    if (parameter.type == Type::texture) {
        const auto* given = value.get<ObjectRef>();
        textures[parameter.slot] = given ? std::dynamic_pointer_cast<Texture>(given->object) : nullptr;
        if (textures[parameter.slot] || value.is_null()) return {};
    } else if (const auto given = value.is_null() ? parameter.initial : numbers_in(value, parameter)) {
        numbers[parameter.slot] = *given;
        return {};
    }
    return fail(fmt::format("the parameter '{}' takes {}, not {}", name, expectation(parameter), value.describe()));
}

Result<Value> ShaderCall::get(std::string_view name) const {
    const ShaderParameter& parameter = *TRY(find_parameter(*code, name));
    if (parameter.type == Type::texture) return to_value(textures[parameter.slot]);
    const Vec4& value = numbers[parameter.slot];
    if (parameter.type == Type::boolean) return Value(value.x != 0);
    Value::List list;
    for (int i = 0; i < parameter.components; ++i) list.emplace_back(value[i]);
    return parameter.components == 1 ? list[0] : Value(list);
}

Shader Shader::of(std::shared_ptr<const ShaderCode> code) {
    Shader shader;
    const ShaderCall defaults = ShaderCall::of(code);
    for (const ShaderParameter& parameter : code->parameters)
        shader.params[parameter.name] = *defaults.get(parameter.name);
    shader.code = std::move(code);
    return shader;
}

void Shader::reload(Shader&& fresh) {
    const Shader untouched = of(code);
    ShaderCall trial = ShaderCall::of(fresh.code);
    for (const auto& [name, value] : params)
        if (value != untouched.params.at(name) && trial.set(name, value)) fresh.params[name] = value;
    *this = std::move(fresh);
}

Result<> Shader::check() const {
    return call().transform([](const ShaderCall&) {});
}

Result<ShaderCall> Shader::call(const std::map<std::string, Value>& more) const {
    if (!code) return fail({.file = source, .cause = "the shader is not loaded"});
    ShaderCall result = ShaderCall::of(code);
    for (const auto* values : {&params, &more})
        for (const auto& [name, value] : *values) TRY(result.set(name, value));
    return result;
}

}  // namespace chamfer
