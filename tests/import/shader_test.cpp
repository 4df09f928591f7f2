#include "import/shader.hpp"

#include "support/folders.hpp"

namespace chamfer::test {
namespace {

using namespace importer;

constexpr std::string_view passes_through = "\nvec4 effect(vec2 uv) { return texture(image, uv); }\n";

ShaderCall call_of(std::string declarations) {
    return ShaderCall::of(std::make_shared<ShaderCode>(must(compile_shader(declarations.append(passes_through)))));
}

TEST(ShaderImport, ParametersStartAtTheirDeclaredDefaults) {
    const ShaderCall call = call_of(R"(#version 330
        uniform float amount = 0.25, phase;  // uniform float hidden = 1.0; 波
        uniform highp vec3 tint = vec3(1, -.5f, 2e1);
        /* uniform vec2 also_hidden; */ uniform vec2 both = vec2((1.0 + 2.0) / 4.0 - 1.0);
        uniform int steps = 4; uniform bool on = true;
        uniform sampler2D noise;)");
    EXPECT_EQ(must(call.get("amount")), Value(0.25));
    EXPECT_EQ(must(call.get("phase")), Value(0.0));
    EXPECT_EQ(must(call.get("tint")), Value(Value::List{1.0, -0.5, 20.0}));
    EXPECT_EQ(must(call.get("both")), Value(Value::List{-0.25, -0.25}));
    EXPECT_EQ(must(call.get("steps")).number(), 4);
    EXPECT_EQ(must(call.get("on")), Value(true));
    EXPECT_EQ(call.numbers.size(), 6U);
    EXPECT_EQ(call.textures.size(), 1U);
}

TEST(ShaderImport, AWrongParameterIsRefusedWithTheNearestName) {
    ShaderCall call = call_of("uniform float amount; uniform vec2 centre; uniform sampler2D mask;");
    EXPECT_CONTAINS(refusal(call.set("amout", 1.0)), "did you mean 'amount'");
    EXPECT_CONTAINS(refusal(call.set("centre", 1.0)), "takes a list of 2 numbers");
    EXPECT_CONTAINS(refusal(call.set("mask", 1.0)), "takes an image");
}

TEST(ShaderImport, AnErrorGivesTheUsersFileLineAndCause) {
    const Scratch folder;
    const auto error_in = [&](std::string_view text) { return refusal(read_shader(folder.write("wave.frag", text))); };
    EXPECT_CONTAINS(error_in("\xef\xbb\xbf/* a\r\n b */ uniform float\r\n a = 1.0;\r\nvec4 effect(vec2 uv) {\r\n"
                             "  return vec4(amout);\r\n}\r\n"),
                    "wave.frag:5: 'amout' : undeclared identifier");
    EXPECT_CONTAINS(error_in("vec4 effect(vec2 uv) {\n  return vec4(1);\n\n"), "wave.frag:2: ");
    EXPECT_CONTAINS(error_in("\nuniform mat3 turn;"), "wave.frag:2: a parameter cannot be of type 'mat3'");
    EXPECT_CONTAINS(error_in("uniform float a = 1.0\nfloat b;"), "wave.frag:1: expected ';'");
    EXPECT_CONTAINS(error_in("\n\nvoid main() {}"), "wave.frag:3: the engine supplies main");
    EXPECT_CONTAINS(error_in("\nuniform\u00a0float a;"), "wave.frag:2: outside comments, GLSL takes only ASCII");
    EXPECT_CONTAINS(error_in(""), "vec4 effect(vec2 uv)");
    EXPECT_CONTAINS(error_in("uniform float a = " + std::string(10000, '(')), "nested too deeply");
}

}  // namespace
}  // namespace chamfer::test
