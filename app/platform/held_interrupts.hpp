#pragma once

#include <array>
#include <csignal>

namespace hadal {

inline constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP};

// Holds back Ctrl+C, termination and hang-up while it lives, so that work can be cancelled and its files removed.
// When it is destroyed, a signal that came ends the program as it would have. Make it before any thread starts.
class HeldInterrupts {
public:
    HeldInterrupts();
    HeldInterrupts(const HeldInterrupts&) = delete;
    HeldInterrupts(HeldInterrupts&&) = delete;
    HeldInterrupts& operator=(const HeldInterrupts&) = delete;
    HeldInterrupts& operator=(HeldInterrupts&&) = delete;
    ~HeldInterrupts();

private:
    sigset_t mask_before_{};
};

// Whether one of them is being held back.
bool interrupted();

}  // namespace hadal
