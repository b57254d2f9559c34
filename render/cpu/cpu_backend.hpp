#pragma once

#include <memory>

#include "render/engine/backend.hpp"

namespace hadal {

// `threads` of 0 means all of the machine's.
std::unique_ptr<Backend> make_cpu_backend(int threads = 0);

}  // namespace hadal
