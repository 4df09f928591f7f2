#include "sim/together/client.hpp"

#include "scene/life_system.hpp"
#include "scene/persistence.hpp"
#include "scene/walking/walker.hpp"
#include "script/bind.hpp"
#include "sim/together/calls.hpp"
#include "sim/together/hooks.hpp"
#include "sim/together/map_feed.hpp"
#include "sim/together/objects.hpp"
#include "sim/together/prediction.hpp"
#include "sim/together/world_copy.hpp"

namespace chamfer::sim {
namespace {

constexpr std::size_t max_shown_values = 4096, max_listed_players = 65536;
/// What is over this waits for the next step.
constexpr std::size_t batch_bytes_in_step = 8UZ << 20;

void leave_the_world_to_the_server(scene::Scene& scene) {
    scene.system<scene::LifeSystem>().is_running = false;
    scene.system<scene::PersistenceSystem>().runs = false;
    scene.system<scene::WalkerSystem>().is_own = [](EntityId entity) {
        return entity.value > together::last_server_entity;
    };
}

/// The moment of the server's at which others are shown: a little before its latest snapshot, and moving evenly.
class Playhead {
public:
    bool is_immediate = false;

    [[nodiscard]] std::int64_t moment() const { return std::max<std::int64_t>(moment_, 0); }

    void hear_of(std::int64_t step) {
        const std::int64_t wanted = (step - (is_immediate ? 0 : together::playback_steps)) * together::moments_per_step;
        const auto off = static_cast<double>(wanted - moment_);
        if (is_immediate || !std::exchange(has_started_, true) || std::abs(off) > 30 * together::moments_per_step) {
            moment_ = wanted;
            behind_ = 0;
        } else {
            behind_ += (off - behind_) / 8;
        }
    }

    void step() {
        if (!has_started_) return;
        const int haste = std::clamp(static_cast<int>(behind_ / together::moments_per_step), -2, 2);
        moment_ += together::moments_per_step + haste;
        behind_ -= haste;
    }

private:
    std::int64_t moment_ = 0;
    double behind_ = 0;
    bool has_started_ = false;
};

}  // namespace

class Client::State {
public:
    using Packer = together::Packer;
    using Unpacker = together::Unpacker;

    State(Jobs& jobs, const Project& project, script::RunInfo run, std::unique_ptr<net::Link> given, std::string name)
        : link(std::move(given)),
          game(jobs, project.for_player(), std::move(run)),
          movers(game.scene, [this](EntityId entity) { return drive(entity); }),
          entities(game, complaints),
          prediction(game.scene, movers, entities),
          name_(std::move(name)) {}

    std::unique_ptr<net::Link> link;
    Simulation game;
    together::Complaints complaints;
    together::Movers movers;
    together::EntityCopy entities;
    together::Prediction prediction;
    Traffic traffic;
    std::optional<Bytes> first_batch;
    std::uint64_t batches = 0;
    std::optional<std::string> parting;

    Result<> load(IVec2 screen) {
        world_.emplace(game, complaints);
        bind_helpers();
        leave_the_world_to_the_server(game.scene);
        const auto start = [&]() -> Result<> {
            entries_ = TRY(game.host.run_bundled("net_client.lua", helpers_));
            game.scene.add_system<together::Hooks>("Server", [this] { return begin_step(); }, nullptr);
            return receive();
        };
        TRY(game.load(screen, {.define_materials = start}));
        has_loaded_ = true;
        send_letters();
        return {};
    }

    void send_letters() {
        if (letters_.bytes.empty()) return;
        traffic.add_sent(Traffic::Kind::messages, letters_.bytes.size());
        link->send(std::exchange(letters_, {}).bytes);
    }

    Packer& begin_letter(together::Letter letter) {
        if (letters_.bytes.size() >= together::full_batch_bytes) send_letters();
        if (letters_.bytes.empty()) letters_.number(prediction.next_number()).number(playhead_.moment());
        return letters_.plain(letter);
    }

