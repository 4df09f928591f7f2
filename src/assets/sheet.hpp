#pragma once

#include <map>

#include "assets/texture.hpp"

namespace chamfer {

struct FrameAnimation {
    std::vector<int> frames;
    float fps = 10;
    bool loop = true;

    [[nodiscard]] int frame_at(double seconds) const;
    [[nodiscard]] Result<> check() const;

    static constexpr std::string_view doc = "Frames of a sheet, shown in turn.";
    static constexpr auto fields() {
        return std::tuple{Field{"frames", &FrameAnimation::frames, "Their numbers, from 1.", {.required = true}},
                          Field{"fps", &FrameAnimation::fps, "Frames a second.", {.min = 0, .max = 1000}},
                          Field{"loop", &FrameAnimation::loop, "False stays on the last frame."}};
    }
};

struct SheetLayout {
    IVec2 tile{16};
    int margin = 0;
    int spacing = 0;
    std::map<std::string, FrameAnimation> animations;

    /// Columns and rows.
    [[nodiscard]] IVec2 grid(IVec2 image_size) const;
    /// Left, top, width and height of a frame, counted from 1 along the rows.
    [[nodiscard]] Result<Vec4> region(IVec2 image_size, int frame) const;
    [[nodiscard]] Result<int> frame_at(const std::string& animation, double seconds) const;
    [[nodiscard]] Result<> check() const;

    static constexpr std::string_view doc = "How an image is cut into frames, which count from 1 along its rows.";
    static constexpr auto fields() {
        constexpr FieldOptions gap{.min = 0, .max = max_image_side, .unit = "px"};
        return std::tuple{Field{"tile", &SheetLayout::tile, "A frame's width and height.", {.required = true}},
                          Field{"margin", &SheetLayout::margin, "The gap above and left of the first frame.", gap},
                          Field{"spacing", &SheetLayout::spacing, "The gap between frames.", gap},
                          Field{"animations", &SheetLayout::animations, "Runs of frames, by name."}};
    }
};

struct Sheet : Object {
    std::shared_ptr<Texture> image;
    SheetLayout layout;

    [[nodiscard]] int count() const;

    static constexpr std::string_view doc = "An image cut into frames, from draw.sheet.";
    static constexpr auto fields() {
        return std::tuple{Field{"image", &Sheet::image, "The whole picture.", {.read_only = true}},
                          Field{"layout", &Sheet::layout, "How it is cut.", {.read_only = true}},
                          Method{"count", &Sheet::count, "", "How many frames it has."}};
    }
};

}  // namespace chamfer
