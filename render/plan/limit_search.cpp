#include "render/plan/limit_search.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace hadal {
namespace {

// Shares of the escaping samples: what may be lost, and what is left undecided without a word.
constexpr double negligible_loss = 0.002;
constexpr double negligible_doubt = 0.005;

// The steps that one round of probes may take together, which take about as long by each method.
double probe_steps(const Plan& plan, const Formula& formula) {
    if (is_interpreted(formula)) return 0x1p22;
    return plan.tables == nullptr ? 0x1p28 : (is_quadratic(formula) ? 0x1p25 : 0x1p22);
}
constexpr double least_probes = 8;

// A reference orbit that neither escapes nor settles, as at a cusp or in a Siegel disc, is followed to the first, and a
// little further if samples do escape. One that is chaotic will end sooner or later, and is followed to the second.
constexpr uint64_t longest_neutral_orbit = uint64_t{1} << 22U;
constexpr uint64_t longest_chaotic_orbit = uint64_t{1} << 26U;

// The scale of the counts near a reference orbit, or 0 if there is none to go by.
uint64_t whole_orbit_steps(const Plan& plan) { return plan.orbit_is_cut ? 0 : plan.orbit_steps; }

}  // namespace

Iterations iterations_for(const Formula& formula, Iterations iterations) {
    if (iterations.limit == 0 && formula.typed && formula.typed->reads_limit())
        iterations.limit = least_automatic_limit;
    return iterations;
}

uint64_t blind_limit(const Plan& plan) {
    return std::clamp<uint64_t>(256 * whole_orbit_steps(plan), 1U << 16U, max_iterations / limit_growth);
}

LimitSearch::LimitSearch(Backend& backend, std::shared_ptr<const Field> field, const Plan& plan, bool shows_periods)
    : backend_(&backend),
      field_(std::move(field)),
      shows_periods_(shows_periods),
      census_(census_of(*field_)),
      tail_is_cut_(std::min(census_.late, 3 * census_.undecided) > negligible_tail * census_.escaped),
      still_undecided_(census_.undecided),
      probe_limit_(field_->patch.limit),
      limit_(field_->patch.limit) {
    go_further(plan);
}

LimitSearch::Census LimitSearch::census_of(const Field& field) const {
    const size_t samples = field.patch.size().area();
    constexpr size_t row_samples = size_t{CensusKernel::columns} * CensusKernel::cell_samples;
    const Size size{CensusKernel::columns, static_cast<int>((samples + row_samples - 1) / row_samples)};
    const auto cells = backend_->allocate<CensusOf<uint16_t>>(size.area(), Side::host);
    backend_->fill_host(cells.get(), size.area(), [&](CensusOf<uint16_t>* to) {
        backend_->apply(CensusKernel{field.samples(), samples, field.patch.limit, to}, size);
    });
    Census census;
    for (const auto& cell : std::span(cells.get(), size.area())) {
        census.escaped += cell.escaped;
        census.late += cell.late;
        census.undecided += cell.undecided;
    }
    return census;
}

// The highest limit for a probe.
uint64_t LimitSearch::reach(const Plan& plan) {
    const Patch& patch = field_->patch;
    if (is_interpreted(patch.formula)) return std::min(std::max(16 * patch.limit, blind_limit(plan)), max_iterations);
    // On a GPU a round lasts as long as its longest probe, and only these steps are quick.
    const bool quick_steps = plan.tables == nullptr && is_quadratic(patch.formula);
    const bool is_blank = census_.escaped == 0;
    uint64_t steps = 16 * std::max(patch.limit, plan.seed.longest_escape);
    if (is_blank) {
        const uint64_t least =
            quick_steps ? 1U << 24U : (whole_orbit_steps(plan) != 0 ? 1U << 20U : longest_neutral_orbit);
        steps = std::max({steps, least, blind_limit(plan)});
    } else {
        steps = std::max(steps, 1024 * std::min<uint64_t>(patch.limit, quick_steps ? 4096 : 1024));
    }
    if ((is_blank || plan.orbit_is_cut) && probe_limit_ >= longest_neutral_orbit) {
        // What doubles make of the centre tells whether going on can be of any use.
        if (!center_) {
            center_ =
                patch.formula.julia ? plan.seed : follow_critical_orbits(patch.formula.steps, plain(patch.view.center));
        }
        if (plan.orbit_is_cut)
            steps = center_->is_chaotic ? longest_chaotic_orbit : (is_blank ? 0 : CriticalOrbits::most_steps);
        steps = std::max(steps, limit_growth * center_->longest_escape);
    }
    return std::min(steps, max_iterations);
}

