#include <fmt/format.h>
#include <gmock/gmock.h>

#include <complex>
#include <numbers>

#include "render/io/files.hpp"
#include "render/io/lines.hpp"
#include "tests/formula/evaluate.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal::test::par {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

SceneFile opened(const std::string& settings) {
    return scene_from_text("A { reset=2004 type=mandel " + settings + " }");
}

Value point_on_screen(const View& view, Size size, Vec2 position) {
    const Vec2 point = plain(point_at(view, size, position));
    return {point.x, point.y};
}

constexpr std::string_view mail =
    "Today's picture; the parameters follow.\n"
    "START PARAMETER FILE=====================\n"
    "Twin_Peaks { ; time=0:01:02\n"
    "  reset=2004 type=formula formulafile=mine.frm\n"
    "  formulaname=Twin function=cos/recip passes=1\n"
    "  center-mag=-0.123456789012345678901/+0.5/2.5e+002\n"
    "  params=0.1/-2/3/4 float=y maxiter=900 inside=2\n"
    "  colors=000z00<2>0z\\\n"
    "  0Wcz }\n"
    "frm:TWIN {; two functions\n"
    "  z = p1: z = fn1(z) + p2*fn2(z) + pixel, |z| < 9 }\n"
    "END PARAMETER FILE=======================\n";

TEST(Par, AMailOpensWithItsFormula) {
    const SceneFile file = scene_from_text(mail);
    const TypedFormula& formula = file.scene.formula.typed.value();
    EXPECT_EQ(formula.text(), "z = p1: z = fn1(z) + p2*fn2(z) + pixel, |z| < 9");
    EXPECT_THAT(formula.functions(), ElementsAre(FunctionChoice{"fn1", "cos"}, FunctionChoice{"fn2", "recip"}));
    EXPECT_THAT(formula.parameters(),
                ElementsAre(Parameter{"p1", parse_complex("0.1-2i")}, Parameter{"p2", parse_complex("3+4i")}));
    EXPECT_EQ(file.scene.view.center.re.to_string(), "-0.123456789012345678901");
    EXPECT_DOUBLE_EQ(file.scene.view.zoom.plain(), 500);
    EXPECT_EQ(file.scene.iterations, (Iterations{false, 900}));
    EXPECT_THAT(file.left_out, IsEmpty());
    EXPECT_EQ(scene_from_text(scene_to_toml(file.scene)).scene, file.scene);

    const Palette& palette = file.scene.look.palette;
    std::vector<Srgb8> first(7);
    for (size_t i = 0; i < first.size(); ++i) first[i] = palette.stops.at(i).color;
    EXPECT_THAT(first, ElementsAre(Srgb8{0, 0, 0}, Srgb8{255, 0, 0}, Srgb8{170, 85, 0}, Srgb8{85, 170, 0},
                                   Srgb8{0, 255, 0}, Srgb8{130, 162, 255}, Srgb8{162, 162, 162}));
    EXPECT_EQ(palette.inside, first[2]);
}

TEST(Par, TheWayItWasSavedDoesNotCount) {
    for (const std::string& saved :
         {replaced(mail, "\n", "\r\n") + "\x1a", replaced(mail, "\n", " \t\n"), "\ufeff" + std::string(mail),
          replaced(mail, "frm:", ""), replaced(mail, "maxiter=", "MaxIter = "), replaced(mail, "cos/", "COS/"),
          replaced(mail, "\n  ", "\n\u00a0 ")})
        EXPECT_EQ(scene_from_text(saved).scene, scene_from_text(mail).scene) << saved;
}

TEST(Par, ThreeCornersLieAtTheScreensCorners) {
    Dice dice;
    int mirrored = 0;
    for (int round = 0; round < 200; ++round) {
        std::array<double, 6> n{};
        for (double& number : n) number = dice.whole(-2000, 2000) / 1000.0;
        const bool is_square = round % 4 == 0;
        const Size size{is_square ? 300 : 400, 300};
        const View view = opened(fmt::format("corners={}/{}/{}/{}/{}/{} {}", n[0], n[1], n[2], n[3], n[4], n[5],
                                             is_square ? "viewwindows=1/1/yes/0/0" : ""))
                              .scene.view;
        mirrored += view.mirror ? 1 : 0;
        EXPECT_LT(std::abs(point_on_screen(view, size, {0, 0}) - Value(n[0], n[3])), 1e-8);
        EXPECT_LT(std::abs(point_on_screen(view, size, {0, 300}) - Value(n[4], n[5])), 1e-8);
        EXPECT_LT(std::abs(point_on_screen(view, size, {1.0 * size.width, 300}) - Value(n[1], n[2])), 1e-8);
    }
    EXPECT_GT(mirrored, 50);
    EXPECT_LT(mirrored, 150);
}

