#include "render/system/file.hpp"

#include <gmock/gmock.h>

#include "render/system/output_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, KeepsANameThatWasTakenMeanwhile) {
    const ScratchFolder folder;
    OutputFile file(folder / "a");
    file.write("ours");
    EXPECT_FALSE(file.commit_as_new(folder.write("a", "theirs")));
    EXPECT_TRUE(file.commit_as_new(folder / "b"));
    EXPECT_EQ(folder.read("a") + folder.read("b"), "theirsours");
}

TEST(OutputFile, AnotherWriterFillsTheNamedDraftInItsOwnFolder) {
    const ScratchFolder folder;
    const ScratchFolder drafts;
    folder.write("a", "earlier");
    OutputFile file(folder / "a", drafts.path());
    const std::string name = file.named_draft().filename().string();
    drafts.write(name, "later");
    EXPECT_THAT(drafts.names(), testing::ElementsAre(testing::StartsWith(".")));
    EXPECT_THAT(folder.names(), testing::ElementsAre("a"));
    EXPECT_EQ(folder.read("a"), "earlier");
    file.commit();
    EXPECT_EQ(folder.read("a"), "later");
    EXPECT_THAT(drafts.names(), testing::IsEmpty());
}

TEST(OutputFile, ANamedDraftGoesUnlessItIsCommitted) {
    const ScratchFolder folder;
    EXPECT_TRUE(fs::exists(OutputFile(folder / "a", folder.path()).named_draft()));
    EXPECT_THAT(folder.names(), testing::IsEmpty());
}

TEST(File, OnlySharedLocksGoTogether) {
    const ScratchFolder folder;
    for (const LockMode first : {LockMode::shared, LockMode::exclusive}) {
        const File held = try_lock_file(folder / "lock", first);
        ASSERT_TRUE(held);
        EXPECT_FALSE(try_lock_file(folder / "lock", LockMode::exclusive));
        EXPECT_EQ(try_lock_file(folder / "lock", LockMode::shared) != nullptr, first == LockMode::shared);
    }
    EXPECT_THROW(try_lock_file(folder / "missing/lock", LockMode::shared), std::system_error);
}

TEST(File, SeeksPastFourGibibytes) {
    const ScratchFolder folder;
    constexpr uint64_t size = uint64_t{5} << 30;
    fs::resize_file(folder.write("a", "x"), size);  // a hole, which takes no room
    const File file = open_input(folder / "a");
    EXPECT_EQ(seek_to_end(file.get()), size);
    ASSERT_TRUE(seek_to(file.get(), size - 1));
    EXPECT_EQ(std::fgetc(file.get()), 0);
    EXPECT_EQ(std::fgetc(file.get()), EOF);
}

}  // namespace
}  // namespace hadal
