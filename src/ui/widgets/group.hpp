#pragma once

#include "ui/context.hpp"

namespace chamfer::ui {

enum class CrossAlign { start, center, end, stretch };
constexpr auto choices(CrossAlign) {
    return std::array{"start", "center", "end", "stretch"};
}

enum class Justify { start, center, end, between };
constexpr auto choices(Justify) {
    return std::array{"start", "center", "end", "between"};
}

struct GroupOptions : WidgetOptions {
    Sides padding;
    Length gap;
    std::optional<CrossAlign> align;
    Justify justify = Justify::start;
    std::optional<std::variant<bool, Color, NineSlice>> background;

    static constexpr std::string_view doc = "How a group lays out its widgets.";
    static constexpr auto fields() {
        using G = GroupOptions;
        return std::tuple_cat(
            WidgetOptions::fields(),
            std::tuple{
                Field{"padding", &G::padding, "Inside its edges: one length, two, or left, top, right, bottom."},
                Field{"gap", &G::gap, "Between its widgets."},
                Field{"align", &G::align, "Across it; by default a column stretches and a row centres."},
                Field{"justify", &G::justify, "Along it, if there is room to spare."},
                Field{"background", &G::background, "A colour, a nine-slice image, or whether it has the theme's."}});
    }
};

struct GridOptions : GroupOptions {
    std::optional<int> columns;

    static constexpr auto fields() {
        return std::tuple_cat(
            GroupOptions::fields(),
            std::tuple{Field{"columns", &GridOptions::columns, "By default as many as fit.", {.min = 1, .max = 1024}}});
    }
};

/// A column, or a row.
class Group : public Widget {
public:
    int axis = 1;  ///< Along which its children follow each other.
    GroupOptions options;
    float usual_padding_ems = 0, usual_gap_ems = 0.375f;

    [[nodiscard]] Vec4 padding() const;
    [[nodiscard]] bool has_background() const;

protected:
    [[nodiscard]] float gap() const { return look->pixels(options.gap).value_or(look->ems(usual_gap_ems)); }
    /// Its children that are not anchored.
    [[nodiscard]] std::vector<Widget*> flow() const;
    /// Paints a colour or an image. Gives true if it is to have the theme's instead.
    [[nodiscard]] bool paint_own_background(const Brush& brush) const;
    virtual void arrange_flow(const Rect& inner);

    float measure_width() override;
    float measure_height(float at_width, bool least) override;
    void arrange() override;
    Result<> paint(const Brush& brush) override;

private:
    [[nodiscard]] CrossAlign alignment() const {
        return options.align.value_or(axis == 1 ? CrossAlign::stretch : CrossAlign::center);
    }
    [[nodiscard]] std::vector<float> widths_in(float room) const;
    [[nodiscard]] std::vector<float> heights_in(float room, std::span<const float> widths) const;
};

/// For widgets that are made of others.
template <class G = Group>
Result<G*> add_group(Context& ui, std::string_view kind, int axis, const GroupOptions& options) {
    G* group = TRY(ui.add<G>(kind, "", options));
    group->axis = axis;
    group->options = options;
    return group;
}

Result<> row(Context& ui, const GroupOptions& options, const Body& body);
Result<> column(Context& ui, const GroupOptions& options, const Body& body);
Result<> grid(Context& ui, const GridOptions& options, const Body& body);
/// Along the group that it is in. By default it takes what is spare.
Result<> space(Context& ui, Length length);
Result<> separator(Context& ui);

}  // namespace chamfer::ui
