#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "render/io/fractint/entries.hpp"
#include "render/io/fractint/entry_file.hpp"
#include "render/io/lines.hpp"
#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

constexpr std::string_view frm_sample =
    "; A collection { of two }\n"
    "Comment {\n  Written in K\xf6ln.\n}\n"
    "First(XAXIS) { ; caf\xe9 }\n"
    "  z = 0:  ; start\n"
    "  z = z*z + pixel, |z| <= 4\n"
    "}\n"
    "Some words between entries\n"
    "{ and a block without a name }\n"
    "second-2 [float=y] {z = pixel: z = sin(z), |z| < 9}\n";

std::vector<std::string> frm_summary(std::string_view text) {
    std::vector<std::string> lines;
    for (const FractintEntry& entry : fractint_entries(text))
        lines.push_back(fmt::format("{} {} {}", entry.name, entry.line, entry.is_closed ? entry.body : "(open)"));
    return lines;
}

TypedFormula read_frm_entry(std::string_view text, const std::optional<std::string>& entry) {
    const EntryFile file(EntryFile::Kind::formulas, text);
    return file.open(file.index_of(entry)).scene.formula.typed.value();
}

std::string frm_refusal(std::string_view text, const std::optional<std::string>& entry = std::nullopt) {
    return refusal([&] { read_frm_entry(text, entry); });
}

TEST(Frm, EntriesAreCutFromWhatSurroundsThem) {
    EXPECT_THAT(frm_summary(frm_sample), testing::ElementsAre("First 6 z = 0:\n  z = z*z + pixel, |z| <= 4",
                                                              "second-2 11 z = pixel: z = sin(z), |z| < 9"));
    EXPECT_THAT(frm_summary("A (ORIGIN)\n{\nz\n} B{1}C\n\n{2}"), testing::ElementsAre("A 3 z", "B 4 1", "C 6 2"));
}

TEST(Frm, TheWayAFileWasSavedDoesNotCount) {
    for (const std::string& saved : {replaced(frm_sample, "\n", "\r\n") + "\x1a", replaced(frm_sample, "\n", "\r"),
                                     "\ufeff" + std::string(frm_sample),
                                     replaced(frm_sample, "second",
                                              "\x1a"
                                              "second")})
        EXPECT_EQ(frm_summary(saved), frm_summary(frm_sample));
    EXPECT_THAT(frm_summary("\ufeffA{z}"), testing::ElementsAre("A 1 z"));
}

TEST(Frm, AMissingBraceSpoilsOnlyItsOwnEntry) {
    const std::string text = "A {\nz = 1\nB { z }\nC { z ; }";
    EXPECT_THAT(frm_summary(text), testing::ElementsAre("A 2 (open)", "B 3 z", "C 4 (open)"));
    EXPECT_EQ(frm_refusal(text, "a"), "formula 'A', line 2: its '}' is missing");
    EXPECT_EQ(frm_refusal(text, "b"), "accepted");
}

TEST(Frm, AnEntryIsChosenByNameOrAsTheOnlyOne) {
    EXPECT_EQ(read_frm_entry(frm_sample, "SECOND-2").text(), "z = pixel: z = sin(z), |z| < 9");
    EXPECT_EQ(read_frm_entry("a-b {1} ab {2} AB {3}", "AB").text(), "2");
    EXPECT_EQ(read_frm_entry("a-b {1} ab {2} AB {4}", "3").text(), "4");
    EXPECT_EQ(read_frm_entry("2 {5} ab {6}", "2").text(), "5");
    EXPECT_EQ(read_frm_entry("comment {x} A {z}", std::nullopt).language(), Language::fractint);
    EXPECT_EQ(frm_refusal(frm_sample), "it has 2 formulas, so add #NAME to choose among 'First' and 'second-2'");
    EXPECT_EQ(frm_refusal(frm_sample, "third"), "it has no formula 'third', only 'First' and 'second-2'");
    EXPECT_THAT(frm_refusal("a{}b{}c{}d{}e{}f{}g{}h{}i{}j{}"), testing::EndsWith("'h' and 2 more"));
    EXPECT_THAT(frm_refusal("z = z*z + pixel"), testing::HasSubstr("no formula of the form"));
}

TEST(Frm, AMistakeNamesItsEntryAndItsLineInTheFile) {
    EXPECT_EQ(frm_refusal(replaced(frm_sample, "z*z", "z*$"), "first"),
              "formula 'First', line 7: '$' has no meaning in a Fractint formula");
}

// A scene stores the text, and must be UTF-8.
TEST(Frm, DamagedFilesAreRefusedOrGiveAscii) {
    std::mt19937 random(3);
    int accepted = 0;
    for (int round = 0; round < 2000; ++round) {
        std::string text(frm_sample);
        for (int edits = 1 + round % 4; edits > 0; --edits) {
            const char byte = round % 2 == 0 ? static_cast<char>(random()) : "{};\n\r\\("[random() % 7];
            text[random() % text.size()] = byte;
        }
        try {
            const TypedFormula formula = read_frm_entry(text, "first");
            ASSERT_TRUE(std::ranges::all_of(formula.text(), [](char c) { return (c & 0x80) == 0; })) << text;
            ++accepted;
        } catch (const InputError& error) {
            ASSERT_THAT(error.what(), testing::HasSubstr("formula")) << text;
        }
    }
    EXPECT_GT(accepted, 500);
    EXPECT_LT(accepted, 1800);
}

}  // namespace
}  // namespace hadal
