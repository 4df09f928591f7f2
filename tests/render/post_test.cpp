#include "draw/painter.hpp"
#include "import/lut.hpp"
#include "import/shader.hpp"
#include "reflect/json.hpp"
#include "render/scenes.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

using draw::PostChain;

/// All 256 greys, and 4,096 colours.
Image chart() {
    Image image = Image::filled({256, 17});
    for (int i = 0; i < 256 * 17; ++i) {
        const glm::u8vec3 c = i < 256 ? IVec3(i) : IVec3(i % 16, i / 16 % 16, i / 256 - 1) * 17;
        image.pixels[i] = {c.r, c.g, c.b, 255};
    }
    return image;
}

/// A 2D game's picture of an image.
Image through(Studio& studio, const Image& image, const PostChain& chain, bool in_hud = false) {
    draw::Painter painter;
    painter.canvas.size = image.size();
    painter.begin();
    const auto paint = [&]() -> Result<> {
        painter.add({.texture = texture_of(image)}, 0, {}, {Vec2(0), image.size()}, {0, 0, 1, 1}, Vec4(1));
        return {};
    };
    must(in_hud ? painter.hud(paint) : paint());
    must(painter.finish());
    return studio.shoot({.post = chain, .canvas = &painter.canvas}, image.size());
}

draw::ShaderPass shader_pass(std::string_view source) {
    auto shader = std::make_shared<Shader>();
    shader->code = std::make_shared<ShaderCode>(must(importer::compile_shader(source)));
    return {.shader = shader};
}

draw::Grade grade_by(const std::function<Vec3(Vec3)>& change, int size = 17) {
    Lut lut = Lut::neutral(size);
    for (Vec3& entry : lut.entries) entry = change(entry);
    return {.lut = std::make_shared<Lut>(lut)};
}

Image changed(Image image, const std::function<Vec3(Vec3)>& change) {
    for (Pixel& p : image.pixels) {
        const glm::u8vec3 c = glm::round(glm::clamp(change(Vec3(p.r, p.g, p.b) / 255.0f), 0.0f, 1.0f) * 255.0f);
        p = {c.r, c.g, c.b, 255};
    }
    return image;
}

Vec3 shuffle(Vec3 c) {
    return {c.g, 1 - c.b, 0.25f + 0.5f * c.r};
}

TEST(Grade, WithANeutralTableChangesNothing) {
    Studio studio;
    for (const int size : {2, 16, 33}) {
        for (const Lut& lut : {Lut::neutral(size), must(lut_from_image(neutral_strip(size)))}) {
            const Image graded = through(studio, chart(), {draw::Grade{.lut = std::make_shared<Lut>(lut)}});
            EXPECT_LE(difference(graded, chart()), 1) << size;
            EXPECT_EQ(graded.at(0, 0), chart().at(0, 0));
            EXPECT_EQ(graded.at(255, 0), chart().at(255, 0));
        }
    }
}

TEST(Grade, TwiceAppliesTheTableTwiceAndTwoTablesMix) {
    Studio studio;
    draw::Grade grade = grade_by(shuffle);
    EXPECT_LE(difference(through(studio, chart(), {grade, grade}), changed(changed(chart(), shuffle), shuffle)), 1);
    grade.second_lut = grade_by([](Vec3 c) { return 1.0f - c; }, 2).lut;
    grade.mix = 0.25f;
    grade.amount = 0.8f;
    const auto expected = [](Vec3 c) { return glm::mix(c, glm::mix(shuffle(c), 1.0f - c, 0.25f), 0.8f); };
    EXPECT_LE(difference(through(studio, chart(), {grade}), changed(chart(), expected)), 1);
}

