#pragma once

#include "render/scene/mesh_pass.hpp"
#include "render/scene/stage.hpp"

namespace chamfer::render {

/// Temporal anti-aliasing: each frame is shifted by a part of a pixel, and mixed with those before it.
class Temporal {
public:
    explicit Temporal(gpu::Device& device) : device_(device) {}

    static void prepare(gpu::Device& device);
    /// Starts a frame, and shifts its view.
    void start(const draw::Frame& frame, bool is_cut, View& view);
    /// For a frame that is drawn without.
    void forget();
    [[nodiscard]] float turn() const;
    /// Those of the frame before.
    [[nodiscard]] double earlier_seconds() const { return earlier_ ? earlier_->seconds : now_.seconds; }

    /// `opaque` holds the marks of what is solid. `is_changing` says that more than the view and the models is.
    ImageId add(const Stage& stage, const draw::Frame& frame, const View& view, MeshPass& meshes, ImageId picture,
                ImageId opaque, bool is_changing);
    /// Whether nothing has moved for as long as it takes to smooth the picture.
    [[nodiscard]] bool is_settled() const;

private:
    struct Moment {
        Point eye{0};
        Mat4 clip{1};  ///< Not shifted.
        double seconds = 0;
    };
    ImageId add_model_motion(const Stage& stage, const draw::Frame& frame, const View& view, MeshPass& meshes);
    [[nodiscard]] Mat4 shifted(const Mat4& clip) const;

    gpu::Device& device_;
    std::array<gpu::Image, 2> histories_;
    Moment now_;
    std::optional<Moment> earlier_;  ///< If the history is of any use.
    EarlierPoses poses_;
    Vec2 jitter_px_{0};
    unsigned frames_ = 0, calm_frames_ = 0;
};

}  // namespace chamfer::render
