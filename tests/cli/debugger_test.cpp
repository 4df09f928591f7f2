#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <thread>

#include "reflect/json.hpp"
#include "support/process.hpp"

namespace chamfer::test {
namespace {

constexpr const char* debugged_code = R"(local total = 0
local function add(amount)
    local doubled = amount * 2
    total = total + doubled
end
function game.update()
    local bag = { gold = game.frame, items = { "key" } }
    add(bag.gold)
    print(bag.gold)
    if game.frame == 5 then error("fell") end
end
game.sequence(function()
    -- A cutscene.
    game.wait()
    total = total + 0
end)
)";

/// A game, and a code editor's end of the line to it.
class Debugging : public testing::Test {
protected:
    Debugging() {
        constexpr std::string_view before_port = "127.0.0.1:";
        for (int i = 0; i < 3000 && !game.err().contains('\n'); ++i)
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        port = std::stoi(game.err().substr(game.err().find(before_port) + before_port.size()));
        call();
    }
    ~Debugging() override { close(line); }

    void call() {
        if (line >= 0) close(line);
        line = socket(AF_INET, SOCK_STREAM, 0);
        const timeval patience{.tv_sec = 30};
        setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
        const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
        EXPECT_EQ(connect(line, reinterpret_cast<const sockaddr*>(&address), sizeof address), 0);
    }
    void say(std::string_view text) const {
        EXPECT_EQ(send(line, text.data(), text.size(), MSG_NOSIGNAL), text.size());
    }
    [[nodiscard]] std::string hear(std::size_t count) const {
        std::string text(count, ' ');
        if (recv(line, text.data(), count, MSG_WAITALL) != std::ssize(text))
            throw std::runtime_error("the line is dead");
        return text;
    }
    /// The next message whose key has this value.
    Value await(const char* key, const Value& value) const {
        for (;;) {
            std::string heading;
            while (!heading.ends_with("\r\n\r\n")) heading += hear(1);
            Value message = must(parse_json(hear(std::stoul(heading.substr(heading.find(' '))))));
            if (message[key] == value) return message;
        }
    }
    Value ask(const char* command, const Value::Table& arguments = {}) {
        const std::string text = to_json(
            Value::Table{{"seq", ++asked}, {"type", "request"}, {"command", command}, {"arguments", arguments}});
        say(fmt::format("Content-Length: {}\r\n\r\n{}", text.size(), text));
        const Value answer = await("request_seq", asked);
        return answer["success"] == Value(true) ? answer["body"] : answer["message"];
    }
    void start(const Value::List& breakpoints) {
        ask("initialize");
        await("event", "initialized");
        ask("attach");
        ask("setBreakpoints", {{"source", Value::Table{{"path", main_file.string()}}}, {"breakpoints", breakpoints}});
        ask("setExceptionBreakpoints", {{"filters", Value::List(1, "uncaught")}});
        ask("configurationDone");
    }
    /// Waits for it to stop, and gives the lines of its stack.
    std::string stop(const char* reason) {
        EXPECT_EQ(await("event", "stopped")["body"]["reason"].text(), reason);
        const Value trace = ask("stackTrace");
        frame = trace["stackFrames"].at(0)["id"];
        std::string lines;
        for (const Value& each : trace["stackFrames"].list()) lines += fmt::format("{} ", each["line"].number_or(0));
        return lines;
    }
    std::string evaluate(const char* code) {
        return ask("evaluate", {{"expression", code}, {"frameId", frame}})["result"].text();
    }
    Value inside(const Value& holder) {
        return ask("variables", {{"variablesReference", holder["variablesReference"]}})["variables"];
    }

