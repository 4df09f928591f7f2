#include "sim/together/server.hpp"

#include "core/log.hpp"
#include "core/text.hpp"
#include "scene/anchor.hpp"
#include "scene/persistence.hpp"
#include "sim/together/accounts.hpp"
#include "sim/together/hooks.hpp"
#include "sim/together/server_state.hpp"
#include "voxel/store/world_file.hpp"

namespace chamfer::sim {

using together::Arrival;
using together::Packer;
using together::Record;
using together::Unpacker;

namespace {

/// A message waits this long for the commands that came before it.
constexpr int letter_patience_steps = 12;
constexpr std::int64_t cut_off_memory_steps = 10LL * 60 * steps_per_second;
constexpr int show_polling_steps = 6;
constexpr std::string_view unreadable = "it sent something that the server cannot read";

Project as_server(Project project) {
    project.main_file = resolve_path({}, project.settings.server);
    return project;
}

}  // namespace

Server::State::State(Jobs& jobs, Project project, script::RunInfo run)
    : game(jobs, as_server(std::move(project)), std::move(run)),
      movers_(game.scene, [this](EntityId entity) { return drive(entity); }),
      tracker_(game.scene) {}

Result<Value> Server::State::call(std::string_view entry, const Value::List& arguments) {
    return script::as_callback(entries_[entry])->call(arguments);
}

Result<> Server::State::load(IVec2 screen, const Drafts& drafts) {
    screen_ = screen;
    game.status.saves.keeps_all_in_world = true;
    world_.emplace(game);
    entities_.emplace(game, tracker_, maps_.emplace(game).names, complaints_);
    bind_helpers();
    bind_sounds();
    game.scene.system<scene::PersistenceSystem>().is_kept_elsewhere = [this](EntityId entity) {
        return by_entity_.contains(entity);
    };
    const auto start = [&]() -> Result<> {
        entries_ = TRY(game.host.run_bundled("net_server.lua", helpers_));
        storing_ = game.scene.world_file.before_each_save([this] { return store_players(); });
        game.scene.add_system<together::Hooks>(
            "Players",
            [this] {
                act_on_arrivals(true);
                return Result<>();
            },
            [this](EntityId entity, const scene::ComponentPool& pool) { tracker_.touch(entity, pool); });
        return drafts.define_materials ? drafts.define_materials() : Result<>();
    };
    TRY(game.load(screen, {drafts.first_scene, start}));
    is_sound = true;
    return {};
}

void Server::State::drop(Player& player, std::string reason) {
    if (player.parting) return;
    log::warning("{} is dropped: {}", player.name, reason);
    player.parting = std::move(reason);
    player.is_cut_off = false;
}

void Server::State::announce(const Player& about, Player& to, bool is_here) {
    const EntityId entity = is_here ? about.steering.entity() : EntityId();
    to.out.add(Record::player,
               Packer().text(about.name).byte(is_here ? 1 : 0).byte(about.is_operator ? 1 : 0).number(entity.value));
}

void Server::State::join(std::uint64_t id, together::ByteSpan joining) {
    Unpacker in(joining);
    const std::uint8_t flags = in.byte();
    const std::string name = in.text();
    if (players.contains(id)) return;
    const auto twin =
        std::ranges::find(players, to_lower(name), [](const auto& entry) { return to_lower(entry.second.name); });
    if (twin != players.end() && twin->second.is_local) return reception.dismiss(id, "the host has this name");
    if (twin != players.end()) {
        twin->second.parting = "this name has joined again from elsewhere";
        leave(twin->second);
    }
    const Result<together::Account> account = together::read_account(game.scene.world.records(), name);
    complaints_.check(account.transform([](const auto&) {}));
    if (!account) return reception.dismiss(id, "the server cannot read what it has saved of this player");

    Player& player =
        players
            .try_emplace(id, id, name, (flags & Arrival::as_operator) != 0, (flags & Arrival::locally) != 0,
                         together::Steering(game.scene, movers_, tracker_))
            .first->second;
    player.out.link = reception.link_of(id);
    player.saved_families = account->families;
    player.moment = game.status.frame * together::moments_per_step;
    player.out.add(Record::welcome, Packer().byte(player.is_local ? 1 : 0));
    for (auto& [other_id, other] : players) {
        announce(other, player, true);
        if (other_id != id) announce(player, other, true);
    }
    if (music_) player.queued.emplace_back(Record::sound, music_);
    complaints_.check(call("join", {id, name, player.is_operator, account->data}));

    const auto place = cut_off_.extract(name);
    const EntityId entity = player.steering.entity();
    if (!place || !game.scene.exists(entity) || game.scene.info(entity)->parent) return;
    scene::Transform& transform = *game.scene.get<scene::Transform>(entity);
    transform.position = place.mapped().position;
    transform.rotation = place.mapped().rotation;
    complaints_.check(game.scene.announce_change(entity, *game.scene.pools().front(), "position"));
}

Result<> Server::State::store(const Player& player) {
    if (has_other_world() || !player.is_stored) return {};
    voxel::Records& records = game.scene.world.records();
    together::Account account{TRY(call("data_of", {player.id})), player.stuck_families};
    std::ranges::copy(player.saved_families, std::back_inserter(account.families));
    Result<Value> family;
    if (const EntityId entity = player.steering.entity(); game.scene.exists(entity))
        family = game.scene.system<scene::PersistenceSystem>().write_family(entity);
    // That stops a save. But the data of a player who is leaving cannot wait for the next.
    if (!family) account.families = TRY(together::read_account(records, player.name)).families;
    if (family && !family->is_null()) account.families.push_back(*family);
    TRY(together::write_account(records, player.name, std::move(account)));
    return family.transform([](const Value&) {});
}

Result<> Server::State::restore_entity(Player& player) {
    for (Value& family : std::exchange(player.saved_families, {})) {
        const Result<EntityId> entity = game.scene.system<scene::PersistenceSystem>().make_family(family);
        if (entity) return give_entity(player, *entity);
        log::warning("the saved entity of {} cannot come back, and is kept until it can: {}", player.name,
                     entity.error().message());
        player.stuck_families.push_back(std::move(family));
    }
    return {};
}

bool Server::State::has_other_world() {
    for (const voxel::Change& change : restarts_->take())
        if (const auto* restart = std::get_if<voxel::Restarted>(&change)) has_other_world_ |= !restart->cleared;
    return has_other_world_;
}

void Server::State::follow_world() {
    if (!has_other_world()) return;
    has_other_world_ = false;
    cut_off_.clear();
    for (auto& [id, player] : players) {
        const EntityId old = player.steering.entity();
        std::ignore = give_entity(player, {});
        game.scene.destroy(old);
        const Result<together::Account> account = together::read_account(game.scene.world.records(), player.name);
        player.is_stored = account.has_value();
        if (!account) {
            drop(player, account.error().message());
            continue;
        }
        player.saved_families = account->families;
        player.stuck_families.clear();
        complaints_.check(call("enter", {id, account->data}));
    }
}

Result<> Server::State::store_players() {
    for (const auto& [id, player] : players) TRY(store(player));
    return {};
}

void Server::State::leave(Player& player) {
    for (; !player.letters.empty() && !player.parting; player.letters.pop_front())
        deliver(player, player.letters.front());
    std::erase_if(cut_off_,
                  [&](const auto& entry) { return entry.second.step + cut_off_memory_steps < game.status.frame; });
    if (const EntityId entity = player.steering.entity(); player.is_cut_off && game.scene.exists(entity))
        cut_off_[player.name] = {game.scene.world_position(entity), game.scene.get<scene::Transform>(entity)->rotation,
                                 game.status.frame};
    complaints_.check(call("leave", {player.id}));
    complaints_.check(store(player));
    const EntityId entity = player.steering.entity();
    std::ignore = give_entity(player, {});
    game.scene.destroy(entity);
    complaints_.check(call("forget", {player.id}));

    for (const auto& [record, contents] : player.queued) player.out.add(record, *contents);
    player.out.flush();
    reception.dismiss(player.id, player.parting.value_or("the player left"));
    const auto gone = players.extract(player.id);
    for (auto& [id, other] : players) announce(gone.mapped(), other, false);
}

Result<> Server::State::give_entity(Player& player, EntityId entity) {
    scene::Scene& scene = game.scene;
    if (entity && !scene.exists(entity)) return fail("this entity has been destroyed");
    entity = scene.pin(entity);
    const EntityId old = player.steering.entity();
    if (old == entity && old.life == entity.life) return {};
    if (const auto owner = by_entity_.find(entity); owner != by_entity_.end()) TRY(give_entity(*owner->second, {}));
    if (entity && scene.get<scene::Anchor>(entity) == nullptr) {
        scene::ComponentPool& anchors = *TRY(scene.pool("anchor"));
        TRY(scene.put(entity, anchors, Value::Table(), {}));
        TRY(scene.announce(entity, anchors));
    }
    if (together::Mover* mover = movers_.of(old)) mover->give_wish(old, {});
    by_entity_.erase(old);
    entities_->players_own.erase(old);
    player.steering.take_over(entity);
    player.saved_families.clear();
    if (entity) {
        by_entity_[entity] = &player;
        entities_->players_own.insert(entity);
    }
    for (auto& [id, other] : players) announce(player, other, true);
    return {};
}

Result<bool> Server::State::drive(EntityId entity) {
    const auto found = by_entity_.find(entity);
    if (found == by_entity_.end() || !found->second->steering.predicted()) return false;
    TRY(found->second->steering.drive());
    return true;
}

void Server::State::take(Player& player, Arrival& arrival) {
    Unpacker in(arrival.bytes);
    if (arrival.kind == Arrival::Kind::leave) {
        player.is_leaving = true;
        player.is_cut_off &= in.byte() == 0;
    } else if (arrival.kind == Arrival::Kind::commands) {
        player.out.traffic.add_received(Traffic::Kind::commands, arrival.bytes.size());
        const together::Commands commands = together::unpack_commands(in);
        if (!in.is_sound()) return drop(player, std::string(unreadable));
        if (!player.datagrams.spend(1)) return drop(player, "it sent more than 240 commands a second");
        player.steering.take(commands.latest);
        if (commands.moment == 0) return;
        const double behind =
            static_cast<double>(game.status.frame) - static_cast<double>(commands.moment) / together::moments_per_step;
        const double ping =
            player.is_local ? 0 : std::clamp((behind - together::playback_steps - 1) / steps_per_second, 0.0, 10.0);
        player.ping_seconds += (ping - player.ping_seconds) / 16;
        player.moment = commands.moment;
    } else {
        player.out.traffic.add_received(Traffic::Kind::messages, arrival.bytes.size());
        if (!player.bytes.spend(static_cast<double>(arrival.bytes.size())))
            return drop(player, "it sent more than 1 MiB a second");
        Player::Letters letters{in.number(), static_cast<std::int64_t>(in.number()), game.status.frame};
        if (!in.expect(in.left() > 0)) return drop(player, std::string(unreadable));
        const together::ByteSpan rest = in.raw(in.left());
        letters.bytes.assign(rest.begin(), rest.end());
        player.letters.push_back(std::move(letters));
    }
}

void Server::State::deliver_one(Player* player, Unpacker& in) {
    std::string name = in.text();
    Value data = in.value();
    if (!in.expect(name.size() <= together::max_name_bytes)) return;
    const voxel::Journal& journal = game.scene.world.journal();
    const std::uint64_t revision = journal.revision();
    Value::List arguments{std::move(name), {}, player != nullptr ? Value(player->id) : Value()};
    arguments[1] = std::move(data);
    complaints_.check(call("deliver", arguments));
    rewinds_.clear();
    if (player == nullptr || player->is_local || journal.revision() == revision || !player->steering.entity()) return;

    const together::Sight sight = sight_of(*player);
    const auto is_far = [&](const voxel::CellBox& box) {
        const Point centre = sight.centre + game.scene.world.shift_toward(sight.centre, box.min);
        return glm::distance(glm::clamp(centre, Point(box.min), Point(box.max)), centre) > 2 * sight.radius_m;
    };
    if (std::ranges::any_of(journal.changes_since(revision).boxes, is_far) && !player->far_edits.spend(1))
        drop(*player, "it made too many edits out of reach");
}

void Server::State::deliver(Player& player, const Player::Letters& letters) {
    const std::int64_t latest = std::exchange(player.moment, letters.moment);
    player.is_answered = true;
    for (Unpacker in(letters.bytes); in.left() > 0 && !player.parting;) {
        const auto letter = in.plain<together::Letter>();
        if (!player.messages.spend(1))
            drop(player, "it sent more than 1000 messages a second");
        else if (letter == together::Letter::farewell)
            player.is_cut_off = false;
        else if (in.expect(letter == together::Letter::message))
            deliver_one(&player, in);
        if (!in.is_sound()) drop(player, std::string(unreadable));
    }
    player.moment = latest;
}

void Server::State::act_on_arrivals(bool waits_for_commands) {
    complaints_.step();
    follow_world();
    for (Arrival& arrival : std::exchange(arrivals, {})) {
        const auto sender = players.find(arrival.player);
        Unpacker posted(arrival.bytes);
        if (arrival.kind == Arrival::Kind::join)
            join(arrival.player, arrival.bytes);
        else if (arrival.kind == Arrival::Kind::post)
            deliver_one(nullptr, posted);
        else if (sender != players.end() && !sender->second.parting)
            take(sender->second, arrival);
    }
    for (auto& [id, player] : players) {
        for (together::Allowance* allowance : {&player.messages, &player.bytes, &player.datagrams, &player.far_edits})
            allowance->step();
        player.steering.begin_step();
        for (; !player.letters.empty() && !player.parting; player.letters.pop_front()) {
            const Player::Letters& next = player.letters.front();
            if (waits_for_commands && player.steering.predicted() && next.command > player.steering.obeyed() + 1 &&
                game.status.frame < next.arrived_step + letter_patience_steps)
                break;
            deliver(player, next);
        }
    }
    for (auto next = players.begin(); next != players.end();)
        if (Player& player = (next++)->second; player.is_leaving || player.parting) leave(player);
}

together::Sight Server::State::sight_of(Player& player) const {
    together::Sight sight{.centre = player.centre, .is_local = player.is_local};
    const EntityId entity = player.steering.entity();
    if (!game.scene.exists(entity)) return sight;
    sight.own = entity;
    sight.is_flat = tracker_.is_flat(entity);
    sight.centre = player.centre = glm::clamp(game.scene.world_position(entity), -max_coordinate_m, max_coordinate_m);
    if (const auto* anchor = game.scene.get<scene::Anchor>(entity))
        sight.radius_m = std::max(sight.radius_m, anchor->radius_m);
    return sight;
}

Result<> Server::State::offer(Player& player, const std::string& name, const Value& value) {
    Value& told = player.shown[name];
    if (told != value) {
        TRY(together::pack_message(name, value));
        Packer record;
        player.out.add(Record::shown, record.text(name).patch(told, value));
        told = value;
    }
    if (value.is_null()) player.shown.erase(name);
    return {};
}

void Server::State::tell(Player& player) {
    const std::int64_t turn = game.status.frame + static_cast<std::int64_t>(player.id);
    const bool has_snapshot = player.is_local || turn % together::snapshot_steps == 0;
    if (!has_snapshot && !player.is_answered) return;
    // A message may speak of any of it.
    const bool is_urgent = player.is_local || player.is_answered || !player.queued.empty();
    const together::Sight sight = sight_of(player);
    world_->tell(player.world, sight, player.out);
    maps_->tell(player.maps_told, player.out);
    entities_->tell(player.entities, sight, is_urgent, player.out);
    if (std::exchange(player.has_new_shows, false) || is_urgent || turn % show_polling_steps == 0)
        complaints_.check(call("offer_shows", {player.id}));
    for (const auto& [record, contents] : std::exchange(player.queued, {})) player.out.add(record, *contents);
    together::EntityFeed::tell_gone(player.entities, player.out);
    player.out.flush();
    player.is_answered = false;
    if (!has_snapshot) return;
    Packer first;
    player.steering.pack(first.number(game.status.frame), player.world.ground_batch);
    entities_->tell_motion(player.entities, sight, player.steering.predicted(), std::move(first), player.out);
}

void Server::State::tell_players() {
    rewinds_.clear();
    std::vector<together::WorldFeed::View*> views;
    views.reserve(players.size());
    for (auto& [id, player] : players) views.push_back(&player.world);
    world_->look(views);
    tracker_.look(game.status.frame);
    entities_->look();
    for (auto& [id, player] : players) tell(player);
}

Result<> Server::State::step() {
    is_sound = false;
    TRY(game.step({.screen = screen_}));
    is_sound = true;
    return game.scene.timings.measure("Telling players", [&] {
        tell_players();
        return Result<>();
    });
}

Server::Server(Jobs& jobs, Project project, script::RunInfo run)
    : state_(std::make_unique<State>(jobs, std::move(project), std::move(run))) {}
Server::~Server() = default;

Simulation& Server::game() const {
    return state_->game;
}

void Server::admit(std::unique_ptr<net::Link> link, const Admission& who) {
    state_->reception.admit(std::move(link), who);
}

bool Server::kick(std::string_view name, std::string_view reason) {
    for (const auto& [id, player] : state_->players) {
        if (player.name != name || player.is_local) continue;
        state_->reception.kick(id, reason);
        return true;
    }
    return false;
}

std::vector<Server::Present> Server::players() const {
    std::vector<Present> present;
    present.reserve(state_->players.size());
    for (const auto& [id, player] : state_->players)
        present.push_back({player.name, player.is_operator, player.out.link, player.out.traffic});
    return present;
}

Result<> Server::post(std::string_view name, const Value& data) {
    state_->reception.post(TRY(together::pack_message(name, data)).bytes);
    return {};
}

Result<> Server::save() {
    if (!state_->is_sound)
        return fail("the last step ended in an error, and half a step is not saved", "mend the fault first");
    return game().scene.world_file.save();
}

Result<> Server::load(IVec2 screen, const Drafts& drafts) {
    return state_->load(screen, drafts);
}

Bytes Server::collect() {
    return state_->reception.collect(state_->arrivals);
}

Result<> Server::collect_recorded(net::ByteSpan recorded) {
    return state_->reception.collect_recorded(recorded, state_->arrivals);
}

void Server::exchange() {
    state_->act_on_arrivals(false);
    state_->tell_players();
}

Result<> Server::step() {
    return state_->step();
}

Result<> Server::close() {
    constexpr std::string_view reason = "the server has stopped";
    if (state_->is_sound) {
        // Only the local player, since what the others have sent by now would be in no recording.
        TRY(collect_recorded({}));
        state_->act_on_arrivals(false);
        while (!state_->players.empty()) {
            together::Player& player = state_->players.begin()->second;
            player.parting = reason;
            state_->leave(player);
        }
    }
    for (auto& [id, player] : state_->players) player.out.link = nullptr;
    state_->reception.dismiss_all(reason);
    return game().close();
}

}  // namespace chamfer::sim
