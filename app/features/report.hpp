#pragma once

#include "app/platform/log.hpp"
#include "app/workspace/workspace.hpp"

namespace hadal {

// Shows a message, and logs it too.
inline void report(Workspace& workspace, Message message) {
    log_line(message.text);
    workspace.tell(std::move(message));
}

}  // namespace hadal
