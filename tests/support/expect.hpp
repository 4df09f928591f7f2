#pragma once

#include <gtest/gtest.h>

#include <stdexcept>

#include "core/error.hpp"

namespace chamfer::test {

/// The value of a Result; an error ends the test with its message.
template <class T>
T must(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().message());
    return *std::move(result);
}

/// The message of a Result that has to be an error.
template <class T>
std::string refusal(const Result<T>& result) {
    if (result) throw std::runtime_error("this succeeded, but should have been refused");
    return result.error().message();
}

inline testing::AssertionResult contains(const char* /*text_source*/, const char* /*part_source*/,
                                         std::string_view text, std::string_view part) {
    if (text.contains(part)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "'" << part << "' is not in:\n" << text;
}

}  // namespace chamfer::test

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(::chamfer::test::contains, text, part)
