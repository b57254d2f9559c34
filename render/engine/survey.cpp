#include "render/engine/survey.hpp"

#include <algorithm>
#include <bit>

#include "render/engine/kernels.hpp"

namespace hadal {
namespace {

constexpr Size largest_lattice{120, 68};
constexpr double negligible = 0.003;  // of the escaping samples
constexpr uint64_t growth = 4;

// With no escaping sample to go by, the limit goes to a good many times the reference orbit's length. An orbit
// that is still longer than a high limit may never end, as at a cusp, and is not followed further.
uint64_t blind_limit(uint64_t limit, uint64_t orbit_steps) {
    if (orbit_steps >= 4 * limit && limit >= 1U << 24U) return limit;
    return std::max<uint64_t>(1U << 16U, 256 * orbit_steps);
}

}  // namespace

Survey::Survey(Backend& backend, const Field& field, uint64_t orbit_steps)
    : limit_(field.patch.limit), blind_limit_(blind_limit(field.patch.limit, orbit_steps)) {
    const Size size = field.patch.size();
    const Size lattice{std::min(size.width, largest_lattice.width), std::min(size.height, largest_lattice.height)};
    const Array<Sample> picked = backend.allocate<Sample>(lattice.area(), Side::host);
    backend.fill_host(picked.get(), lattice.area(),
                      [&](Sample* to) { backend.apply({ProbeKernel{field.samples(), size, lattice, to}}, lattice); });

    double iterations = 0;
    escaped_.reserve(lattice.area());
    for (const Sample& sample : std::span(picked.get(), lattice.area())) {
        if (sample.status == Status::pending) continue;
        ++total_;
        iterations += static_cast<double>(sample.count);
        if (sample.status == Status::escaped) escaped_.push_back(static_cast<double>(sample.count) + sample.fraction);
        if (sample.status == Status::limit_reached) ++undecided_;
    }
    for (size_t i = 0; i < escaped_.size(); i += escaped_.size() > 1000 ? 11 : 1) thinned_.push_back(escaped_[i]);
    std::ranges::sort(thinned_);
    mean_iterations_ = iterations / static_cast<double>(std::max<size_t>(total_, 1));
}

double Survey::quantile(double share) const {
    const auto nth = escaped_.begin() + static_cast<ptrdiff_t>(share * static_cast<double>(escaped_.size() - 1));
    std::nth_element(escaped_.begin(), nth, escaped_.end());
    return *nth;
}

// Counts have a long tail, in which about as many samples escape past the limit as in the two octaves below it. Where
// much has not escaped, the tail may be longer than it looks.
double Survey::limit_needed() const {
    const bool much_left = static_cast<double>(total_ - escaped_.size()) > 0.02 * static_cast<double>(total_);
    return std::max(quantile(1 - negligible) * growth, much_left ? quantile(0.5) * 64 : 0);
}

// It goes by the escaped samples alone. Whether one of the others was seen to be inside depends on where the slices
// ended, and the limit must be the same in every run.
std::optional<uint64_t> Survey::raised_limit() const {
    if (limit_ > max_iterations / growth) return std::nullopt;
    const auto escaped = static_cast<double>(escaped_.size());
    if (static_cast<double>(total_) - escaped <= negligible * escaped) return std::nullopt;
    const bool too_low = escaped_.empty() ? limit_ < blind_limit_ : limit_needed() > static_cast<double>(limit_);
    return too_low ? std::optional(limit_ * growth) : std::nullopt;
}

uint64_t Survey::next_limit() const {
    if (const auto raised = raised_limit()) return *raised;
    if (escaped_.empty()) return limit_;
    const double wanted = std::max(limit_needed(), static_cast<double>(least_automatic_limit));
    const uint64_t limit = std::min(std::bit_ceil(static_cast<uint64_t>(wanted)), max_iterations);
    // Going down only by a long way keeps the limit from swinging between neighbouring frames.
    return limit > limit_ || limit * growth < limit_ ? limit : limit_;
}

std::optional<CountRange> Survey::range() const {
    if (escaped_.empty()) return std::nullopt;
    const double start = quantile(0.005);
    const double span = std::max((quantile(0.5) - start) / 1.5, 0.25);
    // Nearly all the samples share one cycle of the gradient, however short their tail.
    const auto octaves_to = [&](double count) { return std::log2(1 + std::max(count - start, 0.0) / span); };
    CountRange range{true, start, span, std::clamp(octaves_to(quantile(0.99)), 1.5, 8.0)};
    for (size_t i = 0; i < range.marks.size(); ++i) {
        const double count = thinned_[(i + 1) * thinned_.size() / histogram_parts];
        range.marks[i] = std::min(std::round(octaves_to(count) / range.octaves * 1000) / 1000, 1.0);
    }
    return range;
}

}  // namespace hadal
