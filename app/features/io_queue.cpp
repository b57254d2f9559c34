#include "app/features/io_queue.hpp"

#include <fmt/format.h>

#include <utility>

namespace hadal {

void IoQueue::post(std::string failure, std::function<Reply()> task) {
    tasks_.post([this, failure = std::move(failure), task = std::move(task)] {
        Reply reply;
        try {
            reply = task();
        } catch (const std::exception& error) {
            reply = [this, text = fmt::format("{}: {}", failure, error.what())] {
                report(*workspace_, {Tone::failure, text});
            };
        }
        if (!reply) return;
        {
            const std::scoped_lock lock(mutex_);
            replies_.push_back(std::move(reply));
        }
        wake_();
    });
}

bool IoQueue::deliver() {
    std::unique_lock lock(mutex_);
    const std::vector<Reply> replies = std::exchange(replies_, {});
    lock.unlock();
    for (const Reply& reply : replies) workspace_->attempt(reply);
    return !replies.empty();
}

void IoQueue::finish() {
    // A reply may post another task.
    do {
        tasks_.wait();
    } while (deliver());
}

}  // namespace hadal
