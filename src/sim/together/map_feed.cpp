#include "sim/together/map_feed.hpp"

#include "assets/tile_map.hpp"
#include "script/bind.hpp"
#include "sim/together/calls.hpp"

namespace chamfer::sim::together {
namespace {

constexpr std::array<std::string_view, 3> map_changers{"set", "remove_object", "set_layer"};

Function* map_function(script::Api& api, std::string_view name) {
    return function_in(name == "tilemap" ? api.module("assets") : api.methods_of<TileMap>(), name);
}

std::string made_map_name(std::uint64_t number) {
    return fmt::format("the server's map {}.tmj", number);
}

}  // namespace

MapFeed::MapFeed(Simulation& game) {
    for (const std::string_view name : map_changers)
        overhear(*map_function(game.host.api, name),
                 [this, name](const Value::List& arguments, const Value& /*result*/) {
                     // Of a tile, its place; of the rest, all but the values that it is given.
                     Value::List which{made_, fmt::to_string(fmt::ptr(arguments[0].get<ObjectRef>()->object.get())),
                                       arguments[1]};
                     if (name == "set") which.insert(which.end(), {arguments[2], arguments[4]});
                     if (name == "set_layer")
                         for (const auto& [field, value] : arguments[2].table()) which.emplace_back(field);
                     const Bytes key = Packer().text(name).value(std::move(which)).bytes;
                     note(arguments[0], {key.begin(), key.end()}, name, arguments);
                 });
    for (const std::string_view name : {"tilemap", "copy"})
        overhear(*map_function(game.host.api, name), [this, name](const Value::List& arguments, const Value& result) {
            if (arguments[0].get<std::string>() != nullptr) return;
            forget_unused();
            if (const auto* original = arguments[0].get<ObjectRef>()) copied_.insert(original->object.get());
            names[result.get<ObjectRef>()->object.get()] = made_map_name(++made_);
            note(result, {}, name, arguments);
        });
}

void MapFeed::note(const Value& map, std::string key, std::string_view function, const Value::List& arguments) {
    Packer call{.names = &names};
    call.text(function).number(made_).value(arguments);
    ++calls_;
    if (!key.empty()) log_.erase(std::exchange(by_key_[key], calls_));
    log_[calls_] = {map.get<ObjectRef>()->object, std::move(key), std::move(call)};
}

void MapFeed::forget_unused() {
    std::map<const Object*, long> uses;
    for (const auto& [number, entry] : log_) ++uses[entry.map.get()];
    std::set<const Object*> unused;
    for (const auto& [number, entry] : log_)
        if (entry.map.use_count() == uses[entry.map.get()] && !copied_.contains(entry.map.get()))
            unused.insert(entry.map.get());
    for (const Object* map : unused) names.erase(map);
    std::erase_if(log_, [&](const auto& entry) {
        if (unused.contains(entry.second.map.get())) by_key_.erase(entry.second.key);
        return unused.contains(entry.second.map.get());
    });
}

void MapFeed::tell(std::uint64_t& told, Outbox& out) const {
    for (auto entry = log_.upper_bound(std::exchange(told, calls_)); entry != log_.end(); ++entry)
        out.add(Record::map, entry->second.call);
}

Result<> take_map_call(Simulation& game, Unpacker& in, std::map<std::string, std::shared_ptr<Object>>& made) {
    const std::string function = in.text(), name = made_map_name(in.number());
    const Value arguments = in.value();
    const bool makes = function == "tilemap" || function == "copy";
    if (!in.expect(makes || std::ranges::contains(map_changers, function))) return {};
    const Value result =
        TRY(call_function(*map_function(game.host.api, function), arguments.list(), game.assets.loader()));
    if (makes) game.assets.adopt(name, made[name] = result.get<ObjectRef>()->object, {});
    return {};
}

}  // namespace chamfer::sim::together
