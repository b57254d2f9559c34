// Follows the automatic colour range gradually, so that colours drift with a dive and never flicker.
#pragma once

#include "render/scene/look.hpp"

namespace hadal {

class RangeEasing {
public:
    // The range to paint with at `now`, in seconds. A target that is not yet worked out changes nothing.
    CountRange follow(const CountRange& target, double now);
    void jump_to(const CountRange& range);
    [[nodiscard]] bool moving() const { return moving_; }

private:
    CountRange range_;
    double time_ = 0;
    bool moving_ = false;
};

}  // namespace hadal
