// The first stage of a deep sample, in any formula but z^2 + c. It steps the sample's offsets from a reference orbit,
// by code derived from the formula's graph, until direct iteration can tell the sample from its neighbours. Meanwhile
// it bounds what rounding does to it. See docs/deep-zoom.md.
#pragma once

#include "render/iterate/derived/look_ahead.hpp"
#include "render/iterate/derived/orbit_table.hpp"
#include "render/iterate/derived/perturbed_state.hpp"
#include "render/iterate/typed/interpreted.hpp"

namespace hadal {

// That of a spacing. It is along no axis, so that no fold or symmetry favours it.
template <class Real>
HADAL_HD Complex<Real> spacing_direction() {
    return {static_cast<Real>(0.8), static_cast<Real>(0.6)};
}

// What a sample has done, or is to do.
enum class OffsetMove : uint8_t { stopped, made, plain_step_due, wide_step_due };

template <class RealType, class ShapeType, class Code = OffsetInterpreter<RealType, ShapeType>>
struct Perturbed {
    using Real = RealType;
    using Shape = ShapeType;
    using Traits = OffsetTraits<Real>;
    using DirectReal = typename Narrow<Real>::Type;  // in which a sample goes on directly
    using PlainZ = Complex<Real>;
    using WideZ = WideComplex<Real>;
    using SizedZ = SizedValue<Real>;
    using Detector = RebaseDetector<Real, Shape::capacity>;

    struct State : PerturbedState<Real, Shape::capacity> {
        DirectReal measures[most_criteria]{};         // NOLINT(*-avoid-c-arrays): std::array is not for device code
        SizedZ crosses[Shape::capacity];              // NOLINT(*-avoid-c-arrays): as OffsetLayout says
        Complex<DirectReal> slopes[most_criteria]{};  // NOLINT(*-avoid-c-arrays): likewise; 0 after a jump
        int widest_spacing = zero_exponent;           // so far, as an exponent; only a typed formula's
    };

    struct Lane {
        State state;
        Detector detector;
        WideZ point;  // its offset from the reference's, as far as the steps read it
        uint64_t left = 0;
        uint32_t index = 0;
        bool inside = false;
        bool is_suspect = false;
        Verdict verdict = Verdict::none;
        float moment = 1;           // as in ThresholdCrossing
        Complex<float> gradient{};  // of that, by spacing and by cross
        int least_direct = 0;
        bool leaves_early = false;
    };

    static constexpr bool hands_over = true;
    static constexpr int patience = 32;
    static constexpr int round_moves = 8;

    Code code;
    OrbitTable<Real> table;
    Grid<Real> grid;  // in units of 2^grid_exponent
    int grid_exponent = 0;
    WideZ point_spacing;
    int least_direct =
        0;  // the exponent of a spacing, relative to its variable, from which a sample may go on directly
    // NOLINTBEGIN(*-avoid-c-arrays): std::array is not for device code
    uint8_t escaping[most_phases]{};  // for a cycle: each step's escaping_exponent
    DirectReal thresholds[most_criteria]{};
    bool measures_size[most_criteria]{};
    bool measures_norm[most_criteria]{};
    // NOLINTEND(*-avoid-c-arrays)
    uint64_t limit = 0;
    Suspects suspects;
    LookAhead look_ahead;
    int degree = 2;  // as in NormalForm
    bool steps_read_point = true;
    bool may_leave = true;  // the direct stage would end an orbit as doubles do