TEST(Grade, AdjustsColoursByItsFormulaAndThenLooksThemUp) {
    Studio studio;
    EXPECT_EQ(through(studio, chart(), {draw::Grade{}}), chart());
    draw::Grade all = grade_by(shuffle);
    all.exposure = 0.8f, all.contrast = 1.3f, all.saturation = 0.6f, all.temperature = -0.4f, all.tint = 0.3f;
    for (const draw::Grade& grade :
         {draw::Grade{.exposure = 2}, draw::Grade{.contrast = 1.6f}, draw::Grade{.contrast = 0},
          draw::Grade{.saturation = 0}, draw::Grade{.saturation = 1.5f}, draw::Grade{.temperature = 1},
          draw::Grade{.amount = 0.5f, .tint = -0.7f}, all}) {
        const auto expected = [&](Vec3 shown) {
            const Vec3 luminance(0.2126, 0.7152, 0.0722);
            const Vec3 white(std::exp2(0.75 * grade.temperature), std::exp2(-0.75 * grade.tint),
                             std::exp2(-0.75 * grade.temperature));
            Vec3 c =
                Vec3(Color{shown.r, shown.g, shown.b}.linear()) * grade.exposure * white / glm::dot(white, luminance);
            c = glm::dot(c, luminance) + (c - glm::dot(c, luminance)) * grade.saturation;
            for (int i = 0; i < 3; ++i)
                c[i] = linear_to_srgb(std::min(0.18f * std::pow(std::max(c[i], 0.0f) / 0.18f, grade.contrast), 1.0f));
            return glm::mix(shown, grade.lut ? shuffle(c) : c, grade.amount);
        };
        EXPECT_LE(difference(through(studio, chart(), {grade}), changed(chart(), expected)), 1);
    }
}

TEST(Grade, ShowsWhatAnImageEditorDidToAScreenshotWithItsTable) {
    const auto edit = [](Vec3 c) { return Vec3(glm::smoothstep(0.0f, 1.0f, c.r), 0.7f * c.g + 0.2f * c.r, c.b * c.b); };
    const Lut lut = must(lut_from_image(changed(with_neutral_table(chart()), edit)));
    Studio studio;
    EXPECT_LE(
        difference(through(studio, chart(), {draw::Grade{.lut = std::make_shared<Lut>(lut)}}), changed(chart(), edit)),
        1);
}

TEST(Grade, GivesTheExpectedColoursForEveryTableInTheCorpus) {
    SKIP_WITHOUT_CORPUS();
    Studio studio;
    const Value expected = must(read_json(corpus("luts/expected.json")))["cases"];
    ASSERT_GE(expected.table().size(), 10);
    for (const auto& [name, facts] : expected.table()) {
        const auto lut = std::make_shared<Lut>(must(importer::read_lut(corpus("luts") / name)));
        EXPECT_EQ(choices(LutKind())[std::to_underlying(lut->kind)], facts["kind"].text()) << name;
        EXPECT_EQ(lut->size, facts["size"].number()) << name;
        const bool up = facts["green"].text() == "up";
        EXPECT_EQ(lut->looks_flipped(), up) << name;
        const auto triple = [](const Value& list) {
            return Vec3(*list.at(0).number(), *list.at(1).number(), *list.at(2).number());
        };
        Image inputs{12, 1, {}};
        for (const Value& input : facts["inputs"].list())
            inputs.pixels.push_back(std::bit_cast<Pixel>(glm::u8vec4(triple(input), 255)));
        const Image graded =
            through(studio, inputs, {draw::Grade{.lut = lut, .green = up ? draw::Green::up : draw::Green::down}});
        for (int i = 0; i < inputs.width; ++i) {
            const Pixel got = graded.pixels[i];
            const Vec3 error =
                glm::abs(Vec3(got.r, got.g, got.b) - 255.0f * glm::clamp(triple(facts["outputs"].at(i)), 0.0f, 1.0f));
            EXPECT_LE(std::max({error.r, error.g, error.b}), 1) << name << " " << i;
        }
    }
}

TEST(PostChain, SparesTheHudAndSkipsWhatIsOff) {
    Studio studio;
    draw::Grade grade = grade_by(shuffle);
    EXPECT_EQ(through(studio, chart(), {grade}, true), chart());
    grade.enabled = false;
    EXPECT_EQ(through(studio, chart(), {grade}), chart());
}

