#include "editor/ui/curve_control.hpp"

#include "draw/curves.hpp"
#include "editor/ui/controls.hpp"

namespace chamfer::editor {
namespace {

using draw::ColorStop;
using draw::CurveKey;

/// Where keys are drawn. Its own units run from 0 to 1 rightward, and from 0 to `top` upward.
struct Plot {
    Vec2 corner, size;
    float top = 1;

    [[nodiscard]] Vec2 pixel(float at, float value) const { return corner + size * Vec2(at, 1 - value / top); }
    [[nodiscard]] Vec2 under(const Vec2& pixel) const {
        const Vec2 share = (pixel - corner) / size;
        return glm::round(Vec2(std::clamp(share.x, 0.0f, 1.0f), std::clamp(1 - share.y, 0.0f, 1.5f) * top) * 100.0f) /
               100.0f;
    }
};

template <class Stop>
using Presets = std::vector<std::pair<const char*, std::vector<Stop>>>;

Presets<CurveKey> presets_like(const CurveKey& /*kind*/) {
    return {{"Level", {{0, 1}, {1, 1}}},
            {"Rise", {{0, 0}, {1, 1}}},
            {"Fall", {{0, 1}, {1, 0}}},
            {"Swell", {{0, 0}, {0.2f, 0.8f}, {0.5f, 1}, {0.8f, 0.8f}, {1, 0}}},
            {"Burst", {{0, 2}, {0.15f, 0.8f}, {0.4f, 0.25f}, {1, 0}}}};
}

Presets<ColorStop> presets_like(const ColorStop& /*kind*/) {
    return {
        {"Fade", {{0, {1, 1, 1, 0}}, {0.2f, {1, 1, 1}}, {1, {1, 1, 1, 0}}}},
        {"Fire",
         {{0, {1, 0.95f, 0.6f}},
          {0.25f, {1, 0.6f, 0.1f}},
          {0.6f, {0.8f, 0.15f, 0.05f, 0.7f}},
          {1, {0.15f, 0.1f, 0.1f, 0}}}},
        {"Smoke", {{0, {0.3f, 0.3f, 0.3f, 0}}, {0.15f, {0.35f, 0.35f, 0.35f, 0.7f}}, {1, {0.7f, 0.7f, 0.7f, 0}}}},
        {"Magic", {{0, {1, 1, 1}}, {0.3f, {0.3f, 0.8f, 1}}, {0.7f, {0.7f, 0.3f, 1, 0.8f}}, {1, {1, 0.3f, 0.7f, 0}}}}};
}

ImU32 ink_of(const Color& color, bool is_opaque = false) {
    return ImGui::GetColorU32(ImVec4(color.r, color.g, color.b, is_opaque ? 1 : color.a));
}

float top_of(std::span<const CurveKey> keys) {
    float top = 1;
    for (const CurveKey& key : keys) top = std::max(top, key.value);
    return top;
}

float top_of(std::span<const ColorStop> /*keys*/) {
    return 1;
}

void draw_keys(const Plot& plot, std::span<const CurveKey> keys) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    std::vector<Vec2> line{plot.pixel(0, keys.front().value)};
    for (const CurveKey& key : keys) line.push_back(plot.pixel(key.at, key.value));
    line.push_back(plot.pixel(1, keys.back().value));
    line.erase(std::ranges::unique(line).begin(), line.end());
    const float floor = plot.corner.y + plot.size.y;
    // Smoothed edges would show as seams between the strips.
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    for (std::size_t i = 1; i < line.size(); ++i)
        list.AddQuadFilled(line[i - 1], line[i], {line[i].x, floor}, {line[i - 1].x, floor},
                           colors::faded(colors::accent, 36));
    list.Flags = flags;
    for (const Vec2& point : line) list.PathLineTo(point);
    list.PathStroke(colors::accent, em(1) / 10);
}

void draw_keys(const Plot& plot, std::span<const ColorStop> keys) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float square = em(0.45f);
    for (int y = 0; static_cast<float>(y) * square < plot.size.y; ++y)
        for (int x = y % 2; static_cast<float>(x) * square < plot.size.x; x += 2)
            list.AddRectFilled(plot.corner + Vec2(x, y) * square,
                               plot.corner + glm::min(Vec2(x + 1, y + 1) * square, plot.size), colors::hovered);
    for (std::size_t i = 0; i <= keys.size(); ++i) {
        const ColorStop from = i > 0 ? keys[i - 1] : ColorStop{0, keys.front().color};
        const ColorStop to = i < keys.size() ? keys[i] : ColorStop{1, keys.back().color};
        list.AddRectFilledMultiColor(plot.pixel(from.at, 1), plot.pixel(to.at, 0), ink_of(from.color), ink_of(to.color),
                                     ink_of(to.color), ink_of(from.color));
    }
}

Vec2 spot_of(const Plot& plot, const CurveKey& key) {
    return plot.pixel(key.at, key.value);
}

