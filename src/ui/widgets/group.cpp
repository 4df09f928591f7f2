#include "ui/widgets/group.hpp"

namespace chamfer::ui {
namespace {

float sum_of(std::span<const float> lengths, float gap) {
    return std::accumulate(lengths.begin(), lengths.end(),
                           gap * std::max(static_cast<float>(lengths.size()) - 1, 0.0f));
}

/// Shares what is spare equally among those that fill, or takes what is lacking from those that can give it.
void fit(std::span<float> lengths, std::span<const float> least, const std::vector<bool>& fills, float spare) {
    float fillers = 0, slack = 0, filled = spare;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        slack += lengths[i] - least[i];
        fillers += fills[i] ? 1 : 0;
        filled += fills[i] ? lengths[i] : 0;
    }
    bool can_be_equal = true;
    for (std::size_t i = 0; i < lengths.size(); ++i) can_be_equal &= !fills[i] || lengths[i] <= filled / fillers;
    for (std::size_t i = 0; i < lengths.size(); ++i) {
        if (spare > 0 && fills[i]) {
            const float share = std::floor((can_be_equal ? filled : spare) / fillers--);
            lengths[i] = can_be_equal ? share : lengths[i] + share;
            filled -= share;
            if (!can_be_equal) spare -= share;
        } else if (spare < 0 && slack > 0) {
            lengths[i] = std::floor(lengths[i] - (lengths[i] - least[i]) * std::min(-spare / slack, 1.0f));
        }
    }
}

/// The last resort of a row: those that fill share what the others leave, and if that is nothing, all shrink.
void crowd(std::span<float> lengths, const std::vector<bool>& fills, float room) {
    float left = room;
    for (std::size_t i = 0; i < lengths.size(); ++i) left -= fills[i] ? 0 : lengths[i];
    const float share = room / sum_of(lengths, 0), fillers = static_cast<float>(std::ranges::count(fills, true));
    for (std::size_t i = 0; i < lengths.size(); ++i)
        if (left <= 0 || fills[i]) lengths[i] = std::floor(left > 0 ? left / fillers : lengths[i] * share);
}

class Grid final : public Group {
public:
    std::optional<int> columns;

protected:
    float measure_width() override {
        constexpr int usual_columns = 6;
        const auto count = static_cast<float>(columns.value_or(std::clamp<int>(flow().size(), 1, usual_columns)));
        return count * (widest() + gap()) - gap() + padding().x + padding().z;
    }

    float measure_height(float at_width, bool /*least*/) override {
        return sum_of(cells_in(at_width - padding().x - padding().z).heights, gap()) + padding().y + padding().w;
    }

    void arrange_flow(const Rect& inner) override {
        const Cells cells = cells_in(inner.size().x);
        const float spare = inner.size().x - (static_cast<float>(cells.columns) * (cells.width + gap()) - gap());
        const bool spreads = options.justify == Justify::between;
        const float step =
            cells.width + gap() + (spreads ? spare / std::max(static_cast<float>(cells.columns) - 1, 1.0f) : 0);
        const float left = inner.min.x + (spreads ? 0 : spare * static_cast<float>(options.justify) / 2);
        const CrossAlign align = options.align.value_or(CrossAlign::stretch);
        float y = inner.min.y;
        for (const auto [index, child] : std::views::enumerate(flow())) {
            const float height = cells.heights[index / cells.columns];
            const bool stretches = align == CrossAlign::stretch && child->stretches && !child->fixed(1);
            const float width = width_in(*child, cells.width);
            const Vec2 size(width, stretches ? height : child->height(width));
            const float share = align == CrossAlign::stretch ? 0.5f : static_cast<float>(align) / 2;
            const Vec2 corner(left + static_cast<float>(index % cells.columns) * step, y);
            child->put(Rect::sized(glm::round(corner + (Vec2(cells.width, height) - size) * share), size));
            if ((index + 1) % cells.columns == 0) y += height + gap();
        }
    }

private:
    struct Cells {
        int columns = 1;
        float width = 0;
        std::vector<float> heights;
    };

    [[nodiscard]] float widest() const {
        float width = 0;
        for (Widget* child : flow()) width = std::max(width, child->width());
        return width;
    }

