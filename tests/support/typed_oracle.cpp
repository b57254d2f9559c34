#include "tests/support/typed_oracle.hpp"

#include <fmt/format.h>
#include <mpc.h>

#include <algorithm>
#include <complex>
#include <deque>
#include <numbers>
#include <numeric>
#include <random>

#include "tests/support/oracle.hpp"

namespace hadal::test {

class MpcNumber {
public:
    explicit MpcNumber(mpfr_prec_t bits) {
        mpc_init2(get(), bits);
        mpc_set_ui(get(), 0, MPC_RNDNN);
    }
    MpcNumber(const MpcNumber&) = delete;
    MpcNumber(MpcNumber&&) = delete;
    MpcNumber& operator=(const MpcNumber&) = delete;
    MpcNumber& operator=(MpcNumber&&) = delete;
    ~MpcNumber() { mpc_clear(get()); }

    mpc_ptr get() { return &number_; }

private:
    __mpc_struct number_{};
};

namespace {

void set_decimals(mpc_ptr to, const Decimal& re, const Decimal& im) {
    mpfr_set_str(mpc_realref(to), re.to_scientific().c_str(), 10, MPFR_RNDN);
    mpfr_set_str(mpc_imagref(to), im.to_scientific().c_str(), 10, MPFR_RNDN);
}

std::complex<double> in_doubles(mpc_srcptr a) {
    return {mpfr_get_d(mpc_realref(a), MPFR_RNDN), mpfr_get_d(mpc_imagref(a), MPFR_RNDN)};
}

// Whether it is a number with parts under 2^exponent.
bool is_under(mpc_srcptr a, mpfr_exp_t exponent) {
    return std::ranges::all_of(std::array{mpc_realref(a), mpc_imagref(a)}, [&](mpfr_srcptr part) {
        return mpfr_zero_p(part) || (mpfr_regular_p(part) && mpfr_get_exp(part) <= exponent);
    });
}

// 0 has no sign, so the negative real axis belongs to the upper side. MPC is slow with parts that are far from 1 in
// size.
void tidy(mpc_ptr a) {
    for (mpfr_ptr part : {mpc_realref(a), mpc_imagref(a)}) {
        if (mpfr_zero_p(part) || (mpfr_regular_p(part) && mpfr_get_exp(part) < -8 * mpfr_get_prec(part)))
            mpfr_set_zero(part, 1);
        if (mpfr_regular_p(part) && mpfr_get_exp(part) > 8192) mpfr_set_inf(part, mpfr_sgn(part));
    }
}

void apply_to_one(Op op, mpc_ptr to, mpc_srcptr a) {
    mpfr_ptr x = mpc_realref(to);
    mpfr_ptr y = mpc_imagref(to);
    mpfr_set_zero(y, 1);
    switch (op) {
        case Op::negate: mpc_neg(to, a, MPC_RNDNN); break;
        case Op::square: mpc_sqr(to, a, MPC_RNDNN); break;
        case Op::sqrt: mpc_sqrt(to, a, MPC_RNDNN); break;
        case Op::exp: mpc_exp(to, a, MPC_RNDNN); break;
        case Op::log: mpc_log(to, a, MPC_RNDNN); break;
        case Op::sin: mpc_sin(to, a, MPC_RNDNN); break;
        case Op::cos: mpc_cos(to, a, MPC_RNDNN); break;
        case Op::conj: mpc_conj(to, a, MPC_RNDNN); break;
        case Op::re: mpc_real(x, a, MPFR_RNDN); break;
        case Op::im: mpc_imag(x, a, MPFR_RNDN); break;
        case Op::norm: mpc_norm(x, a, MPFR_RNDN); break;
        case Op::modulus: mpc_abs(x, a, MPFR_RNDN); break;
        case Op::flip: mpc_set_fr_fr(to, mpc_imagref(a), mpc_realref(a), MPC_RNDNN); break;
        case Op::fold:
            mpfr_abs(x, mpc_realref(a), MPFR_RNDN);
            mpfr_abs(y, mpc_imagref(a), MPFR_RNDN);
            break;
        case Op::floor:
            mpfr_floor(x, mpc_realref(a));
            mpfr_floor(y, mpc_imagref(a));
            break;
        default: throw std::logic_error("no front end makes this operation");
    }
}

void apply_to_two(Op op, mpc_ptr to, mpc_srcptr a, mpc_srcptr b) {
    switch (op) {
        case Op::add: mpc_add(to, a, b, MPC_RNDNN); break;
        case Op::subtract: mpc_sub(to, a, b, MPC_RNDNN); break;
        case Op::multiply: mpc_mul(to, a, b, MPC_RNDNN); break;
        case Op::divide: mpc_div(to, a, b, MPC_RNDNN); break;
        case Op::less: mpc_set_si(to, mpfr_less_p(mpc_realref(a), mpc_realref(b)), MPC_RNDNN); break;
        case Op::less_equal: mpc_set_si(to, mpfr_lessequal_p(mpc_realref(a), mpc_realref(b)), MPC_RNDNN); break;
        case Op::power:
            mpc_set_ui(to, 0, MPC_RNDNN);
            if (mpc_cmp(a, to) == 0) break;
            mpc_log(to, a, MPC_RNDNN);
            mpc_mul(to, to, b, MPC_RNDNN);
            mpc_exp(to, to, MPC_RNDNN);
            break;
        default: throw std::logic_error("no front end makes this operation");
    }
}

}  // namespace

class TypedOracle::Orbit {
public:
    // Slopes by finite differences lose half the bits.
    Orbit(Formula formula, uint64_t limit, mpfr_prec_t bits)
        : formula_(std::move(formula)), limit_(limit), bits_(seeks_start() ? 2 * bits : bits) {
        for (const auto& [op, operands] : graph_.nodes()) {
            values_.emplace_back(bits_);
            varies_.push_back(op == Op::variable || op == Op::c ||
                              std::any_of(operands.begin(), operands.begin() + operand_count(op),
                                          [&](NodeId operand) { return varies_[operand]; }));
        }
        for (size_t i = 0; i < graph_.variables.size(); ++i) variables_.emplace_back(bits_);
    }

