#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace hadal {

// Where memory lies: with the host, or with the back end. For the CPU back end both are the same.
enum class Side : uint8_t { host, backend };

// An array that a back end allocated. The host may read only arrays of Side::host.
template <class T>
using Array = std::unique_ptr<T[], std::function<void(void*)>>;  // NOLINT(*-avoid-c-arrays): unique_ptr's spelling

}  // namespace hadal
