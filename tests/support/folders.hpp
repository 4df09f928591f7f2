#pragma once

#include "core/files.hpp"
#include "core/system.hpp"
#include "support/expect.hpp"

namespace chamfer::test {

/// A folder that lasts as long as the test.
class Scratch {
public:
    [[nodiscard]] const Path& path() const { return folder_.path(); }
    Path operator/(const Path& name) const { return path() / name; }

    Path write(const Path& name, std::string_view contents) const {
        must(write_file(path() / name, contents));
        return path() / name;
    }

private:
    TemporaryFolder folder_ = must(TemporaryFolder::create());
};

/// A path in the collection of other people's files that CHAMFER_CORPUS names.
inline Path corpus(const Path& name) {
    return Path(environment_variable("CHAMFER_CORPUS").value_or("")) / name;
}

/// A path in the checkout, such as "tests/formats/world-1.db".
inline Path source_path(const Path& name) {
    return std::filesystem::canonical(bundled_path("samples")).parent_path() / name;
}

}  // namespace chamfer::test

#define SKIP_WITHOUT_CORPUS() \
    if (!::chamfer::environment_variable("CHAMFER_CORPUS")) GTEST_SKIP() << "CHAMFER_CORPUS is not set"
