// Runs an Interpreted stage on many samples at once, so that decoding an instruction is paid once for all, and its
// arithmetic is vectorised. It uses the stage's own operations, and so gives the same bits as one sample at a time.
#pragma once

#include "render/cpu/loops/worker_cursor.hpp"
#include "render/iterate/interpreted.hpp"

namespace hadal::HADAL_ISA {

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
template <InterpretedStage Stage>
class SimdInterpreted {
public:
    SimdInterpreted(const Stage& stage, Slice& slice) : stage_(stage), cursor_(stage, slice) {}

    [[gnu::flatten]] void run() {
        for (int lane = 0; lane < lanes; ++lane) refill(lane);
        while (occupied_ != 0) {
            run_routine();
            const uint64_t events = find_events();
            // They need the last step's criteria beside this one's, so they come before those are overwritten.
            uint64_t vacated = 0;
            for (uint64_t rest = events; rest != 0; rest &= rest - 1) {
                if (!handle(__builtin_ctzll(rest))) vacated |= rest & -rest;
            }
            keep_results();
            for (; vacated != 0; vacated &= vacated - 1) refill(__builtin_ctzll(vacated));
        }
        cursor_.close();
    }

private:
    using Real = typename Stage::Real;
    using Lane = typename Stage::Lane;
    using Code = Interpreter<Real>;
    static constexpr int lanes = most_lanes;

    struct alignas(64) Column {
        Real x[lanes];
        Real y[lanes];

        [[nodiscard]] HADAL_HD Complex<Real> at(int lane) const { return {x[lane], y[lane]}; }
        HADAL_HD void set(int lane, Complex<Real> value) {
            x[lane] = value.x;
            y[lane] = value.y;
        }
    };

    [[nodiscard]] const FormulaLayout& layout() const { return stage_.machine.code.layout(); }
    [[nodiscard]] const Column& output(int index) const { return registers_[layout().step.outputs[index]]; }

    void refill(int index) {
        occupied_ &= ~(uint64_t{1} << index);
        Lane& lane = work_[index].lane;
        while (cursor_.take(work_[index])) {
            if (lane.left == 0) {
                cursor_.finish(work_[index]);
                continue;
            }
            for (int i = 0; i < layout().variables; ++i) variables_[i].set(index, lane.state.variables[i]);
            for (int k = 0; k < layout().criteria; ++k) criteria_[k].set(index, lane.state.criteria[k]);
            c_.set(index, lane.c);
            begin_round(index);
            occupied_ |= uint64_t{1} << index;
            return;
        }
    }

    // The lane pays for the whole round now, and gets back what it does not use.
    void begin_round(int index) {
        Lane& lane = work_[index].lane;
        round_steps_[index] = static_cast<int>(min<uint64_t>(lane.left, Stage::round_steps));
        countdown_[index] = static_cast<Real>(round_steps_[index]);
        lane.left -= round_steps_[index];
    }

    // A bit for each lane whose orbit or round ends with this step.
    uint64_t find_events() {
        const Column& z = output(0);
        const Column& goes_on = output(layout().variables);
        uint8_t flags[lanes];
        for (int lane = 0; lane < lanes; ++lane) {
            countdown_[lane] -= 1;
            flags[lane] = either(countdown_[lane] == 0, !both(goes_on.x[lane] != 0, is_finite(z.at(lane)))) ? 1 : 0;
        }
        uint64_t events = 0;
        for (int first = 0; first < lanes; first += 8) {
            uint64_t bytes = 0;
            memcpy(&bytes, &flags[first], sizeof bytes);
            events |= (bytes * 0x0102040810204080U >> 56U) << first;  // gathers each byte's lowest bit
        }
        return events & occupied_;
    }

    // False if the lane's sample has left it.
    bool handle(int index) {
        Lane& lane = work_[index].lane;
        const FormulaLayout& shape = layout();
        Complex<Real> criteria[most_criteria];
        for (int i = 0; i < shape.variables; ++i) lane.state.variables[i] = output(i).at(index);
        for (int k = 0; k < shape.criteria; ++k) criteria[k] = criterion(k, index);
        if (output(shape.variables).x[index] == 0 || !is_finite(lane.state.variables[0])) {
            lane.left += static_cast<uint64_t>(countdown_[index]);
            for (int k = 0; k < shape.criteria; ++k) lane.state.criteria[k] = criteria_[k].at(index);
            stage_.end_orbit(lane, &criteria[0]);
        } else if (round_steps_[index] == Stage::round_steps && stage_.end_round(lane) && lane.left != 0) {
            if (!cursor_.out_of_time()) {
                begin_round(index);
                return true;
            }
            for (int k = 0; k < shape.criteria; ++k) lane.state.criteria[k] = criteria[k];
            cursor_.suspend(work_[index]);
            return false;
        }
        cursor_.finish(work_[index]);
        return false;
    }

