#include <fmt/format.h>
#include <gmock/gmock.h>

#include <functional>
#include <random>

#include "render/formula/parse.hpp"
#include "render/formula/typed_formula.hpp"
#include "tests/formula/evaluate.hpp"

namespace hadal::test::fractint {
namespace {

using namespace std::complex_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<Value> run(const std::string& body, Value pixel = 0, size_t limit = 10) {
    return orbit_of(parse_fractint(body), pixel, limit);
}

Value computed(const std::string& expression, Value pixel = 0) { return run("z = " + expression, pixel, 1).at(0); }

bool is_near(Value a, Value b) { return std::abs(a - b) <= 1e-9 * (1 + std::abs(b)); }

std::string times(int count, const std::string& text) {
    std::string result;
    for (int i = 0; i < count; ++i) result += text;
    return result;
}

// The text at fault in brackets, and then the reason.
std::string marked(const std::string& body) {
    try {
        parse_fractint(body);
    } catch (const FormulaError& error) {
        return fmt::format("[{}] {}", body.substr(error.first, error.end - error.first), error.what());
    }
    return "accepted";
}

TEST(FractintParser, OperatorsBindAsInFractint) {
    const std::vector<std::pair<std::string, Value>> cases{{"1 + 2*3^2", 19},
                                                           {"8/4/2", 1},
                                                           {"8 - 4 - 2", 2},
                                                           {"2^3^2", 64},
                                                           {"-3^2", 9},
                                                           {"-pixel^2", -7.0 + 24i},
                                                           {"0 - 3^2", -9},
                                                           {"2^-2", 0.25},
                                                           {"2*-3", -6},
                                                           {"1 || 0 && 0", 0},
                                                           {"0 && 0 || 1", 1},
                                                           {"1 + 1 < 3", 1},
                                                           {"3 > 2 > 1", 0},
                                                           {"2 && 3", 1},
                                                           {"(0,1) || 0", 0},
                                                           {"(1,9) < (2,0)", 1},
                                                           {"(1,9) == (1,0)", 1},
                                                           {"(1,9) != (1,0)", 0},
                                                           {"2 >= 2", 1},
                                                           {"2 > 2", 0},
                                                           {"2 <= 2", 1},
                                                           {"2 < 2", 0},
                                                           {"|pixel|", 25},
                                                           {"2*|pixel - 3|", 32},
                                                           {"|1 + (|pixel|)|", 676},
                                                           {"|0| || |1|", 1},
                                                           {"|(0 || 2)|", 1},
                                                           {"||2| - 1|", 9},
                                                           {"( -1.5 , +.5e1 )", -1.5 + 5i},
                                                           {"flip(1,2)", 2.0 + 1i},
                                                           {"5. + 1E-1", 5.1},
                                                           {"(a = 2) * a + a", 6},
                                                           {"a = b = 2 + 1, z = a*b", 9},
                                                           {"pi", std::numbers::pi},
                                                           {"e", std::numbers::e},
                                                           {"ismand", 1},
                                                           {"never_set + c + i", 0}};
    for (const auto& [text, value] : cases) EXPECT_PRED2(is_near, computed(text, 3.0 + 4i), value) << text;
}

TEST(FractintParser, FunctionsHaveFractintsMeaning) {
    for (const Value a : {0.3 + 0.7i, -1.6 + 0.4i, -0.2 - 2.5i, 2.5 - 0.1i}) {
        const auto each_part = [&](double (*f)(double)) { return Value(f(a.real()), f(a.imag())); };
        const double x = a.real();
        const double y = a.imag();
        const Value acosh = x > 0 ? std::acosh(a) : -std::acosh(a);
        const std::vector<std::pair<std::string, Value>> cases{
            {"sin", sin(a)},
            {"cos", cos(a)},
            {"tan", tan(a)},
            {"cotan", 1.0 / tan(a)},
            {"sinh", sinh(a)},
            {"cosh", cosh(a)},
            {"tanh", tanh(a)},
            {"cotanh", 1.0 / tanh(a)},
            {"asin", asin(a)},
            {"asinh", asinh(a)},
            {"atan", atan(a)},
            {"atanh", atanh(a)},
            {"acosh", acosh},
            {"acos", -1i * acosh},
            {"exp", exp(a)},
            {"log", log(a)},
            {"sqrt", sqrt(a)},
            {"sqr", a * a},
            {"recip", 1.0 / a},
            {"ident", a},
            {"zero", 0},
            {"one", 1},
            {"conj", conj(a)},
            {"real", x},
            {"imag", y},
            {"flip", {y, x}},
            {"cabs", abs(a)},
            {"abs", each_part(std::fabs)},
            {"floor", each_part(std::floor)},
            {"ceil", each_part(std::ceil)},
            {"trunc", each_part(std::trunc)},
            {"round", {std::floor(x + 0.5), std::floor(y + 0.5)}},
            {"cosxx", {std::cos(x) * std::cosh(y), std::sin(x) * std::sinh(y)}},
            {"fn1", sin(a)},
            {"fn2", a * a},
            {"fn3", sinh(a)},
            {"fn4", cosh(a)}};
        for (const auto& [name, value] : cases) EXPECT_PRED2(is_near, computed(name + "(pixel)", a), value) << name;
    }
    EXPECT_EQ(computed("log(pixel)", 0), 0.0);
    EXPECT_PRED2(is_near, computed("log(pixel)", 2i), std::log(2i));
}

TEST(FractintParser, TheLoopRunsUntilItsLastValueIsFalse) {
    EXPECT_THAT(run("z = pixel: z = z*z + pixel, |z| <= 25", 1), ElementsAre(2, 5, 26));
    EXPECT_THAT(run("z = z + 1, 3 - z"), ElementsAre(1, 2, 3));
    EXPECT_THAT(run("z = 1, y = 1: t = z + y, y = z, z = t, z < 8"), ElementsAre(2, 3, 5, 8));
    EXPECT_THAT(run("z = 3, start = z: z = z + start, z < 9"), ElementsAre(6, 9));
    EXPECT_THAT(run(": z = z + 1, if (z < 2), 1, elseif (z < 4), z - 3, endif"), ElementsAre(1, 2, 3));
    EXPECT_THAT(run(": z = z + 1, if (z < 3), 1, endif"), ElementsAre(1, 2, 3));
}

TEST(FractintParser, LastsqrFollowsSqr) {
    EXPECT_THAT(run("z = 2: z = sqr(z), lastsqr < 16"), ElementsAre(4, 16));
    EXPECT_THAT(run("a = sqr(0,2): z = lastsqr, a = fn2(z), z < 20"), ElementsAre(4, 16, 256));
}

TEST(FractintParser, PredefinedNamesCanBeAssigned) {
    EXPECT_THAT(run("z = pixel = pixel + 1, pixel < 7", 4), ElementsAre(5, 6, 7));
    EXPECT_THAT(run("e = 2, one = 1, re = 3: center = e + one + re, z = center, 0"), ElementsAre(6));
}

TEST(FractintParser, LayoutAndLetterCaseDoNotCount) {
    const Graph clean = parse_fractint("z=pixel:if(z<10),z=z*z,elseif(z<99),z=z+1,endif,|z|<=4");
    for (const std::string body :
         {"\r\n Z = PIXEL ; caf\xe9 } :\r\n :\r\n IF (z < 10)\r\n\tz = z*z,\r\n ElseIf "
          "(z<99)\r\nz=z+1\r\nENDIF\r\n|z|<=4,\r\n",
          "z = pi\\\n  xel,: if (z < 1 0), z = z * \\ ; more\n z\relse if (z < 99)\rz = z + 1\rend if\r|z| < = 4"}) {
        EXPECT_TRUE(parse_fractint(body).nodes() == clean.nodes()) << body;
        EXPECT_TRUE(parse_fractint(body).constants() == clean.constants()) << body;
    }
}

TEST(FractintParser, ParametersAreZeroAndInOrder) {
    const Graph graph = parse_fractint("z = P5: z = z*p3 + p1, |z| < 4");
    EXPECT_THAT(graph.parameters(), ElementsAre(Parameter{"p1", {}}, Parameter{"p3", {}}, Parameter{"p5", {}}));
}

TEST(FractintParser, ConstantsAreExact) {
    const std::string digits = "0.1234567890123456789012345678901234567891";
    const Graph graph = parse_fractint("z = (-" + digits + ", 1e-400): z");
    EXPECT_THAT(graph.constants(), ElementsAre(ComplexDecimal{Decimal::parse("-" + digits), Decimal::parse("1e-400")}));
}

TEST(FractintParser, WhatTheLoopLeavesAloneIsNoVariable) {
    const Graph graph = parse_fractint("n = 2, if (ismand), c = pixel, else, c = p1, endif: t = z^n, z = t + c, z < 4");
    ASSERT_EQ(graph.variables.size(), 1U);
    for (const Node& node : graph.nodes()) EXPECT_TRUE(node.op != Op::power && node.op != Op::select);
}

TEST(FractintParser, MistakesAreMarked) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "[] a formula needs a step"},
        {"z = pixel:", "[] a formula needs a step"},
        {"z = 0: z = 1: z", "[:] a formula has only one"},
        {"z = z*z\n+ pixel", "[+] a statement cannot begin"},
        {"z = 2z", "[z] expected an operator"},
        {"z = z +\n1", "[\n] expected a value, not the line's end"},
        {"z = (z + 1", "[] expected ')'"},
        {"|z < 4", "[] expected '|'"},
        {"z = (z, 1)", "[,] expected ')': only two plain numbers"},
        {"z = Norm(z)", "[Norm] 'norm' is not a function"},
        {"z = sin + 1", "[sin] 'sin' is a function"},
        {"sin = 1", "[sin] only a variable"},
        {"2 = z", "[2] only a variable"},
        {"z + a = 1", "[=] an assignment"},
        {"If (z), z = 1", "[If] this 'if' has no 'endif'"},
        {"if (z), z = 1: endif", "[if] this 'if' has no"},
        {"z, endif", "[endif] 'endif' has no 'if'"},
        {"else z = 1", "[else] 'else' has no 'if'"},
        {"if z, endif", "[z] expected a condition"},
        {"if (z) && (z), endif", "[&&] expected a comma"},
        {"if (z), else, else, endif", "[else] expected 'endif'"},
        {"z = 1.2.3", "[1.2.] a number has one point"},
        {"z = .", "[.] a point needs"},
        {"z = 1e99999", "[1e99999] a number's exponent"},
        {"z & z", "[&] '&'"},
        {"!z", "[!] '!'"},
        {"z = #pixel", "[#] '#' has no meaning"},
        {"z = z\u00b2", "[\u00b2] outside its comments"}};
    for (const auto& [body, start] : cases) EXPECT_THAT(marked(body), testing::StartsWith(start)) << body;
}

