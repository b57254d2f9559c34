#pragma once

#include <cstddef>

namespace hadal {

// The bytes that this process can still take before the system would swap or kill it.
size_t available_memory();

}  // namespace hadal
