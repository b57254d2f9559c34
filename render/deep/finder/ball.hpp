// A small disc of points, followed to first order through any formula.
#pragma once

#include "render/deep/finder/critical_probe.hpp"
#include "render/deep/finder/found_minibrot.hpp"

namespace hadal {

class Ball {
public:
    // It is round on the screen of `view`, and lies round its centre.
    Ball(const OrbitGraph& graph, const View& view, WideDouble radius);

    // Nothing once the centre's orbit has ended, or has fallen into a cycle.
    std::optional<BallStep> step();
    // How far the disc's image now reaches from z.
    [[nodiscard]] WideDouble reach() const { return reach_; }
    BigMap& by_point() { return orbit_.by_point(); }

private:
    bool holds_critical_point(WideDouble slope);
    [[nodiscard]] bool has_settled() const;

    WideMap axes_;
    WideDouble radius_;
    BigComplex center_;
    PointOrbit orbit_;
    CriticalProbe probe_{orbit_};
    bool has_memory_;
    bool starts_at_critical_point_;
    bool phase_repeats_ = false;
    WideMap by_value_;  // the derivative by z after the first step
    WideDouble reach_;
    uint64_t steps_ = 0;
    int widest_ = zero_exponent;  // the exponent of the greatest reach so far
    uint64_t widest_at_ = 0;
};

}  // namespace hadal
