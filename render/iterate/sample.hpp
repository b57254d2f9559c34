// What is known of a sample once its iteration has ended, and how a Field stores it.
#pragma once

#include "render/math/real.hpp"

namespace hadal {

enum class Status : uint8_t {
    pending,  // zero, so that cleared memory is pending
    escaped,
    inside,         // shown never to escape
    limit_reached,  // might escape with a higher limit
};

struct Sample {
    Status status = Status::pending;
    uint64_t count = 0;  // the iterations done; for an escaped sample, the first n with |z_n| > escape_radius
    float fraction = 0;  // count + fraction is the smooth count
};

constexpr double escape_radius = 256;

// Within 2^-22 for normal numbers.
HADAL_HD float quick_log2(float a) {
#ifdef __CUDA_ARCH__
    float result = 0;
    asm("lg2.approx.ftz.f32 %0, %1;" : "=f"(result) : "f"(a));
    return result;
#else
    return log2f(a);
#endif
}

// The sample whose z_count has the given log2 |z|^2. Its smooth count is count + 1 - log_d(ln |z|).
HADAL_HD Sample escaped_sample(uint64_t count, float log2_norm, float inverse_log2_degree) {
    constexpr float half_ln2 = 0.34657359F;
    return {Status::escaped, count, 1 - quick_log2(log2_norm * half_ln2) * inverse_log2_degree};
}

// Two planes in the back end's memory. The status shares a word with the count.
struct Samples {
    uint64_t* words = nullptr;
    float* fractions = nullptr;

    static constexpr unsigned status_shift = 62;

    HADAL_HD void store(size_t index, Sample sample) const {
        words[index] = sample.count | (static_cast<uint64_t>(sample.status) << status_shift);
        fractions[index] = sample.fraction;
    }
    [[nodiscard]] HADAL_HD Status status(size_t index) const {
        return static_cast<Status>(words[index] >> status_shift);
    }
    [[nodiscard]] HADAL_HD Sample load(size_t index) const {
        return {status(index), words[index] & ((uint64_t{1} << status_shift) - 1), fractions[index]};
    }
};

}  // namespace hadal
