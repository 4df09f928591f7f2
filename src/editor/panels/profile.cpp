#include "editor/panels/profile.hpp"

namespace chamfer::editor {

void ProfilePanel::hide(Desk& desk) {
    if (!profile_) return;
    for (sim::Simulation* run : desk.workspace.stage().runs()) std::erase(run->host.watchers, profile_);
    profile_ = nullptr;
}

void ProfilePanel::draw(Desk& desk) {
    sim::Simulation& game = desk.workspace.game();
    if (desk.workspace.is_playing() && !std::ranges::contains(game.host.watchers, profile_)) {
        hide(desk);
        profile_ = std::make_shared<script::Profile>(game.run.folder);
        for (sim::Simulation* run : {&game, &desk.workspace.stage().truth()})
            if (!std::ranges::contains(run->host.watchers, profile_)) run->host.watchers.push_back(profile_);
        counted_from_ = game.status.frame;
    }
    if (desk.workspace.is_playing() && game.status.frame - counted_from_ >= steps_per_second) {
        steps_ = game.status.frame - std::exchange(counted_from_, game.status.frame);
        times_ = profile_->take();
    }
    if (times_.empty())
        return placeholder(icons::script, desk.workspace.is_playing() ? "Counting the calls of the game's functions…"
                                                                      : "Play to see what each Lua function takes.");
    const auto row = [&](const std::array<std::string, 4>& texts, float share, ImU32 color) {
        const Vec2 corner = ImGui::GetCursorScreenPos(), size(ImGui::GetContentRegionAvail().x, em(1.2f));
        if (share > 0)
            ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size * Vec2(share, 1),
                                                      colors::faded(colors::live, 48), em(0.2f));
        draw_text(texts[0], corner + Vec2(em(5) - size_of(texts[0]).x, 1), color);
        draw_text(texts[1], corner + Vec2(em(11) - size_of(texts[1]).x, 1), color);
        draw_text(texts[2], corner + Vec2(em(12.5f), 1), color, size.x * 0.7f - em(13));
        draw_text(texts[3], corner + Vec2(size.x * 0.7f, 1), colors::dim, size.x * 0.3f);
        ImGui::Dummy(size - Vec2(0, em(0.25f)));
        if (ImGui::IsItemHovered()) desk.offer_to_open(texts[3]);
    };
    push_face(Face::regular, 0.9f);
    row({"ms a step", "calls a step", "function, without those of the game's that it calls", ""}, 0, colors::dim);
    const auto steps = static_cast<double>(steps_);
    for (const script::FunctionTime& time : times_ | std::views::take(100))
        row({fmt::format("{:.3f}", time.seconds * 1000 / steps),
             fmt::format("{:.1f}", static_cast<double>(time.calls) / steps), time.name,
             fmt::format("{}:{}", time.file, time.line)},
            static_cast<float>(time.seconds / std::max(times_[0].seconds, 1e-9)), colors::text);
    ImGui::PopFont();
}

}  // namespace chamfer::editor
