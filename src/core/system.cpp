#include "core/system.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <ranges>
#include <thread>

#include "core/programs.hpp"

namespace chamfer {
namespace {

std::atomic<bool> interrupted = false;

void note_interrupt(int number) {
    interrupted = true;
    std::signal(number, SIG_DFL);  // A second one means it.
}

Path user_folder(const char* variable, const char* below_home) {
    if (const auto folder = environment_variable(variable)) return Path(*folder) / "chamfer";
    return Path(environment_variable("HOME").value_or(".")) / below_home / "chamfer";
}

}  // namespace

Path program_path() {
    std::error_code code;
    return std::filesystem::read_symlink("/proc/self/exe", code);
}

Path bundled_path(std::string_view name) {
    if (const auto installed = environment_variable("CHAMFER_BUNDLE")) return Path(*installed) / name;
    const Path folder = program_path().parent_path();
    const Path beside = folder / "share/chamfer";
    return (is_folder(beside) ? beside : folder.parent_path() / "share/chamfer") / name;
}

Path user_data_folder() {
    return user_folder("XDG_DATA_HOME", ".local/share");
}

Path user_cache_folder() {
    return user_folder("XDG_CACHE_HOME", ".cache");
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    if (value == nullptr || *value == '\0') return std::nullopt;
    return value;
}

void set_environment_variable(const char* name, const std::string& value) {
    setenv(name, value.c_str(), 1);
}

bool has_program(const std::string& name) {
    const std::string folders = environment_variable("PATH").value_or("");
    for (const auto folder : std::views::split(folders, ':'))
        if (const Path file = Path(std::string_view(folder)) / name; is_file(file) && access(file.c_str(), X_OK) == 0)
            return true;
    return false;
}

Result<> start_program(std::vector<std::string> words) {
    if (words.empty()) return fail("no program is named");
    std::vector<char*> arguments(words.size() + 1);
    for (std::size_t i = 0; i < words.size(); ++i) arguments[i] = words[i].data();
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // It has its own signals, and outlives a Ctrl+C that is meant for us.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t all;
    sigfillset(&all);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const int fault = posix_spawnp(&child, arguments.front(), &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (fault != 0)
        return fail(fmt::format("'{}' cannot be started: {}", words.front(), std::generic_category().message(fault)));
    std::thread([child] { waitpid(child, nullptr, 0); }).detach();
    return {};
}

void write_output(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stdout);
    if (std::fflush(stdout) != 0 && errno == EPIPE) interrupted = true;
}

void catch_signals() {
    for (const int number : {SIGINT, SIGTERM}) std::signal(number, note_interrupt);
    for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
}

bool was_interrupted() {
    return interrupted;
}

double process_cpu_seconds() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

std::size_t resident_memory_bytes() {
    std::size_t total_pages = 0;
    std::size_t resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
}

}  // namespace chamfer
