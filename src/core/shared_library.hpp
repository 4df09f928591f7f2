#pragma once

#include "core/error.hpp"

namespace chamfer {

/// A library that is loaded when it is first needed, from where the program's others are. It is never unloaded.
class SharedLibrary {
public:
    static Result<SharedLibrary> load(const char* name);

    /// Null if it has no such function.
    [[nodiscard]] void* find(const char* function) const;

private:
    void* handle_ = nullptr;
};

}  // namespace chamfer