    [[nodiscard]] Complex<Real> criterion(int k, int lane) const {
        return {output(layout().variables + 1 + 2 * k).x[lane], output(layout().variables + 2 + 2 * k).x[lane]};
    }

    void keep_results() {
        for (int i = 0; i < layout().variables; ++i) variables_[i] = output(i);
        for (int k = 0; k < layout().criteria; ++k) {
            memcpy(&criteria_[k].x[0], &output(layout().variables + 1 + 2 * k).x[0], sizeof criteria_[k].x);
            memcpy(&criteria_[k].y[0], &output(layout().variables + 2 + 2 * k).x[0], sizeof criteria_[k].y);
        }
    }

    // A result may be one of its own operands, but only in the same lane.
    template <Op op>
    HADAL_HD void on_all_lanes(Column& result, const Column& a, const Column& b) {
#ifdef __clang__
#pragma clang loop vectorize(assume_safety)
#else
#pragma GCC ivdep
#endif
        for (int lane = 0; lane < lanes; ++lane) result.set(lane, Code::compute(op, a.at(lane), b.at(lane)));
    }

    void run_routine() {
        const Code& code = stage_.machine.code;
        for (uint32_t at = layout().step.first; at != layout().step.end; ++at) {
            const Instruction instruction = code.instructions[at];
            Column& result = registers_[instruction.result];
            const Column& a = registers_[instruction.a];
            const Column& b = registers_[instruction.b];
            switch (instruction.op) {
                case Op::constant:
                case Op::parameter:
                case Op::view:
                case Op::pi: fill(result, code.constants[instruction.index]); break;
                case Op::variable: result = variables_[instruction.index]; break;
                case Op::c: result = c_; break;
                case Op::select: select(result, a, b, registers_[instruction.c]); break;
                case Op::negate: on_all_lanes<Op::negate>(result, a, b); break;
                case Op::square: on_all_lanes<Op::square>(result, a, b); break;
                case Op::conj: on_all_lanes<Op::conj>(result, a, b); break;
                case Op::re: on_all_lanes<Op::re>(result, a, b); break;
                case Op::im: on_all_lanes<Op::im>(result, a, b); break;
                case Op::norm: on_all_lanes<Op::norm>(result, a, b); break;
                case Op::fold: on_all_lanes<Op::fold>(result, a, b); break;
                case Op::flip: on_all_lanes<Op::flip>(result, a, b); break;
                case Op::add: on_all_lanes<Op::add>(result, a, b); break;
                case Op::subtract: on_all_lanes<Op::subtract>(result, a, b); break;
                case Op::multiply: on_all_lanes<Op::multiply>(result, a, b); break;
                case Op::divide: on_all_lanes<Op::divide>(result, a, b); break;
                case Op::less: on_all_lanes<Op::less>(result, a, b); break;
                case Op::less_equal: on_all_lanes<Op::less_equal>(result, a, b); break;
                default:  // the library computes these a value at a time
                    for (uint64_t rest = occupied_; rest != 0; rest &= rest - 1) {
                        const int lane = __builtin_ctzll(rest);
                        result.set(lane, Code::compute(instruction.op, a.at(lane), b.at(lane)));
                    }
            }
        }
    }

    HADAL_HD static void fill(Column& result, Complex<Real> value) {
        for (int lane = 0; lane < lanes; ++lane) result.set(lane, value);
    }

    HADAL_HD static void select(Column& result, const Column& test, const Column& yes, const Column& no) {
        Column chosen;
        for (int lane = 0; lane < lanes; ++lane) {
            const Complex<Real> a = yes.at(lane);
            const Complex<Real> b = no.at(lane);
            chosen.set(lane, {test.x[lane] != 0 ? a.x : b.x, test.x[lane] != 0 ? a.y : b.y});
        }
        result = chosen;
    }

    const Stage& stage_;
    WorkerCursor<Stage> cursor_;
    uint64_t occupied_ = 0;
    typename WorkerCursor<Stage>::Work work_[lanes];
    int round_steps_[lanes]{};  // of the round that a lane is in
    alignas(64) Real countdown_[lanes]{};
    Column registers_[formula_registers]{};
    Column variables_[Stage::capacity]{};
    Column criteria_[most_criteria]{};
    Column c_{};
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
