#include <fmt/format.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "render/formula/functions.hpp"
#include "render/formula/parse.hpp"
#include "tests/formula/evaluate.hpp"
#include "tests/support/mutated.hpp"

namespace hadal::test {
namespace {

using Meanings = std::vector<std::pair<std::string, Value>>;

// The values of z and c in the tests of one step.
class TypedParser : public testing::Test {
protected:
    const Value z{0.3, -0.7};
    const Value c{-0.4, 0.25};
    const Value i{0, 1};

    void expect_steps(const Meanings& meanings) const {
        for (const auto& [text, expected] : meanings) {
            SCOPED_TRACE(text);
            const Graph graph = parse_typed(text);
            const Value found = evaluate(graph, {z}, c)[graph.variables[0].next];
            EXPECT_LT(std::abs(found - expected), 1e-13) << found << " for " << expected;
        }
    }

    void expect_orbit(std::string_view text, const std::vector<Value>& expected, size_t limit) const {
        SCOPED_TRACE(text);
        const std::vector<Value> orbit = orbit_of(parse_typed(text), c, limit);
        ASSERT_EQ(orbit.size(), expected.size());
        for (size_t n = 0; n < orbit.size(); ++n) EXPECT_LT(std::abs(orbit[n] - expected[n]), 1e-12) << n;
    }

    // The marked text in brackets, and the reason.
    static std::string mistake_in(const std::string& text) {
        try {
            parse_typed(text);
        } catch (const FormulaError& error) {
            return fmt::format("{}[{}]{}: {}", text.substr(0, error.first),
                               text.substr(error.first, error.end - error.first), text.substr(error.end), error.what());
        }
        return "accepted";
    }

