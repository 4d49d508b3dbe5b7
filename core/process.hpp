#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "core/files.hpp"

namespace shoal {

struct Finished {
    int status = 0;  ///< as a shell gives it: 128 + n after signal n
    std::string output;
    std::string errors;
};

/// Another program, started without a shell. It is killed if nobody waits for it.
class Process {
public:
    /// Throws std::system_error if the program cannot be started.
    explicit Process(std::vector<std::string> command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    void send(int signal) const;
    Finished wait();

private:
    TemporaryFolder folder_;  ///< takes its output
    pid_t id_ = 0;
};

}  // namespace shoal
