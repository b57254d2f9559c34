// Notices when the device under a back end fails. The engine's jobs catch every exception, so nothing else can tell.
#pragma once

#include <optional>

#include "render/backend/backend.hpp"

namespace hadal {

// After the first DeviceError every call throws it again, so all jobs on the device end. OutOfMemory is no failure of
// the device, and passes through.
class WatchedBackend : public Backend {
public:
    using Alarm = std::function<void(const std::string& failure)>;

    // `alarm` is called on each thread that meets a DeviceError.
    explicit WatchedBackend(std::unique_ptr<Backend> inner, Alarm alarm = {})
        : inner_(std::move(inner)), alarm_(std::move(alarm)) {}

    // The message of the first DeviceError. Any thread may ask.
    [[nodiscard]] std::optional<std::string> failure() const;

    [[nodiscard]] std::string name() const override { return inner_->name(); }
    [[nodiscard]] bool has_fast_fp64() const override { return inner_->has_fast_fp64(); }
    [[nodiscard]] bool shares_host_memory() const override { return inner_->shares_host_memory(); }
    [[nodiscard]] uint32_t most_suspended() const override { return inner_->most_suspended(); }
    [[nodiscard]] size_t available_bytes() const override { return inner_->available_bytes(); }

    Array<std::byte> allocate_bytes(size_t bytes, Side side) override;
    void copy_bytes(void* to, const void* from, size_t bytes) override;
    void clear_bytes(void* memory, size_t bytes) override;
    SliceResult run(const StageCall& stage, const SliceArgs& args) override;
    void expect(const StageSource& source) override;
    void apply(const KernelCall& kernel, Size cells) override;
    // Not watched: when interop fails, the device may still be good.
    std::unique_ptr<SharedBuffer> share_gl_buffer(unsigned gl_buffer) override {
        return inner_->share_gl_buffer(gl_buffer);
    }

private:
    template <class Call>
    auto watch(const Call& call);

    std::unique_ptr<Backend> inner_;
    Alarm alarm_;
    mutable std::mutex mutex_;
    std::optional<std::string> failure_;  // guarded by mutex_
};

}  // namespace hadal
