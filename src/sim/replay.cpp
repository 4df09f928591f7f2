#include "sim/replay.hpp"

#include <fmt/ranges.h>

#include <charconv>

#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"

namespace chamfer::sim {
namespace {

struct ReplayFile {
    std::string format;
    int version = replay_version;
    std::uint64_t seed = 0;
    std::int64_t start_time = 0;
    std::map<std::string, std::string> saves;

    static constexpr auto fields() {
        return std::tuple{Field{"format", &ReplayFile::format, ""}, Field{"version", &ReplayFile::version, ""},
                          Field{"seed", &ReplayFile::seed, ""}, Field{"start_time", &ReplayFile::start_time, ""},
                          Field{"saves", &ReplayFile::saves, "In hexadecimal."}};
    }
};

constexpr std::string_view format_name = "chamfer replay";
constexpr std::size_t max_held_controls = 512, max_control_name = 64;

Result<Bytes> from_hexadecimal(std::string_view digits) {
    const auto damaged = [] { return fail("a saved file in it is damaged", "record it again"); };
    if (digits.size() % 2 != 0) return damaged();
    Bytes bytes(digits.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i)
        if (const char* pair = &digits[2 * i]; std::from_chars(pair, pair + 2, bytes[i], 16).ptr != pair + 2)
            return damaged();
    return bytes;
}

Result<Replay> parse(Value contents) {
    if (contents["format"].text() != format_name)
        return fail("this is not a replay", "make one with 'chamfer run --record'");
    TRY(check_version(contents, replay_version));
    Value steps = std::move(contents.entry("steps"));
    contents.erase("steps");
    if (steps.list().empty()) return fail("it has no steps", "record it again");

    const ReplayFile file = TRY(from_value<ReplayFile>(contents));
    Replay replay{.seed = file.seed, .start_time = file.start_time};
    for (const auto& [name, digits] : file.saves) replay.saves[name] = TRY(from_hexadecimal(digits));
    input::Snapshot input;
    for (Value& step : *steps.get<Value::List>()) {
        const std::string place = fmt::format("step {}", replay.steps.size());
        const auto checksum = TRY(from_value<std::uint32_t>(step["check"], {.place = place}));
        step.erase("check");
        input = input.carried_over();
        TRY(read_into(input, step, {.place = place}));
        // Each step keeps a copy of these, however short its own line is.
        const auto is_too_long = [](const auto& control) { return control.first.size() > max_control_name; };
        if (input.held.size() > max_held_controls || std::ranges::any_of(input.held, is_too_long))
            return fail(
                {.place = place,
                 .cause = fmt::format("it holds more than {} controls, or one that no device has", max_held_controls),
                 .remedy = "record it again"});
        replay.steps.push_back({input, checksum});
    }
    return replay;
}

}  // namespace

Result<> Replay::take_saves(const Path& save_folder) {
    for (const Path& file : list_files(save_folder))
        saves[file.lexically_relative(save_folder)] = TRY(read_bytes(file));
    return {};
}

Result<> Replay::restore_saves(const Path& save_folder) const {
    for (const auto& [name, bytes] : saves) TRY(write_file(TRY(resolve_inside(save_folder, name)), bytes));
    return {};
}

Result<Replay> read_replay(const Path& path) {
    return in_file(path.string(), parse(TRY(read_json(path))));
}

Result<> write_replay(const Path& path, const Replay& replay) {
    ReplayFile file{.format = std::string(format_name), .seed = replay.seed, .start_time = replay.start_time};
    for (const auto& [name, bytes] : replay.saves) file.saves[name] = fmt::format("{:02x}", fmt::join(bytes, ""));
    std::string text = to_json(to_value(file), JsonLayout::compact);
    text.back() = ',';
    text += "\"steps\":[";
    Value expected = to_value(input::Snapshot());
    for (const Replay::Step& step : replay.steps) {
        Value line = to_value(step.input);
        std::erase_if(*line.get<Value::Table>(),
                      [&](const auto& entry) { return entry.second == expected[entry.first]; });
        line.entry("check") = step.checksum;
        text += (&step == replay.steps.data() ? "\n" : ",\n") + to_json(line, JsonLayout::compact);
        expected = to_value(step.input.carried_over());
    }
    return write_file(path, text + "\n]}\n");
}

}  // namespace chamfer::sim