TEST(PostChain, IsUnchangedByPassesThatReturnTheirInput) {
    Studio studio;
    const draw::ShaderPass nothing = shader_pass("vec4 effect(vec2 uv) { return texture(image, uv); }");
    draw::Frame frame = plain_frame({0, 0, 2}, {0, 0, 0});
    const float grey = 128.0f / 255;
    frame.meshes = {shape(make_quad(), {.color = {grey, grey, grey}, .unlit = true}),
                    shape(make_sphere(), {.emissive = {1, 0.5f, 0}, .emissive_strength = 8}, {1.2f, 0, 0})};
    EXPECT_LE(difference(studio.shoot(frame, {50, 37}).at(25, 18), {128, 128, 128, 255}), 1);
    for (const PostChain& chain : {PostChain{draw::Bloom{}, draw::ToneMap{}, grade_by(shuffle)},
                                   PostChain{draw::Bloom{}, draw::Fxaa{}}, PostChain{}}) {
        frame.post = chain;
        const Image expected = studio.shoot(frame, {50, 37});
        for (std::size_t place = 0; place <= chain.size(); ++place) {
            frame.post = chain;
            for (int count = 1; count <= 3; ++count) {
                frame.post->insert(frame.post->begin() + place, nothing);
                EXPECT_LE(difference(studio.shoot(frame, {50, 37}), expected), 1) << place << " " << count;
            }
        }
    }
}

TEST(PostChain, GivesAGamesPassNeighboursAndDepthAtEverySize) {
    Studio studio;
    draw::Frame frame = furnace_frame({0, 0, 5}, {0, 0, 0}, {0, 0, 0});
    frame.meshes = {shape(make_quad(), {.unlit = true}, {50, 0, -1}, Vec3(100))};
    draw::ShaderPass pass = shader_pass(R"(
        uniform float reach = 1.0;
        vec4 effect(vec2 uv) {
            return vec4(texture(image, uv + vec2(reach / image_size().x, 0)).r, depth_at(uv) / 10.0, 0, 1);
        })");
    pass.params["reach"] = 3;
    frame.post = {pass};
    for (const IVec2 size : {IVec2(40, 30), IVec2(90, 20), IVec2(40, 30)}) {
        frame.camera->orthographic = !frame.camera->orthographic;
        const Image image = studio.shoot(frame, size);
        EXPECT_EQ(image.at(size.x / 2 - 4, 5), (Pixel{0, 255, 0, 255}));
        EXPECT_EQ(image.at(size.x / 2 - 3, 5), (Pixel{255, 255, 0, 255}));
        EXPECT_LE(difference(image.at(size.x / 2, 5), {255, 153, 0, 255}), 1);
    }
}

TEST(ToneMap, RisesSteadilyWithExposureAndKeepsHighlightsApart) {
    Studio studio;
    draw::Frame frame = furnace_frame({0, 0, 1}, {0, 0, 0}, {1, 1, 1});
    for (const draw::ToneCurve curve : {draw::ToneCurve::filmic, draw::ToneCurve::neutral}) {
        int before = -1;
        for (const float exposure : {0.0f, 0.05f, 0.18f, 0.5f, 1.0f, 2.0f, 4.0f}) {
            frame.post = {draw::ToneMap{.curve = curve, .exposure = exposure}};
            const int level = studio.shoot(frame, {1, 1}).at(0, 0).g;
            EXPECT_GT(level, before);
            before = level;
            if (curve == draw::ToneCurve::neutral && exposure == 0.5f) EXPECT_NEAR(level, pixel_of(Vec3(0.46f)).g, 1);
        }
    }
}

