#include "draw/daylight.hpp"
#include "draw/shadow_views.hpp"
#include "import/shader.hpp"
#include "render/scenes.hpp"

namespace chamfer::test {
namespace {

/// The glTF specification's BRDF, times the cosine and pi.
Vec3 reference_brdf(const Surface& surface, const Vec3& n, const Vec3& v, const Vec3& l) {
    const Vec3 h = glm::normalize(v + l), base = surface.color.linear();
    const float nl = glm::dot(n, l), nv = glm::dot(n, v), nh = glm::dot(n, h), a2 = std::pow(surface.roughness, 4.0f);
    const float d = a2 / (pi * std::pow(nh * nh * (a2 - 1) + 1, 2.0f));
    const float visibility = 0.5f / (nl * std::sqrt(nv * nv * (1 - a2) + a2) + nv * std::sqrt(nl * nl * (1 - a2) + a2));
    const Vec3 f0 = glm::mix(Vec3(0.04f), base, surface.metallic);
    const Vec3 fresnel = f0 + (1.0f - f0) * std::pow(1 - glm::dot(v, h), 5.0f);
    return ((1.0f - fresnel) * base * (1 - surface.metallic) / pi + fresnel * d * visibility) * nl * pi;
}

TEST(Shading, MakesAWhiteBallVanishInAWhiteFurnace) {
    Studio studio;
    const Color grey{0.7f, 0.7f, 0.7f};
    draw::Frame frame = furnace_frame({0, 0, 4}, {0, 0, 0}, grey);
    for (int i = 0; i < 10; ++i)
        frame.meshes.push_back(shape(make_sphere(), {.metallic = i % 2 * 1.0f, .roughness = (i >> 1) / 4.0f},
                                     {(i >> 1) - 2, i % 2 - 0.5f, 0}));
    const Image sky = Image::filled({128, 96}, pixel_of(grey.linear()));
    EXPECT_LE(difference(studio.shoot(frame, sky.size()), sky), 1);

    frame.environment.sky_color = {};
    frame.environment.panorama = std::make_shared<Panorama>(Panorama::of({{2, 1}, {grey.linear(), grey.linear()}}));
    EXPECT_LE(difference(studio.shoot(frame, sky.size()), sky), 1);
    frame.meshes[4].tint = {0.5f, 0.5f, 0.5f};
    EXPECT_GT(difference(studio.shoot(frame, sky.size()), sky), 50);
}

TEST(Shading, UnderAPointLightFollowsTheGltfFormula) {
    Studio studio;
    draw::Frame frame = furnace_frame({0, 3, 3}, {0, 0, 0}, {0, 0, 0});
    frame.lights = {{{.intensity = 4, .range_m = 1000, .shadows = false}, {0.5f, 2, -1.5f}}};
    for (const Surface& surface : {Surface{.color = {0.8f, 0.4f, 0.2f}, .roughness = 0.5f},
                                   Surface{.color = {1, 0.8f, 0.4f}, .metallic = 1, .roughness = 0.7f}}) {
        frame.meshes = {floor_of(40)};
        frame.meshes[0].surface = std::make_shared<Surface>(surface);
        const Image image = studio.shoot(frame, {16, 16});
        for (int i = 64; i < 256; i += 5) {
            const auto ray = frame.camera->ray_through((Vec2(i % 16, i / 16) + 0.5f) / 16.0f, 1);
            const Vec3 to_light =
                frame.lights[0].position - Vec3(ray.at(static_cast<float>(-ray.origin.y) / ray.direction.y));
            const Vec3 light = reference_brdf(surface, {0, 1, 0}, -ray.direction, glm::normalize(to_light)) * 4.0f /
                               glm::dot(to_light, to_light);
            EXPECT_LE(difference(image.pixels[i], pixel_of(light)), 1) << i;
        }
    }
}

TEST(Shading, ReadsANormalMapWithGreenUpWithOrWithoutTangents) {
    Studio studio;
    draw::Frame frame = furnace_frame({0, 0, 1}, {0, 0, 0}, {0, 0, 0});
    frame.graphics.view = draw::DebugView::normals;
    Mesh bare = make_quad();
    for (Vertex& vertex : bare.vertices) vertex = {.position = vertex.position, .uv = vertex.uv};
    const Pixel up_and_left{90, 200, 225, 255};
    for (const Mesh& mesh : {make_quad(), bare}) {
        frame.meshes = {shape(mesh, {.normal_texture = texture_of(Image::filled({1, 1}, up_and_left))})};
        EXPECT_LE(difference(studio.shoot(frame, {8, 8}).at(4, 4), up_and_left), 2);
    }
}

TEST(Shading, TakesOcclusionAndEmissionFromTheirMaps) {
    draw::Frame frame = furnace_frame({0, 0, 1}, {0, 0, 0}, {1, 1, 1});
    frame.meshes = {shape(make_quad(), {.occlusion_texture = texture_of(Image::filled({1, 1}, {51, 0, 0, 255})),
                                        .emissive = {1, 1, 1},
                                        .emissive_strength = 0.5f,
                                        .emissive_texture = texture_of(Image::filled({1, 1}, {0, 255, 0, 255}))})};
    EXPECT_LE(difference(Studio().shoot(frame, {8, 8}).at(4, 4), pixel_of({0.2f, 0.7f, 0.2f})), 1);
}

TEST(Lights, ByTheHundredEachLightTheirOwnPatch) {
    draw::Frame frame = furnace_frame({0, 22, 14}, {0, 0, 0}, {0, 0, 0});
    frame.meshes = {floor_of(60)};
    for (int i = 0; i < 300; ++i) {
        const Color color{i % 3 == 0 ? 1.0f : 0, i % 3 == 1 ? 1.0f : 0, i % 3 == 2 ? 1.0f : 0};
        frame.lights.push_back({{.color = color, .intensity = 1, .range_m = 1.2f, .shadows = false},
                                Vec3(i % 20, 0, i / 20) * 1.5f + Vec3(-15, 0.6f, -12)});
    }
    const Image image = Studio().shoot(frame, {256, 160});
    for (const draw::LightDraw& one : frame.lights)
        EXPECT_LE(difference(pixel_at(image, frame, one.position * Vec3(1, 0, 1)), pixel_of(one.light.color.linear())),
                  1);
}

TEST(Lights, CastShadowsEveryWayAndKeepToTheirCones) {
    Studio studio;
    draw::Frame frame = furnace_frame({0, 12, 0}, {0, 0, 0}, {0, 0, 0});
    frame.meshes = {floor_of(40)};
    const std::array<Vec3, 4> ways{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
    for (const Vec3& way : ways) frame.meshes.push_back(shape(make_cube(), {}, way * 2.0f + Vec3(0, 1, 0), Vec3(0.7f)));
    frame.lights = {{{.intensity = 30, .range_m = 20}, {0, 2, 0}}};
    Image image = studio.shoot(frame, {96, 96});
    for (const Vec3& way : ways) {
        EXPECT_EQ(pixel_at(image, frame, way * 4.0f).r, 0);
        EXPECT_GT(pixel_at(image, frame, (way + glm::cross(way, Vec3(0, 1, 0))) * 3.0f).r, 100);
    }

    frame.lights = {{{.intensity = 100, .range_m = 20, .cone = degrees(100)}, {0, 5, 0}, {0, -1, 0}}};
    image = studio.shoot(frame, {96, 96});
    EXPECT_EQ(pixel_at(image, frame, {2.7f, 0, 0}).r, 0);
    EXPECT_GT(pixel_at(image, frame, {3, 0, 3}).r, 100);
    EXPECT_EQ(pixel_at(image, frame, {4.6f, 0, 4.6f}).r, 0);
}

TEST(SunShadows, FallWhereGeometrySaysAtAnyScaleAndFromAnyCamera) {
    Studio studio;
    for (const float scale : {0.02f, 1.0f, 200.0f}) {
        for (const bool orthographic : {false, true}) {
            draw::Frame frame = plain_frame(Vec3(0, 9, 6) * scale, {0, 0, 0});
            frame.camera->orthographic = orthographic;
            frame.camera->height_m = 10 * scale;
            frame.environment.sun_direction = {1, 1, 0};
            frame.environment.ambient = 0;
            frame.meshes = {floor_of(10 * scale), shape(make_sphere(), {}, Vec3(0, 2.5f, 0) * scale, Vec3(2 * scale))};
            const Image image = studio.shoot(frame, {96, 96});
            EXPECT_EQ(pixel_at(image, frame, Vec3(-2.5f, 0, 0.6f) * scale).r, 0) << scale << orthographic;
            EXPECT_GT(pixel_at(image, frame, Vec3(-2.5f, 0, 1.4f) * scale).r, 200) << scale << orthographic;
        }
    }
}

TEST(SunShadows, KeepTheirTexelsInPlaceAsTheCameraMovesAndTurns) {
    const draw::CascadePlan plan{.to_light = glm::normalize(Vec3(1, 2, 3)), .count = 4, .size = 2048, .far_m = 300};
    const auto texel_of_landmark = [&](const draw::Cascade& cascade) {
        const Vec3 offset = glm::dvec3(4000, 20, -4000) - cascade.centre;
        return Vec2(cascade.clip() * Vec4(offset, 1)) * 1024.0f;
    };
    const auto first = draw::place_cascades(draw::Camera::looking_at({4000, 20, -4000}, {0, 0, 0}), 1.5f, plan);
    std::mt19937 random(2);
    std::uniform_real_distribution<float> any(-9, 9);
    for (int i = 0; i < 50; ++i) {
        const Vec3 eye = Vec3(4000, 20, -4000) + Vec3(any(random), any(random), any(random));
        const auto moved =
            draw::place_cascades(draw::Camera::looking_at(eye, eye + Vec3(any(random), any(random), 1)), 1.5f, plan);
        for (int index = 0; index < plan.count; ++index) {
            const Vec2 shift = texel_of_landmark(moved[index]) - texel_of_landmark(first[index]);
            EXPECT_LT(glm::length(shift - glm::round(shift)), 0.01f);
        }
    }
}

TEST(Sky, IsBlueAtNoonRedTowardsTheSettingSunAndDarkAtNight) {
    Studio studio;
    const auto west_at = [&](float hour, float rise) {
        draw::Frame frame = plain_frame({0, 0, 0}, {-1, rise, 0.2f});
        frame.environment.time_of_day = hour;
        return studio.shoot(frame, {9, 9}).at(4, 4);
    };
    EXPECT_GT(west_at(12, 1).b, west_at(12, 1).r + 80);
    EXPECT_GT(west_at(17.9f, 0.03f).r, west_at(17.9f, 0.03f).b + 80);
    EXPECT_LT(west_at(0, 0.3f).b, 80);
    EXPECT_EQ(west_at(12 + 48, 1), west_at(12, 1));
}

TEST(Sky, ChangesSmoothlyAllDayAndGivesNoLightAsShadowsChangeSides) {
    draw::Daylight before = draw::daylight_of({.time_of_day = 0});
    for (int minute = 1; minute < 24 * 60; ++minute) {
        const draw::Daylight now = draw::daylight_of({.time_of_day = static_cast<float>(minute) / 60});
        EXPECT_LT(glm::distance(now.light, before.light) + glm::distance(now.irradiance[0], before.irradiance[0]),
                  0.12f);
        if (glm::dot(now.to_light, before.to_light) < 0.99f) EXPECT_LT(glm::length(now.light), 0.1f);
        before = now;
    }
}

TEST(Fog, TakesTheColourOfTheSkyBehindIt) {
    Studio studio;
    draw::Frame frame = plain_frame({0, 0, 0}, {1, 0.1f, 1});
    frame.environment.time_of_day = 17.5f;
    const Image sky = studio.shoot(frame, {32, 32});
    frame.meshes = {shape(make_cube(), {.color = {1, 0, 0}}, {100, 0, 100}, Vec3(80))};
    EXPECT_GT(difference(studio.shoot(frame, {32, 32}), sky), 50);
    frame.environment.haze = 0.1f;
    EXPECT_LE(difference(studio.shoot(frame, {32, 32}), sky), 1);
}

TEST(Panorama, IsSeenMirroredAndFeltFromTheSideItIsOnHoweverItIsTurned) {
    SkyImage sky{{64, 32}, {}};
    const Vec3 bright = glm::normalize(Vec3(1, 0.5f, -0.7f));
    for (std::size_t i = 0; i < 64UZ * 32; ++i) sky.texels.emplace_back(0);
    for (std::size_t i = 0; i < sky.texels.size(); ++i)
        sky.texels[i].r = glm::dot(sky.direction_of(i), bright) > 0.8f ? 0.9f : 0;
    const auto panorama = std::make_shared<Panorama>(Panorama::of(sky));
    Studio studio;
    for (const float heading : {0.0f, 70.0f}) {
        const Vec3 way = glm::angleAxis(degrees(heading).radians, Vec3(0, 1, 0)) * bright;
        const auto middle = [&](const Vec3& eye, std::vector<draw::MeshDraw> meshes) {
            draw::Frame frame = plain_frame(eye, {0, 0, 0});
            frame.environment = {
                .sun_intensity = 0, .panorama = panorama, .panorama_heading = degrees(heading), .haze = 0};
            frame.meshes = std::move(meshes);
            return studio.shoot(frame, {15, 15}).at(7, 7);
        };
        EXPECT_LE(difference(middle(-way, {}), pixel_of({0.9f, 0, 0})), 1);
        EXPECT_LE(difference(middle(way, {shape(make_sphere(), {.metallic = 1, .roughness = 0.04f})}),
                             pixel_of({0.9f, 0, 0})),
                  2);
        // A cap of half-angle a gives sin² a of its radiance.
        EXPECT_LE(difference(middle(way, {shape(make_sphere(), {.roughness = 1})}), pixel_of({0.9f * 0.36f, 0, 0})), 5);
    }
}

TEST(SurfaceShader, ChangesModelsAndOnlyItsOwnBlocksAndMayUseAnyName) {
    auto shader = std::make_shared<Shader>();
    shader->code = std::make_shared<ShaderCode>(must(importer::compile_shader(R"(
        uniform float scene = 0.25;
        const float pi = 0.0;
        float luminance(vec3 lamps) { return lamps.x > 0.0 ? scene : pi; }
        void surface(inout Surface s) {
            s.color.rgb = vec3(0.0);
            s.emissive = vec3(luminance(s.position), game_time(), 0.0);
        })")));
    shader->params["scene"] = 0.5;
    Studio studio;
    const auto world = std::make_shared<voxel::World>(studio.jobs);
    must(world->fill({{-2, -2, -1}, {1, -1, -1}},
                     voxel::Cell::cube(must(world->define_material({.name = "own", .shader = "own.frag"})))));
    must(world->set({1, -2, -1},
                    voxel::Cell::cube(must(world->define_material({.name = "plain", .emissive = {0, 0, 1}})))));
    draw::Frame frame = furnace_frame({0, 0, 4}, {0, 0, 0}, {0, 0, 0});
    frame.seconds = 0.75;
    frame.terrain = {world, std::make_shared<draw::BlockAssets>(draw::BlockAssets{.shaders = {{"own.frag", shader}}})};
    frame.meshes = {shape(make_quad(), {.shader = shader}, {0, 1, 0}, {4, 2, 1})};
    const Image image = studio.shoot(frame, {32, 32});
    for (const float y : {1.0f, -0.5f}) {
        EXPECT_LE(difference(pixel_at(image, frame, {1, y, 0}), pixel_of({0.5f, 0.75f, 0})), 1);
        EXPECT_LE(difference(pixel_at(image, frame, {-1, y, 0}), pixel_of({0, 0.75f, 0})), 1);
    }
    EXPECT_EQ(pixel_at(image, frame, {1.5f, -1.5f, 0}), (Pixel{0, 0, 255, 255}));

    const auto broken = importer::compile_shader("void surface(inout Surface s) {\n  s.colour = vec4(1);\n}\n");
    EXPECT_CONTAINS(refusal(broken), "colour");
    EXPECT_EQ(broken.error().line, 2);
}

TEST(DebugViews, EachShowAnotherPicture) {
    Studio studio;
    draw::Frame frame = plain_frame({0, 1, 3}, {0, 0, 0});
    frame.post = {};
    frame.meshes = {floor_of(4), shape(make_cube(), {.color = {1, 0, 0}})};
    std::vector<Image> pictures;
    for (std::size_t view = 0; view < choices(draw::DebugView()).size(); ++view) {
        frame.graphics.view = static_cast<draw::DebugView>(view);
        pictures.push_back(studio.shoot(frame, {48, 48}));
    }
    EXPECT_LE(difference(pixel_at(pictures[1], frame, {0, 0.2f, 0.5f}), {128, 128, 255, 255}), 1);
    EXPECT_EQ(pixel_at(pictures[4], frame, {0, 0.2f, 0.5f}).r, 2 * pixel_at(pictures[4], frame, {1.2f, 0, 0}).r);
    frame.graphics.view = draw::DebugView::none;
    for (const char* pass : {"shadows", "opaque"}) {
        frame.graphics.show_pass = pass;
        pictures.push_back(studio.shoot(frame, {48, 48}));
    }
    for (std::size_t i = 0; i < pictures.size(); ++i)
        for (std::size_t j = 0; j < i; ++j) EXPECT_GT(difference(pictures[i], pictures[j]), 8) << i << " " << j;
}

TEST(LampShadows, FallFromEitherSideOfASheetButNotFromTheLampsOwnBulb) {
    Studio studio;
    const Vec3 lamp(0, 4, 0);
    const auto lying = [](float degrees_over) { return glm::angleAxis(glm::radians(degrees_over), Vec3(1, 0, 0)); };
    // One mesh, with the lamp between its two sheets, both of which face away.
    Mesh pair = make_quad();
    for (Vertex& vertex : pair.vertices) vertex.position.z = 2;
    const auto count = static_cast<std::uint32_t>(pair.vertices.size());
    for (const Vertex& vertex : make_quad().vertices)
        pair.vertices.emplace_back(vertex).position = {-vertex.position.x, vertex.position.y, -2};
    for (const std::uint32_t index : make_quad().indices) pair.indices.push_back(count + index);
    pair.bounds = {{-0.5f, -0.5f, -2}, {0.5f, 0.5f, 2}};

    for (const std::optional<Angle> cone : {std::optional<Angle>(), {degrees(100)}}) {
        draw::Frame frame = furnace_frame({0, 1.5f, 4}, {0, 0, 0}, {0, 0, 0});
        frame.lights = {{{.intensity = 10}, lamp, {0, -1, 0}}};
        frame.lights[0].light.cone = cone;
        const auto below = [&](std::vector<draw::MeshDraw> meshes) {
            frame.meshes = std::move(meshes);
            frame.meshes.push_back(floor_of(20));
            return pixel_at(studio.shoot(frame, {32, 32}), frame, Vec3(0)).r;
        };
        const int lit = below({});
        EXPECT_GT(lit, 150);
        for (const float turn : {90.0f, -90.0f, 60.0f})
            EXPECT_EQ(below({shape(make_quad(), {}, {0, 2.5f, 0}, Vec3(1), lying(turn))}), 0) << turn;
        EXPECT_EQ(below({shape(pair, {}, lamp, Vec3(1), lying(90))}), 0);
        EXPECT_EQ(below({shape(make_sphere(), {}, lamp, Vec3(0.5f))}), lit);
        EXPECT_EQ(below({shape(make_cube(), {}, lamp, {-1, 1, 1})}), lit);
        EXPECT_EQ(below({shape(make_cube(), {}, lamp), shape(make_cube(), {}, {0, 2.5f, 0})}), 0);
    }
}

}  // namespace
}  // namespace chamfer::test