    void send_commands() {
        Packer datagram;
        together::pack_commands(datagram, {playhead_.moment(), prediction.latest()});
        traffic.add_sent(Traffic::Kind::commands, datagram.bytes.size());
        link->send_datagram(datagram.bytes);
    }

private:
    Result<Value> call(std::string_view entry, const Value::List& arguments) {
        return script::as_callback(entries_[entry])->call(arguments);
    }

    void bind_helpers() {
        helpers_.function("own_name", "", "", [this] { return name_; })
            .function("is_servers_own", "file", "",
                      [this](const std::string& file) { return game.project.is_servers_own(file); })
            .function("ping", "", "", [this] { return link->stats().round_trip_seconds; })
            .function("send", "name, data", "", [this](const std::string& name, const Value& data) -> Result<> {
                const Packer message = TRY(together::pack_message(name, data));
                begin_letter(together::Letter::message).raw(message.bytes);
                return {};
            });
    }

    Result<bool> drive(EntityId entity) {
        if (entity.value > together::last_server_entity) return false;
        if (entity == prediction.predicted()) TRY(prediction.drive(playhead_.moment()));
        return true;
    }

    Result<> take_player(Unpacker& in) {
        const std::string name = in.text();
        const bool is_here = in.byte() != 0, is_operator = in.byte() != 0;
        const EntityId entity{in.number(together::last_server_entity - 1)};
        if (is_here) names_.insert(name);
        if (!is_here) names_.erase(name);
        if (!in.expect(name.size() <= together::max_name_bytes && names_.size() <= max_listed_players)) return {};
        if (name == name_) prediction.take_over(entity);
        TRY(call("player", {name, is_here, is_operator, entity.value}));
        return {};
    }

    Result<> take_sound(Unpacker& in) {
        const std::string name = in.text();
        const Value arguments = in.value();
        if (!in.expect(name == "play" || name == "music" || name == "stop")) return {};
        TRY(together::call_function(*together::function_in(game.host.api.module("sound"), name), arguments.list(),
                                    game.assets.loader()));
        return {};
    }

    Result<> take_message(Unpacker& in) {
        Value::List message{in.text()};
        message.push_back(in.value());
        if (!in.expect(together::check_plain(message[1]).has_value())) return {};
        if (has_loaded_)
            TRY(call("deliver", message));
        else
            early_messages_.push_back(std::move(message));
        return {};
    }

    Result<> take_shown(Unpacker& in) {
        const std::string name = in.text();
        Value& value = shown_[name];
        in.patch(value);
        if (!in.expect(name.size() <= together::max_name_bytes && shown_.size() <= max_shown_values)) return {};
        TRY(call("show", {name, value}));
        if (value.is_null()) shown_.erase(name);
        return {};
    }

    Result<> take_record(together::Record record, Unpacker& in) {
        using enum together::Record;
        switch (record) {
        case welcome:
            playhead_.is_immediate = in.byte() != 0;
            entities.steps_between_snapshots = playhead_.is_immediate ? 1 : together::snapshot_steps;
            return {};
        case material: return world_->take_material(in);
        case restart: return world_->take_restart(in);
        case sky: return world_->take_sky(in);
        case chunk: return world_->take_chunk(in);
        case cells: return world_->take_cells(in);
        case map: return together::take_map_call(game, in, maps_);
        case entity: return entities.take_entity(in);
        case method: return entities.take_method(in);
        case gone: entities.take_gone(in); return {};
        case player: return take_player(in);
        case sound: return take_sound(in);
        case message: return take_message(in);
        case shown: return take_shown(in);
        }
        in.expect(false);
        return {};
    }

    void take_batch(Unpacker& in) {
        in.read_object = together::ObjectMaker{game.host.api, game.assets.loader(),
                                               [this](Unpacker& cells) { return world_->read_cell(cells); }};
        ++batches;
        while (const std::size_t left = in.left()) {
            const auto record = in.plain<together::Record>();
            complaints.check(take_record(record, in));
            traffic.add_received(together::kind_of(record), left - in.left());
        }
    }

