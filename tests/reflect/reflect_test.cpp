#include <random>

#include "reflect/json.hpp"
#include "reflect/type_of.hpp"
#include "support/expect.hpp"

namespace chamfer::test {
namespace {

enum class Mood { calm, angry };
constexpr auto choices(Mood /*which*/) {
    return std::array{"calm", "angry"};
}

struct Skin : Object {};

struct Ball {
    float radius = 1;
    static constexpr auto fields() { return std::tuple{Field{"radius", &Ball::radius, "", {.min = 0.1f, .max = 9}}}; }
};

struct LongBox {
    Vec3 size{1};
    static constexpr auto fields() { return std::tuple{Field{"size", &LongBox::size, ""}}; }
};

struct Beast {
    int legs = 4;
    Angle turn;
    Mood mood = Mood::calm;
    Color coat;
    std::variant<Ball, LongBox> shape;
    std::shared_ptr<Skin> skin;
    std::optional<std::string> title;
    std::vector<Beast> young;
    bool asleep = false;

    int grow(int more) { return legs += more; }

    static constexpr auto fields() {
        return std::tuple{Field{"legs", &Beast::legs, ""},
                          Field{"turn", &Beast::turn, ""},
                          Field{"mood", &Beast::mood, ""},
                          Field{"coat", &Beast::coat, ""},
                          Field{"shape", &Beast::shape, ""},
                          Field{"skin", &Beast::skin, ""},
                          Field{"title", &Beast::title, ""},
                          Field{"young", &Beast::young, ""},
                          Field{"asleep", &Beast::asleep, "", {.read_only = true}},
                          Method{"grow", &Beast::grow, "more", ""}};
    }
};

Result<Beast> read(std::string_view json, std::vector<UnknownField>* unknown = nullptr) {
    return from_value<Beast>(TRY(parse_json(json)), {.file = "zoo.json", .unknown = unknown});
}

}  // namespace

TEST(Reflection, ReadsEveryKindOfFieldAndDefaultsTheRest) {
    const Beast beast = must(read(R"({"turn": 90, "mood": "angry", "coat": [1, 0.5, 0], "skin": "fur.png",
        "shape": {"type": "long_box", "size": [1, 2, 3]}, "young": [{"legs": 2, "title": "Ko"}]})"));
    EXPECT_EQ(beast.legs, 4);
    EXPECT_FLOAT_EQ(beast.turn.radians, pi / 2);
    EXPECT_EQ(beast.mood, Mood::angry);
    EXPECT_EQ(beast.coat, (Color{1, 0.5f, 0, 1}));
    EXPECT_EQ(beast.skin->source, "fur.png");
    EXPECT_EQ(std::get<LongBox>(beast.shape).size, Vec3(1, 2, 3));
    EXPECT_EQ(beast.young.at(0).legs, 2);
    EXPECT_EQ(beast.young.at(0).title, "Ko");
    const std::string saved = to_json(to_value(beast));
    EXPECT_EQ(to_json(to_value(must(read(saved)))), saved);
}

TEST(Reflection, FaultsNameFilePlaceCauseAndRemedy) {
    EXPECT_EQ(refusal(read(R"({"young": [{}, {"shape": {"type": "ball", "radius": 12}}]})")),
              "zoo.json: young[2].shape.radius: 12 is out of range; give a value from 0.1 to 9");
    EXPECT_CONTAINS(refusal(read(R"({"mood": "clam"})")), "did you mean 'calm'?");
    EXPECT_CONTAINS(refusal(read(R"({"legs": 2.5})")), "legs: expected a whole number");
    EXPECT_CONTAINS(refusal(read(R"({"legs": 1e30})")), "out of range");
    EXPECT_CONTAINS(refusal(read(R"({"turn": 1e300})")), "not a usable number");
    EXPECT_CONTAINS(refusal(read(R"({"shape": {"type": "bal"}})")), "did you mean 'ball'?");
    EXPECT_CONTAINS(refusal(read(R"({"asleep": true})")), "set by the engine");
    EXPECT_TRUE(read(R"({"shape": {"type": "ball", "radius": 0.1}})"));
}

TEST(Reflection, AMisspeltFieldIsReportedAndKept) {
    std::vector<UnknownField> unknown;
    Value saved = to_value(must(read(R"({"young": [{"lges": 3}]})", &unknown)));
    ASSERT_EQ(unknown.size(), 1);
    EXPECT_EQ(unknown[0].report.message(), "zoo.json: young[1].lges: there is no such field; did you mean 'legs'?");
    restore_unknown(saved, unknown);
    EXPECT_EQ(saved["young"].at(0)["lges"], Value(3));
}

TEST(Reflection, FloatsAndAnglesSurviveTextExactly) {
    std::mt19937 random(7);
    for (int i = 0; i < 2000; ++i) {
        const float number = std::ldexp(std::uniform_real_distribution<float>(-1, 1)(random), i % 60 - 30);
        EXPECT_EQ(must(from_value<float>(must(parse_json(to_json(to_value(number)))))), number);
        EXPECT_EQ(must(from_value<Angle>(must(parse_json(to_json(to_value(Angle{number})))))).radians, number);
    }
    EXPECT_EQ(to_json(Value::List{0.1f, 1e-7f, 16777216.0f, to_value(degrees(50))}), "[0.1, 1e-07, 16777216, 50]\n");
}

TEST(Json, AllowsCommentsAndWindowsLineEnds) {
    EXPECT_EQ(must(parse_json("// why\r\n{\"a\": /* so */ \"日本\"}\r\n"))["a"].text(), "日本");
}

TEST(Json, FaultsGiveTheirLine) {
    EXPECT_EQ(parse_json("{\n\"a\": 1\n\"b\": 2}").error().line, 3);
    EXPECT_CONTAINS(refusal(parse_json("[1,\n2,\n]")), "remove the comma");
    EXPECT_CONTAINS(refusal(parse_json("{\"a\": [1, 2")), "end of input");
    EXPECT_CONTAINS(refusal(parse_json(" ")), "empty");
    EXPECT_CONTAINS(refusal(parse_json("1e999")), "overflow");
    EXPECT_CONTAINS(refusal(parse_json(std::string(100000, '['))), "nested");
}

TEST(Json, CompactTextKeepsIntegersApartFromReals) {
    const Value back = must(parse_json(to_json(Value::List{2, 2.0, INT64_MAX}, JsonLayout::compact)));
    EXPECT_NE(back.at(0).get<std::int64_t>(), nullptr);
    EXPECT_NE(back.at(1).get<double>(), nullptr);
    EXPECT_EQ(*back.at(2).get<std::int64_t>(), INT64_MAX);
}

}  // namespace chamfer::test
