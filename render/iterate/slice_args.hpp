// One slice of one stage: where a back end's loop gets its samples, and where it puts them.
#pragma once

#include "render/iterate/stage.hpp"

namespace hadal {

enum class LaneState : uint32_t { empty, running, stopped };

// Goes through a Field in strips of a few rows, column by column. The samples that a warp or a vector holds then lie in
// a small tile, and take more nearly the same way than those along one row do.
struct StripOrder {
    static constexpr uint32_t rows_log2 = 2;

    uint32_t width = 0;
    uint32_t end = 0;            // of the whole strips; the last rows come as they are
    uint64_t width_inverse = 0;  // as in Grid

    [[nodiscard]] HADAL_HD uint32_t index_of(uint32_t position) const {
        constexpr uint32_t last_row = (1U << rows_log2) - 1;
        const uint32_t columns = position >> rows_log2;
        const auto strip = static_cast<uint32_t>((columns * width_inverse) >> 47U);
        return position < end ? columns + width * (strip * last_row + (position & last_row)) : position;
    }
};

// Which of a Field's samples to iterate. The others keep what they have.
struct Selection {
    const uint32_t* list = nullptr;  // if set, only the `listed` ones whose indices are here
    uint32_t listed = 0;
    const uint8_t* marks = nullptr;  // if set, only those whose byte here is not 0
    bool only_unfinished = false;    // only those that reached a lower limit
    uint32_t thinning = 0;           // of those, only one in 2^this, evenly spread
    StripOrder order{};

    // The new samples that a pass offers, of a Field with so many.
    [[nodiscard]] HADAL_HD uint32_t offered(uint32_t samples) const { return list != nullptr ? listed : samples; }
    [[nodiscard]] HADAL_HD uint32_t index_of(uint32_t offer) const {
        return list != nullptr ? list[offer] : order.index_of(offer);
    }
};

// Its items are `fresh` new samples, then the first `queued` items of `own`.
struct SliceArgs {
    Channels channels;
    uint32_t first_fresh = 0;
    uint32_t fresh = 0;
    uint32_t queued = 0;
    uint64_t limit = 0;
    Selection selection;
    bool is_second_run = false;  // the counts are only read, and the other channels filled
    ChannelSet wanted;
    WorkQueue own;  // samples still running when time is up are appended here
    // Each item that is taken gets an entry here at its own position, an empty one if the next stage has nothing to do
    // for it. That needs no counter, and keeps neighbours together.
    WorkQueue next;
    double seconds = 0;
    bool timed = false;  // SliceResult::seconds is wanted

    [[nodiscard]] HADAL_HD uint32_t items() const { return fresh + queued; }

    // Gives a lane the item's sample, and says how it is. `stopped` and `running` lanes come back to `finish` or
    // `suspend`.
    template <IterationStage Stage>
    HADAL_HD LaneState begin(const Stage& stage, uint32_t item, typename Stage::Lane& lane) const {
        using State = typename Stage::State;
        WorkItem<State> work;
        if (item >= fresh) {
            work = {own.header(item - fresh)};
            if (work.origin != Origin::none) work.state = own.state<State>(item - fresh);
        } else if (const uint32_t index = selection.index_of(first_fresh + item); is_wanted(index)) {
            work = fresh_item<State>(index);
            if (is_second_run) work.left = second_run_steps(channels.samples().load(index));
        }
        if (work.origin == Origin::none) {
            pass_nothing_on<Stage>(item);
            return LaneState::empty;
        }
        const bool running = stage.load(work, lane);
        if (work.origin == Origin::suspended) lane.detector = own.detector<Stage>(item - fresh);
        if (is_second_run && wanted.approach && !has_count(channels.samples().status(work.index))) {
            if constexpr (EarlyLeavingStage<Stage>) stage.leave_early(lane);
            if constexpr (ApproachStage<Stage>) return LaneState::stopped;
        }
        return running ? LaneState::running : LaneState::stopped;
    }

    template <IterationStage Stage>
    HADAL_HD void finish(const Stage& stage, uint32_t item, typename Stage::Lane& lane) const {
        if constexpr (MarkingStage<Stage>) {
            if (lane.is_suspect && !is_second_run) channels.samples().store(lane.index, {});
            if (lane.is_suspect) return pass_nothing_on<Stage>(item);
        }
        if (is_second_run && !has_count(channels.samples().status(lane.index))) {
            if constexpr (ApproachStage<Stage>) fill_approach(stage, lane);
            if (ApproachStage<Stage> || FinalStage<Stage> || lane.inside) return pass_nothing_on<Stage>(item);
        } else if (is_second_run && (lane.inside || FinalStage<Stage>)) {
            fill_channels(stage, lane);
            return pass_nothing_on<Stage>(item);
        }
        conclude(stage, item, lane);
        if (lane.inside && wanted.cycles()) fill_cycle(stage, lane);
    }

    template <IterationStage Stage>
        requires StoringStage<Stage>
    HADAL_HD void finish(const Stage& stage, uint32_t /*item*/, typename Stage::Lane& lane) const {
        stage.store(lane);
    }

