#pragma once

#include <functional>

#include "render/engine/backend.hpp"

namespace hadal {

// What all the jobs of one scheduler share.
struct Workshop {
    static constexpr size_t default_band_samples = size_t{3840} * 2160;

    Backend& backend;
    Precision precision = Precision::automatic;
    double slice_seconds = 0.003;
    size_t band_samples = default_band_samples;  // the most in one tile
    std::function<double()> clock{};             // seconds from any origin
    std::function<void()> wake{};                // called from any thread when a waiting job can go on
};

// What a job did with its turn.
enum class Turn : uint8_t {
    idle,       // nothing: it waits, or has nothing to do
    worked,     // it has more to do
    announced,  // it worked, and has something new to show
};

}  // namespace hadal
