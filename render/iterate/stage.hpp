// The contract between a stage and a back end's loop.
//
// A sample goes through one or more stages. A stage is a small value that holds all the mathematics; the loop owns the
// lanes, the queues and the clock. Saving and loading a sample never changes its count, its status or its period, so
// neither do slices or threads.
#pragma once

#include <concepts>

#include "render/iterate/interior.hpp"
#include "render/iterate/second_run.hpp"
#include "render/iterate/work_queue.hpp"

namespace hadal {

// A sample at work.
template <class Lane, class Detector>
concept LaneWith = requires(Lane lane) {
    { lane.index } -> std::same_as<uint32_t&>;  // in the Field
    { lane.inside } -> std::same_as<bool&>;     // it has stopped because it is shown to be
    { lane.detector } -> std::same_as<Detector&>;
};

// Its samples go on to the next stage, unless they are inside.
template <class Stage>
concept HandOverStage = Stage::hands_over && requires(const Stage stage, typename Stage::Lane lane) {
    stage.hand_over(lane);  // gives the next stage's State
};

// Only so many bytes of the State that it hands over are read, from the first on.
template <class Stage, class State>
HADAL_HD size_t used_bytes(const Stage& stage, const State& /*state*/) {
    if constexpr (requires { stage.handed_over_bytes(); }) {
        return stage.handed_over_bytes();
    } else {
        return sizeof(State);
    }
}

// It may mark a sample to be done again, which then goes no further.
template <class Stage>
concept MarkingStage = requires(typename Stage::Lane lane) {
    { lane.is_suspect } -> std::same_as<bool&>;
};

template <class Stage>
concept FinalStage = !Stage::hands_over && requires(const Stage stage, const typename Stage::Lane lane) {
    { stage.conclude(lane) } -> std::same_as<Sample>;
    { stage.ending(lane) } -> std::same_as<FinalState<typename Stage::Real>>;  // where the sample stopped,
    stage.rule_from(lane);                                                     // and how to step on from there
};

// It carries the derivative, and gives the gradient for a sample that it has concluded.
template <class Stage>
concept GradientStage = FinalStage<Stage> && Stage::has_derivative;

// It can take any orbit on to its end one step at a time, as approach_of needs.
template <class Stage>
concept ApproachStage = requires(const Stage stage, typename Stage::Lane lane) {
    { stage.derivative_norm(lane) } -> std::same_as<float>;
};

// One before that. It can hand a sample on sooner than its count would allow.
template <class Stage>
concept EarlyLeavingStage = requires(const Stage stage, typename Stage::Lane lane) { stage.leave_early(lane); };

template <class Stage>
concept CountingStage =
    (HandOverStage<Stage> || FinalStage<Stage>) && requires(const Stage stage, typename Stage::Lane lane) {
        // One step, or a jump within the steps that are left, which must not be 0. False if there is none to make.
        { stage.move(lane) } -> std::same_as<bool>;
        // Of a sample that has stopped inside.
        { stage.cycle(lane) } -> std::same_as<Cycle>;
    };

// It runs by itself once the counts are known, and stores what it finds of a sample that has stopped.
template <class Stage>
concept StoringStage = requires(const Stage stage, typename Stage::Lane lane) { stage.store(lane); };

// State is what must be saved of a sample, in named fields of any size. A suspended one keeps its Detector of cycles
// too.
template <class Stage>
concept IterationStage =
    LaneWith<typename Stage::Lane, typename Stage::Detector> && (StoringStage<Stage> || CountingStage<Stage>) &&
    requires(const Stage stage, typename Stage::Lane lane, const WorkItem<typename Stage::State> item) {
        // Takes up a sample. False if it has stopped already.
        { stage.load(item, lane) } -> std::same_as<bool>;
        // Does a short, bounded round of work. False if the sample has stopped.
        { stage.advance(lane) } -> std::same_as<bool>;
        { stage.save(lane) } -> std::same_as<typename Stage::State>;
        { stage.steps_left(lane) } -> std::same_as<uint64_t>;
        // Refilling lanes costs a warp time and puts them out of step, so it waits until its idle lanes have together
        // sat out this many rounds.
        { Stage::patience } -> std::same_as<const int&>;
    };

// One that iterates z itself, in blocks of steps with no branch. The CPU runs it on SIMD vectors, and the GPU has a
// quick path for its samples that escape at once.
template <class Stage>
concept BlockStage = IterationStage<Stage> && requires(const Stage stage, typename Stage::Lane lane) {
    { stage.rule.block(lane.z, lane.c) } -> std::same_as<Complex<typename Stage::Real>>;
    { stage.rule.block_steps() } -> std::same_as<uint32_t>;
    { stage.stops_at_once(lane) } -> std::same_as<bool>;
    { stage.multiplier_shows_inside(lane) } -> std::same_as<bool>;
    { Stage::round_blocks } -> std::same_as<const int&>;
};

}  // namespace hadal
