#include "app/features/errands.hpp"

#include <fmt/core.h>

#include <utility>

namespace hadal {

void Errands::post(std::string failure, std::function<Reply()> errand) {
    auto run = [this, before = std::move(last_), failure = std::move(failure), errand = std::move(errand)]() mutable {
        if (before.valid()) before.get();
        Reply reply;
        try {
            reply = errand();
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
    };
    last_ = std::async(std::launch::async, std::move(run));
}

void Errands::deliver() {
    std::unique_lock lock(mutex_);
    const std::vector<Reply> replies = std::exchange(replies_, {});
    lock.unlock();
    for (const Reply& reply : replies) workspace_->attempt(reply);
}

void Errands::finish() {
    while (last_.valid()) {
        last_.get();
        deliver();
    }
}

}  // namespace hadal
