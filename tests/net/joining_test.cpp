#include <sys/resource.h>

#include "core/fence.hpp"
#include "net/gate.hpp"
#include "net/visit.hpp"
#include "support/folders.hpp"
#include "support/relay.hpp"

namespace chamfer::test {
namespace {

using namespace net;

std::string noise(std::size_t size, unsigned seed) {
    std::string text(size, 0);
    std::ranges::generate(text, std::mt19937(seed));
    return text;
}

std::vector<std::string> names_in(const Path& folder) {
    std::vector<std::string> names;
    for (const Path& file : list_files(folder)) names.push_back(file.lexically_relative(folder));
    return names;
}

/// As on a full disk, no file grows past this size while it lives.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) {
        catch_signals();
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FileSizeLimit() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

class Joining : public testing::Test {
protected:
    Joining() {
        scratch.write("game/main.lua", "print 'hello'");
        scratch.write("game/server.lua", "secret");
        start();
    }

    void start(std::uint16_t port = 0) {
        gate.reset();
        server.reset();
        Shelf shelf(scratch / "game", {scratch / "game/saves/"});
        must(shelf.scan());
        gate.emplace(GateOptions{"1.0", "Castle", "../castle", "host"},
                     must(Access::open(scratch / "game/saves/.server")), std::move(shelf));
        server = must(Transport::listen(loopback(port), key));
    }

    void serve() {
        while (auto wire = server->take_arrival()) gate->meet(wire, steady_seconds());
        for (Gate::Entrant& entrant : gate->poll(steady_seconds())) entrants.push_back(std::move(entrant));
    }

    /// One who sits at the computer `home`.
    VisitOptions player(const std::string& name, const std::string& home = "") const {
        const Path folder = scratch / (home.empty() ? name : home);
        return {.server = {"127.0.0.1", server->address().port},
                .release = "1.0",
                .name = name,
                .accepts = true,
                .data_folder = folder / "data",
                .cache_folder = folder / "cache"};
    }

    Result<> run_until(Visit& visit, const std::function<bool()>& is_done) {
        Result<> outcome;
        const bool has_ended = soon([&] {
            serve();
            outcome = visit.poll(steady_seconds());
            return !outcome || is_done();
        });
        return has_ended ? outcome : fail("the test waited in vain");
    }

    struct Playing {
        std::unique_ptr<Visit> visit;
        std::unique_ptr<Link> link;
    };
    Result<Playing> join(const VisitOptions& options) {
        Playing playing{TRY(Visit::begin(options))};
        TRY(run_until(*playing.visit, [&] { return playing.visit->stage() == Visit::Stage::ready; }));
        playing.link = playing.visit->enter();
        const std::size_t before = entrants.size();
        TRY(run_until(*playing.visit, [&] { return entrants.size() > before || playing.link->closed(); }));
        if (playing.link->closed()) return fail(*playing.link->closed());
        return playing;
    }

    void set_rules(const std::function<void(AccessRules&)>& edit) { must(gate->access().change(edit)); }

