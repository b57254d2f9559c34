#include "render/backend/memory.hpp"

#include <gtest/gtest.h>

#include <map>
#include <vector>

#include "render/system/memory_limit.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal::test {
namespace {

TEST(BlockCache, GivesUpItsIdleBlocksBeforeItRunsOutOfMemory) {
    constexpr size_t room = 1'000'000;
    std::map<void*, std::vector<std::byte>> held;
    const auto allocate = [&](size_t bytes) {
        size_t total = bytes;
        for (const auto& [address, block] : held) total += block.size();
        if (total > room) throw OutOfMemory(Side::host);
        std::vector<std::byte> block(bytes);
        void* address = block.data();
        held.emplace(address, std::move(block));
        return address;
    };
    BlockCache cache(allocate, [&](void* address) { held.erase(address); });
    cache.take(600'000).reset();
    EXPECT_EQ(held.size(), 1);
    EXPECT_EQ(cache.idle_bytes(), held.begin()->second.size());
    const Array<std::byte> larger = cache.take(800'000);
    EXPECT_EQ(held.at(larger.get()).size() / 100'000, 8);
    EXPECT_THROW(cache.take(600'000), OutOfMemory);
    EXPECT_EQ(cache.idle_bytes(), 0);
}

// Of a system with 8,000 kB to spare, whose process is in these control groups.
size_t available_with(const std::string& groups, const std::map<std::string, std::string>& group_files) {
    const ScratchFolder root;
    const auto write = [&](const std::string& name, const std::string& text) {
        std::filesystem::create_directories((root.path() / name).parent_path());
        root.write(name, text);
    };
    write("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
    write("proc/self/cgroup", groups);
    for (const auto& [name, text] : group_files) write("sys/fs/cgroup/" + name, text);
    return available_memory(root.path());
}

TEST(AvailableMemory, HeedsTheTightestControlGroupOfEitherVersion) {
    EXPECT_EQ(available_with("0::/a/b\n", {{"a/b/memory.max", "max\n"}}), 8'192'000);
    EXPECT_EQ(available_with("0::/a/b\n", {{"a/b/memory.max", "7000\n"},
                                           {"a/memory.max", "5000\n"},
                                           {"a/memory.stat", "anon 1000\nfile 3000\n"}}),
              4000);

    const std::string old = "5:cpu,cpuacct:/other\n4:memory:/job:1/step\n1:name=systemd:/\n0::/\n";
    const std::string none = "9223372036854771712\n";
    EXPECT_EQ(
        available_with(old, {{"memory/memory.limit_in_bytes", none}, {"memory/other/memory.limit_in_bytes", "1\n"}}),
        8'192'000);
    EXPECT_EQ(available_with(old, {{"memory/job:1/step/memory.limit_in_bytes", none},
                                   {"memory/job:1/memory.limit_in_bytes", "6000\n"},
                                   {"memory/job:1/memory.stat", "cache 9\nrss 5\ntotal_cache 900\ntotal_rss 500\n"}}),
              5500);
    // A container sees its own group at the top, under another name.
    EXPECT_EQ(available_with(old, {{"memory/memory.limit_in_bytes", "3000\n"}}), 3000);
    EXPECT_EQ(
        available_with(old, {{"memory/memory.limit_in_bytes", "3000\n"}, {"memory/memory.stat", "total_rss 4000"}}), 0);
}

}  // namespace
}  // namespace hadal::test
