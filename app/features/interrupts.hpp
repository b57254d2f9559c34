// Ctrl+C in the terminal, termination and hang-up make the explorer quit in good order.
#pragma once

#include "app/features/feature.hpp"

namespace hadal {

// Keeps those signals pending while the result lives; one that came then ends the program as it would have. Call it
// before any thread starts.
[[nodiscard]] std::shared_ptr<void> hold_interrupts();
// Whether one is pending.
bool interrupted();

// Quits when one comes, and lets it through if quitting takes more than a few seconds.
std::unique_ptr<Feature> make_interrupts(const Context& context);

}  // namespace hadal
