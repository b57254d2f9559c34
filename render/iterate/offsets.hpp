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

// The points of the orbits from which there is no single step, so that a sample rebases there.
struct OrbitEnds {
    uint32_t first = 0;
    uint32_t count = 1;
    const uint32_t* all = nullptr;  // in order, if there are several

    [[nodiscard]] HADAL_HD uint32_t next_from(uint32_t index) const {
        if (index <= first) return first;
        uint32_t low = 1;
        for (uint32_t high = count - 1; low < high;) {
            const uint32_t middle = (low + high) / 2;
            if (all[middle] < index) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return all[low];
    }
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
        uint32_t orbit_index = 0;
        uint32_t end = 0;  // the next of the orbit's
        uint32_t index = 0;
        bool inside = false;
        Carried<Complex<Short>, HasDerivative> dz{};
    };

    // A double is exact enough to finish a sample directly once its offset has grown; the others go on to the end.
    static constexpr bool hands_over = std::is_same_v<Real, double>;
    static constexpr bool has_derivative = HasDerivative;
    static constexpr int patience = 64;
    static constexpr uint32_t round_steps = 32;

    // That of 0, then for a Julia set the centre's, and then a round's worth that may be read and not used.
    const Aligned<Real>* orbit = nullptr;
    OrbitEnds ends;
    Grid<Real> grid;            // c's offset; all zero for a Julia set
    Complex<Real> reference_c;  // or the seed
    Real bound{};               // a power of two: a sample stops when its offset, or else z itself, passes this
    uint64_t limit = 0;
    QuadraticRule rule{};
    GradientScale<Short> scale{};

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        lane = {item.state.z, grid.point(item.index), {},
                item.left,    item.state.orbit_index, ends.next_from(item.state.orbit_index),
                item.index};
        if constexpr (has_derivative) lane.dz.value = item.state.dz;
        return true;
    }

    HADAL_HD bool advance(Lane& lane) const {
        if (lane.left < round_steps) {
            while (lane.left != 0 && step(lane)) --lane.left;
            return false;
        }
        uint32_t done = 0;
        if constexpr (hands_over) {
            while (done != round_steps && step(lane)) ++done;
        } else {
            while (done != round_steps && take_block(lane)) done += QuadraticRule::block_steps();
        }
        return end_round(lane, done);
    }

    HADAL_HD static bool end_round(Lane& lane, uint32_t done) {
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
        if (!step_within<false>(lane, Real(128.0F), dc)) return false;
        --lane.left;
        return true;
    }

    // False, with the lane as it was, if the sample escapes within the block. So few steps before that need no offsets.
    HADAL_HD bool take_block(Lane& lane) const {
        Lane next = lane;
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
        for (uint32_t i = 0; i < QuadraticRule::block_steps(); ++i) take_step(next, scale.dc);
        if (!within(next.z, bound)) return false;
        lane = next;
        return true;
    }

    HADAL_HD bool step(Lane& lane) const {
        if constexpr (hands_over) {
            const Complex<Real> reference = orbit[lane.orbit_index].z;
            const Complex<Real> full = reference + lane.z;
            // The offset is small here, so rebasing is rare.
            if (!within(lane.z, bound)) return false;
            if (both(lane.orbit_index != lane.end, !within(reference, twice(bound)))) {
                lane.z = mul_add(full + reference, lane.z, lane.c);
                ++lane.orbit_index;
                step_derivative(lane, full, scale.dc);
                return true;
            }
        }
        return step_within<hands_over>(lane, bound, scale.dc);
    }

    template <bool BoundsOffset>
    HADAL_HD bool step_within(Lane& lane, Real greatest, Short dc) const {
        const Complex<Real> full = orbit[lane.orbit_index].z + lane.z;
        if (!within(BoundsOffset && !must_rebase(lane, full) ? lane.z : full, greatest)) return false;
        take_step(lane, dc);
        return true;
    }

    HADAL_HD static bool must_rebase(const Lane& lane, Complex<Real> full) {
        return either(lane.orbit_index == lane.end, taxicab(full) < taxicab(lane.z));
    }

    HADAL_HD void take_step(Lane& lane, Short dc) const {
        const Complex<Real> reference = orbit[lane.orbit_index].z;
        const Complex<Real> full = reference + lane.z;
        // Lanes rebase often and at different times, so that is a choice of values and not a branch.
        const bool rebases = must_rebase(lane, full);
        lane.z = mul_add(rebases ? full : full + reference, rebases ? full : lane.z, lane.c);
        lane.orbit_index = rebases ? 1 : lane.orbit_index + 1;
        lane.end = rebases ? ends.first : lane.end;
        step_derivative(lane, full, dc);
    }

    HADAL_HD void step_derivative(Lane& lane, Complex<Real> from, Short dc) const {
        if constexpr (has_derivative) lane.dz.value = next_derivative(narrow(from), lane.dz.value, dc);
    }
};

}  // namespace hadal
