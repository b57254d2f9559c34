#include "app/features/navigate/orbit_figure.hpp"

#include <gtest/gtest.h>

namespace hadal {
namespace {

OrbitFigure figure_at(const char* re, const char* im, const Formula& formula = {}) {
    BuildControl control;
    return {trace_orbit(formula, {Decimal::parse(re), Decimal::parse(im)}, WideDouble(0.01), 1000, control), formula};
}

TEST(OrbitFigure, TellsTheFateAndEachStep) {
    EXPECT_EQ(figure_at("-0.12", "0.75").fate(), "Settles on period 3");
    EXPECT_EQ(figure_at("-1.9", "0").fate(), "Stays for 1000 steps");
    const OrbitFigure one = figure_at("1", "0");  // 0, 1, 2, 5, 26, 677
    EXPECT_EQ(one.fate(), "Escapes after 5 steps");
    EXPECT_EQ(one.step_text(2), "Step 2: z = 2");
    EXPECT_EQ(one.step_text(3), "Step 3: z = 5, outside the circle");
}

TEST(OrbitFigure, TheEscapeCircleHoldsASeedThatLiesFarOut) {
    // With c = -6, z = 3 is a fixed point, which lies outside the usual circle.
    const OrbitFigure fixed = figure_at("3", "0", {{Step{}}, Point{Decimal::parse("-6"), {}}});
    EXPECT_EQ(fixed.fate(), "Settles on period 1");
    EXPECT_EQ(fixed.step_text(1), "Step 1: z = 3");
}

}  // namespace
}  // namespace hadal
