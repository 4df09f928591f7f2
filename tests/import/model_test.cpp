#include "import/model.hpp"

#include "anim/rig.hpp"
#include "import/formats.hpp"
#include "reflect/json.hpp"
#include "support/folders.hpp"

namespace chamfer::test {
namespace {

Vec3 point_in(const Value& list) {
    if (const auto* vector = list.get<glm::dvec3>()) return *vector;
    return {list.at(0).number_or(0), list.at(1).number_or(0), list.at(2).number_or(0)};
}

TEST(Models, EveryFileOfTheCorpusGivesItsExpectedValuesAndPose) {
    SKIP_WITHOUT_CORPUS();
    const Value expected = must(read_json(corpus("models/expected.json")));
    ASSERT_GE(expected["cases"].table().size(), 20);
    for (const auto& [name, facts] : expected["cases"].table()) {
        SCOPED_TRACE(name);
        const Path path = corpus("models") / name;
        const Model model = must(importer::read_model(path));
        const Value got = importer::format_of(path)->inspect(model);
        const auto metres = static_cast<float>(facts["unit_scale"].number_or(0));
        const float tolerance =
            glm::distance(point_in(facts["bounds_min"]), point_in(facts["bounds_max"])) * metres * 0.001f;
        const auto expect_at = [&](const Vec3& point, const Value& table, const std::string& key) {
            EXPECT_LT(glm::distance(point, point_in(table[key]) * metres), tolerance)
                << fmt::format("{} is {} {} {}", key, point.x, point.y, point.z);
        };
        for (const char* key : {"triangles", "joints", "textures"})
            EXPECT_EQ(got[key].number(), facts[key].number()) << key;
        for (const char* key : {"bounds_min", "bounds_max"}) expect_at(point_in(got[key]), facts, key);
        ASSERT_EQ(model.clips.size(), facts["clips"].list().size());
        for (std::size_t i = 0; i < model.clips.size(); ++i) {
            EXPECT_EQ(got["clips"].at(i)["name"].text(), facts["clips"].at(i)["name"].text());
            EXPECT_NEAR(got["clips"].at(i)["duration"].number_or(0), facts["clips"].at(i)["duration"].number_or(-1),
                        1e-3);
        }

        const Value& posed = facts["pose"];
        if (posed.is_null()) continue;
        const anim::Rig rig(model.skeleton, model.clips);
        anim::Pose pose;
        anim::sample_clip(*must(rig.clip(posed["clip"].text())), static_cast<float>(posed["time"].number_or(0)), pose);
        std::vector<Mat4> joints(rig.parents.size());
        anim::to_model_space(pose, rig.parents, joints);
        for (const auto& [joint, place] : posed["joints"].table())
            expect_at(joints[must(rig.joint(joint))][3], posed["joints"], joint);
        std::vector<float> weights(rig.skeleton.morphs.size());
        for (int i = 0; i < std::ssize(weights); ++i) weights[i] = pose.morph(i);
        const Bounds box = bounds_of(model.triangles(joints, weights));
        expect_at(box.min, posed, "bounds_min");
        expect_at(box.max, posed, "bounds_max");
    }
}

}  // namespace
}  // namespace chamfer::test