    void begin(const Point& point) {
        const Point& c = formula_.julia ? *formula_.julia : point;
        set_decimals(c_.get(), c.re, c.im);
        for (MpcNumber& variable : variables_) mpc_set_ui(variable.get(), 0, MPC_RNDNN);
        ++turn_;
        if (formula_.julia) {
            set_decimals(z(), point.re, point.im);
        } else if (seeks_start()) {
            go_to_critical_point();
        } else {
            mpc_set(z(), value(*graph_.variables.front().start), MPC_RNDNN);
        }
        start_others();
        overflowed = false;
    }

    // False if the orbit ends. Overflow ends it, but for a finite leap from near 0, which is a pass by a pole.
    bool step() {
        const bool may_leap = std::abs(in_doubles(z())) < 8;
        ++turn_;
        const bool goes_on = is_true(value(graph_.goes_on));
        for (const Variable& variable : graph_.variables) value(variable.next);
        for (size_t i = 0; i < variables_.size(); ++i)
            mpc_set(variables_[i].get(), value(graph_.variables[i].next), MPC_RNDNN);
        return goes_on && is_under(z(), may_leap ? mpfr_get_emax() : double_exponents);
    }

    mpc_ptr z() { return variables_.front().get(); }

    bool overflowed = false;

private:
    static constexpr mpfr_exp_t double_exponents = 1024;

    [[nodiscard]] bool seeks_start() const { return !formula_.julia && !graph_.variables.front().start; }
    static bool is_true(mpc_srcptr a) { return !mpfr_zero_p(mpc_realref(a)); }

    void start_others() {
        ++turn_;
        for (size_t i = 1; i < variables_.size(); ++i) {
            if (const auto start = graph_.variables[i].start) mpc_set(variables_[i].get(), value(*start), MPC_RNDNN);
        }
    }

    // Only what is read is computed, once a turn.
    mpc_srcptr value(NodeId id) {  // NOLINT(misc-no-recursion)
        mpc_ptr to = values_[id].get();
        if (turns_[id] == turn_ || (turns_[id] != 0 && !varies_[id])) return to;
        turns_[id] = turn_;
        const auto [op, operands] = graph_.nodes()[id];
        const auto [a, b, c] = operands;
        switch (operand_count(op)) {
            case 0: set_leaf(to, op, a); break;
            case 1: apply_to_one(op, to, value(a)); break;
            case 2: apply_to_two(op, to, value(a), value(b)); break;
            default: mpc_set(to, value(is_true(value(a)) ? b : c), MPC_RNDNN);
        }
        tidy(to);
        overflowed |= op != Op::norm && !is_under(to, double_exponents);  // an infinite norm still compares rightly
        return to;
    }

