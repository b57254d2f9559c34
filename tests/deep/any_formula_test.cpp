// The finder, the stretch and the orbit's path in folded and typed formulas, against steps written out in MPC.
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <mpc.h>

#include <functional>

#include "render/deep/auto_stretch.hpp"
#include "render/deep/minibrot_finder.hpp"
#include "render/deep/orbit_path.hpp"
#include "render/scene/scene.hpp"
#include "render/scene/step_graph.hpp"
#include "tests/formula/evaluate.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

constexpr mpc_rnd_t near = MPC_RNDNN;

struct Mpc {
    explicit Mpc(mpfr_prec_t bits) { mpc_init2(value, bits); }
    Mpc(const Mpc&) = delete;
    Mpc& operator=(const Mpc&) = delete;
    ~Mpc() { mpc_clear(value); }
    mpc_t value;
};

// t is for the step's own use, and n counts from 0.
using MpcStep = std::function<void(mpc_ptr z, mpc_srcptr c, mpc_ptr t, uint64_t n)>;
using MpcStart = std::function<void(mpc_ptr z, mpc_srcptr c)>;

struct Subject {
    std::string name;
    Formula formula;
    MpcStart start;
    MpcStep step;
    bool is_mandelbrot = true;  // its minibrots have the usual shape
};

void PrintTo(const Subject& subject, std::ostream* out) { *out << subject.name; }

double log2_size(mpc_srcptr z) {
    BigFloat size(53);
    mpc_abs(size.get(), z, MPFR_RNDN);
    return mpfr_number_p(size.get()) != 0 ? log2_of(size.wide()) : 1e9;
}

// log2 |z_n - z_0| for n from 1, until z passes 256, or in Nova stops moving.
std::vector<double> distances(const Subject& subject, const Point& point, uint64_t limit) {
    const std::string text = "(" + point.re.to_string() + " " + point.im.to_string() + ")";
    const auto bits = static_cast<mpfr_prec_t>(4 * std::max(point.re.to_string().size(), text.size() / 2) + 64);
    Mpc c(bits), first(bits), z(bits), before(bits), t(bits);
    mpc_set_str(c.value, text.c_str(), 10, near);
    subject.start(first.value, c.value);
    mpc_set(z.value, first.value, near);
    std::vector<double> all;
    for (bool goes_on = true; goes_on && all.size() < limit;) {
        mpc_set(before.value, z.value, near);
        subject.step(z.value, c.value, t.value, all.size());
        mpc_sub(t.value, z.value, before.value, near);
        goes_on = subject.name == "Nova" ? log2_size(t.value) > std::log2(1e-5) : log2_size(z.value) <= 8;
        mpc_sub(t.value, z.value, first.value, near);
        all.push_back(log2_size(t.value));
    }
    return all;
}

MpcStart start_at(double x) {
    return [x](mpc_ptr z, mpc_srcptr) { mpc_set_d(z, x, near); };
}

void mpc_fold(mpc_ptr z, Fold how) {
    if (how.abs_x) mpfr_abs(mpc_realref(z), mpc_realref(z), MPFR_RNDN);
    if (how.abs_y) mpfr_abs(mpc_imagref(z), mpc_imagref(z), MPFR_RNDN);
    if (how.negate_x) mpfr_neg(mpc_realref(z), mpc_realref(z), MPFR_RNDN);
    if (how.negate_y) mpc_conj(z, z, near);
}

Subject built_in(const std::string& name, const std::vector<Step>& steps) {
    const auto step = [steps](mpc_ptr z, mpc_srcptr c, mpc_ptr t, uint64_t n) {
        const Step& now = steps[n % steps.size()];
        mpc_fold(z, now.before);
        mpc_set(t, z, near);
        for (int i = 1; i < now.power; ++i) mpc_mul(z, z, t, near);
        mpc_fold(z, now.after);
        mpc_set_d_d(t, now.factor.x, now.factor.y, near);
        mpc_fma(z, z, t, c, near);
    };
    return {name, {steps, std::nullopt}, start_at(0), step, false};
}

Formula typed(const std::string& text, Language language = Language::hadal) {
    Formula formula;
    set_typed(formula, TypedFormula(text, language));
    return formula;
}

Subject ship() { return built_in("Ship", {step_of(families[1], 2)}); }

