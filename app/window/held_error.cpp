#include "app/window/held_error.hpp"

namespace hadal {

const std::string& HeldError::follow(const Picture& picture, double now) {
    constexpr double hold_seconds = 1;
    const bool working_again = picture.version != version_ || picture.progress.orbit_steps;
    if (!picture.error.empty()) {
        text_ = picture.error;
        time_ = now;
        version_ = picture.version;
    } else if (picture.settled || (working_again && now - time_ > hold_seconds)) {
        text_.clear();
    }
    return text_;
}

}  // namespace hadal