    void set_leaf(mpc_ptr to, Op op, NodeId index) {
        if (op == Op::constant || op == Op::parameter) {
            const auto& [re, im] =
                op == Op::constant ? graph_.constants()[index] : formula_.typed->parameters()[index].value;
            set_decimals(to, re, im);
        } else if (op == Op::pi) {
            mpfr_const_pi(mpc_realref(to), MPFR_RNDN);
        } else if (op == Op::view) {
            if (static_cast<ViewInput>(index) != ViewInput::limit) throw std::logic_error("it reads the screen");
            mpc_set_ui(to, limit_, MPC_RNDNN);
        } else {
            mpc_set(to, op == Op::c ? c_.get() : variables_[index].get(), MPC_RNDNN);
        }
    }

    // Leaves the step's slope at z in slope_, and the slope's own in bend_.
    void differentiate() {
        const long shift = bits_ / 4;
        MpcNumber middle(bits_);
        mpc_set(middle.get(), z(), MPC_RNDNN);
        mpc_set_ui(slope_.get(), 0, MPC_RNDNN);
        mpc_set_ui(bend_.get(), 0, MPC_RNDNN);
        for (const int side : {-1, 0, 1}) {
            mpc_set_si(z(), side, MPC_RNDNN);
            mpc_div_2si(z(), z(), shift, MPC_RNDNN);
            mpc_add(z(), z(), middle.get(), MPC_RNDNN);
            ++turn_;
            mpc_srcptr next = value(graph_.variables.front().next);
            for (const auto& [sum, weight] : {std::pair{&slope_, side}, {&bend_, side == 0 ? -2 : 1}}) {
                mpc_mul_si(z(), next, weight, MPC_RNDNN);
                mpc_add(sum->get(), sum->get(), z(), MPC_RNDNN);
            }
        }
        mpc_mul_2si(slope_.get(), slope_.get(), shift - 1, MPC_RNDNN);
        mpc_mul_2si(bend_.get(), bend_.get(), 2 * shift, MPC_RNDNN);
        mpc_set(z(), middle.get(), MPC_RNDNN);
    }

    // Newton's method on the slope, until a move is under 2^exponent.
    bool settle(mpfr_exp_t exponent) {
        for (int n = 0; n < 40 && is_under(z(), 8); ++n) {
            differentiate();
            mpc_div(slope_.get(), slope_.get(), bend_.get(), MPC_RNDNN);
            mpc_sub(z(), z(), slope_.get(), MPC_RNDNN);
            if (is_under(slope_.get(), exponent)) return true;
        }
        return false;
    }

    // 0 if that is one, or else the nearest to 0, and of equals the one furthest right.
    std::complex<double> nearest_critical_point() {
        differentiate();
        if (is_under(slope_.get(), -20)) return 0;
        std::optional<std::complex<double>> best;
        const auto rank = [](std::complex<double> at) { return std::abs(at) - 1e-5 * at.real() - 1e-10 * at.imag(); };
        for (int n = 1; n <= 24; ++n) {
            const std::complex<double> seed = std::polar(n / 8.0, 2.4 * n);  // a sunflower's spiral
            mpc_set_d_d(z(), seed.real(), seed.imag(), MPC_RNDNN);
            if (settle(-40) && (!best || rank(in_doubles(z())) < rank(*best))) best = in_doubles(z());
        }
        return best.value_or(0);
    }

    // The points of a deep picture are close enough to share the search.
    void go_to_critical_point() {
        if (!rough_start_) rough_start_ = nearest_critical_point();
        mpc_set_d_d(z(), rough_start_->real(), rough_start_->imag(), MPC_RNDNN);
        if (*rough_start_ != 0.0) settle(-bits_ / 3);
    }

