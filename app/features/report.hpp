#pragma once

#include <cstdio>

#include "app/workspace/workspace.hpp"

namespace hadal {

// To standard error. Unlike fmt::print it does not throw when that is a file on a full disk.
inline void log_line(const std::string& line) { std::fprintf(stderr, "%s\n", line.c_str()); }

// Shows a message, and logs it too.
inline void report(Workspace& workspace, Message message) {
    log_line(message.text);
    workspace.tell(std::move(message));
}

}  // namespace hadal
