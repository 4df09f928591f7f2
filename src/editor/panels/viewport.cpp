#include "editor/panels/viewport.hpp"

#include "editor/model/entities.hpp"
#include "editor/panels/toolbar.hpp"
#include "editor/panels/view_drawing.hpp"
#include "editor/panels/view_guides.hpp"
#include "present/framing.hpp"
#include "runtime/display.hpp"
#include "scene/flat/flat_system.hpp"
#include "scene/physics/body.hpp"

namespace chamfer::editor {
namespace {

// The software driver draws this many pixels while things move, and all of them once they rest.
constexpr float draft_pixels = 480 * 300;
constexpr double rest_seconds = 0.25;

bool has_terrain(const voxel::World& world) {
    const IVec2 column = world.column_extent({0, 0});
    return column.x <= column.y || !world.edited_cells().empty();
}

float held(ImGuiKey positive, ImGuiKey negative) {
    return static_cast<float>(ImGui::IsKeyDown(positive)) - static_cast<float>(ImGui::IsKeyDown(negative));
}

Vec2 game_size(const sim::Simulation& game) {
    return game.project.settings.size.value_or(sim::default_picture_size);
}

/// From the game's screen to the space of its sprites.
draw::Affine screen_of(const sim::Simulation& game) {
    return scene::flat_view(game.scene, game_size(game)).inverse();
}

}  // namespace

Viewport::Viewport(Desk& desk) {
    sim::Simulation& game = desk.workspace.game();
    const bool draws_in_2d = !game.painter.canvas.game.empty() || game.project.settings.size.has_value();
    view_.size = sim::default_picture_size;
    for (const bool is_flat : {true, false}) {
        std::swap(camera_, other_camera_);
        camera_.is_flat = is_flat;
        reset_camera(desk);
    }
    desk.is_flat = draws_in_2d && !desk.workspace.frame().camera;
    shows_grid = !has_terrain(game.scene.world);
}

void Viewport::reset_camera(Desk& desk) {
    sim::Simulation& game = desk.workspace.game();
    const float aspect = view_.size.x / view_.size.y;
    const draw::Rect screen = screen_of(game).bounds({Vec2(0), game_size(game)});
    if (camera_.is_flat) return camera_.frame({Vec3(screen.min, 0), Vec3(screen.max, 0)}, aspect);
    draw::Frame frame = desk.workspace.stage().presentation().scene_frame();
    camera_ = {};
    if (frame.camera) return camera_.stand_behind(*frame.camera);
    const Bounds cells = desk.workspace.documents.level().bounds();
    if (!cells.empty()) frame.terrain = {};
    Bounds contents = present::bounds_of_contents(frame);
    for (const Vec3& corner : {cells.min, cells.max})
        if (!cells.empty()) contents.add(Point(corner) - frame.origin);
    camera_.frame(contents, aspect, frame.origin);
    if (!contents.empty()) camera_.distance = std::max(camera_.distance * 0.7f, 8.0f);
}

Value Viewport::remembered(const Desk& desk) const {
    Value about = Value::Table{{"is_flat", desk.is_flat}, {"grid", shows_grid}, {"colliders", shows_colliders}};
    for (const ViewCamera& camera : {camera_, other_camera_})
        about.entry(camera.is_flat ? "flat" : "solid") = Value::Table{
            {"pivot", tidy(camera.pivot)}, {"distance", camera.distance}, {"yaw", camera.yaw}, {"pitch", camera.pitch}};
    return about;
}

void Viewport::recall(Desk& desk, const Value& about) {
    if (about.is_null()) return;
    for (ViewCamera* camera : {&camera_, &other_camera_}) {
        const Value& kept = about[camera->is_flat ? "flat" : "solid"];
        const auto number = [](const Value& value, double otherwise, double least, double most) {
            return std::clamp(value.number_or(otherwise), least, most);
        };
        for (int i = 0; i < 3; ++i) camera->pivot[i] = number(kept["pivot"].at(i), camera->pivot[i], -1e9, 1e9);
        camera->distance = static_cast<float>(number(kept["distance"], camera->distance, 0.05, 1e5));
        camera->yaw = static_cast<float>(number(kept["yaw"], camera->yaw, -1e4, 1e4));
        camera->pitch = static_cast<float>(number(kept["pitch"], camera->pitch, -pi / 2, pi / 2));
    }
    desk.is_flat = about["is_flat"] == Value(true);
    shows_grid = about["grid"] == Value(true);
    shows_colliders = about["colliders"] == Value(true);
    is_recalled_ = true;
}

bool Viewport::shows_game(const Desk& desk) const {
    return desk.workspace.is_playing() && (shows_game_camera || desk.is_flat);
}

IVec2 Viewport::output_size() const {
    return glm::max(IVec2(view_.size * Vec2(ImGui::GetIO().DisplayFramebufferScale)), 1);
}

Vec2 Viewport::to_output(const Vec2& pixel) const {
    return pixel - view_.corner * Vec2(ImGui::GetIO().DisplayFramebufferScale);
}

std::optional<Point> Viewport::own_origin(const Desk& desk) const {
    if (shows_game(desk) || desk.is_flat) return std::nullopt;
    return origin_near(camera_.camera().position);
}

void Viewport::refresh(Desk& desk) {
    desk.workspace.sync();
    if (std::exchange(desk.workspace.scene().system<scene::BodySystem>().draws_shapes, shows_colliders) !=
        shows_colliders)
        desk.workspace.touch();
    if (extracted_revision_ == desk.workspace.revision() && extracted_origin_ == own_origin(desk)) return;
    extracted_revision_ = desk.workspace.revision();
    extracted_origin_ = own_origin(desk);
    frame_ = desk.workspace.frame(extracted_origin_);
    outlines_.clear();
}

void Viewport::frame_selection(Desk& desk) {
    Bounds box;
    Point origin;
    for (const Outline& outline : outlines_) {
        if (!std::ranges::contains(desk.workspace.selection, outline.entity)) continue;
        if (box.empty()) origin = outline.origin();
        box.add(outline.bounds_from(origin).min);
        box.add(outline.bounds_from(origin).max);
    }
    box.empty() ? reset_camera(desk) : camera_.frame(box, view_.size.x / view_.size.y, origin);
}

Point Viewport::point_under(const Desk& desk, const Vec2& pixel) const {
    const Ray ray = view_.ray_through(pixel);
    if (desk.is_flat) return {std::round(ray.origin.x), std::round(ray.origin.y), 0};
    const auto hit = hit_ground(desk.workspace.scene().world, ray);
    return glm::round((hit ? hit->position : ray.at(camera_.distance)) * 4.0) / 4.0;
}

void Viewport::steer(Desk& desk, bool is_over, bool is_held) {
    const ImGuiIO& io = ImGui::GetIO();
    const auto is_down = [&](ImGuiMouseButton button) { return is_held && ImGui::IsMouseDown(button); };
    const Vec2 moved = ImGui::IsItemActivated() ? Vec2(0) : Vec2(io.MouseDelta), turn = moved * (0.08f / em(1));
    const bool orbits = is_down(ImGuiMouseButton_Middle) || (is_down(ImGuiMouseButton_Left) && io.KeyAlt);
    is_flying_ = is_down(ImGuiMouseButton_Right) && !desk.is_flat;
    if (is_flying_) {
        camera_.look(turn);
        fly_speed_ = std::clamp(fly_speed_ * std::pow(1.25f, io.MouseWheel), 0.5f, 500.0f);
        const Vec3 way(held(ImGuiKey_D, ImGuiKey_A), held(ImGuiKey_E, ImGuiKey_Q), held(ImGuiKey_S, ImGuiKey_W));
        camera_.fly(way * fly_speed_ * (io.KeyShift ? 4.0f : 1.0f) * std::min(io.DeltaTime, 0.25f));
    } else if (desk.is_flat ? orbits || is_down(ImGuiMouseButton_Right) : orbits && io.KeyShift) {
        camera_.pan(view_, moved);
    } else if (orbits) {
        camera_.orbit(turn);
    } else if (is_over && io.MouseWheel != 0 && !block_tools.takes_wheel()) {
        camera_.zoom(view_, io.MousePos, io.MouseWheel);
    }
}

void Viewport::draw_toolbar(Desk& desk) {
    const float right = ImGui::GetCursorScreenPos().x + view_.size.x - em(0.6f);
    draw_tool_buttons(desk);
    divider();
    is_block_tool(desk.tool) ? block_tools.draw_options(desk) : entity_tools_.draw_options(desk);
    ImGui::SameLine();
    const Vec2 cursor = ImGui::GetCursorScreenPos();
    ImGui::SetCursorScreenPos({std::max(cursor.x, right - tool_side() * 2 - em(0.1f)), cursor.y});
    if (icon_button(icons::grid, "Grid (G)", shows_grid, tool_side())) shows_grid = !shows_grid;
    ImGui::SameLine(0, em(0.1f));
    if (desk.workspace.is_playing() && !desk.is_flat) {
        if (icon_button(icons::camera, "Look through the game's camera (F8)", shows_game_camera, tool_side(),
                        colors::live))
            shows_game_camera = !shows_game_camera;
    } else if (icon_button(icons::flat, "2D view", desk.is_flat, tool_side())) {
        desk.is_flat = !desk.is_flat;
    }
}

void Viewport::use_tools(Desk& desk, const Pointer& pointer) {
    sim::Simulation& game = desk.workspace.game();
    if (outlines_.empty())
        outlines_ = desk.is_flat ? flat_outlines_of(game.scene, game.painter) : outlines_of(game.scene, frame_);
    if (std::exchange(desk.wants_framing, false)) frame_selection(desk);
    if (const auto point = std::exchange(desk.wants_look_at, {}))
        std::tie(camera_.pivot, camera_.distance) = std::pair(*point, 40);
    view_.camera = camera_.camera();
    if (!desk.is_flat) desk.view_pivot = camera_.pivot;
    if (desk.is_flat) draw_flat_guides(view_, screen_of(game), game_size(game), shows_grid);
    if (is_block_tool(desk.tool))
        block_tools.update(desk, view_, pointer);
    else
        entity_tools_.update(desk, view_, pointer, frame_, outlines_);
    if (!desk.is_flat) draw_compass(view_);
}

void Viewport::draw(Desk& desk, const Vec2& corner, const Vec2& size) {
    const float bar = em(2.3f);
    view_.corner = corner + Vec2(0, bar);
    view_.size = glm::max(size - Vec2(0, bar), 1.0f);
    draw_surround(corner, size);
    ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + Vec2(size.x, bar), colors::panel, em(0.4f),
                                              ImDrawFlags_RoundCornersTop);
    ImGui::SetCursorScreenPos(corner);
    ImGui::BeginChild("viewport", glm::max(size, 1.0f), 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::SetCursorScreenPos(corner + Vec2(em(0.3f), std::round((bar - tool_side()) / 2)));
    draw_toolbar(desk);
    if (camera_.is_flat != desk.is_flat) {
        std::swap(camera_, other_camera_);
        outlines_.clear();
    }
    // The shape of the view is not known before its first picture.
    if (desk.is_flat && drawn_.revision == 0 && !is_recalled_) reset_camera(desk);
    if (desk.is_flat && is_block_tool(desk.tool)) desk.tool = Tool::move;
    refresh(desk);

    ImGui::SetCursorScreenPos(view_.corner);
    ImGui::InvisibleButton("picture", view_.size, ImGuiButtonFlags_MouseButtonMask_);
    const bool is_on_fault = ImGui::IsItemHovered() && ImGui::GetMousePos().y < view_.corner.y + faults_height_;
    const bool is_over = ImGui::IsItemHovered() && !is_on_fault, is_held = ImGui::IsItemActive();
    ImGui::PushClipRect(view_.corner, view_.corner + view_.size, true);
    ImGui::GetWindowDrawList()->AddImage(desk.interface.id_of(nullptr), view_.corner, view_.corner + view_.size);
    if (ImGui::IsAnyMouseDown() && !is_held) game_has_input = false;
    if (shows_game(desk)) {
        game_has_input |= is_held && !desk.workspace.is_paused && !desk.workspace.is_replaying();
        is_flying_ = false;
    } else {
        game_has_input = false;
        steer(desk, is_over, is_held);
        const Vec2 at = ImGui::GetMousePos();
        if (const auto file = dropped_file()) {
            const EntityId target = pick(view_, at, frame_, outlines_, em(0.8f));
            desk.use_file(*file, point_under(desk, at), target);
        }
        const bool is_free = !ImGui::GetIO().KeyAlt && !ImGui::IsMouseDown(ImGuiMouseButton_Right) &&
                             !ImGui::IsMouseDown(ImGuiMouseButton_Middle);
        use_tools(desk, {.at = at,
                         .is_over = is_over && is_free,
                         .went_down = is_over && is_free && ImGui::IsMouseClicked(ImGuiMouseButton_Left),
                         .is_down = is_held && ImGui::IsMouseDown(ImGuiMouseButton_Left)});
        if (!is_held && ImGui::IsAnyMouseDown()) desk.spawn_point = point_under(desk, view_.corner + view_.size / 2.0f);
        if (desk.picking == Picking::entity)
            desk.spawn_point = point_under(desk, is_over ? at : view_.corner + view_.size / 2.0f);
    }
    faults_height_ = draw_state(desk.workspace, view_, game_has_input);
    if (is_on_fault && faults_height_ > 0) desk.offer_to_open(desk.workspace.faults().front());
    ImGui::PopClipRect();
    ImGui::EndChild();
}

void Viewport::prepare_edited(Desk& desk, draw::Frame& frame, IVec2 size) const {
    sim::Simulation& game = desk.workspace.game();
    draw::Canvas& canvas = game.painter.canvas;
    // The game keeps its own size and is stretched over the view, so this transform squeezes it beforehand.
    const Vec2 own = game_size(game), units = own / view_.size * (view_.size.y / camera_.distance);
    canvas.size = own;
    canvas.scaling = draw::Scaling::stretch;
    game.painter.density = static_cast<float>(size.y) / own.y;
    desk.workspace.redraw(desk.is_flat
                              ? draw::Affine::of(own / 2.0f - Vec2(camera_.pivot) * units, {}, units) * screen_of(game)
                              : draw::Affine());
    frame = desk.workspace.frame(own_origin(desk));
    canvas.hud = {};
    if (!desk.is_flat) canvas.game = {};
    if (desk.is_flat && !canvas.game.clear) canvas.game.clear = Color{0.09f, 0.1f, 0.12f};
}

Result<bool> Viewport::render(Desk& desk, render::Renderer& renderer) {
    refresh(desk);
    const Subject subject{desk.workspace.revision(), camera_, output_size(), shows_game(desk), shows_grid};
    const bool has_changed = std::exchange(drawn_, subject) != subject;
    if (has_changed) changed_at_ = ImGui::GetTime();
    const bool is_resting = ImGui::GetTime() - changed_at_ > rest_seconds;
    const bool is_complete = renderer.statistics().settled;
    if (!has_changed && is_complete && (is_final_ || !is_resting)) return false;

    const bool is_3d = subject.shows_game ? frame_.camera.has_value() : !desk.is_flat;
    is_final_ = !renderer.is_software() || !is_3d || (is_resting && is_complete);
    const float share =
        is_final_ ? 1 : std::min(std::sqrt(draft_pixels / static_cast<float>(subject.size.x * subject.size.y)), 1.0f);
    const IVec2 size = glm::max(IVec2(Vec2(subject.size) * share), 1);

    draw::Frame frame = frame_;
    draw::Canvas bare{.size = size};
    sim::Simulation& game = desk.workspace.game();
    if (!desk.workspace.is_playing()) prepare_edited(desk, frame, size);
    if (!desk.workspace.is_playing()) frame.shot += desk.workspace.revision() * 2 + (shows_grid ? 1 : 0);
    if (!subject.shows_game) {
        frame.camera = desk.is_flat ? std::nullopt : std::optional(camera_.camera());
        if (shows_grid && !desk.is_flat) add_grid(frame, camera_);
        if (!desk.is_flat) {
            bare.offscreen = game.painter.canvas.offscreen;
            frame.canvas = &bare;
        }
    }
    TRY(runtime::draw_game(renderer, game, frame, size, render::Loading::stream));
    return true;
}

}  // namespace chamfer::editor
