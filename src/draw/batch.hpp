#pragma once

#include "draw/sprite.hpp"

namespace chamfer::draw {

/// One value for every sprite, or one for each.
using Column = std::optional<std::variant<float, std::vector<float>>>;

struct BatchColumns {
    Column x, y, angle, scale, scale_x, scale_y, frame, red, green, blue, alpha;
    int first = 1;
    std::optional<int> count;

    static constexpr std::string_view doc =
        "Changes to a run of a batch's sprites. Each is a list with an item for each sprite, or one number for all.";
    static constexpr auto fields() {
        using C = BatchColumns;
        return std::tuple{Field{"x", &C::x, "Where the origin lands."},
                          Field{"y", &C::y, "Where the origin lands."},
                          Field{"angle", &C::angle, "In degrees, clockwise about the origin."},
                          Field{"scale", &C::scale, "Along both axes."},
                          Field{"scale_x", &C::scale_x, "Along one axis. Below 0 mirrors it."},
                          Field{"scale_y", &C::scale_y, "Along the other."},
                          Field{"frame", &C::frame, "Of the sheet, from 1; a fraction is dropped."},
                          Field{"red", &C::red, "Multiplies the image."},
                          Field{"green", &C::green, "Multiplies the image."},
                          Field{"blue", &C::blue, "Multiplies the image."},
                          Field{"alpha", &C::alpha, "Its opacity. At 0 it is skipped."},
                          Field{"first", &C::first, "The sprite that the lists start at.", {.min = 1}},
                          Field{"count", &C::count,
                                "How many change; by default the lists' length, or with none, all from `first`."}};
    }
};

struct BatchOptions : Style {
    std::optional<Filter> filter;
    std::shared_ptr<Shader> shader;

    static constexpr std::string_view doc = "How a whole batch is drawn.";
    static constexpr auto fields() {
        return std::tuple_cat(
            Style::fields(), std::tuple{Field{"filter", &BatchOptions::filter, "In place of the image's own."},
                                        Field{"shader", &BatchOptions::shader, "A game's shader to draw it through."}});
    }
};

struct BatchOrigin {
    Vec2 origin{0};
    bool centered = false;

    static constexpr auto fields() {
        return std::tuple{
            Field{"origin", &BatchOrigin::origin, "The pixel of each sprite that lands on its x, y.", {.unit = "px"}},
            Field{"centered", &BatchOrigin::centered, "Counts the origin from the middle, not the top left."}};
    }
};

/// Sprites of one image or sheet, which are kept from frame to frame.
class Batch : public Object {
public:
    Batch() = default;
    Batch(std::shared_ptr<Texture> image, std::optional<SheetLayout> layout, const BatchOrigin& origin)
        : image_(std::move(image)), layout_(std::move(layout)), origin_(origin) {}

    [[nodiscard]] int count() const { return static_cast<int>(sprites_.size()); }
    /// Adds sprites if it has to. An error changes nothing.
    Result<> set(const BatchColumns& columns);
    Result<> resize(int count);
    Result<> draw(Painter& painter, Vec2 offset, const BatchOptions& options) const;
    [[nodiscard]] std::size_t memory_bytes() const override;

    static constexpr std::string_view doc = "Many sprites of one image or sheet, from draw.batch.";
    static constexpr auto fields() {
        return std::tuple{
            Method{"count", &Batch::count, "", "How many sprites it has."},
            Method{"set", &Batch::set, "columns", "Changes a run of sprites, adding those that it lacks."},
            Method{"resize", &Batch::resize, "count", "Drops the last sprites, or adds plain ones at 0, 0."}};
    }

private:
    struct Sprite {
        Vec2 position{0};
        Vec2 along{1, 0};  ///< Where its x axis points.
        Vec2 scale{1};
        Color color;
        int frame = 1;
    };

    [[nodiscard]] Result<> check_frames(const Column& frames) const;

    std::shared_ptr<Texture> image_;
    std::optional<SheetLayout> layout_;
    BatchOrigin origin_;
    std::vector<Sprite> sprites_;
};

}  // namespace chamfer::draw
