#include "app/workspace/toasts.hpp"

#include <algorithm>
#include <limits>

namespace hadal {
namespace {

constexpr double fade_time = 0.25;
constexpr size_t most_showing = 3;

double lifetime(Tone tone) { return tone == Tone::failure ? 8 : 4; }

}  // namespace

double Toast::opacity(double now) const { return std::clamp((end - now) / fade_time, 0.0, 1.0); }

void Toasts::add(Message message, double now) {
    std::erase_if(toasts_, [&](const Toast& toast) { return toast.message.text == message.text; });
    if (toasts_.size() == most_showing) toasts_.erase(toasts_.begin());
    const double end = now + lifetime(message.tone);
    toasts_.push_back({std::move(message), end});
}

void Toasts::expire(double now) {
    std::erase_if(toasts_, [&](const Toast& toast) { return toast.end <= now; });
}

double Toasts::still_for(double now) const {
    double seconds = std::numeric_limits<double>::infinity();
    for (const Toast& toast : toasts_) seconds = std::clamp(toast.end - fade_time - now, 0.0, seconds);
    return seconds;
}

}  // namespace hadal
