#include <array>

#include "app/platform/held_interrupts.hpp"
#include "app/platform/interrupt_watch.hpp"
#include "render/system/windows/win32.hpp"

namespace hadal {
namespace {

// Set once an interrupt has come.
HANDLE arrival() {
    static HANDLE event = CreateEventW(nullptr, TRUE, FALSE, nullptr);
    return event;
}

// On a thread of its own. When the console is closed, the program ends as soon as this returns.
BOOL WINAPI hold(DWORD kind) {
    SetEvent(arrival());
    if (kind != CTRL_C_EVENT && kind != CTRL_BREAK_EVENT) Sleep(INFINITE);
    return TRUE;
}

void end_as_interrupted() { TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT); }

}  // namespace

HeldInterrupts::HeldInterrupts() { SetConsoleCtrlHandler(hold, TRUE); }

HeldInterrupts::~HeldInterrupts() {
    if (interrupted()) end_as_interrupted();
    SetConsoleCtrlHandler(hold, FALSE);
}

bool interrupted() { return WaitForSingleObject(arrival(), 0) == WAIT_OBJECT_0; }

InterruptWatch::InterruptWatch(int grace_seconds, std::function<void()> on_arrival, std::function<void()> on_overdue)
    : watcher_([grace_seconds, arrived = std::move(on_arrival),
                overdue = std::move(on_overdue)](const std::stop_token& stop) {
          const Handle stopped(CreateEventW(nullptr, TRUE, FALSE, nullptr));
          const std::stop_callback end_wait(stop, [&] { SetEvent(stopped.get()); });
          const std::array either{arrival(), stopped.get()};
          if (WaitForMultipleObjects(either.size(), either.data(), FALSE, INFINITE) != WAIT_OBJECT_0) return;
          arrived();
          if (WaitForSingleObject(stopped.get(), 1000 * grace_seconds) == WAIT_OBJECT_0) return;
          overdue();
          end_as_interrupted();
      }) {}

}  // namespace hadal
