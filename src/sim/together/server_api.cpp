// What data/lua/net_server.lua builds `net` from, and the server's sounds.
#include "reflect/versioned.hpp"
#include "script/bind.hpp"
#include "sim/together/calls.hpp"
#include "sim/together/server_state.hpp"

namespace chamfer::sim {

void Server::State::bind_helpers() {
    using Id = std::uint64_t;
    using together::moments_per_step;
    const auto of = [this](Id id) -> Result<Player*> {
        const auto found = players.find(id);
        if (found == players.end()) return fail("this player has left");
        return &found->second;
    };
    const auto living = [this](EntityId entity) {
        return entity && game.scene.exists(entity) ? std::optional(entity) : std::nullopt;
    };
    helpers_
        .function("report", "text", "", [this](const std::string& text) { complaints_.make(Error({.cause = text})); })
        .function(
            "send", "name, data, players", "",
            [this](const std::string& name, const Value& data, const std::optional<std::vector<Id>>& ids) -> Result<> {
                const auto message = std::make_shared<const together::Packer>(TRY(together::pack_message(name, data)));
                if (!ids)
                    for (auto& [id, player] : players) player.queued.emplace_back(together::Record::message, message);
                for (const Id id : ids.value_or(std::vector<Id>()))
                    if (const auto to = players.find(id); to != players.end())
                        to->second.queued.emplace_back(together::Record::message, message);
                return {};
            })
        .function("check", "name, data", "",
                  [](const std::string& name, const Value& data) {
                      return together::pack_message(name, data).transform([](const auto&) {});
                  })
        .function("note_show", "player", "",
                  [=](Id id) -> Result<> {
                      TRY(of(id))->has_new_shows = true;
                      return {};
                  })
        .function("offer", "player, name, value", "",
                  [=, this](Id id, const std::string& name, const Value& value) -> Result<> {
                      return offer(*TRY(of(id)), name, value);
                  })
        .function("entity_of", "player", "",
                  [=](Id id) -> Result<std::optional<EntityId>> { return living(TRY(of(id))->steering.entity()); })
        .function("give_entity", "player, entity", "",
                  [=, this](Id id, std::optional<EntityId> entity) -> Result<> {
                      return give_entity(*TRY(of(id)), entity.value_or(EntityId()));
                  })
        .function("restore_entity", "player", "", [=, this](Id id) -> Result<> { return restore_entity(*TRY(of(id))); })
        .function("check_saved", "data", "",
                  [](const Value& data) { return to_stored(data).transform([](const Value&) {}); })
        .function("ping_of", "player", "", [=](Id id) -> Result<double> { return TRY(of(id))->ping_seconds; })
        .function("kick", "player, reason", "",
                  [=](Id id, const std::string& reason) -> Result<> {
                      Player& player = *TRY(of(id));
                      if (!player.parting) player.parting = reason;
                      player.is_cut_off = false;
                      return {};
                  })
        .function("seen_position", "player, entity", "",
                  [=, this](Id id, EntityId entity) -> Result<Point> {
                      const Player& player = *TRY(of(id));
                      if (!game.scene.exists(entity)) return fail("this entity has been destroyed");
                      const together::Tracked* tracked = tracker_.find(entity);
                      if (tracked == nullptr || entity == player.steering.predicted())
                          return game.scene.world_position(entity);
                      const std::int64_t earliest = (tracker_.step() - together::remembered_steps) * moments_per_step;
                      return tracked->placement_at(std::max(player.moment, earliest)).position;
                  })
        .function("rewind", "player", "",
                  [=, this](Id id) -> Result<> {
                      Player& player = *TRY(of(id));
                      if (!rewinds_.empty()) return fail("the world is already as one player saw it");
                      const std::int64_t earliest = (tracker_.step() - together::remembered_steps) * moments_per_step;
                      rewinds_.push_back(std::make_unique<together::Rewound>(
                          game.scene, tracker_.moved_since(sight_of(player), std::max(player.moment, earliest))));
                      return {};
                  })
        .function("end_rewind", "", "", [this] { rewinds_.clear(); });
}

void Server::State::bind_sounds() {
    for (const std::string_view name : {"play", "music", "stop"})
        together::overhear(
            *together::function_in(game.host.api.module("sound"), name),
            [this, name](Value::List arguments, const Value& /*result*/) {
                const auto* given = arguments.back()["position"].get<Point>();
                const std::optional<Point> position = given != nullptr ? std::optional(*given) : std::nullopt;
                const bool stops_music = name == "stop" && (arguments[0].is_null() || arguments[0].text() == "music");
                const auto call = std::make_shared<together::Packer>();
                call->text(name).value(std::move(arguments));
                if (name == "music" && music_ && music_->bytes == call->bytes) return;
                if (name == "music" || stops_music) music_ = stops_music ? nullptr : call;
                for (auto& [id, player] : players) {
                    const together::Sight sight = sight_of(player);
                    if (position && !sight.is_flat &&
                        glm::distance(*position + game.scene.world.shift_toward(*position, sight.centre),
                                      sight.centre) > sight.radius_m)
                        continue;
                    player.queued.emplace_back(together::Record::sound, call);
                }
            });
}

}  // namespace chamfer::sim