    [[nodiscard]] HADAL_HD decltype(auto) layout() const { return code.layout(); }

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        const WideZ point = WideZ{grid.point(item.index), grid_exponent}.normalized();
        lane = {item.state, {}, steps_read_point ? point : WideZ{}, item.left, item.index};
        lane.least_direct = least_direct;
        for (int i = 0; i < Shape::capacity && !layout().has_crosses; ++i) lane.state.crosses[i] = {};
        for (int k = layout().has_tangents ? criteria() : 0; k < most_criteria; ++k) lane.state.slopes[k] = {};
        if (item.origin != Origin::fresh) return true;
        suspects.clear(item.index);
        OffsetRegisters<WideZ, Shape> registers;
        registers.set(layout().point_offset(), point);
        registers.set(layout().point_spacing(), point_spacing);
        if (layout().has_crosses) registers.set(layout().point_cross(), point_cross());
        code.start(&registers.values[0], table.values);
        for (int i = 0; i < count(); ++i) {
            lane.state.offsets[i] = SizedZ(registers.at(layout().next_offset(i)));
            lane.state.spacings[i] = SizedZ(registers.at(layout().next_spacing(i)));
            if (layout().has_crosses) lane.state.crosses[i] = SizedZ(registers.at(layout().next_cross(i)));
        }
        for (int i = 0; i < count(); ++i)
            lane.state.add_rounding(layout(), i, lane.state.offsets[i].size + Traits::rounding);
        return true;
    }

    // The phases take turns, so that the samples of a warp fall into step and run the same code.
    HADAL_HD bool advance(Lane& lane) const {
        bool running = true;
        for (int i = 0, turn = 0; (i < round_moves || turn != 0) && running;
             ++i, turn = turn + 1 == phases() ? 0 : turn + 1)
            running = move(lane, turn);
        return running;
    }

    // A rebase if one is due, and then a jump if there is one.
    HADAL_HD OffsetMove move_unless_step(Lane& lane) const {
        const State& state = lane.state;
        if (lane.left == 0 || is_escaping(lane)) return OffsetMove::stopped;
        if (can_go_direct(lane)) return go_direct(lane);
        if (!rebase(lane)) return OffsetMove::stopped;
        if (jump(lane)) return goes_on(lane) ? OffsetMove::made : OffsetMove::stopped;
        if (row_of(lane).is_plain && are_plain(state, state) &&
            max(state.size(count()), lane.point.exponent) >= Traits::least_plain)
            return OffsetMove::plain_step_due;
        return OffsetMove::wide_step_due;
    }

    // A step is this, the instructions of the sample's phase, and end_plain_step or end_wide_step.
    template <class Value, class AnyRegisters>
    HADAL_HD void write_inputs(const Lane& lane, AnyRegisters& registers) const {
        const State& state = lane.state;
        if constexpr (std::is_same_v<Value, PlainZ>) {
            registers.set(layout().point_offset(), lane.point.plain());
            registers.set(layout().point_spacing(), point_spacing.plain());
            for (int i = 0; i < count(); ++i) registers.set(layout().offset(i), state.offsets[i].digits);
            for (int i = 0; i < count(); ++i) registers.set(layout().spacing(i), state.spacings[i].digits);
            if (!layout().has_crosses) return;
            registers.set(layout().point_cross(), point_cross().plain());
            for (int i = 0; i < count(); ++i) registers.set(layout().cross(i), state.crosses[i].digits);
        } else {
            registers.set(layout().point_offset(), lane.point);
            registers.set(layout().point_spacing(), point_spacing);
            for (int i = 0; i < count(); ++i) registers.set(layout().offset(i), state.offsets[i].wide());
            for (int i = 0; i < count(); ++i) registers.set(layout().spacing(i), state.spacings[i].wide());
            if (!layout().has_crosses) return;
            registers.set(layout().point_cross(), point_cross());
            for (int i = 0; i < count(); ++i) registers.set(layout().cross(i), state.crosses[i].wide());
        }
    }

    // The step must be taken again, widely, if it has left the plain range.
    template <class PlainRegisters>
    HADAL_HD OffsetMove end_plain_step(Lane& lane, const PlainRegisters& registers) const {
        const Results results = results_in(registers);
        return are_plain(results, lane.state) ? take(lane, results) : OffsetMove::wide_step_due;
    }

    template <class WideRegisters>
    HADAL_HD OffsetMove end_wide_step(Lane& lane, const WideRegisters& registers) const {
        Results results = results_in(registers);
        if constexpr (!Shape::is_cycle) {
            const SizedZ next = results.offsets[0].plus(values_of(lane)[layout().columns + layout().value_column(0)]);
            const bool is_number = is_finite(results.offsets[0].digits);
            results.goes_on &= is_number && !leaves_doubles(value(lane, 0).size, next.size);
            if (!is_number && !overflows_directly(lane)) suspect(lane);
        }
        return take(lane, results);
    }

