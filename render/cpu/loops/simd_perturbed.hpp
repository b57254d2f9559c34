// Runs a Perturbed stage on many samples at once. Each rebases and jumps alone, and those whose next step is of the
// same kind and phase go through its instructions together.
#pragma once

#include "render/cpu/loops/column_interpreter.hpp"
#include "render/cpu/loops/worker_cursor.hpp"
#include "render/iterate/derived/perturbed.hpp"

namespace hadal::HADAL_ISA {

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
template <PerturbedStage Stage>
class SimdPerturbed {
public:
    SimdPerturbed(const Stage& stage, Slice& slice) : stage_(stage), cursor_(stage, slice) {
        for (const WideZ*& row : rows_) row = stage.table.values;
    }

    void run() {
        // One round at least, or slices that all began late would never end a pass.
        do {
            for (int phase = 0; phase < stage_.phases(); ++phase) {
                for (uint64_t lanes = (has_supply_ ? ~uint64_t{0} : occupied_) & ~waiting_; lanes != 0;
                     lanes &= lanes - 1)
                    make_ready(__builtin_ctzll(lanes));
                run_steps<PlainZ>(plain_due_[phase], phase);
                run_steps<WideZ>(wide_due_[phase], phase);
            }
        } while ((occupied_ != 0 || has_supply_) && !cursor_.out_of_time());
        for (; occupied_ != 0; occupied_ &= occupied_ - 1) cursor_.suspend(work_[__builtin_ctzll(occupied_)]);
        cursor_.close();
    }

private:
    using Real = typename Stage::Real;
    using PlainZ = typename Stage::PlainZ;
    using WideZ = typename Stage::WideZ;

    static_assert(column_lanes == 64);
    static constexpr int block_slots = 16;  // an instruction runs on whole blocks

    // One register, for each sample of a batch.
    struct Register {
        Column<Real> mantissas;
        int exponents[column_lanes];

        template <class Value>
        [[nodiscard]] HADAL_HD Value at(int slot) const {
            if constexpr (std::is_same_v<Value, PlainZ>) {
                return mantissas.at(slot);
            } else {
                return {mantissas.at(slot), exponents[slot]};
            }
        }
        HADAL_HD void set(int slot, PlainZ value) { mantissas.set(slot, value); }
        HADAL_HD void set(int slot, WideZ value) {
            mantissas.set(slot, value.mantissa);
            exponents[slot] = value.exponent;
        }
    };

    template <class Value>
    struct SlotRegisters {
        Register* registers;
        int slot;

        [[nodiscard]] HADAL_HD Value at(int index) const { return registers[index].template at<Value>(slot); }
        HADAL_HD void set(int index, Value value) const { registers[index].set(slot, value); }
    };

    bool fill(int lane) {
        has_supply_ = has_supply_ && cursor_.take(work_[lane]);
        occupied_ |= uint64_t{has_supply_} << lane;
        return has_supply_;
    }

    void finish(int lane) {
        cursor_.finish(work_[lane]);
        occupied_ &= ~(uint64_t{1} << lane);
    }

    // Notes what a lane's sample has done. True if it now waits for a step.
    HADAL_HD bool note(int lane, OffsetMove move) {
        if (move == OffsetMove::stopped) finish(lane);
        if (move == OffsetMove::stopped || move == OffsetMove::made) return false;
        (move == OffsetMove::plain_step_due ? plain_due_ : wide_due_)[stage_.phase_of(work_[lane].lane)] |= uint64_t{1}
                                                                                                            << lane;
        waiting_ |= uint64_t{1} << lane;
        return true;
    }

    // It makes a bounded number of moves.
    HADAL_HD void make_ready(int lane) {
        for (int moves = 0; moves < 4 * Stage::round_moves; ++moves) {
            if ((occupied_ >> lane & 1U) == 0 && !fill(lane)) return;
            if (note(lane, stage_.move_unless_step(work_[lane].lane))) return;
        }
    }

    template <class Value>
    HADAL_HD void run_steps(uint64_t& due, int phase) {
        const uint64_t batch = due;
        if (batch == 0) return;
        waiting_ &= ~batch;
        due = 0;
        int slots = 0;
        for (uint64_t lanes = batch; lanes != 0; lanes &= lanes - 1, ++slots) {
            const auto& lane = work_[__builtin_ctzll(lanes)].lane;
            const SlotRegisters<Value> registers{&registers_[0], slots};
            stage_.template write_inputs<Value>(lane, registers);
            rows_[slots] = stage_.values_of(lane);
        }
        run_instructions<Value>(phase, slots);
        slots = 0;
        for (uint64_t lanes = batch; lanes != 0; lanes &= lanes - 1, ++slots) {
            const int lane = __builtin_ctzll(lanes);
            const SlotRegisters<Value> registers{&registers_[0], slots};
            if constexpr (std::is_same_v<Value, PlainZ>) {
                note(lane, stage_.end_plain_step(work_[lane].lane, registers));
            } else {
                note(lane, stage_.end_wide_step(work_[lane].lane, registers));
            }
        }
    }

    template <class Value>
    void run_instructions(int phase, int slots) {
        const auto& code = stage_.code;
        for (uint32_t at = code.shape.steps[phase].first; at != code.shape.steps[phase].end; ++at) {
            const Instruction instruction = code.instructions[at];
            switch (instruction.op) {
#define HADAL_CASE(name) \
    case Op::name: on_slots<Op::name, Value>(instruction, slots); break;
                HADAL_OFFSET_OPS(HADAL_CASE)
#undef HADAL_CASE
                case Op::parameter: load_column<Value>(registers_[instruction.result], instruction.index, slots); break;
                default: {
                    const auto value = loaded<Value>(code.constants[phase * code.shape.constants + instruction.index]);
                    for (int slot = 0; slot < column_lanes; ++slot) registers_[instruction.result].set(slot, value);
                }
            }
        }
    }

    template <class Value>
    HADAL_HD void load_column(Register& result, int column, int slots) {
        for (int slot = 0; slot < slots; ++slot) {
            if constexpr (std::is_same_v<Value, PlainZ>) {
                result.set(slot, rows_[slot][column].mantissa);
            } else {
                result.set(slot, rows_[slot][column]);
            }
        }
        for (int first = 0; std::is_same_v<Value, WideZ> && first < slots; first += block_slots) {
            for (int slot = first; slot < first + block_slots; ++slot)
                result.set(slot, loaded<WideZ>(result.template at<WideZ>(slot)));
        }
    }

    template <Op op, class Value>
    HADAL_HD void on_slots(const Instruction& instruction, int slots) {
        if constexpr (Stage::Shape::has(op)) {
            Register& result = registers_[instruction.result];
            const Register& a = registers_[instruction.a];
            const Register& b = registers_[instruction.b];
            const Register& c = registers_[instruction.c];
            const int end = (slots + block_slots - 1) / block_slots * block_slots;
            HADAL_LANES_ARE_APART
            for (int slot = 0; slot < end; ++slot) {
                result.set(slot, compute_offset<op>(a.template at<Value>(slot), b.template at<Value>(slot),
                                                    c.template at<Value>(slot)));
            }
        }
    }

    const Stage& stage_;
    WorkerCursor<Stage> cursor_;
    // These have a bit for each lane.
    uint64_t occupied_ = 0;
    uint64_t waiting_ = 0;
    uint64_t plain_due_[most_phases]{};
    uint64_t wide_due_[most_phases]{};
    bool has_supply_ = true;
    typename WorkerCursor<Stage>::Work work_[column_lanes];
    const WideZ* rows_[column_lanes]{};
    Register registers_[Stage::Shape::registers]{};
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