Vec2 spot_of(const Plot& plot, const ColorStop& key) {
    return plot.pixel(key.at, 0);
}

void draw_key(const Plot& plot, const CurveKey& key, bool is_chosen) {
    ImGui::GetWindowDrawList()->AddCircleFilled(spot_of(plot, key), em(1) * (is_chosen ? 0.38f : 0.3f),
                                                is_chosen ? colors::text : colors::accent);
}

void draw_key(const Plot& plot, const ColorStop& key, bool is_chosen) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircleFilled(spot_of(plot, key), em(1) * 0.55f, is_chosen ? colors::text : colors::dim);
    list.AddCircleFilled(spot_of(plot, key), em(1) * 0.45f, colors::ground);
    list.AddCircleFilled(spot_of(plot, key), em(1) * 0.38f, ink_of(key.color, true));
}

CurveKey key_at(std::span<const CurveKey> /*keys*/, const Vec2& place) {
    return {place.x, std::min(place.y, 1000.0f)};
}

/// In the colour that is there already.
ColorStop key_at(std::span<const ColorStop> keys, const Vec2& place) {
    Vec4 color = keys.empty() ? Vec4(1) : keys.front().color.srgb();
    for (std::size_t i = 1; i < keys.size(); ++i)
        color =
            glm::mix(color, keys[i].color.srgb(),
                     std::clamp((place.x - keys[i - 1].at) / std::max(keys[i].at - keys[i - 1].at, 1e-6f), 0.0f, 1.0f));
    color = glm::round(color * 1e3f) / 1e3f;
    return {place.x, {color.r, color.g, color.b, color.a}};
}

void draw_scale(const Plot& plot, bool with_values) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(plot.corner, plot.corner + plot.size, colors::field);
    push_face(Face::regular, 0.8f);
    for (const float share : {0.25f, 0.5f, 0.75f, 1.0f}) {
        if (!with_values) break;
        const Vec2 left = glm::round(plot.pixel(0, plot.top * share)), top = glm::round(plot.pixel(share, plot.top));
        list.AddRectFilled(left, left + Vec2(plot.size.x, 1), colors::raised);
        list.AddRectFilled(top, top + Vec2(1, plot.size.y), colors::raised);
        draw_text(fmt::format("× {:.3g}", plot.top * share), left + Vec2(em(0.3f), em(0.1f)), colors::dim);
    }
    draw_text("birth", plot.pixel(0, plot.top) - Vec2(0, em(1.1f)), colors::dim);
    draw_text("death", plot.pixel(1, plot.top) - Vec2(size_of("death").x, em(1.1f)), colors::dim);
    ImGui::PopFont();
}

/// The large picture. True if the keys have changed.
template <class Stop>
bool edit_keys(std::vector<Stop>& keys, int& chosen) {
    constexpr bool is_curve = std::is_same_v<Stop, CurveKey>;
    const Vec2 size(em(22), is_curve ? em(11.5f) : em(4.4f)), margin(em(0.6f), em(1.2f));
    const Vec2 corner = ImGui::GetCursorScreenPos(), pointer = ImGui::GetMousePos();
    ImGui::InvisibleButton("keys", size, ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight);
    // The scale stands still during a drag, and leaves room to go higher.
    ImGuiStorage& kept = *ImGui::GetStateStorage();
    if (!ImGui::IsItemActive()) kept.SetFloat(ImGui::GetID("top"), std::exp2(std::floor(std::log2(top_of(keys))) + 1));
    const Plot plot{corner + margin, size - margin - em(0.6f), is_curve ? kept.GetFloat(ImGui::GetID("top"), 2) : 1};

    int near = -1;
    for (int i = 0; i < std::ssize(keys); ++i) {
        const auto gap = [&](int key) { return glm::distance(spot_of(plot, keys[key]), pointer); };
        if (gap(i) < em(0.7f) && (near < 0 || gap(i) < gap(near) || (gap(i) == gap(near) && i == chosen))) near = i;
    }
    bool has_changed = false;
    if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && near >= 0) {
        keys.erase(keys.begin() + near);
        has_changed = true;
    } else if (ImGui::IsItemClicked() && near < 0 && keys.size() < draw::max_curve_keys) {
        chosen = static_cast<int>(keys.size());
        keys.push_back(key_at(keys, plot.under(pointer)));
        has_changed = true;
    } else if (ImGui::IsItemClicked()) {
        chosen = near;
    } else if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) && chosen >= 0 &&
               chosen < std::ssize(keys)) {
        if constexpr (is_curve) keys[chosen] = key_at(keys, plot.under(pointer));
        keys[chosen].at = plot.under(pointer).x;
        has_changed = true;
    }

    draw_scale(plot, is_curve);
    std::vector<Stop> in_order = keys;
    std::ranges::stable_sort(in_order, {}, &Stop::at);
    if (!keys.empty()) draw_keys(plot, in_order);
    for (int i = 0; i < std::ssize(keys); ++i) draw_key(plot, keys[i], i == chosen);
    return has_changed;
}

