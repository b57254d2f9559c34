// The contract between the engine, a stage and a back end's loop.
//
// A sample goes through one or more stages. A stage is a small value with a type Lane, a sample at work, and:
//
//   bool load(const Ticket<Real>&, Lane&)   takes up a sample; false if it has stopped already
//   bool advance(Lane&)                     does a short, bounded round of work; false if it has stopped
//   Sample conclude(Lane&)                  the result of a stopped sample; pending if the next stage must go on
//   Ticket<Real> save(const Lane&)          a running or concluded sample, to be loaded later or by the next stage
//
// Saving and loading a sample never changes the count at which it escapes, so neither do slices or threads.
#pragma once

#include "render/iterate/sample.hpp"
#include "render/math/plane.hpp"

namespace hadal {

// A sample that waits in a queue. One with a count of zero has not begun.
template <class Real>
struct alignas(8) Ticket {
    uint64_t count = 0;
    Complex<Real> z;
    uint32_t index = 0;  // in the Field
    int exponent = 0;    // these three mean what the stage says
    uint32_t place = 0;
    int extra = 0;
};

constexpr size_t ticket_bytes = sizeof(Ticket<double>);  // no type needs more

// A circular queue of tickets in the back end's memory.
struct Queue {
    void* tickets = nullptr;
    uint32_t capacity = 0;
    uint32_t head = 0;
    uint32_t length = 0;

    // `position` counts from the head and is less than the capacity.
    template <class Real>
    [[nodiscard]] HADAL_HD Ticket<Real>& at(uint32_t position) const {
        const uint32_t slot = head + position;
        return static_cast<Ticket<Real>*>(tickets)[slot < capacity ? slot : slot - capacity];
    }
};

// One slice of one stage. Its items are `fresh` new samples, then the first `queued` tickets of `own`.
struct Flow {
    Samples samples;
    uint32_t first_fresh = 0;
    uint32_t fresh = 0;
    uint32_t queued = 0;
    bool only_unfinished = false;  // new samples that have escaped or are inside keep what they have
    Queue own;                     // samples still running when time is up are appended here
    Queue next;                    // and those for the next stage here
    double seconds = 0;

    [[nodiscard]] HADAL_HD uint32_t items() const { return fresh + queued; }

    // False if the item needs no work.
    template <class Real>
    HADAL_HD bool fetch(uint32_t item, Ticket<Real>& ticket) const {
        if (item >= fresh) {
            ticket = own.at<Real>(item - fresh);
            return true;
        }
        ticket = {};
        ticket.index = first_fresh + item;
        return !only_unfinished || samples.status(ticket.index) == Status::limit_reached;
    }
};

struct SliceResult {
    uint32_t taken = 0;      // items, from the first on
    uint32_t suspended = 0;  // tickets appended to `own`
    uint32_t handed = 0;     // tickets appended to `next`
    double seconds = 0;
};

}  // namespace hadal