    [[nodiscard]] float width_in(Widget& child, float cell) const {
        const bool stretches = child.stretches && options.align.value_or(CrossAlign::stretch) == CrossAlign::stretch;
        return std::min(child.fixed(0, cell).value_or(stretches ? cell : child.width()), cell);
    }

    [[nodiscard]] Cells cells_in(float room) const {
        const std::vector<Widget*> items = flow();
        const float natural = widest();
        Cells cells{columns.value_or(
            static_cast<int>(std::clamp((room + gap()) / std::max(natural + gap(), 1.0f), 1.0f, 1024.0f)))};
        cells.width = std::max(std::floor((room + gap()) / static_cast<float>(cells.columns) - gap()), 0.0f);
        if (std::ranges::none_of(items, [](const Widget* one) { return one->stretches && !one->fixed(0); }))
            cells.width = std::min(cells.width, natural);
        for (const auto [index, child] : std::views::enumerate(items)) {
            if (index % cells.columns == 0) cells.heights.push_back(0);
            cells.heights.back() = std::max(cells.heights.back(), child->height(width_in(*child, cells.width)));
        }
        return cells;
    }
};

class Gap final : public Widget {
public:
    bool has_line = false;

    [[nodiscard]] int axis() const {
        const auto* group = dynamic_cast<const Group*>(parent);
        return group != nullptr ? group->axis : 1;
    }

protected:
    float measure_width() override { return has_line ? 2 * look->unit() + 1 : 0; }
    float measure_height(float /*at_width*/, bool /*least*/) override { return measure_width(); }

    Result<> paint(const Brush& brush) override {
        Rect line = box;
        line.min[axis()] = std::floor(box.centre()[axis()]);
        line.max[axis()] = line.min[axis()] + 1;
        if (has_line) brush.fill(line, look->border);
        return {};
    }
};

}  // namespace

bool Group::has_background() const {
    return options.background && (options.background->index() != 0 || std::get<bool>(*options.background));
}

Vec4 Group::padding() const {
    return look->pixels(options.padding, look->ems(usual_padding_ems));
}

std::vector<Widget*> Group::flow() const {
    std::vector<Widget*> items;
    for (const auto& child : children)
        if (!child->place.anchor) items.push_back(child.get());
    return items;
}

float Group::measure_width() {
    std::vector<float> widths;
    float widest = 0, widest_filler = 0, fillers = 0;
    for (Widget* child : flow()) {
        // Those that fill get equal shares, so each needs what the widest does.
        const bool shares = child->place.width.fills() && child->width() > 0;
        widths.push_back(shares ? 0 : child->width());
        widest = std::max(widest, child->width());
        widest_filler = std::max(widest_filler, shares ? child->width() : 0);
        fillers += shares ? 1 : 0;
    }
    return (axis == 0 ? sum_of(widths, gap()) + fillers * widest_filler : widest) + padding().x + padding().z;
}

std::vector<float> Group::widths_in(float room) const {
    std::vector<float> widths, least;
    std::vector<bool> fills;
    room = std::max(room, 0.0f);
    const std::vector<Widget*> items = flow();
    const float shared = axis == 0 ? std::max(room - gap() * (static_cast<float>(items.size()) - 1), 0.0f) : room;
    for (Widget* child : items) {
        const std::optional<float> given = child->fixed(0, shared);
        fills.push_back(child->place.width.fills());
        if (axis == 1) {
            const bool stretches = fills.back() || (alignment() == CrossAlign::stretch && child->stretches);
            widths.push_back(std::min(given.value_or(stretches ? room : child->width()), room));
            continue;
        }
        least.push_back(given.value_or(std::min(child->width(), look->ems(fills.back() ? 5 : 2))));
        widths.push_back(given || fills.back() ? least.back() : child->width());
    }
    if (axis == 1) return widths;
    fit(widths, least, fills, room - sum_of(widths, gap()));
    if (sum_of(widths, 0) > shared + 0.5f) crowd(widths, fills, shared);
    return widths;
}

