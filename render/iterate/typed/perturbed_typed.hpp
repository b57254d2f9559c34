// The first stage of a deep sample in a typed formula. It steps the sample's offsets from a reference orbit until
// doubles can tell it from its neighbours, and bounds what rounding does to it meanwhile. See docs/deep-zoom.md.
#pragma once

#include "render/iterate/typed/interpreted.hpp"
#include "render/iterate/typed/look_ahead.hpp"
#include "render/iterate/typed/orbit_table.hpp"
#include "render/iterate/typed/perturbed_state.hpp"

namespace hadal {

// What a sample has done, or is to do.
enum class OffsetMove : uint8_t { stopped, made, plain_step_due, wide_step_due };

template <int Capacity, class Code = OffsetInterpreter>
struct PerturbedTyped {
    using Real = double;
    using State = PerturbedState<Capacity>;

    using Detector = RebaseDetector<Capacity>;

    struct Lane {
        State state;
        Detector detector;
        WideValue point;  // its offset from the reference's, as far as the steps read it
        uint64_t left = 0;
        uint32_t index = 0;
        bool inside = false;
        Verdict verdict = Verdict::none;
        float moment = 1;  // as in ThresholdCrossing
    };

    static constexpr bool hands_over = true;
    static constexpr int patience = 32;
    static constexpr int round_moves = 8;
    static constexpr int capacity = Capacity;

    Code code;
    OrbitTable table;
    Grid<double> grid;  // in units of 2^grid_exponent
    int grid_exponent = 0;
    WideValue point_spacing;
    int least_direct = 0;  // the exponent of a spacing, relative to its variable, from which doubles will do
    double thresholds[most_criteria]{};   // NOLINT(*-avoid-c-arrays)
    bool measures_size[most_criteria]{};  // NOLINT(*-avoid-c-arrays)
    uint64_t limit = 0;
    Suspects suspects;
    LookAhead look_ahead;
    bool steps_read_point = true;

    [[nodiscard]] HADAL_HD decltype(auto) layout() const { return code.layout(); }

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        const WideValue point = WideValue{grid.point(item.index), grid_exponent}.normalized();
        lane = {item.state, {}, steps_read_point ? point : WideValue{}, item.left, item.index};
        if (item.origin != Origin::fresh) return true;
        suspects.clear(item.index);
        OffsetRegisters<WideValue, Capacity> registers;
        registers.values[layout().point_offset()] = point;
        registers.values[layout().point_spacing()] = point_spacing;
        code.interpret(code.shape.start, &registers.values[0], table.values);
        for (int i = 0; i < count(); ++i) {
            lane.state.offsets[i] = SizedValue(registers.values[layout().next_offset(i)]);
            lane.state.spacings[i] = SizedValue(registers.values[layout().next_spacing(i)]);
        }
        for (int i = 0; i < count(); ++i) lane.state.charge(layout(), i, lane.state.offsets[i].size - rounding_bits);
        return true;
    }

    HADAL_HD bool advance(Lane& lane) const {
        bool running = true;
        for (int i = 0; i < round_moves && running; ++i) running = move(lane);
        return running;
    }

    // A rebase if one is due, and then a jump if there is one.
    HADAL_HD OffsetMove move_unless_step(Lane& lane) const {
        const State& state = lane.state;
        if (lane.left == 0) return OffsetMove::stopped;
        if (can_go_direct(lane)) return go_direct(lane);
        if (state.row == table.last_row && !table.wraps) return leave_orbit(lane);
        if (!rebase(lane)) return OffsetMove::stopped;
        if (jump(lane)) return goes_on(lane) ? OffsetMove::made : OffsetMove::stopped;
        if (table.rows[state.row].is_plain && state.is_plain_after(state, count()) &&
            max(state.size(count()), lane.point.exponent) >= SizedValue::least_plain)
            return OffsetMove::plain_step_due;
        return OffsetMove::wide_step_due;
    }

