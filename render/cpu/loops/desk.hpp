#pragma once

#include "render/cpu/slice.hpp"

namespace hadal::HADAL_ISA {

// One thread's part in a slice: where its samples come from and where they go.
template <class Stage>
class Desk {
public:
    using Lane = typename Stage::Lane;
    using Real = typename Stage::Real;

    Desk(const Stage& stage, Slice& slice) : stage_(stage), slice_(slice), flow_(slice.flow) {}

    // Loads the next sample that has work to do. False when there is none, or time is up.
    bool take(Lane& lane) {
        while (next_ != end_ || reserve()) {
            Ticket<Real> ticket;
            if (!flow_.fetch(next_++, ticket)) continue;
            if (stage_.load(ticket, lane)) return true;
            conclude(lane);
        }
        return false;
    }

    void conclude(Lane& lane) {
        const Sample sample = stage_.conclude(lane);
        if (!Stage::hands_over || sample.status != Status::pending) return flow_.samples.store(lane.index, sample);
        handed_[handed_count_++] = stage_.save(lane);
        if (handed_count_ == slice_chunk) hand_over();
    }

    void suspend(const Lane& lane) { flow_.own.at<Real>(flow_.own.length + slice_.suspended++) = stage_.save(lane); }

    // Reads the clock only now and then, so call it after each short round of work.
    bool out_of_time() {
        if (++rounds_ % 32 == 0) late_ = steady_seconds() > slice_.deadline;
        return late_;
    }

    // Suspends what was reserved and not begun, and passes on what waits for the next stage.
    void close() {
        for (Lane lane; take(lane);) suspend(lane);
        hand_over();
    }

private:
    bool reserve() {
        if (late_ || (end_ != 0 && out_of_time())) return false;
        next_ = lesser(slice_.reserved.fetch_add(slice_chunk), flow_.items());
        end_ = lesser(next_ + slice_chunk, flow_.items());
        return next_ != end_;
    }

    void hand_over() {
        const uint32_t first = flow_.next.length + slice_.handed.fetch_add(handed_count_);
        for (uint32_t i = 0; i < handed_count_; ++i) flow_.next.at<Real>(first + i) = handed_[i];
        handed_count_ = 0;
    }

    const Stage& stage_;
    Slice& slice_;
    const Flow flow_;
    uint32_t next_ = 0;
    uint32_t end_ = 0;
    uint32_t rounds_ = 0;
    bool late_ = false;
    Ticket<Real> handed_[slice_chunk];  // NOLINT(*-avoid-c-arrays): see loops.cpp
    uint32_t handed_count_ = 0;
};

}  // namespace hadal::HADAL_ISA
