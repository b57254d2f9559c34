#include "app/platform/held_interrupts.hpp"

#include <algorithm>
#include <array>

namespace hadal {
namespace {

constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP};

}  // namespace

HeldInterrupts::HeldInterrupts() {
    sigemptyset(&held_);
    for (const int number : interrupt_signals) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held_, number);  // nohup still works
    }
    pthread_sigmask(SIG_BLOCK, &held_, &mask_before_);
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr); }

bool HeldInterrupts::arrived() const {
    sigset_t pending{};
    sigpending(&pending);
    return std::ranges::any_of(interrupt_signals, [&](int number) {
        return sigismember(&held_, number) == 1 && sigismember(&pending, number) == 1;
    });
}

}  // namespace hadal