// Its variables' names put y before x.
constexpr const char* real_ship =
    "r = i = 0: t = r*r - i*i + real(pixel), i = 2*abs(r*i) + imag(pixel), r = t, r*r + i*i <= 4";

Subject lambda() {
    return {"Lambda", typed("c z (1 - z)"), start_at(0.5), [](mpc_ptr z, mpc_srcptr c, mpc_ptr t, uint64_t) {
                mpc_ui_sub(t, 1, z, near);
                mpc_mul(z, z, t, near);
                mpc_mul(z, z, c, near);
            }};
}

std::vector<Subject> subjects() {
    const auto nova = [](mpc_ptr z, mpc_srcptr c, mpc_ptr t, uint64_t) {  // (2z + 1 / z^2) / 3 + c
        mpc_sqr(t, z, near);
        mpc_ui_div(t, 1, t, near);
        mpc_mul_ui(z, z, 2, near);
        mpc_add(z, z, t, near);
        mpc_div_ui(z, z, 3, near);
        mpc_add(z, z, c, near);
    };
    const auto two_critical = [](mpc_ptr z, mpc_srcptr c, mpc_ptr t, uint64_t) {
        mpc_sqr(t, z, near);
        mpc_sub_ui(t, t, 3, near);
        mpc_fma(z, z, t, c, near);
    };
    const auto fractional = [](mpc_ptr z, mpc_srcptr c, mpc_ptr t, uint64_t) {
        mpc_sqrt(t, z, near);
        mpc_sqr(z, z, near);
        mpc_fma(z, z, t, c, near);
    };
    const auto moving = [](mpc_ptr z, mpc_srcptr c, mpc_ptr t, uint64_t) {
        mpc_add(t, z, c, near);
        mpc_mul(z, z, t, near);
    };
    Subject typed_ship = ship();
    typed_ship.name = "TypedShip";
    typed_ship.formula = typed("(|re(z)| + i |im(z)|)^2 + c");
    const auto in_fractint = [](Subject subject, const char* name, const char* text) {
        subject.name = name;
        subject.formula = typed(text, Language::fractint);
        return subject;
    };
    Subject quadratic = built_in("", {Step{}});
    quadratic.is_mandelbrot = true;
    return {
        ship(),
        in_fractint(quadratic, "KeptSquares",
                    "x = y = xx = yy = 0: y = 2*x*y + imag(pixel), x = xx - yy + real(pixel), xx = x*x, yy = y*y, "
                    "xx + yy <= 4"),
        in_fractint(quadratic, "ImaginaryY",
                    "x = y = 0: t = x*x + y*y + real(pixel), y = 2*x*y + flip(imag(pixel)), x = t, z = x + y, |z| < 4"),
        in_fractint(quadratic, "PartsBesideZ",
                    "z = x = y = 0: z = z*(x + flip(y)) + pixel, x = real(z), y = imag(z), |z| < 4"),
        in_fractint(quadratic, "FlatQuaternion",
                    "a = b = c = 0: t = a*a - b*b - c*c + real(pixel), b = 2*a*b, c = 2*a*c + imag(pixel), a = t, "
                    "z = a*a + b*b + c*c, z < 4"),
        in_fractint(lambda(), "OtherName", "w = 0.5: w = pixel*w*(1 - w), z = cabs(w), z < 100"),
        in_fractint(ship(), "RealShip", real_ship),
        typed_ship,
        built_in("Tricorn", {step_of(families[2], 2)}),
        built_in("Celtic", {step_of(families[3], 2)}),
        built_in("Hybrid", {step_of(families[1], 2), Step{}, {{}, 3, {}, {0.9, 0.1}}}),
        lambda(),
        {"Nova", typed("z - (z^3 - 1)/(3z^2) + c\nuntil |z - prev| < 1e-5"), start_at(1), nova},
        {"TwoCritical", typed("z^3 - 3z + c"), start_at(1), two_critical},
        {"Fractional", typed("z^2.5 + c"), start_at(0), fractional, false},
        {"MovingStart", typed("z^2 + c z"),
         [](mpc_ptr z, mpc_srcptr c) { mpc_div_ui(z, c, 2, near), mpc_neg(z, z, near); }, moving},
        {"Fractint", typed("z = pixel: z = z*z + pixel, |z| <= 4", Language::fractint),
         [](mpc_ptr z, mpc_srcptr c) { mpc_set(z, c, near); }, built_in("", {Step{}}).step}};
}

