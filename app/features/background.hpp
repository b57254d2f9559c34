// One piece of cancellable work at a time, on a thread of its own. The object belongs to the GL thread.
#pragma once

#include <functional>
#include <future>
#include <optional>
#include <utility>

#include "render/deep/orbit.hpp"

namespace hadal {

template <class Future>
bool is_ready(const Future& future) {
    return future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

template <class Result>
class Background {
public:
    // `wake` is called on the work's thread once its result can be taken.
    explicit Background(std::function<void()> wake) : wake_(std::move(wake)) {}
    Background(const Background&) = delete;
    Background(Background&&) = delete;
    Background& operator=(const Background&) = delete;
    Background& operator=(Background&&) = delete;
    ~Background() { cancel(); }

    // Replaces the work in progress.
    void start(std::function<Result(BuildControl&)> work) {
        cancel();
        std::erase_if(threads_, is_ready<std::future<void>>);
        control_ = std::make_shared<BuildControl>();
        std::packaged_task<Result(BuildControl&)> task(std::move(work));
        result_ = task.get_future();
        auto run = [task = std::move(task), control = control_, wake = wake_]() mutable {
            task(*control);
            wake();
        };
        threads_.push_back(std::async(std::launch::async, std::move(run)));
    }

    // Returns at once; the thread ends soon after.
    void cancel() {
        if (control_) control_->cancel = true;
        result_ = {};
    }

    [[nodiscard]] bool busy() const { return result_.valid(); }
    [[nodiscard]] uint64_t steps() const { return control_ ? control_->steps.load() : 0; }

    // The result, once, when it is ready. Throws what the work threw.
    std::optional<Result> take() {
        if (!busy() || !is_ready(result_)) return std::nullopt;
        return std::exchange(result_, {}).get();
    }

private:
    std::function<void()> wake_;
    std::shared_ptr<BuildControl> control_;
    std::future<Result> result_;
    std::vector<std::future<void>> threads_;  // their destructors wait
};

}  // namespace hadal
