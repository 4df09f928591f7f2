#include "import/engine_glsl.hpp"

#include <set>

#include "core/system.hpp"

namespace chamfer::importer {
namespace {

using LineRule = std::string (*)(const std::string&);

Result<std::string> expand_includes(std::string_view text, LineRule filter = nullptr) {
    constexpr std::string_view mark = "#include \"";
    std::string whole;
    for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark)) {
        const std::size_t start = at + mark.size(), end = text.find('"', start);
        const std::string included =
            TRY(expand_includes(TRY(read_text(bundled_path("shaders") / text.substr(start, end - start)))));
        whole += text.substr(0, at);
        whole += filter != nullptr ? filter(included) : included;
        text.remove_prefix(end + 1);
    }
    return whole += text;
}

bool is_word_letter(char c) {
    return c == '_' || std::isalnum(static_cast<unsigned char>(c)) != 0;
}

/// A global is a word outside all brackets that stands before one of ( { ; =, or an array in a block.
std::set<std::string_view> global_names(std::string_view glsl) {
    std::set<std::string_view> names;
    std::string_view word;
    int depth = 0;
    for (std::size_t at = 0; at < glsl.size(); ++at) {
        const std::string_view rest = glsl.substr(at);
        if (rest.starts_with("//") || rest.starts_with('#')) {
            at += std::min(rest.find('\n'), rest.size());
        } else if (is_word_letter(rest.front())) {
            word = rest.substr(0, std::ranges::find_if_not(rest, is_word_letter) - rest.begin());
            at += word.size() - 1;
        } else if (depth == 0 && rest.front() == '=') {
            names.insert(std::exchange(word, {}));
            at += std::min(rest.find(';'), rest.size());  // The value declares nothing.
        } else if (rest.front() != ' ') {
            if ((depth == 0 && std::string_view("({;").contains(rest.front())) || rest.starts_with("[]"))
                names.insert(word);
            depth += int{rest.front() == '(' || rest.front() == '{'} - int{rest.front() == ')' || rest.front() == '}'};
            word = {};
        }
    }
    std::erase_if(names, [](std::string_view name) { return name.empty() || name == "layout" || name == "Surface"; });
    return names;
}

std::string with_names_hidden(const std::string& glsl) {
    std::string before, after;
    for (const std::string_view name : global_names(glsl)) {
        before += fmt::format("#define {0} chamfer_{0}\n", name);
        after += fmt::format("#undef {}\n", name);
    }
    return before + glsl + after;
}

}  // namespace

Result<std::string> with_engine_glsl(std::string_view stage) {
    return expand_includes(stage, with_names_hidden);
}

}  // namespace chamfer::importer
