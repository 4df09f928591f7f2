// Built for the oldest x86-64, and run before any library's constructors, since those may already use AVX2.
#include <unistd.h>

namespace {

void check_processor() {
    __builtin_cpu_init();
    if (__builtin_cpu_supports("x86-64-v3")) return;
    constexpr char message[] = "Chamfer needs a processor with AVX2 (most since 2013), and this one has none.\n";
    [[maybe_unused]] const auto written = write(STDERR_FILENO, message, sizeof message - 1);
    _exit(1);
}

[[gnu::used, gnu::section(".preinit_array")]] void (*const run_first)() = check_processor;

}  // namespace
