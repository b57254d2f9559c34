// The contract between the engine, a stage and a back end's loop.
//
// A sample goes through one or more stages. A stage is a small value with a type Lane, a sample at work, and:
//
//   bool load(const Ticket<Real>&, Lane&)   takes up a sample; false if it has stopped already
//   bool advance(Lane&)                     does a short, bounded round of work; false if it has stopped
//   Sample conclude(Lane&)                  the result of a stopped sample; pending if the next stage must go on
//   Ticket<Real> save(const Lane&)          a running or concluded sample, to be loaded later or by the next stage
//
// Refilling lanes costs a warp time and puts them out of step, so it waits until its idle lanes have together sat out
// the stage's `patience` in rounds.
// Saving and loading a sample never changes the count at which it escapes, so neither do slices or threads.
#pragma once

#include "render/iterate/sample.hpp"
#include "render/math/plane.hpp"

namespace hadal {

// A sample that waits in a queue. One with a count of zero has not begun.
template <class Real>
struct Ticket {
    static constexpr uint32_t no_sample = UINT32_MAX;

    uint64_t count = 0;
    Complex<Real> z;
    uint32_t index = no_sample;  // in the Field
    int exponent = 0;            // these three mean what the stage says
    uint32_t place = 0;
    int extra = 0;
};

constexpr size_t ticket_bytes = 40;

// A circular queue of tickets in the back end's memory. It keeps their parts in three planes, so that neighbouring
// lanes touch neighbouring memory. A position counts from the head, and is less than the capacity.
struct Queue {
    void* memory = nullptr;
    uint32_t capacity = 0;
    uint32_t head = 0;
    uint32_t length = 0;

    template <class Real>
    HADAL_HD void put(uint32_t position, const Ticket<Real>& ticket) const {
        const uint32_t at = slot(position);
        plane<Header>(0)[at] = {ticket.index, ticket.exponent, ticket.place, ticket.extra};
        if (ticket.index == ticket.no_sample) return;
        plane<Aligned<Real>>(16)[at] = {ticket.z};
        plane<uint64_t>(32)[at] = ticket.count;
    }

    template <class Real>
    [[nodiscard]] HADAL_HD Ticket<Real> get(uint32_t position) const {
        const uint32_t at = slot(position);
        const Header header = plane<Header>(0)[at];
        if (header.index == Ticket<Real>::no_sample) return {};
        return {plane<uint64_t>(32)[at],
                plane<Aligned<Real>>(16)[at].z,
                header.index,
                header.exponent,
                header.place,
                header.extra};
    }

    struct alignas(16) Header {
        uint32_t index;
        int exponent;
        uint32_t place;
        int extra;
    };

    [[nodiscard]] HADAL_HD uint32_t slot(uint32_t position) const {
        return head + position < capacity ? head + position : head + position - capacity;
    }
    template <class T>
    [[nodiscard]] HADAL_HD T* plane(size_t bytes_before) const {
        return static_cast<T*>(static_cast<void*>(static_cast<char*>(memory) + bytes_before * capacity));
    }
};

enum class LaneState : uint32_t { empty, running, stopped };

// One slice of one stage. Its items are `fresh` new samples, then the first `queued` tickets of `own`.
struct Flow {
    Samples samples;
    uint32_t first_fresh = 0;
    uint32_t fresh = 0;
    uint32_t queued = 0;
    bool only_unfinished = false;  // new samples that have escaped or are inside keep what they have
    Queue own;                     // samples still running when time is up are appended here
    // Each item that is taken gets a ticket here at its own position, an empty one if the next stage has nothing to do
    // for it. That needs no counter, and keeps neighbours together.
    Queue next;
    double seconds = 0;
    bool timed = false;  // SliceResult::seconds is wanted

    [[nodiscard]] HADAL_HD uint32_t items() const { return fresh + queued; }

    // Gives a lane the item's sample, and says how it is. `stopped` and `running` lanes come back to `finish` or
    // `suspend`.
    template <class Stage>
    HADAL_HD LaneState begin(const Stage& stage, uint32_t item, typename Stage::Lane& lane) const {
        Ticket<typename Stage::Real> ticket;
        if (item >= fresh) {
            ticket = own.get<typename Stage::Real>(item - fresh);
        } else if (!only_unfinished || samples.status(first_fresh + item) == Status::limit_reached) {
            ticket.index = first_fresh + item;
        }
        if (ticket.index != ticket.no_sample) return stage.load(ticket, lane) ? LaneState::running : LaneState::stopped;
        pass_nothing_on<Stage>(item);
        return LaneState::empty;
    }

    template <class Stage>
    HADAL_HD void finish(const Stage& stage, uint32_t item, typename Stage::Lane& lane) const {
        const Sample sample = stage.conclude(lane);
        if (Stage::hands_over && sample.status == Status::pending)
            return next.put(next.length + item, stage.save(lane));
        samples.store(lane.index, sample);
        pass_nothing_on<Stage>(item);
    }

    // `turn` counts the samples that this slice has suspended before.
    template <class Stage>
    HADAL_HD void suspend(const Stage& stage, uint32_t item, const typename Stage::Lane& lane, uint32_t turn) const {
        own.put(own.length + turn, stage.save(lane));
        pass_nothing_on<Stage>(item);
    }

    template <class Stage>
    HADAL_HD void pass_nothing_on(uint32_t item) const {
        if constexpr (Stage::hands_over) next.put(next.length + item, Ticket<typename Stage::Real>{});
    }
};

struct SliceResult {
    uint32_t taken = 0;      // items, from the first on
    uint32_t suspended = 0;  // tickets appended to `own`

    double seconds = 0;
};

}  // namespace hadal