    // `finish`, in the first run, but for the cycle.
    template <IterationStage Stage>
    HADAL_HD void conclude(const Stage& stage, uint32_t item, typename Stage::Lane& lane) const {
        if (lane.inside) {
            channels.samples().store(lane.index, {SampleStatus::inside, limit - stage.steps_left(lane)});
            if (wanted.gradient) channels.gradient[lane.index] = {{steepest_gradient, 0}};
            pass_nothing_on<Stage>(item);
        } else if constexpr (HandOverStage<Stage>) {
            const auto state = stage.hand_over(lane);
            next.put(next.length + item, {stage.steps_left(lane), lane.index, Origin::handed_over}, state,
                     used_bytes(stage, state));
        } else {
            const Sample sample = stage.conclude(lane);
            channels.samples().store(lane.index, sample);
            if constexpr (GradientStage<Stage>) {
                if (!wanted.gradient) return;
                channels.gradient[lane.index] = {has_count(sample.status) ? stage.gradient(lane, sample.count)
                                                                          : Complex<float>{steepest_gradient, 0}};
                if (wanted.interior) channels.interior[lane.index] = {};
            }
        }
    }

    // `turn` counts the samples that this slice has suspended before.
    template <IterationStage Stage>
    HADAL_HD void suspend(const Stage& stage, uint32_t item, const typename Stage::Lane& lane, uint32_t turn) const {
        own.put(own.length + turn, {stage.steps_left(lane), lane.index, Origin::suspended}, stage.save(lane));
        own.detector<Stage>(own.length + turn) = lane.detector;
        pass_nothing_on<Stage>(item);
    }

    template <class State>
    [[nodiscard]] HADAL_HD WorkItem<State> fresh_item(uint32_t index) const {
        return {{limit, index, Origin::fresh}};
    }

    // True if every new sample is iterated, from its start to the limit.
    [[nodiscard]] HADAL_HD bool takes_all() const {
        return selection.marks == nullptr && !selection.only_unfinished && !is_second_run;
    }

    // True if `conclude` also serves for all that stop at once. No sample of a Julia set is inside so soon.
    [[nodiscard]] HADAL_HD bool may_conclude_at_once() const {
        return takes_all() && (!wanted.cycles() || wanted.approach);
    }

    [[nodiscard]] HADAL_HD bool is_wanted(uint32_t index) const {
        if (takes_all()) return true;
        if (selection.marks != nullptr && selection.marks[index] == 0) return false;
        // Multiples of the golden section, modulo 1, are evenly spread, and so are those of them below any bound.
        if (selection.thinning != 0 && (index * 0x9e3779b9U) >> (32 - selection.thinning) != 0) return false;
        if (!is_second_run)
            return !selection.only_unfinished || channels.samples().status(index) == SampleStatus::limit_reached;
        const Sample sample = channels.samples().load(index);
        if (!has_count(sample.status)) return wanted.approach;
        return wanted.any_of_escaped() || (wanted.root && may_have_root(sample));
    }

    [[nodiscard]] HADAL_HD uint64_t second_run_steps(Sample sample) const {
        if (!has_count(sample.status)) return limit;
        return sample.count - (wanted.any_of_escaped() ? min<uint64_t>(sample.count, stats_steps) : 0);
    }

    template <IterationStage Stage>
    HADAL_HD void fill_cycle(const Stage& stage, typename Stage::Lane& lane) const {
        const Cycle cycle = stage.cycle(lane);
        channels.period[lane.index] = cycle.period;
        if (wanted.interior) channels.interior[lane.index] = {cycle.pull};
    }

    template <IterationStage Stage>
    HADAL_HD void fill_approach(const Stage& stage, typename Stage::Lane& lane) const {
        Interior& interior = channels.interior[lane.index];
        const bool is_inside = channels.samples().status(lane.index) == SampleStatus::inside;
        const Cycle cycle{is_inside ? channels.period[lane.index] : 0, interior.pull};
        const Approach approach = approach_of(stage, lane, limit - stage.steps_left(lane), cycle);
        interior.settling = approach.settling;
        channels.gradient[lane.index] = {{approach.steepness * stage.grid.gradient_unit(lane.index), 0}};
    }

    template <IterationStage Stage>
    HADAL_HD void fill_channels(const Stage& stage, typename Stage::Lane& lane) const {
        const Sample sample = channels.samples().load(lane.index);
        OrbitStats stats;
        float angle = 0;
        Root root;
        if constexpr (FinalStage<Stage>) {
            // A chaotic sample may have taken another way than in the first run, and escaped sooner.
            if (const auto ending = stage.ending(lane); !lane.inside && ending.left <= 4 * max_steps) {
                const uint64_t last_steps = sample.count - second_run_steps(sample);
                if (wanted.escape_angle) angle = escape_angle(stage.rule_from(lane), ending, last_steps);
                if (wanted.orbit_stats())
                    stats = orbit_stats_of(stage.rule_from(lane), ending,
                                           static_cast<float>(last_steps) + sample.fraction, wanted);
                if (wanted.root && may_have_root(sample)) root = root_of(stage.rule_from(lane), ending, last_steps);
            }
        }
        if (wanted.escape_angle) channels.escape_angle[lane.index] = angle;
        if (wanted.orbit_stats()) channels.orbit_stats[lane.index] = stats;
        if (wanted.root) channels.root[lane.index] = root;
    }

    template <IterationStage Stage>
    HADAL_HD void pass_nothing_on(uint32_t item) const {
        if constexpr (HandOverStage<Stage>) next.header(next.length + item) = {};
    }
};

struct SliceResult {
    uint32_t taken = 0;      // items, from the first on
    uint32_t suspended = 0;  // items appended to `own`
    double seconds = 0;
};

}  // namespace hadal
