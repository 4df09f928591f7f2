#include "editor/model/arithmetic.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/text.hpp"

namespace chamfer::editor {
namespace {

constexpr std::size_t longest_sum = 256;

/// What cannot be read comes to NaN.
struct SumReader {
    std::string_view rest;

    bool take(char sign) {
        rest = trim(rest);
        if (!rest.starts_with(sign)) return false;
        rest.remove_prefix(1);
        return true;
    }

    double operand() {
        double value = std::numeric_limits<double>::quiet_NaN();
        if (!take('(')) {
            rest.remove_prefix(std::from_chars(rest.data(), rest.data() + rest.size(), value).ptr - rest.data());
            return value;
        }
        const double inner = sum();
        return take(')') ? inner : value;
    }

    double power() {
        if (take('-')) return -power();
        if (take('+')) return power();
        const double base = operand();
        if (!take('^')) return base;
        const double exponent = power();
        return std::isnan(base + exponent) ? base + exponent : std::pow(base, exponent);
    }

    double product() {
        for (double value = power();;) {
            if (take('*'))
                value *= power();
            else if (take('/'))
                value /= power();
            else
                return value;
        }
    }

    double sum() {
        for (double value = product();;) {
            if (take('+'))
                value += product();
            else if (take('-'))
                value -= product();
            else
                return value;
        }
    }
};

}  // namespace

Result<double> work_out(std::string_view text) {
    std::string pointed(text.substr(0, longest_sum));
    std::ranges::replace(pointed, ',', '.');
    SumReader reader{pointed};
    double value = reader.sum();
    if (!std::isfinite(value) || !trim(reader.rest).empty() || text.size() > longest_sum)
        return fail(fmt::format("'{:.40}' does not come to a number", text),
                    "type one, or a sum such as 2 * (3 + 0.5)");
    // So that 0.1 + 0.2 is saved as 0.3.
    const std::string digits = fmt::format("{:.15g}", value);
    std::from_chars(digits.data(), digits.data() + digits.size(), value);
    return value;
}

}  // namespace chamfer::editor
