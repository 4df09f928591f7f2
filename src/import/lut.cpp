#include "import/lut.hpp"

#include <charconv>

#include "core/text.hpp"
#include "import/image.hpp"

namespace chamfer::importer {
namespace {

constexpr std::string_view blanks = " \t\r";

std::string_view take_word(std::string_view& line) {
    const std::string_view word = line.substr(0, line.find_first_of(blanks));
    line = trim(line.substr(word.size()));
    return word;
}

/// Exactly `count` numbers, up to three.
Result<Vec3> numbers_of(std::string_view line, int count) {
    Vec3 numbers(0);
    int found = 0;
    for (; !line.empty(); ++found) {
        const std::string_view word = take_word(line);
        double number = 0;
        const auto [end, error] =
            std::from_chars(word.data() + (word.starts_with('+') ? 1 : 0), word.data() + word.size(), number);
        if (error != std::errc() || end != word.data() + word.size() || !(std::abs(number) < 1e30))
            return fail(fmt::format("'{:.40}' is not a number", word),
                        word.contains(',') ? "write decimals with a point, and put spaces between numbers" : "");
        if (found < count) numbers[found] = static_cast<float>(number);
    }
    if (found != count)
        return fail(fmt::format("expected {} number{}, but got {}", count, count == 1 ? "" : "s", found));
    return numbers;
}

class CubeReader {
public:
    Result<> read_line(std::string_view line) {
        if (std::isalpha(static_cast<unsigned char>(line.front())) != 0 && lut_.entries.empty())
            return read_keyword(line);
        if (lut_.size == 0)
            return fail("the table's size has not been given", "put LUT_3D_SIZE or LUT_1D_SIZE before its entries");
        if (lut_.entries.size() == expected())
            return fail(fmt::format("there are more than the {} entries that its size calls for", expected()));
        lut_.entries.push_back(TRY(numbers_of(line, 3)));
        return {};
    }

    Result<Lut> finish() {
        if (lut_.size == 0)
            return fail("it holds no table", "a .cube file gives LUT_3D_SIZE or LUT_1D_SIZE, and then the entries");
        if (lut_.entries.size() < expected())
            return fail(fmt::format("it ends after {} of the {} entries that its size calls for", lut_.entries.size(),
                                    expected()));
        if (glm::any(glm::greaterThanEqual(lut_.domain_min, lut_.domain_max)))
            return fail({.line = domain_line_, .cause = "the domain's minimum is not below its maximum"});
        return std::move(lut_);
    }

    int line = 0;

private:
    [[nodiscard]] std::size_t expected() const {
        const std::size_t side = lut_.size;
        return lut_.kind == LutKind::cube1d ? side : side * side * side;
    }

    Result<> read_keyword(std::string_view rest) {
        const std::string keyword = to_lower(take_word(rest));
        if (keyword == "lut_1d_size") return read_size(rest, LutKind::cube1d, max_curve_size);
        if (keyword == "lut_3d_size") return read_size(rest, LutKind::cube3d, max_lut_size);
        if (keyword == "title" || keyword == "lut_in_video_range" || keyword == "lut_out_video_range") return {};
        domain_line_ = line;
        if (keyword == "domain_min") {
            lut_.domain_min = TRY(numbers_of(rest, 3));
        } else if (keyword == "domain_max") {
            lut_.domain_max = TRY(numbers_of(rest, 3));
        } else if (keyword == "lut_1d_input_range" || keyword == "lut_3d_input_range") {
            const Vec3 range = TRY(numbers_of(rest, 2));
            lut_.domain_min = Vec3(range.x);
            lut_.domain_max = Vec3(range.y);
        } else {
            return fail(fmt::format("'{:.40}' is not a keyword of .cube files", keyword),
                        "use TITLE, LUT_3D_SIZE, LUT_1D_SIZE, DOMAIN_MIN or DOMAIN_MAX");
        }
        return {};
    }

    Result<> read_size(std::string_view rest, LutKind kind, int most) {
        if (lut_.size != 0) return fail("a second size is given", "export one table, without a shaper");
        const float size = TRY(numbers_of(rest, 1)).x;
        if (size < 2 || size > static_cast<float>(most) || size != std::floor(size))
            return fail(fmt::format("the size is {}", size),
                        fmt::format("it has to be a whole number from 2 to {}", most));
        lut_.kind = kind;
        lut_.size = static_cast<int>(size);
        return {};
    }

    Lut lut_;
    int domain_line_ = 0;
};

template <class T>
Result<T> at_line(int line, Result<T> result) {
    if (!result && result.error().line == 0) result.error().line = line;
    return result;
}

}  // namespace

Result<Lut> parse_cube(std::string_view text) {
    CubeReader reader;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = trim(text.substr(0, std::min(end, text.substr(0, end).find('#'))));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        ++reader.line;
        if (!line.empty()) TRY(at_line(reader.line, reader.read_line(line)));
    }
    return at_line(std::max(reader.line, 1), reader.finish());
}

std::string to_cube(const Lut& lut) {
    std::string text = fmt::format("LUT_{}D_SIZE {}\n", lut.kind == LutKind::cube1d ? 1 : 3, lut.size);
    const auto add = [&](std::string_view start, const Vec3& c) {
        text += fmt::format("{}{:.6f} {:.6f} {:.6f}\n", start, c.r, c.g, c.b);
    };
    add("DOMAIN_MIN ", lut.domain_min);
    add("DOMAIN_MAX ", lut.domain_max);
    for (const Vec3& entry : lut.entries) add("", entry);
    return text;
}

Result<Lut> read_lut(const Path& path) {
    return in_file(path.string(), extension_of(path) == ".cube" ? parse_cube(TRY(read_text(path)))
                                                                : lut_from_image(TRY(read_image(path))));
}

}  // namespace chamfer::importer
