#pragma once

#include <ctime>

namespace hadal {

// Seconds on the steady clock.
double steady_seconds();

// The date and time now, in the user's zone.
std::tm local_time();

}  // namespace hadal
