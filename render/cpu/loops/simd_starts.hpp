// Supplies the samples of an Interpreted stage, with their starts computed many at once.
#pragma once

#include "render/cpu/loops/column_interpreter.hpp"
#include "render/cpu/loops/worker_cursor.hpp"
#include "render/iterate/typed/interpreted.hpp"

namespace hadal::HADAL_ISA {

// The stage, but for the part of `load` that SimdStarts does.
template <class Stage>
struct WithoutStarts : Stage {
    struct Lane : Stage::Lane {
        bool is_fresh = false;
    };

    bool starts_alone = false;  // a lane may be finished as it is loaded

    HADAL_HD bool load(const WorkItem<typename Stage::State>& item, Lane& lane) const {
        if (starts_alone) return Stage::load(item, lane);
        this->place(item, lane);
        this->remember(lane);
        lane.is_fresh = item.origin == Origin::fresh;
        return lane.state.verdict == Verdict::none;
    }
};

// NOLINTBEGIN(*-avoid-c-arrays): see loops.cpp
template <InterpretedStage Stage>
class SimdStarts {
public:
    using Cursor = WorkerCursor<WithoutStarts<Stage>>;
    using Work = typename Cursor::Work;

    SimdStarts(const Stage& stage, Slice& slice)
        : stage_{stage, slice.args.is_second_run && slice.args.wanted.approach},
          cursor_(stage_, slice),
          registers_(stage_.machine) {}

    Cursor& cursor() { return cursor_; }

    // Null when there is none, or time is up. It lasts until the next call.
    Work* take() {
        if (next_ == count_) {
            next_ = count_ = 0;
            while (count_ < column_lanes && cursor_.take(batch_[count_])) ++count_;
            if (count_ == 0) return nullptr;
            begin_all();
        }
        return &batch_[next_++];
    }

private:
    using Real = typename Stage::Real;

    // As FormulaMachine::begin.
    void begin_all() {
        const FormulaLayout& layout = stage_.layout();
        for (int lane = 0; lane < count_; ++lane) {
            registers_[0].set(lane, batch_[lane].lane.state.variables[0]);
            registers_[layout.c()].set(lane, batch_[lane].lane.c);
        }
        if (!stage_.julia && layout.start_kind == StartKind::given) {
            registers_.run(layout.start);
            registers_.exchange(0, layout.next(0));
        }
        if (!stage_.julia && layout.start_kind == StartKind::fixed) registers_[0].fill(stage_.machine.fixed_start);
        if (!stage_.julia && layout.start_kind == StartKind::critical_point) find_critical_points();
        if (layout.variables != 1) registers_.run(layout.start);
        for (int lane = 0; lane < count_; ++lane) {
            auto& sample = batch_[lane].lane;
            if (!sample.is_fresh) continue;
            for (int i = 0; i < layout.variables; ++i)
                sample.state.variables[i] = registers_[i == 0 ? 0 : layout.next(i)].at(lane);
            stage_.remember(sample);
        }
    }

    void find_critical_points() {
        const FormulaLayout& layout = stage_.layout();
        CriticalPointSearch<Real> searches[column_lanes];
        uint64_t searching = 0;
        for (int lane = 0; lane < count_; ++lane) searching |= uint64_t{batch_[lane].lane.is_fresh} << lane;
        for (int i = 1; i < layout.variables; ++i) registers_[i].fill({});
        registers_[0].fill(searches[0].z);
        while (searching != 0) {
            registers_.run(layout.slopes);
            for (uint64_t rest = searching; rest != 0; rest &= rest - 1) {
                const int lane = __builtin_ctzll(rest);
                CriticalPointSearch<Real>& search = searches[lane];
                const bool goes_on =
                    search.take(registers_[layout.next(0)].at(lane), registers_[layout.measure(0)].at(lane));
                registers_[0].set(lane, goes_on ? search.z : search.best);
                if (!goes_on) searching ^= rest & -rest;
            }
        }
    }

    const WithoutStarts<Stage> stage_;
    Cursor cursor_;
    ColumnInterpreter<Real> registers_;
    Work batch_[column_lanes];
    int count_ = 0;
    int next_ = 0;
};
// NOLINTEND(*-avoid-c-arrays)

}  // namespace hadal::HADAL_ISA
