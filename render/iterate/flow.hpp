// The contract between the engine, a stage and a back end's loop.
//
// A sample goes through one or more stages. A stage is a small value with a type Lane, a sample at work, and:
//
//   bool load(const Ticket<Real>&, Lane&)   takes up a sample; false if it has stopped already
//   bool advance(Lane&)                     does a short, bounded round of work; false if it has stopped
//   Sample conclude(Lane&)                  the result of a stopped sample; pending if the next stage must go on
//   uint32_t period(Lane&)                  that of a sample which has stopped inside, or 0
//   Ticket<Real> save(const Lane&)          a running or concluded sample, to be loaded later or by the next stage
//
// A last stage also has its `rule`, and `ending(const Lane&)` says where a sample stopped.
// Refilling lanes costs a warp time and puts them out of step, so it waits until its idle lanes have together sat out
// the stage's `patience` in rounds.
// Saving and loading a sample never changes the count at which it escapes, so neither do slices or threads.
#pragma once

#include "render/iterate/details.hpp"
#include "render/math/plane.hpp"

namespace hadal {

// A sample that waits in a queue, or one that has not begun.
template <class Real>
struct Ticket {
    static constexpr uint32_t no_sample = UINT32_MAX;

    uint64_t left = 0;  // steps to its limit
    Complex<Real> z;
    uint32_t index = no_sample;  // in the Field
    int exponent = 0;            // these three mean what the stage says
    uint32_t place = 0;
    int extra = 0;
    bool fresh = false;  // only `left` and `index` are set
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
        plane<uint64_t>(32)[at] = ticket.left;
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

// Which of a Field's samples to iterate. The others keep what they have.
struct Selection {
    const uint8_t* demand = nullptr;  // if set, only those whose byte here is at least `least_demand`
    uint8_t least_demand = 0;
    bool only_unfinished = false;  // only those that reached a lower limit
};

// One slice of one stage. Its items are `fresh` new samples, then the first `queued` tickets of `own`.
struct Flow {
    Samples samples;
    uint32_t first_fresh = 0;
    uint32_t fresh = 0;
    uint32_t queued = 0;
    uint64_t limit = 0;
    Selection selection;
    uint32_t* details = nullptr;  // if set, this is the run that fills them, and the samples are only read
    DetailSpec detail_spec;
    Queue own;  // samples still running when time is up are appended here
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
        } else if (const uint32_t index = first_fresh + item; is_wanted(index)) {
            ticket = fresh_ticket<typename Stage::Real>(index);
            if (details != nullptr) ticket.left = steps_before_details(samples.load(index));
        }
        if (ticket.index != ticket.no_sample) return stage.load(ticket, lane) ? LaneState::running : LaneState::stopped;
        pass_nothing_on<Stage>(item);
        return LaneState::empty;
    }

    template <class Stage>
    HADAL_HD void finish(const Stage& stage, uint32_t item, typename Stage::Lane& lane) const {
        if (details != nullptr && (lane.inside || !Stage::hands_over)) {
            details[lane.index] = detail_of(stage, lane);
            return pass_nothing_on<Stage>(item);
        }
        conclude(stage, item, lane);
    }

    // `finish`, outside the run for details.
    template <class Stage>
    HADAL_HD void conclude(const Stage& stage, uint32_t item, typename Stage::Lane& lane) const {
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

    template <class Real>
    [[nodiscard]] HADAL_HD Ticket<Real> fresh_ticket(uint32_t index) const {
        return {limit, {}, index, 0, 0, 0, true};
    }

    // True if every new sample is iterated, from its start to the limit.
    [[nodiscard]] HADAL_HD bool takes_all() const {
        return selection.demand == nullptr && !selection.only_unfinished && details == nullptr;
    }

    [[nodiscard]] HADAL_HD bool is_wanted(uint32_t index) const {
        if (takes_all()) return true;
        if (selection.demand != nullptr && selection.demand[index] < selection.least_demand) return false;
        if (details == nullptr) return !selection.only_unfinished || samples.status(index) == Status::limit_reached;
        const Status status = samples.status(index);
        return status == Status::escaped ? detail_spec.of_escaped() : status == Status::inside && detail_spec.periods;
    }

    [[nodiscard]] HADAL_HD uint64_t steps_before_details(Sample sample) const {
        return sample.status == Status::escaped ? sample.count - lesser<uint64_t>(sample.count, texture_steps) : limit;
    }

    template <class Stage>
    HADAL_HD uint32_t detail_of(const Stage& stage, typename Stage::Lane& lane) const {
        const Sample sample = samples.load(lane.index);
        if (sample.status == Status::inside) return lane.inside ? stage.period(lane) : 0;
        if constexpr (!Stage::hands_over) {
            // A chaotic sample may have taken another way than in the first run, and escaped sooner.
            if (const auto ending = stage.ending(lane); !lane.inside && ending.left <= 4 * max_steps) {
                if (detail_spec.angle)
                    return bits_as<uint32_t>(
                        escape_angle(stage.rule, ending, sample.count - steps_before_details(sample)));
                const float age = static_cast<float>(sample.count - steps_before_details(sample)) + sample.fraction;
                return bits_as<uint32_t>(texture_of(stage.rule, ending, age, detail_spec));
            }
        }
        return detail_spec.angle ? 0 : bits_as<uint32_t>(Texture{});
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
