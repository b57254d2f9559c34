#include "render/plan/pass.hpp"

#include <algorithm>
#include <utility>

#include "render/system/clock.hpp"

namespace hadal {
namespace {

constexpr size_t most_between_stages = size_t{1920} * 1080;
constexpr size_t most_queue_bytes = 112 * most_between_stages;

StripOrder strips_of(Size size) {
    const auto width = static_cast<uint32_t>(size.width);
    const uint32_t rows = static_cast<uint32_t>(size.height) >> StripOrder::rows_log2 << StripOrder::rows_log2;
    return {width, width * rows, (uint64_t{1} << 47U) / width + 1};
}

}  // namespace

Pass::Pass(Backend& backend, Plan plan, const Patch& patch, Selection selection)
    : Pass(backend, std::move(plan), std::make_shared<Field>(backend, patch), selection) {}

Pass::Pass(Backend& backend, Plan plan, const Patch& patch, const Field& earlier, uint32_t thinning)
    : Pass(backend, std::move(plan), earlier.clone(backend, patch), {.only_unfinished = true, .thinning = thinning}) {}

Pass::Pass(Backend& backend, Plan plan, std::shared_ptr<Field> field, Selection selection)
    : backend_(&backend),
      plan_(std::move(plan)),
      field_(std::move(field)),
      selection_(selection),
      total_(static_cast<uint32_t>(field_->patch.size().area())),
      slack_(std::min(total_, backend.most_suspended())) {
    make_queues();
}

void Pass::make_queues() {
    waiting_.clear();
    turn_ = 0;
    for (size_t stage = 0; stage < stages().size(); ++stage) {
        const StageCall& call = stages()[stage];
        const size_t next_state_bytes = stage + 1 < stages().size() ? stages()[stage + 1].state_bytes : 0;
        if (call.handed_over_bytes != next_state_bytes)
            throw std::logic_error(call.key + " does not fit the next stage");
        const size_t item_bytes = sizeof(WorkHeader) + call.state_bytes + call.detector_bytes;
        // A larger Field goes through in parts anyway, and needs the memory itself.
        const auto handed_over = static_cast<uint32_t>(std::min(most_between_stages, most_queue_bytes / item_bytes) /
                                                       (total_ > 2 * most_between_stages ? 3 : 1));
        // The first queue holds only suspended samples, and needs more slack, since new samples may add to them.
        const uint32_t capacity =
            stage == 0 ? std::min(total_, 1U << 16U) + 2 * slack_ : std::min(total_, handed_over) + slack_;
        Array<std::byte> memory = backend_->allocate_bytes(capacity * item_bytes, Side::backend);
        const WorkQueue queue{memory.get(), capacity};
        waiting_.push_back({std::move(memory), queue});
    }
}

Selection Pass::selection() const {
    return redo_stages_.empty() ? selection_ : Selection{.marks = plan_.redo->marks()};
}

SliceArgs Pass::args_for(size_t stage) const {
    SliceArgs args;
    args.channels = field_->channels();
    args.limit = field_->patch.limit;
    args.selection = selection();
    // Shallow pictures are bound more by storing their samples, which is quickest along a row.
    if (plan_.tables) args.selection.order = strips_of(field_->patch.size());
    args.is_second_run = is_second_run_;
    args.wanted = field_->patch.channels;
    args.own = waiting_[stage].queue;
    uint32_t room = total_;
    if (stage + 1 < waiting_.size()) {
        args.next = waiting_[stage + 1].queue;
        room = args.next.capacity - slack_ - args.next.length;
    }
    args.first_fresh = begun_;
    if (stage == 0 && args.own.length + 2 * slack_ <= args.own.capacity)
        args.fresh = std::min(offered() - begun_, room);
    args.queued = std::min(args.own.length, room - args.fresh);
    return args;
}

void Pass::watch() {
    watched_ = true;
    if (!selection_.only_unfinished) backend_->clear_bytes(field_->samples().words, total_ * sizeof(uint64_t));
}

void Pass::await_redo(double seconds) {
    const double began = steady_seconds();
    std::vector<StageCall> stages = plan_.redo->stages(seconds);
    seconds_ += steady_seconds() - began;
    if (stages.empty()) return;
    const bool fits = std::ranges::equal(stages, this->stages(), {}, &StageCall::key, &StageCall::key);
    redo_stages_ = std::move(stages);
    if (!fits) make_queues();
    awaits_redo_ = false;
    begun_ = 0;
}

void Pass::run_slice(double seconds) {
    if (gathering_) {
        seconds_ += gathering_->run_slice(seconds, watched_);
        field_->complete = gathering_->done();
        return;
    }
    if (awaits_redo_) return await_redo(seconds);
    // The stages take turns, so that a few slow samples in one do not hold up the rest of the picture.
    SliceArgs args = args_for(turn_);
    while (args.items() == 0) args = args_for(turn_ = (turn_ + 1) % waiting_.size());
    args.seconds = seconds;
    args.timed = watched_;
    const SliceResult result = backend_->run(stages()[turn_], args);

    const uint32_t fresh = std::min(result.taken, args.fresh);
    begun_ += fresh;
    waiting_[turn_].queue.replace(result.taken - fresh, result.suspended);
    if (turn_ + 1 < waiting_.size()) waiting_[turn_ + 1].queue.length += result.taken;
    turn_ = (turn_ + 1) % waiting_.size();
    seconds_ += result.seconds;
    if (unfinished() != 0) return;
    awaits_redo_ = plan_.redo && plan_.redo->is_needed();
    if (!awaits_redo_) end_run();
}

void Pass::end_run() {
    const ChannelSet& channels = field_->patch.channels;
    if (!is_second_run_ && channels.needs_second_run()) {
        if (!std::exchange(redo_stages_, {}).empty()) make_queues();
        is_second_run_ = true;
        begun_ = 0;
    } else if (channels.typed_count != 0) {
        waiting_.clear();
        gathering_.emplace(*backend_, plan_.plain, *field_, Selection{selection_.list, selection_.listed});
    } else {
        field_->complete = true;
    }
}

uint32_t Pass::unfinished() const {
    uint32_t count = offered() - begun_;
    for (const Waiting& waiting : waiting_) count += waiting.queue.length;
    return count;
}

double Pass::fraction() const {
    constexpr double before_redo = 0.95;
    const ChannelSet& channels = field_->patch.channels;
    const double runs = 1 + (channels.needs_second_run() ? 1 : 0) + (channels.typed_count != 0 ? 1 : 0);
    if (gathering_) return (runs - 1 + gathering_->fraction()) / runs;
    const double share = !redo_stages_.empty() && !done()
                             ? before_redo
                             : std::max(0.0, 1 - static_cast<double>(unfinished()) / offered());
    return (share + (is_second_run_ ? 1 : 0)) / runs;
}

}  // namespace hadal
