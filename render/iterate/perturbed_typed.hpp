// The first stage of a deep sample in a typed formula. It steps the sample's offsets from a reference orbit until
// doubles can tell it from its neighbours, and bounds what rounding does to it meanwhile. See docs/deep-zoom.md.
#pragma once

#include "render/formula/offsets/offset_interpreter.hpp"
#include "render/iterate/interpreted.hpp"
#include "render/iterate/orbit_table.hpp"

namespace hadal {

template <int Capacity, class Code = OffsetInterpreter>
struct PerturbedTyped {
    using Real = double;
    using Next = Interpreted<double, Capacity>;

    // NOLINTBEGIN(*-avoid-c-arrays): std::array is not for device code
    struct State {
        WideValue offsets[Capacity];
        WideValue spacings[Capacity];  // the derivatives by the sample's place: about the distance to a neighbour
        double measures[most_criteria]{};
        uint32_t row = 0;
        // The errors so far, each over the spacing of its time: how far they have in effect moved the sample.
        float shift = 0;
    };
    // Brent's method, on the offsets with which a sample rebases.
    struct Detector {
        WideValue saved[Capacity];
        uint32_t saved_row = 0;
        uint32_t seen = 0;
    };
    // NOLINTEND(*-avoid-c-arrays)

    struct Lane {
        State state;
        Detector detector;
        WideValue point;  // its offset from the reference's
        uint64_t left = 0;
        uint32_t index = 0;
        bool inside = false;
        Verdict verdict = Verdict::none;
        float moment = 1;  // as in ThresholdCrossing
    };

    static constexpr bool hands_over = true;
    static constexpr int patience = 32;
    static constexpr int round_moves = 4;
    static constexpr float greatest_shift = 0x1p-7F;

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

    [[nodiscard]] HADAL_HD decltype(auto) layout() const { return code.layout(); }

    HADAL_HD bool load(const WorkItem<State>& item, Lane& lane) const {
        lane = {item.state, {}, WideValue{grid.point(item.index), grid_exponent}.normalized(), item.left, item.index};
        if (item.origin != Origin::fresh) return true;
        suspects.clear(item.index);
        OffsetRegisters registers;
        registers.wide[layout().point_offset()] = lane.point;
        registers.wide[layout().point_spacing()] = point_spacing;
        code.interpret(code.shape.start, &registers.wide[0], table.values);
        for (int i = 0; i < layout().variables; ++i) {
            lane.state.offsets[i] = registers.wide[layout().next_offset(i)];
            lane.state.spacings[i] = registers.wide[layout().next_spacing(i)];
            charge(lane, i, lane.state.offsets[i].exponent - rounding_bits);
        }
        return true;
    }

    HADAL_HD bool advance(Lane& lane) const {
        bool running = true;
        for (int i = 0; i < round_moves && running; ++i) running = move(lane);
        return running;
    }

    [[nodiscard]] HADAL_HD typename Next::State hand_over(const Lane& lane) const {
        typename Next::State state;
        for (int i = 0; i < layout().variables; ++i) state.variables[i] = clamped(value(lane, i));
        for (int k = 0; k < layout().criteria; ++k) state.measures[k] = lane.state.measures[k];
        state.verdict = lane.verdict;
        state.moment = lane.moment;
        return state;
    }

    [[nodiscard]] HADAL_HD static State save(const Lane& lane) { return lane.state; }
    [[nodiscard]] HADAL_HD static uint64_t steps_left(const Lane& lane) { return lane.left; }

    HADAL_HD uint32_t period(Lane& lane) const {
        const auto go_on = [&] {
            lane.inside = false;
            lane.detector = {};
            return move(lane);
        };
        go_on();  // on to where a move ends, as each later round will
        const State start = lane.state;
        return period_of(lane, go_on,
                         [&] { return lane.state.row == start.row && is_near(lane, &start.offsets[0], 26); });
    }

private:
    static constexpr int rounding_bits = 51;
    // Plain doubles serve for offsets of at least 2^this, and with such values as a plain row has.
    static constexpr int least_plain = -500;

    [[nodiscard]] HADAL_HD const WideValue* row_of(const Lane& lane) const {
        return table.values + size_t{lane.state.row} * layout().columns;
    }

    [[nodiscard]] HADAL_HD WideValue value(const Lane& lane, int i) const {
        return (row_of(lane)[layout().value_column(i)].normalized() + lane.state.offsets[i]).normalized();
    }

    // The exponent of the largest offset.
    [[nodiscard]] HADAL_HD int size_of(const Lane& lane) const {
        int size = zero_exponent;
        for (int i = 0; i < layout().variables; ++i) size = max(size, lane.state.offsets[i].exponent);
        return size;
    }

    // A variable with no spacing is the same for the sample's neighbours, so an error in it moves nothing.
    HADAL_HD static void charge(Lane& lane, int variable, int error_exponent) {
        const int spacing = lane.state.spacings[variable].exponent;
        if (spacing != zero_exponent)
            lane.state.shift += RealTraits<float>::power_of_two(min(error_exponent - spacing, 100));
    }