TEST(Par, CenterMagTurnsStretchesAndSkewsThePicture) {
    const auto top_right = [](const std::string& numbers) {
        return point_on_screen(opened("center-mag=1/2/" + numbers).scene.view, {400, 300}, {400, 0}) - Value(1, 2);
    };
    const std::vector<std::pair<std::string, Value>> cases{
        {"0.3333333333333", {4, 3}},       {"0.3333333333333/2", {2, 3}},      {"0.3333333333333/-1", {-4, 3}},
        {"0.3333333333333/1/90", {3, -4}}, {"0.3333333333333/1/0/45", {7, 3}}, {"0.3333333333333/2/90/45", {3, -5}},
        {"-0.3333333333333/0", {-4, -3}}};
    for (const auto& [numbers, corner] : cases) EXPECT_LT(std::abs(top_right(numbers) - corner), 1e-8) << numbers;
    const View turned = opened("center-mag=0/0/1/1/-17.5").scene.view;
    EXPECT_EQ(turned.rotation, 17.5);
    EXPECT_EQ(turned.stretch, Stretch{});
}

TEST(Par, ADeepQuadraticOpensOnTheBuiltInFormulaWithEveryDigit) {
    const std::string zeros(400, '0');
    const SceneFile file = opened(fmt::format("corners=0.25{0}1/0.25{0}5/-0.5{0}04/-0.5{0}01", zeros));
    EXPECT_EQ(file.scene.formula, Formula{});
    EXPECT_EQ(file.scene.view.center.re.to_string(), "0.25" + zeros + "3");
    EXPECT_EQ(file.scene.view.center.im.to_string(), "-0.5" + zeros + "025");
    EXPECT_NEAR(log10_of(file.scene.view.zoom), 403 + std::log10(4.0 / 3), 1e-9);
    EXPECT_THAT(file.left_out, ElementsAre(HasSubstr("bailout")));
    EXPECT_EQ(opened("type=julia params=0.5/1 center-mag=0/1/1e20").scene.formula.julia->re.to_string(), "0.5");
}

TEST(Par, AnyOtherDeepSetOpensOnATypedFormula) {
    for (const char* other : {"params=0.1/0", "invert=1/0/0", "initorbit=0/1", "type=spider"}) {
        const Scene scene = opened(std::string(other) + " center-mag=0/1/1e20").scene;
        EXPECT_TRUE(is_interpreted(scene.formula)) << other;
        EXPECT_GT(log10_of(scene.view.zoom), 20) << other;
    }
}

