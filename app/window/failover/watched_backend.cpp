#include "app/window/failover/watched_backend.hpp"

namespace hadal {

std::optional<std::string> WatchedBackend::failure() const {
    const std::scoped_lock lock(mutex_);
    return failure_;
}

template <class Call>
auto WatchedBackend::watch(const Call& call) {
    if (const auto earlier = failure()) throw DeviceError(*earlier);
    try {
        return call();
    } catch (const DeviceError& error) {
        const std::scoped_lock lock(mutex_);
        if (!failure_) failure_ = error.what();
        if (alarm_) alarm_(*failure_);
        throw;
    }
}

Array<std::byte> WatchedBackend::allocate_bytes(size_t bytes, Side side) {
    return watch([&] { return inner_->allocate_bytes(bytes, side); });
}

void WatchedBackend::copy_bytes(void* to, const void* from, size_t bytes) {
    watch([&] { inner_->copy_bytes(to, from, bytes); });
}

void WatchedBackend::clear_bytes(void* memory, size_t bytes) {
    watch([&] { inner_->clear_bytes(memory, bytes); });
}

SliceResult WatchedBackend::run(const StageCall& stage, const SliceArgs& args) {
    return watch([&] { return inner_->run(stage, args); });
}

void WatchedBackend::expect(const StageSource& source) {
    watch([&] { inner_->expect(source); });
}

void WatchedBackend::apply(const KernelCall& kernel, Size cells) {
    watch([&] { inner_->apply(kernel, cells); });
}

}  // namespace hadal
