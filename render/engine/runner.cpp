#include "render/engine/runner.hpp"

#include "render/engine/clock.hpp"

namespace hadal {

Runner::Runner(Workshop workshop) : scheduler_(completed(std::move(workshop))) {}

Workshop Runner::completed(Workshop workshop) {
    if (!workshop.clock) workshop.clock = steady_seconds;
    workshop.wake = [this] {
        {
            const std::scoped_lock lock(mutex_);
            woken_ = true;
        }
        changed_.notify_one();
    };
    return workshop;
}

Turn Runner::step() {
    const double began = steady_seconds();
    const Turn turn = scheduler_.step();
    longest_step_seconds_ = std::max(longest_step_seconds_, steady_seconds() - began);
    if (turn == Turn::idle && scheduler_.is_waiting()) {
        std::unique_lock lock(mutex_);
        changed_.wait_for(lock, std::chrono::milliseconds(20), [&] { return std::exchange(woken_, false); });
    }
    return turn;
}

Scene Runner::run(RenderRequest request) {
    std::unique_ptr<Job> job = scheduler_.make_job(std::move(request));
    const std::shared_future<Scene> result = job->ticket()->result;
    scheduler_.add(std::move(job));
    while (scheduler_.has_jobs()) step();
    return result.get();
}

}  // namespace hadal
