#include "app/workspace/history.hpp"

#include <gtest/gtest.h>

#include "app/workspace/commands.hpp"
#include "render/io/scene/looks.hpp"

namespace hadal {
namespace {

class HistoryTest : public testing::Test {
protected:
    void turn_to(double degrees) {
        workspace.edit([&](Scene& scene) { scene.view.rotation = degrees; });
    }
    void step_to(double degrees) {
        workspace.history().end_step();
        turn_to(degrees);
    }
    [[nodiscard]] double rotation() const { return workspace.scene().view.rotation; }

    Workspace workspace{default_scene(), {}};
};

TEST_F(HistoryTest, TheChangesOfOneStepGoAndReturnTogether) {
    for (const double degrees : {1, 2, 3}) turn_to(degrees);
    step_to(4);
    workspace.undo();
    EXPECT_EQ(rotation(), 3);
    workspace.undo();
    EXPECT_EQ(workspace.scene(), default_scene());
    EXPECT_FALSE(workspace.history().can_undo());
    workspace.redo();
    EXPECT_EQ(rotation(), 3);
    turn_to(5);
    EXPECT_FALSE(workspace.history().can_redo());
    workspace.undo();
    EXPECT_EQ(rotation(), 3);
}

TEST_F(HistoryTest, AStepThatEndsWhereItBeganIsPassedOver) {
    step_to(1);
    step_to(2);
    turn_to(1);
    workspace.undo();
    EXPECT_EQ(rotation(), 0);
}

TEST_F(HistoryTest, OnlyAnActionThatChangesTheSceneSplitsAGesture) {
    turn_to(1);
    run_action({.run = [] {}}, workspace);
    turn_to(2);
    run_action({.run = [&] { turn_to(3); }}, workspace);
    workspace.undo();
    EXPECT_EQ(rotation(), 2);
    workspace.undo();
    EXPECT_EQ(rotation(), 0);
}

TEST_F(HistoryTest, UndoIntoAJuliaSetStillKnowsTheWayBack) {
    step_to(30);
    workspace.toggle_julia();
    workspace.history().end_step();
    workspace.replace(default_scene());
    workspace.undo();
    workspace.toggle_julia();
    EXPECT_EQ(rotation(), 30);
}

TEST_F(HistoryTest, OnlyTheOldestStepsAreForgotten) {
    for (size_t step = 1; step <= History::most_steps + 5; ++step) step_to(static_cast<double>(step));
    while (workspace.history().can_undo()) workspace.undo();
    EXPECT_EQ(rotation(), 5);
}

TEST(HistoryOfFilms, OnlyChangesOfTheFilmCountItsKeyframes) {
    const auto steps_kept = [](bool film_changes) {
        History history;
        UndoEntry present{default_scene(), {}, std::make_shared<Film>(Film{.keyframes = std::vector<Keyframe>(1000)})};
        for (int step = 1; step <= 60; ++step) {
            history.leave(present);
            present.scene.view.rotation = step;
            if (film_changes) present.film = std::make_shared<Film>(*present.film);
        }
        int steps = 0;
        for (; const auto earlier = history.undo(present); ++steps) present = *earlier;
        return steps;
    };
    EXPECT_EQ(steps_kept(false), 60);
    EXPECT_EQ(steps_kept(true), 50);
}

}  // namespace
}  // namespace hadal
