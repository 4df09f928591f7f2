#include "core/child_process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace chamfer {

Result<std::unique_ptr<ChildProcess>> ChildProcess::start(const Path& program, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), program);
    std::vector<char*> words(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) words[i] = arguments[i].data();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    // In a group of its own it misses the terminal's Ctrl+C, which with our request would be the second that kills.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t id = 0;
    const int fault = posix_spawn(&id, program.c_str(), &actions, &attributes, words.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (fault != 0)
        return fail({.file = program, .cause = "cannot be started: " + std::generic_category().message(fault)});
    return std::unique_ptr<ChildProcess>(new ChildProcess(id));
}

ChildProcess::~ChildProcess() {
    if (has_ended()) return;
    kill(id_, SIGTERM);
    waitpid(id_, nullptr, 0);
}

bool ChildProcess::has_ended() {
    if (int status = 0; id_ != 0 && waitpid(id_, &status, WNOHANG) != 0) {
        id_ = 0;
        has_failed_ = status != 0;
    }
    return id_ == 0;
}

}  // namespace chamfer
