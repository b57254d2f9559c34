#include "render/scene/scene_numbers.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <fstream>
#include <map>

#include "render/io/lines.hpp"
#include "render/io/scene/looks.hpp"
#include "render/io/scene/scene_file.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/refusal.hpp"

namespace hadal {
namespace {

// The shortest scene file that gives the number this value.
std::string file_with(const SceneNumber& number, double value) {
    static const std::map<std::string_view, std::string_view> own_spellings{
        {"formula.steps.factor", "formula.steps = [{{ factor = [0, {}] }}]"},
        {"formula.julia", "formula.julia = [0, {}]"},
        {"view.zoom", "view.zoom = '1e{}'"},
        {"palette.stops", "palette.stops = [[{}, '#000']]"},
        {"look.bands.shift", "look = {{ curve = 'bands', bands.shift = {} }}"},
        {"look.bands.logmap", "look = {{ curve = 'bands', bands.logmap = {} }}"},
        {"look.bands.logmap_end", "look = {{ curve = 'bands', bands.logmap_end = {} }}"},
        {"look.cycle.iterations", "look = {{ curve = 'cycle', cycle.iterations = {} }}"},
        {"look.roots.strength", "formula.text = 'z^2 + c'\nlook.roots.strength = {}"},
        {"look.range.start", "look.range = {{ span = 1, start = {} }}"},
        {"look.range.marks", "look.range.marks = [{0},{0},{0},{0},{0},{0},{0},{0},{0},{0},{0},{0},{0},{0},{0}]"},
    };
    const auto own = own_spellings.find(number.key);
    if (own == own_spellings.end()) return fmt::format("{} = {}", number.key, value);
    return fmt::format(fmt::runtime(own->second), value);
}

bool goes_by_ones(const SceneNumber& number) {
    return number.is_whole() || number.access.kind == NumberAccess::Kind::power_of_ten;
}

TEST(SceneNumbers, EachIsReadAndWrittenAtItsEndsAndBetween) {
    Dice dice;
    int checked = 0;
    for (const SceneNumber& number : scene_numbers) {
        const double between = std::lerp(number.least, number.most, dice.real(0.1, 0.9));
        for (const double value : {number.least, number.most, goes_by_ones(number) ? std::round(between) : between}) {
            SCOPED_TRACE(file_with(number, value));
            const Scene scene = scene_from_toml(file_with(number, value)).scene;
            const double slack = number.access.kind == NumberAccess::Kind::power_of_ten ? 1e-9 : 0;
            ASSERT_FALSE(number.access.values(scene).empty());
            EXPECT_THAT(number.access.values(scene), testing::Each(testing::DoubleNear(value, slack)));
            EXPECT_TRUE(scene_from_toml(scene_to_toml(scene)).scene == scene);
            ++checked;
        }
    }
    EXPECT_GE(checked, 3 * 25);
}

TEST(SceneNumbers, EachIsRefusedByNameJustOutsideItsRange) {
    int checked = 0;
    for (const SceneNumber& number : scene_numbers) {
        const bool is_point = number.access.kind == NumberAccess::Kind::point;
        for (const auto& [end, outwards] : {std::pair{is_point ? -number.most : number.least, -1}, {number.most, 1}}) {
            const double value = end + outwards * (goes_by_ones(number) ? 1 : std::max(std::abs(end) * 1e-15, 1e-300));
            const std::string text = file_with(number, value);
            // A whole number is refused as it is read, by its key.
            const std::string name(number.is_whole() ? number.key : number.title);
            EXPECT_THAT(refusal([&] { scene_from_toml(text); }), testing::HasSubstr(name)) << text;
            ++checked;
        }
    }
    EXPECT_GE(checked, 2 * 25);
}

TEST(SceneNumbers, EachRowLeadsToAMemberOfItsOwn) {
    Scene start = default_scene();
    start.iterations = {false, 100};
    start.look.range = {false, 0, 1};
    int checked = 0;
    for (const SceneNumber& number : scene_numbers) {
        if (number.access.set == nullptr) continue;
        Scene scene = start;
        number.access.set(scene, number.most + std::max(1.0, number.most));
        EXPECT_THAT(refusal([&] { validate(scene); }), testing::StartsWith(std::string(number.title) + " must be"));
        for (const SceneNumber& other : scene_numbers) {
            EXPECT_EQ(other.access.values(scene) != other.access.values(start), other.key == number.key) << other.key;
        }
        ++checked;
    }
    EXPECT_GE(checked, 18);
}

// Every number on the first line of the manual's page that has `mark`.
std::vector<WideDouble> numbers_stated(const std::string& page, std::string_view mark) {
    std::ifstream file(HADAL_DOCS "/" + page);
    std::string line;
    while (std::getline(file, line) && line.find(mark) == std::string::npos) continue;
    line = replaced(replaced(line, ",", ""), "±", "");
    std::vector<WideDouble> numbers;
    for (const std::string_view word : words_of(line, " |;")) {
        refusal([&] { numbers.push_back(Decimal::parse(word).wide()); });
    }
    return numbers;
}

TEST(SceneNumbers, TheirRangesAreThoseThatTheManualStates) {
    const std::map<std::string_view, std::string_view> marks{
        {"formula.power", "| `--power"},
        {"formula.julia", "| `--julia"},
        {"view.re", "| `--center"},
        {"view.zoom", "| `--zoom"},
        {"view.rotation", "| `--rotate"},
        {"view.stretch", "| `--stretch"},
        {"iterations.limit", "| `--iterations"},
        {"look.density", "density = "},
        {"look.offset", "offset = "},
        {"look.filaments.strength", "| `strength`"},
        {"look.filaments.width", "| `width`"},
        {"look.relief.depth", "`depth`, "},
        {"look.relief.gloss", "`gloss` |"},
        {"look.relief.light_height", "| `light_height`"},
        {"look.stripes.strength", "| `strength`"},
        {"look.stripes.count", "| `count`"},
        {"look.trap.strength", "| `strength`"},
    };
    for (const auto& [key, mark] : marks) {
        const auto* number = std::ranges::find(scene_numbers, key, &SceneNumber::key);
        ASSERT_NE(number, scene_numbers.end()) << key;
        const NumberAccess::Kind kind = number->access.kind;
        const char* page = key.starts_with("look") ? "file-formats.md" : "command-line.md";
        std::vector<double> stated;
        for (const WideDouble value : numbers_stated(page, mark)) {
            stated.push_back(kind == NumberAccess::Kind::power_of_ten ? log10_of(value) : value.plain());
        }
        EXPECT_THAT(stated, testing::Contains(testing::DoubleEq(number->most))) << key;
        if (kind == NumberAccess::Kind::point || number->least == -number->most) continue;
        EXPECT_THAT(stated, testing::Contains(testing::DoubleEq(number->least))) << key;
    }
}

}  // namespace
}  // namespace hadal
