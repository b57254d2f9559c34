#include "app/platform/process_setup.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace hadal {

std::vector<std::string> set_up_process(int argc, char** argv) {
    std::signal(SIGXFSZ, SIG_IGN);  // a write past the file size limit then fails like any other
    std::signal(SIGCHLD, SIG_DFL);  // if our parent ignores it, we would not learn how ffmpeg ended
    // A closed standard stream's number would go to the next file, and our messages with it. Writing it still fails.
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; ++stream) {
        if (fcntl(stream, F_GETFD) < 0) open("/dev/null", O_RDONLY);
    }
    return {argv, argv + argc};
}

}  // namespace hadal
