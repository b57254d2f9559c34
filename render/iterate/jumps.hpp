// The stage that carries a sample of z^2 + c along a reference orbit in long jumps, with a wide exponent.
//
// This is perturbation: the sample's z is an offset from the orbit's Z, and its c one from the orbit's C. Where
// |Z + z| < |z| it goes on from the start of the orbit of 0, which is Zhuoran's rebasing. docs/deep-zoom-maths.md
// derives the jumps and their error bounds.
#pragma once

#include "render/iterate/offsets.hpp"
#include "render/math/wide_complex.hpp"

namespace hadal {

// The degree of a jump's polynomial.
constexpr int jump_order = 4;
// In steps. A longer leaf is a repeat, which has no points of its own; see deep/orbit.hpp.
constexpr uint32_t longest_leaf = 32;

// A copy of a table's entry. nvcc would load each member by itself, which costs as much as 16 bytes do.
template <class Entry>
HADAL_HD Entry fetched(const Entry& entry) {
#ifdef __CUDA_ARCH__
    static_assert(alignof(Entry) % 16 == 0);
    uint4 parts[sizeof(Entry) / 16];
    for (size_t i = 0; i < sizeof(Entry) / 16; ++i) parts[i] = reinterpret_cast<const uint4*>(&entry)[i];
    Entry copy;
    memcpy(&copy, parts, sizeof copy);
    return copy;
#else
    return entry;
#endif
}

// Where a segment of the orbit begins, and whether a sample may cross it in one jump. The segments form a binary
// tree, stored in preorder: the one after a segment that is no leaf is its first half.
struct alignas(16) JumpNode {
    int max_u_exponent = 0;  // the largest exponents of u = z (2Z + z) and of c that it takes
    int max_c_exponent = 0;
    uint32_t steps = 0;  // 0 at the orbit's end
    uint32_t next = 0;   // the longest segment that begins where this one ends; node + 1 only for a leaf
};

// With w = u + beta c and t = w 2^t_shift, the offset at the segment's end is
// slope w (1 + coefficients[0] t + coefficients[1] t^2 + ...). Series says where these come from.
// Real may be a SIMD vector too.
template <class Real>
struct alignas(alignof(Real) < 16 ? 16 : alignof(Real)) Jump {
    using Exponent = typename WideComplex<Real>::Exponent;
    using Short = typename Narrow<Real>::Type;

    Complex<Real> z;  // the orbit's, at the beginning
    Complex<Real> beta;
    Complex<Real> slope;
    Complex<Real> coefficients[jump_order - 1];  // NOLINT(*-avoid-c-arrays): std::array is not for device code
    Exponent z_exponent{};
    Exponent beta_exponent{};
    Exponent slope_exponent{};
    Exponent t_shift{};

    // Sets `t` too.
    HADAL_HD WideComplex<Real> offset_after(const WideComplex<Real>& u, const WideComplex<Real>& c,
                                            Complex<Real>& t) const {
        const WideComplex<Real> w = u + WideComplex<Real>{beta, beta_exponent} * c;
        t = w.at(-t_shift);
        Complex<Real> sum = coefficients[jump_order - 2];
        for (int i = jump_order - 3; i >= 0; --i) sum = mul_add(sum, t, coefficients[i]);
        const WideComplex<Real> linear = WideComplex<Real>{slope, slope_exponent} * w;
        return WideComplex<Real>{mul_add(linear.mantissa, sum * t, linear.mantissa), linear.exponent}.normalized();
    }

    // `from` is the whole value at the jump's beginning. The derivative of c is real.
    [[nodiscard]] HADAL_HD WideComplex<Short> derivative_after(const WideComplex<Short>& dz,
                                                               const WideComplex<Real>& from, Complex<Real> long_t,
                                                               Short dc, Exponent dc_exponent) const {
        const Complex<Short> t = narrow(long_t);
        const WideComplex<Short> dw = WideComplex<Short>{narrow(from.mantissa), from.exponent + Exponent{1}} * dz +
                                      WideComplex<Short>{narrow(beta) * dc, beta_exponent + dc_exponent};
        Complex<Short> sum = narrow(coefficients[jump_order - 2]) * Short{jump_order};
        for (int i = jump_order - 3; i >= 0; --i)
            sum = mul_add(sum, t, narrow(coefficients[i]) * static_cast<Short>(i + 2));
        const WideComplex<Short> linear = WideComplex<Short>{narrow(slope), slope_exponent} * dw;
        return WideComplex<Short>{mul_add(linear.mantissa, sum * t, linear.mantissa), linear.exponent}.normalized();
    }
};

// A sample where a jump begins. Real may be a SIMD vector too.
template <class Real>
struct JumpStart {
    WideComplex<Real> full;    // Z + z
    WideComplex<Real> factor;  // 2Z + z
    Complex<Real> offset;      // z, with their exponent

