// Deep views that are centred where a perturbed form is weakest, against MPC.
#include "tests/typed/checks.hpp"
#include "tests/typed/places.hpp"

namespace hadal::test {
namespace {

HADAL_SUITE_ON_EACH_BACKEND(HardPlaces);

struct Target {
    const char* text;
    Point z;
    std::optional<Point> near{};  // a place with detail at 1e3, from which to dive
};

// Dives to 1e10, finds a point there whose orbit meets the target, and goes on down towards it: on it, and with it
// off the centre, where the reference orbit misses what some samples meet.
Checks check_targets(const RenderContext& context, const std::vector<Target>& targets, uint64_t limit) {
    Dice dice;
    Checks checks;
    for (const auto& [text, z, near] : targets) {
        SCOPED_TRACE(text);
        Scene scene;
        std::optional<Point> found;
        for (int tries = 0; tries < 6 && !found; ++tries) {
            scene = scene_of(text, near.value_or(point("0.013", "0.007")), near ? "1e3" : "1", 150);
            scene.view.rotation = dice.real(0, 90);
            if (dive(context, scene, 10, dice)) found = point_that_reaches(scene, z, 45);
        }
        scene.view.center = found.value();
        scene.iterations.limit = limit;
        for (const int depth : {11, 14, 17, 18, 19, 20, 21, 22, 23, 27}) {
            Scene deep = at_depth(scene, depth);
            if (dice.flag()) deep.view = panned(deep.view, checked_size, {7.3, -4.4});
            checks.expect_true(context, deep, 8);
        }
    }
    return checks;
}

TEST_P(HardPlaces, Minibrots) {
    const Checks checks =
        check_targets(context(),
                      {{"c z (1 - z)", point("0.5", "0")},
                       {"start z = 0; c cos(z); until |im(z)| > 50", {}},
                       {"start z = 1; z - (z^3 - 1)/(3z^2) + c; until |z - prev| < 1e-5", point("1", "0"),
                        point("-0.5956", "-0.477")},
                       {"start z = 0; ((z^2 + c - 1)/(2z + c - 2))^2; until |z| > 256 or |z - 1| < 1e-5",
                        {},
                        point("2.7189", "-0.746")},
                       {"z^3 - 0.75z + c", point("0.5", "0")},
                       {"start z = 0; z^2.5 + c", {}, point("-0.077", "-1.3509")},
                       {"start z = 0; fold(z)^2 + c", {}, point("-0.2282", "-1.1151")},
                       {"param p = 2 + 0.2i\nstart z = 0; z^p + c", {}},
                       {"start z = 0; x = re(z); y = im(z); |x^2 - y^2| - 2i |x| y + c", {}, point("-1.32", "-0.195")},
                       {"start z = 0; conj(z)^2 + c", {}, point("-2", "0")}},
                      1500);
    checks.expect_enough(0.25);
    EXPECT_GE(checks.with_inside, 3);
}

// A real sine lies exactly on the cut of the power, and an exponential that vanishes on the reference is huge beside
// it.
TEST_P(HardPlaces, ValuesThatAreExactlyRealOrFarBelowAnyNumber) {
    Checks checks;
    checks.expect_true(context(),
                       scene_of("start z = i im(c); sin(re(c))^z; until |z| > 8",
                                point("-0.5447731802197581349457298", "-0.2198147281847084931769631"), "1e13", 150),
                       24);
    checks.expect_true(
        context(),
        scene_of("start z = 0; z/2 + exp(1e30 (re(c) - 0.3)) + c; until |z| > 4", point("0.3", "0.1"), "1e13", 50), 24);
    checks.expect_enough(0);
    EXPECT_EQ(checks.with_edge, 2);
}

// The sine's argument is about 2^-14000000, at which a careless high-precision sinh takes minutes for each step.
TEST_P(HardPlaces, TheSineOfAVanishingValueChangesNothing) {
    const auto counts_with = [&](const std::string& term) {
        return counts_of(context(), scene_of("z^2 + i + " + term, {}, "1e30", 400), checked_size, true);
    };
    const std::vector<double> plain = counts_with("0 z; until |z| > 4");
    EXPECT_EQ(counts_with("sin(exp(z - 5e6)^2); until |z| > 4"), plain);
    EXPECT_GT(std::ranges::max(plain), std::ranges::min(plain) + 5);
}

// No double holds the imaginary part of the first, nor the real part of the second, beside the other.
TEST_P(HardPlaces, APartThatDecidesABranchIsFarBelowTheOther) {
    Checks checks;
    for (const char* text : {"start z = c; if re(z) < 0 then z + 3 else z + 2 end; until re(z) > 20",
                             "start z = c; z + 2 + floor(re(c)); until re(z) > 20",
                             "start z = 0; z + 3 + im(sqrt(i c)); until re(z) > 20"}) {
        for (const char* zoom : {"1e45", "1e400"})
            checks.expect_true(context(), scene_of(text, point("0", "1"), zoom, 50), 24);
    }
    checks.expect_enough(0, 1);
}

// The first two have values within a step that are far larger than its result, and the third has variables whose
// offsets differ greatly in size.
TEST_P(HardPlaces, OrbitsThatGrowUntilTheyOverflow) {
    Checks checks;
    for (const char* text :
         {"start z = c; z + 200i + 0 exp(im(z)); until |z| > 1e6", "start z = c; 3z - sin(z)/cos(z); until |z| > 600",
          "start z = c; start w = c; z = (z w)^2 + 1; w = w + 0 z; until re(z) < -1e300"}) {
        const Scene scene = scene_of(text, point("0.7", "0.9"), "1e30", 50);
        checks.expect_true(context(), scene);
        Scene shallow = at_depth(scene, 8);
        EXPECT_EQ(counts_of(context(), scene, checked_size, true), counts_of(context(), shallow, checked_size, true))
            << text;
    }
}

TEST_P(HardPlaces, Poles) {
    check_targets(
        context(),
        {{"z - (z^3 - 1)/(3z^2); until |z - prev| < 1e-5", {}},
         {"start z = 1; z - (z^3 - 1)/(3z^2) + c; until |z - prev| < 1e-5", {}, point("-0.5956", "-0.477")},
         {"z - (z^3 - z/4 + 1)/(3z^2 - 1/4); until |z - prev| < 1e-5",
          point("0.28867513459481288225457439025097872782380087563506", "0")},
         {"z - tan(z); until |z - prev| < 1e-5", point("1.5707963267948966192313216916397514420985846996876", "0")},
         {"start z = 0; z^2 + c + 0.01/(z - 0.5)", point("0.5", "0")}},
        500)
        .expect_enough(0.4);
}

TEST_P(HardPlaces, SecondCriticalPoints) {
    check_targets(context(),
                  {{"start z = 1; (1 - c)(z^3 - 3z)", point("-1", "0"), Point{}},
                   {"start z = 0; (1 - c)(z^4 - 4z^2 + 2)",
                    point("1.4142135623730950488016887242096980785696718753769", "0"), Point{}},
                   {"start z = pi/2; c sin(z); until |im(z)| > 50",
                    point("-1.5707963267948966192313216916397514420985846996876", "0")},
                   {"z^3 - 3z; until |z| > 9", point("1", "0"), point("0.7", "0")},
                   {"z^3 - 3z; until |z| > 9", point("-1", "0"), point("0.7", "0")}},
                  800)
        .expect_enough(0.4);
}

TEST_P(HardPlaces, CutsFoldsAndBranches) {
    const Checks checks =
        check_targets(context(),
                      {{"start z = 0; z^2.5 + c", point("-0.6", "0")},
                       {"start z = 0; z^2 + c + log(z + 0.3)/9", point("-0.8", "0")},
                       {"start z = 0; z^2 + c + sqrt(z)/5", {}},
                       {"start z = 0; fold(z)^2 + c", point("0", "0.4")},
                       {"start z = 0; z^2 + c + |z|/5", {}},
                       {"start z = 0; z^2 + c + floor(2z)/9", point("0.5", "0.5")},
                       {"start z = 0; if re(z) < 0.1 then z^2 + c else z^3 + c end", point("0.1", "0.6")}},
                      500);
    checks.expect_enough(0.1);
    EXPECT_GE(checks.with_edge, checks.pictures / 4);
}

TEST_P(HardPlaces, ViewsCentredOnZeroOrOnAnAxis) {
    const std::vector<std::pair<const char*, Point>> places{
        {"z - (z^3 - 1)/(3z^2); until |z - prev| < 1e-5", {}},
        {"start z = 0; z^2 + c + i", {}},
        {"start z = 0; z^2 + 1/(c - i)", {}},
        {"start z = 0; z^2 + exp(c) - 3", {}},
        {"start z = c; c/z + z/c - 1 + z^2", {}},
        {"start z = 0; z^2 + log(c)/60", {}},
        {"c z (1 - z)", point("4", "0")},
        {"start z = 0; fold(z)^2 + c", point("-2", "0")},
        {"start z = 0; fold(z)^2 + c", point("0", "-1")},
        {"start z = 0; conj(z)^2 + c", point("-2", "0")},
        {"start z = 0; z^2 + sqrt(c)", point("-1", "0")},
        {"start z = 0; if im(c) < 1 then z^2 + c else z^2 - c end", point("0", "1")},
        {"start z = 0; (|re(z)| - i im(z))^2 + c", point("-1.9", "0")},
        {"start z = 0; if im(z) < 0 then z^2 + c else conj(z)^2 + c end", point("-1.9", "0")}};
    Checks checks;
    for (const auto& [text, center] : places) {
        for (const int depth : {11, 19, 40, 170}) {
            const Scene scene = at_depth(scene_of(text, center, "1", 100 + 14 * depth), depth);
            const Size size{25, 17};  // so that a row and a column lie on the axes
            checks.expect_true(scene, size, counts_of(context(), scene, size, true), 10);
        }
    }
    checks.expect_enough(0.5, 0.85);
}

// The first step squares the spacing, so doubles fail from half the usual depth.
TEST_P(HardPlaces, JuliaSetsCentredOnACriticalPoint) {
    const std::vector<std::tuple<const char*, Point, Point>> places{
        {"z^2 + c + 0 prev", point("0", "1"), {}},
        {"c z (1 - z)", point("4", "0"), point("0.5", "0")},
        {"fold(z)^2 + c", point("-2", "0"), {}},
        {"z^6 - 1 + i c", point("0", "0.148698354997035006798626946777927589443850889097797505513711118493603"), {}},
        {"2pi cos(z) - c pi; until |im(z)| > 50", point("0.5", "0"), {}}};
    Checks checks;
    for (const auto& [text, seed, center] : places) {
        for (const int depth : {2, 4, 5, 6, 7, 8, 10, 12, 30}) {
            Scene scene = at_depth(scene_of(text, center, "1", 400), depth);
            scene.formula.julia = seed;
            checks.expect_true(context(), scene, 8);
        }
    }
    checks.expect_enough(0.5);
}

TEST_P(HardPlaces, ACriticalPointThatMovesWithC) {
    Dice dice;
    Checks checks;
    for (const char* text : {"z^2 + c z + c", "z^3 + c z + 0.4", "z^2 + c sin(z) + c"}) {
        Scene scene = scene_of(text, point("0.013", "0.007"), "1", 150);
        for (const int depth : {11, 20}) {
            ASSERT_TRUE(dive(context(), scene, depth, dice)) << text;
            checks.expect_true(context(), scene);
        }
    }
    checks.expect_enough(0.8);
}

}  // namespace
}  // namespace hadal::test
