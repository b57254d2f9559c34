#pragma once

#include "app/features/io_queue.hpp"
#include "app/features/library/stored_file.hpp"

namespace hadal {

// Keeps a StoredFile up to date as its contents change, and not only at the end, so that they outlive a crash.
class AutoSave {
public:
    // `loss` begins the message about a save that failed.
    AutoSave(const Context& context, StoredFile file, std::string loss)
        : workspace_(&context.workspace), file_(std::move(file)), loss_(std::move(loss)), io_queue_(context) {}

    // Reports what it cannot read.
    std::optional<std::string> load();
    // Call it once a frame.
    void advance() { io_queue_.deliver(); }
    // Seconds until a change may be saved.
    [[nodiscard]] double wait() const;
    // `text` is called on another thread.
    void save(std::function<std::string()> text);
    [[nodiscard]] bool failed() const { return failed_; }
    void finish() { io_queue_.finish(); }

private:
    void fail(const std::string& cause);

    Workspace* workspace_;
    StoredFile file_;
    std::string loss_;
    double next_save_ = 0;
    bool saving_ = false;
    bool failed_ = false;
    IoQueue io_queue_;
};

}  // namespace hadal
