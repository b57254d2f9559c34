#include "app/cli/progress_bar.hpp"

#include <gtest/gtest.h>

#include "render/io/input_file.hpp"

namespace hadal {
namespace {

std::string shown(bool is_terminal, const std::vector<std::pair<double, WorkDone>>& reports) {
    const File out(std::tmpfile());
    {
        ProgressBar bar(out.get(), is_terminal);
        for (const auto& [seconds, work] : reports) bar.show(seconds, work);
    }
    std::fseek(out.get(), 0, SEEK_SET);
    return read_text(out.get());
}

TEST(ProgressBar, QuickWorkShowsNothing) {
    EXPECT_EQ(shown(true, {{0.1, {0.2}}, {0.4, {0.9}}}), "");
    EXPECT_EQ(shown(false, {{1.5, {0.9}}}), "");
}

TEST(ProgressBar, ATerminalGetsOneLineThatIsErased) {
    EXPECT_EQ(shown(true, {{1, {0, 5000}}, {1.01, {0, 6000}}, {30, {0.1}}}),
              "\r\x1b[Kreference orbit: 5000 steps\r\x1b[K[###                           ]  10%  4 min left\r\x1b[K");
}

TEST(ProgressBar, ALogGetsPlainLinesNowAndThen) {
    EXPECT_EQ(shown(false, {{3, {0.5}}, {4, {0.7}}}), "[###############               ]  50%  3 s left\n");
}

}  // namespace
}  // namespace hadal
