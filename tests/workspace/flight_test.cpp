#include "app/workspace/flight.hpp"

#include <gtest/gtest.h>

#include "app/workspace/workspace.hpp"

namespace hadal {
namespace {

View flight_end(const std::string& re, const std::string& im, const char* zoom) {
    View view;
    view.center = {Decimal::parse(re), Decimal::parse(im)};
    view.zoom = Decimal::parse(zoom).wide();
    return view;
}

// No step of the flight moves the picture by more than a few times what it zooms, plus a little.
void expect_smooth(const View& from, const View& to) {
    const Flight flight(from, to);
    EXPECT_LE(flight.duration(), Flight::longest);
    EXPECT_EQ(flight.at(0), from);
    EXPECT_EQ(flight.at(flight.duration()), to);
    constexpr int steps = 2000;
    View before = from;
    for (int i = 1; i <= steps; ++i) {
        const View now = flight.at(flight.duration() * i / steps);
        const WideDouble heights = length(difference(now.center, before.center)) * std::min(now.zoom, before.zoom);
        ASSERT_LT(heights.plain() / 4, 2) << "step " << i;
        ASSERT_LT(std::abs(log2_of(now.zoom / before.zoom)), 8) << "step " << i;
        before = now;
    }
}

TEST(Flight, IsSmoothAndEndsExactlyAtAnyDepth) {
    const std::string digits(1000, '3');
    const View deep = flight_end("-0.7" + digits, "0.1" + digits, "1e1000");
    expect_smooth({}, deep);
    expect_smooth(deep, {});
    expect_smooth(deep, flight_end("0.2" + digits, "0", "1e700"));
    expect_smooth(deep, flight_end("-0.7" + digits.substr(500), "0.1" + digits, "1e900"));
    expect_smooth(deep, deep);
    expect_smooth({}, flight_end("-0.5", "0", "1e400"));
}

TEST(Flight, GoesOutOnlyAsFarAsNeeded) {
    const Flight flight(flight_end("0", "1", "1e80"), flight_end("4e-50", "1", "1e80"));
    const View top = flight.at(flight.duration() / 2);
    EXPECT_NEAR(log10_of(top.zoom), 50, 0.01);
    EXPECT_NEAR(top.center.re.to_double() * 1e50, 2, 0.01);
}

TEST(Flight, TurnsTheShorterWay) {
    View from;
    View to;
    from.rotation = 170;
    to.rotation = -170;
    const Flight flight(from, to);
    EXPECT_NEAR(flight.at(flight.duration() / 2).rotation, 180, 1e-9);
}

TEST(Flight, MovesTheWorkspaceUntilTheUserTakesOver) {
    const View target = flight_end("-1.75", "0.01", "1e30");
    Scene scene;
    scene.look.palette.stops.resize(1);
    Workspace workspace(scene, {});
    workspace.camera().fly(workspace.scene().view, target, 0);
    workspace.advance(1);
    const View reached = workspace.scene().view;
    EXPECT_NE(reached, View{});
    workspace.camera().grab({}, 1);
    workspace.advance(10);
    EXPECT_EQ(workspace.scene().view, reached);

    workspace.camera().fly(reached, target, 10);
    workspace.advance(10 + Flight::longest);
    EXPECT_EQ(workspace.scene().view, target);
    EXPECT_FALSE(workspace.camera().moving());
}

}  // namespace
}  // namespace hadal