    Formula formula_;
    const Graph& graph_ = formula_.typed->graph();
    uint64_t limit_;
    mpfr_prec_t bits_;
    MpcNumber c_{bits_};
    MpcNumber slope_{bits_};
    MpcNumber bend_{bits_};
    std::deque<MpcNumber> variables_;
    std::deque<MpcNumber> values_;
    std::vector<bool> varies_;
    std::vector<uint64_t> turns_ = std::vector<uint64_t>(graph_.nodes().size());  // in which each was computed
    uint64_t turn_ = 0;
    std::optional<std::complex<double>> rough_start_;
};

TypedOracle::TypedOracle(const Formula& formula, uint64_t limit, int places)
    : orbit_(std::make_unique<Orbit>(formula, limit, places * 10 / 3 + 100)), limit_(limit), places_(places) {}

TypedOracle::~TypedOracle() = default;

double TypedOracle::count_at(const Point& point) {
    orbit_->begin(point);
    for (uint64_t count = 1; count <= limit_; ++count) {
        if (!orbit_->step()) return static_cast<double>(count);
        if (orbit_->overflowed) return NAN;
    }
    return INFINITY;
}

std::vector<WideComplex<double>> TypedOracle::orbit_at(const Point& point) {
    const auto wide = [](mpfr_srcptr part) {
        mpfr_exp_t exponent = 0;
        const double mantissa = mpfr_get_d_2exp(&exponent, part, MPFR_RNDN);
        return WideDouble(mantissa, static_cast<int>(exponent));
    };
    const auto z = [&] { return joined<double>({wide(mpc_realref(orbit_->z())), wide(mpc_imagref(orbit_->z()))}); };
    orbit_->begin(point);
    std::vector orbit{z()};
    for (bool goes_on = true; goes_on && orbit.size() <= limit_; orbit.push_back(z())) goes_on = orbit_->step();
    return orbit;
}

Point TypedOracle::z_after(const Point& point, int steps) {
    orbit_->begin(point);
    for (int n = 0; n < steps; ++n) orbit_->step();
    if (orbit_->overflowed) throw std::range_error("the orbit overflows");
    const auto decimal = [&](mpfr_srcptr part) {
        BigFloat copy(mpfr_get_prec(part));
        mpfr_set(copy.get(), part, MPFR_RNDN);
        return Decimal::rounded(copy, places_ + 25);
    };
    return {decimal(mpc_realref(orbit_->z())), decimal(mpc_imagref(orbit_->z()))};
}

TypedVerdict judge_typed(const Scene& scene, Size size, const std::vector<double>& counts, int pixels, int slack) {
    // A pass by a critical point squares the spacing, and so calls for twice the digits.
    const int places = static_cast<int>(std::max(log10_of(scene.view.zoom), 0.0)) + 3;
    TypedOracle quick(scene.formula, scene.iterations.limit, places);
    TypedOracle sure(scene.formula, scene.iterations.limit, 3 * places);
    TypedOracle surest(scene.formula, scene.iterations.limit, 8 * places + 100);
    std::vector<int> order(counts.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(7));  // NOLINT(cert-msc*)
    order.resize(std::min<size_t>(order.size(), pixels));

    TypedVerdict verdict;
    for (const int pixel : order) {
        const int column = pixel % size.width;
        const int row = pixel / size.width;
        const auto count_by = [&](TypedOracle& oracle, std::complex<double> aside) {
            return oracle.count_at(true_point(scene.view, size, column + 0.5 + aside.real(), row + 0.5 + aside.imag()));
        };
        const double rough = count_by(quick, 0);
        const double count = rough == counts[pixel] ? rough : count_by(sure, 0);
        if (count == counts[pixel] || std::abs(count - counts[pixel]) <= slack) {
            ++verdict.right;
            verdict.counts.insert(count);
            continue;
        }
        // A test such as z == prev is met only by rounding, and so later with more digits.
        bool steady = count_by(surest, 0) == count;
        for (int n = 0; n < 12 && steady; ++n)
            steady = count_by(sure, std::polar(n < 8 ? 0.06 : 0.01, n * 0.75 * std::numbers::pi)) == count;
        if (steady) verdict.faults += fmt::format("({}, {}) is {}, not {}; ", column, row, counts[pixel], count);
        verdict.unsteady += steady ? 0 : 1;
    }
    return verdict;
}

}  // namespace hadal::test
