#include "sim/together/protocol.hpp"

#include "core/log.hpp"
#include "core/terminal.hpp"

namespace chamfer::sim::together {
namespace {

enum CommandFlags : std::uint8_t { has_velocity = 16, has_rotation = 32 };

/// In the low bits of a motion's flags.
enum class MotionForm : std::uint8_t { near_and_upright, near, far, exact };
enum MotionFlags : std::uint8_t { form_bits = 3, cut_bit = 4, parent_bit = 8 };

constexpr double units_per_metre = 512;
constexpr float units_per_turn = 256, quat_units = 32767;

MotionForm form_for(const Motion& motion, const Point& units, Fineness fineness) {
    if (fineness == Fineness::exact) return MotionForm::exact;
    if (glm::any(glm::greaterThan(glm::abs(units), Point(INT16_MAX)))) return MotionForm::far;
    const Quat& turn = motion.rotation;
    const bool is_upright = std::abs(turn.x) + std::abs(turn.z) < 1e-5f;
    return is_upright && (fineness == Fineness::character || turn.y == 0) ? MotionForm::near_and_upright
                                                                          : MotionForm::near;
}

}  // namespace

Traffic::Kind kind_of(Record record) {
    switch (record) {
    case Record::material:
    case Record::restart:
    case Record::chunk:
    case Record::map:
    case Record::cells: return Traffic::Kind::cells;
    case Record::entity:
    case Record::method:
    case Record::gone: return Traffic::Kind::entities;
    case Record::message: return Traffic::Kind::messages;
    case Record::shown: return Traffic::Kind::shown;
    default: return Traffic::Kind::other;
    }
}

void Outbox::add(Record record, const Packer& contents) {
    batch_.plain(record).raw(contents.bytes);
    traffic.add_sent(kind_of(record), contents.bytes.size() + 1);
    if (batch_.bytes.size() >= full_batch_bytes) flush();
}

void Outbox::flush() {
    if (batch_.bytes.empty()) return;
    if (link != nullptr) link->send(batch_.bytes);
    batch_ = {};
    ++sent_;
}

void Outbox::send_snapshot(const Packer& snapshot) {
    if (link != nullptr) link->send_datagram(snapshot.bytes);
    traffic.add_sent(Traffic::Kind::motion, snapshot.bytes.size());
}

void pack_commands(Packer& out, const Commands& commands) {
    out.number(commands.moment).number(commands.latest.size());
    if (commands.latest.empty()) return;
    out.number(commands.latest.front().number);
    for (Vec3 velocity; const Command& command : commands.latest) {
        const bool differs = std::exchange(velocity, command.wish.velocity) != command.wish.velocity;
        out.byte(command.wish.buttons | (differs ? has_velocity : 0) | (command.rotation ? has_rotation : 0));
        out.integer(commands.moment - command.moment).plain(command.outcome);
        if (differs) out.plain(velocity);
        if (command.rotation) out.plain(*command.rotation);
    }
}

Commands unpack_commands(Unpacker& in) {
    Commands commands{.moment = static_cast<std::int64_t>(in.number())};
    commands.latest.resize(in.number(max_commands_in_datagram));
    std::uint64_t number = commands.latest.empty() ? 0 : in.number();
    for (Vec3 velocity; Command& command : commands.latest) {
        const std::uint8_t flags = in.byte();
        command.number = number++;
        command.moment = commands.moment - in.integer(1LL << 53);
        command.outcome = in.plain<std::uint16_t>();
        if ((flags & has_velocity) != 0) velocity = in.bounded<Vec3>(std::numeric_limits<float>::max());
        command.wish = {velocity, static_cast<std::uint8_t>(flags & 15)};
        if ((flags & has_rotation) != 0) command.rotation = in.turn();
    }
    in.expect(in.left() == 0);
    return commands;
}

void pack_motion(Packer& out, const Motion& motion, EntityId previous, const IVec3& origin, Fineness fineness) {
    const Point units = glm::round((motion.position - (motion.has_parent ? Point() : Point(origin))) * units_per_metre);
    const MotionForm form = form_for(motion, units, fineness);
    out.number(motion.entity.value - previous.value);
    out.byte(std::to_underlying(form) | (motion.cut ? cut_bit : 0) | (motion.has_parent ? parent_bit : 0) |
             motion.stance << 4);
    const Quat& turn = motion.rotation;
    if (form == MotionForm::exact) {
        out.plain(motion.position).plain(turn);
        return;
    }
    for (int axis = 0; axis < 3; ++axis) {
        if (form == MotionForm::far)
            out.integer(static_cast<std::int64_t>(units[axis]));
        else
            out.plain(static_cast<std::int16_t>(units[axis]));
    }
    if (form == MotionForm::near_and_upright)
        out.byte(static_cast<std::uint8_t>(std::lround(std::atan2(turn.y, turn.w) / pi * units_per_turn)));
    else
        for (int i = 0; i < 4; ++i)
            out.plain(static_cast<std::int16_t>(std::lround(std::clamp(turn[i], -1.0f, 1.0f) * quat_units)));
}

Motion unpack_motion(Unpacker& in, EntityId previous, const IVec3& origin) {
    Motion motion{.entity = {previous.value + in.number(last_server_entity)}};
    const std::uint8_t flags = in.byte();
    const auto form = static_cast<MotionForm>(flags & form_bits);
    motion.stance = flags >> 4;
    motion.cut = (flags & cut_bit) != 0;
    motion.has_parent = (flags & parent_bit) != 0;
    if (form == MotionForm::exact) {
        motion.position = in.bounded<Point>(2 * max_coordinate_m);
        motion.rotation = in.turn();
        return motion;
    }
    for (int axis = 0; axis < 3; ++axis)
        motion.position[axis] =
            static_cast<double>(form == MotionForm::far ? in.integer(1LL << 38) : in.plain<std::int16_t>());
    motion.position = motion.position / units_per_metre + (motion.has_parent ? Point() : Point(origin));
    if (form == MotionForm::near_and_upright) {
        motion.rotation = glm::angleAxis(static_cast<float>(in.byte()) / units_per_turn * 2 * pi, Vec3(0, 1, 0));
    } else {
        for (int i = 0; i < 4; ++i) motion.rotation[i] = in.plain<std::int16_t>();
        motion.rotation = glm::normalize(motion.rotation);
    }
    return motion;
}

Result<Packer> pack_message(std::string_view name, const Value& data) {
    if (name.size() > max_name_bytes) return fail(fmt::format("a name has at most {} bytes", max_name_bytes));
    TRY(check_plain(data));
    Packer message;
    message.text(name).value(data);
    if (message.bytes.size() <= max_sent_bytes) return message;
    return fail(
        fmt::format("it has {} bytes, and at most {} can be sent at once", message.bytes.size(), max_sent_bytes),
        "send it in parts");
}

void Complaints::make(const Error& error) {
    constexpr std::size_t most_at_once = 20, longest = 1000;
    if (recent_.size() >= most_at_once) return;
    ErrorParts parts = error;
    parts.trace.clear();
    const auto [text, is_new] = recent_.insert(printable_line(Error(parts).message().substr(0, longest)));
    if (is_new) log::error("{}{}{}", *text, error.trace.empty() ? "" : "\n", error.trace);
}

void Complaints::check(const Result<>& outcome) {
    if (!outcome) make(outcome.error());
}

void Complaints::check(const Result<Value>& outcome) {
    if (!outcome) make(outcome.error());
}

void Complaints::step() {
    if (++steps_ % (5 * steps_per_second) == 0) recent_.clear();
}

}  // namespace chamfer::sim::together