// The first step from one pixel, with the parameters p and q, and the functions cos and exp.
TEST(Par, EachTypeTakesItsStep) {
    using std::cos, std::exp, std::pow;
    const Value x(0.3, -0.4);
    const Value p(0.25, 0.5);
    const Value q(3, 0);
    const Value z = x + p;
    const Value k = pow(z, z - 1.0);
    const double wrong = (k * cos(z)).real();
    const auto square = [](Value a) { return a * a; };
    const auto magnet = [&](Value a, Value c) { return square((a * a + c - 1.0) / (2.0 * a + c - 2.0)); };
    const std::vector<std::pair<std::string, Value>> cases{
        {"mandel", z * z + x},
        {"mandel initorbit=1/2", square(p + Value(1, 2)) + x},
        {"mandel inside=bof60", p * p + x},
        {"julia", x * x + p},
        {"julia invert=0.5/0.3/0.1", square(Value(0.3, -0.9)) + p},
        {"mandel4", pow(z, 4) + x},
        {"manzpower", pow(z, 3) + x},
        {"julzpower params=0.25/0.5/2.5/1", pow(x, Value(2.5, 1)) + p},
        {"manzzpwr", pow(z, z) + pow(z, 3) + x},
        {"tetrate", pow(x, z)},
        {"mandellambda", x * (0.5 + p) * (0.5 - p)},
        {"marksmandel", pow(z, 4) + x},
        {"cmplxmarksjul", p * p * x * x + p},
        {"marksmandelpwr", k * cos(z) + x},
        {"tim's_error", Value(wrong, wrong * k.imag() - cos(z).imag() * k.real()) + x},
        {"mandelfn", x * cos(z)},
        {"lambdafn", p * cos(x)},
        {"lambdafn function=exp", p * exp(x)},
        {"lambdafn function=exp reset=1960", p * exp(x)},
        {"mandelfn function=cosh", x * std::cosh(z)},
        {"manfn+zsqrd", cos(z) + z * z + x},
        {"julfn+exp", cos(x) + exp(x) + p},
        {"mandel(fn||fn)", cos(z) + x},
        {"lambda(fn||fn) params=0.25/0.5/0.1", p * exp(x)},
        {"fn(z)+fn(pix)", cos(z) + q * exp(x)},
        {"fn(z*z)", cos(x * x)},
        {"fn*fn", cos(x) * exp(x)},
        {"fn+fn", p * cos(x) + q * exp(x)},
        {"fn*z+z", p * cos(x) * x + q * x},
        {"sqr(fn)", square(cos(x))},
        {"sqr(1/fn)", 1.0 / square(cos(x))},
        {"popcornjul reset=1960", x - 0.25 * Value(std::sin(-0.4 + std::tan(-1.2)), std::sin(0.3 + std::tan(0.9)))},
        {"popcornjul function=ident/zero/ident/zero", x - Value(-0.1 + 0.15, -0.2 + 0.075)},
        {"barnsleym1", (z - 1.0) * x},
        {"barnsleym2", (z + 1.0) * x},
        {"barnsleyj3", x * x - 1.0},
        {"sierpinski", 2.0 * x},
        {"spider", z * z + x},
        {"manowarj", x * x + x + p},
        {"phoenix", x * x * (x + 0.25)},
        {"phoenix params=0.25/0.5/-3", x * (x * x + 0.25)},
        {"mandphoenix params=0.25/0.5", z * z + 0.3},
        {"phoenixcplx", x * x + p},
        {"phoenixcplx params=0.25/0.5/1/1/2", x * (x + p)},
        {"mandphoenixclx params=0.25/0.5/1/1/-3", z * (z * z + x)},
        {"magnet1m", magnet(p, x)},
        {"magnet2j", square((pow(x, 3) + 3.0 * (p - 1.0) * x + (p - 1.0) * (p - 2.0)) /
                            (3.0 * x * x + 3.0 * (p - 2.0) * x + p * p - 3.0 * p + 3.0))},
        {"newton params=5", x - (pow(x, 5) - 1.0) / (5.0 * pow(x, 4))},
        {"complexnewton", x - (pow(x, p) - q) / (p * pow(x, p - 1.0))}};
    for (const auto& [type, wanted] : cases) {
        const TypedFormula formula = *opened("params=0.25/0.5/3/0 function=cos/exp type=" + type).scene.formula.typed;
        // The graph's own parameters are 0, so the values go into the text.
        std::string start;
        for (const auto& [name, value] : formula.parameters())
            start += fmt::format("{} = ({}, {}), ", name, value.re.to_string(), value.im.to_string());
        const TypedFormula filled(start + formula.text(), Language::fractint, formula.functions());
        EXPECT_LT(std::abs(orbit_of(filled.graph(), x, 1).at(0) - wanted), 1e-12) << type;
    }
}

TEST(Par, EachBailoutTestEndsItsOwnOrbits) {
    const auto ended = [](const std::string& settings) {
        // z is doubled, and the bailout is 3 squared.
        const Scene scene = opened("type=sierpinski bailout=9 " + settings).scene;
        std::string marks;
        for (const Value z :
             {Value(-4, 0), Value(0, -4), Value(-4, -4), Value(-2.5, -2.5), Value(-2, -2), Value(0.9, -2.5)})
            marks += orbit_of(scene.formula.typed->graph(), z / 2.0, 2).size() == 1 ? 'x' : '-';
        return marks;
    };
    EXPECT_EQ(ended(""), "xxxx--");
    EXPECT_EQ(ended("bailoutest=real"), "x-x---");
    EXPECT_EQ(ended("bailoutest=imag"), "-xx---");
    EXPECT_EQ(ended("bailoutest=or"), "xxx---");
    EXPECT_EQ(ended("bailoutest=and"), "--x---");
    EXPECT_EQ(ended("bailoutest=manh"), "xxxxxx");
    EXPECT_EQ(ended("bailoutest=manr"), "xxxxx-");
    EXPECT_EQ(ended("potential=255/200/20"), "--x---");
}

TEST(Par, AModeMayBeGivenByItsNumber) {
    const SceneFile by_name = opened("inside=BOF60 outside=summ");
    EXPECT_EQ(by_name.scene.look.layers.back().name, "Fractint bof60");
    EXPECT_EQ(opened("inside=-60 outside=-5").scene, by_name.scene);
}

TEST(Par, WhatIsLeftOutIsNamed) {
    EXPECT_EQ(left_out_line(opened("inside=bof62 outside=unreal distest=1/71/800/600 novelty=1 map=lost")),
              "Left out: the map 'lost' (not found), inside=bof62, outside=unreal, distest, novelty=1");
    EXPECT_THAT(opened("passes=t fillcolor=3 symmetry=xaxis periodicity=-1 inside=startrail logmap=2").left_out,
                testing::SizeIs(5));
    EXPECT_THAT(opened("passes=1 fillcolor=3 symmetry=none periodicity=0 decomp=0 inside=maxiter outside=iter "
                       "logmap=yes cyclerange=1/15 sound=off colors=@default.map")
                    .left_out,
                IsEmpty());
}

