#include "render/deep/minibrot_finder.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>

#include "render/deep/orbit_path.hpp"
#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

View view_at(const char* re, const char* im, const char* zoom) {
    View view;
    view.center = {Decimal::parse(re), Decimal::parse(im)};
    view.zoom = Decimal::parse(zoom).wide();
    return view;
}

Formula multibrot(int power) { return {{step_of(families[0], power)}, std::nullopt}; }

FoundMinibrot found_at(const View& view, int power = 2) {
    BuildControl control;
    return find_minibrot(view, multibrot(power), control);
}

// The check shares no arithmetic with the finder: log2 |z_n| for n from 1, by repeated products in plain MPFR.
std::vector<double> orbit_sizes(const Point& c, int power, uint64_t steps) {
    const auto bits = static_cast<mpfr_prec_t>(4 * (c.re.to_string().size() + c.im.to_string().size()) + 256);
    BigFloat a(bits), b(bits), x(bits), y(bits), u(bits), v(bits), t(bits);
    mpfr_set_str(a.get(), c.re.to_string().c_str(), 10, MPFR_RNDN);
    mpfr_set_str(b.get(), c.im.to_string().c_str(), 10, MPFR_RNDN);
    std::vector<double> sizes;
    while (sizes.size() < steps && (sizes.empty() || sizes.back() < 8)) {
        mpfr_set_ui(u.get(), 1, MPFR_RNDN);
        mpfr_set_ui(v.get(), 0, MPFR_RNDN);
        for (int i = 0; i < power; ++i) {
            mpfr_fmms(t.get(), u.get(), x.get(), v.get(), y.get(), MPFR_RNDN);
            mpfr_fmma(v.get(), u.get(), y.get(), v.get(), x.get(), MPFR_RNDN);
            mpfr_swap(u.get(), t.get());
        }
        mpfr_add(x.get(), u.get(), a.get(), MPFR_RNDN);
        mpfr_add(y.get(), v.get(), b.get(), MPFR_RNDN);
        mpfr_hypot(t.get(), x.get(), y.get(), MPFR_RNDN);
        sizes.push_back(log2_of(t.wide()));
    }
    return sizes;
}

void expect_nucleus(const FoundMinibrot& found, int power) {
    const std::vector<double> sizes = orbit_sizes(found.nucleus, power, found.period);
    ASSERT_EQ(sizes.size(), found.period);
    EXPECT_LT(sizes.back() + 50, *std::min_element(sizes.begin(), sizes.end() - 1));
}

// Whether the point of the minibrot that stands for `c` of the whole set stays for 60 periods.
bool copy_holds(const FoundMinibrot& found, int power, Vec2 c) {
    const double turn = found.orientation * std::numbers::pi / 180;
    const Vec2 offset = c * Vec2{std::cos(turn), std::sin(turn)};
    const int places = decimal_places(view_of(found));
    const Point point{found.nucleus.re + Decimal::rounded(found.size * offset.x, places),
                      found.nucleus.im + Decimal::rounded(found.size * offset.y, places)};
    return orbit_sizes(point, power, 60 * found.period).back() < 8;
}

TEST(MinibrotFinder, FindsPeriodThreeAtAnySensibleZoom) {
    for (const char* zoom : {"0.1", "1", "1.5", "10", "50", "300", "1000"}) {
        const FoundMinibrot found = found_at(view_at("-1.75", "0", zoom));
        EXPECT_EQ(found.period, 3) << zoom;
        EXPECT_EQ(found.nucleus.re.rounded(20).to_string(), "-1.75487766624669276005") << zoom;
        EXPECT_EQ(found.nucleus.im, Decimal{});
        EXPECT_NEAR(found.size.plain(), 0.019, 0.0005);
    }
}

TEST(MinibrotFinder, FindsTheKnownDeepMinibrot) {
    const FoundMinibrot found = found_at(
        view_at("-0.548205748070475708458212567546733029376699274622882453824444834594995999681",
                "-0.577570838903603842805108982201850558675551728458255317158378952895736909832", "1.208106482e45"));
    EXPECT_EQ(found.period, 16045);
    expect_nucleus(found, 2);
}

TEST(MinibrotFinder, SizeAndOrientationPlaceTheCopyPastTheRangeOfDouble) {
    const View view = view_at("0", "1", "1e200");
    const FoundMinibrot found = found_at(view);
    expect_nucleus(found, 2);
    EXPECT_LT(log10_of(found.size), -350);
    EXPECT_LT(length(difference(found.nucleus, view.center)) * view.zoom, WideDouble(4));
    for (const Vec2 inside : {Vec2{-1, 0}, {-1.31, 0}, {0.24, 0}, {-0.12, 0.74}})
        EXPECT_TRUE(copy_holds(found, 2, inside));
    for (const Vec2 outside : {Vec2{0.3, 0}, {-1, 0.4}, {-2.1, 0}}) EXPECT_FALSE(copy_holds(found, 2, outside));
    EXPECT_EQ(found_at(view_of(found)).nucleus, found.nucleus);
}