TEST(FractintParser, WhatOnlyFractintWouldDoIsNamed) {
    for (const char* body : {"count = count + 1, z = count: z = z*z", "z = 0: z = z*z + count, count = z"})
        EXPECT_THAT(left_out_of_fractint(body), ElementsAre("what 'count' keeps from the pixel before"));
    EXPECT_THAT(left_out_of_fractint("x = z = pixel: x = z/x, z = z*z"), ElementsAre(HasSubstr("overflow")));
    EXPECT_THAT(left_out_of_fractint("pixel = 1/pixel, z = p1 + never: t = 1/z, z = t + pixel, half = z/2, z < 4"),
                testing::IsEmpty());
}

TEST(FractintParser, WhatIsReadOfTheViewIsKnownByName) {
    for (const std::string name : {"rand", "whitesq", "scrnpix", "scrnmax", "maxit", "center", "magxmag", "rotskew"}) {
        const TypedFormula formula("z = z + " + name, Language::fractint);
        EXPECT_THAT(formula.view_names(), ElementsAre(name));
        EXPECT_EQ(formula.reads_limit(), name == "maxit");
        EXPECT_EQ(formula.reads_screen(), name != "maxit");
        EXPECT_THAT(parse_fractint("unread = " + name + ": z = z + pixel").view_names, testing::IsEmpty());
    }
    EXPECT_THAT(parse_fractint("maxit = 5, srand(1): z = z + maxit + rand").view_names, testing::IsEmpty());
}

