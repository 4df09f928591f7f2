#pragma once

#include "editor/model/fields.hpp"
#include "editor/model/name_lists.hpp"
#include "editor/ui/desk.hpp"

// Rows of controls for any reflected value, made from its TypeInfo alone.
namespace chamfer::editor {

/// What a form edits. Paths start within the record; only `set` has to be given.
struct Form {
    Desk& desk;
    std::function<void(const KeyPath&, const Value&)> set;
    std::function<Origin(const KeyPath&)> origin;
    std::function<void(const KeyPath&)> revert;
    std::function<void(const KeyPath&)> apply;     ///< To the prefab.
    std::function<bool(const KeyPath&)> is_mixed;  ///< Among several selected entities.
    std::function<Value(const KeyPath&)> first;    ///< For what is switched on or added; null leaves that to its type.
    std::string_view search;                       ///< Hides the fields whose names lack it.
    bool* wants_focus = nullptr;                   ///< Cleared by the first row that takes it.
    std::vector<std::string_view> hidden;
    FieldNaming naming;  ///< Of the field that is being drawn.
};

/// A form for a record in a document, whose fields are either written there or at their defaults.
Form document_form(Desk& desk, const Place& place, const Value& whole);

void draw_fields(const Form& form, const TypeInfo& record, const Value& value, const KeyPath& path = {});
/// `path` leads to the field itself.
void draw_field(const Form& form, const FieldInfo& field, const Value& value, const KeyPath& path);

/// A value to start from when one is added or switched on.
Value first_value(const TypeInfo& type, const FieldOptions& options = {});
/// "jump_speed" is "Jump speed".
std::string title_of(std::string_view name);
ImU32 color_of(Origin::Source source);

}  // namespace chamfer::editor
