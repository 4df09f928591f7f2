// What tests/games/ui cannot reach: input methods, the desktop's clipboard, replays, and what is painted.
#include "support/lua_game.hpp"

namespace chamfer::test {
namespace {

using input::EditKey;

constexpr std::string_view one_field = R"(
    game.state.text, entered = "", 0
    function game.draw()
        ui.panel(function()
            local is_entered
            game.state.text, is_entered = ui.field("", game.state.text, { focus = true })
            entered = entered + (is_entered and 1 or 0)
        end)
    end)";

class TextField : public testing::Test, public LuaGame {
protected:
    void step_as(const std::function<void(input::Snapshot&)>& change) const {
        input::Snapshot input = game().input.snapshot().carried_over();
        change(input);
        must(session->step(input));
    }
};

TEST_F(TextField, KeysAndTextOfOneStepKeepTheirOrderAndAreReplayed) {
    options.record = folder / "run.replay";
    must(load(one_field));
    step_as([](input::Snapshot& input) {
        input.text = "abXc";
        input.edits = {{.key = EditKey::backspace, .after = 3},
                       {.key = EditKey::left, .after = 3},
                       {.key = EditKey::paste, .after = 3, .pasted = "\"שלום\"\n"}};
    });
    step_as([](input::Snapshot& input) { input.edits = {{.key = EditKey::all}, {.key = EditKey::copy}}; });
    EXPECT_EQ(game().input.copied, "a\"שלום\"cb");
    must(session->finish({}));

    options.replay = std::exchange(options.record, {});
    must(load(one_field));
    must(step(2));
    EXPECT_EQ(text("game.state.text"), "a\"שלום\"cb");
}

TEST_F(TextField, AnInputMethodComposesAtTheCaretAndKeepsItsKeys) {
    must(load(one_field));
    step_as([](input::Snapshot& input) { input.text = "a"; });
    const Vec2 start = game().input.typing_at.value();
    step_as([](input::Snapshot& input) {
        input.composition = "にほん";
        input.composition_cursor = 2;
        input.set("backspace", 1);
    });
    EXPECT_EQ(game().input.typing_at, start + Vec2(32, 0));
    EXPECT_EQ(text("game.state.text, input.composition()"), "a\t\t0");
    step_as([](input::Snapshot& input) {
        input.composition = "";
        input.text = "日本";
        input.set("enter", 1);
    });
    step_as([](input::Snapshot& input) { input.composition = "ご"; });
    step_as([](input::Snapshot& input) {
        input.composition = "";
        input.set("escape", 1);
    });
    EXPECT_EQ(text("game.state.text, entered, ui.typing()"), "a日本\t0\ttrue");
}

TEST(Panel, FreesACapturedMouseOnlyWhileItHasControls) {
    LuaGame game;
    must(game.load("input.capture() function game.draw() ui.panel(function() (kind or ui.label)('a') end) end"));
    for (const auto& [kind, is_held] :
         {std::pair("label", true), std::pair("button", false), std::pair("label", true)}) {
        must(game.game().host.evaluate(fmt::format("kind = ui.{}", kind)));
        must(game.step(2));
        EXPECT_EQ(game.game().input.holds_mouse(), is_held) << kind;
    }
}

TEST(Panel, ANineSliceKeepsItsCornersAndStretchesTheRest) {
    LuaGame game;
    must(game.load(R"(function game.draw()
        ui.panel({ anchor = "top_left", margin = 0, width = 100, height = 50,
            background = { image = draw.target(16, 8), border = { 2, 1, 4, 3 }, scale = 2 } }, function() end)
    end)"));
    const std::vector<draw::Quad>& quads = game.game().painter.canvas.hud.quads;
    ASSERT_EQ(quads.size(), 9);
    const std::array<float, 4> xs{0, 4, 92, 100}, ys{0, 2, 44, 50}, us{0, 0.125f, 0.75f, 1}, vs{0, 0.125f, 0.625f, 1};
    for (int i = 0; i < 9; ++i) {
        const int x = i % 3, y = i / 3;
        EXPECT_EQ(Vec4(quads[i].corners[0], quads[i].corners[3]), Vec4(xs[x], ys[y], xs[x + 1], ys[y + 1]));
        EXPECT_EQ(quads[i].region, Vec4(us[x], vs[y], us[x + 1], vs[y + 1]));
    }
}

TEST(Words, SpansColourTheirOwnGlyphsAndCannotReorderTheRest) {
    LuaGame game;
    must(game.load(R"(function game.draw() ui.hud(function()
        ui.label({ { text = "\u{202e}ab", color = { 1, 0, 0 } }, { text = "אב", color = { 0, 1, 0 } }, "12",
            { text = "c", color = { 0, 0, 1 }, icon = draw.target(4, 4) } }, { color = { 0, 0, 0 } })
    end) end)"));
    std::vector<draw::Quad> quads = game.game().painter.canvas.hud.quads;
    std::ranges::sort(quads, {}, [](const draw::Quad& quad) { return quad.corners[0].x; });
    std::string colours;
    for (const draw::Quad& quad : quads)
        colours += "krg?b??w"[static_cast<int>(glm::dot(Vec3(quad.color), Vec3(1, 2, 4)))];
    EXPECT_EQ(colours, "rrggkkwb");
}

TEST(Icons, AModelsShowsItsColoursOnTransparency) {
    const std::string code = fmt::format("local lamb = '{}'", bundled_path("samples/adventure/art/lamb.glb").string());
    EXPECT_EQ(output_of(code + R"(
        local icon = assets.icon(lamb, { size = 16 })
        local wool, corner = icon:pixel(9, 6), icon:pixel(0, 0)
        print(icon.width, wool[1] > 0.6, (wool[4] or 1) == 1, corner[4] == 0, icon == assets.icon(lamb, { size = 16 })))"),
              "16\ttrue\ttrue\ttrue\ttrue\n");
}

TEST(SystemFonts, DrawWhatTheGamesLackWithoutChangingWhatItReads) {
    if (!is_file("/usr/share/fonts/truetype/noto/NotoSansThai-Regular.ttf"))
        GTEST_SKIP() << "Noto's fonts are not installed";
    std::vector<Image> pictures;
    std::set<std::string> measures;
    for (const bool is_used : {false, true}) {
        LuaGame game;
        must(game.load(R"(function game.draw() draw.text("สวัสดี", 0, 0, { size = 40 }) end)"));
        ASSERT_EQ(game.game().painter.blank_texts.size(), 1);
        const auto [blank, texture] = *game.game().painter.blank_texts.begin();
        EXPECT_FALSE(texture->image);
        game.presentation.emplace(game.game()).fonts.is_used = is_used;
        std::ignore = game.frame();
        ASSERT_TRUE(texture->image);
        pictures.push_back(*texture->image);
        must(game.step());
        measures.insert(game.text("draw.measure('สวัสดี')"));

        // Only real glyphs have vowels above the letters.
        const Image above = crop(pictures.back(), {0, 0}, {texture->width, blank.pen().y - 30});
        EXPECT_EQ(std::ranges::any_of(above.pixels, &Pixel::a), is_used);
        EXPECT_TRUE(std::ranges::any_of(pictures.back().pixels, &Pixel::a));
    }
    EXPECT_EQ(measures.size(), 1);
}

TEST(Locale, FollowsTheDesktopAndReadsTablesAsPeopleSaveThem) {
    LuaGame game;
    game.folder.write("locale/PT_br.JSON", "\xef\xbb\xbf{\r\n\"Play\": \"Jogar\"\r\n}\r\n");
    game.folder.write("locale/fr.json", R"({"apples": {"one": "pomme"}})");
    must(game.load("locale = require 'chamfer.locale'"));
    EXPECT_EQ(game.text("locale.text 'Play'"), "Play");
    input::Snapshot input = game.game().input.snapshot();
    input.devices.language = "pt-PT";
    must(game.session->step(input));
    EXPECT_EQ(game.text("locale.text 'Play', locale.language()"), "Jogar\tpt-BR");
    EXPECT_CONTAINS(refusal(game.game().host.evaluate("locale.set 'fr'")), "locale/fr.json: 'apples' must be text");
}

}  // namespace
}  // namespace chamfer::test