    // A rebase if one is due, then a jump or a step. False if the sample stops.
    HADAL_HD bool move(Lane& lane) const {
        if (lane.left == 0 || can_go_direct(lane)) return false;
        if (lane.state.row == table.last_row && !table.wraps) return leave_orbit(lane);
        if (!rebase(lane)) return false;
        if (!jump(lane)) step(lane);
        // Where an orbit contracts, its spacing vanishes and the shift means nothing, so the error itself must be
        // large.
        bool has_grown = false;
        for (int i = 0; i < layout().variables; ++i) {
            const int spacing = lane.state.spacings[i].exponent;
            has_grown |= spacing != zero_exponent &&
                         exponent_of(lane.state.shift) + spacing > lane.state.offsets[i].exponent - 40;
        }
        if (lane.state.shift > greatest_shift && has_grown) suspect(lane);
        return lane.verdict == Verdict::none;
    }

    HADAL_HD void suspect(Lane& lane) const {
        if (suspects.mark(lane.index, exponent_of(lane.state.shift / greatest_shift))) lane.verdict = Verdict::suspect;
    }

    [[nodiscard]] HADAL_HD bool can_go_direct(const Lane& lane) const {
        bool any = false;
        for (int i = 0; i < layout().variables; ++i) {
            const int spacing = lane.state.spacings[i].exponent;
            if (spacing == zero_exponent) continue;
            if (spacing < least_direct) return false;
            const int size = value(lane, i).exponent;
            if (spacing < least_direct + size || size > 100) return false;
            any = true;
        }
        return any && !is_shifted(lane);
    }

    [[nodiscard]] HADAL_HD bool is_shifted(const Lane& lane) const {
        return lane.state.shift > greatest_shift && lane.index != suspects.exempt;
    }

    // The sample must go on directly. If the reference's next step overflows, so does that of a sample close to it.
    HADAL_HD bool leave_orbit(Lane& lane) const {
        bool is_close = true;
        for (int i = 0; i < layout().variables; ++i) {
            const int size = value(lane, i).exponent;
            is_close &= lane.state.offsets[i].exponent < size - 20 || lane.state.offsets[i].exponent == zero_exponent;
            charge(lane, i, size - rounding_bits);
        }
        if (table.overflows && is_close) {
            --lane.left;
            lane.verdict = Verdict::escaped;
        } else if (is_shifted(lane)) {
            suspect(lane);
        }
        return false;
    }

    // Zhuoran's rebasing: goes back along the orbit if the offsets are smaller from there, or the orbit has ended.
    // False if that shows a cycle.
    HADAL_HD bool rebase(Lane& lane) const {
        const WideValue* row = row_of(lane);
        const bool must = lane.state.row == table.last_row;
        const int size = size_of(lane);
        if (!must && (table.rows[lane.state.row].gap_exponent > size + 1 || lane.state.row <= table.base_row))
            return true;
        WideValue rebased[Capacity];  // NOLINT(*-avoid-c-arrays)
        for (int i = 0; i < layout().variables; ++i) {
            rebased[i] = (row[layout().gap_column(i)].normalized() + lane.state.offsets[i]).normalized();
            if (!must && rebased[i].exponent >= size) return true;
        }
        for (int i = 0; i < layout().variables; ++i) {
            charge(lane, i, max(rebased[i].exponent, lane.state.offsets[i].exponent) - rounding_bits);
            lane.state.offsets[i] = rebased[i];
        }
        lane.state.row = must ? table.wrap_row : table.base_row;

        Detector& detector = lane.detector;
        lane.inside =
            detector.seen != 0 && detector.saved_row == lane.state.row && is_near(lane, &detector.saved[0], 44);
        if (++detector.seen; (detector.seen & (detector.seen - 1)) == 0) {
            for (int i = 0; i < layout().variables; ++i) detector.saved[i] = rebased[i];
            detector.saved_row = lane.state.row;
        }
        return !lane.inside;
    }

    [[nodiscard]] HADAL_HD bool is_near(const Lane& lane, const WideValue* others, int bits) const {
        bool near = true;
        for (int i = 0; i < layout().variables; ++i) {
            const WideValue& own = lane.state.offsets[i];
            const int apart = (own - others[i]).normalized().exponent;
            near &= apart == zero_exponent || apart < own.exponent - bits;
        }
        return near;
    }

