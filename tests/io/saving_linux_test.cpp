#include "render/system/output_file.hpp"

#include <gmock/gmock.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>

#include "render/io/export.hpp"
#include "render/io/own_palettes.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

namespace fs = std::filesystem;

struct Save {
    const char* name;
    const char* file;  // that it would take, or else number
    void (*run)(const fs::path& folder);
};

void PrintTo(const Save& save, std::ostream* out) { *out << save.name; }

// The ways in which the window saves. Each runs in a child process, over an earlier file.
class SavingDeathTest : public testing::TestWithParam<Save> {
protected:
    void SetUp() override { folder_.write(GetParam().file, "earlier"); }

    void TearDown() override {
        fs::permissions(folder_.path(), fs::perms::owner_all);
        EXPECT_THAT(folder_.names(), testing::ElementsAre(GetParam().file));
        EXPECT_EQ(folder_.read(GetParam().file), "earlier");
    }

    // Exits with 1 if the save fails and names `cause`.
    [[noreturn]] void save_and_exit(std::errc cause) const {
        try {
            GetParam().run(folder_.path());
        } catch (const std::runtime_error& error) {
            _exit(std::string_view(error.what()).ends_with(std::make_error_code(cause).message()) ? 1 : 2);
        }
        _exit(0);
    }

    // `handler` runs when a file reaches its 50th byte.
    static void limit_files(void (*handler)(int)) {
        const rlimit limit{50, 50};
        setrlimit(RLIMIT_FSIZE, &limit);
        std::signal(SIGXFSZ, handler);
    }

    ScratchFolder folder_;
};

TEST_P(SavingDeathTest, AFullDiskIsReported) {
    EXPECT_EXIT((limit_files(SIG_IGN), save_and_exit(std::errc::file_too_large)), testing::ExitedWithCode(1), "");
}

TEST_P(SavingDeathTest, AKillInMidFileLeavesNothing) {
    const auto kill = [](int) { std::raise(SIGKILL); };
    EXPECT_EXIT((limit_files(kill), save_and_exit({})), testing::KilledBySignal(SIGKILL), "");
}

TEST_P(SavingDeathTest, AReadOnlyFolderIsReported) {
    fs::permissions(folder_.path(), static_cast<fs::perms>(0555));
    const auto leave_root = [] {
        constexpr uid_t nobody = 65534;
        if (geteuid() == 0 && setuid(nobody) != 0) _exit(3);
    };
    EXPECT_EXIT((leave_root(), save_and_exit(std::errc::permission_denied)), testing::ExitedWithCode(1), "");
}

INSTANTIATE_TEST_SUITE_P(
    , SavingDeathTest,
    testing::Values(
        Save{"Text", "a", [](const fs::path& folder) { save_text(folder / "a", std::string(100'000, 'x')); }},
        Save{"Scene", "a.toml", [](const fs::path& folder) { save_scene_text(folder / "a.toml", default_scene()); }},
        Save{"Screenshot", "a.png",
             [](const fs::path& folder) { save_new_png(folder, "a", default_scene(), {2, 2}, std::vector<Pixel>(4)); }},
        Save{"Palette", "a.toml", [](const fs::path& folder) { save_own_palette(folder, {"a", {Stop{}}, {}}); }}),
    testing::PrintToStringParamName());

}  // namespace
}  // namespace hadal
