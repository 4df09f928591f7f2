#include "sim/json_stream.hpp"

namespace chamfer::sim {

Result<> JsonStream::open(const Path& path) {
    if (!is_file(path)) TRY(read_bytes(path));  // For its error.
    if (file_.open(path, std::ios::in | std::ios::binary) == nullptr)
        return fail("cannot be read", "check its permissions");
    std::array<char, 3> start{};
    file_.sgetn(start.data(), start.size());
    if (start[0] == '\xFF' || start[0] == '\xFE')
        return fail("is not UTF-8 text (it is binary, or UTF-16)", "save it as UTF-8");
    if (std::string_view(start.data(), start.size()) != "\xEF\xBB\xBF") file_.pubseekpos(0);
    return {};
}

int JsonStream::next() {
    const int letter = file_.sbumpc();
    if (letter == '\n' && line_ < INT32_MAX / 2) ++line_;
    return letter;
}

void JsonStream::skip_comment() {
    next();
    const bool is_block = file_.sgetc() == '*';
    if (is_block) next();
    int before = 0;
    for (int letter = next(); letter != EOF; letter = next()) {
        if (is_block ? before == '*' && letter == '/' : letter == '\n') return;
        before = letter;
    }
}

int JsonStream::peek() {
    for (;;) {
        const int letter = file_.sgetc();
        if (letter == '/')
            skip_comment();
        else if (letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t')
            next();
        else
            return letter;
    }
}

std::unexpected<Error> JsonStream::refuse(std::string_view cause) const {
    return fail({.line = line_, .cause = fmt::format("this is not valid JSON ({})", cause), .remedy = "copy it again"});
}

bool JsonStream::take(char mark) {
    return peek() == mark && next() == mark;
}

Result<> JsonStream::expect(char mark) {
    if (take(mark)) return {};
    return refuse(has_ended() ? "it is cut short" : fmt::format("expected '{}'", mark));
}

Result<std::string_view> JsonStream::value_text() {
    text_.clear();
    int depth = 0;
    bool is_quoted = false;
    for (int letter = peek(); letter != EOF; letter = file_.sgetc()) {
        if (text_.size() > longest_value)
            return fail({.line = line_, .cause = fmt::format("a value is over {} MiB", longest_value >> 20)});
        if (!is_quoted && letter == '/') {
            skip_comment();
            continue;
        }
        if (!is_quoted && depth == 0 && (letter == ',' || letter == ':' || letter == ']' || letter == '}')) break;
        text_ += static_cast<char>(next());
        if (letter == '"')
            is_quoted = !is_quoted;
        else if (is_quoted && letter == '\\')
            text_ += static_cast<char>(next());
        else if (!is_quoted)
            depth += int{letter == '{' || letter == '['} - int{letter == '}' || letter == ']'};
    }
    return text_;
}

Result<Value> JsonStream::value() {
    peek();
    const int first_line = line_;
    const std::string_view text = TRY(value_text());
    if (text.empty()) return refuse(has_ended() ? "it is cut short" : "a value is missing");
    Result<Value> parsed = parse_json(text);
    if (!parsed) parsed.error().line += first_line - 1;
    return parsed;
}

Result<> JsonStream::long_string(const std::function<Result<>(std::string_view)>& take_piece) {
    TRY(expect('"'));
    text_.resize(1UZ << 16);
    for (;;) {
        const std::string_view piece(text_.data(), file_.sgetn(text_.data(), std::ssize(text_)));
        const std::size_t end = piece.find('"');
        if (end == std::string_view::npos && piece.size() < text_.size()) return refuse("it is cut short");
        TRY(take_piece(piece.substr(0, end)));
        if (end == std::string_view::npos) continue;
        file_.pubseekoff(static_cast<std::streamoff>(end) + 1 - std::ssize(piece), std::ios::cur);
        return {};
    }
}

JsonStream::Position JsonStream::position() {
    return {file_.pubseekoff(0, std::ios::cur), line_};
}

void JsonStream::go_to(const Position& position) {
    file_.pubseekpos(position.offset);
    line_ = position.line;
}

}  // namespace chamfer::sim
