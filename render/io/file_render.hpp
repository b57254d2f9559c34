// The engine renders a picture while a thread of this object's compresses it into a file, a band behind.
#pragma once

#include "render/io/export.hpp"
#include "render/jobs/engine.hpp"
#include "render/system/bounded_queue.hpp"
#include "render/system/task.hpp"

namespace hadal {

struct FileRequest {
    Scene scene;
    Size size;  // the Export's
    int samples = default_samples;
    int priority = 1;
    IfTaken if_taken = IfTaken::replace;
    Quantity quantity = Quantity::smooth_count;  // as in RenderRequest
};

class FileRender {
public:
    // Starts at once. `engine` outlives this, and destroying this cancels what is unfinished.
    FileRender(Engine& engine, std::unique_ptr<Export> file, const FileRequest& request);
    FileRender(const FileRender&) = delete;
    FileRender(FileRender&&) = delete;
    FileRender& operator=(const FileRender&) = delete;
    FileRender& operator=(FileRender&&) = delete;
    ~FileRender() = default;

    // Waits at most `patience`.
    [[nodiscard]] bool ended(std::chrono::milliseconds patience = {}) const { return writer_.ended(patience); }
    // Waits for the end, once, and returns the file's path. Throws what ended the work, such as Cancelled; then nothing
    // is left on the disk.
    std::filesystem::path finish() { return writer_.get(); }
    // As in JobHandle.
    [[nodiscard]] double fraction() const { return handle_->fraction; }
    [[nodiscard]] double orbit_steps() const { return handle_->orbit_steps; }
    [[nodiscard]] double undecided() const { return handle_->undecided; }
    // Returns at once.
    void cancel() { writer_.cancel(); }

private:
    struct KeptBand;
    using Queue = BoundedQueue<std::shared_ptr<const KeptBand>>;

    std::filesystem::path write(Engine& engine, Export& file, const FileRequest& request, const std::stop_token& stop);

    std::shared_ptr<Queue> queue_;  // the engine's job shares it
    std::shared_ptr<JobHandle> handle_;
    Task<std::filesystem::path> writer_;
};

}  // namespace hadal
