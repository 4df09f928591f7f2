#include "ui/widgets/list.hpp"

#include "ui/widgets/scroll.hpp"

namespace chamfer::ui {
namespace {

class ListRow final : public Group {
public:
    int number = 0;
    bool is_selected = false;

protected:
    Result<> paint(const Brush& brush) override {
        if (is_selected || is_lit)
            brush.fill(box, is_selected ? with_alpha(look->accent, 0.22f) : look->row, look->corner());
        if (is_lit && takes_focus) brush.outline(box, with_alpha(look->accent, is_selected ? 1 : 0.6f), look->corner());
        return {};
    }
};

class List final : public Scroller {
public:
    ListOptions given;
    int revealed = 0;  ///< A row to scroll to.

    [[nodiscard]] float margin() const { return given.background ? 2 * look->unit() : 0; }
    [[nodiscard]] float spacing() const { return given.selected ? 0 : look->unit(); }
    [[nodiscard]] float step() const {
        return std::max(look->pixels(given.row_height).value_or(look->row_height()), 4.0f) + spacing();
    }
    [[nodiscard]] double height_of(int rows) const {
        return static_cast<double>(rows) * step() - spacing() + 2 * margin();
    }

protected:
    float measure_width() override { return look->ems(16); }

    float measure_height(float /*at_width*/, bool least) override {
        return static_cast<float>(height_of(least ? std::min(given.rows, 2) : given.rows));
    }

    void arrange() override {
        if (const double top = static_cast<double>(revealed - 1) * step(); revealed > 0)
            scrolling->offset = std::min(std::max(scrolling->offset, top + height_of(1) - box.size().y), top);
        settle_scrolling(height_of(given.count), given.follow && revealed == 0);
        const float right = box.max.x - (scrolling->most() > 0 ? bar_width() : margin());
        takes_focus = scrolling->most() > 0 && !given.follow;
        for (const auto& child : children) {
            auto* row = dynamic_cast<ListRow*>(child.get());
            if (row == nullptr) continue;
            const double down = static_cast<double>(row->number - 1) * step() - std::round(scrolling->offset);
            const float top = box.min.y + margin() + static_cast<float>(down);
            row->put({{box.min.x + margin(), top}, {std::max(right, box.min.x + margin()), top + step() - spacing()}});
            row->each([&](const Widget& one) { takes_focus &= !one.takes_focus; });
        }
    }

    Result<> paint(const Brush& brush) override {
        if (given.background) brush.well(box, look->images.field);
        return {};
    }
};

struct ListMemory {
    int selected = -1;
};

}  // namespace

Result<ListOutcome> list(Context& ui, const ListOptions& options, const std::function<Result<>(int)>& add_row) {
    List* made = TRY(ui.add<List>("list", "", options));
    made->given = options;
    made->is_list = true;
    made->scrolling = ui.memory<Scrolling>(made->id);
    const Scrolling& scrolling = *made->scrolling;
    const std::shared_ptr<ListMemory> memory = ui.memory<ListMemory>(made->id);
    const bool is_new = memory->selected < 0;
    ListOutcome outcome{std::min(options.selected.value_or(0), options.count)};
    if (outcome.selected != memory->selected) made->revealed = outcome.selected;
    // First, so that the rows follow a drag at once.
    TRY(made->add_bar(ui));

    // Its height is known only after its rows are, so where it is going to jump, a screen's worth each way is declared.
    const double step = made->step(), extent = made->height_of(options.count);
    const double view = is_new ? ui.painter.canvas.size.y : scrolling.view;
    const bool is_at_end = options.follow && scrolling.offset >= scrolling.most() - 1;
    const double top = made->revealed > 0
                           ? (made->revealed - 1) * step - view
                           : std::min(is_at_end ? extent : scrolling.offset, std::max(extent - view, 0.0));
    const double bottom = top + (made->revealed > 0 ? 2 : 1) * view;
    const int first = static_cast<int>(std::max(top / step - 1, 0.0)) + 1;
    const int last = static_cast<int>(std::min<double>(bottom / step + 2, options.count));
    GroupOptions row_options;
    if (options.selected) row_options.padding.lengths = {Length::ems(0.5f), Length(), Length::ems(0.5f), Length()};
    std::vector<ListRow*> rows;
    for (int number = first; number <= last; ++number) {
        row_options.focus = options.focus && is_new && number == std::max(outcome.selected, 1);
        TRY(ui.fill(
            *made,
            [&]() -> Result<> {
                ListRow* row = rows.emplace_back(TRY(add_group<ListRow>(ui, "list row", 0, row_options)));
                row->number = number;
                row->takes_pointer = row->takes_focus = options.selected.has_value();
                const Touch touch = row->takes_focus ? ui.steering.touch(*row) : Touch();
                if (touch.presses > 0 || touch.arrived || touch.confirmed) outcome.selected = number;
                outcome.clicked |= touch.clicked;
                outcome.activated |= touch.confirmed || touch.presses == 2;
                return ui.fill(*row, [&] { return add_row(number); });
            },
            made->id + number));
    }
    std::ranges::rotate(made->children, made->children.begin() + 1);
    for (ListRow* row : rows) row->is_selected = row->number == outcome.selected;
    made->value = fmt::format("{}", memory->selected = outcome.selected);
    return outcome;
}

}  // namespace chamfer::ui