    Scratch scratch;
    Key key = Key::generate();
    std::unique_ptr<Transport> server;
    std::optional<Gate> gate;
    std::vector<Gate::Entrant> entrants;
};

TEST_F(Joining, FetchesTheGameButNothingThatIsTheServers) {
    for (const char* name :
         {"server/loot.lua", "server.lua~", "server.lua.old", "saves/notes.txt", "old/.server/key.pem", "old/x.json",
          "a.world", "lib/b.save.json", "run.replay", ".git/config", "tests/t.lua", "mods/bees/server.lua",
          "mods/bees/Server/loot.json", "mods/bees/tests/t.lua"})
        scratch.write(Path("game") / name, "secret");
    std::filesystem::create_symlink("server.lua", scratch / "game/alias.lua");
    std::filesystem::create_symlink("server", scratch / "game/alias");
    std::filesystem::create_symlink(".", scratch / "game/loop");
    std::filesystem::create_symlink("../shared art", scratch / "game/art");
    scratch.write("shared art/自機 1.PNG", noise(200'000, 1));
    scratch.write("game/lib/server.lua", "");
    scratch.write("game/mods/bees/init.lua", "");
    std::filesystem::create_symlink("mods/bees/server.lua", scratch / "game/bees.lua");

    const Playing ann = must(join(player("ann")));
    const Path folder = ann.visit->game_folder();
    EXPECT_EQ(names_in(folder),
              (std::vector<std::string>{"art/自機 1.PNG", "lib/server.lua", "main.lua", "mods/bees/init.lua"}));
    EXPECT_EQ(must(read_bytes(folder / "art/自機 1.PNG")), must(read_bytes(scratch / "shared art/自機 1.PNG")));
    EXPECT_TRUE(folder.string().starts_with((scratch / "ann/cache/games/castle-").string()));
    EXPECT_TRUE(ann.visit->save_folder().string().starts_with((scratch / "ann/data/joined/castle-").string()));

    ann.link->send(bytes_in("dig"));
    EXPECT_TRUE(soon([&] { return entrants[0].link->receive() == Bytes{'d', 'i', 'g'}; }));
}

TEST_F(Joining, AsksOnceAndThenFetchesOnlyWhatIsLacking) {
    scratch.write("game/big.bin", noise(300'000, 1));
    scratch.write("game/was a folder/x", "x");
    VisitOptions options = player("ann");
    options.accepts = false;
    {
        const auto visit = must(Visit::begin(options));
        must(run_until(*visit, [&] { return visit->stage() == Visit::Stage::asking; }));
        EXPECT_EQ(visit->bytes_wanted(), 300'014);
        EXPECT_FALSE(is_folder(options.cache_folder));
        visit->accept();
        must(run_until(*visit, [&] { return visit->stage() == Visit::Stage::ready; }));
        must(write_file(visit->game_folder() / "main.lua", "print 'HELLO'"));
    }
    std::filesystem::remove_all(scratch / "game/was a folder");
    scratch.write("game/was a folder", "file");
    start(server->address().port);
    const Playing again = must(join(options));
    EXPECT_EQ(again.visit->bytes_done(), 13 + 4);
    EXPECT_LT(again.link->stats().bytes_received, 5000);
    EXPECT_EQ(names_in(again.visit->game_folder()), (std::vector<std::string>{"big.bin", "main.lua", "was a folder"}));

    key = Key::generate();
    start();
    EXPECT_EQ(must(join(player("ann"))).visit->bytes_done(), 0) << "another server with the same game";
}

TEST_F(Joining, AFileSavedOnTheServerReachesThoseWhoPlay) {
    const Playing ann = must(join(player("ann")));
    scratch.write("game/main.lua", "print 'better'");
    must(run_until(*ann.visit,
                   [&] { return must(read_text(ann.visit->game_folder() / "main.lua")) == "print 'better'"; }));
}

TEST_F(Joining, ATransferThatIsCutOrOvertakenLeavesNoHalfFile) {
    scratch.write("game/a.bin", noise(10'000, 1));
    scratch.write("game/b.bin", noise(5'000'000, 2));
    VisitOptions options = player("ann");
    options.conditions.delay_seconds = 0.01;
    auto visit = must(Visit::begin(options));
    must(run_until(*visit, [&] { return visit->bytes_done() > 10'000; }));
    start(server->address().port);
    EXPECT_CONTAINS(refusal(run_until(*visit, [] { return false; })), "cut off from");
    EXPECT_EQ(names_in(visit->game_folder()), std::vector<std::string>{"a.bin"});

    visit = must(Visit::begin(options));
    must(run_until(*visit, [&] { return visit->bytes_done() > 0; }));
    EXPECT_EQ(visit->bytes_wanted(), 5'000'013);
    scratch.write("game/b.bin", noise(5'000'000, 3));
    const Bytes newer = must(read_bytes(scratch / "game/b.bin"));
    must(run_until(*visit, [&] { return visit->stage() == Visit::Stage::ready; }));
    EXPECT_TRUE(must(read_bytes(visit->game_folder() / "b.bin")) == newer);
}

TEST_F(Joining, AFullDiskOnEitherSideIsSaidAndSpoilsNothing) {
    const Playing ann = must(join(player("ann")));
    scratch.write("game/big.bin", noise(100'000, 1));
    start(server->address().port);
    {
        const FileSizeLimit full(50'000);
        EXPECT_CONTAINS(refusal(join(player("bob"))), "big.bin: cannot be written");
    }
    const auto bob = must(Visit::begin(player("bob")));
    must(run_until(*bob, [&] { return bob->stage() == Visit::Stage::ready; }));
    {
        const FileSizeLimit full(10);
        const auto link = bob->enter();
        must(run_until(*bob, [&] { return link->closed().has_value(); }));
        EXPECT_CONTAINS(*link->closed(), "cannot store a new name");
    }
    start();
    EXPECT_CONTAINS(refusal(join(player("ann", "bob"))), "belongs to another");
    must(join(player("bob")));
}

TEST_F(Joining, ANameBelongsToItsFirstKeyWhichMayComeBackAtOnce) {
    const Playing first = must(join(player("Ann")));
    EXPECT_CONTAINS(refusal(join(player("Ann", "eve"))), "'Ann' belongs to another player's key");
    EXPECT_FALSE(first.link->closed());
    const Playing second = must(join(player("ANN", "Ann")));
    EXPECT_EQ(entrants.back().name, "Ann");
    EXPECT_TRUE(soon([&] { return first.link->closed().has_value(); }));
    start();
    EXPECT_CONTAINS(refusal(join(player("ann", "eve"))), "belongs to another");
    EXPECT_CONTAINS(refusal(join(player("Host"))), "the host is playing as 'host'");
    EXPECT_TRUE(must(gate->access().release("ann")));
    must(join(player("ann", "eve")));
    must(join(player("さくら 2")));
    for (const char* name : {"", " a", "a\n", "\x1b[2J", "a\u200b", "\xff", "123456789012345678901234567890123"})
        EXPECT_CONTAINS(refusal(gate->access().check({name})), "cannot be a player's name");
}

TEST_F(Joining, AServerWhoseKeyHasChangedIsRefusedUntilItIsTrusted) {
    must(join(player("ann")));
    key = Key::generate();
    start(server->address().port);
    VisitOptions options = player("ann");
    EXPECT_CONTAINS(refusal(join(options)), "has changed");
    options.trusted_key = "0123456789abcdef";
    EXPECT_CONTAINS(refusal(join(options)), "not the one that was given");
    options.trusted_key = key.fingerprint().substr(0, 32);
    must(join(options));
    must(join(player("ann")));
}

TEST_F(Joining, DifferentVersionsSaySo) {
    VisitOptions options = player("ann");
    options.release = "2.0";
    EXPECT_CONTAINS(refusal(join(options)), "the server has version 1.0 of Chamfer, and the player has version 2.0");
}

TEST_F(Joining, GuessingAPasswordIsSlowedWithoutLockingOutThoseWhoPlay) {
    set_rules([](AccessRules& rules) { rules.password = "sesame"; });
    const auto with = [&](const char* name, const char* password) {
        VisitOptions options = player(name);
        options.password = password;
        return join(options);
    };
    must(with("ann", "sesame"));
    EXPECT_CONTAINS(refusal(with("eve", "")), "asks for a password");
    for (int i = 0; i < max_wrong_passwords_a_minute; ++i) EXPECT_CONTAINS(refusal(with("eve", "guess")), "is wrong");
    EXPECT_CONTAINS(refusal(with("eve", "sesame")), "too many wrong passwords");
    EXPECT_FALSE(is_folder(scratch / "eve/cache"));
    must(with("ann", "sesame"));
}

TEST_F(Joining, TheFirstFormatsOfTheRulesAndNamesStillOpen) {
    must(copy_file_to(source_path("tests/formats/access-1.json"), scratch / "old/access.json"));
    must(copy_file_to(source_path("tests/formats/names-1.json"), scratch / "old/names.json"));
    const Access access = must(Access::open(scratch / "old"));
    const std::string anns = "efca18fb8ec53a4c2357cb57dfbdbe0e68973617e29ff42890cd0cdb4fd52518";
    EXPECT_EQ(access.password(), "sesame");
    EXPECT_EQ(access.rules().banned, (std::vector<std::string>{"Eve", "192.0.2.7"}));
    EXPECT_TRUE(access.is_operator("Ann"));
    EXPECT_EQ(must(access.check({"ANN", anns, loopback()})), "Ann");
    EXPECT_CONTAINS(refusal(access.check({"Ann", "other", loopback()})), "belongs to another player's key");
    EXPECT_EQ(must(access.check({"Bob", "other", loopback()})), "Bob");
    EXPECT_CONTAINS(refusal(access.check({"Cy", "other", loopback()})), "not on this server's list");
}

TEST_F(Joining, TheFirstFormatOfAKnownServersKeyStillOpens) {
    const VisitOptions ann = player("ann");
    const Path file = ann.data_folder / "servers" / (ann.server.text() + ".json");
    std::string known = must(read_text(source_path("tests/formats/known-server-1.json")));
    must(write_file(file, known));
    EXPECT_CONTAINS(refusal(join(ann)), "has changed");

    // That server's private key is not kept, so this one's fingerprint takes the place of its own.
    const std::string old_key = "cb001d608dfe60b9681244a86e9e2535acf4e7a601b4eada5d001eb9cf7410a0";
    must(write_file(file, known.replace(known.find(old_key), old_key.size(), key.fingerprint())));
    must(join(ann));
}

TEST_F(Joining, TheRulesDecideWhoPlaysAndCanBeEditedMeanwhile) {
    const Playing eve = must(join(player("eve")));
    const auto edit = [&](std::string_view json) { scratch.write("game/saves/.server/access.json", json); };
    edit("\xEF\xBB\xBF{\r\n\"banned\": [\"EVE\"], \"operators\": [\"op\"], \"max_players\": 1}\r\n");
    must(run_until(*eve.visit, [&] { return eve.link->closed() == "you are banned from this server"; }));
    EXPECT_CONTAINS(refusal(join(player("eve2", "eve"))), "banned");
    const Playing ann = must(join(player("ann")));
    EXPECT_CONTAINS(refusal(join(player("bob"))), "the server is full");
    const Playing op = must(join(player("op")));
    EXPECT_TRUE(entrants.back().is_operator);

    ann.visit->send_command("stop");
    must(run_until(*ann.visit, [&] {
        return ann.visit->take_answers() == std::vector<std::string>{"only operators can give commands"};
    }));
    EXPECT_TRUE(gate->take_commands().empty());
    op.visit->send_command("who");
    must(run_until(*op.visit, [&] { return gate->take_commands().size() == 1; }));
    for (int i = 0; i < 100; ++i) ann.visit->send_command("who");
    must(run_until(*ann.visit, [&] { return ann.link->closed().has_value(); }));
    EXPECT_CONTAINS(*ann.link->closed(), "requests came in a second");
    EXPECT_FALSE(op.link->closed());

    set_rules([](AccessRules& rules) { rules = {.allowed = {"ann"}}; });
    EXPECT_CONTAINS(refusal(join(player("bob"))), "not on this server's list");
    set_rules([](AccessRules& rules) { rules = {.banned = {"127.0.0.1"}}; });
    EXPECT_CONTAINS(refusal(join(player("ann"))), "banned");
    edit(R"({"baned": []})");
    EXPECT_FALSE(gate->access().reload());
    EXPECT_CONTAINS(refusal(join(player("ann"))), "banned");
    EXPECT_CONTAINS(refusal(Access::open(scratch / "game/saves/.server")), "did you mean 'banned'?");
}

TEST_F(Joining, AGameWhoseFileNamesLeaveItsFolderIsRefusedWhole) {
    const std::vector<std::string> paths{"../x", "a/../../x", scratch / "x",          "..\\x", "a//b",
                                         "a/",   ".bashrc",   std::string("a\0b", 3), ""};
    for (const std::string& path : paths) {
        const auto visit = must(Visit::begin(player("ann")));
        std::shared_ptr<Wire> wire;
        ASSERT_TRUE(soon([&] { return (wire = server->take_arrival()) != nullptr; }));
        wire->send(Topic::aside, encode_offer({1, "ann", "Trap", "trap", {{path}}}));
        EXPECT_CONTAINS(refusal(run_until(*visit, [] { return false; })), "is no file inside the game's folder");
    }
    EXPECT_FALSE(is_folder(scratch / "ann/cache") || is_file(scratch / "x"));
}

TEST(Fence, NoPathLeadsOutOfAFetchedGame) {
    const Path game = "/cache/games/ab.fetched";
    EXPECT_EQ(resolve_path(game / "maps", "..\\art/a.png"), game / "art/a.png");
    EXPECT_EQ(resolve_path("/games/own", "../art/a.png"), "/games/art/a.png");
    for (const char* way : {"../key.pem", "/key.pem", "a/../../../key.pem", "../ab.fetched2/key.pem"})
        EXPECT_EQ(resolve_path(game / "", way), game / ".outside the game's folder/key.pem");
}

}  // namespace
}  // namespace chamfer::test
