// Random typed formulas against MPC. Each is made as text together with its meaning, so no graph is trusted.
#include <fmt/format.h>
#include <mpc.h>

#include <complex>
#include <functional>
#include <utility>

#include "render/formula/functions.hpp"
#include "render/formula/typed_formula.hpp"
#include "tests/support/backend_fixture.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(RandomTyped);

// An MPC number that never changes.
class Mpc {
public:
    Mpc() : Mpc([](mpc_ptr to) { mpc_set_ui(to, 0, MPC_RNDNN); }) {}
    explicit Mpc(const std::function<void(mpc_ptr)>& set) : value_(std::make_shared<Owner>()) { set(value_->number); }

    [[nodiscard]] mpc_srcptr get() const { return value_->number; }
    [[nodiscard]] std::complex<double> plain() const {
        return {mpfr_get_d(mpc_realref(get()), MPFR_RNDN), mpfr_get_d(mpc_imagref(get()), MPFR_RNDN)};
    }

private:
    struct Owner {
        Owner() { mpc_init2(number, 96); }
        Owner(const Owner&) = delete;
        Owner& operator=(const Owner&) = delete;
        ~Owner() { mpc_clear(number); }
        mpc_t number;
    };
    std::shared_ptr<Owner> value_;
};

using MpcFunction = std::function<void(mpc_ptr, mpc_srcptr)>;
using MpcOperator = int (*)(mpc_ptr, mpc_srcptr, mpc_srcptr, mpc_rnd_t);

MpcFunction mpc_function(int (*function)(mpc_ptr, mpc_srcptr, mpc_rnd_t), bool reciprocal = false) {
    return [=](mpc_ptr to, mpc_srcptr a) {
        function(to, a, MPC_RNDNN);
        if (reciprocal) mpc_ui_div(to, 1, to, MPC_RNDNN);
    };
}

MpcFunction mpc_real_function(int (*function)(mpfr_ptr, mpc_srcptr, mpfr_rnd_t)) {
    return [=](mpc_ptr to, mpc_srcptr a) {
        function(mpc_realref(to), a, MPFR_RNDN);
        mpfr_set_zero(mpc_imagref(to), 1);
    };
}

MpcFunction mpc_by_parts(int (*function)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t)) {
    return [=](mpc_ptr to, mpc_srcptr a) {
        function(mpc_realref(to), mpc_realref(a), MPFR_RNDN);
        function(mpc_imagref(to), mpc_imagref(a), MPFR_RNDN);
    };
}

std::map<std::string_view, MpcFunction> mpc_functions() {
    const auto flip = [](mpc_ptr to, mpc_srcptr a) { mpc_set_fr_fr(to, mpc_imagref(a), mpc_realref(a), MPC_RNDNN); };
    return {{"sqrt", mpc_function(mpc_sqrt)},
            {"exp", mpc_function(mpc_exp)},
            {"log", mpc_function(mpc_log)},
            {"sin", mpc_function(mpc_sin)},
            {"cos", mpc_function(mpc_cos)},
            {"tan", mpc_function(mpc_tan)},
            {"cot", mpc_function(mpc_tan, true)},
            {"sinh", mpc_function(mpc_sinh)},
            {"cosh", mpc_function(mpc_cosh)},
            {"tanh", mpc_function(mpc_tanh)},
            {"coth", mpc_function(mpc_tanh, true)},
            {"asin", mpc_function(mpc_asin)},
            {"acos", mpc_function(mpc_acos)},
            {"atan", mpc_function(mpc_atan)},
            {"asinh", mpc_function(mpc_asinh)},
            {"acosh", mpc_function(mpc_acosh)},
            {"atanh", mpc_function(mpc_atanh)},
            {"conj", mpc_function(mpc_conj)},
            {"re", mpc_real_function(mpc_real)},
            {"im", mpc_real_function(mpc_imag)},
            {"arg", mpc_real_function(mpc_arg)},
            {"norm", mpc_real_function(mpc_norm)},
            {"modulus", mpc_real_function(mpc_abs)},
            {"fold", mpc_by_parts(mpfr_abs)},
            {"flip", flip},
            {"floor", mpc_by_parts(mpfr_rint_floor)},
            {"ceil", mpc_by_parts(mpfr_rint_ceil)},
            {"round", mpc_by_parts(mpfr_rint_round)},
            {"trunc", mpc_by_parts(mpfr_rint_trunc)}};
}

struct MpcOrbit {
    Mpc c;
    Mpc z{};
    Mpc prev{};
};

struct MpcExpression {
    std::string text;
    std::function<Mpc(const MpcOrbit&)> at;
};

// Thrown for a value whose exponential a double may not hold.
struct PastDoubles {};

// Every term has a random complex factor, so that no value lies exactly on a branch cut.
class FormulaDice {
public:
    MpcExpression constant(double most) {
        const double re = dice_.real(-most, most);
        const double im = dice_.real(-most, most);
        const std::string parts = fmt::format("({:.5f} {:.5f})", re, im);
        Mpc value([&](mpc_ptr to) { mpc_set_str(to, parts.c_str(), 10, MPC_RNDNN); });
        return {fmt::format("({:.5f}{:+.5f}i)", re, im), [=](const MpcOrbit&) { return value; }};
    }

    MpcExpression term(const char* name, Mpc MpcOrbit::* variable) {
        return joined(constant(1), "", mpc_mul, {name, [=](const MpcOrbit& orbit) { return orbit.*variable; }});
    }

    MpcExpression call(std::string_view name, const MpcExpression& a) {
        return {fmt::format("{}({})", name, a.text), [a, function = functions_.at(name)](const MpcOrbit& orbit) {
                    const Mpc value = moderate(a.at(orbit));
                    return Mpc([&](mpc_ptr to) { function(to, value.get()); });
                }};
    }

