// Runs an Interpreted stage on many samples at once. Between blocks of steps, a lane whose sample has stopped is given
// the next one.
#pragma once

#include "render/cpu/loops/pack.hpp"
#include "render/cpu/loops/simd_starts.hpp"

namespace hadal::HADAL_ISA {

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
template <InterpretedStage Stage>
class SimdInterpreted {
public:
    SimdInterpreted(const Stage& stage, Slice& slice)
        : stage_(stage), layout_(stage.layout()), starts_(stage, slice), registers_(stage.machine) {}

    void run() {
        for (refill(); occupied_ != 0; refill()) {
            for (int step = 1; step <= Stage::block_steps && occupied_ != 0; ++step) take_step(step);
            ++blocks_;
            if (!late_ && starts_.cursor().out_of_time()) {
                late_ = true;
                for (int lane = 0; lane < column_lanes; ++lane) due_[lane] = blocks_;
            }
            for (uint64_t rest = occupied_ & lanes_to_look_at(); rest != 0; rest &= rest - 1)
                look_at(__builtin_ctzll(rest));
        }
    }

private:
    using Real = typename Stage::Real;
    using Work = typename SimdStarts<Stage>::Work;
    using Lanes = Pack<Real>;
    using Tag = typename Lanes::Tag;
    static constexpr int first_measure_before = formula_registers;

    // Once time is up, this suspends what the thread has reserved.
    void refill() {
        if (occupied_ == ~uint64_t{0}) return;
        const uint64_t before = occupied_;
        for (Work* work = nullptr; occupied_ != ~uint64_t{0} && (work = starts_.take()) != nullptr;) {
            if (late_) {
                starts_.cursor().suspend(*work);
            } else if (work->lane.left < Stage::block_steps) {
                finish_alone(*work);
            } else {
                seat(__builtin_ctzll(~occupied_), *work);
            }
        }
        if (occupied_ != before) registers_.run(layout_.setup);
    }

    [[gnu::flatten]] void finish_alone(Work& work) {
        if (work.lane.left != 0) stage_.advance(work.lane);
        starts_.cursor().finish(work);
    }

    HADAL_HD void seat(int index, const Work& work) {
        work_[index] = work;
        const auto& lane = work.lane;
        for (int i = 0; i < layout_.variables; ++i) registers_[i].set(index, lane.state.variables[i]);
        for (int k = 0; k < layout_.criteria; ++k)
            registers_[first_measure_before + k].x[index] = lane.state.measures[k];
        registers_[layout_.c()].set(index, lane.c);
        seated_[index] = blocks_;
        schedule(index);
        occupied_ |= uint64_t{1} << index;
    }

    // A lane needs nothing until its rounds are a power of two, or its limit is near, unless it may be in a cycle.
    HADAL_HD void schedule(int index) {
        const auto& lane = work_[index].lane;
        const uint64_t rounds = lane.detector.rounds;
        const uint64_t to_power_of_two = (uint64_t{1} << (63 - __builtin_clzll(2 * rounds + 1))) - rounds;
        const uint64_t blocks = min(to_power_of_two * stage_.round_steps(), lane.left) / Stage::block_steps;
        due_[index] = seated_[index] + static_cast<uint32_t>(min<uint64_t>(blocks, 1U << 30U));
        saved_.set(index, lane.detector.saved[0]);
    }

    HADAL_HD void take_step(int step) {
        registers_.run(layout_.step);
        const Real* low = &registers_[layout_.test_low].x[0];
        const Real* high = &registers_[layout_.test_high].x[0];
        uint64_t going = 0;
        for (uint32_t first = 0; first < column_lanes; first += Lanes::vector_lanes) {
            const auto a = hn::Load(Tag(), low + first);
            const auto b = hn::Load(Tag(), high + first);
            going |= Lanes::bits_of(layout_.test_allows_equal ? a <= b : a < b) << first;
        }
        for (uint64_t rest = occupied_ & ~going; rest != 0; rest &= rest - 1) end_orbit(__builtin_ctzll(rest), step);
        occupied_ &= going;
        for (int i = 0; i < layout_.variables; ++i) registers_.exchange(i, layout_.next(i));
        for (int k = 0; k < layout_.criteria; ++k) registers_.exchange(first_measure_before + k, layout_.measure(k));
    }