    [[nodiscard]] HADAL_HD int phases() const { return Shape::is_cycle ? layout().phases : 1; }
    [[nodiscard]] HADAL_HD int phase_of(const Lane& lane) const { return phases() == 1 ? 0 : row_of(lane).phase; }
    [[nodiscard]] HADAL_HD const WideZ* values_of(const Lane& lane) const {
        return table.values + size_t{lane.state.row} * layout().columns;
    }

    [[nodiscard]] HADAL_HD auto hand_over(const Lane& lane) const {
        if constexpr (Shape::is_cycle) {
            return CycleState<DirectReal>{direct_value(lane, 0), static_cast<uint32_t>(phase_of(lane)),
                                          axis_tangents(lane, 0)};
        } else {
            typename Interpreted<DirectReal, Shape::capacity, true>::State state;
            for (int i = 0; i < count(); ++i) state.variables[i] = direct_value(lane, i);
            for (int k = 0; k < criteria(); ++k) state.measures[k] = lane.state.measures[k];
            if (layout().has_tangents) {
                FormulaLayout direct;
                direct.criteria = criteria();
                direct.orbit_variables = count();
                const Complex<float> gradient = lane.gradient * spacing_direction<float>();
                state.variables[direct.slope_before(0)] = {gradient.x, gradient.y};
                for (int k = 0; k < criteria(); ++k)
                    state.variables[direct.slope(k)] = lane.state.slopes[k] * spacing_direction<DirectReal>();
                for (int i = 0; i < count(); ++i) {
                    const Tangents<DirectReal, 2> tangents = axis_tangents(lane, i);
                    state.variables[direct.tangent(i)] = tangents.along[0];
                    state.variables[direct.cross(i)] = tangents.along[1];
                }
            }
            state.verdict = lane.verdict;
            state.moment = lane.moment;
            return state;
        }
    }

    // What is left out lies at the end: the tangents, or the variables that this formula lacks.
    [[nodiscard]] HADAL_HD size_t handed_over_bytes() const {
        using Next = std::conditional_t<Shape::is_cycle, CycleState<DirectReal>,
                                        typename Interpreted<DirectReal, Shape::capacity, true>::State>;
        const int room = Shape::is_cycle ? 3 : 3 * Shape::capacity + 2 * most_criteria;
        const int used = layout().has_tangents ? 3 * count() + 2 * criteria() : count();
        return sizeof(Next) - (room - used) * sizeof(Complex<DirectReal>);
    }

    [[nodiscard]] HADAL_HD static State save(const Lane& lane) { return lane.state; }
    [[nodiscard]] HADAL_HD static uint64_t steps_left(const Lane& lane) { return lane.left; }

    HADAL_HD bool move(Lane& lane) const { return move(lane, phase_of(lane)); }

    // A float tells a sample with this spacing from its neighbours well enough for its colour.
    HADAL_HD static void leave_early(Lane& lane) {
        lane.least_direct = min(lane.least_direct, -19);
        lane.leaves_early = true;
    }

    // It is back when it rebases as it did, which is how it was found to be inside. Then it goes round again with a
    // new derivative, as in Interpreted. One loop does both, since each copy of a move is slow to compile.
    HADAL_HD Cycle cycle(Lane& lane) const {
        if (!Code::finds_periods) return {};
        constexpr int unit = 24;  // the exponent of a derivative beside which that of the point does not count
        State& state = lane.state;
        Detector start;
        start.repeats(state, count());
        Cycle found;
        const uint32_t periods = count() == 1 ? 1 : 8;
        lane.left = UINT32_MAX;
        for (uint32_t moves = 0; moves < longest_period_search && lane.left != 0; ++moves) {
            lane.detector = {};
            if (!move(lane)) return found;
            lane.detector = {};
            if (found.period != 0 || !rebase(lane) || !start.matches(state, count(), RealTraits<Real>::digits / 2))
                continue;
            found.period = static_cast<uint32_t>(UINT32_MAX - lane.left);
            if (!layout().has_tangents) return found;
            for (int i = 0; i < count(); ++i) state.spacings[i] = state.crosses[i] = {};
            state.spacings[0] = SizedZ(WideZ{{Real(1.0F), Real{}}, unit});
            state.crosses[0] = SizedZ(WideZ{{Real{}, Real(1.0F)}, unit});
            state.shift_squared = 0;
            lane.least_direct = greatest_wide_exponent;
            lane.left = uint64_t{found.period} * periods;
            moves = 0;
        }
        const Tangents<DirectReal, 2> dz = tangents(lane, 0, unit);
        if (lane.left == 0) found.pull = pull_of(dz.along[0], dz.along[1], periods);
        return found;
    }

private:
    // What a step gives.
    // NOLINTBEGIN(*-avoid-c-arrays): std::array is not for device code
    struct Results {
        SizedZ offsets[Shape::capacity];
        SizedZ spacings[Shape::capacity];
        SizedZ crosses[Shape::capacity];
        int terms[Shape::capacity]{};  // as exponents
        DirectReal measures[most_criteria]{};
        Complex<DirectReal> slopes[most_criteria]{};
        int measure_sizes[most_criteria]{};
        bool goes_on = true;
    };
    // NOLINTEND(*-avoid-c-arrays)

