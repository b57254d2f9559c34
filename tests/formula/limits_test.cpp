// The limits of docs/formulas.md and docs/colourings.md, on texts that are compiled as well as parsed.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "render/formula/colouring/typed_colouring.hpp"
#include "render/formula/offsets/offset_program.hpp"
#include "render/formula/passes/assembler.hpp"
#include "render/formula/typed_formula.hpp"
#include "tests/support/refusal.hpp"

namespace hadal::test::limits {
namespace {

// Each copy has its number in place of "{0}".
std::string copies(size_t count, std::string_view pattern) {
    std::string text;
    for (size_t n = 0; n < count; ++n) text += fmt::format(fmt::runtime(pattern), n);
    return text;
}

// Statements that compute so many values, and then `lead` with the sum of them all.
std::string values_at_once(size_t count, const std::string& lead) {
    return "t = z;" + copies(count, "t = sin t; t{0} = t;") + lead + " t0" + copies(count, " + t{0}").substr(5);
}

void compile_formula(const std::string& text) { static_cast<void>(TypedFormula(text)); }
void compile_fractint(const std::string& text) { static_cast<void>(TypedFormula(text, Language::fractint)); }
void compile_colouring(const std::string& text) { static_cast<void>(TypedColouring(text)); }

template <class TextFor>
void expect_most(void (*compile)(const std::string&), size_t most, const TextFor& text_for, const char* reason) {
    EXPECT_EQ(refusal([&] { compile(text_for(most)); }), "accepted") << reason;
    EXPECT_THAT(refusal([&] { compile(text_for(most + 1)); }), testing::HasSubstr(reason));
}

TEST(FormulaLimits, BytesAndExponentsInEveryLanguage) {
    for (const auto& [compile, lead] :
         {std::pair{&compile_formula, "z = "}, {&compile_fractint, "z = "}, {&compile_colouring, "value "}}) {
        const std::string start = lead;
        const auto padded = [&](size_t n) { return start + std::string(n - start.size(), '1'); };
        expect_most(compile, 65'536, padded, "at most 65536 bytes");
        expect_most(compile, 4, [&](size_t n) { return start + "1e-" + std::string(n, '9'); }, "4 digits");
    }
}

// Beside the sums, a graph has its language's own variables and, for a typed formula, the usual test.
TEST(FormulaLimits, OperationsInEveryLanguage) {
    const char* reason = "at most 20000 operations";
    expect_most(compile_formula, 20'000 - 6, [](size_t n) { return "z" + copies(n, "+c"); }, reason);
    expect_most(compile_fractint, 20'000 - 5, [](size_t n) { return "z = z" + copies(n, "+p1"); }, reason);
    expect_most(compile_colouring, 20'000 - 16, [](size_t n) { return "value z" + copies(n, "+c"); }, reason);
}

TEST(FormulaLimits, ValuesAtOnceBesideAllTheVariables) {
    const std::string variables = "start z = 0;" + copies(max_variables - 1, "w{0} = w{0} + z; z = w{0};");
    const auto formula = [&](size_t n) { return variables + values_at_once(n, "z =") + " + c"; };
    expect_most(compile_formula, 43, formula, "too many values at once");

    const std::string sums = "gather all;" + copies(max_gathered_variables, "s{0} = s{0} + z;") + "end;";
    const auto colouring = [&](size_t n) {
        return sums + values_at_once(n, "value") + copies(max_gathered_variables, " + s{0}");
    };
    expect_most(compile_colouring, 18, colouring, "too many values at once");
}

TEST(FormulaLimits, NestingParametersAndStepsOfAColouring) {
    const auto nested = [](size_t n) { return "value " + copies(n, "sin(") + "z" + copies(n, ")"); };
    expect_most(compile_colouring, 200, nested, "at most 200 levels");
    expect_most(compile_colouring, 32, [](size_t n) { return "value z" + copies(n, " + p{0}"); }, "32 parameters");
    const auto last = [](size_t n) { return fmt::format("gather last {}; end; value 1", n); };
    expect_most(compile_colouring, 100'000, last, "from 1 to 100000");
    EXPECT_EQ(TypedColouring(last(1)).traits().steps, 1U);
}

TEST(FormulaLimits, EachElseifOfFractintsIsALevel) {
    const auto branches = [](size_t n) { return "if (z)," + copies(n - 2, "elseif (z),") + "endif"; };
    expect_most(compile_fractint, 200, branches, "nested at most 200");
}

TEST(FormulaLimits, ALongChainOfBranchCutsHasNoPerturbedForm) {
    const TypedFormula formula("start z = 0;" + copies(1000, "sqrt z + c;"));
    EXPECT_EQ(refusal([&] { return OffsetProgram(formula.graph(), false, StartKind::given); }),
              "the formula is too long");
}

TEST(FormulaLimits, NoValueIsPlacedPastTheRegisters) {
    Graph graph;
    std::vector<Instruction> code;
    Assembler assembler(graph, code, 4, [](const Graph&, const Node&) { return size_t{0}; });
    const auto place_at = [&](int last) {
        std::vector<Placed> outputs{{graph.number("1"), last}};
        return refusal([&] { assembler.assemble({}, outputs, last + 1); });
    };
    EXPECT_EQ(place_at(3), "accepted");
    EXPECT_EQ(place_at(4), "the formula holds too many values at once");
}

}  // namespace
}  // namespace hadal::test::limits
