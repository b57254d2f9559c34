#pragma once

#include "render/cpu/slice.hpp"

namespace hadal::HADAL_ISA {

// One thread's part in a slice: where its samples come from and where they go.
template <IterationStage Stage>
class WorkerCursor {
public:
    struct Work {
        typename Stage::Lane lane;
        uint32_t item = 0;
        uint32_t moves = 0;  // made of its round, by a loop that may leave one unfinished
    };

    WorkerCursor(const Stage& stage, Slice& slice) : stage_(stage), slice_(slice), args_(slice.args) {}

    // Loads the next sample that has work to do. False when there is none, or time is up.
    bool take(Work& work) {
        while (next_ != end_ || reserve()) {
            work.item = next_++;
            work.moves = 0;
            const LaneState state = args_.begin(stage_, work.item, work.lane);
            if (state == LaneState::running) return true;
            if (state == LaneState::stopped) finish(work);
        }
        return false;
    }

    // Flattened, or the lambdas of the stages' period searches would be shared between instruction sets.
    [[gnu::flatten]] void finish(Work& work) { args_.finish(stage_, work.item, work.lane); }
    void suspend(const Work& work) { args_.suspend(stage_, work.item, work.lane, slice_.suspended++); }

    // Reads the clock only now and then, so call it after each short round of work.
    bool out_of_time() {
        if (++rounds_ % 32 == 0) late_ = steady_seconds() > slice_.deadline;
        return late_;
    }

    // Suspends what was reserved and not begun.
    void close() {
        for (Work work; take(work);) suspend(work);
    }

private:
    bool reserve() {
        if (late_ || (end_ != 0 && out_of_time())) return false;
        next_ = min(slice_.reserved.fetch_add(slice_chunk), args_.items());
        end_ = min(next_ + slice_chunk, args_.items());
        return next_ != end_;
    }

    const Stage& stage_;
    Slice& slice_;
    const SliceArgs args_;
    uint32_t next_ = 0;
    uint32_t end_ = 0;
    uint32_t rounds_ = 0;
    bool late_ = false;
};

}  // namespace hadal::HADAL_ISA
