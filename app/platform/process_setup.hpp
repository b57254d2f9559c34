#pragma once

#include <string>
#include <vector>

namespace hadal {

// What `main` does first, so that a surprising environment ends in an error and not in a damaged file. Returns the
// arguments as UTF-8.
std::vector<std::string> set_up_process(int argc, char** argv);

}  // namespace hadal