TEST(Bloom, KeepsItsSizeAtEveryResolution) {
    Studio studio;
    draw::Frame frame = furnace_frame({0, 0, 5}, {0, 0, 0}, {0, 0, 0});
    frame.camera->orthographic = true;
    frame.camera->height_m = 1;
    frame.meshes = {shape(make_sphere(),
                          {.color = {0, 0, 0}, .emissive = {1, 1, 1}, .emissive_strength = 10, .unlit = true}, Vec3(0),
                          Vec3(0.05f))};
    frame.post = {draw::Bloom{}};
    frame.graphics.fine_shading = true;
    std::vector<float> reaches;
    for (const int height : {360, 720, 1440}) {
        const Image image = studio.shoot(frame, {height * 16 / 9, height});
        const auto light = [&](int x) {
            const Pixel pixel = image.at(image.width / 2 + x, height / 2);
            return srgb_to_linear(pixel.g / 255.0f);
        };
        const int rim = height / 40;
        const float half = (1.5f * light(rim) - 0.5f * light(rim + 1)) / 2;
        int x = rim;
        while (light(x + 1) > half) ++x;
        reaches.push_back((x + 0.5f - rim + (light(x) - half) / (light(x) - light(x + 1))) / height);
    }
    EXPECT_GT(std::ranges::min(reaches), 0.005f);
    EXPECT_LT(std::ranges::max(reaches), 1.1f * std::ranges::min(reaches)) << fmt::format("{}", reaches);
}

TEST(LensFlare, ShowsOnlyAsFarAsTheSunIsInSight) {
    Studio studio;
    const auto flare_in = [&](draw::Frame frame) {
        const Image without = studio.shoot(frame, {128, 128});
        frame.post = {draw::LensFlare{.intensity = 0.3f}};
        return difference(studio.shoot(frame, {128, 128}), without);
    };
    for (const float sky : {0.0f, 0.8f}) {
        draw::Frame frame = plain_frame({0, 0, 0}, {0.3f, 0.5f, -1});
        frame.environment.sky_color = {sky, sky, sky};
        frame.environment.sun_direction = {-0.3f, -0.5f, 1};
        EXPECT_LE(flare_in(frame), 1);
        frame.camera = draw::Camera::looking_at({0, 0, 0}, {0, -1, 2});
        frame.environment.sun_direction = {0, 1, -2};
        EXPECT_LE(flare_in(frame), 1);

        frame.camera = draw::Camera::looking_at({0, 0, 0}, {0, 0.3f, -1});
        const int open = flare_in(frame);
        EXPECT_GT(open, 20);
        frame.meshes = {shape(make_quad(), {.color = {sky, sky, sky}, .unlit = true}, {0, 5, -10}, Vec3(4))};
        EXPECT_LE(flare_in(frame), 1);
        frame.meshes[0].matrix[3].x = 2;
        EXPECT_GT(flare_in(frame), open / 3);
        EXPECT_LT(flare_in(frame), open * 4 / 5);
    }
}

TEST(Fxaa, SmoothsSlantedEdgesAndLeavesFlatAreasAlone) {
    Studio studio;
    constexpr int side = 64;
    for (const float slant : {3.0f, 10.0f, 25.0f, 40.0f, 70.0f}) {
        draw::Frame frame = furnace_frame({0, 0, 1.2f}, {0, 0, 0}, {0.1f, 0.1f, 0.2f});
        frame.meshes = {shape(make_quad(), {.color = {1, 0.9f, 0.6f}, .unlit = true}, Vec3(0), Vec3(1),
                              glm::angleAxis(degrees(slant).radians, Vec3(0, 0, 1)))};
        const Image fine = studio.shoot(frame, IVec2(4 * side)), jagged = studio.shoot(frame, IVec2(side));
        frame.post = {draw::Fxaa{}};
        const Image smooth = studio.shoot(frame, IVec2(side));
        Vec2 squares(0);
        for (int i = side + 1; i < side * side - side - 1; ++i) {
            float truth = 0;
            for (const Pixel sample : crop(fine, IVec2(i % side, i / side) * 4, {4, 4}).pixels)
                truth += sample.g / 16.0f;
            const Vec2 error = Vec2(jagged.pixels[i].g, smooth.pixels[i].g) - truth;
            squares += error * error;
            if (std::ranges::all_of(std::array{-1, 1, -side, side},
                                    [&](int step) { return jagged.pixels[i + step] == jagged.pixels[i]; }))
                ASSERT_EQ(smooth.pixels[i], jagged.pixels[i]);
        }
        EXPECT_LT(std::sqrt(squares.y / squares.x), 0.7f) << slant;
    }
}

