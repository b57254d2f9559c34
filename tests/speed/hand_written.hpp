// What a programmer would write for three formulas, for the same loops as the typed ones run in.
#pragma once

#include "render/iterate/rules.hpp"

namespace hadal::test {

// The Burning Ship for Direct, whose blocks need no test. For the CPU.
template <class Real>
struct ShipRule : CycleRule<Real> {
    template <class T>
    [[nodiscard]] HADAL_HD static Complex<T> block(Complex<T> z, Complex<T> c) {
#pragma GCC unroll 8
        for (int i = 0; i < 8; ++i) z = QuadraticRule::step(Complex<T>{abs(z.x), abs(z.y)}, c);
        return z;
    }
};

// For the GPU: the same rule, and a stage with one of these steps in place of the typed formula's.
constexpr const char* hand_written_source = R"(
template <class Real>
struct ShipRule : CycleRule<Real> {
    static constexpr int blocks_per_test = 4;
    HADAL_HD static constexpr uint32_t block_steps() { return 8; }
    HADAL_HD static Complex<Real> block(Complex<Real> z, Complex<Real> c) {
        for (int i = 0; i < 8; ++i) z = QuadraticRule::step(Complex<Real>{abs(z.x), abs(z.y)}, c);
        return z;
    }
};

struct ShipStep {
    template <class Real>
    HADAL_HD static bool step(Complex<Real>& z, Complex<Real> c, Real& measure) {
        z = QuadraticRule::step(Complex<Real>{abs(z.x), abs(z.y)}, c);
        return (measure = norm(z)) <= 65536;
    }
};

struct NovaStep {
    template <class Real>
    HADAL_HD static bool step(Complex<Real>& z, Complex<Real> c, Real& measure) {
        const Complex<Real> square = z * z;
        const Complex<Real> above = mul_add(square, z, Complex<Real>{-1, 0});
        const Complex<Real> move = c - above * Complex<Real>{square.x, -square.y} * (1 / (3 * norm(square)));
        z = z + move;
        return (measure = norm(move)) >= Real(1e-8);
    }
};

struct SineStep {
    template <class Real>
    HADAL_HD static bool step(Complex<Real>& z, Complex<Real> c, Real& measure) {
        Real sine, cosine;
        if constexpr (sizeof(Real) == 4) sincosf(z.x, &sine, &cosine); else sincos(z.x, &sine, &cosine);
        const Real grown = exp(z.y) / 2;
        const Real shrunk = Real(0.25F) / grown;
        z = c * Complex<Real>{sine * (grown + shrunk), cosine * (grown - shrunk)};
        return (measure = norm(z)) <= 2500;
    }
};

template <class Real, class Step>
struct HandWritten : Interpreted<Real, 2, false, Compiled<Real>> {
    HADAL_HD bool advance(typename HandWritten::Lane& lane) const {
        const int steps = min<uint64_t>(lane.left, this->round_steps());
        int done = 0;
        for (; done < steps && !lane.ended; ++done) {
            lane.measures_before[0] = lane.state.measures[0];
            lane.ended = !Step::step(lane.state.variables[0], lane.c, lane.state.measures[0]);
        }
        lane.thresholds[0] = std::is_same_v<Step, ShipStep> ? 65536 : (std::is_same_v<Step, SineStep> ? 2500 : Real(1e-8));
        lane.left -= done;
        return !lane.ended && steps == this->round_steps() && this->end_round(lane);
    }
};
)";

}  // namespace hadal::test
