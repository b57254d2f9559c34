// Keeps the automatic colour range for as long as it serves the picture, and then moves it slowly, and no further than
// it must. So colours stay put under a few notches of the wheel, drift with a dive, and never flicker.
#pragma once

#include <optional>

#include "render/scene/look.hpp"

namespace hadal {

class RangeEasing {
public:
    // The range to paint with at `now`, in seconds. `own` is the picture's; one that is not yet worked out changes
    // nothing. `is_final` says that it will stay as it is until the scene changes.
    CountRange follow(const CountRange& own, bool is_final, double now);
    void jump_to(const CountRange& range);
    // For another place or formula, whose colours should not depend on what came before: goes quickly all the way to
    // the picture's own range, until that is final. It begins so.
    void start_afresh();

    [[nodiscard]] const CountRange& range() const { return range_; }
    [[nodiscard]] bool is_fresh() const { return fresh_; }
    [[nodiscard]] bool moving() const { return moving_; }

private:
    void catch_up(const CountRange& goal, double seconds);
    void drift(const CountRange& own, double seconds);

    CountRange range_;
    std::optional<CountRange> goal_;  // the final range of a fresh start, until it is reached
    double time_ = 0;
    bool fresh_ = true;
    bool moving_ = false;
};

}  // namespace hadal
