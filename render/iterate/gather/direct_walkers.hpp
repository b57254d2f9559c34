// A walker takes a sample along its orbit as the first run's stages do, but stops wherever it is asked to, and shows z
// there. These are the ones that iterate z itself.
#pragma once

#include "render/iterate/typed/interpreted.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal {

// What a walker has done in one short, bounded move. It takes no step only if it changes its method.
struct Walked {
    uint64_t steps = 0;
    bool has_ended = false;   // by the formula's test
    bool is_suspect = false;  // the sample is marked, to be done again
};

// If a walker comes back to this, the orbit is in a cycle.
template <class Real>
struct OrbitPosition {
    WideComplex<Real> value;
    uint32_t place = 0;  // the phase, or the place in the reference orbit
};

template <class Walker>
concept OrbitWalker = requires(const Walker walker, typename Walker::State state, uint32_t index, uint64_t most_steps) {
    walker.start(index, state);
    { walker.move(state, most_steps) } -> std::same_as<Walked>;
    { walker.z(state) } -> std::same_as<WideComplex<typename Walker::Real>>;  // not normalised
    { walker.c(state) } -> std::same_as<Complex<float>>;
    { walker.position(state) } -> std::same_as<OrbitPosition<typename Walker::Real>>;
};

template <class To, class From>
HADAL_HD Complex<To> converted(Complex<From> z) {
    return {static_cast<To>(z.x), static_cast<To>(z.y)};
}

// For a built-in formula.
template <class RealType, class Rule>
struct RuleWalker {
    using Real = RealType;

    struct State {
        Complex<Real> z;
        Complex<Real> c;
        uint32_t phase = 0;
        int exponent = 0;  // of z, after a last step that might have overflowed
    };

    static constexpr uint64_t move_steps = 32;

    Rule rule;
    Grid<Real> grid;
    Complex<Real> seed;
    bool julia = false;

    HADAL_HD void start(uint32_t index, State& state) const {
        const Complex<Real> point = grid.point(index);
        state = {julia ? point : Complex<Real>{}, julia ? seed : point};
    }

    // From a stage before. False if the orbit has ended.
    template <class HandedOver>
    HADAL_HD bool take_over(const HandedOver& from, State& state) const {
        state.z = from.z;
        state.phase = from.phase;
        return goes_on(state);
    }

    HADAL_HD Walked move(State& state, uint64_t most_steps) const {
        const auto steps = static_cast<uint32_t>(min(most_steps, uint64_t{move_steps}));
        for (uint32_t done = 1; done <= steps; ++done) {
            if constexpr (!std::is_same_v<Rule, QuadraticRule>) {
                // c no longer counts there, and without it a step commutes with a change of scale.
                if (rule.leaps_from(static_cast<float>(norm(state.z)), state.phase)) {
                    const auto [mantissa, exponent] = z(state).normalized();
                    state.z = rule.step(mantissa, Complex<Real>{}, state.phase);
                    state.exponent = exponent * rule.steps[state.phase].power;
                    return {done, true};
                }
            }
            state.z = rule.step(state.z, state.c, state.phase);
            state.phase = rule.after(state.phase);
            if (!goes_on(state)) return {done, true};
        }
        return {steps};
    }

    [[nodiscard]] HADAL_HD static WideComplex<Real> z(const State& state) { return {state.z, state.exponent}; }
    [[nodiscard]] HADAL_HD static Complex<float> c(const State& state) { return converted<float>(state.c); }
    [[nodiscard]] HADAL_HD static OrbitPosition<Real> position(const State& state) { return {z(state), state.phase}; }

private:
    HADAL_HD static bool goes_on(const State& state) { return norm(state.z) < Real(0x1p16F); }
};

// For a typed formula. Stage is an Interpreted one.
template <class Stage>
struct TypedWalker {
    using Real = typename Stage::Real;
    using State = typename Stage::Lane;

    Stage stage;

    HADAL_HD_CALLED void start(uint32_t index, State& state) const { stage.load({{0, index, Origin::fresh}}, state); }

    // A compiled stage's State has the same bytes as the interpreter's, which is what is handed over.
    template <class HandedOver>
    HADAL_HD bool take_over(const HandedOver& from, State& state) const {
        state.state = bits_as<typename Stage::State>(from);
        return from.verdict == Verdict::none;
    }

    HADAL_HD_CALLED Walked move(State& state, uint64_t most_steps) const {
        state.left = most_steps;
        stage.advance(state);
        return {most_steps - state.left, state.ended};
    }

    [[nodiscard]] HADAL_HD static WideComplex<Real> z(const State& state) { return {state.state.variables[0], 0}; }
    [[nodiscard]] HADAL_HD static Complex<float> c(const State& state) { return converted<float>(state.c); }

    // The variables are mixed, with factors that no formula will cancel.
    [[nodiscard]] HADAL_HD OrbitPosition<Real> position(const State& state) const {
        Complex<Real> mixed;
        for (int i = 0; i < stage.layout().variables; ++i)
            mixed = mul_add(mixed, Complex<Real>{0.737F, 0.675F}, state.state.variables[i]);
        return {{mixed, 0}};
    }
};

}  // namespace hadal
