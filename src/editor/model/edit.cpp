#include "editor/model/edit.hpp"

namespace chamfer::editor {
namespace {

std::size_t position_in(const Value& container, const Key& key) {
    const auto* name = std::get_if<std::string>(&key);
    if (name == nullptr) return std::min(std::get<std::size_t>(key), container.list().size());
    const Value::Table& table = container.table();
    return std::ranges::find(table, *name, &Value::Table::value_type::first) - table.begin();
}

void change(Value& root, const Edit& edit, const std::optional<Value>& from, const std::optional<Value>& to) {
    const std::span<const Key> path = std::span(edit.path).first(edit.path.size() - (from && to ? 0 : 1));
    auto* place = const_cast<Value*>(find_at(root, path));
    assert(place != nullptr && "edits are undone and redone in order");
    if (from && to) {
        *place = *to;
    } else if (auto* list = place->get<Value::List>()) {
        const auto item = list->begin() + position_in(*place, edit.path.back());
        to ? list->insert(item, *to) : list->erase(item);
    } else if (const auto& name = std::get<std::string>(edit.path.back()); to) {
        Value::Table& table = *place->get<Value::Table>();
        table.emplace(table.begin() + std::min(edit.position, table.size()), name, *to);
    } else {
        place->erase(name);
    }
}

}  // namespace

void Edit::apply(Value& root) const {
    change(root, *this, before, after);
}

void Edit::revert(Value& root) const {
    change(root, *this, after, before);
}

const Value* find_at(const Value& root, std::span<const Key> path) {
    const Value* part = &root;
    for (const Key& key : path) {
        const std::size_t at = position_in(*part, key);
        const bool is_named = std::holds_alternative<std::string>(key);
        if (at >= (is_named ? part->table().size() : part->list().size())) return nullptr;
        part = is_named ? &part->table()[at].second : &part->list()[at];
    }
    return part;
}

Edit setting(const Value& root, KeyPath path, Value value) {
    while (true) {
        if (const Value* old = find_at(root, path))
            return {.path = std::move(path), .before = *old, .after = std::move(value)};
        const auto* name = std::get_if<std::string>(&path.back());
        const Value* parent = find_at(root, std::span(path).first(path.size() - 1));
        const bool takes_it = parent != nullptr && (name != nullptr ? parent->get<Value::Table>() != nullptr
                                                                    : parent->get<Value::List>() != nullptr);
        if (takes_it) return {.path = std::move(path), .after = std::move(value), .position = parent->table().size()};
        value = name != nullptr ? Value(Value::Table{{*name, std::move(value)}}) : Value(Value::List(1, value));
        path.pop_back();
    }
}

std::optional<Edit> removal(const Value& root, KeyPath path) {
    const Value* old = find_at(root, path);
    if (old == nullptr) return std::nullopt;
    const std::size_t position = position_in(*find_at(root, std::span(path).first(path.size() - 1)), path.back());
    return Edit{.path = std::move(path), .before = *old, .position = position};
}

KeyPath operator+(KeyPath path, const KeyPath& more) {
    path.insert(path.end(), more.begin(), more.end());
    return path;
}

Value as_written(const Value& value) {
    if (const auto* vector = value.get<glm::dvec3>()) return Value::List{vector->x, vector->y, vector->z};
    if (const auto* object = value.get<ObjectRef>()) return object->object->source;
    if (const auto* entity = value.get<EntityId>()) return entity->value;
    Value copy = value;
    if (auto* list = copy.get<Value::List>())
        for (Value& item : *list) item = as_written(item);
    if (auto* table = copy.get<Value::Table>())
        for (auto& [key, part] : *table) part = as_written(part);
    return copy;
}

Value tidy(const Point& vector) {
    const glm::dvec3 rounded = glm::round(vector * 1e4) / 1e4;
    return Value::List{rounded.x, rounded.y, rounded.z};
}

}  // namespace chamfer::editor
