#pragma once

#include <functional>
#include <thread>

namespace hadal {

// Waits, on a thread of its own, for a signal that HeldInterrupts keeps pending, and calls `on_arrival` there. If it
// still lives `grace_seconds` later, it calls `on_overdue` and lets the signal end the program.
class InterruptWatch {
public:
    InterruptWatch(int grace_seconds, std::function<void()> on_arrival, std::function<void()> on_overdue);
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch(InterruptWatch&&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    InterruptWatch& operator=(InterruptWatch&&) = delete;
    ~InterruptWatch();

private:
    int ended_;  // a descriptor that can be read once the destructor has begun
    std::thread thread_;
};

}  // namespace hadal
