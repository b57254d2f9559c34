#include <gmock/gmock.h>

#include <cmath>

#include "render/formula/colouring/colouring_program.hpp"
#include "render/formula/colouring/typed_colouring.hpp"
#include "tests/support/mutated.hpp"
#include "tests/support/refusal.hpp"

namespace hadal::test {
namespace {

// Its value for an orbit that begins at the first point, and steps to each of the others.
float value_along(const TypedColouring& colouring, const std::vector<Complex<float>>& orbit = {{1, 0}}) {
    const ColouringProgram& program = colouring.program();
    const std::vector<Complex<float>> constants = program.constants(colouring.parameters());
    const ColouringMachine machine{program.code().data(), constants.data(), program.layout()};
    std::array<Complex<float>, max_gathered_variables> variables{};
    Registers<float> registers;
    for (int i = 0; i < colouring_inputs; ++i) registers[i] = {};
    for (size_t n = 0; n < orbit.size(); ++n) {
        registers[static_cast<int>(ColouringInput::z)] = orbit[n];
        registers[static_cast<int>(ColouringInput::n)] = {static_cast<float>(n), 0};
        n == 0 ? machine.start(registers, variables.data()) : machine.step(registers, variables.data());
    }
    return machine.value(registers, variables.data());
}

std::string many_sums(int count) {
    std::string steps;
    std::string total = "0";
    for (int i = 0; i < count; ++i) {
        const std::string name = "s" + std::to_string(i);
        steps.append(name).append(" = ").append(name).append(" + z\n");
        total.append(" + ").append(name);
    }
    return "gather all\n" + steps + "end\nvalue " + total;
}

TEST(ColouringParser, RunsStatementsBeforeWithinAndAfterGather) {
    const std::vector<Complex<float>> orbit{{7, 0}, {3, 4}, {0, 1}, {2, 0}};
    const auto value = [&](const char* text) { return value_along(TypedColouring(text), orbit); };
    EXPECT_EQ(value("value z"), 2);
    EXPECT_EQ(value("gather all; sum = sum + |z|; end; value sum"), 8);
    EXPECT_EQ(value("first = z; gather all; sum = sum + first; end; half = sum/2; value half + z"), 12.5);
    EXPECT_EQ(value("gather all; if |z| < least then least = |z|; at = n end; end; entry at; start least = 9"), 2);
    EXPECT_EQ(value("gather all; older = old; old = new; new = re z; end; value older"), 3);
    EXPECT_EQ(value("\xef\xbb\xbfGATHER Last 3\r\n\tSum = sum + 1\r\nEnd\r\nValue = SUM\r\n"), 3);
    EXPECT_EQ(value("gather all; sum = sum + re z/re z; end; value sum"), 2);
    EXPECT_EQ(value("value 1; if z > 1 then value 5 end"), 5);
    EXPECT_TRUE(std::isnan(value("if z > 3 then value 5 end")));
}

TEST(ColouringParser, SaysWhatItGathersColoursAndReads) {
    const TypedColouring plain("value smooth/10; unused = z");
    EXPECT_THAT(plain.traits(), testing::FieldsAre(0, true, false, ValueKind::share));
    EXPECT_TRUE(plain.program().reads(ColouringInput::smooth));
    EXPECT_FALSE(plain.program().reads(ColouringInput::z));
    EXPECT_THAT(TypedColouring("color inside; gather all; end; entry 1").traits(),
                testing::FieldsAre(whole_orbit, false, true, ValueKind::entry));
    EXPECT_THAT(TypedColouring("gather last 1e2; end; turns 1; colour both").traits(),
                testing::FieldsAre(100, true, true, ValueKind::turns));
}

TEST(ColouringParser, HasParameters) {
    TypedColouring colouring("value Size*k; param size = 3");
    const TypedColouring usual = colouring;
    EXPECT_EQ(value_along(colouring), 3);
    colouring.set_parameter("K", {Decimal::parse("2")});
    EXPECT_EQ(value_along(colouring), 6);
    EXPECT_NE(colouring, usual);
    EXPECT_EQ(TypedColouring(usual.text()), usual);
    EXPECT_EQ(refusal([&] { colouring.set_parameter("x", {}); }), "the colouring has no parameter 'x'; it has size, k");
}

TEST(ColouringParser, NamesEachMistake) {
    const std::vector<std::pair<std::string, std::string>> mistakes{
        {"", "needs a value"},
        {"|z|", "a statement of a colouring begins"},
        {"z = 1; value z", "'z' comes from the orbit"},
        {"start n = 1; value z", "'n' comes from the orbit"},
        {"param limit = 1; value z", "'limit' is a variable"},
        {"gather; end; value 1", "write 'gather last 20'"},
        {"gather last k; end; value 1", "write 'gather last 20'"},
        {"gather last 0; end; value 1", "from 1 to 100000"},
        {"gather last 2.5; end; value 1", "from 1 to 100000"},
        {"gather last 1e9999; end; value 1", "from 1 to 100000"},
        {"gather all; s = z", "has no 'end'"},
        {"gather all; value 1; end", "belongs after the 'end'"},
        {"value 1; gather all; end", "belongs before the value"},
        {"gather all; end; gather all; end; value 1", "only one 'gather'"},
        {"if z then gather all; end; end; value 1", "within an 'if'"},
        {"value 1; turns 1", "only one of"},
        {"colour red; value 1", "'outside', 'inside' or 'both'"},
        {"colour both; colour inside; value 1", "given twice"},
        {"until z > 1; value 1", "only the formula ends"},
        {many_sums(max_gathered_variables + 1), "at most 16 variables"},
        {std::string(max_formula_bytes, ' ') + "value 1", "at most 65536 bytes"},
    };
    for (const auto& [text, reason] : mistakes)
        EXPECT_THAT(refusal([&] { return TypedColouring(text); }), testing::HasSubstr(reason)) << text.substr(0, 80);
    EXPECT_EQ(value_along(TypedColouring(many_sums(max_gathered_variables)), {{0, 0}, {2, 0}}), 32);
}

TEST(ColouringParser, GivesAProgramOrAPlacedMistakeForMutatedText) {
    const std::vector<std::string> seeds{
        "param k = 4\ngather last 20\ns = s + weight sin(k arg z); t = t + weight\nend\nvalue s/t # mean",
        "colour both; start m = 9; gather all; if |z| < m then m = |z|; a = n else a = -a end; end; entry a",
        "d = z - prev; if inside then turns period/7 else if d == c; turns smooth; end"};
    Dice dice;
    int accepted = 0;
    constexpr int rounds = 4000;
    for (int round = 0; round < rounds; ++round) {
        const std::string text = mutated(seeds, 2, dice);
        try {
            const TypedColouring colouring(text);
            value_along(colouring, {{0, 0}, {1, 2}});
            for (const Instruction& each : colouring.program().code()) {
                ASSERT_TRUE(each.result >= colouring.program().layout().next(0) && each.result < formula_registers)
                    << text;
                ASSERT_NE(each.op, Op::variable) << text;
            }
            ++accepted;
        } catch (const FormulaError& error) {
            ASSERT_TRUE(error.first <= error.end && error.end <= text.size()) << text;
            ASSERT_THAT(error.what(), testing::Not(testing::HasSubstr("\n"))) << text;
        }
    }
    EXPECT_GT(accepted, rounds / 10);
    EXPECT_LT(accepted, rounds * 9 / 10);
}

}  // namespace
}  // namespace hadal::test
