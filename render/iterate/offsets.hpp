// The stage that steps a sample of z^2 + c as a plain offset from the reference orbit, once it is too far from the
// orbit to jump. By then the offset is large enough for a float's range.
#pragma once

#include "render/iterate/cycle_detector.hpp"
#include "render/iterate/direct.hpp"

namespace hadal {

template <class Real, bool HasDerivative>
struct OffsetState {
    Complex<Real> z;
    uint32_t orbit_index = 0;
};
template <class Real>
struct OffsetState<Real, true> {
    Complex<Real> z;
    uint32_t orbit_index = 0;
    Complex<typename Narrow<Real>::Type> dz{};
};

template <class RealType, bool HasDerivative = false>
struct Offsets {
    using Real = RealType;
    using State = OffsetState<Real, HasDerivative>;
    using Short = typename Narrow<Real>::Type;
    using Detector = CycleDetector<Real>;

    struct Lane {
        Complex<Real> z;
        Complex<Real> c;
        Detector detector;
        uint64_t left = 0;
        uint32_t index = 0;
        uint32_t orbit_index = 0;
        bool inside = false;
        Carried<Complex<Short>, HasDerivative> dz{};
    };

    // A double is exact enough to finish a sample directly once its offset has grown; the others go on to the end.
    static constexpr bool hands_over = std::is_same_v<Real, double>;
    static constexpr bool has_derivative = HasDerivative;
    static constexpr int patience = 64;
    static constexpr uint32_t round_steps = 32;

    const Aligned<Real>* orbit = nullptr;  // that of 0, then for a Julia set the centre's
    uint32_t critical_end = 0;             // the last index of each
    uint32_t center_end = 0;
    Grid<Real> grid;            // c's offset; all zero for a Julia set
    Complex<Real> reference_c;  // or the seed
    Real bound{};               // a power of two: a sample stops when its offset, or else z itself, passes this
    uint64_t limit = 0;
    QuadraticRule rule{};
    GradientScale<Short> scale{};

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        lane = {item.state.z, grid.point(item.index), {}, item.left, item.index, item.state.orbit_index, false};
        if constexpr (has_derivative) lane.dz.value = item.state.dz;
        return true;
    }

    HADAL_HD bool advance(Lane& lane) const {
        uint32_t end = lane.orbit_index <= critical_end ? critical_end : center_end;
        if (lane.left < round_steps) {
            while (lane.left != 0 && step(lane, end)) --lane.left;
            return false;
        }
        uint32_t done = 0;
        while (done != round_steps && step(lane, end)) ++done;
        lane.left -= done;
        if (done != round_steps) return false;
        lane.inside = lane.detector.repeats({lane.z, 0}, lane.orbit_index);
        return !lane.inside;
    }

    [[nodiscard]] HADAL_HD auto hand_over(const Lane& lane) const {
        typename DirectStateOf<Real, QuadraticRule, HasDerivative>::Type state;
        state.z = ending(lane).z;
        if constexpr (has_derivative) state.dz = {{lane.dz.value}};
        return state;
    }

    [[nodiscard]] HADAL_HD Sample conclude(const Lane& lane) const {
        const FinalState<Real> at = ending(lane);
        return rule.finish(at.z, at.c, limit - lane.left, limit);
    }

    [[nodiscard]] HADAL_HD Complex<float> gradient(const Lane& lane, uint64_t count) const {
        const FinalState<Real> at = ending(lane);
        return scale.gradient(rule, narrow(at.z), {{lane.dz.value}}, narrow(at.c), 0, count - (limit - lane.left),
                              grid.gradient_unit(lane.index));
    }

    [[nodiscard]] HADAL_HD const QuadraticRule& rule_from(const Lane& /*lane*/) const { return rule; }
    [[nodiscard]] HADAL_HD static State save(const Lane& lane) {
        State state{lane.z, lane.orbit_index};
        if constexpr (has_derivative) state.dz = lane.dz.value;
        return state;
    }
    [[nodiscard]] HADAL_HD static uint64_t steps_left(const Lane& lane) { return lane.left; }

    [[nodiscard]] HADAL_HD FinalState<Real> ending(const Lane& lane) const {
        return {orbit[lane.orbit_index].z + lane.z, reference_c + lane.c, lane.left};
    }

    // It goes on past the bound, until z is about to escape.
    HADAL_HD bool move(Lane& lane) const { return move(lane, scale.dc); }

    [[nodiscard]] HADAL_HD static float derivative_norm(const Lane& lane)
        requires HasDerivative
    {
        return norm(as_floats(lane.dz.value));
    }

    HADAL_HD Cycle cycle(Lane& lane) const {
        const Complex<Real> start = ending(lane).z;
        if constexpr (has_derivative) lane.dz.value = {1, 0};
        Cycle found{period_of(
            lane, [&] { return move(lane, 0); }, [&] { return roughly_equal<Real>({ending(lane).z, 0}, {start, 0}); })};
        if constexpr (has_derivative) found.pull = pull_of(lane.dz.value, times_i(lane.dz.value));
        return found;
    }

private:
    HADAL_HD bool move(Lane& lane, Short dc) const {
        uint32_t end = lane.orbit_index <= critical_end ? critical_end : center_end;
        if (!step_or_rebase<false>(lane, end, Real(128.0F), dc)) return false;
        --lane.left;
        return true;
    }

    HADAL_HD bool step(Lane& lane, uint32_t& end) const {
        if constexpr (hands_over) {
            const Complex<Real> reference = orbit[lane.orbit_index].z;
            const Complex<Real> full = reference + lane.z;
            // The offset is small here, so rebasing is rare.
            if (!within(lane.z, bound)) return false;
            if (both(lane.orbit_index != end, !within(reference, twice(bound)))) {
                lane.z = mul_add(full + reference, lane.z, lane.c);
                ++lane.orbit_index;
                step_derivative(lane, full, scale.dc);
                return true;
            }
        }
        return step_or_rebase<hands_over>(lane, end, bound, scale.dc);
    }

    template <bool BoundsOffset>
    HADAL_HD bool step_or_rebase(Lane& lane, uint32_t& end, Real greatest, Short dc) const {
        const Complex<Real> reference = orbit[lane.orbit_index].z;
        const Complex<Real> full = reference + lane.z;
        // Lanes rebase often and at different times, so that is a choice of values and not a branch.
        const bool rebases = either(lane.orbit_index == end, taxicab(full) < taxicab(lane.z));
        const Complex<Real> z = rebases ? full : lane.z;
        if (!within(BoundsOffset ? z : full, greatest)) return false;
        lane.z = mul_add(rebases ? full : full + reference, z, lane.c);
        lane.orbit_index = rebases ? 1 : lane.orbit_index + 1;
        end = rebases ? critical_end : end;
        step_derivative(lane, full, dc);
        return true;
    }

    HADAL_HD void step_derivative(Lane& lane, Complex<Real> from, Short dc) const {
        if constexpr (has_derivative) lane.dz.value = next_derivative(narrow(from), lane.dz.value, dc);
    }
};

}  // namespace hadal
