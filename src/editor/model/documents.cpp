#include "editor/model/documents.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "editor/model/json_text.hpp"
#include "editor/model/machines.hpp"
#include "reflect/versioned.hpp"
#include "scene/materials.hpp"
#include "scene/scene_file.hpp"
#include "sim/project.hpp"

namespace chamfer::editor {
namespace {

/// Edits and the live scene find entities by their ids, which a file written by hand may lack.
Result<Value> with_ids(Value scene) {
    std::uint64_t last = highest_id(scene);
    std::set<EntityId> seen;
    for (Value& entity : *scene.entry("entities").get<Value::List>()) {
        auto* table = entity.get<Value::Table>();
        if (table == nullptr) return fail("an entity is " + entity.describe(), "write a table of components");
        if (!scene::id_of(entity)) {
            entity.erase("id");
            table->emplace(table->begin(), "id", ++last);
        }
        if (!seen.insert(scene::id_of(entity)).second)
            return fail(fmt::format("two entities have the id {}", scene::id_of(entity).value), "change or remove one");
    }
    return scene;
}

bool is_blank_file(const Path& path) {
    constexpr std::size_t most_blanks = 1024;
    const Result<std::string> text = read_text(path, most_blanks);
    return text && trim(*text).empty();
}

/// The key stays, to keep its place in the file.
Value without_blocks(Value scene) {
    if (!scene["blocks"].is_null()) scene.entry("blocks") = Value::Table();
    return scene;
}

}  // namespace

std::uint64_t highest_id(const Value& scene) {
    std::uint64_t highest = 0;
    for (const Value& entity : scene["entities"].list())
        if (const std::uint64_t id = scene::id_of(entity).value; id < first_member_id) highest = std::max(highest, id);
    return highest;
}

Result<Documents> Documents::open(const Path& folder, const std::string& scene_file) {
    Documents documents;
    documents.folder_ = folder;
    documents.scene_file_ = scene_file;
    TRY(documents.get(settings_file));
    const Value& scene = *TRY(documents.get(scene_file));
    const std::string path = resolve_path(folder, scene_file);
    for (const auto& [position, cell] : TRY(in_file(path, scene::read_blocks(scene["blocks"]))))
        documents.level_.set(position, documents.kind_of(cell));
    documents.documents_.at(scene_file).contents = without_blocks(scene);
    return documents;
}

Result<Value> Documents::read(const std::string& file) const {
    const Path path = resolve_path(folder_, file);
    if (is_machine_file(file)) return read_versioned(path, anim::MachineFile::latest_version);
    const bool is_scene = file != settings_file && file != materials_file;
    const int version = is_scene                ? scene::scene_version
                        : file == settings_file ? sim::project_version
                                                : scene::materials_version;
    // Once a file is open, an empty one is more likely another program's save that is half done.
    const bool starts_blank = !documents_.contains(file) && is_blank_file(path);
    if ((!is_file(path) || starts_blank) && (!is_scene || file == scene_file_)) {
        Value blank = Value::Table{{"version", version}};
        if (is_scene) blank.entry("entities") = Value::List();
        return blank;
    }
    if (!is_scene) return read_versioned(path, version);
    return in_file(path.string(), with_ids(TRY(scene::read_scene_file(path))));
}

Result<const Value*> Documents::get(const std::string& file) {
    if (!documents_.contains(file)) {
        Document document;
        document.watch.add(resolve_path(folder_, file));
        document.contents = TRY(read(file));
        document.text = read_text(resolve_path(folder_, file)).value_or("");
        if (!is_blank_file(resolve_path(folder_, file))) document.on_disk = document.contents;
        documents_.emplace(file, std::move(document));
    }
    return &documents_.at(file).contents;
}

Value Documents::written(const std::string& file) const {
    const Document& document = documents_.at(file);
    Value contents = document.contents;
    // A file's version never goes down, since that would read as overwriting a later Chamfer's.
    if (file == scene_file_ && document.on_disk["version"] == Value(scene::shaped_scene_version))
        contents.entry("version") = scene::shaped_scene_version;
    if (file != scene_file_ || (level_.size() == 0 && contents["blocks"].is_null())) return contents;
    const scene::LevelBlocks blocks = level_.blocks();
    const Value& old = document.on_disk["blocks"];
    const bool is_unchanged = !old.is_null() && scene::read_blocks(old) == blocks;
    contents.entry("blocks") = is_unchanged ? old : scene::write_blocks(blocks);
    if (!std::ranges::all_of(blocks | std::views::values, &scene::NamedCell::is_plain))
        contents.entry("version") = scene::shaped_scene_version;
    return contents;
}

void Documents::perform(const std::string& file, Edit edit) {
    if (edit.before == edit.after) return;
    edit.file = file;
    edit.apply(documents_.at(file).contents);
    history.record(std::move(edit));
    ++revision_;
}

void Documents::set(const std::string& file, KeyPath path, Value value) {
    perform(file, setting(documents_.at(file).contents, std::move(path), std::move(value)));
}

void Documents::insert(const std::string& file, KeyPath path, Value value) {
    perform(file, {.path = std::move(path), .after = std::move(value)});
}

void Documents::remove(const std::string& file, KeyPath path) {
    if (auto edit = removal(documents_.at(file).contents, std::move(path))) perform(file, *std::move(edit));
}

Result<> Documents::replace(const std::string& file, Value contents) {
    TRY(get(file));
    if (file == scene_file_) {
        for (const CellEdit& cell : level_.edits_toward(TRY(in_file(file, scene::read_blocks(contents["blocks"]))))) {
            history.record(cell);
            show(cell, cell.after);
        }
        contents = without_blocks(std::move(contents));
    }
    set(file, {}, std::move(contents));
    return {};
}

void Documents::show(const CellEdit& cell, CellKind kind) {
    level_.set(cell.position, kind);
    changed_cells_.emplace_back(cell.position, kind != no_cell ? kind : cell.beneath);
}

void Documents::set_cell(const IVec3& position, CellKind kind, CellKind shown_before) {
    const CellEdit cell{position, level_.at(position), kind, shown_before};
    history.record(cell);
    show(cell, kind);
}

bool Documents::undo() {
    const Step* step = history.go_back();
    if (step == nullptr) return false;
    for (const Edit& edit : std::views::reverse(step->edits)) edit.revert(documents_.at(edit.file).contents);
    for (const CellEdit& cell : std::views::reverse(step->cells)) show(cell, cell.before);
    ++revision_;
    return true;
}

bool Documents::redo() {
    const Step* step = history.go_forward();
    if (step == nullptr) return false;
    for (const Edit& edit : step->edits) edit.apply(documents_.at(edit.file).contents);
    for (const CellEdit& cell : step->cells) show(cell, cell.after);
    ++revision_;
    return true;
}

bool Documents::differs_from_disk(const std::string& file) const {
    return documents_.contains(file) && written(file) != documents_.at(file).on_disk;
}

std::vector<std::string> Documents::files() const {
    return documents_ | std::views::keys | std::ranges::to<std::vector>();
}

Result<> Documents::write(const std::string& file, Value contents) {
    Document& document = documents_.at(file);
    const Path path = resolve_path(folder_, file);
    if (contents == document.on_disk && (file != scene_file_ || is_file(path))) return {};
    // Undo may have gone back to an earlier version than the editor itself has saved.
    const auto version =
        static_cast<int>(std::max(contents["version"].number_or(1), document.on_disk["version"].number_or(1)));
    if (const Result<Value> old = read_json(path); old && (*old)["version"].number_or(0) > version)
        return in_file(path.string(), check_version(*old, version));
    document.is_unread |= document.watch.take_change();
    if (document.is_unread && is_file(path)) {
        Path copy;
        for (int number = 1; copy.empty() || is_file(copy); ++number)
            copy = fmt::format("{}.{}.bak", path.string(), number);
        TRY(copy_file_to(path, copy));
        log::warning("{} had changes that the editor has not taken in; they are kept in {}", file,
                     copy.filename().string());
    }
    document.is_unread = false;
    TRY(write_file(path, rewritten_json(document.text, contents)));
    document.on_disk = std::move(contents);
    document.watch.take_change();
    return {};
}

Result<> Documents::save() {
    history.finish_step();
    // The settings go last, since they may be about to name the scene.
    for (const auto& [file, document] : documents_)
        if (file != settings_file) TRY(write(file, written(file)));
    Value settings = written(settings_file);
    if (settings["scene"].text().empty() && !scene_file_.ends_with(".prefab.json"))
        settings.entry("scene") = scene_file_;
    TRY(write(settings_file, settings));
    documents_.at(settings_file).contents = std::move(settings);
    saved_state_ = history.state();
    return {};
}

void Documents::rename_scene(const std::string& file) {
    auto scene = documents_.extract(scene_file_);
    documents_.erase(file);
    scene.key() = file;
    scene.mapped().watch = {};
    scene.mapped().watch.add(resolve_path(folder_, file));
    documents_.insert(std::move(scene));
    history.each_edit([&](Edit& edit) { edit.file = edit.file == scene_file_ ? file : edit.file; });
    scene_file_ = file;
    saved_state_ = ~std::uint64_t{0};
}

void Documents::follow(const Move& move) {
    std::map<std::string, Document> moved;
    for (auto& [name, document] : documents_) {
        const std::string file = move.of(name).value_or(name);
        move.apply(document.contents);
        move.apply(document.on_disk);
        document.watch = {};
        document.watch.add(resolve_path(folder_, file));
        document.text = read_text(resolve_path(folder_, file)).value_or("");
        // One that has moved takes the place of any that was known under that name.
        if (file != name || !moved.contains(file)) moved[file] = std::move(document);
    }
    documents_ = std::move(moved);
    scene_file_ = move.of(scene_file_).value_or(scene_file_);
    history.each_edit([&](Edit& edit) {
        edit.file = move.of(edit.file).value_or(edit.file);
        for (Key& key : edit.path)
            if (auto* name = std::get_if<std::string>(&key)) *name = move.of(*name).value_or(*name);
        if (edit.before) move.apply(*edit.before);
        if (edit.after) move.apply(*edit.after);
    });
    ++revision_;
}

void Documents::pin_ids(const std::string& file) {
    Document& document = documents_.at(file);
    if (std::exchange(document.has_pinned_ids, true)) return;
    const Value bare = read_json(resolve_path(folder_, file)).value_or(Value());
    if (!std::ranges::all_of(bare["entities"].list(), [](const Value& one) { return bool(scene::id_of(one)); }))
        document.on_disk = bare;
}

Result<> Documents::reload(const std::string& file) {
    Value fresh = TRY(read(file));
    documents_.at(file).text = read_text(resolve_path(folder_, file)).value_or("");
    documents_.at(file).has_pinned_ids = false;
    if (fresh == documents_.at(file).on_disk) return {};
    const bool was_modified = is_modified();
    const bool had_changes = differs_from_disk(file);
    history.name_step("Reload " + file);
    // Other tabs save the files that scenes share, and what was changed here is not theirs to drop.
    const bool is_shared = file != scene_file_ || file.ends_with(".prefab.json");
    bool has_clashed = had_changes && !is_shared;
    TRY(replace(file, is_shared ? merged_changes(on_disk(file), written(file), fresh, has_clashed) : fresh));
    history.finish_step();
    documents_.at(file).on_disk = std::move(fresh);
    saved_state_ = was_modified ? ~std::uint64_t{0} : history.state();
    if (has_clashed)
        log::warning("{} was changed by another program or tab; undo brings your unsaved version back", file);
    return {};
}

std::map<std::string, Result<>> Documents::reload_changed() {
    std::map<std::string, Result<>> outcomes;
    if (history.is_step_open()) return outcomes;
    for (auto& [file, document] : documents_)
        if (document.watch.take_change()) document.is_unread = !(outcomes[file] = reload(file));
    return outcomes;
}

}  // namespace chamfer::editor
