#include "render/plan/derived/suspect_redo.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/plan/deep_plan.hpp"
#include "render/system/memory_limit.hpp"

namespace hadal {
namespace {

constexpr size_t most_further_orbits = 1000;  // for one pass
constexpr size_t most_orbits_beside_doubles = 64;
constexpr size_t kept_further_orbits = 32;
constexpr uint64_t kept_further_steps = 500'000;

}  // namespace

SuspectRedo::SuspectRedo(Backend& backend, const DerivedReference& reference, Patch patch)
    : backend_(backend),
      reference_(reference),
      patch_(std::move(patch)),
      marks_(backend.allocate<uint8_t>(patch_.size().area() + 1, Side::backend)) {
    backend.clear_bytes(marks_.get(), patch_.size().area() + 1);
}

bool SuspectRedo::take_flag() {
    uint8_t any = 0;
    backend_.copy(&any, suspects().any, 1);
    if (any != 0) backend_.clear_bytes(suspects().any, 1);
    return any != 0;
}

// Of equals it takes the middle one, since errors are greatest at the middle of a patch of them.
bool SuspectRedo::is_needed() {
    const size_t samples = patch_.size().area();
    if (std::exchange(is_direct_, false)) backend_.clear_bytes(marks(), samples);
    if (!take_flag()) {
        used_.clear();
        suspects_.clear();
        known_uses_ = 0;
        return false;
    }
    const Array<uint8_t> copy = backend_.allocate<uint8_t>(samples, Side::host);
    backend_.copy(copy.get(), marks_.get(), samples);
    const std::span marks(copy.get(), samples);
    uint8_t greatest = 0;
    for (const uint8_t mark : marks) greatest = std::max(greatest, mark);
    suspects_.push_back(samples - std::ranges::count(marks, 0));
    auto before = std::ranges::count(marks, greatest) / 2;
    const auto middle = std::ranges::find_if(marks, [&](uint8_t mark) { return mark == greatest && before-- == 0; });
    worst_ = static_cast<uint32_t>(middle - marks.begin());
    return true;
}

// At the rate of the last few, once there have been many.
size_t SuspectRedo::orbits_needed() const {
    constexpr size_t last_few = most_orbits_beside_doubles;
    if (suspects_.size() <= 2 * last_few) return used_.size();
    const size_t cleared = suspects_.rbegin()[last_few] - suspects_.back();
    return used_.size() + suspects_.back() * last_few / std::max<size_t>(cleared, 1);
}

Point SuspectRedo::point_of(uint32_t index) const {
    const auto [width, height] = patch_.picture;
    const auto column = static_cast<int>(index % width);
    const auto row = static_cast<int>(index / width);
    Vec2 position = patch_.jitter + Vec2{column + 0.5, patch_.first_row + row + 0.5};
    if (patch_.polar.radii != nullptr) {
        Complex<float> direction;
        float radius = 0;
        backend_.copy(&direction, patch_.polar.directions + column, 1);
        backend_.copy(&radius, patch_.polar.radii + row, 1);
        position = {width / 2.0 + direction.x * radius, height / 2.0 - direction.y * radius};
    }
    return point_at(patch_.view, patch_.picture, position);
}

// The nearest within a few dozen samples that has not been tried. A pass that follows another over the same place
// needs the same orbits, but no more tries than that took.
SuspectRedo::OrbitPointer SuspectRedo::known_orbit_near(const Point& point) const {
    const WideDouble spacing = sample_spacing(patch_.view, patch_.picture);
    WideDouble least = spacing * 256.0;
    OrbitPointer nearest;
    if (known_uses_ > 4 * (used_.size() - known_uses_) + kept_further_orbits / 2) return nearest;
    for (const OrbitPointer& orbit : reference_.further_orbits) {
        const WideDouble distance = length(difference(orbit->point, point));
        if (distance > least || orbit->limit < patch_.limit || orbit->spacing > spacing * 16.0 ||
            std::ranges::count(used_, orbit) != 0)
            continue;
        least = distance;
        nearest = orbit;
    }
    return nearest;
}

std::vector<StageCall> SuspectRedo::stages(double seconds) {
    if (!task_) {
        // So many are needed only where rounding itself decides the counts, and then doubles are as good as any type.
        is_direct_ = used_.empty() ? reference_.form.doubles_suffice(patch_)
                                   : used_.size() == most_orbits_beside_doubles &&
                                         resolves_samples(patch_, RealTraits<double>::digits);
        if (is_direct_) return {reference_.form.direct_stage_alone(patch_)};
        if (orbits_needed() > most_further_orbits)
            throw std::length_error(fmt::format("this place needs over {} reference orbits", most_further_orbits));
        const Point point = point_of(worst_);
        if (const OrbitPointer known = known_orbit_near(point)) {
            ++known_uses_;
            return reference_.form.stages(patch_, *used_.emplace_back(known), suspects());
        }
        task_.emplace([this, point](const std::stop_token& stop) {
            control_.stop = stop;
            control_.steps = 0;
            control_.most_steps = available_memory() / bytes_per_orbit_step;
            return reference_.form.orbits_near(point, sample_spacing(patch_.view, patch_.picture), patch_.limit,
                                               NumberType::fp64, control_);
        });
    }
    if (!task_->ended(std::chrono::milliseconds(static_cast<int>(std::ceil(seconds * 1e3))))) return {};
    const OrbitPointer& orbit = used_.emplace_back(std::exchange(task_, std::nullopt)->get());
    cache_newest(reference_.further_orbits, orbit, kept_further_orbits, &UploadedOrbits::steps, kept_further_steps);
    return reference_.form.stages(patch_, *orbit, {marks(), suspects().any, worst_});
}

}  // namespace hadal
