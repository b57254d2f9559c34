#include "render/system/cache_folder.hpp"

#include <gtest/gtest.h>

#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

TEST(CacheFolder, TheLeastRecentlyUsedFilesGoAndOtherKindsStay) {
    const ScratchFolder folder;
    auto written = std::filesystem::file_time_type::clock::now() - std::chrono::hours(24);
    for (const char* name : {"notes.txt", "a.bin", "b.bin", "c.bin", "d.bin"})
        std::filesystem::last_write_time(folder.write(name, "0123456789"), written += std::chrono::hours(1));
    mark_used(folder / "a.bin");
    mark_used(folder / "missing.bin");

    trim_cache(folder.path(), ".bin", 40);
    EXPECT_EQ(folder.names().size(), 5U);
    trim_cache(folder.path(), ".bin", 29);
    EXPECT_EQ(folder.names(), (std::vector<std::string>{"a.bin", "d.bin", "notes.txt"}));
    EXPECT_NO_THROW(trim_cache(folder / "missing", ".bin", 0));
}

}  // namespace
}  // namespace hadal