    // The longest linear jump from here that is exact enough, if there is one.
    HADAL_HD bool jump(Lane& lane) const {
        State& state = lane.state;
        const JumpChoice choice = table.longest_jump(state.row, size_of(lane), lane.point.exponent, lane.left);
        if (choice.steps == 0) return false;
        const int variables = layout().variables;
        const WidePartials* slopes = table.jump_slopes + size_t{choice.index} * variables * (variables + 1);
        const State before = state;
        for (int i = 0; i < variables; ++i, slopes += variables + 1) {
            WideValue offset = slopes[variables](lane.point);
            WideValue spacing = slopes[variables](point_spacing);
            int terms = offset.exponent;
            for (int j = 0; j < variables; ++j) {
                const WideValue term = slopes[j](before.offsets[j]);
                terms = max(terms, term.exponent);
                offset = offset + term;
                spacing = spacing + slopes[j](before.spacings[j]);
            }
            state.offsets[i] = offset.normalized();
            state.spacings[i] = spacing.normalized();
            charge(lane, i, terms + max(choice.error_exponent, 4 - rounding_bits));
        }
        state.row += choice.steps;
        lane.left -= choice.steps;
        const WideValue* last_row = row_of(lane) - layout().columns;
        for (int k = 0; k < layout().criteria; ++k)
            state.measures[k] = clamped(last_row[layout().measure_column(k)].normalized()).x;
        return true;
    }

    // What a step gives.
    struct Results {
        State state;
        int terms[Capacity]{};  // NOLINT(*-avoid-c-arrays): as exponents
        bool goes_on = false;
    };

    HADAL_HD static WideValue as_wide(Vec2 value) { return widened(value); }
    HADAL_HD static WideValue as_wide(WideValue value) { return value; }

    template <class Value>
    HADAL_HD void read_results(const Value* registers, Results& results) const {
        for (int i = 0; i < layout().variables; ++i) {
            results.state.offsets[i] = as_wide(registers[layout().next_offset(i)]);
            results.state.spacings[i] = as_wide(registers[layout().next_spacing(i)]);
            results.terms[i] = as_wide(registers[layout().terms(i)]).exponent;
        }
        for (int k = 0; k < layout().criteria; ++k)
            results.state.measures[k] = clamped(as_wide(registers[layout().measure(k)])).x;
        results.goes_on = as_wide(registers[layout().goes_on()]).mantissa.x != 0;
    }

    // A result of 0 may have underflowed, unless what it replaces was 0 too.
    [[nodiscard]] HADAL_HD bool is_plain(const State& state, const State& before) const {
        const auto fits = [](int exponent, int earlier) {
            return exponent == zero_exponent ? earlier == zero_exponent : exponent >= least_plain && exponent < 300;
        };
        bool plain = true;
        for (int i = 0; i < layout().variables; ++i) {
            plain &= fits(state.offsets[i].exponent, before.offsets[i].exponent) &&
                     fits(state.spacings[i].exponent, before.spacings[i].exponent);
        }
        return plain;
    }

    HADAL_HD bool step_plainly(const Lane& lane, OffsetRegisters& shared, Results& results) const {
        const State& state = lane.state;
        if (!table.rows[state.row].is_plain || !is_plain(state, state) || size_of(lane) == zero_exponent) return false;
        // Compiled code keeps its own in the processor's registers.
        OffsetRegisters own;
        Vec2* registers = &(Code::is_compiled ? own : shared).plain[0];
        registers[layout().point_offset()] = lane.point.plain();
        registers[layout().point_spacing()] = point_spacing.plain();
        for (int i = 0; i < layout().variables; ++i) {
            registers[layout().offset(i)] = state.offsets[i].plain();
            registers[layout().spacing(i)] = state.spacings[i].plain();
        }
        code.step_plainly(registers, row_of(lane));
        read_results(registers, results);
        return is_plain(results.state, state);
    }

    HADAL_HD void step_widely(const Lane& lane, WideValue* registers, Results& results) const {
        registers[layout().point_offset()] = lane.point;
        registers[layout().point_spacing()] = point_spacing;
        for (int i = 0; i < layout().variables; ++i) {
            registers[layout().offset(i)] = lane.state.offsets[i];
            registers[layout().spacing(i)] = lane.state.spacings[i];
        }
        code.interpret(code.shape.step, registers, row_of(lane));
        read_results(registers, results);
    }

    // Its error is the rounding of its terms, and of those within the part that is not linear, and the reference's own.
    HADAL_HD void step(Lane& lane) const {
        OffsetRegisters registers;
        Results results{lane.state};
        if (!step_plainly(lane, registers, results)) step_widely(lane, &registers.wide[0], results);
        const OrbitRow& row = table.rows[lane.state.row];
        const int size = max(size_of(lane), lane.point.exponent);
        ThresholdCrossing first;
        for (int k = 0; k < layout().criteria && !results.goes_on && lane.left != limit; ++k)
            first.offer(lane.state.measures[k], results.state.measures[k], thresholds[k], measures_size[k]);
        lane.state = results.state;
        ++lane.state.row;
        --lane.left;
        for (int i = 0; i < layout().variables; ++i) {
            charge(lane, i,
                   max(max(results.terms[i], row.curvatures[i] + 2 * size) - rounding_bits, row.noise_exponent));
        }
        const bool is_number = is_finite(lane.state.offsets[0].mantissa);
        if (!results.goes_on || !is_number) lane.verdict = first.downwards ? Verdict::converged : Verdict::escaped;
        lane.moment = first.moment;
        if (!is_number) suspect(lane);
    }
};

}  // namespace hadal
