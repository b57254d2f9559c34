#include "app/features/interrupts.hpp"

#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <thread>

#include "app/features/report.hpp"

namespace hadal {
namespace {

constexpr std::array interrupt_numbers{SIGINT, SIGTERM, SIGHUP};
constexpr int grace_ms = 10'000;

// Waits until either descriptor can be read, or the time is up. Returns whether `wanted` can.
bool await(int wanted, int other, int milliseconds) {
    std::array<pollfd, 2> watched{{{wanted, POLLIN, 0}, {other, POLLIN, 0}}};
    while (poll(watched.data(), watched.size(), milliseconds) < 0 && errno == EINTR) {
    }
    return watched[0].revents != 0;
}

class Interrupts final : public Feature {
public:
    explicit Interrupts(const Context& context) : workspace_(&context.workspace) {
        if (ended_ >= 0) watcher_ = std::thread([this, wake = context.wake] { watch(wake); });
    }

    ~Interrupts() override {
        eventfd_write(ended_, 1);
        if (watcher_.joinable()) watcher_.join();
        close(ended_);
    }

    void advance() override {
        if (interrupted()) workspace_->services().quit();
    }

private:
    void watch(const std::function<void()>& wake) const {
        sigset_t signals{};
        sigemptyset(&signals);
        for (const int number : interrupt_numbers) sigaddset(&signals, number);
        const int pending = signalfd(-1, &signals, SFD_CLOEXEC);  // never read, so the signal stays pending
        const bool came = await(pending, ended_, -1);
        close(pending);
        if (!came) return;
        log_line("Interrupted: stopping the exports, saving the rest and quitting");
        wake();
        if (await(ended_, -1, grace_ms)) return;
        log_line("What is still unfinished is not saved");
        pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    }

    Workspace* workspace_;
    int ended_ = eventfd(0, EFD_CLOEXEC);
    std::thread watcher_;
};

}  // namespace

bool interrupted() {
    sigset_t pending{};
    sigpending(&pending);
    return std::ranges::any_of(interrupt_numbers, [&](int number) { return sigismember(&pending, number) == 1; });
}

std::unique_ptr<Feature> make_interrupts(const Context& context) { return std::make_unique<Interrupts>(context); }

}  // namespace hadal
