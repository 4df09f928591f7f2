#include <random>

#include "anim/feet.hpp"
#include "anim/rigs.hpp"

namespace chamfer::test {
namespace {

struct Poses : testing::Test {
    std::mt19937 random{7};
    Skeleton skeleton = chain(19);
    Pose rest = rest_pose(skeleton);

    float number() { return std::uniform_real_distribution(-1.0f, 1.0f)(random); }
    Vec3 vector() { return {number(), number(), number()}; }
    Pose any_pose(float turn) {
        Pose pose = rest;
        for (int i = 0; i < 19; ++i)
            pose.set_joint(i,
                           {vector(), Quat(vector() * turn) * (number() < 0 ? -1.0f : 1.0f), vector() * 0.2f + 1.0f});
        return pose;
    }
};

TEST_F(Poses, BlendAsIfFoldedInOneAtATimeWithWeightsForEachJoint) {
    std::vector<Pose> poses;
    std::vector<std::vector<float>> weights(5, std::vector<float>(19));
    std::vector<Mask> masks;
    for (std::vector<float>& each : weights) {
        for (int joint = 1; joint < 19; ++joint) each[joint] = std::abs(number());
        poses.push_back(any_pose(0.4f));
        masks.push_back(make_mask(skeleton, each));
    }
    std::vector<WeightedPose> inputs(5);
    for (int i = 0; i < 5; ++i) inputs[i] = {&poses[i], i + 1.0f, masks[i]};
    Pose blended;
    blend(inputs, rest, blended);

    for (int joint = 0; joint < 19; ++joint) {
        JointPose folded = rest.joint(joint);
        float total = 0;
        for (int i = 0; i < 5 && joint > 0; ++i) {
            const JointPose next = poses[i].joint(joint);
            const float weight = weights[i][joint] * inputs[i].weight, t = weight / (total += weight);
            const Quat near = glm::dot(folded.rotation, next.rotation) < 0 ? -next.rotation : next.rotation;
            folded = {glm::mix(folded.position, next.position, t), glm::normalize(glm::lerp(folded.rotation, near, t)),
                      glm::mix(folded.scale, next.scale, t)};
        }
        EXPECT_LT(glm::distance(blended.joint(joint).position, folded.position), 1e-5);
        EXPECT_LT(glm::distance(blended.joint(joint).scale, folded.scale), 1e-5);
        EXPECT_LT(degrees_between(blended.joint(joint).rotation, folded.rotation), 0.5);
    }
}

TEST_F(Poses, ReachModelSpaceAsProductsOfMatrices) {
    std::vector<int> parents(19);
    for (int i = 0; i < 19; ++i) parents[i] = static_cast<int>(random() % (i + 1)) - 1;
    const Pose pose = any_pose(3);
    std::vector<Mat4> matrices(19);
    to_model_space(pose, parents, matrices);
    for (int joint = 0; joint < 19; ++joint) {
        Mat4 expected(1);
        for (int i = joint; i >= 0; i = parents[i]) expected = pose.joint(i).matrix() * expected;
        for (int column = 0; column < 4; ++column)
            EXPECT_LT(glm::distance(matrices[joint][column], expected[column]), 1e-4);
    }
}

TEST_F(Poses, ADifferenceAddedToItsReferenceGivesTheLayer) {
    const Pose reference = any_pose(2), layer = any_pose(2);
    Pose pose = reference;
    add_difference(pose, {&layer}, reference);
    for (int joint = 0; joint < 19; ++joint) {
        EXPECT_LT(degrees_between(pose.joint(joint).rotation, layer.joint(joint).rotation), 0.01);
        EXPECT_LT(glm::distance(pose.joint(joint).position, layer.joint(joint).position), 1e-5);
        EXPECT_LT(glm::distance(pose.joint(joint).scale, layer.joint(joint).scale), 1e-5);
    }
}

TEST(Track, FollowsStepLinearAndCubicKeys) {
    Track track{.times = {1, 3}, .values = {Vec4(2), Vec4(6)}};
    EXPECT_EQ(track.at(0).x, 2);
    EXPECT_EQ(track.at(1.5f).x, 3);
    EXPECT_EQ(track.at(9).x, 6);
    track.interpolation = Interpolation::step;
    EXPECT_EQ(track.at(2.99f).x, 2);
    // The values and slopes of t cubed.
    track = {.interpolation = Interpolation::cubic,
             .times = {1, 3},
             .values = {{}, Vec4(1), Vec4(3), Vec4(27), Vec4(27), {}}};
    EXPECT_NEAR(track.at(1.5f).x, 1.5 * 1.5 * 1.5, 1e-5);
}

TEST_F(Poses, ABakedClipFollowsItsTracks) {
    skeleton.morphs = {{"a", 3}, {"b", 3, 0.5f}, {"c", 7}};
    Clip clip{.duration = 2};
    for (int joint = 0; joint < 18; ++joint) {
        Track& track = clip.tracks.emplace_back(joint, Channel(joint % 3), 0, Interpolation(joint / 3 % 3));
        for (int key = 0; key < 4; ++key) {
            track.times.push_back(key * 0.6f + number() * 0.2f);
            const Vec4 value =
                joint % 3 == 1 ? to_vec4(Quat(vector() * (joint / 3 % 3 == 2 ? 1.0f : 3.0f))) : Vec4(vector(), 0);
            if (track.interpolation == Interpolation::cubic)
                track.values.insert(track.values.end(), {value * number(), value, value * number()});
            else
                track.values.push_back(value);
        }
    }
    clip.tracks.push_back({.joint = 7, .channel = Channel::morph, .times = {0, 2}, .values = {Vec4(0), Vec4(1)}});
    const BakedClip baked = bake_clip(clip, skeleton);
    Pose pose;
    for (int i = 0; i <= 200; ++i) {
        const float time = i / 100.0f;
        sample_clip(baked, time, pose);
        for (int joint = 0; joint < 18; ++joint) {
            const Vec4 expected = clip.tracks[joint].at(time);
            const JointPose got = pose.joint(joint);
            if (joint % 3 == 1)
                ASSERT_LT(degrees_between(got.rotation, to_quat(expected)), 0.1) << joint;
            else
                ASSERT_LT(glm::distance(joint % 3 == 0 ? got.position : got.scale, Vec3(expected)), 2e-3) << joint;
            ASSERT_LT(glm::distance(sample_joint(baked, time, joint).position, got.position), 1e-5);
        }
        ASSERT_EQ(pose.joint(18).position, Vec3(0, 1, 0));
        ASSERT_EQ(pose.morph(1), 0.5f);
        ASSERT_NEAR(pose.morph(2), time / 2, 1e-5);
    }
}

TEST(Clips, FindTheirJointsInAnotherSkeletonByName) {
    const Skeleton source{{{"rig:Hips"}, {"Tail", 0}}}, target{{{"Root"}, {"other:Hips", 0}}};
    Clip clip = slide("", 0, 1);
    clip.tracks.push_back(slide("", 0, 1, 1, 1).tracks[0]);
    std::vector<std::string> unmatched;
    const Clip rebound = rebind_clip(clip, source, target, unmatched);
    ASSERT_EQ(rebound.tracks.size(), 1);
    EXPECT_EQ(rebound.tracks[0].joint, 1);
    EXPECT_EQ(unmatched, std::vector<std::string>{"Tail"});
}

TEST(Feet, ReachTheirGroundWithoutStretchingAndLieOnTheSlope) {
    Skeleton skeleton{{{"hips", -1, {.position = {0, 1, 0}, .scale = Vec3(0.01f)}}}};
    for (const float x : {-10.0f, 10.0f}) {
        const int hip = static_cast<int>(skeleton.joints.size());
        skeleton.joints.insert(skeleton.joints.end(),
                               {{"", 0, {{x, 0, 0}}}, {"", hip, {{0, -45, 0}}}, {"", hip + 1, {{0, -45, 0}}}});
    }
    const Rig rig(skeleton, {});
    Pose pose = rig.rest;
    std::vector<Mat4> matrices = skeleton.rest_matrices();
    const Vec3 slope = glm::normalize(Vec3(0, 2, 1));
    place_feet(rig, std::array{Footing{3, -0.2f, {0, 1, 0}, 0.1f}, Footing{6, 0.15f, slope, 0.1f}}, pose, matrices);
    EXPECT_LT(glm::distance(Vec3(matrices[3][3]), Vec3(-0.1f, -0.1f, 0)), 1e-3);
    EXPECT_LT(glm::distance(Vec3(matrices[6][3]), Vec3(0.1f, 0.25f, 0)), 1e-3);
    EXPECT_NEAR(glm::distance(matrices[5][3], matrices[6][3]), 0.45, 1e-4);
    EXPECT_GT(matrices[5][3].z, 0.2);
    EXPECT_LT(glm::distance(glm::normalize(Vec3(matrices[6][1])), slope), 1e-3);

    pose = rig.rest;
    matrices = skeleton.rest_matrices();
    place_feet(rig, std::array{Footing{.ankle = 3, .height = -0.2f, .ankle_height = -0.1f}}, pose, matrices);
    EXPECT_EQ(matrices[0][3].y, 1) << "a lifted foot does not pull the hips down";
}

}  // namespace
}  // namespace chamfer::test
