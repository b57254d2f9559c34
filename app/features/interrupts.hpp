// Ctrl+C in the terminal, termination and hang-up make the explorer quit in good order.
#pragma once

#include "app/features/feature.hpp"

namespace hadal {

// Quits when one comes, and lets it through if quitting takes more than a few seconds.
std::unique_ptr<Feature> make_interrupts(const Context& context);

}  // namespace hadal
