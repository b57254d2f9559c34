#include "render/system/task.hpp"

#include <gtest/gtest.h>

#include <atomic>

#include "render/system/error.hpp"
#include "render/system/latest_task.hpp"

#include "tests/system/gate.hpp"

namespace hadal {
namespace {

void await_stop(const std::stop_token& stop) {
    while (!stop.stop_requested()) std::this_thread::yield();
}

int await_result(LatestTask<int>& latest) {
    for (;; std::this_thread::yield()) {
        if (const std::optional<int> result = latest.take()) return *result;
    }
}

TEST(Task, GivesItsResultOrThrowsWhatTheWorkThrew) {
    EXPECT_NE(Task<std::thread::id>([](const std::stop_token&) { return std::this_thread::get_id(); }).get(),
              std::this_thread::get_id());
    Task<void> failing([](const std::stop_token&) { throw InputError("no"); });
    EXPECT_THROW(failing.get(), InputError);
    EXPECT_TRUE(failing.ended());
}

TEST(Task, CancellingDoesNotWaitForTheWork) {
    Gate released;
    Task<bool> task([&](const std::stop_token& stop) {
        released.wait();
        return stop.stop_requested();
    });
    task.cancel();
    EXPECT_FALSE(task.ended(std::chrono::milliseconds(1)));
    released.open();
    EXPECT_TRUE(task.get());
}

TEST(Task, DestroyingItCancelsTheWorkAndWaits) {
    bool returned = false;
    bool told = false;
    {
        const Task<void> task(
            [&](const std::stop_token& stop) {
                await_stop(stop);
                returned = true;
            },
            [&] { told = returned; });
    }
    EXPECT_TRUE(told);
}

TEST(Task, WhatTheWorkOwnsGoesBeforeTheResultComesAndTheCallerIsToldAfter) {
    Gate told;
    Gate released;
    auto owned = std::make_shared<int>();
    const std::weak_ptr<int> watched = owned;
    const Task<void> task([owned = std::move(owned)](const std::stop_token&) { throw Cancelled(); },
                          [&] {
                              told.open();
                              released.wait();
                          });
    told.wait();
    EXPECT_TRUE(task.ended());
    EXPECT_TRUE(watched.expired());
    released.open();
}

// The work then waits for the callback, which ends ever later, so that some rounds meet the start of that wait.
TEST(Task, WorkMayEndWhileItsStopCallbackRuns) {
    constexpr int rounds = 3000;
    int ended = 0;
    for (int round = 0; round < rounds; ++round) {
        Gate listening;
        const Task<void> task([&](const std::stop_token& stop) {
            std::atomic<int> turns = 0;
            const std::stop_callback callback(stop, [&] {
                while (++turns <= round % 1000) {
                }
            });
            listening.open();
            while (turns == 0) std::this_thread::yield();
            ++ended;
        });
        listening.wait();
    }
    EXPECT_EQ(ended, rounds);
}

TEST(LatestTask, NewWorkCancelsTheOldWithoutWaitingForIt) {
    Gate released;
    std::atomic<int> stopped = 0;
    const auto slow = [&](const std::stop_token& stop) {
        released.wait();
        stopped += stop.stop_requested() ? 1 : 0;
        return 1;
    };
    LatestTask<int> latest({});
    latest.start(slow);
    EXPECT_FALSE(latest.take());
    latest.start(slow);
    latest.start([](const std::stop_token&) { return 2; });
    EXPECT_TRUE(latest.busy());
    EXPECT_EQ(await_result(latest), 2);
    EXPECT_FALSE(latest.busy());
    EXPECT_FALSE(latest.take());
    released.open();
    while (stopped < 2) std::this_thread::yield();
}

TEST(LatestTask, ACancelledResultIsNeverTakenAndAFailureOnlyOnce) {
    std::atomic<int> ended = 0;
    LatestTask<int> latest([&] { ++ended; });
    latest.start([](const std::stop_token&) { return 1; });
    while (ended == 0) std::this_thread::yield();
    latest.cancel();
    EXPECT_FALSE(latest.take());
    latest.start([](const std::stop_token&) -> int { throw InputError("no"); });
    EXPECT_THROW(await_result(latest), InputError);
    EXPECT_FALSE(latest.take());
}

}  // namespace
}  // namespace hadal
