// A CUDA fault can leave OpenGL waiting for ever inside the driver, in every context of the process. Only a new process
// can draw then, so this starts one: on the CPU, at the same place.
#pragma once

#include <condition_variable>

#include "app/ui/status.hpp"
#include "app/window/explorer.hpp"
#include "app/workspace/workspace.hpp"
#include "render/system/task.hpp"

namespace hadal {

// Any thread may call it.
class StallGuard {
public:
    explicit StallGuard(ExplorerOptions options);

    // Where a new process would go on, and the exports that it would name as stopped.
    void note(const Workspace& workspace, const Status& status);
    // The program starts again unless `disarm`, or the guard's end, comes within five seconds of the first call.
    void arm(const std::string& failure);
    // For good.
    void disarm() { watcher_.cancel(); }

private:
    void watch(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any armed_;
    ExplorerOptions options_;           // guarded by mutex_; it is armed once there is a `device_failure`
    std::vector<std::string> exports_;  // guarded by mutex_
    Task<void> watcher_;
};

}  // namespace hadal
