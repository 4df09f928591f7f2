#include "render/scene/temporal.hpp"
#include "render/shaders.hpp"

namespace chamfer::render {
namespace {

constexpr unsigned jitter_period = 8, frames_to_settle = 3 * jitter_period;

/// Halton's points for the bases 2 and 3, moved so that their mean is the pixel's middle.
Vec2 jitter_of(unsigned frame) {
    constexpr std::array<float, jitter_period> eighths{4, 2, 6, 1, 5, 3, 7, 0}, ninths{3, 6, 1, 4, 7, 2, 5, 8};
    return {(eighths[frame % jitter_period] - 3.5f) / 8, (ninths[frame % jitter_period] - 4.5f) / 8};
}

}  // namespace

void Temporal::prepare(gpu::Device& device) {
    for (const std::string_view shader : {"post/temporal.comp", "post/sharpen.comp"})
        device.prepare(built_in(shader), 0);
}

void Temporal::start(const draw::Frame& frame, bool is_cut, View& view) {
    const bool goes_on = histories_[0] && histories_[0].size() == view.size;
    if (!goes_on)
        for (gpu::Image& history : histories_) history = gpu::Image(device_, computed_image(view.size));
    earlier_ = std::exchange(now_, {frame.camera->position, view.clip, frame.seconds});
    if (!goes_on || is_cut) earlier_.reset();
    jitter_px_ = jitter_of(++frames_);
    view.clip = shifted(view.clip);
    view.counts_veils = true;
}

void Temporal::forget() {
    histories_ = {};
    poses_ = {};
}

Mat4 Temporal::shifted(const Mat4& clip) const {
    Mat4 shift(1);
    shift[3] = Vec4(2.0f * jitter_px_ / Vec2(histories_[0].size()), 0, 1);
    return shift * clip;
}

float Temporal::turn() const {
    return static_cast<float>(frames_ * 5 % jitter_period) / jitter_period * (17.0f / 16);
}

bool Temporal::is_settled() const {
    return !histories_[0] || calm_frames_ >= frames_to_settle;
}

ImageId Temporal::add_model_motion(const Stage& stage, const draw::Frame& frame, const View& view, MeshPass& meshes) {
    if (!earlier_ || !meshes.prepare_motion(frame, view, poses_)) return {};
    const ImageId motion = stage.graph.create(view.size, gpu::rgba16f);
    stage.graph.add({.name = "motion",
                     .reads = {{stage.depth, gpu::nearest}},
                     .needs = stage.needs,
                     .color = motion,
                     .clear = Vec4(0),
                     .record = [stage, view, &meshes, clip = shifted(earlier_->clip)](gpu::Commands&) {
                         stage.bind();
                         meshes.draw_motion(view, clip);
                     }});
    return motion;
}

ImageId Temporal::add(const Stage& stage, const draw::Frame& frame, const View& view, MeshPass& meshes, ImageId picture,
                      ImageId opaque, bool is_changing) {
    FrameGraph& graph = stage.graph;
    const ImageId motion = add_model_motion(stage, frame, view, meshes);
    poses_.remember(frame);
    const Moment& before = earlier_ ? *earlier_ : now_;
    const bool is_calm = earlier_ && !is_changing && before.eye == now_.eye && before.clip == now_.clip &&
                         before.seconds == now_.seconds;
    calm_frames_ = is_calm ? std::min(calm_frames_ + 1, frames_to_settle) : 0;

    // Both are measured from their own eye, so that nothing depends on how far that is from the origin.
    glm::dmat4 step(1);
    step[3] = glm::dvec4(now_.eye - before.eye, 1);
    const struct {
        Mat4 earlier_from_clip;
        Vec2 jitter_px;
        float has_history, has_models;
    } constants{glm::dmat4(before.clip) * step * glm::inverse(glm::dmat4(now_.clip)), jitter_px_,
                earlier_ ? 1.0f : 0.0f, motion ? 1.0f : 0.0f};
    const ImageId mixed = graph.add_compute({.name = "temporal",
                                             .shader = "post/temporal.comp",
                                             .reads = {{picture, gpu::nearest},
                                                       {graph.borrow(histories_[(frames_ + 1) % 2])},
                                                       {stage.depth, gpu::nearest},
                                                       {opaque, gpu::nearest},
                                                       {motion ? motion : opaque, gpu::nearest}},
                                             .writes = graph.borrow(histories_[frames_ % 2])},
                                            constants);
    return graph.add_compute({.name = "temporal",
                              .shader = "post/sharpen.comp",
                              .reads = {{mixed, gpu::nearest}},
                              .writes = graph.create_computed(view.size)});
}

}  // namespace chamfer::render