    Scratch folder;
    Path main_file = folder.write("main.lua", debugged_code);
    Process game =
        start_chamfer({"run", folder.path(), "--headless", "--frames", "9", "--debug", "0"}, folder / "home");
    int port = 0, line = -1, asked = 0;
    Value frame;
};

TEST_F(Debugging, StopsStepsAndShowsVariables) {
    start(Value::List(1, Value::Table{{"line", 8}, {"condition", "bag.gold == 3"}}));
    EXPECT_EQ(stop("breakpoint"), "8 ");
    const Value bag = inside(ask("scopes", {{"frameId", frame}})["scopes"].at(0)).at(0);
    EXPECT_EQ(bag["name"].text(), "bag");
    EXPECT_CONTAINS(to_json(inside(bag), JsonLayout::compact), "\"gold\"");
    EXPECT_CONTAINS(ask("evaluate", {{"expression", "bag.gold.x"}, {"frameId", frame}}).text(), "attempt to index");
    ask("stepIn");
    EXPECT_EQ(stop("step"), "3 8 ");
    ask("next");
    EXPECT_EQ(stop("step"), "4 8 ");
    EXPECT_EQ(evaluate("doubled .. ' ' .. total"), "\"6 6\"");
    ask("stepOut");
    EXPECT_EQ(stop("step"), "9 ");
    evaluate("bag.gold = 99");
    ask("continue");
    EXPECT_EQ(stop("exception"), "10 ");
    EXPECT_EQ(evaluate("bag.gold"), "5");
    ask("continue");
    await("event", "terminated");
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.out, "1\n2\n99\n4\n5\n");
    EXPECT_EQ(outcome.status, 1);
}

TEST_F(Debugging, StepsOverAWaitAndOutlivesALoopInTheConsole) {
    start(Value::List(1, Value::Table{{"line", 13}}));
    EXPECT_EQ(stop("breakpoint").substr(0, 3), "14 ");
    const Value beyond = ask("setBreakpoints", {{"source", Value::Table{{"path", main_file.string()}}},
                                                {"breakpoints", Value::List(1, Value::Table{{"line", 900}})}});
    EXPECT_EQ(beyond["breakpoints"].at(0)["verified"], Value(false));
    EXPECT_CONTAINS(ask("evaluate", {{"expression", "while true do end"}, {"frameId", frame}}).text(), "seconds");
    EXPECT_EQ(evaluate(R"({ 7, a = {} }, "\xff")"), R"({7, a = {…}}, "\xff")");
    const Value entity = ask("evaluate", {{"expression", "scene.spawn { light = {} }"}, {"frameId", frame}});
    EXPECT_CONTAINS(to_json(inside(entity), JsonLayout::compact), R"("name":"light")");
    ask("next");
    EXPECT_EQ(stop("step"), "15 ");
}

TEST_F(Debugging, AWebPageIsDroppedAndTheGameOutlivesItsEditor) {
    say("POST / HTTP/1.1\r\nContent-Length: 2\r\n\r\n{}");
    EXPECT_THROW(std::ignore = hear(1), std::runtime_error);
    call();
    start(Value::List(1, Value::Table{{"line", 3}}));
    EXPECT_EQ(stop("breakpoint"), "3 8 ");
    shutdown(line, SHUT_RDWR);
    EXPECT_EQ(game.wait().out, "1\n2\n3\n4\n5\n");
}

TEST(Profiling, CountsTheCallsOfEachFunctionThroughCoroutinesAndErrors) {
    const Scratch folder;
    folder.write("main.lua", R"(local function leaf() return 1 end
local thrower = function() leaf(); error("caught") end
local resume = coroutine.wrap(function() while true do leaf(); coroutine.yield() end end)
function game.update() pcall(thrower); resume() end)");
    const Outcome outcome = chamfer({"run", folder.path(), "--headless", "--frames", "7", "--profile"});
    for (const char* row :
         {" 14  leaf  main.lua:1", " 7  local thrower = function  main.lua:2", " 7  game.update  main.lua:4"})
        EXPECT_CONTAINS(outcome.err, row);
}

}  // namespace
}  // namespace chamfer::test
