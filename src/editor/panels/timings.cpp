#include "editor/panels/timings.hpp"

namespace chamfer::editor {
namespace {

constexpr std::size_t most_frames = 120;
constexpr int steps_averaged = 30;

struct Part {
    const char* name;
    double FrameTimes::* time;
    ImU32 color;
};
constexpr Part parts[] = {{"Update", &FrameTimes::update, colors::live},
                          {"Panels", &FrameTimes::interface, colors::prefab},
                          {"Drawing", &FrameTimes::drawing, colors::accent}};

double total_of(const FrameTimes& times) {
    return times.update + times.interface + times.drawing;
}

void draw_list(const char* title, std::vector<render::PassTime> times, ImU32 color, float width, const char* if_empty) {
    ImGui::SameLine(0, em(1));
    ImGui::BeginChild(title, {width, 0});
    label(title, colors::soft);
    if (times.empty()) paragraph(if_empty);
    std::ranges::stable_sort(times, std::greater(), &render::PassTime::milliseconds);
    for (const auto& [name, milliseconds] : times) {
        const Vec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, em(1.1f));
        const auto share = static_cast<float>(milliseconds / std::max(times.front().milliseconds, 1e-6));
        ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size * Vec2(share, 1), colors::faded(color, 48),
                                                  em(0.2f));
        const std::string figure = fmt::format("{:.2f}", milliseconds);
        draw_text(name, corner + Vec2(em(0.3f), 1), colors::text, size.x - em(3.5f));
        draw_text(figure, corner + Vec2(size.x - size_of(figure).x - em(0.3f), 1), colors::soft);
        ImGui::Dummy(size - Vec2(0, em(0.2f)));
    }
    ImGui::EndChild();
}

}  // namespace

void TimingsPanel::read_device(const render::Renderer& renderer) {
    // A frame with a single pass drew the panels alone.
    if (render::Statistics latest = renderer.statistics(); latest.passes.size() > 1) statistics_ = std::move(latest);
    device_ = renderer.device_name();
}

void TimingsPanel::record(const FrameTimes& times, sim::Simulation& game) {
    frames_.push_back(times);
    if (frames_.size() > most_frames) frames_.pop_front();

    if (game.status.frame < counted_from_) counted_from_ = 0;
    if (game.status.frame - counted_from_ < steps_averaged) return;
    const auto steps = static_cast<double>(game.status.frame - std::exchange(counted_from_, game.status.frame));
    systems_.clear();
    for (Timings::Total& total : game.scene.timings.totals)
        systems_.push_back({total.name, std::exchange(total.seconds, 0) * 1000 / steps});
}

void TimingsPanel::draw_history(const Vec2& size) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Vec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    list.AddRectFilled(corner, corner + size, colors::field, em(0.25f));
    // One slow frame must not flatten the rest.
    std::vector<double> totals = frames_ | std::views::transform(total_of) | std::ranges::to<std::vector>();
    std::ranges::sort(totals);
    const double top = std::exp2(std::ceil(std::log2(std::max(totals[totals.size() * 9 / 10] / 20, 1.0)))) * 20;
    const float width = size.x / most_frames;
    float x = corner.x + size.x - width * static_cast<float>(frames_.size());
    for (const FrameTimes& frame : frames_) {
        float y = corner.y + size.y;
        for (const Part& part : parts) {
            const float above = std::max(y - static_cast<float>(frame.*part.time / top) * size.y, corner.y);
            list.AddRectFilled({x, above}, {x + width, std::exchange(y, above)}, colors::faded(part.color, 190));
        }
        x += width;
    }
    draw_text(fmt::format("{:.0f} ms", top), corner + em(0.3f), colors::soft);
}

void TimingsPanel::draw() const {
    if (frames_.empty()) return placeholder(icons::graph, "Nothing has been drawn yet.");
    push_face(Face::regular, 0.9f);
    const Vec2 room = ImGui::GetContentRegionAvail();
    const float column = std::max(std::floor(room.x * 0.24f), 1.0f);
    ImGui::BeginChild("history", {std::max(room.x - (column + em(1)) * 2, 1.0f), 0});
    for (const Part& part : parts) {
        double sum = 0;
        const auto recent = frames_ | std::views::reverse | std::views::take(10);
        for (const FrameTimes& frame : recent) sum += frame.*part.time;
        if (&part != parts) ImGui::SameLine(em(8) * static_cast<float>(&part - parts));
        label(fmt::format("{} {:.1f} ms", part.name, sum / static_cast<double>(recent.size())), part.color);
    }
    draw_history(glm::max(Vec2(ImGui::GetContentRegionAvail()) - Vec2(0, em(1.4f)), em(1)));
    label(fmt::format("{} draws, {} triangles, {} MB on {}", statistics_.draw_calls, statistics_.triangles,
                      statistics_.device_bytes >> 20, device_),
          colors::dim);
    ImGui::EndChild();
    draw_list("One step, ms", systems_, colors::live, column, "Play to see what Lua and each system take.");
    draw_list("Passes, ms", statistics_.passes, colors::accent, column, "The device has given no times yet.");
    ImGui::PopFont();
}

}  // namespace chamfer::editor
