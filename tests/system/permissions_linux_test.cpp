#include <gtest/gtest.h>

#include "render/system/output_file.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

TEST(OutputFile, TakesThePermissionsOfTheFileThatItReplaces) {
    const ScratchFolder folder;
    const fs::perms secret = fs::perms::owner_read | fs::perms::owner_write;
    fs::permissions(folder.write("a", "earlier"), secret);
    save_text(folder / "a", "later");
    EXPECT_EQ(folder.read("a"), "later");
    EXPECT_EQ(fs::status(folder / "a").permissions(), secret);
}

TEST(OutputFile, ADraftFromAnotherFolderTakesThemToo) {
    const ScratchFolder folder;
    const ScratchFolder drafts;
    fs::permissions(folder.write("a", "earlier"), fs::perms::owner_read);
    OutputFile(folder / "a", drafts.path()).commit();
    EXPECT_EQ(folder.read("a"), "");
    EXPECT_EQ(fs::status(folder / "a").permissions(), fs::perms::owner_read);
}

}  // namespace
}  // namespace hadal
