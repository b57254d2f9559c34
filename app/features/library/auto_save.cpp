#include "app/features/library/auto_save.hpp"

namespace hadal {

std::optional<std::string> AutoSave::load() {
    StoredFile::Loaded loaded = file_.load();
    for (const std::string& fault : loaded.faults) report(*workspace_, {Tone::failure, fault});
    return std::move(loaded.text);
}

double AutoSave::wait() const { return saving_ ? forever : std::max(0.0, next_save_ - workspace_->now()); }

void AutoSave::save(std::function<std::string()> text) {
    constexpr double shortest_gap = 0.5;  // seconds between two saves
    saving_ = true;
    next_save_ = workspace_->now() + shortest_gap;
    io_queue_.post({}, [this, text = std::move(text)]() -> IoQueue::Reply {
        try {
            file_.save(text());
            return [this] { saving_ = failed_ = false; };
        } catch (const std::exception& error) {
            return [this, cause = std::string(error.what())] { fail(cause); };
        }
    });
}

// Later changes try again, but only the first failure of a run of them is told.
void AutoSave::fail(const std::string& cause) {
    if (!failed_) report(*workspace_, {Tone::failure, loss_ + ": " + cause});
    saving_ = false;
    failed_ = true;
}

}  // namespace hadal