std::vector<float> Group::heights_in(float room, std::span<const float> widths) const {
    std::vector<float> heights, least;
    std::vector<bool> fills;
    const float shared = axis == 1 ? std::max(room - gap() * (static_cast<float>(widths.size()) - 1), 0.0f) : room;
    for (const auto [child, width] : std::views::zip(flow(), widths)) {
        const std::optional<float> given = child->fixed(1, shared);
        fills.push_back(child->place.height.fills());
        if (axis == 0) {
            const bool stretches = fills.back() || (alignment() == CrossAlign::stretch && child->stretches);
            heights.push_back(given.value_or(
                stretches ? room : std::max(std::min(child->height(width), room), child->height(width, true))));
            continue;
        }
        least.push_back(given.value_or(child->height(width, true)));
        heights.push_back(given || fills.back() ? least.back() : child->height(width));
    }
    if (axis == 1) fit(heights, least, fills, room - sum_of(heights, gap()));
    return heights;
}

float Group::measure_height(float at_width, bool least) {
    std::vector<float> heights;
    for (const auto [child, width] : std::views::zip(flow(), widths_in(at_width - padding().x - padding().z)))
        heights.push_back(child->height(width, least));
    const float content = axis == 1 || heights.empty() ? sum_of(heights, gap()) : std::ranges::max(heights);
    return content + padding().y + padding().w;
}

void Group::arrange() {
    const Rect inner = inset(box, padding());
    arrange_flow(inner);
    for (const auto& child : children)
        if (child->place.anchor) child->pin(inner);
}

void Group::arrange_flow(const Rect& inner) {
    const std::vector<float> widths = widths_in(inner.size().x), heights = heights_in(inner.size().y, widths);
    const float spare = std::max(inner.size()[axis] - sum_of(axis == 0 ? widths : heights, gap()), 0.0f);
    const bool spreads = options.justify == Justify::between;
    const float step = gap() + (spreads ? spare / std::max(static_cast<float>(widths.size()) - 1, 1.0f) : 0);
    const float share = alignment() == CrossAlign::stretch ? 0 : static_cast<float>(alignment()) / 2;
    float along = spreads ? 0 : spare * static_cast<float>(options.justify) / 2;
    for (const auto [child, width, height] : std::views::zip(flow(), widths, heights)) {
        const Vec2 size(width, height);
        Vec2 offset = (inner.size() - size) * share;
        offset[axis] = std::exchange(along, along + size[axis] + step);
        child->put(Rect::sized(inner.min + glm::round(offset), size));
    }
}

bool Group::paint_own_background(const Brush& brush) const {
    if (!has_background()) return false;
    if (const auto* color = std::get_if<Color>(&*options.background)) brush.fill(box, *color, look->corner());
    if (const auto* frame = std::get_if<NineSlice>(&*options.background)) brush.nine_slice(*frame, box);
    return options.background->index() == 0;
}

Result<> Group::paint(const Brush& brush) {
    if (paint_own_background(brush)) brush.well(box, look->images.field);
    return {};
}

namespace {

Result<> fill_group(Context& ui, Group& group, const Body& body) {
    if (group.has_background()) group.usual_padding_ems = 0.5f;
    return ui.fill(group, body, group.place.id.empty() ? std::nullopt : std::optional(group.id));
}

}  // namespace

Result<> row(Context& ui, const GroupOptions& options, const Body& body) {
    return fill_group(ui, *TRY(add_group(ui, "row", 0, options)), body);
}

Result<> column(Context& ui, const GroupOptions& options, const Body& body) {
    return fill_group(ui, *TRY(add_group(ui, "column", 1, options)), body);
}

Result<> grid(Context& ui, const GridOptions& options, const Body& body) {
    Grid* made = TRY(add_group<Grid>(ui, "grid", 0, options));
    made->columns = options.columns;
    made->usual_gap_ems = 0.25f;
    return fill_group(ui, *made, body);
}

Result<> space(Context& ui, Length length) {
    Gap* gap = TRY(ui.add<Gap>("space", "", {}));
    (gap->axis() == 0 ? gap->place.width : gap->place.height) = length.is_automatic() ? Length::fill() : length;
    return {};
}

Result<> separator(Context& ui) {
    Gap* gap = TRY(ui.add<Gap>("separator", "", {}));
    gap->has_line = true;
    (gap->axis() == 0 ? gap->place.height : gap->place.width) = Length::fill();
    return {};
}

}  // namespace chamfer::ui