FoundMinibrot found_in(const Formula& formula, const View& view) {
    BuildControl control;
    return find_minibrot(view, formula, control);
}

// The point that stands for `c` of the whole set, read off the upright view, which is 5 of its units high.
Point point_of_copy(const FoundMinibrot& found, Vec2 c) {
    return point_at(view_of(found, {}, {.upright = true}), {5, 5}, {2.5 + c.x, 2.5 - c.y});
}

void expect_island(const Subject& subject, const FoundMinibrot& found) {
    const uint64_t limit = 25 * found.period + 200;
    const auto stays = [&](Vec2 c) { return distances(subject, point_of_copy(found, c), limit).size() == limit; };
    for (const Vec2 c : {Vec2{0.15, 0}, {-0.15, 0}, {0, 0.15}, {0, -0.15}}) EXPECT_TRUE(stays(c)) << c.x << " " << c.y;
    for (const Vec2 c : {Vec2{2.3, 0.1}, {-2.3, 0.1}, {0, 2.3}, {0, -2.3}}) EXPECT_FALSE(stays(c)) << c.x << " " << c.y;
    if (!subject.is_mandelbrot) return;
    for (const Vec2 c : {Vec2{-1.31, 0}, {-0.12, 0.74}}) EXPECT_TRUE(stays(c)) << c.x << " " << c.y;
    for (const Vec2 c : {Vec2{0.4, 0.02}, {-1, 0.4}}) EXPECT_FALSE(stays(c)) << c.x << " " << c.y;
}

// As a user goes deep: from half way to one minibrot, to another that lies off the centre.
FoundMinibrot dive(const Formula& formula, double size_log10) {
    FoundMinibrot found = found_in(formula, home_view(formula));
    Dice dice;
    for (int tries = 0; tries < 40 && log10_of(found.size) > size_log10; ++tries) {
        View view = view_of(found, {}, {0.5});
        view.center = point_at(view, {1, 1}, {dice.real(0, 1), dice.real(0, 1)});
        view.zoom = view.zoom * 4.0;
        const FoundMinibrot next = found_in(formula, view);
        if (!next.bulb && next.size < found.size) found = next;
    }
    return found;
}

class AnyFormula : public testing::TestWithParam<Subject> {};
INSTANTIATE_TEST_SUITE_P(Finder, AnyFormula, testing::ValuesIn(subjects()),
                         [](const auto& test) { return test.param.name; });

TEST_P(AnyFormula, HasDeepIslandsOfThePeriodAndSizeFound) {
    const FoundMinibrot found = dive(GetParam().formula, -20);
    ASSERT_LT(log10_of(found.size), -20);
    const std::vector<double> gaps = distances(GetParam(), found.nucleus, found.period);
    ASSERT_EQ(gaps.size(), found.period);
    EXPECT_LT(gaps.back() + 50, *std::min_element(gaps.begin(), gaps.end() - 1));
    expect_island(GetParam(), found);
    EXPECT_EQ(found_in(GetParam().formula, view_of(found)).nucleus, found.nucleus);
}

// Its minibrots pass through any of its critical points, and half of them through two with opposite signs.
TEST(SineFinder, PlacesACopyWhoseCycleIsItsOwnNegative) {
    const Subject sine{"Sine", typed("c sin z"),
                       [](mpc_ptr z, mpc_srcptr) {
                           mpc_set_ui(z, 1, near);
                           mpc_asin(z, z, near);
                       },
                       [](mpc_ptr z, mpc_srcptr c, mpc_ptr, uint64_t) {
                           mpc_sin(z, z, near);
                           mpc_mul(z, z, c, near);
                       }};
    const FoundMinibrot found = found_in(sine.formula, {{Decimal::parse("-3.59"), {}}, WideDouble(30), 0, {}, false});
    EXPECT_EQ(found.period, 4);
    for (const Vec2 c : {Vec2{-1, 0}, {-0.12, 0.74}})
        EXPECT_EQ(distances(sine, point_of_copy(found, c), 200).size(), 200);
    for (const Vec2 c : {Vec2{1, 0.1}, {0.6, 0.74}})
        EXPECT_LT(distances(sine, point_of_copy(found, c), 200).size(), 200);
}

