// Decides from evidence whether a Field's iteration limit is high enough.
//
// It is too low if the tail of the counts reaches it. But counts can also fall in two groups far apart, or all lie
// past the limit. So some of the undecided samples, the probes, are then followed to ever higher limits, until so many
// escape that it matters, or nearly all are shown to be inside, or the effort reaches its bound. That bound is in
// steps, never in time, so every run decides alike.
#pragma once

#include <optional>

#include "render/plan/pass.hpp"

namespace hadal {

constexpr uint64_t least_automatic_limit = 1024;
constexpr uint64_t limit_growth = 4;
// The share of the escaping samples that may lie in a limit's top two octaves. No more than that escape past it.
constexpr double negligible_tail = 0.003;

// A formula that reads the limit is another fractal at each, so there is none to search for: it gets the least.
Iterations iterations_for(const Formula& formula, Iterations iterations);

// How far it is worth raising the limit of a whole picture when no sample of it escapes.
uint64_t blind_limit(const Plan& plan);

class LimitSearch {
public:
    // `field` is complete, and was made by `plan`. If the Look shows periods, a higher limit is also worth having where
    // it shows much of the picture to be inside.
    LimitSearch(Backend& backend, std::shared_ptr<const Field> field, const Plan& plan, bool shows_periods);

    // Works for about `seconds`. False if it could not, because `make_plan` gave nothing.
    bool run_slice(double seconds, const MakePlan& make_plan);

    [[nodiscard]] bool done() const { return probe_limit_ == 0; }
    [[nodiscard]] const std::shared_ptr<const Field>& field() const { return field_; }
    // Once done. If it is above the Field's, raise that and search again. It is below only if no limit within reach
    // shows more than black.
    [[nodiscard]] uint64_t limit() const { return limit_; }
    // If the search gave up, the share of the picture that is neither seen to escape nor shown to be inside; or else 0.
    [[nodiscard]] double undecided() const { return undecided_; }

private:
    using Census = CensusOf<double>;

    [[nodiscard]] Census census_of(const Field& field) const;
    [[nodiscard]] uint64_t reach(const Plan& plan);
    [[nodiscard]] uint32_t thinning_for(const Plan& plan) const;
    bool run_probes(double seconds, const MakePlan& make_plan);
    void read_probes(const Field& probed, const Plan& plan);
    void go_further(const Plan& plan);
    void give_up();

    Backend* backend_;
    std::shared_ptr<const Field> field_;
    bool shows_periods_;
    Census census_;
    bool tail_is_cut_;
    double still_undecided_;  // samples, as estimated from the last probes
    uint64_t probe_limit_;    // 0 when done
    uint32_t thinning_ = 0;
    std::optional<Pass> probes_;
    std::optional<CriticalOrbits> center_;  // of the view, in a parameter plane
    uint64_t limit_;
    double undecided_ = 0;
};

}  // namespace hadal