TEST(MinibrotFinder, CoversHigherPowers) {
    // At an even power d the set's tip lies at -2^(1 / (d - 1)).
    expect_nucleus(found_at(view_at("-1.25992104989487316476721060727822835057", "0", "1e30"), 4), 4);

    const FoundMinibrot cubic = found_at(view_at("0.34062501931660664", "1.27122987841870624", "1e12"), 3);
    expect_nucleus(cubic, 3);
    EXPECT_FALSE(cubic.bulb);
    for (const Vec2 inside : {Vec2{0, 1}, {0, -1}, {0.37, 0}}) EXPECT_TRUE(copy_holds(cubic, 3, inside));
    for (const Vec2 outside : {Vec2{0.45, 0}, {-1, 0}}) EXPECT_FALSE(copy_holds(cubic, 3, outside));
}

TEST(MinibrotFinder, TakesABulbOnlyFromInside) {
    const FoundMinibrot rabbit = found_at(view_at("-0.12", "0.74", "30"));
    EXPECT_EQ(rabbit.period, 3);
    EXPECT_TRUE(rabbit.bulb);
    EXPECT_FALSE(found_at(view_at("-0.745", "0.113", "200")).bulb);
    EXPECT_EQ(found_at(view_at("0.1", "0.1", "1e30")).period, 1);
}

TEST(MinibrotFinder, SaysWhatItCoversAndCanBeCancelled) {
    BuildControl control;
    const auto refused = [&](const Formula& formula) { return refusal([&] { find_minibrot({}, formula, control); }); };
    EXPECT_THAT(refused({{Step{}}, Point{}}), testing::HasSubstr("Julia set"));
    std::stop_source source;
    control.stop = source.get_token();
    source.request_stop();
    EXPECT_THROW(find_minibrot({}, {}, control), Cancelled);
}

OrbitPath path_of(const Formula& formula, const char* re, const char* im, int spacing_log2 = -10) {
    BuildControl control;
    return trace_orbit(formula, view_at(re, im, "1").center, WideDouble(1, spacing_log2), 2000, control);
}

TEST(OrbitPath, FollowsEachKindOfFormula) {
    const OrbitPath basilica = path_of({}, "-1", "0");
    EXPECT_THAT(std::vector(basilica.head.begin(), basilica.head.begin() + 3),
                testing::ElementsAre(Vec2{}, Vec2{-1, 0}, Vec2{}));
    EXPECT_FALSE(basilica.escaped);
    EXPECT_EQ(basilica.tail.size(), OrbitPath::kept);
    EXPECT_EQ(path_of({{step_of(families[1], 2)}, std::nullopt}, "-1", "0.5").head.at(2), (Vec2{-0.25, 1.5}));
    const OrbitPath julia = path_of({{Step{}}, Point{}}, "3", "0");
    EXPECT_THAT(julia.head, testing::ElementsAre(Vec2{3, 0}, Vec2{9, 0}, Vec2{81, 0}, Vec2{6561, 0}));
    EXPECT_TRUE(julia.escaped);
}

// The main cardioid has c = m / 2 - m^2 / 4 for the multiplier m, and the disc of period 2 has c = m / 4 - 1.
TEST(OrbitPath, FindsThePeriodHoweverTheOrbitSpiralsIn) {
    for (int degrees = 0; degrees < 360; degrees += 6) {
        for (const double size : {0.0, 0.5, 0.96}) {
            const Vec2 m =
                Vec2{std::cos(degrees * std::numbers::pi / 180), std::sin(degrees * std::numbers::pi / 180)} * size;
            const auto period_at = [](Vec2 c) {
                return path_of({}, std::to_string(c.x).c_str(), std::to_string(c.y).c_str()).period;
            };
            EXPECT_EQ(period_at(m * 0.5 - Vec2{m.x * m.x - m.y * m.y, 2 * m.x * m.y} * 0.25), 1)
                << degrees << " " << size;
            EXPECT_EQ(period_at(m * 0.25 - Vec2{1, 0}), 2) << degrees << " " << size;
        }
    }
    EXPECT_EQ(path_of({}, "-0.12", "0.75").period, 3);
    EXPECT_EQ(path_of({}, "-1.7549", "0").period, 3);
    EXPECT_EQ(path_of({}, "-1.31", "0").period, 4);
    EXPECT_EQ(path_of({}, "-1.9", "0").period, 0);  // chaos
    EXPECT_EQ(path_of({}, "0.26", "0").period, 0);  // escapes
}

TEST(OrbitPath, TellsPointsApartAtDepth) {
    const OrbitPath path = path_of({}, "1e-400", "1", -1340);
    EXPECT_TRUE(path.escaped);
    EXPECT_EQ(path.steps, orbit_sizes(view_at("1e-400", "1", "1").center, 2, 2000).size());
    EXPECT_FALSE(path_of({}, "0", "1", -1340).escaped);
}

}  // namespace
}  // namespace hadal
