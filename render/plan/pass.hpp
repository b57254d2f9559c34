// Fills one Field, slice by slice, by moving its samples through a Plan's stages.
#pragma once

#include "render/plan/field.hpp"
#include "render/plan/gather/gathering_run.hpp"
#include "render/plan/plan.hpp"

namespace hadal {

class Pass {
public:
    // Iterates the selected samples of `patch`, at least one, and leaves the others uninitialised.
    Pass(Backend& backend, Plan plan, const Patch& patch, Selection selection = {});
    // `patch` is that of the complete Field `earlier`, with a higher limit. Iterates only the samples that reached the
    // lower one, or one in 2^thinning of them.
    Pass(Backend& backend, Plan plan, const Patch& patch, const Field& earlier, uint32_t thinning = 0);

    // Call this just before the first slice if the pass is watched while it runs: its slices are then timed, and its
    // Field can be read before it is complete.
    void watch();
    // Runs one stage for about `seconds`.
    void run_slice(double seconds);

    [[nodiscard]] bool done() const { return field_->complete; }
    // The share of samples that have finished, at least.
    [[nodiscard]] double fraction() const;
    // The time that the slices took, if the pass is watched.
    [[nodiscard]] double seconds() const { return seconds_; }
    [[nodiscard]] const Plan& plan() const { return plan_; }
    [[nodiscard]] std::shared_ptr<const Field> field() const { return field_; }
    [[nodiscard]] bool raises_limit() const { return selection_.only_unfinished; }

private:
    struct Waiting {
        Array<std::byte> memory;
        WorkQueue queue;
    };

    Pass(Backend& backend, Plan plan, std::shared_ptr<Field> field, Selection selection);
    [[nodiscard]] const std::vector<StageCall>& stages() const {
        return redo_stages_.empty() ? plan_.stages : redo_stages_;
    }
    [[nodiscard]] Selection selection() const;
    [[nodiscard]] uint32_t offered() const { return selection().offered(total_); }
    void make_queues();
    [[nodiscard]] SliceArgs args_for(size_t stage) const;
    [[nodiscard]] uint32_t unfinished() const;
    void await_redo(double seconds);
    void end_run();

    Backend* backend_;
    Plan plan_;
    std::shared_ptr<Field> field_;
    Selection selection_;
    uint32_t total_;
    uint32_t slack_;                // the room that a queue keeps for what a slice suspends
    std::vector<Waiting> waiting_;  // before each stage
    uint32_t begun_ = 0;
    size_t turn_ = 0;
    bool watched_ = false;
    bool is_second_run_ = false;  // the counts are done, and the other channels are being filled
    // While marked samples are done again, these stand in for the Plan's.
    std::vector<StageCall> redo_stages_;
    bool awaits_redo_ = false;
    std::optional<GatheringRun> gathering_;  // the last run, for typed colourings
    double seconds_ = 0;
};

}  // namespace hadal