/// The chosen key's numbers. True if they have changed.
template <class Stop>
bool edit_key_fields(Desk& desk, const TypeInfo& type, Stop& key) {
    bool has_changed = false;
    const Form form{.desk = desk, .set = [&](const KeyPath& path, const Value& value) {
                        const Value one = Value::Table{{std::get<std::string>(path.front()), value}};
                        has_changed = desk.check(Reader({}).read(type, one, &key));
                    }};
    const Value whole = as_written(type.write(&key));
    for (const FieldInfo& field : type.fields) {
        ImGui::PushID(std::string(field.name).c_str());
        ImGui::AlignTextToFramePadding();
        label(title_of(field.name), colors::soft);
        ImGui::SameLine();
        draw_control(form, field.type(), field.options, whole[field.name], {std::string(field.name)}, em(6.5f));
        ImGui::SameLine(0, em(0.8f));
        ImGui::PopID();
    }
    return has_changed;
}

template <class Stop>
bool draw_keyed_popup(Desk& desk, const TypeInfo& point_type, std::vector<Stop>& keys) {
    int chosen = ImGui::IsWindowAppearing() ? 0 : ImGui::GetStateStorage()->GetInt(ImGui::GetID("chosen"));
    bool has_changed = edit_keys(keys, chosen);
    chosen = std::min(chosen, static_cast<int>(keys.size()) - 1);
    if (chosen >= 0) {
        has_changed |= edit_key_fields(desk, point_type, keys[chosen]);
        if (icon_button(icons::cross, "Remove this key")) {
            keys.erase(keys.begin() + chosen);
            chosen = std::min(chosen, static_cast<int>(keys.size()) - 1);
            has_changed = true;
        }
    } else {
        ImGui::AlignTextToFramePadding();
        label(keys.size() < draw::max_curve_keys ? "Click to add a key, or start from one of these."
                                                 : "It has no room for more keys.",
              colors::dim);
    }
    Presets<Stop> presets = presets_like(Stop());
    presets.emplace_back("None", std::vector<Stop>());
    for (const auto& [name, preset] : presets) {
        if (name != presets.front().first) ImGui::SameLine(0, em(0.25f));
        if (!ImGui::Button(name)) continue;
        keys = preset;
        chosen = keys.empty() ? -1 : 0;
        has_changed = true;
    }

    // The chosen key stays chosen as it passes others.
    int place = 0;
    for (int i = 0; i < std::ssize(keys) && chosen >= 0; ++i)
        place += keys[i].at < keys[chosen].at || (keys[i].at == keys[chosen].at && i < chosen) ? 1 : 0;
    std::ranges::stable_sort(keys, {}, &Stop::at);
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("chosen"), chosen < 0 ? -1 : place);
    return has_changed;
}

template <class Stop>
void draw_keyed_as(const Form& form, const TypeInfo& type, const Value& value, const KeyPath& path, float width) {
    draw::Keyed<Stop> keyed;
    const bool is_sound = value.is_null() || Reader({}).read(type, value, &keyed).has_value();
    const Vec2 corner = ImGui::GetCursorScreenPos(), size(width, ImGui::GetFrameHeight()), margin(em(0.2f));
    if (ImGui::InvisibleButton("keyed", size)) ImGui::OpenPopup("keys");
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + size,
                                              ImGui::IsItemHovered() ? colors::raised : colors::field,
                                              ImGui::GetStyle().FrameRounding);
    if (keyed.keys.empty())
        draw_text(is_sound ? "none" : "faulty", corner + Vec2(ImGui::GetStyle().FramePadding),
                  is_sound ? colors::dim : colors::error);
    else
        draw_keys({corner + margin, size - margin * 2.0f, top_of(keyed.keys)}, keyed.keys);
    ImGui::SetNextWindowPos(corner + Vec2(width, size.y + em(0.2f)), ImGuiCond_Always,
                            {1, corner.y + em(19) < ImGui::GetIO().DisplaySize.y ? 0.0f : 1.0f});
    if (!ImGui::BeginPopup("keys")) return;
    if (draw_keyed_popup(form.desk, type.element(), keyed.keys)) form.set(path, as_written(type.write(&keyed)));
    ImGui::EndPopup();
}

}  // namespace

bool is_keyed(const TypeInfo& type) {
    return type.kind == Kind::list && type.is_converted &&
           (type.element().name == "CurveKey" || type.element().name == "ColorStop");
}

void draw_keyed(const Form& form, const TypeInfo& type, const Value& value, const KeyPath& path, float width) {
    if (type.element().name == "CurveKey")
        draw_keyed_as<CurveKey>(form, type, value, path, width);
    else
        draw_keyed_as<ColorStop>(form, type, value, path, width);
}

}  // namespace chamfer::editor
