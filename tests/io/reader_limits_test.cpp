// Limits of the readers, from both sides. tests/cli/test_limits.py has those that it tries through the program.
#include <gmock/gmock.h>

#include "render/io/files.hpp"
#include "render/io/film/film_file.hpp"
#include "render/io/fractint/entries.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/post.hpp"
#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

std::string copies_of(std::string_view text, size_t count) {
    std::string all;
    for (size_t i = 0; i < count; ++i) all += text;
    return all;
}

// The text has a @ for the value.
struct ReaderLimit {
    std::string text;
    std::string inside;
    std::string outside;
    std::string cause;
};

template <class Read>
void expect_reader_limits(const Read& read, const std::vector<ReaderLimit>& limits) {
    for (const ReaderLimit& limit : limits) {
        const auto verdict = [&](const std::string& value) {
            return refusal([&] { read(replaced(limit.text, "@", value)); });
        };
        EXPECT_EQ(verdict(limit.inside), "accepted") << limit.text.substr(0, 100);
        EXPECT_THAT(verdict(limit.outside), testing::HasSubstr(limit.cause)) << limit.text.substr(0, 100);
    }
}

TEST(ReaderLimits, OfLayersAndParameters) {
    std::vector<ReaderLimit> limits{{"[formula]\ntext = 'z^2 + a c'\nparameters = [{ name = 'a', value = [@, 0] }]",
                                     "0.999e30", "1.001e30", "must be under 1e+30"}};
    for (const char* key : {"opacity = @", "streaks = @", "contrast = @", "mask = { colouring = 'count', from = @ }",
                            "mask = { colouring = 'count', to = @ }", "gradient.palette.stops = [[0, '#f80', @]]"}) {
        const std::string text = std::string("[[look.layers]]\ncolouring = 'count'\n") + key;
        limits.push_back({text, "0", "-0.001", "from 0 to 1"});
        limits.push_back({text, "1", "1.001", "from 0 to 1"});
    }
    expect_reader_limits(scene_from_toml, limits);
}

TEST(ReaderLimits, OfAFilm) {
    const std::string key = "[[keyframes]]\nscene = {}\n";
    expect_reader_limits([](const std::string& text) { film_from_toml(text); },
                         {{"[film]\nwidth = @", "8192", "8193", "from 1 to 8192"},
                          {"[film]\nheight = @", "1", "0", "from 1 to 8192"},
                          {"[film]\nfps = @", "240", "241", "from 1 to 240"},
                          {"[film]\ncycling = @", "-100", "-100.1", "from -100 to 100"},
                          {"[film]\nturn = @", "1000000", "1000001", "at most 1000000 degrees"},
                          {"[film]\naudio_start = @", "0", "-0.001", "from 0 to 10000000"},
                          {key + "seconds = @", "10000000", "10000001", "from 0 to 10000000"},
                          {key + "hold = @", "10000000", "10000001", "from 0 to 10000000"},
                          {key + "turn = @", "-1000000", "-1000001", "at most 1000000 degrees"},
                          {key + "title = '@'", std::string(1000, 'a'), std::string(1001, 'a'), "at most 1000 bytes"}});
}

TEST(ReaderLimits, OfWordsEntriesAndOpacities) {
    expect_reader_limits(place_from_post,
                         {{"-0.745 0.113" + copies_of(" word", 99'998) + "@", "", " word", "over 100000 words"}});
    expect_reader_limits(fractint_entries, {{copies_of("a{}\n", 1'000'000) + "@", "", "a{}", "over 1000000 entries"}});
    const std::string opacity = " index=0 opacity=1";
    expect_reader_limits(scene_from_text, {{"a { gradient: index=0 color=1 opacity:" + copies_of(opacity, 4096) + "@ }",
                                            "", opacity, "over 4096 opacities"}});
}

}  // namespace
}  // namespace hadal
