#include "reflect/path.hpp"

namespace chamfer {

const Value& value_at_path(const Value& root, std::span<const Key> path) {
    const Value* part = &root;
    for (const Key& key : path) {
        const auto* name = std::get_if<std::string>(&key);
        part = name != nullptr ? &(*part)[*name] : &part->at(std::get<std::size_t>(key));
    }
    return *part;
}

bool set_at_path(Value& root, std::span<const Key> path, Value value) {
    if (path.empty()) {
        root = std::move(value);
        return true;
    }
    const bool removes = path.size() == 1 && value.is_null();
    const bool is_container = root.get<Value::List>() != nullptr || root.get<Value::Table>() != nullptr;
    if (!is_container && !root.is_null()) return false;
    if (const auto* name = std::get_if<std::string>(&path.front())) {
        if (!root.list().empty()) return false;
        if (!removes) return set_at_path(root.entry(*name), path.subspan(1), std::move(value));
        root.erase(*name);
        return true;
    }
    const std::size_t index = std::get<std::size_t>(path.front());
    if (!root.table().empty() || index > root.list().size()) return false;
    if (root.list().empty()) root = Value::List();
    Value::List& list = *root.get<Value::List>();
    if (removes && index + 1 >= list.size()) {
        list.resize(index);
        return true;
    }
    if (index == list.size()) list.emplace_back();
    return set_at_path(list[index], path.subspan(1), std::move(value));
}

}  // namespace chamfer
