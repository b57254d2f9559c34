#pragma once

namespace hadal {

// What `main` does first, so that a surprising environment ends in an error and not in a damaged file.
void set_up_process();

}  // namespace hadal