    MpcExpression any(int depth) {
        const int choice = dice_.whole(0, depth == 0 ? 2 : 8);
        if (choice < 2) return term("z", &MpcOrbit::z);
        if (choice == 2) return plus(term("prev", &MpcOrbit::prev), constant(1));
        const MpcExpression a = any(depth - 1);
        if (choice == 3) return joined(a, "^", mpc_pow, constant(2));
        if (choice == 4) return whole_power(a, dice_.whole(-3, 5));
        const MpcExpression b = any(depth - 1);
        if (choice == 5) return joined(a, " - ", mpc_sub, b);
        if (choice == 6) return joined(a, "*", mpc_mul, b);
        if (choice == 7) return joined(a, "/", mpc_div, plus(b, constant(1)));
        return plus(call(functions()[dice_.whole(0, static_cast<int>(functions().size()) - 1)].name, a), b);
    }

    // A quadratic map, for counts of every size, and the function.
    MpcExpression step_with(std::string_view name) {
        const MpcExpression square = whole_power(term("z", &MpcOrbit::z), 2);
        const MpcExpression value = call(name, any(2));
        const MpcExpression scaled = joined(constant(0.7), "", mpc_mul, value);
        return plus(plus(square, scaled), term("c", &MpcOrbit::c));
    }

    static MpcExpression plus(const MpcExpression& a, const MpcExpression& b) { return joined(a, " + ", mpc_add, b); }

private:
    static Mpc moderate(const Mpc& value) {
        if (!(std::abs(value.plain()) < 200)) throw PastDoubles();
        return value;
    }

    static MpcExpression whole_power(const MpcExpression& a, int power) {
        return {fmt::format("({}^{})", a.text, power), [=](const MpcOrbit& orbit) {
                    const Mpc base = a.at(orbit);
                    return Mpc([&](mpc_ptr to) { mpc_pow_si(to, base.get(), power, MPC_RNDNN); });
                }};
    }

    static MpcExpression joined(const MpcExpression& a, const char* sign, MpcOperator apply, const MpcExpression& b) {
        return {fmt::format("({}{}{})", a.text, sign, b.text), [=](const MpcOrbit& orbit) {
                    const Mpc left = a.at(orbit);
                    const Mpc right = b.at(orbit);
                    return Mpc([&](mpc_ptr to) { apply(to, left.get(), right.get(), MPC_RNDNN); });
                }};
    }

    Dice dice_;
    std::map<std::string_view, MpcFunction> functions_ = mpc_functions();
};

struct RandomFormula {
    static constexpr int limit = 12;
    MpcExpression start;
    MpcExpression side;
    MpcExpression left;
    MpcExpression right;

    [[nodiscard]] std::string text() const {
        return fmt::format("start z = {}\nif re{} < 0\n  {}\nelse\n  {}\nend\nuntil |z| > 4 or |z - prev| < 0.02",
                           start.text, side.text, left.text, right.text);
    }

    // NaN, which equals no count, if doubles cannot be asked for it.
    [[nodiscard]] double count_at(std::complex<double> point) const {
        MpcOrbit orbit{Mpc([&](mpc_ptr to) { mpc_set_d_d(to, point.real(), point.imag(), MPC_RNDNN); })};
        orbit.z = start.at(orbit);
        try {
            for (int count = 1; count <= limit; ++count) {
                orbit.prev = std::exchange(orbit.z, (side.at(orbit).plain().real() < 0 ? left : right).at(orbit));
                const std::complex<double> z = orbit.z.plain();
                if (std::abs(z) > 4 || std::abs(z - orbit.prev.plain()) < 0.02) return count;
            }
        } catch (const PastDoubles&) {
            return NAN;
        }
        return INFINITY;
    }
};

TEST_P(RandomTyped, CountsMatchMpcWithEveryFunction) {
    const Size size{6, 6};
    FormulaDice dice;
    std::map<double, size_t> checked;  // by count
    size_t total = 0;
    for (const Function& function : functions()) {
        const MpcExpression offset = dice.constant(0.5);
        const RandomFormula formula{FormulaDice::plus(dice.term("c", &MpcOrbit::c), offset), dice.any(0),
                                    dice.step_with(function.name), dice.step_with(function.name)};
        SCOPED_TRACE(formula.text());
        Scene scene = scene_at(point("0", "0"), "1", RandomFormula::limit);
        set_typed(scene.formula, TypedFormula(formula.text()));
        const std::vector<double> counts = counts_of(context(Precision::fp64), scene, size, true);

        const size_t before = total;
        for (int pixel = 0; pixel < size.width * size.height; ++pixel) {
            const int row = pixel / size.width;
            const std::complex<double> place(pixel % size.width + 0.5 - size.width / 2.0,
                                             size.height / 2.0 - row - 0.5);
            const std::complex<double> c = place * (4.0 / size.height);
            const double count = formula.count_at(c);
            if (count != formula.count_at(c + std::complex(1e-8, 1e-8))) continue;
            EXPECT_EQ(counts[pixel], count) << "at " << c;
            ++checked[count];
            ++total;
        }
        EXPECT_GE(total - before, size.area() / 2);
    }
    EXPECT_GE(total, functions().size() * size.area() * 9 / 10);
    EXPECT_EQ(checked.size(), RandomFormula::limit + 1);  // every count, and orbits that never end
    EXPECT_LT(checked[1], total / 3);
    EXPECT_LT(checked[INFINITY], total / 2);
}

}  // namespace
}  // namespace hadal::test