TEST(LambdaFinder, GoesPastTheRangeOfDouble) {
    const Formula formula = lambda().formula;
    const FoundMinibrot found = found_in(formula, {{Decimal::parse("4"), {}}, WideDouble(1, 700), 0, {}, false});
    EXPECT_LT(log10_of(found.size), -400);
    expect_island(lambda(), found);
}

TEST(FinderAtHome, TakesTheLargestIsland) {
    for (const Formula& formula : {Formula{}, ship().formula}) {
        const FoundMinibrot found = found_in(formula, home_view(formula));
        EXPECT_EQ(found.nucleus.re.rounded(10).to_string(), "-1.7548776662");
        EXPECT_EQ(found.stretch, Stretch{});
    }
    for (const int power : {3, 6, 9, 16}) {
        const Formula formula{{step_of(families[0], power)}, std::nullopt};
        const FoundMinibrot found = found_in(formula, home_view(formula));
        EXPECT_GT(found.period, 2) << power;
        EXPECT_FALSE(found.bulb) << power;
    }
}

TEST(FinderAtHome, PassesOverAComponentWithinTheMainBody) {
    const View view{{Decimal::parse("-0.41"), Decimal::parse("-0.64")}, WideDouble(1.42), 0, {}, false};
    EXPECT_EQ(found_in(ship().formula, view).nucleus.re.rounded(10).to_string(), "-1.7548776662");
}