    HADAL_HD JumpStart(const WideComplex<Real>& reference, const WideComplex<Real>& z) {
        const auto top = max(reference.exponent, z.exponent);
        offset = z.at(top);
        full = {reference.at(top) + offset, top};
        factor = {full.mantissa + reference.at(top), top};
    }

    [[nodiscard]] HADAL_HD auto is_nearer_to_zero() const { return norm(full.mantissa) < norm(offset); }
};

template <class Real, bool HasDerivative>
struct alignas(2 * sizeof(Real)) JumpState {
    WideComplex<Real> z;
    uint32_t node = 0;
    uint32_t rebase_node = 0;  // the longest segment from Z = 0 that the sample has not outgrown
};
template <class Real>
struct JumpState<Real, true> {
    WideComplex<Real> z;
    uint32_t node = 0;
    uint32_t rebase_node = 0;
    WideComplex<typename Narrow<Real>::Type> dz{};
};

template <class RealType, bool HasDerivative = false>
struct Jumps {
    using Real = RealType;
    using State = JumpState<Real, HasDerivative>;
    using Short = typename Narrow<Real>::Type;
    using Detector = CycleDetector<Real>;

    struct Lane {
        WideComplex<Real> z;
        WideComplex<Real> c;
        Detector detector;
        uint64_t left = 0;
        uint32_t node = 0;
        uint32_t rebase_node = 0;
        uint32_t index = 0;
        bool inside = false;
        Carried<WideComplex<Short>, HasDerivative> dz;
        Carried<int, HasDerivative> margin;  // it jumps as though its offset had an exponent greater by this
    };

    static constexpr bool hands_over = true;
    static constexpr int patience = 200;
    static constexpr int round_jumps = 8;

    const JumpNode* nodes = nullptr;
    const Jump<Real>* jumps = nullptr;
    const uint32_t* orbit_indices = nullptr;  // where each node begins
    uint32_t first_node = 0;                  // for a Julia set the centre's orbit; the orbit of 0 begins at node 0
    Grid<Real> grid;                          // in units of 2^grid_exponent
    int grid_exponent = 0;
    Complex<Real> reference_c;
    uint64_t limit = 0;
    uint32_t orbit_cycle = 0;  // as in Orbit
    bool julia = false;
    bool test_bulbs = false;
    Wide<Short> spacing{};  // the derivative of c, or of a Julia set's first z

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        const WideComplex<Real> offset = WideComplex<Real>{grid.point(item.index), grid_exponent}.normalized();
        const bool fresh = item.origin == Origin::fresh;
        lane.c = julia ? WideComplex<Real>{} : offset;
        lane.z = fresh ? (julia ? offset : WideComplex<Real>{}) : item.state.z;
        if constexpr (HasDerivative) {
            lane.dz.value = item.state.dz;
            lane.margin = {};
            if (fresh && julia) lane.dz.value = {{spacing.mantissa, 0}, spacing.exponent};
        }
        lane.detector = {};
        lane.left = item.left;
        lane.index = item.index;
        lane.node = fresh ? first_node : item.state.node;
        lane.rebase_node = item.state.rebase_node;
        lane.inside = test_bulbs && in_main_bulbs(reference_c + offset.plain());
        return !lane.inside;
    }

    HADAL_HD bool advance(Lane& lane) const {
        for (int i = 0; i < round_jumps; ++i) {
            if (!move(lane)) return false;
        }
        return end_round(lane);
    }

    HADAL_HD static bool end_round(Lane& lane) {
        lane.inside = lane.detector.repeats(lane.z, lane.node);
        return !lane.inside;
    }

