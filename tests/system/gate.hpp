#pragma once

#include <future>

namespace hadal {

// In place of std::latch, which can miss its wake-up under MinGW: see cmake/windows.cmake.
class Gate {
public:
    void open() { opening_.set_value(); }
    void wait() const { opened_.wait(); }

private:
    std::promise<void> opening_;
    std::shared_future<void> opened_ = opening_.get_future();
};

}  // namespace hadal
