#include "app/platform/held_interrupts.hpp"

#include <algorithm>

namespace hadal {

HeldInterrupts::HeldInterrupts() {
    sigset_t held{};
    sigemptyset(&held);
    for (const int number : interrupt_signals) {
        struct sigaction action{};
        sigaction(number, nullptr, &action);
        if (action.sa_handler != SIG_IGN) sigaddset(&held, number);  // nohup still works
    }
    pthread_sigmask(SIG_BLOCK, &held, &mask_before_);
}

HeldInterrupts::~HeldInterrupts() { pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr); }

bool interrupted() {
    sigset_t pending{};
    sigpending(&pending);
    return std::ranges::any_of(interrupt_signals, [&](int number) { return sigismember(&pending, number) == 1; });
}

}  // namespace hadal