    [[nodiscard]] HADAL_HD int count() const { return Shape::is_cycle ? 1 : min(layout().variables, Shape::capacity); }
    [[nodiscard]] HADAL_HD int criteria() const { return Shape::is_cycle ? 0 : min(layout().criteria, most_criteria); }
    [[nodiscard]] HADAL_HD const OrbitRow& row_of(const Lane& lane) const { return table.rows[lane.state.row]; }
    [[nodiscard]] HADAL_HD Curvatures curvatures(uint32_t row) const {
        return {table.curvatures + size_t{row} * Curvatures::width(count()), count()};
    }

    [[nodiscard]] HADAL_HD SizedZ value(const Lane& lane, int i) const {
        return lane.state.offsets[i].plus(values_of(lane)[layout().value_column(i)]);
    }
    [[nodiscard]] HADAL_HD Complex<DirectReal> direct_value(const Lane& lane, int i) const {
        return plain_value(value(lane, i).wide());
    }

    [[nodiscard]] HADAL_HD WideZ point_cross() const {
        return {times_i(point_spacing.mantissa), point_spacing.exponent};
    }

    // A variable's derivatives by spacing and by cross, over 2^unit.
    [[nodiscard]] HADAL_HD Tangents<DirectReal, 2> tangents(const Lane& lane, int i, int unit = 0) const {
        const WideZ spacing = lane.state.spacings[i].wide();
        const WideZ cross = lane.state.crosses[i].wide();
        const Complex<DirectReal> along = plain_value(WideZ{spacing.mantissa, spacing.exponent - unit});
        return {
            {along, layout().has_crosses ? plain_value(WideZ{cross.mantissa, cross.exponent - unit}) : times_i(along)}};
    }

    // The same along the axes, as a direct stage has them.
    [[nodiscard]] HADAL_HD Tangents<DirectReal, 2> axis_tangents(const Lane& lane, int i) const {
        if (!layout().has_tangents) return {};
        const Tangents<DirectReal, 2> own = tangents(lane, i);
        const Complex<DirectReal> way = spacing_direction<DirectReal>();
        return {{own.along[0] * way.x - own.along[1] * way.y, own.along[0] * way.y + own.along[1] * way.x}};
    }

    // A result of 0 may have underflowed, unless what it replaces was 0 too.
    template <class After>
    [[nodiscard]] HADAL_HD bool are_plain(const After& after, const State& before) const {
        bool plain = true;
        for (int i = 0; i < count(); ++i) {
            plain &=
                either(after.offsets[i].is_moderate(), both(after.offsets[i].is_zero(), before.offsets[i].is_zero()));
            plain &= either(after.spacings[i].is_moderate(),
                            both(after.spacings[i].is_zero(), before.spacings[i].is_zero()));
            if (!layout().has_crosses) continue;
            plain &=
                either(after.crosses[i].is_moderate(), both(after.crosses[i].is_zero(), before.crosses[i].is_zero()));
        }
        return plain;
    }

