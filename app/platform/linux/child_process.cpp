#include "app/platform/child_process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <sstream>
#include <system_error>
#include <utility>

namespace hadal {
namespace {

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

// Unlike execvp, this never hands a file to a shell, and a relative folder on PATH is relative to ours.
std::string find_program(const std::string& name) {
    const char* listed = std::getenv("PATH");
    std::istringstream folders(listed != nullptr ? listed : "/bin:/usr/bin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const std::filesystem::path path = std::filesystem::path(folder) / name;
        if (std::error_code fault; is_regular_file(path, fault) && access(path.c_str(), X_OK) == 0)
            return absolute(path).string();
    }
    throw MissingProgram("the program " + name + " is not installed, or not on PATH");
}

struct Launch {
    const char* program;
    char* const* arguments;
    const char* folder;          // empty for ours
    std::array<int, 3> streams;  // become its 0, 1 and 2
    int lifeline;                // the end to read of a pipe that nothing is written to
    int failure;                 // gets errno if the program does not start
};

// Runs in the child, which still shares our memory, so it only makes system calls.
[[noreturn]] void exec_child(const Launch& launch) {
    // When the lifeline's other end closes, the kernel sends SIGKILL to the child's group. The child has a copy of that
    // end until execv, so this holds even if the parent has been killed already. posix_spawn has no such step.
    setpgid(0, 0);
    fcntl(launch.lifeline, F_SETOWN, -getpid());
    fcntl(launch.lifeline, F_SETSIG, SIGKILL);
    fcntl(launch.lifeline, F_SETFL, O_ASYNC);
    fcntl(launch.lifeline, F_SETFD, 0);

    for (int stream = 0; stream < 3; ++stream) dup2(launch.streams[stream], stream);
    for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    if (*launch.folder == 0 || chdir(launch.folder) == 0) execv(launch.program, launch.arguments);
    const int error = errno;
    _exit(write(launch.failure, &error, sizeof error) < 0 ? 126 : 127);
}

// The child's ID, or -1 with errno set. fork would copy the page tables of all our memory.
pid_t start_child(const Launch& launch) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);  // no handler may run in the child
    const pid_t id = vfork();  // NOLINT(bugprone-unsafe-functions): posix_spawn cannot tie the child to us
    if (id == 0) exec_child(launch);
    pthread_sigmask(SIG_SETMASK, &before, nullptr);
    return id;
}

void reap(pid_t id) {
    while (waitpid(id, nullptr, 0) < 0 && errno == EINTR) {
    }
}

// Starts a program as the leader of a process group.
pid_t spawn(std::vector<std::string> arguments, const std::string& folder, std::array<int, 3> streams, int lifeline) {
    const std::string program = find_program(arguments.at(0));
    std::vector<char*> pointers(arguments.size() + 1);
    for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();

    Pipe failure;
    const pid_t id =
        start_child({program.c_str(), pointers.data(), folder.c_str(), streams, lifeline, failure.write_end.number});
    int error = errno;
    if (id > 0) {
        failure.write_end = Descriptor();
        if (read(failure.read_end.number, &error, sizeof error) <= 0) return id;
        reap(id);
    }
    throw std::system_error(error, std::generic_category(), "cannot start " + arguments[0]);
}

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
    system_->id = spawn(arguments, folder, {input.read_end.number, output.write_end.number, errors.write_end.number},
                        lifeline.read_end.number);
    fcntl(input.write_end.number, F_SETFL, O_NONBLOCK);
    fcntl(input.write_end.number, F_SETPIPE_SZ, 1 << 20);  // fewer wake-ups for video frames; it may be refused
    system_->input = std::move(input.write_end);
    system_->output = std::move(output.read_end);
    system_->errors = std::move(errors.read_end);
    system_->lifeline = std::move(lifeline.write_end);
}

ChildProcess::~ChildProcess() {
    kill();
    reap(system_->id);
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
