#include "editor/model/recovery.hpp"

#include "core/hash.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::editor {
namespace {

std::string name_for(const Path& game_folder, const std::string& scene_file) {
    std::error_code code;
    const Path scene = std::filesystem::weakly_canonical(resolve_path(game_folder, scene_file), code);
    return fmt::format("{:016x}.json", hash_text(scene.string()));
}

}  // namespace

Recovery::Recovery(const Path& store, const Path& game_folder, const std::string& scene_file)
    : file_(store / name_for(game_folder, scene_file)), is_waiting_(is_file(file_)) {}

Result<> Recovery::keep(const Documents& documents) {
    if (is_waiting_ || documents.history.is_step_open()) return {};
    if (!documents.is_modified()) return kept_state_ ? discard() : Result<>();
    if (std::exchange(kept_state_, documents.history.state()) == documents.history.state()) return {};
    Value files = Value::Table();
    for (const std::string& file : documents.files())
        if (documents.differs_from_disk(file)) files.entry(file) = documents.written(file);
    return write_versioned(file_, Value::Table{{"version", recovery_version}, {"files", std::move(files)}},
                           JsonLayout::compact);
}

Result<> Recovery::restore(Documents& documents) {
    const Value copy = TRY(read_versioned(file_, recovery_version));
    documents.history.name_step("Recover unsaved work");
    for (const auto& [file, contents] : copy["files"].table()) {
        const bool is_whole = file == documents.scene_file() ? contents["entities"].get<Value::List>() != nullptr
                                                             : contents.get<Value::Table>() != nullptr;
        if (!is_whole) return fail({.file = file_, .place = file, .cause = "it is damaged", .remedy = "discard it"});
        TRY(documents.replace(file, contents));
    }
    documents.history.finish_step();
    is_waiting_ = false;
    kept_state_ = documents.history.state();
    return {};
}

Result<> Recovery::discard() {
    is_waiting_ = false;
    kept_state_.reset();
    return remove_file(file_);
}

}  // namespace chamfer::editor
