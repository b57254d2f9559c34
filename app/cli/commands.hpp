// The subcommands. Each has a file of its own beside this one.
#pragma once

#include "app/cli/command.hpp"

namespace hadal {

Command explore_command();
Command render_command();
Command video_command();
Command find_command();
Command info_command();
Command bench_command();

}  // namespace hadal
