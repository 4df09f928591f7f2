// Neither a server nor a client believes the other.
#include <random>

#include "sim/party.hpp"
#include "sim/together/protocol.hpp"

namespace chamfer::test {
namespace {

using namespace sim::together;
using sim::together::Letter;

Value random_value(std::mt19937& random, int depth) {
    const auto real = [&] {
        return std::ldexp(static_cast<double>(random()) - 2e9, static_cast<int>(random() % 80) - 40);
    };
    switch (random() % (depth < 4 ? 9 : 7)) {
    case 0: return {};
    case 1: return random() % 2 == 0;
    case 2: return static_cast<std::int64_t>(std::uint64_t{random()} << random() % 33);
    case 3: return real();
    case 4: return std::string(random() % 4, static_cast<char>(random()));
    case 5: return glm::dvec3(std::round(real()), -3, random() % 2 == 0 ? 7 : real());
    case 6: return EntityId{random()};
    case 7: return Value::List{random_value(random, depth + 1), random_value(random, depth + 1)};
    default:
        return Value::Table{{"a", random_value(random, depth + 1)},
                            {random() % 4 ? "b" : "c", random_value(random, depth + 1)}};
    }
}

Bytes damaged(Bytes bytes, std::mt19937& random) {
    for (auto flips = random() % 3; flips > 0 && !bytes.empty(); --flips)
        bytes[random() % bytes.size()] = static_cast<std::uint8_t>(random() % 2 == 0 ? random() : random() % 12);
    if (random() % 8 == 0) bytes.resize(random() % (bytes.size() + 1));
    return bytes;
}

Packer letter(std::string_view name, const Value& data) {
    return Packer().number(0).number(0).plain(Letter::message).text(name).value(data);
}

}  // namespace

TEST(Packing, ValuesAndPatchesComeBackAsTheyWere) {
    std::mt19937 random(1);
    for (int round = 0; round < 2000; ++round) {
        const Value before = random_value(random, 0), after = random_value(random, 0);
        const Bytes bytes = Packer().value(before).patch(before, after).bytes;
        Unpacker in(bytes);
        Value value = in.value();
        ASSERT_EQ(value, before);
        in.patch(value);
        ASSERT_EQ(value, after);
        ASSERT_TRUE(in.is_sound() && in.left() == 0);

        Unpacker cut(std::span(bytes).first(random() % bytes.size()));
        value = cut.value();
        cut.patch(value);
        ASSERT_FALSE(cut.is_sound());
    }
}

TEST(Packing, RefusesWhatIsTooDeepOrTooMany) {
    Value deep;
    for (int depth = 1; depth <= max_packed_depth + 1; ++depth) {
        deep = Value::List(1, deep);
        const Bytes bytes = Packer().value(deep).bytes;
        Unpacker in(bytes);
        in.value();
        EXPECT_EQ(in.is_sound(), depth <= max_packed_depth);
        EXPECT_EQ(check_plain(deep).has_value(), depth <= max_packed_depth);
    }
    const Bytes many = Packer().value(Value::List(max_packed_values)).bytes;
    Unpacker in(many);
    in.value();
    EXPECT_FALSE(in.is_sound());
}

TEST(Packing, MotionKeepsItsMillimetresAnywhere) {
    std::mt19937 random(2);
    std::uniform_real_distribution<double> offset(-200, 200);
    for (int round = 0; round < 500; ++round) {
        const IVec3 origin = IVec3(30'000'000, 9, -30'000'000) * (round % 2);
        const Motion motion{{5},
                            Point(origin) + Point(offset(random), offset(random), offset(random)) / (1.0 + round % 9),
                            glm::angleAxis(static_cast<float>(offset(random)), glm::normalize(Vec3(round % 3, 1, 0)))};
        for (const Fineness fineness : {Fineness::character, Fineness::coarse, Fineness::exact}) {
            Packer out;
            pack_motion(out, motion, {2}, origin, fineness);
            Unpacker in(out.bytes);
            const Motion got = unpack_motion(in, {2}, origin);
            ASSERT_TRUE(in.is_sound() && got.entity == motion.entity);
            for (int axis = 0; axis < 3; ++axis) ASSERT_NEAR(got.position[axis], motion.position[axis], 0.001);
            ASSERT_GT(std::abs(glm::dot(got.rotation, motion.rotation)), std::cos(degrees(0.75 / 2).radians));
        }
    }
}

TEST(Distrust, MoreCommandsThanStepsMakeNobodyFaster) {
    Party party(digging_server);
    party.start();
    const auto cheat = party.connect("cheat");
    std::uint64_t number = 0;
    constexpr int steps = 240;
    for (int step = 0; step < steps; ++step) {
        Commands commands;
        for (int i = 0; i < 10; ++i) commands.latest.push_back({.number = ++number, .wish = {{0, 0, 1e30f}}});
        Packer datagram;
        pack_commands(datagram, commands);
        cheat->send_datagram(datagram.bytes);
        party.step();
    }
    EXPECT_NEAR(std::stod(party.on_server("net.players()[1].entity.transform.position.z")), 7.0 * steps / 60, 0.5);
}

TEST(Distrust, APlayerPastALimitIsDroppedWithAReasonWhileTheOthersPlayOn) {
    Party party(std::string(digging_server) + " net.on('noise', function() end)", digging_player);
    party.start();
    sim::Client& ann = party.join("ann");
    const auto reason_for = [&](const std::function<void(net::Link&)>& act) {
        const auto link = party.connect("pest");
        for (int step = 0; step < 90 && !link->closed(); ++step) {
            act(*link);
            party.step();
        }
        return link->closed().value_or("it plays on");
    };
    const Bytes idle = Packer().number(0).number(0).bytes, large = letter("noise", std::string(900'000, 'x')).bytes;
    EXPECT_CONTAINS(reason_for([&](net::Link& link) {
                        for (int i = 0; i < 60; ++i) link.send_datagram(idle);
                    }),
                    "commands a second");
    EXPECT_CONTAINS(reason_for([&](net::Link& link) { link.send(large); }), "MiB a second");
    EXPECT_CONTAINS(reason_for([&](net::Link& link) { link.send(Bytes(2 << 20)); }), "cannot read");
    EXPECT_CONTAINS(reason_for([&](net::Link& link) { link.send_datagram(Bytes(9, 255)); }), "cannot read");
    EXPECT_EQ(reason_for([&](net::Link& link) {
                  for (int i = 0; i < 16; ++i) link.send(letter("noise", i).bytes);
              }),
              "it plays on");
    EXPECT_FALSE(ann.parting());
    EXPECT_CONTAINS(party.printed, "ann\tvec3");
}

TEST(Distrust, WhatAPlayerSaysStaysPlainTextInTheLogAndCannotFloodIt) {
    Party party("net.on('shout', function(words) error(words) end)");
    party.start();
    const auto pest = party.connect("pest");
    for (int i = 0; i < 500; ++i) pest->send(letter("shout", fmt::format("\x1b[2J\xc2\x9b\rforged {}", i)).bytes);
    party.step(5);
    EXPECT_CONTAINS(party.logged, "forged 0");
    EXPECT_FALSE(party.logged.contains("forged 99"));
    EXPECT_EQ(party.logged.find_first_of("\x1b\x9b\r"), std::string::npos);
}

// The fuzzers go on from here, for as long as they are let.
TEST(Distrust, DamageToWhatAServerSendsEndsAtWorstTheLink) {
    Party party(std::string(digging_server) + R"(
        local lamp = scene.spawn { name = "lamp", light = {}, body = { velocity = vec3(1, 0, 0) }, particles = {} }
        net.show("score", { 1, { two = 2 } })
        function game.update() lamp.particles:emit(1) world.set(game.frame, 3, 3, "stone") net.send("tick", { lamp }) end)");
    party.start();
    const auto tap = party.connect("ann");
    std::vector<Bytes> batches, snapshots;
    for (int step = 0; step < 9; ++step) {
        party.step();
        while (auto batch = tap->receive()) batches.push_back(*batch);
        while (auto snapshot = tap->receive_datagram()) snapshots.push_back(*snapshot);
    }
    std::mt19937 random(3);
    int partings = 0;
    constexpr int rounds = 24;
    for (int round = 0; round < rounds; ++round) {
        auto [near_end, far_end] = party.network.connect();
        sim::Client client(party.jobs, party.session->game().project, {}, std::move(near_end), "ann");
        must(client.load({64, 36}));
        for (std::size_t i = 0; i < snapshots.size(); ++i) {
            far_end->send(round % 2 == 0 ? damaged(batches[i], random) : batches[i]);
            far_end->send_datagram(round % 2 == 1 ? damaged(snapshots[i], random) : snapshots[i]);
            must(client.step({}));
        }
        partings += client.parting() ? 1 : 0;
    }
    EXPECT_GT(partings, 0);
    EXPECT_LT(partings, rounds);
}

}  // namespace chamfer::test
