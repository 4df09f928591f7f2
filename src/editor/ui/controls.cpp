#include "editor/ui/controls.hpp"

#include <chrono>
#include "editor/model/arithmetic.hpp"
#include "editor/model/entities.hpp"
#include "editor/ui/name_choice.hpp"

namespace chamfer::editor {
namespace {

constexpr const char* mixed_mark = "—";

bool is_mixed(const Form& form, const KeyPath& path) {
    return form.is_mixed && form.is_mixed(path);
}

/// A power of ten: how much one pixel of dragging changes a number.
double drag_step(const TypeInfo& type, const FieldOptions& options, double value) {
    const double range = options.max - options.min;
    if (type.name == "Angle" || type.name == "Rotation") return 1;
    if (range <= 30) return std::pow(10.0, std::floor(std::log10(range / 100)));
    return std::abs(value) >= 100 ? 1 : std::abs(value) >= 10 ? 0.1 : 0.01;
}

/// The text that was typed into a number's field, once the field has been left with it changed.
std::optional<std::string> finished_typing(Desk& desk, ImGuiID id, bool was_typed_in) {
    const int frame = ImGui::GetFrameCount();
    if (const auto text = typed_text(id); text && (was_typed_in || is_typed_in(id)))
        desk.typed_numbers[id] = {*text, frame};
    if (is_typed_in(id)) return std::nullopt;
    const auto left = desk.typed_numbers.extract(id);
    if (!left || !left.mapped().first.has_changed || left.mapped().second < frame - 1) return std::nullopt;
    return left.mapped().first.text;
}

void draw_number(const Form& form, const TypeInfo& type, const FieldOptions& options, const Value& value,
                 const KeyPath& path, float width, std::string_view unit) {
    const bool is_whole = (type.element != nullptr ? type.element() : type).kind == Kind::integer;
    const Vec2 corner = ImGui::GetCursorScreenPos(), size(width, ImGui::GetFrameHeight());
    const double old = value.number_or(0), step = is_whole ? 1 : drag_step(type, options, old);
    const double least = std::max(options.min, -1e15), most = std::min(options.max, 1e15);
    double number = old;
    ImGui::SetNextItemWidth(width);
    const char* format = is_mixed(form, path)                               ? mixed_mark
                         : type.kind == Kind::vector && std::abs(old) < 1e5 ? "%.5g"
                                                                            : "%.12g";
    const ImGuiID id = ImGui::GetID("##number");
    const bool was_typed_in = is_typed_in(id);
    const bool has_changed =
        ImGui::DragScalar("##number", ImGuiDataType_Double, &number, static_cast<float>(is_whole ? 0.2 : step), &least,
                          &most, is_whole && !is_mixed(form, path) ? "%.0f" : format,
                          ImGuiSliderFlags_AlwaysClamp | (is_whole ? 0 : ImGuiSliderFlags_NoRoundToFormat));
    const auto set = [&](double wanted) {
        const double kept = std::clamp(is_whole ? std::round(wanted) : wanted, least, most);
        if (std::isfinite(kept)) form.set(path, kept == std::round(kept) ? Value(std::llround(kept)) : Value(kept));
        return kept;
    };
    if (const auto text = finished_typing(form.desk, id, was_typed_in)) {
        const Result<double> wanted = work_out(*text);
        if (!wanted)
            form.desk.tell(wanted.error().message(), true);
        else if (const double kept = set(*wanted); kept != *wanted)
            form.desk.tell(fmt::format("This field cannot be {}, so it is {}", *wanted, kept), true);
    } else if (has_changed && ImGui::IsItemActive() && !was_typed_in && !is_typed_in(id)) {
        const double per_unit = std::round(10 / step);
        set(std::round(number * per_unit) / per_unit);
    }
    if (most - least <= 360 && most > least) {
        const auto share = static_cast<float>(std::clamp((old - least) / (most - least), 0.0, 1.0));
        const Vec2 start = corner + Vec2(em(0.25f), size.y - em(0.14f));
        ImGui::GetWindowDrawList()->AddRectFilled(start, start + Vec2((width - em(0.5f)) * share, em(0.14f)),
                                                  colors::faded(colors::accent, 130));
    }
    if (width > em(7) && !is_typed_in(id))
        draw_text(unit, corner + Vec2(width - size_of(unit).x - em(0.4f), ImGui::GetStyle().FramePadding.y),
                  colors::dim);
}

void draw_vector(const Form& form, const TypeInfo& type, const FieldOptions& options, const Value& value,
                 const KeyPath& path, float width) {
    const std::size_t count = std::min(value.list().size(), 4UZ);
    // Far from the origin, each number needs a line.
    const bool is_stacked =
        std::ranges::any_of(value.list(), [](const Value& number) { return std::abs(number.number_or(0)) >= 1e5; });
    const float gap = em(0.2f), left = ImGui::GetCursorPosX();
    const float each = is_stacked ? width : std::floor((width + gap) / static_cast<float>(std::max(count, 1UZ)) - gap);
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) is_stacked ? ImGui::SetCursorPosX(left) : ImGui::SameLine(0, gap);
        ImGui::PushID(static_cast<int>(i));
        draw_number(form, type, options, value.at(i), path + KeyPath{i}, each, {});
        const Vec2 corner = ImGui::GetItemRectMin();
        ImGui::GetWindowDrawList()->AddRectFilled(corner + Vec2(0, em(0.3f)),
                                                  corner + Vec2(em(0.14f), ImGui::GetFrameHeight() - em(0.3f)),
                                                  ImGui::GetColorU32(colors::axes[i]));
        ImGui::PopID();
    }
}

