#include "render/engine/scheduler.hpp"

#include <algorithm>

#include "render/engine/dive_job.hpp"

namespace hadal {
namespace {

// The view leaves one slice in this many to the other jobs, so that a screenshot finishes while the user moves on.
// While it is only anti-aliasing it leaves them every second one.
constexpr int longest_view_streak = 5;

}  // namespace

std::unique_ptr<Job> Scheduler::make_job(RenderRequest request) const {
    return std::make_unique<TiledJob>(workshop_, std::move(request));
}

std::unique_ptr<Job> Scheduler::make_dive(DiveRequest request) const {
    return std::make_unique<DiveJob>(workshop_, std::move(request));
}

void Scheduler::add(std::unique_ptr<Job> job) {
    const auto later =
        std::ranges::find_if(jobs_, [&](const auto& other) { return other->priority() > job->priority(); });
    jobs_.insert(later, std::move(job));
}

Turn Scheduler::step() {
    if (view_streak_ >= (view_.is_polishing() ? 1 : longest_view_streak)) {
        view_streak_ = 0;
        if (const Turn turn = step_jobs(); turn != Turn::idle) return turn;
    }
    ++view_streak_;
    const Turn turn = view_.take_turn();
    return turn != Turn::idle ? turn : step_jobs();
}

Turn Scheduler::step_jobs() {
    // A cancelled job ends at once, whatever its priority.
    if (std::erase_if(jobs_, [](const auto& job) { return job->ticket()->cancel.load(); }) != 0) return Turn::announced;
    for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
        const Turn turn = (*job)->take_turn();
        if (turn == Turn::idle) continue;
        if ((*job)->ended()) jobs_.erase(job);
        return turn;
    }
    return Turn::idle;
}

}  // namespace hadal
