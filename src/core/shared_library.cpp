#include "core/shared_library.hpp"

#include <dlfcn.h>

namespace chamfer {

Result<SharedLibrary> SharedLibrary::load(const char* name) {
    SharedLibrary library;
    library.handle_ = dlopen(name, RTLD_NOW);
    if (library.handle_ == nullptr) return fail(dlerror());
    return library;
}

void* SharedLibrary::find(const char* function) const {
    return dlsym(handle_, function);
}

}  // namespace chamfer
