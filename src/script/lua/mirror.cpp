#include "script/lua/mirror.hpp"

namespace chamfer::script::lua {

bool has_pieces(const Value& value) {
    return value.get<Value::Table>() != nullptr || value.at(0).get<Value::Table>() != nullptr;
}

Piece::Ptr Piece::of(const Value& value, Ptr old) {
    const bool is_list = value.get<Value::List>() != nullptr;
    const bool is_reused = old && old->form != Form::plain && (is_list || has_pieces(value));
    if (!is_reused && !has_pieces(value)) return std::make_shared<Piece>(Form::plain, value);
    if (!is_reused) old = std::make_shared<Piece>();
    Piece fresh{is_list ? Form::list : Form::table};
    for (const Value& item : value.list()) fresh.members.emplace_back("", of(item, old->member(fresh.members.size())));
    for (const auto& [name, item] : value.table()) fresh.members.emplace_back(name, of(item, old->member(name)));
    *old = std::move(fresh);
    return old;
}

Value Piece::value() const {
    if (form == Form::plain) return plain;
    Value::List list;
    Value::Table table;
    for (const auto& [name, piece] : members) {
        if (form == Form::list)
            list.push_back(piece->value());
        else
            table.emplace_back(name, piece->value());
    }
    return form == Form::list ? Value(std::move(list)) : Value(std::move(table));
}

Piece::Ptr Piece::member(const Key& key) const {
    if (const auto* index = std::get_if<std::size_t>(&key))
        return form == Form::list && *index < members.size() ? members[*index].second : nullptr;
    const auto found = std::ranges::find(members, std::get<std::string>(key), &decltype(members)::value_type::first);
    return form == Form::table && found != members.end() ? found->second : nullptr;
}

bool Piece::set(const Key& key, Ptr piece) {
    const auto* name = std::get_if<std::string>(&key);
    const Form wanted = name != nullptr ? Form::table : Form::list;
    const std::size_t index =
        name != nullptr ? std::ranges::find(members, *name, &decltype(members)::value_type::first) - members.begin()
                        : std::get<std::size_t>(key);
    if ((form != wanted && !members.empty()) || index > members.size()) return false;
    form = wanted;
    if (index == members.size()) members.emplace_back(name != nullptr ? *name : "", nullptr);
    if (!piece && (form == Form::table || index + 1 == members.size()))
        members.erase(members.begin() + static_cast<std::ptrdiff_t>(index));
    else
        members[index].second = piece ? std::move(piece) : of({});
    return true;
}

bool Piece::contains(const Piece& other) const {
    return this == &other ||
           std::ranges::any_of(members, [&](const auto& member) { return member.second->contains(other); });
}

void Mirror::follow(Value now) {
    seen = std::move(now);
    root = Piece::of(seen, root);
    // A piece that stands in two places cannot follow a change to only one of them.
    if (root->value() != seen) root = Piece::of(seen);
}

}  // namespace chamfer::script::lua