    [[nodiscard]] HADAL_HD int dc_exponent() const { return julia ? zero_exponent : spacing.exponent; }

    [[nodiscard]] HADAL_HD OffsetState<Real, HasDerivative> hand_over(const Lane& lane) const {
        OffsetState<Real, HasDerivative> state{lane.z.plain(), orbit_indices[lane.node]};
        if constexpr (HasDerivative) state.dz = lane.dz.value.at(max(lane.dz.value.exponent - 100, 0));
        return state;
    }

    [[nodiscard]] HADAL_HD static State save(const Lane& lane) {
        State state{lane.z, lane.node, lane.rebase_node};
        if constexpr (HasDerivative) state.dz = lane.dz.value;
        return state;
    }
    [[nodiscard]] HADAL_HD static uint64_t steps_left(const Lane& lane) { return lane.left; }

    // Otherwise a sample beside the reference could jump all the way to its cycle.
    HADAL_HD static void leave_early(Lane& lane)
        requires HasDerivative
    {
        lane.margin.value = 16;
    }

    HADAL_HD Cycle cycle(Lane& lane) const {
        if (const Complex<Real> c = reference_c + lane.c.plain(); test_bulbs && in_main_bulbs(c))
            return main_bulb_cycle(narrow(c), HasDerivative);
        constexpr int unit = 64;  // the exponent of a derivative beside which that of c does not count
        if constexpr (HasDerivative) lane.dz.value = {{1, 0}, unit};
        const WideComplex<Real> start = lane.z;
        const uint32_t node = lane.node;
        const uint32_t steps = period_of(
            lane, [&] { return move(lane); }, [&] { return lane.node == node && roughly_equal(lane.z, start); });
        Cycle found{least_period(steps, orbit_cycle)};
        if constexpr (HasDerivative) {
            const Complex<Short> slope = lane.dz.value.at(max(unit, lane.dz.value.exponent - 1));
            if (steps != 0) found.pull = pull_of(slope, times_i(slope), steps / found.period);
        }
        return found;
    }

    // False if even the shortest jump from here is too long for the sample.
    HADAL_HD bool move(Lane& lane) const {
        JumpNode node = nodes[lane.node];
        const Jump<Real> here = fetched(jumps[lane.node]);
        JumpStart<Real> start({here.z, here.z_exponent}, lane.z);
        if (either(node.steps == 0, start.is_nearer_to_zero())) {
            start.factor = lane.z = start.full.normalized();
            lane.node = lane.rebase_node;
            node = nodes[lane.node];
        }
        const WideComplex<Real> u = lane.z * start.factor;
        int u_size = u.exponent + u.excess();
        if constexpr (HasDerivative) u_size += lane.margin.value;

        const bool at_zero = lane.node == lane.rebase_node;
        const auto most_steps = static_cast<uint32_t>(min<uint64_t>(lane.left, UINT32_MAX));
        const auto is_too_long = [&] {
            return either(either(u_size > node.max_u_exponent, lane.c.exponent > node.max_c_exponent),
                          node.steps > most_steps);
        };
        // The loop has one exit, so that a warp's lanes come together again before the jump.
        while (both(is_too_long(), node.next != lane.node + 1)) node = nodes[++lane.node];
        if (is_too_long()) return leave_repeat(lane, node, start.full);
        if (at_zero) lane.rebase_node = lane.node;

        const Jump<Real> by = fetched(jumps[lane.node]);
        Complex<Real> t;
        lane.z = by.offset_after(u, lane.c, t);
        if constexpr (HasDerivative)
            lane.dz.value = by.derivative_after(lane.dz.value, start.full, t, spacing.mantissa, dc_exponent());
        lane.left -= node.steps;
        lane.node = node.next;
        return true;
    }

private:
    // False for another leaf. A sample that cannot jump a repeat is far from the reference, or about to reach its
    // limit.
    HADAL_HD static bool leave_repeat(Lane& lane, const JumpNode& leaf, const WideComplex<Real>& full) {
        if (leaf.steps <= longest_leaf) return false;
        lane.z = full.normalized();
        lane.node = lane.rebase_node;
        return true;
    }
};

}  // namespace hadal
