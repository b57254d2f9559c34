// What the kinds of Reference have in common.
#pragma once

#include "render/plan/direct_plan.hpp"
#include "render/plan/reference.hpp"

namespace hadal {

// On the host, while the tables are being built. BuildControl::most_steps is reckoned by it.
constexpr size_t bytes_per_orbit_step = 256;

// A patch's samples as offsets from a reference point, in units of 2^exponent.
struct OffsetFrame {
    Vec2 origin;
    Mat2 axes;
    int exponent;

    OffsetFrame(const Patch& patch, const Point& reference) {
        const WideDouble pixel = pixel_size(patch.view, patch.picture);
        const WideComplex<double> offset = joined(difference(patch.view.center, reference));
        exponent = std::max(pixel.exponent, offset.exponent);
        origin = offset.at(exponent);
        axes = screen_axes(patch.view) * scaled(pixel, -exponent).plain();
    }
};

// The exponent of the offset from which a sample may finish directly in doubles. That rounds z by 2^-53, and a sample
// near 0 first raises its spacing, at least offset / reach, to the power. This keeps the shift under 2^-9 of a sample.
inline int least_direct_exponent(double reach, int power) {
    return static_cast<int>(std::ceil(std::log2(reach) - 44.0 / power));
}

// Puts orbits at the front of a cache. That keeps them, and of the older ones as many as make `most` entries in all and
// have no more than `most_size` together.
template <class T>
void cache_newest(std::vector<std::shared_ptr<const T>>& cache, std::shared_ptr<const T> newest, size_t most,
                  uint64_t T::* size, uint64_t most_size) {
    cache.insert(cache.begin(), std::move(newest));
    size_t kept = 1;
    for (uint64_t total = 0; kept < std::min(cache.size(), most); ++kept) {
        total += (*cache[kept]).*size;
        if (total > most_size) break;
    }
    cache.resize(kept);
}

// An array that the host fills once and the back end then reads.
template <class T>
class Table {
public:
    void prepare(Backend& backend, size_t count) {
        count_ = count;
        values_ = backend.allocate<T>(count, Side::host);
    }
    void send(Backend& backend) {
        if (!backend.shares_host_memory()) values_ = backend.upload<T>({values_.get(), count_});
    }
    Array<T> sent(Backend& backend) && {
        send(backend);
        return std::move(values_);
    }
    [[nodiscard]] T* get() const { return values_.get(); }

private:
    Array<T> values_;
    size_t count_ = 0;
};

}  // namespace hadal
