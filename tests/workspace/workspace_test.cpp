#include "app/workspace/workspace.hpp"

#include <GLFW/glfw3.h>
#include <gmock/gmock.h>

#include <set>

#include "app/workspace/commands.hpp"
#include "render/io/scene/looks.hpp"
#include "render/system/error.hpp"

namespace hadal {
namespace {

using testing::HasSubstr;

constexpr Size window_size{800, 600};
constexpr Vec2 cursor{611.5, 130.5};

class WorkspaceTest : public testing::Test {
protected:
    WorkspaceTest() { workspace.resize(window_size); }

    void turn_wheel(double notches) {
        workspace.camera().wheel(notches, cursor, workspace.now());
        while (workspace.camera().moving()) workspace.advance(workspace.now() + 1.0 / 60);
    }
    std::vector<Action> actions() {
        std::vector<Action> all = basic_actions(workspace);
        std::ranges::move(window_actions(workspace), std::back_inserter(all));
        return all;
    }
    void press(int symbol, int modifiers = 0, bool typing = false) {
        run_shortcut(actions(), {.key = symbol, .symbol = symbol, .modifiers = modifiers, .down = true}, typing,
                     workspace);
    }
    [[nodiscard]] std::string last_toast() const {
        const std::vector<Toast>& toasts = workspace.toasts().showing();
        return toasts.empty() ? "" : toasts.back().message.text;
    }
    [[nodiscard]] const View& view() const { return workspace.scene().view; }

