#include "render/jobs/scheduler.hpp"

#include <algorithm>

#include "render/jobs/map_job.hpp"
#include "render/jobs/tiled_job.hpp"

namespace hadal {
namespace {

// The view leaves one slice in this many to the other jobs, so that a screenshot finishes while the user moves on.
// While it is only anti-aliasing it leaves them every second one.
constexpr int longest_view_streak = 5;

}  // namespace

std::unique_ptr<Job> Scheduler::make_job(RenderRequest request) const {
    return std::make_unique<TiledJob>(context_, std::move(request));
}

std::unique_ptr<Job> Scheduler::make_map_job(MapRequest request) const {
    return std::make_unique<MapJob>(context_, std::move(request));
}

void Scheduler::add(std::unique_ptr<Job> job) {
    const auto later =
        std::ranges::find_if(jobs_, [&](const auto& other) { return other->priority() > job->priority(); });
    jobs_.insert(later, std::move(job));
}

StepResult Scheduler::step() {
    if (view_streak_ >= (view_.is_antialiasing() ? 1 : longest_view_streak)) {
        view_streak_ = 0;
        if (const StepResult result = step_jobs(); result != StepResult::idle) return result;
    }
    ++view_streak_;
    const StepResult result = view_.run_step();
    return result != StepResult::idle ? result : step_jobs();
}

StepResult Scheduler::step_jobs() {
    // A cancelled job ends at once, whatever its priority.
    if (std::erase_if(jobs_, [](const auto& job) { return job->handle()->stop.stop_requested(); }) != 0) {
        return StepResult::has_news;
    }
    for (auto job = jobs_.begin(); job != jobs_.end(); ++job) {
        const StepResult result = (*job)->run_step();
        if (result == StepResult::idle) continue;
        if ((*job)->ended()) jobs_.erase(job);
        return result;
    }
    return StepResult::idle;
}

}  // namespace hadal
