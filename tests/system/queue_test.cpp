#include <gmock/gmock.h>

#include <numeric>

#include "render/system/bounded_queue.hpp"
#include "render/system/error.hpp"
#include "render/system/serial_queue.hpp"

#include "tests/system/gate.hpp"

namespace hadal {
namespace {

constexpr std::chrono::milliseconds at_once(0);

TEST(BoundedQueue, AProducerThatAwaitsRoomIsNeverFurtherAheadThanTheCapacity) {
    constexpr int count = 500;
    for (const int capacity : {1, 2, 7}) {
        BoundedQueue<std::unique_ptr<int>> queue(capacity);
        std::atomic<int> pushed = 0;
        const Task<void> producer([&](const std::stop_token& stop) {
            for (int i = 0; i < count; ++i) {
                queue.await_room(stop);
                queue.push(std::make_unique<int>(i));
                ++pushed;
            }
        });
        while (pushed < capacity) std::this_thread::yield();
        EXPECT_FALSE(queue.has_room());
        for (int taken = 0; taken < count; ++taken) {
            ASSERT_LE(pushed, taken + capacity);
            ASSERT_EQ(*queue.pop(std::stop_token()).value(), taken);
        }
        EXPECT_TRUE(queue.has_room());
        EXPECT_FALSE(queue.pop(at_once));
    }
}

TEST(BoundedQueue, OnlyARefusalCountsAsAStall) {
    BoundedQueue<int> queue(1);
    queue.push(1);
    queue.pop(at_once);
    EXPECT_EQ(queue.stalled_seconds(), 0);
    queue.push(2);
    EXPECT_FALSE(queue.has_room());
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    queue.pop(at_once);
    EXPECT_GT(queue.stalled_seconds(), 0);
}

TEST(BoundedQueue, AFailureComesAfterTheItemsBeforeIt) {
    BoundedQueue<int> queue(2);
    queue.push(1);
    queue.fail(std::make_exception_ptr(InputError("no")));
    EXPECT_EQ(queue.pop(at_once), 1);
    EXPECT_THROW(queue.pop(at_once), InputError);
    EXPECT_THROW(queue.pop(std::stop_token()), InputError);
}

TEST(BoundedQueue, CancellingEndsEitherWait) {
    BoundedQueue<int> empty(1);
    BoundedQueue<int> full(1);
    full.push(1);
    Task<std::optional<int>> consumer([&](const std::stop_token& stop) { return empty.pop(stop); });
    Task<void> producer([&](const std::stop_token& stop) { full.await_room(stop); });
    EXPECT_FALSE(consumer.ended(std::chrono::milliseconds(2)));
    EXPECT_FALSE(producer.ended());
    consumer.cancel();
    producer.cancel();
    EXPECT_FALSE(consumer.get());
    producer.get();
}

TEST(SerialQueue, PostingNeverWaitsAndAllIsDoneInOrderBeforeItEnds) {
    std::vector<int> wanted(200);
    std::iota(wanted.begin(), wanted.end(), 0);
    std::vector<int> done;
    Gate released;
    {
        SerialQueue queue;
        queue.post([&] { done.push_back(0); });
        queue.wait();
        EXPECT_THAT(done, testing::ElementsAre(0));
        queue.post([&] {
            released.wait();
            std::this_thread::sleep_for(std::chrono::milliseconds(5));  // the destructor has most likely begun
        });
        for (int i = 1; i < std::ssize(wanted); ++i) queue.post([&, i] { done.push_back(i); });
        released.open();
    }
    EXPECT_EQ(done, wanted);
}

}  // namespace
}  // namespace hadal