    void end_orbit(int index, int step) {
        auto& lane = work_[index].lane;
        lane.ended = true;
        lane.left -= uint64_t{blocks_ - seated_[index]} * Stage::block_steps + step;
        for (int i = 0; i < layout_.variables; ++i) lane.state.variables[i] = registers_[layout_.next(i)].at(index);
        for (int k = 0; k < layout_.criteria; ++k) {
            lane.measures_before[k] = registers_[first_measure_before + k].x[index];
            lane.state.measures[k] = registers_[layout_.measure(k)].x[index];
            lane.thresholds[k] = registers_[layout_.threshold(k)].x[index];
        }
        starts_.cursor().finish(work_[index]);
    }

    // Those that are due, and those whose z is back where it was remembered or vanishes.
    HADAL_HD uint64_t lanes_to_look_at() {
        const Column<Real>& z = registers_[0];
        const auto tolerance = hn::Set(Tag(), scaled(Real(1), Stage::repeat_tolerance_log2));
        uint64_t lanes = 0;
        for (uint32_t first = 0; first < column_lanes; first += Lanes::vector_lanes) {
            const auto x = hn::Load(Tag(), &saved_.x[first]);
            const auto y = hn::Load(Tag(), &saved_.y[first]);
            const auto now_x = hn::Load(Tag(), &z.x[first]);
            const auto now_y = hn::Load(Tag(), &z.y[first]);
            const auto is_back = hn::Abs(now_x - x) + hn::Abs(now_y - y) <= (hn::Abs(x) + hn::Abs(y)) * tolerance;
            const auto vanishes = hn::Abs(now_x) + hn::Abs(now_y) < hn::Set(Tag(), stage_.vanishing);
            lanes |= Lanes::bits_of(hn::Or(is_back, vanishes)) << first;
        }
        const hn::ScalableTag<uint32_t> whole;
        for (size_t first = 0; first < column_lanes; first += hn::Lanes(whole))
            lanes |= Pack<uint32_t>::bits_of(hn::Load(whole, &due_[first]) == hn::Set(whole, blocks_)) << first;
        return lanes;
    }

    // Between blocks: does what the stage's `advance` would have done by now.
    void look_at(int index) {
        Work& work = work_[index];
        const uint64_t steps = uint64_t{blocks_ - seated_[index]} * Stage::block_steps;
        const bool ends_round = (steps & (stage_.round_steps() - 1)) == 0;
        if (!ends_round && work.lane.left - steps >= Stage::block_steps) {
            if (late_) due_[index] = blocks_ + 1;
            return;
        }
        for (int i = 0; i < layout_.variables; ++i) work.lane.state.variables[i] = registers_[i].at(index);
        for (int k = 0; k < layout_.criteria; ++k)
            work.lane.state.measures[k] = registers_[first_measure_before + k].x[index];
        work.lane.left -= steps;
        if (ends_round) work.lane.detector.rounds += static_cast<uint32_t>(steps / stage_.round_steps()) - 1;
        if (ends_round && !stage_.end_round(work.lane)) {
            starts_.cursor().finish(work);
        } else if (work.lane.left < Stage::block_steps) {
            finish_alone(work);
        } else if (late_) {
            starts_.cursor().suspend(work);
        } else {
            seated_[index] = blocks_;
            return schedule(index);
        }
        occupied_ &= ~(uint64_t{1} << index);
    }

    const Stage& stage_;
    const FormulaLayout layout_;
    SimdStarts<Stage> starts_;
    ColumnInterpreter<Real> registers_;
    uint64_t occupied_ = 0;
    uint32_t blocks_ = 0;  // since the slice began
    bool late_ = false;
    Work work_[column_lanes];
    // Counted as blocks_ is: when a lane's Work was brought up to date, at the end of a round, and when it must be.
    uint32_t seated_[column_lanes]{};
    alignas(64) uint32_t due_[column_lanes]{};
    Column<Real> saved_{};
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
