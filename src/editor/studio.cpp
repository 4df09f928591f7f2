#include "editor/studio.hpp"

#include <fmt/ranges.h>

#include "runtime/new_game.hpp"

namespace chamfer::editor {
namespace {

constexpr std::pair<const char*, float Preferences::*> remembered_sizes[] = {
    {"left", &Preferences::left_width},
    {"right", &Preferences::right_width},
    {"lower", &Preferences::lower_height},
    {"graph", &Preferences::graph_height},
    {"entities", &Preferences::hierarchy_share}};

Preferences preferences_in(const Memory& memory) {
    Preferences preferences{.text_editor = memory["text_editor"].text()};
    for (const auto& [key, size] : remembered_sizes)
        preferences.*size =
            static_cast<float>(std::clamp(memory["layout"][key].number_or(preferences.*size), 0.0, 1e3));
    return preferences;
}

}  // namespace

Studio::Studio(Jobs& jobs, Interface& interface, Console& console, WorkspaceOptions options, Path memory_file)
    : jobs_(jobs),
      interface_(interface),
      console_(console),
      options_(std::move(options)),
      memory_(std::move(memory_file)) {}

std::vector<std::string> Studio::tab_files() const {
    return tabs_ | std::views::transform(&Tab::file) | std::ranges::to<std::vector>();
}

float Studio::remembered_scale() const {
    return memory_["scale"].number() ? static_cast<float>(std::clamp(*memory_["scale"].number(), 0.5, 4.0)) : 0;
}

std::string Studio::title() const {
    return editor() != nullptr ? editor()->title() : "Chamfer";
}

Result<> Studio::load(Tab& tab) {
    if (tab.editor) return {};
    WorkspaceOptions options = options_;
    options.scene_file = tab.file;
    tab.workspace = TRY(Workspace::open(jobs_, folder_, options));
    tab.file = tab.workspace->documents.scene_file();
    tab.editor = std::make_unique<Editor>(jobs_, *tab.workspace, interface_, console_);
    tab.editor->draw_tabs = [this](const Vec2& corner, const Vec2& size) { draw_tabs(corner, size); };
    tab.editor->viewport.recall(tab.editor->desk, views_[tab.file]);
    tab.editor->desk.preferences = preferences_in(memory_);
    return {};
}

Result<> Studio::open_game(const Path& game) {
    const std::string named = std::exchange(options_.scene_file, {});
    const Value about = memory_.game(is_folder(game) ? game : game.has_parent_path() ? game.parent_path() : ".");
    folder_ = game;
    views_ = about["views"];
    const auto is_still_there = [&](const std::string& file) {
        const Path folder = about["folder"].text();
        return !file.empty() &&
               (is_file(resolve_path(folder, file)) || Recovery(options_.recovery_store, folder, file).is_waiting());
    };
    const bool resumes = named.empty() && is_still_there(about["front"].text());
    Tab first{resumes ? about["front"].text() : named};
    Result<> loaded = load(first);
    // A scene that has been spoilt since is no reason to keep the game shut.
    if (!loaded && resumes) {
        first.file.clear();
        loaded = load(first);
    }
    TRY(loaded);
    folder_ = first.workspace->game().project.folder;

    for (const Value& file : about["tabs"].list())
        if (is_still_there(file.text())) tabs_.push_back({file.text()});
    front_ = std::ranges::find(tabs_, first.file, &Tab::file) - tabs_.begin();
    tabs_.resize(std::max(tabs_.size(), front_ + 1));
    tabs_[front_] = std::move(first);
    start_screen_.reset();
    remember();
    return {};
}

void Studio::remember() {
    if (editor() == nullptr) return;
    const Preferences& preferences = editor()->desk.preferences;
    Value layout = Value::Table();
    for (const auto& [key, size] : remembered_sizes) layout.entry(key) = preferences.*size;
    memory_.set("layout", layout);
    memory_.set("text_editor", preferences.text_editor);

    Value::List files;
    for (const Tab& tab : tabs_) {
        files.emplace_back(tab.file);
        if (tab.editor) views_.entry(tab.file) = tab.editor->viewport.remembered(tab.editor->desk);
    }
    memory_.set_game(folder_, Value::Table{{"title", tabs_[front_].workspace->game().project.settings.title},
                                           {"tabs", std::move(files)},
                                           {"front", tabs_[front_].file},
                                           {"views", views_}});
}

Result<> Studio::bring_forward(std::size_t index) {
    if (index == front_) return {};
    TRY(load(tabs_[index]));
    const Tab& old = tabs_[std::exchange(front_, index)];
    old.workspace->finish_gesture();
    old.workspace->is_paused = true;
    old.editor->viewport.game_has_input = false;
    Desk& desk = editor()->desk;
    desk.preferences = old.editor->desk.preferences;
    desk.folder = old.editor->desk.folder;
    desk.has_stale_files = true;
    // The renderer holds the other tab's picture.
    desk.workspace.touch();
    next_remembering_ = 0;
    return old.workspace->recovery.keep(old.workspace->documents);
}

Result<> Studio::open_tab(const std::string& file) {
    const std::string name = resolve_path({}, file);
    const std::size_t index = std::ranges::find(tabs_, name, &Tab::file) - tabs_.begin();
    if (index == tabs_.size()) {
        Tab tab{name};
        TRY(load(tab));
        tabs_.push_back(std::move(tab));
    }
    return bring_forward(index);
}

void Studio::close_tab(std::size_t index) {
    remember();
    // Its neighbour takes its place, or else the nearest that loads.
    while (index == front_ && tabs_.size() > 1) {
        const std::size_t next = index + 1 < tabs_.size() ? index + 1 : index - 1;
        if (!load(tabs_[next])) {
            tabs_.erase(tabs_.begin() + next);
            front_ = index = std::min(index, next);
            continue;
        }
        std::ignore = bring_forward(next);
        // What it has just been told to drop must not be offered again.
        if (Recovery& copy = tabs_[index].workspace->recovery; !copy.is_waiting()) std::ignore = copy.discard();
    }
    tabs_.erase(tabs_.begin() + index);
    front_ -= front_ > index ? 1 : 0;
    remember();
}

void Studio::ask_to_quit() {
    if (editor() != nullptr)
        editor()->ask_to_leave(Departure::program);
    else
        is_over_ = true;
}

void Studio::go_on_leaving() {
    if (editor()->is_asking() && !editor()->departure) return;
    if (!editor()->departure) {
        for (const Tab& tab : tabs_)
            if (tab.editor) tab.editor->departure.reset();
        leaving_.reset();
        return;
    }
    for (std::size_t i = 0; i < tabs_.size(); ++i) {
        if (!tabs_[i].editor || tabs_[i].editor->departure || !tabs_[i].workspace->documents.is_modified()) continue;
        std::ignore = bring_forward(i);
        return editor()->ask_to_leave(*leaving_);
    }
    remember();
    for (const Tab& tab : tabs_)
        if (tab.editor && !tab.workspace->recovery.is_waiting()) std::ignore = tab.workspace->recovery.discard();
    tabs_.clear();
    front_ = 0;
    is_over_ = std::exchange(leaving_, {}) == Departure::program;
}

Result<> Studio::carry_out(const Move& move, Desk::Direction direction) {
    for (const Tab& tab : tabs_) {
        if (tab.editor && tab.workspace->is_playing())
            return fail("files cannot move under a running game", "stop it first");
        if (tab.editor) tab.workspace->reload_changed();
    }
    const std::vector<std::string> mended = TRY(move_file(folder_, move));
    move.apply(views_);
    for (Tab& tab : tabs_) {
        tab.file = move.of(tab.file).value_or(tab.file);
        if (tab.editor) tab.workspace->follow(move);
    }
    Desk& desk = editor()->desk;
    const MoveStep step{move, desk.workspace.documents.history.state()};
    if (direction == Desk::Direction::undo) {
        desk.moves_done.pop_back();
        desk.moves_undone.push_back({{move.to, move.from}, step.state});
    } else {
        desk.moves_undone.resize(direction == Desk::Direction::redo ? desk.moves_undone.size() - 1 : 0);
        desk.moves_done.push_back(step);
    }
    desk.has_stale_files = true;
    desk.chosen_file = is_folder(folder_ / move.to) ? move.to + '/' : move.to;
    desk.tell(fmt::format("{} is now {}{}{}", move.from, move.to, mended.empty() ? "" : ", also in ",
                          fmt::join(mended, ", ")));
    next_remembering_ = 0;
    return {};
}

void Studio::obey_requests() {
    Editor& asker = *editor();
    Desk& desk = asker.desk;
    if (asker.departure == Departure::tab) return close_tab(front_);
    if (asker.departure) leaving_ = asker.departure;
    if (leaving_) return go_on_leaving();

    if (const auto wanted = std::exchange(desk.wanted_move, {})) {
        // One that can no longer be undone must not stand in the way of the steps before it.
        if (!desk.check(carry_out(wanted->first, wanted->second)) && wanted->second != Desk::Direction::anew)
            (wanted->second == Desk::Direction::undo ? desk.moves_done : desk.moves_undone).pop_back();
    }
    if (const std::string file = std::exchange(desk.scene_to_open, {}); !file.empty()) desk.check(open_tab(file));
    if (const int step = std::exchange(asker.wanted_tab_step, 0); step != 0)
        clicked_tab_ = (front_ + tabs_.size() + step) % tabs_.size();
    if (const auto index = std::exchange(clicked_tab_, {})) desk.check(bring_forward(*index));
    if (const auto index = std::exchange(closed_tab_, {})) {
        const Tab& tab = tabs_[*index];
        if (!tab.editor || !tab.workspace->documents.is_modified()) return close_tab(*index);
        desk.check(bring_forward(*index));
        editor()->ask_to_leave(Departure::tab);
    }
}

void Studio::draw() {
    if (editor() != nullptr) obey_requests();
    if (const auto choice = std::exchange(choice_, {})) {
        const Result<> made = choice->template_name.empty()
                                  ? Result<>()
                                  : runtime::make_game(choice->folder, choice->template_name, options_.extend);
        if (const Result<> opened = made.and_then([&] { return open_game(choice->folder); }); !opened)
            start_screen_->objection = opened.error().message();
    }
    if (is_over_) return;
    if (editor() != nullptr) {
        editor()->draw();
        if (editor()->desk.wanted_scale > 0) memory_.set("scale", editor()->desk.wanted_scale);
        tabs_[front_].file = editor()->desk.workspace.documents.scene_file();
        if (ImGui::GetTime() < next_remembering_ || ImGui::IsAnyMouseDown()) return;
        next_remembering_ = ImGui::GetTime() + 10;
        return remember();
    }
    if (!start_screen_) start_screen_.emplace(memory_);
    choice_ = start_screen_->draw();
}

Result<> Studio::break_off() {
    remember();
    Result<> outcome;
    for (const Tab& tab : tabs_) {
        if (!tab.editor) continue;
        tab.workspace->finish_gesture();
        if (const Result<> kept = tab.workspace->recovery.keep(tab.workspace->documents); outcome) outcome = kept;
    }
    return outcome;
}

}  // namespace chamfer::editor