    // A plain step is this, the step's instructions, and end_step.
    template <class PlainRegisters>
    HADAL_HD void write_plain_inputs(const Lane& lane, PlainRegisters& registers) const {
        registers.set(layout().point_offset(), lane.point.plain());
        registers.set(layout().point_spacing(), point_spacing.plain());
        for (int i = 0; i < count(); ++i) {
            registers.set(layout().offset(i), lane.state.offsets[i].digits);
            registers.set(layout().spacing(i), lane.state.spacings[i].digits);
        }
    }
    // The step is taken widely if it was not taken plainly, or has left the plain range. False if the sample stops.
    template <class PlainRegisters>
    HADAL_HD bool end_step(Lane& lane, const PlainRegisters& registers, bool was_plain) const {
        Results results;
        if (was_plain) results = results_in(registers);
        if (!was_plain || !results.state.is_plain_after(lane.state, count())) results = wide_results(lane);
        return take(lane, results);
    }

    [[nodiscard]] HADAL_HD const WideValue* row_of(const Lane& lane) const {
        return table.values + size_t{lane.state.row} * layout().columns;
    }

    [[nodiscard]] HADAL_HD typename Interpreted<double, Capacity>::State hand_over(const Lane& lane) const {
        typename Interpreted<double, Capacity>::State state;
        for (int i = 0; i < count(); ++i) state.variables[i] = clamped(value(lane, i));
        for (int k = 0; k < layout().criteria; ++k) state.measures[k] = lane.state.measures[k];
        state.verdict = lane.verdict;
        state.moment = lane.moment;
        return state;
    }

    [[nodiscard]] HADAL_HD static State save(const Lane& lane) { return lane.state; }
    [[nodiscard]] HADAL_HD static uint64_t steps_left(const Lane& lane) { return lane.left; }

    // It is back when it rebases as it did, which is how it was found to be inside.
    HADAL_HD uint32_t period(Lane& lane) const {
        const State start = lane.state;
        bool is_back = false;
        const auto go_on = [&] {
            lane.detector = {};
            if (!move(lane)) return false;
            lane.detector = {};
            is_back = rebase(lane) && lane.state.row == start.row && lane.state.is_near(&start.offsets[0], 26, count());
            return true;
        };
        return period_of(lane, go_on, [&] { return is_back; });
    }

private:
    static constexpr int rounding_bits = 51;

    // What a step gives.
    struct Results {
        State state;
        int terms[Capacity]{};          // NOLINT(*-avoid-c-arrays): as exponents
        int measures[most_criteria]{};  // NOLINT(*-avoid-c-arrays): likewise
        bool goes_on = false;
        bool is_number = true;
    };

    [[nodiscard]] HADAL_HD int count() const { return layout().variables; }

    [[nodiscard]] HADAL_HD WideValue value(const Lane& lane, int i) const {
        return (row_of(lane)[layout().value_column(i)].normalized() + lane.state.offsets[i].wide()).normalized();
    }

    // False if the sample stops.
    HADAL_HD bool move(Lane& lane) const {
        const OffsetMove next = move_unless_step(lane);
        if (next == OffsetMove::stopped || next == OffsetMove::made) return next == OffsetMove::made;
        OffsetRegisters<Vec2, Capacity> registers;
        if (next == OffsetMove::plain_step_due) {
            write_plain_inputs(lane, registers);
            code.step_plainly(&registers.values[0], row_of(lane));
        }
        return end_step(lane, registers, next == OffsetMove::plain_step_due);
    }

    HADAL_HD bool goes_on(Lane& lane) const {
        const bool is_last = lane.left == 0 && lane.verdict == Verdict::none;
        if (is_last ? lane.state.has_lost_its_place(layout()) : lane.state.has_strayed(layout())) suspect(lane);
        return lane.verdict == Verdict::none;
    }

    HADAL_HD void suspect(Lane& lane) const {
        if (suspects.mark(lane.index, exponent_of(lane.state.shift / greatest_shift))) lane.verdict = Verdict::suspect;
    }

    [[nodiscard]] HADAL_HD bool is_shifted(const Lane& lane) const {
        return lane.state.shift > greatest_shift && lane.index != suspects.exempt;
    }

    [[nodiscard]] HADAL_HD bool can_go_direct(const Lane& lane) const {
        bool any = false;
        for (int i = 0; i < count(); ++i) {
            if (lane.state.spacings[i].is_zero()) continue;
            const int spacing = lane.state.spacing_for(layout(), i);
            if (spacing < least_direct) return false;
            const int size = value(lane, i).exponent;
            if (spacing < least_direct + size || size > 100) return false;
            any = true;
        }
        return any && !is_shifted(lane);
    }

