#include "app/window/range_easing.hpp"

#include <algorithm>
#include <cmath>

#include "render/paint/painter.hpp"

namespace hadal {
namespace {

// Time constants, in seconds.
constexpr double quick_ease_time = 0.15;
constexpr double slow_ease_time = 5;

constexpr double first_range_step = 1.0 / 60;  // the time spent asleep must not count as easing
constexpr double unseen = 0.01;                // of the span: about 1/200 of a cycle of the gradient

// Values of `misfit`.
constexpr double drift_starts = 1;
constexpr double drift_ends = 0.7;
constexpr double drift_is_quick = 1.3;
constexpr double another_depth = 2;

// The gap between the starts, on a scale that is logarithmic far away, so that a wide one closes as soon.
double start_gap(const CountRange& range, const CountRange& own) {
    return std::asinh((range.start - own.start) / own.span);
}

// `own` if `kept` is 0, and `range` if it is 1.
CountRange eased_range(const CountRange& range, const CountRange& own, double kept) {
    CountRange eased = own;
    eased.start += std::sinh(start_gap(range, own) * kept) * own.span;
    eased.span *= std::pow(range.span / own.span, kept);
    eased.octaves *= std::pow(range.octaves / own.octaves, kept);
    // A blend of two ascending lists ascends too.
    for (size_t i = 0; i < eased.marks.size(); ++i)
        eased.marks.at(i) = std::lerp(own.marks.at(i), range.marks.at(i), kept);
    return eased;
}

bool can_tell_apart(const CountRange& range, const CountRange& own) {
    double gap = std::max({std::abs(start_gap(range, own)), std::abs(std::log(range.span / own.span)),
                           std::abs(std::log(range.octaves / own.octaves))});
    for (size_t i = 0; i < own.marks.size(); ++i) {
        gap = std::max(gap, std::abs(range.marks.at(i) - own.marks.at(i)) * histogram_parts);
    }
    return gap > unseen;
}

// How badly `range` serves a picture: 0 if it is the picture's `own`, and 1 where it stops serving. The lowest and
// highest marks of `own` tell between which counts 7/8 of the samples lie.
double misfit(const CountRange& range, const CountRange& own) {
    constexpr double most_spread_octaves = 1.5;  // by which those may cover more of the gradient, or less
    constexpr double least_spread = 0.02;        // of the gradient; marks may coincide
    constexpr double most_mirrored = 0.3;        // of the gradient, by counts below the start
    // These two stay short of `suits`.
    constexpr double most_span_octaves = 4;
    constexpr double most_spans_apart = 6;

    // Where `range` puts the count at a mark of `own`; negative below its start.
    const auto place = [&](double mark) {
        const double x = (own.start + own.span * (std::exp2(mark * own.octaves) - 1) - range.start) / range.span;
        return std::copysign(std::log2(1 + std::abs(x)) / range.octaves, x);
    };
    const double low = place(own.marks.front());
    const double high = place(own.marks.back());
    const double spread = low < 0 && high > 0 ? std::max(-low, high) : high - low;
    const double own_spread = own.marks.back() - own.marks.front();
    return std::max({std::abs(std::log2((spread + least_spread) / (own_spread + least_spread))) / most_spread_octaves,
                     -low / most_mirrored, std::abs(std::log2(range.span / own.span)) / most_span_octaves,
                     std::abs(range.start - own.start) / std::max(range.span, own.span) / most_spans_apart});
}

}  // namespace

CountRange RangeEasing::follow(const CountRange& own, bool is_final, double now) {
    const double seconds = moving_ ? std::max(0.0, now - time_) : first_range_step;
    time_ = now;
    if (own.span == 0) {
        moving_ = false;
        return range_;
    }
    // The way from another depth's range would lead the whole picture through the gradient, as one colour.
    if (range_.span == 0 || (!suits(range_, own) && (fresh_ || misfit(range_, own) > another_depth))) range_ = own;
    // If the view moves on before the final range is reached, that is still where the colours come to rest.
    if (fresh_ && is_final && !goal_) goal_ = own;
    if (goal_ && own != *goal_) fresh_ = false;
    if (goal_ && misfit(*goal_, own) > drift_starts) goal_.reset();
    fresh_ || goal_ ? catch_up(goal_.value_or(own), seconds) : drift(own, seconds);
    if (goal_ && !moving_) jump_to(range_);
    return range_;
}

void RangeEasing::catch_up(const CountRange& goal, double seconds) {
    range_ = eased_range(range_, goal, std::exp(-seconds / quick_ease_time));
    moving_ = can_tell_apart(range_, goal);
    if (!moving_) range_ = goal;
}

// The worse the range serves, the faster it moves, so that it keeps up with any dive.
void RangeEasing::drift(const CountRange& own, double seconds) {
    constexpr double longest_step = 1.0 / 60;  // seconds; so a late frame goes no further than several would have
    for (double left = std::min(seconds, slow_ease_time); left > 0; left -= longest_step) {
        const double fault = misfit(range_, own);
        moving_ = fault > (moving_ ? drift_ends : drift_starts);
        if (!moving_) return;
        const double urgency = std::clamp((fault - drift_starts) / (drift_is_quick - drift_starts), 0.0, 1.0);
        const double ease_time = slow_ease_time * std::pow(quick_ease_time / slow_ease_time, urgency);
        range_ = eased_range(range_, own, std::exp(-std::min(left, longest_step) / ease_time));
    }
    // The Painter would set aside a range that does not suit, and all the colours would change at once.
    while (!suits(range_, own)) range_ = eased_range(range_, own, 0.98);
}

void RangeEasing::jump_to(const CountRange& range) {
    range_ = range;
    goal_.reset();
    fresh_ = moving_ = false;
}

void RangeEasing::start_afresh() {
    goal_.reset();
    fresh_ = true;
}

}  // namespace hadal
