#include "render/system/clock.hpp"

#include <chrono>

namespace hadal {

double steady_seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

}  // namespace hadal