    // False if the sample stops. It takes a step only in this phase.
    HADAL_HD bool move(Lane& lane, int phase) const {
        OffsetMove next = move_unless_step(lane);
        if (next == OffsetMove::stopped || phase_of(lane) != phase) return next != OffsetMove::stopped;
        if (next == OffsetMove::plain_step_due) next = end_plain_step(lane, stepped<PlainZ>(lane, phase));
        if (next == OffsetMove::wide_step_due) next = end_wide_step(lane, stepped<WideZ>(lane, phase));
        return next == OffsetMove::made;
    }

    template <class Value>
    [[nodiscard]] HADAL_HD OffsetRegisters<Value, Shape> stepped(const Lane& lane, int phase) const {
        OffsetRegisters<Value, Shape> registers;
        write_inputs<Value>(lane, registers);
        code.step(phase, &registers.values[0], values_of(lane));
        return registers;
    }

    // The offsets may fail where the step itself does not.
    [[nodiscard]] HADAL_HD bool overflows_directly(const Lane& lane) const {
        if constexpr (std::is_same_v<Real, double>) {
            if (!layout().may_overflow_within) return false;
            Registers<double> registers;
            look_ahead.machine.prepare(registers, look_ahead.reference_c + lane.point.plain());
            for (int i = 0; i < look_ahead.machine.code.layout().variables; ++i) registers[i] = {};
            for (int i = 0; i < count(); ++i) registers[i] = direct_value(lane, i);
            return !look_ahead.machine.step(registers) && !is_finite(registers[0]) && !is_shifted(lane);
        } else {
            return false;
        }
    }

    HADAL_HD bool goes_on(Lane& lane) const {
        const State& state = lane.state;
        if (!state.is_shifted()) return lane.verdict == Verdict::none && !lane.is_suspect;
        const bool is_last = lane.left == 0 && lane.verdict == Verdict::none;
        bool is_lost = is_last ? state.has_lost_its_place(layout(), count()) : state.has_strayed(layout(), count());
        // The mere rounding of an offset counts too, if that is far larger than the value.
        for (int i = 0; i < count(); ++i)
            is_lost |= state.shift_exponent() + state.spacings[i].size > max(value(lane, i).size, 0) + Traits::blurred;
        if (is_lost) suspect(lane);
        return lane.verdict == Verdict::none && !lane.is_suspect;
    }

    HADAL_HD void suspect(Lane& lane) const {
        lane.is_suspect = suspects.mark(lane.index, lane.state.shift_exponent() - Traits::greatest_shift);
    }

    [[nodiscard]] HADAL_HD bool is_shifted(const Lane& lane) const {
        return lane.state.is_shifted() && lane.index != suspects.exempt;
    }

    // A cycle's smooth count is continuous, so the last steps need no precision.
    [[nodiscard]] HADAL_HD bool is_escaping(const Lane& lane) const {
        return Shape::is_cycle && max(row_of(lane).value_exponent, lane.state.offsets[0].size) >= 2 &&
               value(lane, 0).size >= escaping[phase_of(lane)];
    }

    [[nodiscard]] HADAL_HD bool can_go_direct(const Lane& lane) const {
        bool any = false;
        for (int i = 0; i < count(); ++i) {
            if (lane.state.spacings[i].is_zero()) continue;
            const int spacing = lane.state.spacing_for(layout(), i);
            if (spacing < lane.least_direct) return false;
            const int size = value(lane, i).size;
            if (spacing < lane.least_direct + size || size > Traits::greatest_value) return false;
            any = true;
        }
        return any && (lane.leaves_early || !is_shifted(lane));
    }

    // The sample must go on directly. If the reference's next step overflows, or it has settled, so it is with a sample
    // close to it.
    HADAL_HD void leave_orbit(Lane& lane) const {
        // No chance pass by a critical point brings neighbours so near again once they have been so far apart.
        const bool is_attracted = lane.state.widest_spacing > -22 && lane.state.largest_spacing(count()) < -100;
        const bool is_close = max(lane.state.size(count()), lane.point.exponent) < row_of(lane).close_exponent;
        for (int i = 0; i < count(); ++i) lane.state.add_rounding(layout(), i, value(lane, i).size + Traits::rounding);
        if (row_of(lane).end == OrbitEnd::overflows && is_close) {
            --lane.left;
            lane.verdict = Verdict::escaped;
        } else if (!may_leave || (is_shifted(lane) && !is_close && !is_attracted)) {
            suspect(lane);
        }
    }