void draw_color(const Form& form, const Value& value, const KeyPath& path, float width) {
    Vec4 color;
    for (int i = 0; i < 4; ++i) color[i] = static_cast<float>(value.at(i).number_or(1));
    constexpr ImGuiColorEditFlags flags = ImGuiColorEditFlags_Float | ImGuiColorEditFlags_HDR |
                                          ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf |
                                          ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoTooltip;
    if (ImGui::ColorButton("##color", {color.r, color.g, color.b, color.a}, flags, {width, 0}))
        ImGui::OpenPopup("picker");
    if (!ImGui::BeginPopup("picker")) return;
    ImGui::SetNextItemWidth(em(16));
    if (ImGui::ColorPicker4("##picker", &color.r, flags)) {
        Value::List channels;
        for (int i = 0; i < (color.a == 1 ? 3 : 4); ++i) channels.emplace_back(std::round(color[i] * 1e3) / 1e3);
        form.set(path, channels);
    }
    ImGui::EndPopup();
}

/// Colour tables and panoramas come as images too, which only reading them can tell.
void offer_images(const Form& form, const TypeInfo& type, const Value& value, const KeyPath& path) {
    using std::chrono::steady_clock;
    Desk& desk = form.desk;
    if (ImGui::IsWindowAppearing()) desk.readable_images.clear();
    const auto deadline = steady_clock::now() + std::chrono::milliseconds(30);
    for (const std::string& file : desk.files) {
        if (!is_image_file(file)) continue;
        if (!desk.readable_images.contains(file)) {
            if (steady_clock::now() > deadline) return label("Looking through the images…", colors::dim);
            const importer::Format* format = importer::format_of(file, type);
            desk.readable_images[file] = format != nullptr && format->read(desk.workspace.game().assets.path_of(file));
        }
        if (desk.readable_images[file] && choice(file, file == value.text())) form.set(path, file);
    }
}

void draw_asset(const Form& form, const TypeInfo& type, const Value& value, const KeyPath& path, float width) {
    const bool takes_images = type.name == "Lut" || type.name == "Panorama";
    if (begin_choice("##asset",
                     is_mixed(form, path)   ? mixed_mark
                     : value.text().empty() ? "none"
                                            : value.text(),
                     width)) {
        if (choice("none", value.is_null())) form.set(path, {});
        for (const std::string& file : form.desk.files)
            if (is_named_as(type, file) && choice(file, file == value.text())) form.set(path, file);
        if (takes_images) offer_images(form, type, value, path);
        ImGui::EndCombo();
    }
    const auto dropped = dropped_file(
        [&](const std::string& file) { return is_named_as(type, file) || (takes_images && is_image_file(file)); });
    if (dropped &&
        form.desk.check(form.desk.workspace.game().assets.load(type, *dropped).transform([](const auto&) {})))
        form.set(path, *dropped);
}

void draw_entity(const Form& form, const Value& value, const KeyPath& path, float width) {
    Workspace& workspace = form.desk.workspace;
    const EntityId chosen = Reader({}).read_entity(value).value_or(EntityId());
    if (!begin_choice("##entity", chosen ? label_of(workspace, chosen) : "none", width)) {
        if (const auto entity = dropped_entity()) form.set(path, entity->value);
        return;
    }
    if (choice("none", !chosen)) form.set(path, {});
    const bool is_in_prefab =
        !workspace.selection.empty() && id_in_opened_prefab(workspace, workspace.selection.back());
    for (const EntityId id : workspace.scene().entities()) {
        if (is_in_prefab ? !id_in_opened_prefab(workspace, id) : !workspace.index_of(id)) continue;
        ImGui::PushID(static_cast<int>(id.value));
        const bool is_picked = choice(label_of(workspace, id), id == chosen);
        ImGui::PopID();
        if (!is_picked) continue;
        form.set(path, id.value);
        break;
    }
    ImGui::EndCombo();
}