    int quits = 0;
    Workspace workspace{default_scene(), {[] {}, [this] { ++quits; }}};
};

TEST_F(WorkspaceTest, ThePointUnderTheCursorStaysAtEveryDepth) {
    for (int dive = 0; dive < 70; ++dive) {
        const Point under = point_at(view(), window_size, cursor);
        turn_wheel(40);
        ASSERT_LT(length(position_of(view(), window_size, under) - cursor), 0.5) << dive;
    }
    EXPECT_GT(log10_of(view().zoom), 400);
}

TEST_F(WorkspaceTest, AFilmsFrameKeepsItsViewThroughUndoAndAJuliaSet) {
    const auto zoom_to = [&](double zoom) {
        workspace.history().end_step();
        workspace.jump_to(workspace.around_frame({{}, WideDouble(zoom), 0, {}}));
    };
    zoom_to(200);
    zoom_to(3000);
    workspace.set_frame(0.5);
    EXPECT_EQ(view().zoom.plain(), 1500);
    EXPECT_EQ(workspace.view_in_frame().zoom.plain(), 3000);
    workspace.undo();
    EXPECT_EQ(workspace.view_in_frame().zoom.plain(), 200);

    workspace.toggle_julia();
    workspace.set_frame(std::nullopt);
    workspace.toggle_julia();
    EXPECT_EQ(view().zoom.plain(), 200);
    workspace.undo();
    EXPECT_EQ(view().zoom.plain(), 200);
}

TEST_F(WorkspaceTest, AFilmsFrameHoldsNoViewPastTheDeepestZoom) {
    workspace.set_frame(0.25);
    workspace.jump_to({{}, wide_exp2(max_zoom_log10 * std::log2(10.0) - 1), 0, {}});
    workspace.set_frame(std::nullopt);
    EXPECT_NEAR(log10_of(view().zoom), max_zoom_log10, 1e-6);
    EXPECT_NO_THROW(validate(workspace.scene()));
}

TEST_F(WorkspaceTest, HomeShowsTheWholeSetInTheFreeArea) {
    for (const FreeArea area : {FreeArea{286, 30, 800, 574}, FreeArea{0, 0, 400, 600}, FreeArea{100, 200, 800, 500}}) {
        workspace.set_free_area(area);
        workspace.go_home();
        const auto place = [&](const char* re, const char* im) {
            return position_of(view(), window_size, {Decimal::parse(re), Decimal::parse(im)});
        };
        // The set's extremes.
        const Vec2 low = place("-2", "1.123");
        const Vec2 high = place("0.472", "-1.123");
        EXPECT_TRUE(low.x > area.left && low.y > area.top && high.x < area.right && high.y < area.bottom);
        EXPECT_GT(std::max((high.x - low.x) / (area.right - area.left), (high.y - low.y) / (area.bottom - area.top)),
                  0.65);
        EXPECT_LT(length(place("-0.5", "0") - area.middle()), 3);
    }
    workspace.set_free_area(whole_area(window_size));
    workspace.go_home();
    EXPECT_EQ(view(), home_view({}));
}

TEST_F(WorkspaceTest, AFramedHomeIsStillHomeOnceThePanelsAreHidden) {
    workspace.set_free_area({286, 30, 800, 574});
    workspace.go_home();
    workspace.set_free_area(whole_area(window_size));
    EXPECT_EQ(workspace.unframed_view(), home_view({}));
    workspace.set_steps({step_of(families[1], 2)});
    EXPECT_EQ(view(), home_view(workspace.scene().formula));
}

TEST_F(WorkspaceTest, BothPlanesFollowTheFreeArea) {
    constexpr FreeArea left_half{0, 0, 400, 600};
    workspace.set_free_area(left_half);
    workspace.go_home();
    workspace.toggle_julia();
    workspace.set_free_area(whole_area(window_size));
    workspace.follow_free_area(left_half);
    EXPECT_EQ(view(), home_view(workspace.scene().formula));
    workspace.toggle_julia();
    EXPECT_EQ(view(), home_view({}));
}

TEST_F(WorkspaceTest, WheelingInPastEveryNumberTypeAndOutAgainReturns) {
    const View start = view();
    for (int i = 0; i < 70; ++i) turn_wheel(40);
    for (int i = 0; i < 70; ++i) turn_wheel(-40);
    EXPECT_NEAR((view().zoom / start.zoom).plain(), 1, 1e-9);
    EXPECT_LT(length(position_of(view(), window_size, start.center) - Vec2{400, 300}), 1e-3);
}

TEST_F(WorkspaceTest, StopsAtEachZoomLimitAndSaysSo) {
    turn_wheel(-100);
    EXPECT_NEAR(log10_of(view().zoom), min_zoom_log10, 1e-6);
    EXPECT_THAT(last_toast(), HasSubstr("widest"));

    workspace.edit([](Scene& scene) { scene.view.zoom = Decimal::parse("9e199999").wide(); });
    turn_wheel(10);
    EXPECT_NEAR(log10_of(view().zoom), max_zoom_log10, 1e-6);
    EXPECT_THAT(last_toast(), HasSubstr("deepest"));
}

TEST_F(WorkspaceTest, AutomaticValuesStandUntilTheViewMoves) {
    workspace.edit([](Scene& scene) {
        scene.iterations.limit = 777;
        scene.look.range = {.start = 3, .span = 20};
    });
    workspace.edit([](Scene& scene) { scene.look.offset = 0.5; });
    workspace.advance(1);
    EXPECT_EQ(workspace.scene().iterations.limit, 777U);
    EXPECT_EQ(workspace.scene().look.range.span, 20);
    turn_wheel(1);
    EXPECT_EQ(workspace.scene().iterations, Iterations{});
    EXPECT_EQ(workspace.scene().look.range, CountRange{});
}

TEST_F(WorkspaceTest, ARefusedEditOrFileChangesNothing) {
    EXPECT_THROW(workspace.edit([](Scene& scene) { scene.view.zoom = WideDouble(-1); }), InputError);
    Scene bad = default_scene();
    bad.look.density = -1;
    EXPECT_THROW(workspace.replace(bad), InputError);
    EXPECT_EQ(workspace.scene(), default_scene());
}

TEST_F(WorkspaceTest, AnOpenedSceneKeepsItsAutomaticValuesAndStopsTheMotion) {
    Scene saved = default_scene();
    saved.view.zoom = Decimal::parse("3e50").wide();
    saved.iterations.limit = 4321;
    saved.look.range = {.start = 3, .span = 20};
    workspace.camera().wheel(5, cursor, 0);
    workspace.replace(saved);
    workspace.advance(1);
    EXPECT_EQ(workspace.scene(), saved);
}

TEST_F(WorkspaceTest, JGoesToTheJuliaSetUnderTheCursorAndBack) {
    turn_wheel(90);
    const View before = view();
    workspace.point_to(cursor);
    press('J');
    ASSERT_TRUE(workspace.scene().formula.julia);
    EXPECT_LT(length(position_of(before, window_size, *workspace.scene().formula.julia) - cursor), 0.01);
    EXPECT_EQ(view(), home_view(workspace.scene().formula));
    press('J');
    EXPECT_FALSE(workspace.scene().formula.julia);
    EXPECT_EQ(view(), before);
}

TEST_F(WorkspaceTest, ANewFormulaIsFramedOnlyFromHome) {
    workspace.set_steps({step_of(families[1], 2)});
    EXPECT_EQ(view(), home_view(workspace.scene().formula));
    turn_wheel(2);
    const View moved = view();
    workspace.set_steps({step_of(families[0], 5)});
    EXPECT_EQ(view(), moved);
}

TypedFormula formula_of_chance() {
    return TypedFormula("z = 0: z = z*z + pixel + rand/9, |z| < 4", Language::fractint);
}

TEST_F(WorkspaceTest, ATypedFormulaLeavesAViewThatIsTooDeepForIt) {
    View deep = view();
    deep.zoom = WideDouble(1e20);
    workspace.jump_to(deep);
    workspace.set_typed(TypedFormula("c*sin(z)"));
    EXPECT_EQ(view(), deep);

    workspace.set_seed({});
    workspace.set_typed(formula_of_chance());
    EXPECT_TRUE(workspace.scene().formula.julia);
    workspace.toggle_julia();
    EXPECT_EQ(view(), home_view(workspace.scene().formula));

    workspace.set_steps({Step{}});
    EXPECT_EQ(workspace.scene().formula, Formula{});
    workspace.jump_to(deep);
    workspace.set_typed(formula_of_chance());
    EXPECT_EQ(view(), home_view(workspace.scene().formula));
}

TEST_F(WorkspaceTest, TheWheelGoesOnPastDoublesInATypedFormula) {
    workspace.set_typed(TypedFormula("c*sin(z)"));
    turn_wheel(100);
    EXPECT_GT(log10_of(view().zoom), max_direct_zoom_log10 + 1);
    EXPECT_EQ(workspace.toasts().showing().size(), 0);
}

TEST_F(WorkspaceTest, TheWheelStopsWhereAFormulaCannotGoDeepAndSaysWhy) {
    workspace.set_typed(formula_of_chance());
    turn_wheel(100);
    EXPECT_NEAR(log10_of(view().zoom), max_direct_zoom_log10, 1e-6);
    ASSERT_EQ(workspace.toasts().showing().size(), 1);
    EXPECT_THAT(workspace.toasts().showing().front().message.text, HasSubstr("only to 1e10, because it reads rand"));
}

TEST_F(WorkspaceTest, AFlightEndsWhereAFormulaCannotGoDeep) {
    workspace.set_typed(formula_of_chance());
    View deep = view();
    deep.zoom = WideDouble(1e12);
    workspace.camera().fly(view(), deep, workspace.now());
    while (workspace.camera().moving()) workspace.advance(workspace.now() + 0.01);
    EXPECT_NEAR(log10_of(view().zoom), max_direct_zoom_log10 - 0.5, 0.5);
    EXPECT_EQ(workspace.toasts().showing().size(), 1);
}

TEST_F(WorkspaceTest, ShortcutsMindModifiersAndTyping) {
    press('J', GLFW_MOD_ALT);
    EXPECT_FALSE(workspace.scene().formula.julia);
    press('J', 0, true);
    EXPECT_FALSE(workspace.scene().formula.julia);
    press('J', GLFW_MOD_SHIFT);
    EXPECT_TRUE(workspace.scene().formula.julia);
    press('Q');
    EXPECT_EQ(quits, 0);
    press('Q', GLFW_MOD_CONTROL, true);
    EXPECT_EQ(quits, 1);
}

TEST_F(WorkspaceTest, NoTwoActionsShareAShortcut) {
    std::set<std::pair<int, bool>> taken;
    for (const Action& command : actions()) {
        for (const Shortcut shortcut : command.shortcuts) {
            EXPECT_TRUE(taken.emplace(shortcut.symbol, shortcut.control).second) << shortcut.symbol;
        }
    }
}

}  // namespace
}  // namespace hadal
