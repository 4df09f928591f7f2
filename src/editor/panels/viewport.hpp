#pragma once

#include "editor/panels/block_tools.hpp"
#include "render/renderer.hpp"

namespace chamfer::editor {

/// The picture of the scene, the camera that takes it, and the tools that work in it.
class Viewport {
public:
    explicit Viewport(Desk& desk);

    void draw(Desk& desk, const Vec2& corner, const Vec2& size);
    /// Draws a new picture if the last is out of date. True if it did.
    Result<bool> render(Desk& desk, render::Renderer& renderer);

    /// In pixels.
    [[nodiscard]] IVec2 output_size() const;
    /// For a pointer in the window's pixels.
    [[nodiscard]] Vec2 to_output(const Vec2& pixel) const;
    [[nodiscard]] bool is_flying() const { return is_flying_; }
    /// Looks at the whole level, or from the game's own camera.
    void reset_camera(Desk& desk);
    /// The cameras and what is shown, as data for another run.
    [[nodiscard]] Value remembered(const Desk& desk) const;
    void recall(Desk& desk, const Value& about);

    bool game_has_input = false;
    bool shows_game_camera = true;  ///< While playing.
    bool shows_grid = true;
    bool shows_colliders = false;
    BlockTools block_tools;

private:
    [[nodiscard]] bool shows_game(const Desk& desk) const;
    /// Of the frames that the editor's own camera looks at.
    [[nodiscard]] std::optional<Point> own_origin(const Desk& desk) const;
    void refresh(Desk& desk);
    void draw_toolbar(Desk& desk);
    void steer(Desk& desk, bool is_over, bool is_held);
    void frame_selection(Desk& desk);
    void use_tools(Desk& desk, const Pointer& pointer);
    [[nodiscard]] Point point_under(const Desk& desk, const Vec2& pixel) const;
    void prepare_edited(Desk& desk, draw::Frame& frame, IVec2 size) const;

    EntityTools entity_tools_;
    ViewCamera camera_, other_camera_;  // The 3D and the flat one, whichever is in use first.
    View view_;
    bool is_flying_ = false;
    bool is_recalled_ = false;
    float fly_speed_ = 12;
    float faults_height_ = 0;

    draw::Frame frame_;
    std::vector<Outline> outlines_;
    std::uint64_t extracted_revision_ = 0;
    std::optional<Point> extracted_origin_;

    /// What a picture depends on.
    struct Subject {
        std::uint64_t revision = 0;
        ViewCamera camera;
        IVec2 size{0};
        bool shows_game = false, shows_grid = false;

        bool operator==(const Subject&) const = default;
    };
    Subject drawn_;
    bool is_final_ = false;
    double changed_at_ = 0;
};

}  // namespace chamfer::editor