    static std::string repeated(std::string_view pattern, size_t count) {
        std::string text;
        for (size_t n = 0; n < count; ++n) text += fmt::format(fmt::runtime(pattern), n);
        return text;
    }
};

TEST_F(TypedParser, GivesOneGraphForEverySpelling) {
    const Graph plain = parse_typed("z^2+c");
    for (const char* text :
         {"z*z+c", "Z^2+C", "z² + c", "z**2 + c", "zz + c", "z·z + c", "z × z + c", "z = z^2 + c;",
          "\ufeff# note\r\nz^2 +\r\n\tc # note\r\n", "(z^2\n+ c)", "z\u00a0^ 2.0 + c", "w = z^2\rw + c"}) {
        const Graph graph = parse_typed(text);
        EXPECT_EQ(graph.variables.size(), 1) << text;
        EXPECT_THAT(graph.parameters(), testing::IsEmpty()) << text;
        EXPECT_EQ(graph.nodes().size(), plain.nodes().size()) << text;
        expect_steps({{text, z * z + c}});
    }
}

TEST_F(TypedParser, ReadsProductsAndPowersAsMathematicsDoes) {
    using std::exp, std::pow, std::numbers::e, std::numbers::pi;
    expect_steps({{"3z^2", 3.0 * z * z},
                  {"-z^2", -(z * z)},
                  {"−z²", -(z * z)},
                  {"z⁻¹²", pow(z, -12)},
                  {"z^-2c", c / z / z},
                  {"z^c^2", pow(z, c * c)},
                  {"z^2.5", pow(z, 2.5)},
                  {"z^(1/3)", pow(z, 1.0 / 3)},
                  {"2+3i", {2, 3}},
                  {"2i-3", {-3, 2}},
                  {"1-i", {1, -1}},
                  {"2i^2", -2},
                  {"i i", -1},
                  {"2(z+1)", 2.0 * (z + 1.0)},
                  {"(z)(c)", z * c},
                  {"cz(1-z)", c * z * (1.0 - z)},
                  {"cz^2", c * z * z},
                  {"ZC", z * c},
                  {"1/cz", 1.0 / (c * z)},
                  {"e^iz", exp(i * z)},
                  {"2πi z", 2 * pi * i * z},
                  {"z-c-1", z - c - 1.0},
                  {"z/c/2", z / c / 2.0},
                  {"z/2*c", z / 2.0 * c},
                  {"z*-c", -z * c},
                  {"2e", 2 * e},
                  {"2e-z", 2 * e - z},
                  {"2E−1z", 0.2 * z},
                  {".5z + 1.", 0.5 * z + 1.0},
                  {"2exp(z)", 2.0 * exp(z)},
                  {"λz^2", z * z},
                  {"a(z+1)", z + 1.0}});
}

TEST_F(TypedParser, PairsBars) {
    using std::abs;
    expect_steps({{"|z|", abs(z)},
                  {"||z|-1|", abs(abs(z) - 1)},
                  {"|z+|c||", abs(z + abs(c))},
                  {"|z||c|", abs(z) * abs(c)},
                  {"2|z|^2", 2 * std::norm(z)},
                  {"|z(2|c|)|", 2 * abs(z * c)},
                  {"|z|>1 || |c|<1", 1},
                  {"|z|>1||re(c)>0", 0}});
}

TEST_F(TypedParser, KnowsTheFunctions) {
    using namespace std;
    const Meanings all{{"sqrt", sqrt(z)},
                       {"exp", exp(z)},
                       {"log", log(z)},
                       {"sin", sin(z)},
                       {"cos", cos(z)},
                       {"tan", tan(z)},
                       {"cot", 1.0 / tan(z)},
                       {"sinh", sinh(z)},
                       {"cosh", cosh(z)},
                       {"tanh", tanh(z)},
                       {"coth", 1.0 / tanh(z)},
                       {"asin", asin(z)},
                       {"acos", acos(z)},
                       {"atan", atan(z)},
                       {"asinh", asinh(z)},
                       {"acosh", acosh(z)},
                       {"atanh", atanh(z)},
                       {"conj", conj(z)},
                       {"re", 0.3},
                       {"im", -0.7},
                       {"arg", arg(z)},
                       {"norm", 0.58},
                       {"modulus", abs(z)},
                       {"fold", {0.3, 0.7}},
                       {"flip", {-0.7, 0.3}},
                       {"floor", -i},
                       {"ceil", 1},
                       {"round", -i},
                       {"trunc", 0}};
    ASSERT_EQ(all.size(), functions().size());
    for (const auto& [name, value] : all) expect_steps({{name + "(z)", value}});
    expect_steps({{"LN(z)", log(z)},
                  {"real(z)", 0.3},
                  {"imag(z)", -0.7},
                  {"abs(z)", {0.3, 0.7}},
                  {"cabs(z)", abs(z)},
                  {"arcsin(z)", asin(z)},
                  {"arccos(z)", acos(z)},
                  {"arctan(z)", atan(z)},
                  {"√z", sqrt(z)},
                  {"c sin z", c * sin(z)},
                  {"sin 2z cos z + c", sin(2.0 * z) * cos(z) + c},
                  {"sin z^2", sin(z * z)},
                  {"sin(z)^2", sin(z) * sin(z)},
                  {"sin cos z", sin(cos(z))},
                  {"log|z|", log(abs(z))}});
}

TEST_F(TypedParser, ComparesAndBranches) {
    expect_steps({{"c < z", 1},
                  {"z < z", 0},
                  {"z <= z", 1},
                  {"c > z", 0},
                  {"z ≥ c", 1},
                  {"z == z", 1},
                  {"z == conj(z)", 0},
                  {"z != conj(z)", 1},
                  {"0 < z < 0.2", 0},
                  {"0 < z < 0.4", 1},
                  {"1 or 1 and 0", 1},
                  {"not z < c && 1", 1},
                  {"!1 || 0", 0},
                  {"if re(z) > 0 then z^2 else c end", z * z},
                  {"if z < 0; z = c; end", z},
                  {"w = 1\nif 0\nw = 2\nelse if 1\nw = w + 2\nelse if 1\nw = 4\nelse\nw = 5\nend\nw z", 3.0 * z},
                  {"if 0; z = 1; else if 0; z = 2; else; if 1; z = z + 3; end; 2z; end", 2.0 * (z + 3.0)},
                  {"cz = 5; cz^2", 25}});
}

TEST_F(TypedParser, KeepsValuesFromStepToStep) {
    expect_orbit("start z = 1; z + prev + 0c", {1, 2, 3, 5, 8}, 5);
    expect_orbit("z + prev + 0c; start prev = z + 1; start z = 1", {3, 4, 7}, 3);
    expect_orbit("start w = 2; start z = w; z = z + w + 0c; w = 2w", {4, 8, 16}, 3);
    expect_orbit("n = n + 1; z = n c", {c, 2.0 * c, 3.0 * c}, 3);
    expect_orbit("start k = 3c; z + k", {3.0 * c, 6.0 * c}, 2);
    expect_orbit("z = z + c; c = c/2", {c, 1.5 * c, 1.75 * c}, 3);
}

TEST_F(TypedParser, ReadsTheTestAfterTheStep) {
    expect_orbit("until z - prev > 3; start z = 1; 2z", {2, 4, 8}, 99);
    expect_orbit("start z = 0; z + 1; until z > 9; until z == 2", {1, 2}, 99);
    expect_orbit("start z = 255; z + 1 + 0c", {256, 257}, 99);
}

TEST_F(TypedParser, TakesThePointAsZAndEndsOnConvergenceOnlyWithoutC) {
    EXPECT_FALSE(parse_typed("z^2 + c").variables[0].start);
    expect_orbit("z/1000", {c / 1e3, c / 1e6, c / 1e9}, 99);
    expect_orbit("100z", {100.0 * c, 1e4 * c}, 99);
    expect_orbit("c", {c, c, c, c}, 4);
}

TEST_F(TypedParser, TakesThePointAsZIfTheFormulaGivesCItsValue) {
    for (const char* text : {"c = 2i; z^2 + c", "start c = 2i; z^2 + c", "param c = 2i; z^2 + c"})
        expect_orbit(text, {c * c + 2.0 * i}, 1);
}

TEST_F(TypedParser, ListsParametersWithExactValues) {
    const std::string digits = "0." + Dice().digits(300);
    const Graph graph = parse_typed("Gain z^n + gain + " + digits + "c\nparam N = -" + digits + " - 0.2i");
    const ComplexDecimal usual{Decimal::parse("-" + digits), Decimal::parse("-0.2")};
    EXPECT_EQ(graph.parameters(), (std::vector<Parameter>{{"N", usual}, {"Gain", {Decimal::parse("1")}}}));
    EXPECT_THAT(graph.constants(), testing::Contains(ComplexDecimal{Decimal::parse(digits)}));
}

TEST_F(TypedParser, MarksEachMistakeAtItsPlace) {
    for (const std::string marked : {"[]: the formula needs a step",
                                     "[]w = c: the formula needs a step",
                                     "z^2 [+]: a value is missing after",
                                     "z + [*] c: a value is missing before",
                                     "z² + [(]c: this '(' is never closed",
                                     "[|]z + c: this '|' is never",
                                     "z[)]: this ')' has no",
                                     "z [2]: an operator is missing",
                                     "(1.2[.3]): an operator is missing",
                                     "z + 0[,]5: a comma",
                                     "z [$] c: '$' has no meaning",
                                     "z [€] c: this character",
                                     "z + [²]: this power",
                                     "z[⁻]: a raised power",
                                     "[sinn](z): there is no function 'sinn'",
                                     "c*[sinz]: write sin(z)",
                                     "sin[²]z: write the power after",
                                     "c [sin]: a value is missing",
                                     "[sin 2(]z): this is ambiguous",
                                     "1[/3z]^2: a/bc is ambiguous",
                                     "z + 1 [=] c: only a name",
                                     "[pi] = 3: 'pi' is built in",
                                     "[prev] = z: 'prev' is always",
                                     "z^2\n[+] c: to go on from",
                                     "[if] z; c: this 'if' has no 'end'",
                                     "z; [end]: this 'end' has no 'if'",
                                     "if z; else; [else]; end: this 'if' has had",
                                     "if z [=] 1; end: only a name",
                                     "if z; [until] 1; end: 'until' cannot stand within",
                                     "z [until] 1: 'until' cannot stand here",
                                     "z; [while] 1: write 'until not'",
                                     "z; [start] 1: 'start' must be followed",
                                     "start z = 1; start [z] = 2: 'z' has two starts",
                                     "start z = [z + 1]: the start of z",
                                     "start z = [w]; w = z: 'w' has no start",
                                     "param a = 2[b]: a parameter's usual",
                                     "param a = [1/3]: a parameter's usual",
                                     "param a = 1; param [a] = 2: 'a' is declared twice",
                                     "param [a] = 1; a = z: 'a' is a variable",
                                     "z + [1e10000]: a number's exponent"}) {
        std::string text = marked.substr(0, marked.find(": "));
        std::erase_if(text, [](char each) { return each == '[' || each == ']'; });
        EXPECT_THAT(mistake_in(text), testing::StartsWith(marked));
    }
}

TEST_F(TypedParser, RefusesWhatIsPastALimit) {
    const auto expect_limit = [](size_t most, const auto& text_for, const char* reason) {
        EXPECT_EQ(mistake_in(text_for(most)), "accepted") << reason;
        EXPECT_THAT(mistake_in(text_for(most + 1)), testing::EndsWith(reason));
    };
    expect_limit(65'536, [](size_t n) { return "z" + std::string(n - 1, ' '); }, "at most 65536 bytes");
    expect_limit(32, [](size_t n) { return "z" + repeated("+p{}", n); }, "at most 32 parameters");
    expect_limit(7, [](size_t n) { return repeated("w{0} = w{0} + z; z = w{0};", n); }, "one step to the next");
    EXPECT_THAT(mistake_in("z" + repeated("+c", 20'000)), testing::EndsWith("at most 20000 operations"));
    EXPECT_EQ(mistake_in("if 0;" + repeated("else if z < {}; c;", 1000) + "end"), "accepted");
    for (const auto& [open, close] : std::vector<std::pair<std::string, std::string>>{{"(", ")"},
                                                                                      {"|", "|"},
                                                                                      {"-", ""},
                                                                                      {"!", ""},
                                                                                      {"z^", ""},
                                                                                      {"sin ", ""},
                                                                                      {"sin(", ")"},
                                                                                      {"if 1;", ";end"}}) {
        const auto nest = [&](size_t n) { return repeated(open, n) + "z" + repeated(close, n); };
        expect_limit(200, nest, "at most 200 levels deep");
        EXPECT_THAT(mistake_in(repeated(open, max_formula_bytes / open.size())), testing::EndsWith("levels deep"));
    }
}

TEST_F(TypedParser, GivesASoundGraphOrAPlacedMistakeForMutatedText) {
    const std::vector<std::string> seeds{
        "3z² − c sin z + |z - |c||^-2.5e-1i", "param a = 1+2i\nstart w = z\nw = w/2 + a\nz^2 + w prev # note",
        "start z = c; if z < 1 && !(c == z) then cz else if z || c; c = πz; else; λ; end; until |z - prev| < 1e-5"};
    Dice dice;
    int accepted = 0;
    constexpr int rounds = 4000;
    for (int round = 0; round < rounds; ++round) {
        const std::string text = mutated(seeds, 3, dice);
        try {
            const Graph graph = parse_typed(text);
            ASSERT_EQ(orbit_of(graph, c, 1).size(), 1) << text;  // throws if a node reads what is not before it
            for (size_t index = 0; index < graph.variables.size(); ++index) {
                if (!graph.variables[index].start) continue;
                const std::vector<bool> read = graph.read_by({*graph.variables[index].start});
                for (size_t id = 0; id < read.size(); ++id) {
                    const Node& node = graph.nodes()[id];
                    ASSERT_TRUE(!read[id] || node.op != Op::variable || (index != 0 && node.operands[0] == 0)) << text;
                }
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
