#include <benchmark/benchmark.h>

#include "anim/mixer.hpp"
#include "core/jobs.hpp"

namespace chamfer {
namespace {

constexpr int characters = 1000;
constexpr int joint_count = 67;

/// As exporters write them: a key for every joint 30 times a second. Every joint turns and moves.
Clip swaying(std::string name, int frames) {
    Clip clip{std::move(name), frames / 30.0f};
    for (int joint = 0; joint < joint_count; ++joint) {
        Track turn{joint, Channel::rotation}, move{joint, Channel::position};
        for (int frame = 0; frame <= frames; ++frame) {
            const float swing = std::sin(2 * pi * frame / frames + joint);
            turn.times.push_back(frame / 30.0f);
            turn.values.push_back(to_vec4(glm::angleAxis(swing * 0.6f, glm::normalize(Vec3(1, joint % 3, joint % 5)))));
            move.values.emplace_back(0, 0.1f + 0.01f * swing, 0, 0);
        }
        move.times = turn.times;
        clip.tracks.insert(clip.tracks.end(), {turn, move});
    }
    return clip;
}

/// Each step, every character advances, samples its clips, blends them and goes to model space.
void animate(benchmark::State& state, const anim::MotionSettings& settings, int threads) {
    Skeleton skeleton;
    for (int i = 0; i < joint_count; ++i) skeleton.joints.push_back({.parent = i % 4 == 0 ? i / 2 - 1 : i - 1});
    const auto rig = std::make_shared<anim::Rig>(skeleton, std::array{swaying("walk", 40), swaying("run", 24)});
    const anim::Signals signals{{"speed", 0.4f}};
    struct Actor {
        anim::Mixer mixer;
        anim::Pose pose;
        std::vector<Mat4> joints;
    };
    std::vector<Actor> actors(characters, {anim::Mixer(rig), rig->rest, std::vector<Mat4>(joint_count)});
    const auto motion = anim::bind_motion(settings, *rig).value();
    for (int i = 0; i < characters; ++i) {
        actors[i].mixer.play(motion, 0);
        actors[i].mixer.advance(i * 0.37f, signals);
    }
    Jobs jobs(threads);
    constexpr int batch = 40;
    for ([[maybe_unused]] auto step : state) {
        jobs.parallel_for(characters / batch, [&](std::size_t index) {
            anim::Workspace workspace;
            for (Actor& actor : std::span(actors).subspan(index * batch, batch)) {
                actor.mixer.advance(step_seconds, signals);
                actor.mixer.evaluate(workspace, actor.pose);
                anim::to_model_space(actor.pose, rig->parents, actor.joints);
            }
        });
    }
    state.counters["joint"] = {characters * joint_count,
                               benchmark::Counter::kIsIterationInvariantRate | benchmark::Counter::kInvert};
}

const anim::MotionSettings blended{.blend = {{"walk", 0}, {"run", 1}}, .x = "speed"};

BENCHMARK_CAPTURE(animate, one, {.clip = "walk"}, 1)->Name("animation/one_clip");
BENCHMARK_CAPTURE(animate, two, blended, 1)->Name("animation/two_clips");
BENCHMARK_CAPTURE(animate, all, blended, 0)->Name("animation/two_clips_all_cores")->UseRealTime();

}  // namespace
}  // namespace chamfer
