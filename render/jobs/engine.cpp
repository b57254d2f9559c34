#include "render/jobs/engine.hpp"

#include <condition_variable>

#include "render/jobs/scheduler.hpp"
#include "render/system/clock.hpp"
#include "render/system/task.hpp"

namespace hadal {
namespace {

using namespace std::chrono_literals;

// However long frames take to draw, iteration gets a slice this often.
constexpr auto longest_pause = 12ms;
// How often waiting jobs are asked for their progress, and checked for cancelling.
constexpr auto waiting_poll = 20ms;

}  // namespace

struct Engine::State {
    // `mutex` guards everything down to `picture`.
    mutable std::mutex mutex;
    std::condition_variable changed;
    Target target;
    bool target_is_new = false;
    std::vector<std::unique_ptr<Job>> arrivals;
    bool woken = false;
    int pauses = 0;
    Picture picture;

    std::function<void()> on_news;
    Scheduler scheduler;  // the worker's alone
    Task<void> worker;

    State(Backend& backend, Precision precision, std::function<void()> news)
        : on_news(std::move(news)),
          scheduler(
              {.backend = backend, .precision = precision, .clock = steady_seconds, .wake = [this] { tell([] {}); }}),
          worker([this](const std::stop_token& stop) { run(stop); }) {}

    template <class Change>
    void tell(const Change& change) {
        {
            const std::scoped_lock lock(mutex);
            change();
            woken = true;
        }
        changed.notify_one();
    }

    std::shared_ptr<JobHandle> admit(std::unique_ptr<Job> job) {
        std::shared_ptr<JobHandle> handle = job->handle();
        tell([&] { arrivals.push_back(std::move(job)); });
        return handle;
    }

    // Waits until there may be work, and passes on what the other threads said. False when it is time to stop.
    bool take_requests(bool idle, const std::stop_token& stop) {
        std::unique_lock lock(mutex);
        if (idle && scheduler.is_waiting()) {
            changed.wait_for(lock, waiting_poll, [&] { return woken; });
        } else if (idle) {
            changed.wait(lock, [&] { return woken; });
        }
        changed.wait_for(lock, longest_pause, [&] { return pauses == 0 || stop.stop_requested(); });
        woken = false;
        const std::optional<Target> aim = std::exchange(target_is_new, false) ? std::optional(target) : std::nullopt;
        std::vector<std::unique_ptr<Job>> jobs = std::exchange(arrivals, {});
        lock.unlock();

        if (aim) scheduler.aim(*aim);
        for (auto& job : jobs) scheduler.add(std::move(job));
        return !stop.stop_requested();
    }

    void run(const std::stop_token& stop) noexcept {
        const std::stop_callback wake(stop, [this] { tell([] {}); });
        for (StepResult result = StepResult::idle; take_requests(result == StepResult::idle, stop);) {
            result = scheduler.step();
            Picture newest = scheduler.picture();
            {
                const std::scoped_lock lock(mutex);
                if (target_is_new) forget_verdict(newest);
                std::swap(picture, newest);
            }
            if (result == StepResult::has_news && on_news) on_news();
        }
    }

    // What was said of one target does not hold for the next.
    static void forget_verdict(Picture& picture) {
        picture.settled = false;
        picture.progress.antialiasing = 0;
        picture.error.clear();
    }
};

Engine::Engine(Backend& backend, Precision precision, std::function<void()> on_news)
    : state_(std::make_unique<State>(backend, precision, std::move(on_news))) {}

Engine::~Engine() = default;

void Engine::show(const Scene& scene, Size size, int samples) {
    Target target{scene.view, scene.formula, scene.iterations, size, scene.look, samples};
    if (const std::scoped_lock lock(state_->mutex); target == state_->target) return;
    state_->tell([&] {
        state_->target = std::move(target);
        state_->target_is_new = true;
        State::forget_verdict(state_->picture);
    });
}

Picture Engine::picture() const {
    const std::scoped_lock lock(state_->mutex);
    return state_->picture;
}

std::shared_ptr<JobHandle> Engine::submit(RenderRequest request) {
    return state_->admit(state_->scheduler.make_job(std::move(request)));
}

std::shared_ptr<JobHandle> Engine::submit_map(MapRequest request) {
    return state_->admit(state_->scheduler.make_map_job(std::move(request)));
}

void Engine::wake() {
    state_->tell([] {});
}

std::shared_ptr<void> Engine::pause() {
    const std::scoped_lock lock(state_->mutex);
    ++state_->pauses;
    return {state_.get(), [](State* state) {
                {
                    const std::scoped_lock resume(state->mutex);
                    --state->pauses;
                }
                state->changed.notify_one();
            }};
}

}  // namespace hadal
