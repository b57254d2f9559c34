// Skips whole periods of a reference orbit of z^2 + c.
//
// Near a minibrot the orbit comes back close to 0 again and again, and each time follows its own beginning, the
// prefix. The first few such periods are iterated, and show the PeriodMap. The later ones are each one evaluation of
// it.
#pragma once

#include <list>
#include <optional>

#include "render/deep/orbit.hpp"
#include "render/deep/period_map.hpp"
#include "render/deep/steppers/stepper.hpp"

namespace hadal {

class RepeatFinder {
public:
    // It must be told of each point whose exponent is below this.
    static constexpr int near_zero = -16;

    // The orbit's last point.
    struct Return {
        uint64_t steps;
        WideComplex<double> z;
        WideComplex<double> spacing;
        WideComplex<double> slope;  // by Z_1
    };

    struct Repeat {
        std::shared_ptr<const Series> prefix;
        uint32_t steps;
        WideComplex<double> spacing;  // at its end
    };

    // The orbit and the control outlive it.
    RepeatFinder(const Orbit& orbit, WideDouble c_spacing, int bits, const BuildControl& control)
        : orbit_(orbit), c_spacing_(c_spacing), control_(control), z_(bits + 64), w_(bits + 64) {}

    // If a repeat can be skipped from here, it moves the stepper to the end of that. Throws Cancelled.
    std::optional<Repeat> take(const Return& now, Stepper& stepper);

private:
    // A period that is being iterated, to become a node of the map.
    struct Trial {
        Trial(const BigComplex& first_w, uint64_t end_steps, double first_shift);

        BigComplex w;
        uint64_t end;
        double shift;  // as shift_ was at its beginning
    };

    struct Prefix {
        Prefix(const Return& its_end, size_t its_points, const BigComplex& z, WideDouble error)
            : end(its_end), points(its_points), map(z, error) {}

        Return end;
        size_t points;
        PeriodMap map;
        std::optional<Trial> trial;
        std::shared_ptr<const Series> series;  // from when the map first seems good enough
    };

    [[nodiscard]] static WideDouble error_of(uint64_t steps, WideDouble spacing, double shift);
    void end_trial(Prefix& prefix, const Return& now);
    std::optional<Repeat> skip(Prefix& prefix, const Return& now);

    const Orbit& orbit_;
    WideDouble c_spacing_;
    const BuildControl& control_;
    BigComplex z_;
    BigComplex w_;
    std::list<Prefix> prefixes_;  // longest first; each ends nearer to 0 than any point before
    double shift_ = 0;            // by which the repeats' errors may have moved the picture, in samples
};

}  // namespace hadal
