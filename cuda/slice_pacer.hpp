// Turns a slice's seconds into the clock cycles that its warps count.
//
// A card that is waking from idle runs at as little as a tenth of its stated rate. Its real-time counter is too slow to
// read in the loops, so the host learns the rate from how long the slices take.
#pragma once

#include <algorithm>
#include <cstdint>

namespace hadal {

class SlicePacer {
public:
    explicit SlicePacer(double stated_hertz) : stated_hertz_(stated_hertz) {}

    // For a slice that begins at `now`, in seconds.
    uint32_t begin(double seconds, double now) {
        if (now - ended_ > idle_seconds) rate_ = least_rate;
        began_ = now;
        seconds_ = std::min(seconds, 1.0);
        return static_cast<uint32_t>(seconds_ * stated_hertz_ * rate_);
    }

    // One that ran out of samples before it ran out of time says nothing of the rate.
    void end(bool used_all_its_time, double now) {
        ended_ = now;
        if (used_all_its_time && now > began_) rate_ = std::clamp(rate_ * seconds_ / (now - began_), least_rate, 1.0);
    }

private:
    static constexpr double least_rate = 0.1;
    static constexpr double idle_seconds = 0.5;

    double stated_hertz_;
    double rate_ = least_rate;  // as a share of that
    double seconds_ = 0;
    double began_ = 0;
    double ended_ = 0;
};

}  // namespace hadal