TEST(Particles, FlyAsTheirFormulaSaysInTheWorldAndOnTheCanvas) {
    Studio studio;
    draw::ParticleStyle style{.rate = 0,
                              .burst = 1,
                              .lifetime = 2,
                              .variation = 0,
                              .velocity = {20, 10, 0},
                              .spread = 0,
                              .gravity = {0, 16, 0},
                              .size = 6,
                              .color = {1, 0, 0},
                              .end_color = Color{1, 0, 0}};
    const auto brightest = [](const Image& image) {
        const auto index = std::ranges::max_element(image.pixels, {}, &Pixel::r) - image.pixels.begin();
        return IVec2(index % image.width, index / image.width);
    };
    for (const float drag : {0.0f, 1.5f}) {
        style.drag = drag;
        const Mat4 place = compose({5.5f, 5.5f, 0}, {1, 0, 0, 0}, Vec3(1));
        draw::ParticleStream stream;
        Vec3 at = place[3], velocity = style.velocity;
        for (int step = 0; step < 60; ++step) stream.advance(style, place);
        for (int step = 0; step < 1000; ++step)
            at += (velocity += (style.gravity - drag * velocity) / 1000.0f) / 1000.0f;
        const draw::ParticleDraw particles = draw::particle_draw(style, 0, stream.alive(style, place, 1));

        draw::Frame frame = furnace_frame({20, 20, 50}, {20, 20, 0}, {0, 0, 0});
        frame.camera->orthographic = true;
        frame.camera->height_m = 40;
        frame.particles = {particles};
        EXPECT_EQ(brightest(studio.shoot(frame, {40, 40})), IVec2(at.x, 40 - at.y));

        draw::Painter painter;
        painter.canvas.size = {40, 40};
        painter.begin();
        draw::draw_particles(painter, particles, 0);
        must(painter.finish());
        EXPECT_EQ(brightest(studio.shoot({.canvas = &painter.canvas}, {40, 40})), IVec2(at));
    }
}

TEST(Particles, FollowTheirCurvesAndGradient) {
    Studio studio;
    const draw::ParticleStyle style{
        .space = draw::ParticleSpace::canvas,
        .rate = 0,
        .burst = 1,
        .lifetime = 1,
        .variation = 0,
        .velocity = {40, 0, 0},
        .spread = 0,
        .size = 4,
        .end_size = 100,
        .texture = texture_of(Image::filled({1, 1}, {255, 255, 255, 255})),
        .size_curve = must(draw::Curve::from_written({{0.6f, 5}, {0.2f, 1}, {0.6f, 2}})),
        .speed_curve = {{{0.2f, 2}, {0.6f, 0}, {1, 0}}},
        .gradient = {{{0.2f, {1, 0, 0}}, {0.6f, {0, 1, 0}}, {0.7f, {0, 1, 0}}, {0.7f, {0, 0, 1}}, {0.9f, {1, 0, 1}}}}};
    struct Moment {
        float age, travelled;
        int side;
        Pixel color;
    };
    for (const auto& [age, travelled, side, color] :
         {Moment{0.1f, 8, 4, {255, 0, 0, 255}}, Moment{0.4f, 28, 12, {128, 128, 0, 255}},
          Moment{0.8f, 32, 8, {128, 0, 255, 255}}, Moment{0.95f, 32, 8, {255, 0, 255, 255}}}) {
        draw::Painter painter;
        painter.canvas.size = {64, 32};
        painter.begin();
        draw::draw_particles(painter, draw::particle_draw(style, 0, {{{10, 16, 0}, age, style.velocity, 0}}), 0);
        must(painter.finish());
        const Image image = studio.shoot({.canvas = &painter.canvas}, {64, 32});
        int wrong = 0;
        for (int x = 0; x < 64; ++x) {
            const bool is_inside = std::abs(x + 0.5 - 10 - travelled) < side / 2.0;
            wrong += difference(image.at(x, 16), is_inside ? color : image.at(0, 0)) > 1 ? 1 : 0;
        }
        EXPECT_EQ(wrong, 0) << age;
    }
    EXPECT_CONTAINS(refusal(draw::Curve::from_written(std::vector<draw::CurveKey>(17))), "at most 16");
}

}  // namespace
}  // namespace chamfer::test