TEST(RealVariables, GiveTheShipThatZGives) {
    const FoundMinibrot expected = dive(ship().formula, -12);
    ASSERT_GT(expected.stretch.factor, 1.1);
    const Formula formula = typed(real_ship, Language::fractint);
    View view = view_of(expected, {}, {0.5});
    view.stretch = {};
    const FoundMinibrot found = found_in(formula, view);
    EXPECT_EQ(found.period, expected.period);
    EXPECT_NEAR(found.orientation, expected.orientation, 1e-3);
    EXPECT_NEAR(found.stretch.factor, expected.stretch.factor, 1e-3);
    BuildControl control;
    EXPECT_NEAR(automatic_stretch(view, formula, 100'000, control).factor, expected.stretch.factor, 1e-3);
}

// Points on opposite sides of the nucleus have the same count where the shapes have doubled. From half way on, so have
// those a quarter turn apart.
TEST(HalfWay, IsWhereShapesThatHaveDoubledDoubleAgain) {
    for (const Subject& subject : {built_in("Quadratic", {Step{}}), lambda()}) {
        const FoundMinibrot found = dive(subject.formula, -60);
        const auto pairs_alike = [&](double share, Vec2 turn) {
            const View view = view_of(found, {}, {share});
            const auto orbit = [&](Vec2 at) {
                return distances(subject, point_at(view, {2, 2}, at + Vec2{1, 1}), 100 * found.period);
            };
            int alike = 0;
            for (const Vec2 at : {Vec2{0.9, 0.2}, {0.3, 0.7}, {-0.4, 0.5}, {-0.6, 0.1}})
                alike += std::abs(orbit(at).back() - orbit(at * turn).back()) < 0.01 ? 1 : 0;
            return alike;
        };
        EXPECT_LE(pairs_alike(-0.05, {-1, 0}), 1);
        EXPECT_EQ(pairs_alike(0.25, {-1, 0}), 4);
        EXPECT_LE(pairs_alike(0.45, {0, 1}), 1);
        EXPECT_EQ(pairs_alike(0.65, {0, 1}), 4);
    }
}

TEST(FoundView, KeepsTheRotationUnlessAskedAndTheShapeOfTheStretch) {
    FoundMinibrot found{.period = 3, .nucleus = {}, .size = WideDouble(1e-9), .symmetric = WideDouble(1e-3)};
    found.orientation = 70;
    found.stretch = {3, 20};
    const View from{{}, WideDouble(1), 33, {}, true};
    EXPECT_EQ(view_of(found, from).rotation, 33);
    EXPECT_TRUE(view_of(found, from).mirror);
    EXPECT_EQ(view_of(found, from).stretch, (Stretch{3, 167}));
    EXPECT_EQ(view_of(found, from, {.upright = true}).rotation, 70);
}

TEST(FinderRefusal, NamesTheReason) {
    const auto refused = [](const Formula& formula) { return refusal([&] { require_minibrots(formula); }); };
    EXPECT_THAT(refused(typed("z - (z^3 - 1)/(3z^2)")), testing::HasSubstr("only where z starts"));
    EXPECT_THAT(refused(typed("z = 0: z = z*z + pixel + whitesq, |z| < 4", Language::fractint)),
                testing::HasSubstr("whitesq"));
    const char* three_reals =
        "a = b = c = 0: s = a*a + 2*b*c, t = c*c + 2*a*b, c = b*b + 2*a*c, a = s + real(pixel), b = t + imag(pixel), "
        "a*a + b*b < 100";
    EXPECT_THAT(refused(typed(three_reals, Language::fractint)), testing::HasSubstr("two real ones"));
}

TEST(FinderRefusal, OffersNoMainBodyInPlaceOfAMinibrot) {
    for (const auto& [text, reason] : {std::pair{"start z = c\nz = z^2 + c; c = c/2 + z", "variables start"},
                                       {"z^3 + prev", "variables start"},
                                       {"start z = 0\nz^2 + c - prev/2", "earlier values"},
                                       {"start z = c\nz^2 + c + c^3/6", "orbit of a critical point"}}) {
        const Formula formula = typed(text);
        EXPECT_THAT([&] { found_in(formula, View{}); },
                    testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr(reason)))
            << text;
    }
}

// These are z^2 + c in a plane that is skewed by a known stretch, so that is what must be found.
TEST(AutomaticStretch, UndoesAKnownSkewInTypedFormulas) {
    View view{{{}, Decimal::parse("0.25")}, WideDouble(1, 1500), 30, {}, false};
    BuildControl control;
    for (const char* text : {"z^2 + re(c) + 4i im(c)", "start z = re(c) + 4i im(c)\nz^2 + i",
                             "start z = 0\nz = w^2 + re(c) + 4i im(c); w = z",
                             "start z = 0\nt = x^2 - y^2 + re(c); y = 2x y + 4im(c); x = t; z = x^2 + y^2"}) {
        const Stretch stretch = automatic_stretch(view, typed(text), 10'000, control);
        EXPECT_NEAR(stretch.factor, 2, 1e-6) << text;
        EXPECT_NEAR(stretch.angle, 150, 1e-3) << text;
    }
    EXPECT_EQ(automatic_stretch(view, lambda().formula, 10'000, control), Stretch{});
}

TEST(OrbitPath, FollowsATypedFormulaAtDepth) {
    const Point point{Decimal::parse("4"), Decimal::parse("1e-400")};
    BuildControl control;
    const OrbitPath path = trace_orbit(lambda().formula, point, WideDouble(1, -1340), 2000, control);
    EXPECT_TRUE(path.escaped);
    EXPECT_GT(path.steps, 600);
    EXPECT_EQ(path.steps, distances(lambda(), point, 2000).size());
}

TEST(StepGraph, TakesTheStepsInTheirCycle) {
    Dice dice;
    int compared = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const auto fold = [&] { return Fold{dice.flag(), dice.flag(), dice.flag(), dice.flag()}; };
        std::vector<Step> steps(dice.whole(1, 4));
        for (Step& step : steps) step = {fold(), dice.whole(2, 5), fold(), {dice.real(0.5, 1), dice.real(-1, 1)}};
        if (dice.flag()) steps.push_back(steps.back());
        const int phase = dice.whole(0, static_cast<int>(steps.size()) - 1);
        const Point c{Decimal::parse(dice.coordinate(3)), Decimal::parse("0." + dice.digits(3))};
        const std::vector<test::Value> orbit = test::orbit_of(graph_of(steps, phase), {plain(c).x, plain(c).y}, 8);
        std::ranges::rotate(steps, steps.begin() + phase);
        const std::vector<double> sizes = distances(built_in("", steps), c, 8);
        ASSERT_EQ(orbit.size(), sizes.size());
        for (size_t n = 0; n < sizes.size(); ++n, ++compared)
            EXPECT_NEAR(std::log2(std::abs(orbit[n])), sizes[n], 1e-8);
    }
    EXPECT_GT(compared, 800);
    EXPECT_THAT(
        graph_of({{{}, 2, {}, {0.1, 0}}}).constants(),
        testing::Contains(ComplexDecimal{Decimal::parse("0.1000000000000000055511151231257827021181583404541015625")}));
}

}  // namespace
}  // namespace hadal
