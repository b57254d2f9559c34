// Works out the automatic iteration limit and colour range from what a Field's samples did.
#pragma once

#include <optional>

#include <vector>

#include "render/engine/field.hpp"

namespace hadal {

constexpr uint64_t least_automatic_limit = 1024;

class Survey {
public:
    // Looks at a lattice of the Field's samples; pending ones are left out. `orbit_steps` is that of its Plan.
    Survey(Backend& backend, const Field& field, uint64_t orbit_steps);

    // A higher limit if this one cuts off samples that would escape, or else nothing.
    [[nodiscard]] std::optional<uint64_t> raised_limit() const;
    // The limit with which to begin a nearby view.
    [[nodiscard]] uint64_t next_limit() const;
    // Nothing if no sample escaped.
    [[nodiscard]] std::optional<CountRange> range() const;
    [[nodiscard]] bool is_mostly_undecided() const { return 2 * undecided_ > total_; }
    [[nodiscard]] double mean_iterations() const { return mean_iterations_; }

private:
    // These two need an escaped sample.
    [[nodiscard]] double quantile(double share) const;
    [[nodiscard]] double limit_needed() const;

    uint64_t limit_;
    uint64_t blind_limit_;
    mutable std::vector<double> escaped_;  // smooth counts, reordered by quantile()
    std::vector<double> thinned_;          // some of them, sorted: enough for the histogram's marks
    size_t undecided_ = 0;
    size_t total_ = 0;
    double mean_iterations_ = 0;
};

}  // namespace hadal
