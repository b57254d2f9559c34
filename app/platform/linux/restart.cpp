#include "app/platform/restart.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <system_error>

namespace hadal {

void restart_program(const std::string& file_text, std::vector<std::string> options) {
    // A driver's descriptors would keep its state alive.
    close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC);
    const int file = memfd_create("hadal", 0);
    if (file >= 0 && write(file, file_text.data(), file_text.size()) == std::ssize(file_text)) {
        options.insert(options.begin(),
                       {std::filesystem::read_symlink("/proc/self/exe"), "/proc/self/fd/" + std::to_string(file)});
        std::vector<char*> pointers(options.size() + 1);
        for (std::size_t i = 0; i < options.size(); ++i) pointers[i] = options[i].data();
        sigset_t none{};
        sigemptyset(&none);
        pthread_sigmask(SIG_SETMASK, &none, nullptr);  // an interrupt that was held back ends the program here
        execv(pointers[0], pointers.data());
    }
    throw std::system_error(errno, std::generic_category(), "cannot start again");
}

}  // namespace hadal
