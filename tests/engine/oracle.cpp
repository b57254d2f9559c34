#include "tests/engine/oracle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <complex>
#include <numbers>
#include <random>

namespace hadal::test {
namespace {

constexpr mpfr_rnd_t nearest = MPFR_RNDN;

struct BigComplex {
    BigFloat x;
    BigFloat y;
    explicit BigComplex(mpfr_prec_t bits) : x(bits), y(bits) {}

    void set(const BigComplex& other) {
        mpfr_set(x.get(), other.x.get(), nearest);
        mpfr_set(y.get(), other.y.get(), nearest);
    }
    void set(const Point& point) {
        mpfr_set_str(x.get(), point.re.to_string().c_str(), 10, nearest);
        mpfr_set_str(y.get(), point.im.to_string().c_str(), 10, nearest);
    }
    void add(const BigComplex& other) {
        mpfr_add(x.get(), x.get(), other.x.get(), nearest);
        mpfr_add(y.get(), y.get(), other.y.get(), nearest);
    }
    void multiply(const BigComplex& other, BigFloat& scratch) {
        mpfr_fmms(scratch.get(), x.get(), other.x.get(), y.get(), other.y.get(), nearest);
        mpfr_fmma(y.get(), x.get(), other.y.get(), y.get(), other.x.get(), nearest);
        mpfr_swap(x.get(), scratch.get());
    }
    void fold(Fold how) {
        if (how.abs_x) mpfr_abs(x.get(), x.get(), nearest);
        if (how.abs_y) mpfr_abs(y.get(), y.get(), nearest);
        if (how.negate_x) mpfr_neg(x.get(), x.get(), nearest);
        if (how.negate_y) mpfr_neg(y.get(), y.get(), nearest);
    }
};

void set_to_pixel(BigComplex& point, const View& view, Size size, double x, double y) {
    const auto turn = [](double degrees) { return std::polar(1.0, degrees * std::numbers::pi / 180); };
    std::complex<double> offset(x - size.width / 2.0, (size.height / 2.0 - y) * (view.mirror ? -1 : 1));
    offset *= turn(-view.stretch.angle);
    offset = {offset.real() * view.stretch.factor, offset.imag() / view.stretch.factor};
    offset *= turn(view.stretch.angle) * turn(view.rotation) * (4.0 / size.height / view.zoom.mantissa);
    BigComplex step(64);
    mpfr_set_d(step.x.get(), offset.real(), nearest);
    mpfr_set_d(step.y.get(), offset.imag(), nearest);
    mpfr_div_2si(step.x.get(), step.x.get(), view.zoom.exponent, nearest);
    mpfr_div_2si(step.y.get(), step.y.get(), view.zoom.exponent, nearest);
    point.set(view.center);
    point.add(step);
}

}  // namespace

double true_count(const Scene& scene, Size size, double x, double y) {
    const auto& [steps, julia] = scene.formula;
    // A Julia set's view may lie on a critical point, where a step raises the offset to its power.
    const int power = julia ? std::ranges::max(steps, {}, &Step::power).power : 1;
    const mpfr_prec_t bits = 128 + mpfr_prec_t{power} * (std::max(scene.view.zoom.exponent, 0) + 16);
    BigComplex z(bits);
    BigComplex c(bits);
    BigComplex base(bits);
    BigFloat scratch(bits);
    set_to_pixel(julia ? z : c, scene.view, size, x, y);
    if (julia) c.set(*julia);
    double product = 1;
    for (const Step& step : steps) product *= step.power;
    const double log_degree = std::log(product) / static_cast<double>(steps.size());

    for (uint64_t n = 0;; ++n) {
        const double modulus = std::hypot(mpfr_get_d(z.x.get(), nearest), mpfr_get_d(z.y.get(), nearest));
        if (modulus > 256) return static_cast<double>(n) + 1 - std::log(std::log(modulus)) / log_degree;
        if (n == scene.iterations.limit) return INFINITY;
        const Step& step = steps[n % steps.size()];
        z.fold(step.before);
        base.set(z);
        for (int i = 1; i < step.power; ++i) z.multiply(base, scratch);
        z.fold(step.after);
        if (step.factor.x != 1 || step.factor.y != 0) {
            mpfr_set_d(base.x.get(), step.factor.x, nearest);
            mpfr_set_d(base.y.get(), step.factor.y, nearest);
            z.multiply(base, scratch);
        }
        z.add(c);
    }
}

Verdict judge(const Scene& scene, Size size, const std::vector<double>& counts, int pixels, double shift) {
    constexpr double nudge = 1e-5;  // pixels
    std::mt19937 random(7);
    Verdict verdict;
    for (int i = 0; i < pixels; ++i) {
        const auto column = static_cast<int>(random() % size.width);
        const auto row = static_cast<int>(random() % size.height);
        const double got = counts[static_cast<size_t>(row) * size.width + column];
        const auto at = [&](double dx, double dy) {
            return true_count(scene, size, column + 0.5 + dx, row + 0.5 + dy);
        };
        const double truth = at(0, 0);
        if (got != truth && !(std::abs(got - truth) <= 0.01)) {
            const double slope = std::hypot(at(nudge, 0) - truth, at(0, nudge) - truth) / nudge;
            const bool on_the_edge =
                std::isinf(truth) && std::min({at(shift, 0), at(-shift, 0), at(0, shift), at(0, -shift)}) < truth;
            if (on_the_edge || (std::isfinite(truth) && !(slope < 20))) continue;
            if (!(std::abs(got - truth) <= 0.01 + shift * slope)) {
                verdict.faults += fmt::format("({}, {}) is {}, not {}\n", column, row, got, truth);
            }
        }
        ++verdict.checked;
        verdict.escaped += std::isfinite(truth) ? 1 : 0;
    }
    return verdict;
}

}  // namespace hadal::test
