#include "render/engine/memory.hpp"

#include <gtest/gtest.h>

#include <map>
#include <vector>

namespace hadal::test {
namespace {

TEST(BlockCache, GivesUpItsIdleBlocksBeforeItRunsOutOfMemory) {
    constexpr size_t room = 1'000'000;
    std::map<void*, std::vector<std::byte>> held;
    const auto allocate = [&](size_t bytes) {
        size_t total = bytes;
        for (const auto& [address, block] : held) total += block.size();
        if (total > room) throw std::bad_alloc();
        std::vector<std::byte> block(bytes);
        void* address = block.data();
        held.emplace(address, std::move(block));
        return address;
    };
    BlockCache cache(allocate, [&](void* address) { held.erase(address); });
    cache.take(600'000).reset();
    EXPECT_EQ(held.size(), 1);
    const Array<std::byte> larger = cache.take(800'000);
    EXPECT_EQ(held.at(larger.get()).size() / 100'000, 8);
    EXPECT_THROW(cache.take(600'000), std::bad_alloc);
}

}  // namespace
}  // namespace hadal::test
