#include "render/deep/repeat_finder.hpp"

#include <algorithm>

#include "render/deep/segment_tree.hpp"

namespace hadal {
namespace {

// A repeat differs from its prefix by a share of at most 2^this, far below the error of a jump.
constexpr int closeness_log2 = -32;
constexpr int most_nodes = 32;
// Each node of a map costs an evaluation about as much as this many steps.
constexpr uint64_t steps_a_node = 128;
static_assert(steps_a_node > longest_leaf);
// In samples, for one repeat and for all.
constexpr double most_shift = 0x1p-28;
constexpr double most_total_shift = 0x1p-16;
constexpr uint64_t most_steps = uint64_t{3} << 30U;  // with those that have points, they fit 32 bits

}  // namespace

RepeatFinder::Trial::Trial(const BigComplex& first_w, uint64_t end_steps, double first_shift)
    : w(first_w.precision()), end(end_steps), shift(first_shift) {
    w.assign(first_w);
}

WideDouble RepeatFinder::error_of(uint64_t steps, WideDouble spacing, double shift) {
    return spacing * (std::ldexp(std::sqrt(static_cast<double>(steps)), -orbit_spare_bits) + shift);
}

void RepeatFinder::end_trial(Prefix& prefix, const Return& now) {
    if (!prefix.trial || prefix.trial->end > now.steps) return;
    if (prefix.trial->end == now.steps) {
        const WideDouble spacing = std::max(modulus(now.spacing), modulus(prefix.end.spacing));
        prefix.map.add(prefix.trial->w, z_, error_of(prefix.end.steps, spacing, shift_ - prefix.trial->shift));
    }
    prefix.trial.reset();
}

std::optional<RepeatFinder::Repeat> RepeatFinder::skip(Prefix& prefix, const Return& now) {
    const WideComplex<double> w = (now.z * now.z).normalized();
    const WideDouble gain = modulus(prefix.end.slope);
    const WideComplex<double> spacing =
        (prefix.end.slope * now.z * now.spacing * WideDouble(2) + prefix.end.spacing).normalized();
    const WideDouble scale = std::max(modulus(spacing), modulus(prefix.end.spacing));
    const auto truncation = [&](WideDouble inverse_radius) {
        return (gain * prefix.map.remainder(inverse_radius) * 2.0 / scale).plain();
    };
    prefix.map.aim_at(w_);
    // The inverse radius is at least about the gain, which spares most prefixes their Series.
    if (truncation(gain) > most_shift) return std::nullopt;
    if (!prefix.series) {
        const SegmentTree tree = quadratic_tree(orbit_, prefix.points, control_);
        prefix.series = std::make_shared<const Series>(series_of(tree, orbit_, control_).back());
    }
    const Series& series = *prefix.series;
    const WideDouble radius = WideDouble(1, closeness_log2) / series.inverse_radius;
    // A sample that is too far out to jump a repeat rebases, which must then lose nothing.
    const WideDouble least_far_offset = scaled(gain * modulus(series.beta), series.max_c_exponent());
    if (radius < modulus(w) || scaled(modulus(series.beta), -44) < series.c_error * modulus(w) ||
        least_far_offset < modulus(now.z))
        return std::nullopt;

    prefix.map.keep_within(scaled(radius, 24));
    PeriodMap::Errors errors = prefix.map.errors();
    while ((errors.noise / scale).plain() > most_shift && truncation(series.inverse_radius) < most_shift &&
           prefix.map.drop_noisiest())
        errors = prefix.map.errors();
    const double shift = truncation(series.inverse_radius) + (errors.noise / scale).plain();
    if (!(shift <= most_shift) || shift_ + shift > most_total_shift) return std::nullopt;
    shift_ += shift;
    prefix.map.evaluate(std::max((errors.magnitude / scale).exponent, 0) + orbit_spare_bits + 12, z_);
    return Repeat{prefix.series, static_cast<uint32_t>(prefix.end.steps), spacing};
}

std::optional<RepeatFinder::Repeat> RepeatFinder::take(const Return& now, Stepper& stepper) {
    const bool is_nearest = prefixes_.empty() || now.z.exponent < prefixes_.front().end.z.exponent;
    const bool begins_prefix = is_nearest && now.steps >= 2 * steps_a_node;
    // Each node gains as many bits as the repeat is close, until the error is below the spacing.
    const auto suits = [&](const Prefix& prefix) {
        const int gained = -(2 * now.z.exponent + prefix.end.slope.exponent);
        if (gained < -closeness_log2 || now.steps + prefix.end.steps > most_steps) return false;
        const int nodes = (now.z.exponent - now.spacing.exponent + orbit_spare_bits) / gained + 1;
        return nodes <= most_nodes && prefix.end.steps >= steps_a_node * nodes;
    };
    const auto is_concerned = [&](const Prefix& prefix) { return prefix.trial || suits(prefix); };
    if (!begins_prefix && std::ranges::none_of(prefixes_, is_concerned)) return std::nullopt;

    stepper.get(z_);
    for (Prefix& prefix : prefixes_) end_trial(prefix, now);
    if (begins_prefix)
        prefixes_.emplace_front(now, orbit_.last(), z_, error_of(now.steps, modulus(now.spacing), shift_));
    w_.assign(z_);
    w_.square();
    for (Prefix& prefix : prefixes_) {
        if (!suits(prefix)) continue;
        if (std::optional<Repeat> repeat = skip(prefix, now)) {
            stepper.set(z_);
            return repeat;
        }
        if (!prefix.trial && prefix.map.size() <= most_nodes)
            prefix.trial.emplace(w_, now.steps + prefix.end.steps, shift_);
    }
    return std::nullopt;
}

}  // namespace hadal
