// What a typed colouring reads and gives. For host and device.
#pragma once

#include <cstdint>

namespace hadal {

// docs/colourings.md says what each is.
enum class ColouringInput : uint8_t {
    z,
    prev,
    log_modulus,
    c,
    n,
    age,
    weight,
    count,
    smooth,
    limit,
    period,
    inside,
    degree,
};
constexpr int colouring_inputs = static_cast<int>(ColouringInput::degree) + 1;

// How its value picks a colour.
enum class ValueKind : uint8_t {
    share,  // of the gradient, held between 0 and 1
    turns,  // round the gradient
    entry,  // as a whole count does in a banded palette
};

constexpr uint32_t whole_orbit = UINT32_MAX;
constexpr uint32_t max_last_steps = 100'000;
constexpr int max_gathered_variables = 16;

struct ColouringTraits {
    uint32_t steps = 0;  // that it gathers: the last so many, or the whole_orbit
    bool colours_outside = true;
    bool colours_inside = false;
    ValueKind kind = ValueKind::share;
};

}  // namespace hadal
