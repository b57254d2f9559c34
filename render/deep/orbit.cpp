#include "render/deep/orbit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "render/system/error.hpp"

namespace hadal {

void Orbit::push_repeat(std::shared_ptr<const Series> prefix, uint32_t steps) {
    repeats_.push_back({last(), (repeats_.empty() ? 0 : repeats_.back().skipped) + steps - 1, std::move(prefix)});
}

uint32_t Orbit::steps_to(size_t index) const {
    const auto later = std::ranges::lower_bound(repeats_, index, {}, &Repeat::index);
    return static_cast<uint32_t>(index) + (later == repeats_.begin() ? 0 : std::prev(later)->skipped);
}

const Series* Orbit::repeated_at(size_t index) const {
    const auto found = std::ranges::lower_bound(repeats_, index, {}, &Repeat::index);
    return found != repeats_.end() && found->index == index ? found->prefix.get() : nullptr;
}

std::vector<uint32_t> Orbit::ends() const {
    std::vector<uint32_t> indices;
    indices.reserve(repeats_.size() + 1);
    for (const Repeat& repeat : repeats_) indices.push_back(static_cast<uint32_t>(repeat.index));
    indices.push_back(static_cast<uint32_t>(last()));
    return indices;
}

void Orbit::truncate(size_t last) {
    points_.resize(last + 1);
    std::erase_if(tiny_, [&](const auto& entry) { return entry.first > last; });
    std::erase_if(repeats_, [&](const Repeat& repeat) { return repeat.index >= last; });
}

WideVec2 Orbit::wide(size_t index) const {
    const auto found = std::ranges::lower_bound(tiny_, index, {}, &std::pair<size_t, WideVec2>::first);
    if (found != tiny_.end() && found->first == index) return found->second;
    return {WideDouble(points_[index].x), WideDouble(points_[index].y)};
}

void BuildControl::check() const {
    if (stop.stop_requested()) throw Cancelled();
}

void BuildControl::count_unstored_step() {
    check();
    steps.fetch_add(1, std::memory_order_relaxed);
}

void BuildControl::count(uint64_t more) {
    constexpr uint64_t always_fit = 1U << 15U;
    check();
    const uint64_t taken = steps.fetch_add(more) + more;
    if (taken > always_fit && find_most_steps) most_steps = std::min(most_steps, std::exchange(find_most_steps, {})());
    if (taken > most_steps) {
        throw std::length_error(fmt::format(
            "the reference orbit would not fit in memory: it needs over {} steps; lower the iteration limit",
            most_steps));
    }
}

}  // namespace hadal
