// How samples wait between slices and between stages.
#pragma once

#include <type_traits>

#include "render/math/real.hpp"

namespace hadal {

enum class Origin : uint32_t {
    none,         // there is no sample
    fresh,        // it has not begun, and has no state
    handed_over,  // by the stage before
    suspended,    // by this stage, so it has a cycle detector too
};

struct alignas(16) WorkHeader {
    uint64_t left = 0;   // steps to the sample's limit
    uint32_t index = 0;  // in the Field
    Origin origin = Origin::none;
};

// A sample as a stage takes it up. State is that stage's own.
template <class State>
struct WorkItem : WorkHeader {
    State state{};
};

// A circular queue of one stage's samples, in the back end's memory. Headers, states and cycle detectors lie in three
// planes, so that only what a sample has is touched. A position counts from the head, and is less than the capacity.
struct WorkQueue {
    void* memory = nullptr;
    uint32_t capacity = 0;
    uint32_t head = 0;
    uint32_t length = 0;

    [[nodiscard]] HADAL_HD WorkHeader& header(uint32_t position) const { return at<WorkHeader>(0, position); }

    template <class State>
    [[nodiscard]] HADAL_HD State& state(uint32_t position) const {
        return at<State>(sizeof(WorkHeader), position);
    }

    template <class Stage>
    [[nodiscard]] HADAL_HD typename Stage::Detector& detector(uint32_t position) const {
        static_assert(sizeof(typename Stage::State) % alignof(typename Stage::Detector) == 0);
        return at<typename Stage::Detector>(sizeof(WorkHeader) + sizeof(typename Stage::State), position);
    }

    template <class State>
    HADAL_HD void put(uint32_t position, const WorkHeader& which, const State& saved,
                      size_t bytes = sizeof(State)) const {
        header(position) = which;
        if constexpr (alignof(State) <= sizeof(uint64_t)) {
            using Word = std::conditional_t<alignof(State) == sizeof(uint64_t), uint64_t, uint32_t>;
            // Its padding is written too, since a GPU must first fetch a line of memory that is only partly written.
            for (size_t word = 0; word < sizeof(State) && word < bytes; word += sizeof(Word)) {
                Word bits = 0;
                memcpy(&bits, reinterpret_cast<const char*>(&saved) + word, sizeof bits);
                *reinterpret_cast<Word*>(reinterpret_cast<char*>(&state<State>(position)) + word) = bits;
            }
        } else {
            state<State>(position) = saved;
        }
    }

    // After a slice has taken so many from the head, and appended so many. An empty queue starts again, so that
    // short slices keep to memory that is in the cache.
    HADAL_HD void replace(uint32_t taken, uint32_t appended) {
        length = length + appended - taken;
        head = length == 0 ? 0 : (head + taken) % capacity;
    }

private:
    template <class T>
    [[nodiscard]] HADAL_HD T& at(size_t bytes_before, uint32_t position) const {
        const uint32_t slot = head + position < capacity ? head + position : head + position - capacity;
        return static_cast<T*>(static_cast<void*>(static_cast<char*>(memory) + bytes_before * capacity))[slot];
    }
};

}  // namespace hadal
