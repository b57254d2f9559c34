#pragma once

namespace hadal {

// Holds back Ctrl+C, termination and hang-up while it lives, so that work can be cancelled and its files removed.
// When it is destroyed, a signal that came ends the program as it would have. Make one, before any thread starts.
class HeldInterrupts {
public:
    HeldInterrupts();
    HeldInterrupts(const HeldInterrupts&) = delete;
    HeldInterrupts(HeldInterrupts&&) = delete;
    HeldInterrupts& operator=(const HeldInterrupts&) = delete;
    HeldInterrupts& operator=(HeldInterrupts&&) = delete;
    ~HeldInterrupts();
};

// Whether one of them is being held back.
bool interrupted();

}  // namespace hadal
