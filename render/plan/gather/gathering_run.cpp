#include "render/plan/gather/gathering_run.hpp"

#include <algorithm>

#include "render/system/clock.hpp"

namespace hadal {
namespace {

// A sample's state is large, so the queue is not made for all that a back end could suspend. Instead a slice gets no
// more samples than half of it holds.
constexpr size_t most_gathering_queue_bytes = size_t{160} << 20U;

}  // namespace

GatheringRun::GatheringRun(Backend& backend, std::shared_ptr<const Plan> plain, const Field& field, Selection selection)
    : backend_(&backend),
      plain_(std::move(plain)),
      field_(&field),
      selection_(selection),
      total_(static_cast<uint32_t>(field.patch.size().area())) {
    begin_batch(0);
}

void GatheringRun::begin_batch(size_t first) {
    batch_first_ = first;
    is_redo_ = false;
    batch_.reset();
    memory_ = {};
    if (first == field_->patch.colourings.size()) return;
    batch_.emplace(*backend_, *field_, first);
    begin(plain_->stages);
}

void GatheringRun::begin(const std::vector<StageCall>& stages) {
    stage_ = batch_->stage(stages);
    const size_t item_bytes = sizeof(WorkHeader) + stage_->state_bytes + stage_->detector_bytes;
    const size_t half = std::min(
        {size_t{total_}, most_gathering_queue_bytes / item_bytes / 2, size_t{64} * backend_->most_suspended()});
    memory_ = {};
    memory_ = backend_->allocate_bytes(2 * half * item_bytes, Side::backend);
    suspended_ = {memory_.get(), static_cast<uint32_t>(2 * half)};
    begun_ = 0;
}

double GatheringRun::await_redo(double seconds) {
    const double began = steady_seconds();
    if (const std::vector<StageCall> stages = plain_->redo->stages(seconds); !stages.empty()) {
        is_redo_ = true;
        begin(stages);
    }
    return steady_seconds() - began;
}

double GatheringRun::run_slice(double seconds, bool timed) {
    if (!stage_) return await_redo(seconds);
    SliceArgs args;
    args.channels = field_->channels();
    args.first_fresh = begun_;
    args.selection = is_redo_ ? Selection{.marks = plain_->redo->marks()} : selection_;
    const uint32_t offered = args.selection.offered(total_);
    args.fresh = std::min(offered - begun_, suspended_.capacity / 2 - suspended_.length);
    args.queued = suspended_.length;
    args.own = suspended_;
    args.seconds = seconds;
    args.timed = timed;
    const SliceResult result = backend_->run(*stage_, args);

    const uint32_t fresh = std::min(result.taken, args.fresh);
    begun_ += fresh;
    suspended_.replace(result.taken - fresh, result.suspended);
    if (begun_ == offered && suspended_.length == 0) {
        stage_.reset();
        if (!plain_->redo || !plain_->redo->is_needed()) begin_batch(batch_first_ + batch_->size());
    }
    return result.seconds;
}

double GatheringRun::fraction() const {
    if (done()) return 1;
    const double share = is_redo_ ? 1 : static_cast<double>(begun_ - suspended_.length) / selection_.offered(total_);
    return (static_cast<double>(batch_first_) + share * static_cast<double>(batch_->size())) /
           static_cast<double>(field_->patch.colourings.size());
}

}  // namespace hadal
