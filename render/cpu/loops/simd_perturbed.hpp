// Runs a PerturbedTyped stage on many samples at once. Each makes its jumps and wide steps alone, and their plain steps
// go through the instructions together.
#pragma once

#include "render/cpu/loops/column_interpreter.hpp"
#include "render/cpu/loops/worker_cursor.hpp"
#include "render/iterate/typed/perturbed_typed.hpp"

namespace hadal::HADAL_ISA {

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
template <PerturbedTypedStage Stage>
class SimdPerturbed {
public:
    SimdPerturbed(const Stage& stage, Slice& slice) : stage_(stage), cursor_(stage, slice) {
        for (const WideValue*& row : rows_) row = stage.table.values;
    }

    void run() {
        // One round at least, or slices that all began late would never end a pass.
        for (bool first = true; first || (occupied_ != 0 && !cursor_.out_of_time()); first = false) {
            uint64_t due = 0;
            for (int lane = 0; lane < column_lanes; ++lane) due |= uint64_t{make_ready(lane)} << lane;
            if (due != 0) run_step();
            for (; due != 0; due &= due - 1) {
                const int lane = __builtin_ctzll(due);
                if (!stage_.end_step(work_[lane].lane, LaneRegisters{&columns_[0], lane}, true)) replace(lane);
            }
        }
        for (; occupied_ != 0; occupied_ &= occupied_ - 1) cursor_.suspend(work_[__builtin_ctzll(occupied_)]);
        cursor_.close();
    }

private:
    struct LaneRegisters {
        Column<double>* columns;
        int lane;

        [[nodiscard]] HADAL_HD Vec2 at(int index) const { return columns[index].at(lane); }
        HADAL_HD void set(int index, Vec2 value) const { columns[index].set(lane, value); }
    };

    bool fill(int lane) {
        const bool taken = cursor_.take(work_[lane]);
        occupied_ = (occupied_ & ~(uint64_t{1} << lane)) | uint64_t{taken} << lane;
        has_supply_ = taken;
        return taken;
    }

    bool replace(int lane) {
        cursor_.finish(work_[lane]);
        return fill(lane);
    }

    // True if the lane's sample now awaits a plain step. It makes a bounded number of other moves.
    HADAL_HD bool make_ready(int lane) {
        if ((occupied_ >> lane & 1U) == 0 && !(has_supply_ && fill(lane))) return false;
        for (int moves = 0; moves < 4 * Stage::round_moves; ++moves) {
            const OffsetMove move = stage_.move_unless_step(work_[lane].lane);
            LaneRegisters registers{&columns_[0], lane};
            const bool stops = move == OffsetMove::wide_step_due ? !stage_.end_step(work_[lane].lane, registers, false)
                                                                 : move == OffsetMove::stopped;
            if (stops && !replace(lane)) return false;
            if (move != OffsetMove::plain_step_due) continue;
            stage_.write_plain_inputs(work_[lane].lane, registers);
            rows_[lane] = stage_.row_of(work_[lane].lane);
            return true;
        }
        return false;
    }

    void run_step() {
        const OffsetInterpreter& code = stage_.code;
        for (uint32_t at = code.shape.step.first; at != code.shape.step.end; ++at) {
            const Instruction instruction = code.instructions[at];
            Column<double>& result = columns_[instruction.result];
            switch (instruction.op) {
#define HADAL_CASE(name) \
    case Op::name: on_all_lanes<Op::name>(instruction); break;
                HADAL_OFFSET_OPS(HADAL_CASE)
#undef HADAL_CASE
                case Op::view: result.fill(code.constants[instruction.index].mantissa); break;
                default:
                    for (int lane = 0; lane < column_lanes; ++lane)
                        result.set(lane, rows_[lane][instruction.index].mantissa);
            }
        }
    }

    template <Op op>
    HADAL_HD void on_all_lanes(const Instruction& instruction) {
        Column<double>& result = columns_[instruction.result];
        const Column<double>& a = columns_[instruction.a];
        const Column<double>& b = columns_[instruction.b];
        const Column<double>& c = columns_[instruction.c];
        HADAL_LANES_ARE_APART
        for (int lane = 0; lane < column_lanes; ++lane)
            result.set(lane, compute_offset<op>(a.at(lane), b.at(lane), c.at(lane)));
    }

    const Stage& stage_;
    WorkerCursor<Stage> cursor_;
    uint64_t occupied_ = 0;
    bool has_supply_ = true;
    typename WorkerCursor<Stage>::Work work_[column_lanes];
    const WideValue* rows_[column_lanes]{};
    Column<double> columns_[offset_registers<Stage::capacity>]{};
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
