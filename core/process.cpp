#include "core/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <system_error>
#include <utility>

namespace shoal {
namespace {

int wait_for(pid_t id) {
    int status = -1;
    while (waitpid(id, &status, 0) < 0 && errno == EINTR) {
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace

Process::Process(std::vector<std::string> command) {
    std::vector<char*> arguments;
    arguments.reserve(command.size() + 1);
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    const fs::path output = folder_.path() / "output";
    const fs::path errors = folder_.path() / "errors";

    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error == 0) {
        const auto redirect = [&](int stream, const char* path, int flags) {
            if (error == 0) error = posix_spawn_file_actions_addopen(&actions, stream, path, flags, 0600);
        };
        redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
        redirect(STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT);
        redirect(STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT);
        if (error == 0) error = posix_spawnp(&id_, arguments[0], &actions, nullptr, arguments.data(), environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    if (error != 0) throw std::system_error(error, std::generic_category(), "'" + command[0] + "' cannot be run");
}

Process::~Process() {
    send(SIGKILL);
    if (id_ != 0) wait_for(id_);
}

void Process::send(int signal) const {
    if (id_ != 0) kill(id_, signal);
}

Finished Process::wait() {
    const int status = wait_for(std::exchange(id_, 0));
    return {status, read_file(folder_.path() / "output"), read_file(folder_.path() / "errors")};
}

}  // namespace shoal
