#include "render/system/clock.hpp"

namespace hadal {

std::tm local_time() {
    const std::time_t now = std::time(nullptr);
    std::tm time{};
    localtime_r(&now, &time);
    return time;
}

}  // namespace hadal