TEST(FractintParser, EachChoiceOfFunctionIsThatFunction) {
    TypedFormula formula("z = fn3(pixel) + p1", Language::fractint);
    formula.set_parameter("p1", parse_complex("2"));
    const TypedFormula usual = formula;
    EXPECT_THAT(usual.functions(), ElementsAre(FunctionChoice{"fn3", "sinh"}));
    for (const std::string_view name : choosable_functions()) {
        formula.set_function("fn3", name);
        EXPECT_EQ(orbit_of(formula.graph(), 0.3 - 1.7i, 1).at(0), computed(fmt::format("{}(pixel)", name), 0.3 - 1.7i));
        EXPECT_EQ(formula == usual, name == "sinh");
    }
    EXPECT_EQ(choosable_functions().size(), 31U);
}

TEST(FractintParser, LimitsAreRefused) {
    const auto nested = [](int depth) { return times(depth, "(") + "z" + times(depth, ")"); };
    EXPECT_EQ(marked(nested(max_formula_nesting)), "accepted");
    for (const std::string& body : {nested(max_formula_nesting + 1), times(60'000, "|"), times(9000, "sin("),
                                    times(9000, "if(z),"), "if(z)," + times(6000, "elseif(z),")})
        EXPECT_THAT(marked(body), HasSubstr("nested at most"));
    for (const std::string& body : {times(60'000, "-") + "z", times(30'000, "z=") + "1"})
        EXPECT_EQ(marked(body), "accepted");
    EXPECT_THAT(marked("z" + std::string(max_formula_bytes, ' ')), HasSubstr("bytes"));
    EXPECT_THAT(marked(times(30'000, "z+") + "z"), HasSubstr("operations"));

    std::string chain = "z = v1";
    for (size_t i = 1; i + 1 < max_variables; ++i) chain += fmt::format(", v{} = v{}", i, i + 1);
    EXPECT_EQ(marked(chain + fmt::format(", v{} = z", max_variables - 1)), "accepted");
    EXPECT_THAT(marked(chain + fmt::format(", v{} = w, w = z", max_variables - 1)), HasSubstr("variables"));
}

// A random piece of a formula, with what it does when it is simply run. Only sums of whole numbers occur.
using Memory = std::array<Value, 3>;
struct Piece {
    std::string text;
    std::function<Value(Memory&)> run;
};

class RandomFormulas {
public:
    Piece statements(int depth) {
        Piece first = statement(depth);
        if (pick(2) == 0) return first;
        const Piece rest = statements(depth);
        return {first.text + (pick(2) == 0 ? "," : "\n") + rest.text, [=](Memory& memory) {
                    first.run(memory);
                    return rest.run(memory);
                }};
    }

private:
    size_t pick(size_t count) { return random_() % count; }

    Piece statement(int depth) {
        if (depth == 0 || pick(2) == 0) return assignment(2);
        return conditional("if", depth - 1);
    }

    Piece conditional(const std::string& keyword, int depth) {
        const Piece condition = expression(2);
        const Piece body = statements(depth);
        const size_t kind = pick(3);
        Piece other{"endif", nullptr};
        if (kind == 1) other = conditional("elseif", depth);
        if (kind == 2) {
            other = statements(depth);
            other.text = "else\n" + other.text + "\nendif";
        }
        return {fmt::format("{} ({})\n{}\n{}", keyword, condition.text, body.text, other.text), [=](Memory& memory) {
                    const Value value = condition.run(memory);
                    if (value.real() != 0) return body.run(memory);
                    return other.run ? other.run(memory) : value;
                }};
    }

    Piece assignment(int depth) {
        const size_t index = pick(3);
        const Piece value = expression(depth);
        if (pick(2) == 0) {  // without sums, most orbits stand still
            return {fmt::format("{0} = {0} + {1}", "zab"[index], value.text), [=](Memory& memory) {
                        const Value before = memory[index];
                        return memory[index] = before + value.run(memory);
                    }};
        }
        return {fmt::format("{} = {}", "zab"[index], value.text),
                [=](Memory& memory) { return memory[index] = value.run(memory); }};
    }

    Piece expression(int depth) {
        const size_t kind = pick(depth == 0 ? 2 : 8);
        const size_t index = pick(3);
        const auto number = static_cast<double>(index);
        if (kind == 0) return {fmt::format("({},1)", index), [=](Memory&) { return Value(number, 1); }};
        if (kind == 1) return {std::string(1, "zab"[index]), [=](Memory& memory) { return memory[index]; }};
        if (kind == 2) {
            const Piece inner = assignment(depth - 1);
            return {"(" + inner.text + ")", inner.run};
        }
        const Piece left = expression(depth - 1);
        const Piece right = expression(depth - 1);
        constexpr std::array signs{"+", "-", ">", "&&", "||"};
        return {fmt::format("({} {} {})", left.text, signs[kind - 3], right.text), [=](Memory& memory) {
                    const Value a = left.run(memory);
                    const Value b = right.run(memory);
                    const std::array truths{a.real() > b.real(), a.real() != 0 && b.real() != 0,
                                            a.real() != 0 || b.real() != 0};
                    if (kind > 4) return Value(truths[kind - 5] ? 1 : 0);
                    return kind == 3 ? a + b : a - b;
                }};
    }

    std::mt19937 random_{1};
};

TEST(FractintParser, RandomBranchesAndAssignmentsDoWhatRunningThemDoes) {
    RandomFormulas formulas;
    int varied_orbits = 0;
    for (int round = 0; round < 300; ++round) {
        const Piece start = formulas.statements(1);
        const Piece loop = formulas.statements(2);
        const bool runs_on = round % 2 == 0;  // a random test seldom holds for long
        Memory memory{0, 2.0 - 1i, 0};
        start.run(memory);
        std::vector<Value> orbit;
        for (bool goes_on = true; goes_on && orbit.size() < 4; orbit.push_back(memory[0]))
            goes_on = loop.run(memory).real() != 0 || runs_on;
        const std::string body = "a = pixel\n" + start.text + ":\n" + loop.text + (runs_on ? "\n1" : "");
        ASSERT_EQ(run(body, 2.0 - 1i, 4), orbit) << body;
        varied_orbits += orbit.front() != orbit.back() && loop.text.find("elseif") != std::string::npos ? 1 : 0;
    }
    EXPECT_GT(varied_orbits, 20);
}

TEST(FractintParser, DamagedFormulasAreRefusedOrWellFormed) {
    const std::string whole =
        "z = a = pixel, b = (1,-2.5e1) ; start\n: if (|z| < p1 || a >= b)\n z = sqr(z)^-2 + \\\n"
        "fn1(a = b)\n elseif (lastsqr != 1), b = z/a, else, z = -z\n endif\n |z| <= 4 && b";
    std::mt19937 random(2);
    int accepted = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string body = whole;
        for (int edits = 1 + round % 3; edits > 0; --edits) {
            const size_t at = random() % body.size();
            const size_t removed = random() % 3;
            const size_t from = random() % whole.size();
            body.replace(
                at, removed,
                round % 8 == 0 ? std::string(1, static_cast<char>(random())) : whole.substr(from, random() % 4));
        }
        try {
            const Graph graph = parse_fractint(body);
            for (const Variable& variable : graph.variables) {
                ASSERT_TRUE(variable.start) << body;
                const std::vector<bool> read = graph.read_by({variable.start.value_or(0)});
                for (size_t id = 0; id < read.size(); ++id)
                    ASSERT_FALSE(read[id] && graph.nodes()[id].op == Op::variable) << body;
            }
            ++accepted;
        } catch (const FormulaError& error) {
            ASSERT_TRUE(error.first <= error.end && error.end <= body.size()) << body;
        }
    }
    EXPECT_GT(accepted, 300);
    EXPECT_LT(accepted, 2000);
}

}  // namespace
}  // namespace hadal::test::fractint