void draw_text_field(const Form& form, const Value& value, const KeyPath& path, float width) {
    const auto* name = path.empty() ? nullptr : std::get_if<std::string>(&path.back());
    // A script's own field, or a shader's, may be for any file.
    const bool is_open = path.size() > 1 && (path.front() == Key("fields") || path.front() == Key("params"));
    const auto takes = [&](const std::string& file) {
        return is_open ? !file.ends_with('/') : name != nullptr && takes_file(*name, file);
    };
    const bool is_script = !is_open && name != nullptr && *name == "source";
    const bool has_files = !is_script && !is_open && std::ranges::any_of(form.desk.files, takes);
    if (is_script) {
        const std::string shown = is_mixed(form, path) ? mixed_mark : value.text().empty() ? "none" : value.text();
        if (begin_choice("##script", shown, width - ImGui::GetFrameHeight())) {
            for (const std::string& file : form.desk.files)
                if (takes(file) && file != "main.lua" && choice(file, file == value.text())) form.set(path, file);
            ImGui::EndCombo();
        }
    } else {
        ImGui::SetNextItemWidth(width - (has_files ? ImGui::GetFrameHeight() : 0));
        if (const auto text = edited_text("##text", is_mixed(form, path) ? mixed_mark : value.text()))
            form.set(path, *text);
    }
    if (const auto file = dropped_file(takes)) form.set(path, *file);
    if (has_files) {
        ImGui::SameLine(0, 0);
        if (icon_button(icons::folder, "Choose a file")) ImGui::OpenPopup("files");
        ImGui::SetNextWindowSizeConstraints({0, 0}, {em(30), em(26)});
        if (!ImGui::BeginPopup("files")) return;
        const auto files = form.desk.files | std::views::filter(takes) | std::ranges::to<std::vector>();
        if (const auto file = pick_name(form.desk, files, value.text())) form.set(path, *file);
        ImGui::EndPopup();
    }
    if (!is_script) return;
    ImGui::SameLine(0, 0);
    if (icon_button(icons::script, "Open it in your text editor") && !value.text().empty())
        form.desk.open_text({value.text()});
}

}  // namespace

bool begin_choice(const char* id, std::string_view shown, float width) {
    const Vec2 corner = ImGui::GetCursorScreenPos();
    ImGui::SetNextItemWidth(width);
    // Drawn first, since the list's window is the current one once it is open; so the frame itself stays clear.
    const float height = ImGui::GetFrameHeight();
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + Vec2(width, height), colors::field,
                                              ImGui::GetStyle().FrameRounding);
    draw_text(shown, corner + Vec2(ImGui::GetStyle().FramePadding), shown == "none" ? colors::dim : colors::text,
              width - em(1.8f));
    draw_icon(icons::down, corner + Vec2(width - em(0.8f), height / 2), em(0.9f), colors::dim);
    ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
    ImGui::PushStyleColor(ImGuiCol_FrameBgHovered, colors::rgb(0xffffff, 10));
    const bool is_open = ImGui::BeginCombo(id, "", ImGuiComboFlags_NoArrowButton | ImGuiComboFlags_HeightLarge);
    ImGui::PopStyleColor(2);
    return is_open;
}

bool choice(std::string_view text, bool is_chosen) {
    return ImGui::Selectable(fmt::format("{}##choice", text).c_str(), is_chosen);
}

void draw_control(const Form& form, const TypeInfo& type, const FieldOptions& options, const Value& value,
                  const KeyPath& path, float width) {
    switch (type.kind) {
    case Kind::boolean:
        if (bool flag = value == Value(true); checkbox("##flag", flag)) form.set(path, flag);
        break;
    case Kind::integer:
    case Kind::number:
        draw_number(form, type, options, value, path, width, type.name == "Angle" ? "°" : options.unit);
        break;
    case Kind::vector: draw_vector(form, type, options, value, path, width); break;
    case Kind::color: draw_color(form, value, path, width); break;
    case Kind::object: draw_asset(form, type, value, path, width); break;
    case Kind::entity: draw_entity(form, value, path, width); break;
    case Kind::choice:
        if (!begin_choice("##choice", is_mixed(form, path) ? mixed_mark : value.text(), width)) break;
        for (const std::string& name : type.choices)
            if (choice(name, name == value.text())) form.set(path, name);
        ImGui::EndCombo();
        break;
    default: draw_text_field(form, value, path, width);
    }
}

}  // namespace chamfer::editor
