#include "render/io/foreign/step_builder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <complex>
#include <utility>

#include "render/system/error.hpp"

namespace hadal {
namespace {

[[noreturn]] void lack(std::string_view what) { throw InputError(fmt::format("Hadal lacks this formula: {}", what)); }

}  // namespace

void StepBuilder::fold(Fold fold) {
    Fold& last = last_fold();
    if (fold.abs_x || fold.abs_y) {
        if (step_.factor.y != 0) lack("it takes an absolute value after a rotation");
        if (step_.factor.x < 0) {
            step_.factor.x = -step_.factor.x;
            last = {last.abs_x, last.abs_y, !last.negate_x, !last.negate_y};
        }
    }
    last = {last.abs_x || fold.abs_x, last.abs_y || fold.abs_y, (last.negate_x && !fold.abs_x) != fold.negate_x,
            (last.negate_y && !fold.abs_y) != fold.negate_y};
    // Negating one part is conjugation, up to a sign, and conj(a w) = conj(a) conj(w).
    if (fold.negate_x != fold.negate_y && step_.factor.y != 0) step_.factor.y = -step_.factor.y;
}

// Moves the negations that follow the power into the first fold and the factor: conj(w^d) = conj(w)^d.
void StepBuilder::become_pure_power() {
    const Fold after = std::exchange(step_.after, {});
    if (after.abs_x || after.abs_y) lack("it takes an absolute value between two powers");
    if (after.negate_x != after.negate_y) step_.before.negate_y = !step_.before.negate_y;
    if (after.negate_x) scale({-1, 0});
}

void StepBuilder::set_power(int power) {
    if (power < 1 || power > max_power) lack(fmt::format("its power is not from {} to {}", min_power, max_power));
    step_.power = power;
}

void StepBuilder::raise(int power) {
    if (power == 1) return;
    become_pure_power();
    set_power(step_.power * std::clamp(power, 0, max_power + 1));
    const Vec2 base = step_.factor;
    for (int i = 1; i < power; ++i) scale(base);
}

void StepBuilder::scale(Vec2 factor) {
    using Long = std::complex<long double>;
    const Long product = Long(step_.factor.x, step_.factor.y) * Long(factor.x, factor.y);
    // Adding zero turns -0 into 0.
    step_.factor = {static_cast<double>(product.real()) + 0.0, static_cast<double>(product.imag()) + 0.0};
    rounded_ = rounded_ || product != Long(step_.factor.x, step_.factor.y);
}

void StepBuilder::multiply(const StepBuilder& other) {
    StepBuilder second = other;
    second.become_pure_power();
    become_pure_power();
    if (second.step_.before != step_.before) lack("it multiplies two terms that are folded differently");
    set_power(step_.power + second.step_.power);
    scale(second.step_.factor);
    rounded_ = rounded_ || second.rounded_;
}

Step StepBuilder::finish(const View& view) const {
    if (step_.power < min_power) lack(fmt::format("a step's power is below {}", min_power));
    constexpr double deepest = 11;  // log10 of the zoom at which a double's last bit moves the set by about a pixel
    if (rounded_ && log10_of(view.zoom) > deepest) lack("at this depth, a step can have only one constant, at its end");
    return step_;
}

std::vector<Step> shortest_cycle(std::vector<Step> steps) {
    for (size_t period = 1; period <= std::min<size_t>(steps.size(), max_steps); ++period) {
        if (steps.size() % period == 0 &&
            std::equal(steps.begin() + static_cast<ptrdiff_t>(period), steps.end(), steps.begin())) {
            steps.resize(period);
            return steps;
        }
    }
    lack(fmt::format("its cycle has {} steps, and the most is {}", steps.size(), max_steps));
}

}  // namespace hadal
