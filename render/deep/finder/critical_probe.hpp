// The critical point near an orbit's z: where the step's slope g, its derivative along the real axis, is 0.
//
// Round a critical point w the step is its value there plus a function of z - w that is homogeneous of some degree d.
// That holds for folds and fractional powers too. By Euler's theorem Newton's move for g is then (z - w) / (d - 1), so
// two such moves give both d and w.
#pragma once

#include "render/deep/finder/point_orbit.hpp"

namespace hadal {

// The step at w + t for a small real t is its value at w plus coefficient * t^power.
struct LocalForm {
    double power = 2;
    WideValue coefficient;
    int handedness = 1;  // 1 if it keeps the sense of turning all round w, -1 if it reverses it, 0 if it folds there
};

class CriticalProbe {
public:
    // The orbit has derivatives. Each call below looks at where it is by then.
    explicit CriticalProbe(PointOrbit& orbit);

    // Finds w, and the move of the point that takes z there to first order. False if there is none.
    bool aim();
    // These four are for the last `aim`.
    [[nodiscard]] const BigComplex& move() const { return move_; }
    // The derivative of z - w by the point.
    BigMap& approach() { return approach_; }
    // Right only if z is near w.
    [[nodiscard]] double power() const { return power_; }
    std::optional<LocalForm> local_form();

    // The gradient of ln |g| by the point, as a vector.
    WideValue slope_change();

private:
    void evaluate(const BigComplex& z);
    bool newton_move(const BigComplex& z, BigComplex& move);
    bool find_multiplicity(const BigComplex& z);
    bool find_critical_point();
    void evaluate_beside(Vec2 direction);

    PointOrbit& orbit_;
    const OrbitGraph& graph_;
    BigEvaluator values_;
    BigComplex critical_point_;
    BigComplex beside_;
    BigComplex move_;
    BigComplex multiplicity_;  // d - 1
    BigMap bend_;              // of g by z
    BigMap approach_;
    double power_ = 2;
};

}  // namespace hadal