    void take_snapshot(Unpacker& in) {
        traffic.add_received(Traffic::Kind::motion, in.left());
        const auto step = static_cast<std::int64_t>(in.number());
        const std::uint8_t flags = in.byte();
        if ((flags & together::has_obeyed) != 0) {
            prediction.take(in, flags, batches);
            playhead_.hear_of(step);
        }
        const IVec3 origin = in.left() > 0 ? in.place(1 << 30) : IVec3();
        for (EntityId previous; in.left() > 0;) {
            const together::Motion motion = together::unpack_motion(in, previous, origin);
            if (in.is_sound()) entities.take_motion(step, motion);
            previous = motion.entity;
        }
    }

    Result<> receive() {
        const auto take = [&](const Bytes& bytes, void (State::*read)(Unpacker&)) {
            Unpacker in(bytes);
            (this->*read)(in);
            if (in.is_sound()) return;
            parting = "the server sent something that cannot be read";
            link->close(*parting);
        };
        const std::optional<std::string> closed = link->closed();
        for (std::size_t taken = 0; taken < batch_bytes_in_step && !parting;) {
            const std::optional<Bytes> batch = first_batch ? std::exchange(first_batch, std::nullopt) : link->receive();
            if (!batch) parting = closed;
            if (!batch) break;
            taken += batch->size() + 64;
            take(*batch, &State::take_batch);
        }
        for (std::optional<Bytes> snapshot; !parting && (snapshot = link->receive_datagram());)
            take(*snapshot, &State::take_snapshot);
        TRY(prediction.reconcile(complaints));
        entities.show(playhead_.moment(), prediction.predicted());
        return {};
    }

    Result<> begin_step() {
        complaints.step();
        playhead_.step();
        for (const Value::List& message : std::exchange(early_messages_, {}))
            complaints.check(call("deliver", message));
        TRY(receive());
        const double round_trip = std::min(link->stats().round_trip_seconds, 5.0);
        return world_->step(static_cast<int>(std::max(1.0, 2.5 * round_trip) * steps_per_second));
    }

    std::string name_;
    std::optional<together::WorldCopy> world_;
    script::Module helpers_;
    Value entries_;
    Playhead playhead_;
    Packer letters_;
    std::vector<Value::List> early_messages_;
    std::map<std::string, Value> shown_;
    std::map<std::string, std::shared_ptr<Object>> maps_;
    std::set<std::string> names_;
    bool has_loaded_ = false;
};

Client::Client(Jobs& jobs, const Project& project, script::RunInfo run, std::unique_ptr<net::Link> link,
               std::string name)
    : state_(std::make_unique<State>(jobs, project, std::move(run), std::move(link), std::move(name))) {}
Client::~Client() = default;

Simulation& Client::game() const {
    return state_->game;
}

net::Link& Client::link() const {
    return *state_->link;
}

const Traffic& Client::traffic() const {
    return state_->traffic;
}

bool Client::is_welcome() {
    if (state_->batches == 0 && !state_->first_batch) state_->first_batch = state_->link->receive();
    return state_->batches > 0 || state_->first_batch;
}

const std::optional<std::string>& Client::parting() const {
    return state_->parting;
}

Client::Corrections Client::corrections() const {
    return {state_->prediction.corrections, state_->prediction.largest_correction};
}

Result<> Client::load(IVec2 screen) {
    return state_->load(screen);
}

Result<> Client::step(input::Snapshot snapshot) {
    Result<> stepped = game().step(std::move(snapshot));
    state_->send_letters();
    state_->send_commands();
    return stepped;
}

Result<> Client::close() {
    Result<> closed = game().close();
    state_->begin_letter(together::Letter::farewell);
    state_->send_letters();
    state_->link->close("the player left");
    return closed;
}

}  // namespace chamfer::sim
