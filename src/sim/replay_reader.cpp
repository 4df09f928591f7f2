#include "reflect/type_of.hpp"
#include "reflect/versioned.hpp"
#include "sim/replay.hpp"

namespace chamfer::sim {
namespace {

constexpr std::size_t max_held_controls = 512, max_control_name = 64;
constexpr std::size_t max_server_step_bytes = 8UZ << 20;

std::unexpected<Error> not_a_replay() {
    return fail("this is not a replay", "make one with 'chamfer run --record'");
}

std::optional<std::string> from_hexadecimal(std::string_view digits) {
    static constexpr auto values = [] {
        std::array<int, 256> table{};
        table.fill(-1);
        for (int i = 0; i < 16; ++i)
            for (const char* set : {"0123456789abcdef", "0123456789ABCDEF"})
                table[static_cast<std::uint8_t>(set[i])] = i;
        return table;
    }();
    std::string bytes(digits.size() / 2, 0);
    bool is_sound = digits.size() % 2 == 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const int high = values[static_cast<std::uint8_t>(digits[2 * i])];
        const int low = values[static_cast<std::uint8_t>(digits[2 * i + 1])];
        is_sound &= (high | low) >= 0;
        bytes[i] = static_cast<char>(high * 16 + low);
    }
    return is_sound ? std::optional(std::move(bytes)) : std::nullopt;
}

Result<> write_from_hexadecimal(std::ofstream& file, std::string_view digits) {
    const std::optional<std::string> bytes = from_hexadecimal(digits);
    if (!bytes) return fail("a saved file in it is damaged", "record it again");
    file << *bytes;
    return {};
}

}  // namespace

Result<std::unique_ptr<ReplayReader>> ReplayReader::open(const Path& path, const Path& save_folder) {
    auto reader = std::make_unique<ReplayReader>();
    reader->path_ = path;
    TRY(in_file(path.string(), reader->read_outline(save_folder)));
    return reader;
}

// A tool that tidies JSON may have put the keys in any order, so the steps are only counted on this first way through.
Result<> ReplayReader::read_outline(const Path& save_folder) {
    TRY(stream_.open(path_));
    if (stream_.has_ended()) return fail("it is empty", "record it again");
    if (!stream_.take('{') || stream_.take('}')) return not_a_replay();
    Value head = Value::Table();
    JsonStream::Position first_step;
    for (bool has_more = true; has_more; has_more = stream_.take(',')) {
        const std::string key = TRY(stream_.value()).text();
        TRY(stream_.expect(':'));
        if (key == "saves") {
            TRY(restore_saves(save_folder));
        } else if (key == "steps") {
            TRY(stream_.expect('['));
            if (!head["player"].is_null()) stream_.longest_value = max_server_step_bytes;
            first_step = stream_.position();
            TRY(count_steps(head["version"].number_or(1) > 1));
        } else {
            if (head.table().size() == 64) return not_a_replay();
            head.entry(key) = TRY(stream_.value());
            if (head["format"].text() == replay_format) TRY(check_version(head, replay_version));
        }
    }
    if (head["format"].text() != replay_format) return not_a_replay();
    if (!is_unfinished_) TRY(stream_.expect('}'));
    if (!stream_.has_ended()) return fail("there is more after its end", "record it again");
    if (step_count_ == 0) return fail("it has no steps", "record it again");
    stream_.go_to(first_step);
    return read_into(start_, head);
}

Result<> ReplayReader::restore_saves(const Path& save_folder) {
    TRY(stream_.expect('{'));
    if (stream_.take('}')) return {};
    for (bool has_more = true; has_more; has_more = stream_.take(',')) {
        const Path path = TRY(resolve_inside(save_folder, TRY(stream_.value()).text()));
        TRY(stream_.expect(':'));
        TRY(make_folder(path.parent_path()));
        std::ofstream file(path, std::ios::binary);
        TRY(stream_.long_string([&](std::string_view digits) { return write_from_hexadecimal(file, digits); }));
        if (!file.flush())
            return fail(fmt::format("its saves cannot be written to {}", path.string()),
                        "make room there, or set TMPDIR to another folder");
    }
    return stream_.expect('}');
}

Result<> ReplayReader::count_steps(bool may_be_unfinished) {
    step_count_ = 0;
    if (stream_.take(']')) return {};
    for (bool has_more = true; has_more; has_more = stream_.take(',')) {
        const std::string_view text = TRY(stream_.value_text());
        if (may_be_unfinished && stream_.has_ended()) {
            is_unfinished_ = true;
            const Result<Value> last =
                parse_json(fmt::format("{}{}", text, text.ends_with(R"("check":)") ? "null}" : ""));
            if (last) unfinished_step_ = *last;
            if (last) ++step_count_;
            return {};
        }
        ++step_count_;
    }
    return stream_.expect(']');
}

Result<ReplayReader::Step> ReplayReader::read_step() {
    if (!has_next()) return fail("it has no more steps");
    const std::string place = fmt::format("step {}", steps_read_++);
    const bool is_last_begun = !has_next() && unfinished_step_;
    Value line = is_last_begun ? *unfinished_step_ : TRY(stream_.value());
    stream_.take(',');
    Step step;
    if (!is_last_begun || !line["check"].is_null())
        step.checksum = TRY(from_value<std::uint32_t>(line["check"], {.place = place}));
    line.erase("check");
    const std::optional<std::string> arrivals = from_hexadecimal(line["arrivals"].text());
    if (!arrivals)
        return fail({.place = place, .cause = "what its players sent is damaged", .remedy = "record it again"});
    step.arrivals.assign(arrivals->begin(), arrivals->end());
    line.erase("arrivals");
    step.input = input_.carried_over();
    TRY(read_into(step.input, line, {.place = place}));
    // Each step makes a copy of these, however short its own line is.
    const auto is_too_long = [](const auto& control) { return control.first.size() > max_control_name; };
    if (step.input.held.size() > max_held_controls || std::ranges::any_of(step.input.held, is_too_long))
        return fail(
            {.place = place,
             .cause = fmt::format("it holds more than {} controls, or one that no device has", max_held_controls),
             .remedy = "record it again"});
    if (std::max({step.input.composition.size(), step.input.devices.keys.size(), step.input.devices.language.size()}) >
        input::max_carried_text_bytes)
        return fail(
            {.place = place,
             .cause = fmt::format("its composition or keyboard layout is over {} bytes", input::max_carried_text_bytes),
             .remedy = "record it again"});
    input_ = step.input;
    return step;
}

Result<ReplayReader::Step> ReplayReader::next() {
    return in_file(path_.string(), read_step());
}

}  // namespace chamfer::sim
