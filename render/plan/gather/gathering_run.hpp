// Fills the typed channels of a Field whose counts are known, slice by slice.
#pragma once

#include "render/plan/gather/gathering_stage.hpp"

namespace hadal {

class GatheringRun {
public:
    // `plain` is as in Plan. The Field outlives this.
    GatheringRun(Backend& backend, std::shared_ptr<const Plan> plain, const Field& field, Selection selection);

    // Works for about `seconds`. Returns how long that took, if it is `timed`.
    double run_slice(double seconds, bool timed);

    [[nodiscard]] bool done() const { return !batch_; }
    // The share of the work that is done, roughly.
    [[nodiscard]] double fraction() const;

private:
    void begin_batch(size_t first);
    void begin(const std::vector<StageCall>& stages);
    double await_redo(double seconds);

    Backend* backend_;
    std::shared_ptr<const Plan> plain_;
    const Field* field_;
    Selection selection_;
    uint32_t total_;
    size_t batch_first_ = 0;
    std::optional<ColouringBatch> batch_;
    std::optional<StageCall> stage_;  // none while other stages are awaited for marked samples
    bool is_redo_ = false;
    Array<std::byte> memory_;
    WorkQueue suspended_;
    uint32_t begun_ = 0;
};

}  // namespace hadal