// Enough probes that eight of them stand for a negligible loss, as far as the steps allow.
uint32_t LimitSearch::thinning_for(const Plan& plan) const {
    const auto scale = static_cast<double>(std::max(field_->patch.limit, whole_orbit_steps(plan)));
    const double steps = std::max(probe_steps(plan, field_->patch.formula), 1024 * scale);
    const double affordable = std::max(steps / static_cast<double>(probe_limit_), least_probes);
    const double samples_each = std::min(census_.escaped * negligible_loss / 8, census_.undecided / least_probes);
    return static_cast<uint32_t>(std::max({exponent_of(samples_each), exponent_of(census_.undecided / affordable), 0}));
}

bool LimitSearch::run_slice(double seconds, const MakePlan& make_plan) {
    try {
        return run_probes(seconds, make_plan);
    } catch (const std::length_error&) {  // their reference orbits would be too long for memory, or too many
        probes_.reset();
        give_up();
        return true;
    }
}

bool LimitSearch::run_probes(double seconds, const MakePlan& make_plan) {
    if (!probes_) {
        Patch patch = field_->patch;
        patch.limit = probe_limit_;
        patch.channels = {};
        std::optional<Plan> plan = make_plan(patch);
        if (!plan) return false;
        if (tail_is_cut_) {
            limit_ = std::exchange(probe_limit_, 0);
            return true;
        }
        thinning_ = thinning_for(*plan);
        probes_.emplace(*backend_, std::move(*plan), patch, *field_, thinning_);
    }
    probes_->run_slice(seconds);
    if (probes_->done()) {
        read_probes(*probes_->field(), probes_->plan());
        probes_.reset();
    }
    return true;
}

void LimitSearch::read_probes(const Field& probed, const Plan& plan) {
    const Census after = census_of(probed);
    const double weight = std::exp2(thinning_);  // the samples that a probe stands for
    still_undecided_ = std::min(after.undecided * weight, census_.undecided);
    // Less about a standard deviation, so that one stray probe does not make a whole picture slow.
    const double escapes = after.escaped - census_.escaped;
    const double lost = (escapes - 0.9 * std::sqrt(escapes * (1 - 1 / weight))) * weight;
    const bool inside_matters = (shows_periods_ || census_.escaped == 0) && probe_limit_ <= blind_limit(plan);
    const double found_inside = census_.undecided - still_undecided_ - escapes * weight;
    const auto samples = static_cast<double>(probed.patch.size().area());
    if (lost > negligible_loss * census_.escaped || (inside_matters && found_inside > 0.05 * samples)) {
        limit_ = std::exchange(probe_limit_, 0);
    } else {
        go_further(plan);
    }
}

void LimitSearch::go_further(const Plan& plan) {
    if (still_undecided_ <= negligible_loss / 2 * census_.escaped) {
        probe_limit_ = 0;
    } else if (probe_limit_ * limit_growth > reach(plan)) {
        give_up();
    } else {
        probe_limit_ *= limit_growth;
    }
}

void LimitSearch::give_up() {
    probe_limit_ = 0;
    const auto samples = static_cast<double>(field_->patch.size().area());
    if (still_undecided_ > negligible_doubt * census_.escaped) undecided_ = still_undecided_ / samples;
    if (census_.undecided == samples) limit_ = std::min(limit_, least_automatic_limit);
}

}  // namespace hadal