    // The sample must go on directly. If the reference's next step overflows, or it has settled, so it is with a sample
    // close to it.
    HADAL_HD OffsetMove leave_orbit(Lane& lane) const {
        const bool is_close = max(lane.state.size(count()), lane.point.exponent) < table.close_exponent;
        for (int i = 0; i < count(); ++i) lane.state.charge(layout(), i, value(lane, i).exponent - rounding_bits);
        if (table.overflows && is_close) {
            --lane.left;
            lane.verdict = Verdict::escaped;
        } else if (is_shifted(lane) && !is_close) {
            suspect(lane);
        }
        return OffsetMove::stopped;
    }

    // Zhuoran's rebasing: goes back along the orbit if the offsets are smaller from there, or the orbit has ended.
    // False if that shows a cycle.
    HADAL_HD bool rebase(Lane& lane) const {
        State& state = lane.state;
        const bool must = state.row == table.last_row && table.wraps;
        const int size = state.size(count());
        if (!must && (table.rows[state.row].gap_exponent > size + 1 || state.row <= table.base_row)) return true;
        SizedValue rebased[Capacity];  // NOLINT(*-avoid-c-arrays)
        for (int i = 0; i < count(); ++i) {
            const WideValue gap = row_of(lane)[layout().gap_column(i)].normalized();
            rebased[i] = SizedValue((gap + state.offsets[i].wide()).normalized());
            if (must) continue;
            // The orbit may begin beside a pole, where a step from so far away would lose all its digits.
            const int loss = table.rows[table.base_row].curvatures[i] + 2 * rebased[i].size;
            if (rebased[i].size >= size || loss > max(table.rows[state.row].curvatures[i] + 2 * size, size) + 8)
                return true;
        }
        for (int i = 0; i < count(); ++i) {
            state.charge(layout(), i, max(rebased[i].size, state.offsets[i].size) - rounding_bits);
            state.offsets[i] = rebased[i];
        }
        state.row = must ? table.wrap_row : table.base_row;
        return is_new(lane);
    }

    // After a rebase: false if that shows a cycle.
    HADAL_HD bool is_new(Lane& lane) const {
        if (!lane.detector.repeats(lane.state, count())) return true;
        if (lane.state.has_lost_its_place(layout())) suspect(lane);
        lane.inside = lane.verdict == Verdict::none;
        return false;
    }

    // For a sample that could go on directly. If it comes back to the start, it is an offset from there again.
    HADAL_HD OffsetMove go_direct(Lane& lane) const {
        Vec2 z = clamped(value(lane, 0));
        const int steps = layout().may_fall_to_start && look_ahead.is_needed
                              ? look_ahead.steps_to_return(z, lane.point.plain(), lane.left)
                              : 0;
        if (steps == 0) return OffsetMove::stopped;
        lane.left -= steps;
        lane.state.row = 0;
        lane.state.offsets[0] = SizedValue(widened(z));
        lane.state.spacings[0] = SizedValue(WideValue{z, least_direct - 1}.normalized());
        return is_new(lane) ? OffsetMove::made : OffsetMove::stopped;
    }

    // The longest linear jump from here that is exact enough, if there is one.
    HADAL_HD bool jump(Lane& lane) const {
        State& state = lane.state;
        if (state.size(count()) > table.rows[state.row].jump_exponent) return false;
        const JumpChoice choice = table.longest_jump(state.row, state.size(count()), lane.point.exponent,
                                                     state.jump_allowance(layout()), lane.left);
        if (choice.steps == 0) return false;
        const WidePartials* slopes = table.jump_slopes + size_t{choice.index} * count() * (count() + 1);
        const State before = state;
        int terms[Capacity]{};  // NOLINT(*-avoid-c-arrays)
        for (int i = 0; i < count(); ++i, slopes += count() + 1) {
            WideValue offset = slopes[count()](lane.point);
            WideValue spacing = slopes[count()](point_spacing);
            terms[i] = offset.exponent;
            for (int j = 0; j < count(); ++j) {
                const WideValue term = slopes[j](before.offsets[j].wide());
                terms[i] = max(terms[i], term.exponent);
                offset = offset + term;
                spacing = spacing + slopes[j](before.spacings[j].wide());
            }
            state.offsets[i] = SizedValue(offset.normalized());
            state.spacings[i] = SizedValue(spacing.normalized());
        }
        for (int i = 0; i < count(); ++i)
            state.charge(layout(), i, terms[i] + max(choice.error_exponent, 4 - rounding_bits));
        state.row += choice.steps;
        lane.left -= choice.steps;
        const WideValue* last_row = row_of(lane) - layout().columns;
        for (int k = 0; k < layout().criteria; ++k)
            state.measures[k] = clamped(last_row[layout().measure_column(k)].normalized()).x;
        return true;
    }

