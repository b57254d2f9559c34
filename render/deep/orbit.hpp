// A reference orbit: one point iterated in high precision, and stored in low.
#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <stop_token>
#include <vector>

#include "render/deep/series.hpp"
#include "render/scene/view.hpp"

namespace hadal {

// Z_0 to Z_last, none but perhaps the first two outside the escape radius.
//
// From one point to the next is one step, or a repeat: a stretch that follows a prefix of the orbit so closely that its
// own points would be the same.
class Orbit {
public:
    void push(const WideVec2& z) {
        if (is_tiny(z.x) || is_tiny(z.y)) tiny_.emplace_back(points_.size(), z);
        points_.push_back({z.x.plain(), z.y.plain()});
    }
    // For a point with no part that is tiny but not zero.
    void push(Vec2 z) { points_.emplace_back() = z; }
    void reserve(size_t points) { points_.reserve(points); }
    // Says that the way from the last point to the next repeats a prefix with so many steps.
    void push_repeat(std::shared_ptr<const Series> prefix, uint32_t steps);
    void truncate(size_t last);

    [[nodiscard]] size_t last() const { return points_.size() - 1; }
    // Parts below the range of double come out as zero.
    [[nodiscard]] Vec2 plain(size_t index) const { return points_[index]; }
    [[nodiscard]] WideVec2 wide(size_t index) const;

    [[nodiscard]] uint32_t steps_to(size_t index) const;
    // The prefix's Series, if a repeat begins there.
    [[nodiscard]] const Series* repeated_at(size_t index) const;
    // The points from which there is no single step, in order.
    [[nodiscard]] std::vector<uint32_t> ends() const;

    uint32_t cycle = 0;         // the period of the cycle that it fell into, if it did
    bool cut_by_limit = false;  // a higher limit would make it longer

private:
    struct Repeat {
        size_t index;
        uint32_t skipped;  // the steps that have no point, up to its end
        std::shared_ptr<const Series> prefix;
    };

    static bool is_tiny(WideDouble a) { return a.exponent < -1000 && a.mantissa != 0; }

    std::vector<Vec2> points_;
    std::vector<std::pair<size_t, WideVec2>> tiny_;  // by index
    std::vector<Repeat> repeats_;                    // likewise
};

// Shared between the thread that builds a reference and the one that waits for it.
struct BuildControl {
    std::stop_token stop;
    std::atomic<uint64_t> steps = 0;
    uint64_t most_steps = uint64_t{1} << 30U;  // of all the orbits together, for them and their tables to fit in memory
    // If set, it may lower that. It is called once the orbits are long, since it takes as much time as a short one.
    std::function<uint64_t()> find_most_steps;

    // Throws Cancelled if it is time to stop.
    void check() const;
    // The same, after one more step of an orbit that is not stored.
    void count_unstored_step();
    // The same, after so many more that are; and std::length_error if they are too many.
    void count(uint64_t more);
};

// The orbit ends as soon as going on would gain nothing: when samples this many apart from the centre may pass
// through 0, when it escapes, or when it has fallen into a cycle. Samples rebase at its end, which is exact.
constexpr int orbit_reach_log2 = 11;

// A rounding error acts as a shift of the whole picture, by its size over the samples' spacing at that step. These
// bits keep the sum of them all far below a pixel, also after the zoom has gone 2^10 further on the same orbit.
constexpr int orbit_spare_bits = 48;

}  // namespace hadal
