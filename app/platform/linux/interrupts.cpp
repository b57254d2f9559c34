#include <poll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>

#include "app/platform/held_interrupts.hpp"
#include "app/platform/interrupt_watch.hpp"

namespace hadal {
namespace {

constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP};

sigset_t& mask_before() {
    static sigset_t mask{};
    return mask;
}

// Waits until either descriptor can be read, or the time is up. Returns whether `wanted` can.
bool await(int wanted, int other, int milliseconds) {
    std::array<pollfd, 2> watched{{{wanted, POLLIN, 0}, {other, POLLIN, 0}}};
    while (poll(watched.data(), watched.size(), milliseconds) < 0 && errno == EINTR) {
    }
    return watched[0].revents != 0;
}

// `stopped` is a descriptor that can be read once the watch is to end.
void watch(int stopped, int grace_seconds, const std::function<void()>& on_arrival,
           const std::function<void()>& on_overdue) {
    sigset_t signals{};
    sigemptyset(&signals);
    for (const int number : interrupt_signals) sigaddset(&signals, number);
    const int pending = signalfd(-1, &signals, SFD_CLOEXEC);  // never read, so the signal stays pending
    const bool came = await(pending, stopped, -1);
    close(pending);
    if (!came) return;
    on_arrival();
    if (await(stopped, -1, 1000 * grace_seconds)) return;
    on_overdue();
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

}  // namespace

HeldInterrupts::HeldInterrupts() {
    sigset_t held{};
    sigemptyset(&held);
    for (const int number : interrupt_signals) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held, number);  // nohup still works
    }
    pthread_sigmask(SIG_BLOCK, &held, &mask_before());
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &mask_before(), nullptr); }

bool interrupted() {
    sigset_t pending{};
    sigpending(&pending);
    return std::ranges::any_of(interrupt_signals, [&](int number) { return sigismember(&pending, number) == 1; });
}

InterruptWatch::InterruptWatch(int grace_seconds, std::function<void()> on_arrival, std::function<void()> on_overdue)
    : watcher_([grace_seconds, arrival = std::move(on_arrival),
                overdue = std::move(on_overdue)](const std::stop_token& stop) {
          const int stopped = eventfd(0, EFD_CLOEXEC);
          if (stopped < 0) return;
          {
              const std::stop_callback end_wait(stop, [&] { eventfd_write(stopped, 1); });
              watch(stopped, grace_seconds, arrival, overdue);
          }
          close(stopped);
      }) {}

}  // namespace hadal
