#include <random>

#include "reflect/type_of.hpp"
#include "sim/replay.hpp"

namespace chamfer::sim {
namespace {

/// A table without its closing brace, ready for another entry.
std::string left_open(const Value& table) {
    std::string text = to_json(table, JsonLayout::compact);
    text.pop_back();
    return table.table().empty() ? text : text + ',';
}

std::string in_hexadecimal(std::span<const std::uint8_t> bytes) {
    constexpr std::string_view alphabet = "0123456789abcdef";
    std::string digits(2 * bytes.size(), 0);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        digits[2 * i] = alphabet[bytes[i] / 16];
        digits[2 * i + 1] = alphabet[bytes[i] % 16];
    }
    return digits;
}

}  // namespace

std::string_view this_release() {
    return CHAMFER_VERSION;
}

Result<std::unique_ptr<ReplayWriter>> ReplayWriter::create(const Path& path, std::uint64_t seed,
                                                           std::int64_t start_time, const Path& save_folder,
                                                           const std::optional<std::string>& player) {
    if (std::error_code code; !path.has_filename() || (std::filesystem::exists(path, code) && !is_file(path)))
        return fail({.file = path, .cause = "is not a plain file", .remedy = "choose another name"});
    if (path.has_parent_path()) TRY(make_folder(path.parent_path()));
    auto writer = std::make_unique<ReplayWriter>();
    writer->path_ = path;
    writer->draft_ = path.parent_path() / fmt::format(".chamfer-{:x}.tmp", std::random_device()());
    writer->expected_ = to_value(input::Snapshot());
    std::ofstream& file = writer->file_;
    file.open(writer->draft_, std::ios::binary);
    const ReplayStart start{.version = replay_version,
                            .release = std::string(this_release()),
                            .seed = seed,
                            .start_time = start_time,
                            .player = player};
    Value head = to_value(start);
    if (!player) head.erase("player");
    file << left_open(head) << R"("saves":{)";
    for (const char* gap = "\n"; const Path& saved : list_files(save_folder)) {
        const Value name = saved.lexically_relative(save_folder).string();
        file << std::exchange(gap, ",\n") << to_json(name, JsonLayout::compact) << ":\"";
        TRY(writer->copy_saved_file(saved));
        file << '"';
    }
    file << R"(},"steps":[)" << std::flush;
    TRY(writer->outcome());
    return writer;
}

ReplayWriter::~ReplayWriter() {
    if (!draft_.empty()) std::ignore = remove_file(draft_);
}

Result<> ReplayWriter::copy_saved_file(const Path& file) {
    std::ifstream saved(file, std::ios::binary);
    Bytes bytes(1UZ << 16);
    while (saved && file_) {
        saved.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
        file_ << in_hexadecimal(std::span(bytes).first(saved.gcount()));
    }
    TRY(outcome());
    if (!saved.eof()) return fail({.file = file, .cause = "cannot be read", .remedy = "check its permissions"});
    return {};
}

void ReplayWriter::begin_step(const input::Snapshot& input, std::span<const std::uint8_t> arrivals) {
    Value line = to_value(input);
    std::erase_if(*line.get<Value::Table>(), [&](const auto& entry) { return entry.second == expected_[entry.first]; });
    expected_ = to_value(input.carried_over());
    if (!arrivals.empty()) line.entry("arrivals") = in_hexadecimal(arrivals);
    file_ << (std::exchange(has_steps_, true) ? ",\n" : "\n") << left_open(line) << R"("check":)" << std::flush;
    if (draft_.empty() || !file_) return;
    std::error_code code;
    std::filesystem::rename(draft_, path_, code);
    if (code)
        file_.setstate(std::ios::failbit);
    else
        draft_.clear();
}

void ReplayWriter::end_step(std::uint32_t checksum) {
    file_ << fmt::format("{}}}", checksum);
}

Result<> ReplayWriter::finish() {
    if (!file_.is_open()) return outcome();
    file_ << "\n]}\n";
    file_.close();
    return outcome();
}

Result<> ReplayWriter::outcome() const {
    if (file_) return {};
    return fail({.file = path_,
                 .cause = draft_.empty() ? "cannot be written to its end" : "cannot be written",
                 .remedy = "check the free space and the folder's permissions"});
}

}  // namespace chamfer::sim