TEST(Par, WhatCannotBeDrawnIsRefusedWithItsCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"type=lyapunov", "parameter set 'A': Hadal does not draw the type 'lyapunov'"},
        {"3d=yes", "3D"},
        {"type=formula formulaname=Lost", "'Lost' is not in the text"},
        {"type=formula", "needs a formulaname"},
        {"center-mag=0.12 34/0/1", "'34/0/1' is not of the form"},
        {"center-mag=0/-1.#IND/1", "center-mag: '-1.#ind' is not a number"},
        {"center-mag=0/0/0", "magnification is 0"},
        {"corners=0/1/1/1", "no area"},
        {"corners=0/1/0/1/0", "4 or 6"},
        {"type=fn*fn function=sine", "unknown function 'sine'"},
        {"colors=000<255>zzz", "over 256"},
        {"colors=000<3>", "is not a colour"},
        {"maxiter=1", "maxiter must be from 2"}};
    for (const auto& each : cases) EXPECT_THAT(refusal([&] { opened(each.first); }), HasSubstr(each.second));
}

TEST(Par, FormulasAndMapsAreFoundBesideItOrInSiblingFolders) {
    const ScratchFolder folder;
    for (const char* name : {"par", "Formula", "MAPS"}) std::filesystem::create_directory(folder / name);
    folder.write("par/near.frm", "Near { z = 1 }");
    folder.write("Formula/A.FRM", "Far { z = 2 } Own { z = 3 }");
    folder.write("Formula/B.FRM", "Far { z = 4 }");
    folder.write("MAPS/RED.MAP", "1 2 3\r\n250 0 0\r\n\x1a");
    std::string text = "frm:Own { z = 5 }\nTints { colors=@red }\n";
    for (const char* entry : {"near.frm formulaname=NEAR", "c:\\frm\\b.frm formulaname=far", "a.frm formulaname=own",
                              "gone.frm formulaname=far", "a.frm formulaname=none"})
        text += fmt::format("No#{} {{ type=formula formulafile={} colors=@red.map }}\n", text.size(), entry);
    const std::filesystem::path path = folder.write("par/x#1.PAR", text);

    const EntryFile file = entries_to_choose(path).value();
    ASSERT_EQ(file.names().size(), 6U);
    EXPECT_EQ(file.open(0).palettes.at(0).stops.at(1).color, (Srgb8{250, 0, 0}));
    for (const auto& [index, step] : {std::pair{1, "z = 1"}, {2, "z = 4"}, {3, "z = 5"}, {4, "z = 2"}}) {
        const SceneFile entry = open_scene_file(path.string() + "#" + file.names()[index]);
        EXPECT_EQ(entry.scene.formula.typed->text(), step);
        EXPECT_EQ(entry.scene.look.palette.inside, (Srgb8{250, 0, 0}));
        EXPECT_EQ(left_out_line(entry),
                  index == 4 ? "Left out: 'gone.frm' (the formula 'far' is taken from 'A.FRM')" : "");
    }
    EXPECT_THAT(refusal([&] { return file.open(5); }), HasSubstr("'none' of 'a.frm' is not in this file"));
    EXPECT_THAT(refusal([&] { open_scene(path); }), HasSubstr("6 parameter sets, so add #NAME"));
    EXPECT_FALSE(entries_to_choose(path.string() + "#Tints"));
    EXPECT_TRUE(entries_to_choose_in_text(text + "B { corners=0/4/0/3 }"));
}

TEST(Par, ADamagedSetIsRefusedOrGivesASceneThatCanBeSaved) {
    Dice dice;
    int accepted = 0;
    for (int round = 0; round < 600; ++round) {
        std::string text(mail);
        for (int edits = 1 + round % 3; edits > 0; --edits)
            text[dice.whole(80, 320)] = "{}<>/\\=-e09 \n#@\xe9"[dice.whole(0, 15)];
        std::optional<Scene> scene;
        if (refusal([&] { scene = EntryFile(EntryFile::Kind::parameter_sets, text).open(0).scene; }) != "accepted")
            continue;
        ASSERT_EQ(scene_from_toml(scene_to_toml(*scene)).scene, *scene) << text;
        ++accepted;
    }
    EXPECT_GT(accepted, 60);
    EXPECT_LT(accepted, 540);
}

}  // namespace
}  // namespace hadal::test::par
