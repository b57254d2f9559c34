#include "app/platform/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace hadal {
namespace {

// Starts a program as the leader of a process group, with `descriptors` as its 0, 1, 2 and 3.
pid_t spawn(std::vector<std::string> arguments, const std::string& folder, const std::array<int, 4>& descriptors) {
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 4; ++i) posix_spawn_file_actions_adddup2(&actions, descriptors[i], i);
    if (!folder.empty()) posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());

    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETPGROUP);

    pid_t id = 0;
    const int error = posix_spawnp(&id, arguments.at(0).c_str(), &actions, &attributes, pointers.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (error == ENOENT) throw MissingProgram("the program " + arguments[0] + " is not installed, or not on PATH");
    if (error != 0) throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
    return id;
}

// Like write(), but a closed pipe is only an error, not a signal.
ssize_t write_quietly(int descriptor, std::span<const std::byte> bytes) {
    sigset_t broken, before;
    sigemptyset(&broken);
    sigaddset(&broken, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken, &before);
    const ssize_t written = ::write(descriptor, bytes.data(), bytes.size());
    const int error = errno;
    const timespec at_once{};
    sigtimedwait(&broken, nullptr, &at_once);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    errno = error;
    return written;
}

struct Descriptor {
    Descriptor() = default;
    Descriptor(Descriptor&& other) noexcept : number(std::exchange(other.number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number, other.number);
        return *this;
    }
    ~Descriptor() {
        if (number >= 0) close(number);
    }
    int number = -1;
};

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::system_error(errno, std::generic_category(), "pipe");
        read_end.number = ends[0];
        write_end.number = ends[1];
    }
    Descriptor read_end, write_end;
};

}  // namespace

struct ChildProcess::System {
    pid_t id = 0;  // not reaped before the destructor, so that `kill` cannot reach a stranger
    Descriptor input, output, errors, lifeline;
    Outcome outcome;

    bool collect(int milliseconds, bool until_writable = false);
};

// Waits for the child to print, or to have room for input, and keeps what it printed. False if it printed nothing.
bool ChildProcess::System::collect(int milliseconds, bool until_writable) {
    std::array<pollfd, 3> watched{
        {{output.number, POLLIN, 0}, {errors.number, POLLIN, 0}, {until_writable ? input.number : -1, POLLOUT, 0}}};
    if (poll(watched.data(), watched.size(), milliseconds) <= 0) return false;
    const auto take = [](Descriptor& source, std::string& text) {
        std::array<char, 65536> buffer;
        const ssize_t count = read(source.number, buffer.data(), buffer.size());
        if (count == 0) source = Descriptor();
        if (count > 0) append_child_output(text, {buffer.data(), static_cast<std::size_t>(count)});
    };
    if (watched[0].revents != 0) take(output, outcome.output);
    if (watched[1].revents != 0) take(errors, outcome.errors);
    return watched[0].revents != 0 || watched[1].revents != 0;
}

ChildProcess::ChildProcess(const std::vector<std::string>& arguments, const std::string& folder)
    : system_(std::make_unique<System>()) {
    Pipe input, output, errors, lifeline;
    system_->id =
        spawn(arguments, folder,
              {input.read_end.number, output.write_end.number, errors.write_end.number, lifeline.read_end.number});
    // Nothing is ever written to the lifeline. When our end closes, the kernel tells the child's group by SIGKILL.
    fcntl(lifeline.read_end.number, F_SETOWN, -system_->id);
    fcntl(lifeline.read_end.number, F_SETSIG, SIGKILL);
    fcntl(lifeline.read_end.number, F_SETFL, O_ASYNC);
    fcntl(input.write_end.number, F_SETFL, O_NONBLOCK);
    fcntl(input.write_end.number, F_SETPIPE_SZ, 1 << 20);  // fewer wake-ups for video frames; it may be refused
    system_->input = std::move(input.write_end);
    system_->output = std::move(output.read_end);
    system_->errors = std::move(errors.read_end);
    system_->lifeline = std::move(lifeline.write_end);
}

ChildProcess::~ChildProcess() {
    kill();
    while (waitpid(system_->id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write_quietly(system_->input.number, bytes);
        if (written < 0 && errno != EAGAIN && errno != EINTR) return false;
        if (written > 0) bytes = bytes.subspan(written);
        if (!bytes.empty()) system_->collect(-1, true);
    }
    return true;
}

bool ChildProcess::ended() {
    system_->collect(0);
    siginfo_t how{};
    if (waitid(P_PID, system_->id, &how, WEXITED | WNOHANG | WNOWAIT) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot learn how a program ended");
    }
    if (how.si_pid == 0) return false;
    system_->outcome.status = how.si_code == CLD_EXITED ? how.si_status : 128 + how.si_status;
    if (how.si_code != CLD_EXITED) system_->outcome.signal = strsignal(how.si_status);
    return true;
}

ChildProcess::Outcome ChildProcess::wait() {
    system_->input = Descriptor();
    // The pipes' ends do not tell: a daemon that the child started may keep them open.
    while (!ended()) system_->collect(system_->output.number < 0 && system_->errors.number < 0 ? 1 : 50);
    while (system_->collect(0)) {
    }
    return system_->outcome;
}

void ChildProcess::kill() const { ::kill(-system_->id, SIGKILL); }

}  // namespace hadal
