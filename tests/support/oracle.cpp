#include "tests/support/oracle.hpp"

#include <fmt/format.h>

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

// The smooth count of a z that has just escaped at step n, from its definition: the potential is the limit of
// ln |z_k| / d^k, taken where k has the phase whose values are highest. So far out c no longer counts.
double smooth_count(const std::vector<Step>& steps, uint64_t n, double modulus) {
    double log_degree = 0;
    for (const Step& step : steps) log_degree += std::log(step.power) / static_cast<double>(steps.size());
    double potential = std::log(modulus);  // ln |z_k| / d^(k - n)
    double unit = 1;                       // 1 / d^(k - n)
    double highest = 0;
    for (uint64_t k = n; k < n + 80; ++k) {
        const Step& step = steps[k % steps.size()];
        potential = (potential * step.power + std::log(length(step.factor)) * unit) / std::exp(log_degree);
        unit /= std::exp(log_degree);
        if (k >= n + 60) highest = std::max(highest, potential);
    }
    return static_cast<double>(n) + 1 - std::log(highest) / log_degree;
}

}  // namespace

Point true_point(const View& view, Size size, double x, double y) {
    const int places = static_cast<int>(std::max(log10_of(view.zoom), 0.0)) + 30;
    BigComplex point(places * 4L);
    set_to_pixel(point, view, size, x, y);
    return {Decimal::rounded(point.x, places), Decimal::rounded(point.y, places)};
}

double true_count(const Scene& scene, Size size, double x, double y) {
    const std::vector<Step>& steps = scene.formula.steps;
    const std::optional<Point>& julia = scene.formula.julia;
    // A Julia set's view may lie on a critical point, where a step raises the offset to its power.
    const int power = julia ? std::ranges::max(steps, {}, &Step::power).power : 1;
    const mpfr_prec_t bits = 128 + mpfr_prec_t{power} * (std::max(scene.view.zoom.exponent, 0) + 16);
    BigComplex z(bits);
    BigComplex c(bits);
    BigComplex base(bits);
    BigFloat scratch(bits);
    set_to_pixel(julia ? z : c, scene.view, size, x, y);
    if (julia) c.set(*julia);

    for (uint64_t n = 0;; ++n) {
        const double modulus = std::hypot(mpfr_get_d(z.x.get(), nearest), mpfr_get_d(z.y.get(), nearest));
        if (modulus > 256) return smooth_count(steps, n, modulus);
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
        const auto at = [&](std::complex<double> way) {
            return true_count(scene, size, column + 0.5 + way.real(), row + 0.5 + way.imag());
        };
        const double truth = at(0);
        if (std::isinf(got) && std::isinf(truth)) continue;
        const double error = std::abs(got - truth);
        const double slope = error <= 0.01 ? 0 : std::hypot(at(nudge) - truth, at({0, nudge}) - truth) / nudge;
        const bool calm = slope < 20 && std::isfinite(error);
        bool right = calm && error <= 0.01 + shift * slope;
        // The count is continuous, and infinite inside, so it takes every value between two that it has.
        // Where it is chaotic, the points that never escape may be as few as one in 2,000.
        const int most_neighbours = std::isinf(got) ? 20'000 : 40;
        for (int k = 1; k <= most_neighbours && !calm && !right; ++k) {
            const double other = at(std::polar(shift * std::sqrt(k * 0.618034 - std::floor(k * 0.618034)), 1.0 * k));
            right = truth < got ? got <= other : other <= got;
        }
        if (right) {
            verdict.escaped += std::isfinite(got) ? 1 : 0;
            verdict.matched += calm ? 1 : 0;
        } else if (!calm && std::isfinite(error)) {
            ++verdict.excused;
        } else {
            verdict.faults += fmt::format("({}, {}) is {}, not {}\n", column, row, got, truth);
        }
    }
    return verdict;
}

}  // namespace hadal::test