    // Zhuoran's rebasing: goes to the base row if the offsets are smaller from there, or the orbit has ended. False if
    // the sample stops: because that shows a cycle, or it cannot go on as an offset.
    HADAL_HD bool rebase(Lane& lane) const {
        State& state = lane.state;
        const OrbitRow& row = row_of(lane);
        const int size = state.size(count());
        if (row.end == OrbitEnd::none && row.gap_exponent > size + 1) return true;
        SizedZ rebased[Shape::capacity];  // NOLINT(*-avoid-c-arrays)
        bool is_nearer = true;
        bool is_safe = row.gap_exponent != OrbitRow::no_gap;
        for (int i = 0; i < count(); ++i) {
            rebased[i] = state.offsets[i].plus(values_of(lane)[layout().gap_column(i)]);
            is_nearer &= rebased[i].size < size || rebased[i].is_below(state.offsets[i]);
            // The orbit may begin beside a pole, where a step from so far away would lose all its digits.
            is_safe &= Shape::is_cycle || curvatures(row.base_row).plain(i) + 2 * rebased[i].size <=
                                              max(curvatures(state.row).plain(i) + 2 * size, size) + 8;
        }
        if (row.end == OrbitEnd::none && !(is_nearer && is_safe)) return true;
        if (row.end > OrbitEnd::open || (row.end == OrbitEnd::open && !is_safe)) {
            leave_orbit(lane);
            return false;
        }
        for (int i = 0; i < count(); ++i) {
            state.add_rounding(layout(), i, max(rebased[i].size, state.offsets[i].size) + Traits::rounding);
            state.offsets[i] = rebased[i];
        }
        state.row = row.base_row;
        return is_new(lane);
    }

    // After a rebase: false if that shows a cycle.
    HADAL_HD bool is_new(Lane& lane) const {
        if (!lane.detector.repeats(lane.state, count())) return true;
        if (lane.state.has_lost_its_place(layout(), count())) suspect(lane);
        lane.inside = !lane.is_suspect;
        return false;
    }

    // For a sample that could go on directly. If it comes back to the start, it is an offset from there again.
    HADAL_HD OffsetMove go_direct(Lane& lane) const {
        if constexpr (std::is_same_v<Real, double> && !Shape::is_cycle) {
            if (!layout().may_fall_to_start || !look_ahead.is_needed) return OffsetMove::stopped;
            Vec2 z = direct_value(lane, 0);
            Tangents<double, 2> dz = tangents(lane, 0);
            const int steps = look_ahead.steps_to_return(z, dz, lane.point.plain(), lane.left);
            if (steps == 0) return OffsetMove::stopped;
            lane.left -= steps;
            lane.state.row = 0;
            lane.state.offsets[0] = SizedZ(widened(z));
            lane.state.spacings[0] =
                SizedZ(layout().has_tangents ? widened(dz.along[0]) : WideZ{z, least_direct - 1}.normalized());
            if (layout().has_crosses) lane.state.crosses[0] = SizedZ(widened(dz.along[1]));
            if (is_new(lane)) return OffsetMove::made;
        }
        return OffsetMove::stopped;
    }

