#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

namespace chamfer::test {

Process::Process(const std::vector<std::string>& command, const std::vector<std::string>& settings) {
    std::vector<std::string> words = {"env"};
    words.insert(words.end(), settings.begin(), settings.end());
    words.insert(words.end(), command.begin(), command.end());
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, (logs_ / "out").c_str(), O_WRONLY | O_CREAT, 0600);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, (logs_ / "err").c_str(), O_WRONLY | O_CREAT, 0600);
    const int failure = posix_spawnp(&id_, "env", &actions, nullptr, pointers.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::runtime_error("cannot start " + command.front());
}

Process::~Process() {
    if (id_ == 0) return;
    signal(SIGKILL);
    waitpid(id_, nullptr, 0);
}

std::string Process::out() const {
    return must(read_text(logs_ / "out"));
}

std::string Process::err() const {
    return must(read_text(logs_ / "err"));
}

void Process::signal(int number) const {
    if (id_ != 0) kill(id_, number);
}

Outcome Process::wait() {
    int status = 0;
    waitpid(std::exchange(id_, 0), &status, 0);
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), .out = out(), .err = err()};
}

Process start_chamfer(std::vector<std::string> arguments, const Path& home, std::vector<std::string> settings) {
    arguments.insert(arguments.begin(), program_path().parent_path().parent_path() / "chamfer");
    settings.insert(settings.begin(),
                    {"CHAMFER_VALIDATE=1", "DISPLAY=", "WAYLAND_DISPLAY=", "XDG_DATA_HOME=" + home.string()});
    return Process(arguments, settings);
}

Outcome chamfer(const std::vector<std::string>& arguments, const std::vector<std::string>& settings) {
    const Scratch home;
    Outcome outcome = start_chamfer(arguments, home.path(), settings).wait();
    EXPECT_FALSE(outcome.err.contains("Vulkan validation")) << outcome.err;
    return outcome;
}

}  // namespace chamfer::test