    HADAL_HD static double real_part(Vec2 value) { return value.x; }
    HADAL_HD static double real_part(WideValue value) { return clamped(value).x; }

    template <class AnyRegisters>
    [[nodiscard]] HADAL_HD Results results_in(const AnyRegisters& registers) const {
        Results results;
        for (int i = 0; i < count(); ++i) {
            results.state.offsets[i] = SizedValue(registers.at(layout().next_offset(i)));
            results.state.spacings[i] = SizedValue(registers.at(layout().next_spacing(i)));
            results.terms[i] = SizedValue(registers.at(layout().terms(i))).size;
        }
        for (int k = 0; k < layout().criteria; ++k)
            results.state.measures[k] = real_part(registers.at(layout().measure(k)));
        for (int k = 0; k < layout().criteria; ++k)
            results.measures[k] = SizedValue(registers.at(layout().measure(k))).size;
        results.goes_on = real_part(registers.at(layout().goes_on())) != 0;
        return results;
    }

    [[nodiscard]] HADAL_HD Results wide_results(const Lane& lane) const {
        OffsetRegisters<WideValue, Capacity> registers;
        registers.set(layout().point_offset(), lane.point);
        registers.set(layout().point_spacing(), point_spacing);
        for (int i = 0; i < count(); ++i) {
            registers.set(layout().offset(i), lane.state.offsets[i].wide());
            registers.set(layout().spacing(i), lane.state.spacings[i].wide());
        }
        code.interpret(code.shape.step, &registers.values[0], row_of(lane));
        Results results = results_in(registers);
        const WideValue next = row_of(lane)[layout().columns + layout().value_column(0)].normalized();
        results.is_number = is_finite(results.state.offsets[0].digits);
        results.goes_on &=
            results.is_number && !leaves_doubles(value(lane, 0), (next + results.state.offsets[0].wide()).normalized());
        return results;
    }

    // A step's error is the rounding of its terms, and of those within the part that is not linear, and the
    // reference's own.
    HADAL_HD bool take(Lane& lane, const Results& results) const {
        State& state = lane.state;
        if (!results.goes_on) {
            ThresholdCrossing first;
            for (int k = 0; k < layout().criteria && lane.left != limit; ++k)
                first.offer(state.measures[k], results.state.measures[k], thresholds[k], measures_size[k]);
            lane.verdict = first.downwards ? Verdict::converged : Verdict::escaped;
            lane.moment = first.moment;
        }
        // A measure that is far below the reference's has lost its digits, and so has the test.
        bool is_blurred = false;
        for (int k = 0; k < layout().criteria; ++k) {
            const WideValue& exact = row_of(lane)[layout().measure_column(k)];
            is_blurred |= exact.exponent + exponent_of(exact.mantissa.x) >
                          max(results.measures[k], exponent_of(thresholds[k])) + 36;
        }
        if (is_blurred || !results.is_number) suspect(lane);
        const OrbitRow& row = table.rows[state.row++];
        const int size = max(state.size(count()), lane.point.exponent);
        for (int k = 0; k < layout().criteria; ++k) state.measures[k] = results.state.measures[k];
        for (int i = 0; i < count(); ++i) {
            state.offsets[i] = results.state.offsets[i];
            state.spacings[i] = results.state.spacings[i];
        }
        for (int i = 0; i < count(); ++i) {
            state.charge(layout(), i,
                         max(max(results.terms[i], row.curvatures[i] + 2 * size) - rounding_bits, row.noise_exponent));
        }
        --lane.left;
        return goes_on(lane);
    }
};

// The CPU takes the plain steps of many samples of one together.
template <class Stage>
concept PerturbedTypedStage = std::is_same_v<Stage, PerturbedTyped<Stage::capacity>>;

}  // namespace hadal