    // The longest jump from here that is exact enough, if there is one.
    HADAL_HD bool jump(Lane& lane) const {
        State& state = lane.state;
        if (state.size(count()) > row_of(lane).jump_exponent) return false;
        const auto height_offset = [&] {
            const WideZ offset = state.offsets[0].wide();
            return Wide<float>(static_cast<float>(offset.mantissa.y), offset.exponent);
        };
        const JumpChoice choice = table.template longest_jump<Shape::is_cycle>(
            row_of(lane).first_jump, state.size(count()), lane.point.exponent, state.jump_allowance(layout(), count()),
            lane.left, height_offset);
        if (choice.steps == 0) return false;
        const WidePartials<Real>* slopes = table.jump_slopes + size_t{choice.index} * count() * (count() + 1);
        WideZ offsets[Shape::capacity], spacings[Shape::capacity],
            crosses[Shape::capacity];  // NOLINT(*-avoid-c-arrays)
        for (int j = 0; j < count(); ++j) {
            offsets[j] = state.offsets[j].wide();
            spacings[j] = state.spacings[j].wide();
            if (layout().has_crosses) crosses[j] = state.crosses[j].wide();
        }
        if constexpr (Shape::is_cycle) {
            const JumpBend<Real>& bend = table.jump_bends[choice.index];
            const PlainZ slope = bend.bend(offsets[0], lane.point);
            spacings[0] = bend.bent_tangent(spacings[0], point_spacing, slope);
            if (layout().has_crosses) crosses[0] = bend.bent_tangent(crosses[0], point_cross(), slope);
        }
        int terms[Shape::capacity]{};  // NOLINT(*-avoid-c-arrays)
        for (int i = 0; i < count(); ++i, slopes += count() + 1) {
            WideZ offset = slopes[count()](lane.point);
            WideZ spacing = slopes[count()](point_spacing);
            terms[i] = offset.exponent;
            for (int j = 0; j < count(); ++j) {
                const WideZ term = slopes[j](offsets[j]);
                terms[i] = max(terms[i], term.exponent);
                offset = offset + term;
                spacing = spacing + slopes[j](spacings[j]);
            }
            state.offsets[i] = SizedZ(offset.normalized());
            state.spacings[i] = SizedZ(spacing.normalized());
            if (!layout().has_crosses) continue;
            WideZ cross = slopes[count()](point_cross());
            for (int j = 0; j < count(); ++j) cross = cross + slopes[j](crosses[j]);
            state.crosses[i] = SizedZ(cross.normalized());
        }
        for (int i = 0; i < count(); ++i) {
            state.add_jump_error(layout(), i, terms[i] + choice.error_exponent);
            state.add_rounding(layout(), i, terms[i] + Traits::rounding + 1);
        }
        for (int k = 0; k < criteria(); ++k) state.slopes[k] = {};
        state.row += choice.steps;
        lane.left -= choice.steps;
        for (int k = 0; k < criteria(); ++k)
            state.measures[k] =
                plain_value((values_of(lane) - layout().columns)[layout().measure_column(k)].normalized()).x;
        return true;
    }

    HADAL_HD static Complex<DirectReal> plain_value(PlainZ value) { return narrow(value); }
    HADAL_HD static Complex<DirectReal> plain_value(WideZ value) { return narrow(clamped(value)); }

    template <class AnyRegisters>
    [[nodiscard]] HADAL_HD Results results_in(const AnyRegisters& registers) const {
        Results results;
        for (int i = 0; i < count(); ++i) {
            results.offsets[i] = SizedZ(registers.at(layout().next_offset(i)));
            results.spacings[i] = SizedZ(registers.at(layout().next_spacing(i)));
            if (layout().has_crosses) results.crosses[i] = SizedZ(registers.at(layout().next_cross(i)));
            results.terms[i] = max(SizedZ(registers.at(layout().terms(i))).size, results.offsets[i].size);
        }
        for (int k = 0; k < criteria(); ++k) {
            results.measures[k] = plain_value(registers.at(layout().measure(k))).x;
            if (layout().has_tangents) results.slopes[k] = plain_value(registers.at(layout().slope(k)));
            results.measure_sizes[k] = SizedZ(registers.at(layout().measure(k))).size;
        }
        results.goes_on = Shape::is_cycle || plain_value(registers.at(layout().goes_on())).x != 0;
        return results;
    }

    // A measure that is far below the reference's has lost its digits, and so has the test. Floats have so few that an
    // orbit which converges slowly would also end some steps early or late.
    [[nodiscard]] HADAL_HD bool is_blurred(const Lane& lane, const Results& results, int k) const {
        constexpr bool is_float = !std::is_same_v<Real, double>;
        const WideZ& exact = values_of(lane)[layout().measure_column(k)];
        const int squarings = measures_norm[k] ? 1 : 0;
        int terms = exact.exponent + exponent_of(exact.mantissa.x);
        if (is_float) terms = max(terms, (1 + squarings) * lane.state.size(count()));
        const int lost_bits = (terms - max(results.measure_sizes[k], exponent_of(thresholds[k]))) >> squarings;
        if (lost_bits > (is_float ? 19 : 36)) return true;
        // However small the error of a sample that it has shifted, it decides a test that is as close.
        if (lane.state.is_shifted() &&
            exponent_of(results.measures[k] - thresholds[k]) < exponent_of(thresholds[k]) + Traits::lost)
            return true;
        const DirectReal fall = lane.state.measures[k] - results.measures[k];
        return is_float && !results.goes_on && fall > 0 && lost_bits > 0 &&
               exponent_of(fall) < results.measure_sizes[k] + lost_bits + Traits::rounding + 3;
    }

    HADAL_HD void take_test(Lane& lane, const Results& results) const {
        if (!Shape::is_cycle && !results.goes_on) {
            ThresholdCrossing first;
            for (int k = 0; k < criteria() && lane.left != limit; ++k) {
                const DirectReal before = lane.state.measures[k];
                if (first.offer(before, results.measures[k], thresholds[k], measures_size[k]) && layout().has_tangents)
                    lane.gradient = first.gradient(before, results.measures[k], lane.state.slopes[k], results.slopes[k],
                                                   measures_size[k]);
            }
            lane.verdict = first.downwards ? Verdict::converged : Verdict::escaped;
            lane.moment = first.moment;
        }
        for (int k = 0; k < criteria(); ++k) {
            if (is_blurred(lane, results, k)) suspect(lane);
            lane.state.measures[k] = results.measures[k];
            lane.state.slopes[k] = results.slopes[k];
        }
    }

    // The exponent of the largest term of a variable's next offset, given that of those that the step has shown.
    [[nodiscard]] HADAL_HD int with_nonlinear_terms(const Lane& lane, int variable, int terms) const {
        const Curvatures bounds = curvatures(lane.state.row);
        const int plain = bounds.plain(variable) + 2 * max(lane.state.size(count()), lane.point.exponent);
        if (count() == 1 || plain <= terms) return max(plain, terms);
        int size = lane.point.exponent + bounds.scale(count());
        for (int j = 0; j < count(); ++j) size = max(size, lane.state.offsets[j].size + bounds.scale(j));
        return max(min(plain, bounds.scaled(variable) + 2 * size), terms);
    }

    // A step's error is the rounding of its terms, and of those within the part that is not linear, and the
    // reference's own.
    HADAL_HD OffsetMove take(Lane& lane, const Results& results) const {
        take_test(lane, results);
        State& state = lane.state;
        int terms[Shape::capacity]{};  // NOLINT(*-avoid-c-arrays)
        for (int i = 0; i < count(); ++i) terms[i] = with_nonlinear_terms(lane, i, results.terms[i]);
        // An offset far above the reference's value brings terms of higher degree. If those cancel, the spacing is
        // lost too. Doubles have gone on directly by then.
        if constexpr (!Shape::is_cycle && !std::is_same_v<Real, double>) {
            const int excess = state.size(count()) - max(row_of(lane).value_exponent, 0);
            if (excess > 0 && results.goes_on &&
                terms[0] + (degree - 2) * excess + Traits::rounding > max(results.offsets[0].size, 0) - 8)
                suspect(lane);
        }
        for (int i = 0; i < count(); ++i) {
            state.offsets[i] = results.offsets[i];
            state.spacings[i] = results.spacings[i];
            if (layout().has_crosses) state.crosses[i] = results.crosses[i];
        }
        for (int i = 0; i < count(); ++i) {
            state.add_rounding(layout(), i, max(terms[i] + Traits::rounding, row_of(lane).noise_exponent));
        }
        if constexpr (!Shape::is_cycle)
            state.widest_spacing = max(state.widest_spacing, state.largest_spacing(count()));
        ++state.row;
        --lane.left;
        return goes_on(lane) ? OffsetMove::made : OffsetMove::stopped;
    }
};

// The CPU takes the steps of many samples of one together.
template <class Stage>
concept PerturbedStage = std::is_same_v<Stage, Perturbed<typename Stage::Real, typename Stage::Shape>>;

}  // namespace hadal
