#include <gmock/gmock.h>

#include <complex>

#include "render/io/export.hpp"
#include "render/io/files.hpp"
#include "render/io/foreign/f3.hpp"
#include "render/io/foreign/kfr.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scene foreign(const std::string& text) { return scene_from_text(text).scene; }

Mat2 turn_by(double degrees) {
    const auto unit = std::polar(1.0, degrees * std::acos(-1.0) / 180);
    return {unit.real(), -unit.imag(), unit.imag(), unit.real()};
}
Mat2 stretch_by(double degrees, double factor) {
    return turn_by(degrees) * Mat2{factor, 0, 0, 1 / factor} * turn_by(-degrees);
}
constexpr Mat2 flip_y{1, 0, 0, -1};
double gap_between(const Mat2& a, const Mat2& b) { return largest_gain(a + b * -1.0); }

// Without c.
Vec2 step_at(const Step& step, Vec2 point) {
    const auto folded = [](Fold f, Vec2 z) {
        return Vec2{(f.abs_x ? std::abs(z.x) : z.x) * (f.negate_x ? -1 : 1),
                    (f.abs_y ? std::abs(z.y) : z.y) * (f.negate_y ? -1 : 1)};
    };
    Vec2 w{1, 0};
    for (int i = 0; i < step.power; ++i) w = w * folded(step.before, point);
    return step.factor * folded(step.after, w);
}
Vec2 stepped(const Step& step, double sign) { return step_at(step, Vec2{-0.3, 0.7} * sign); }

TEST(Kfr, GivesThePlaceAndTheColours) {
    const SceneFile file = scene_from_text(
        "Re: -1.25\r\nIm: 0.000000000000000000000000000001\r\nZoom: 1.00e0400\r\nIterations: 5000\r\nIterDiv: 4\r\n"
        "ColorOffset: 256\r\nColors: 100,7,0,1,2,3,\r\nInteriorColor: 9,8,7,\r\nreal: 1\r\nSlopes: 1\r\nUseOpenGL: 1");
    const Scene& scene = file.scene;
    EXPECT_EQ(scene.view.center, (Point{Decimal::parse("-1.25"), Decimal::parse("1e-30")}));
    EXPECT_EQ(scene.view.zoom, Decimal::parse("1e400").wide());
    EXPECT_TRUE(scene.view.mirror);
    EXPECT_EQ(scene.iterations, (Iterations{false, 5000}));
    EXPECT_THAT(scene.look.palette.stops, ElementsAre(Stop{0, {0, 7, 100}}, Stop{0.5, {3, 2, 1}}));
    EXPECT_EQ(scene.look.palette.inside, (Srgb8{7, 8, 9}));
    EXPECT_EQ(scene.look.range.span * (std::exp2(scene.look.range.octaves) - 1) / scene.look.density, 4096);
    EXPECT_EQ(scene.look.offset, 0.25);
    EXPECT_EQ(left_out_line(file), "Left out: the shader, slope shading");
    EXPECT_EQ(foreign(scene_to_kfr(scene)), scene);
}

TEST(Kfr, ReadsTheSameHoweverItWasPassedOn) {
    const std::string digits = "-0.7436438870371587047521915061147707";
    const ScratchFolder folder;
    const Scene clean = scene_from_kfr("Re: " + digits + "123\r\nIm: 0.5\r\nZoom: 1500\r\n").scene;
    for (const std::string& text : {
             "\ufeffRe: " + digits + "123\rIm: +.5\rZoom: 1.5E003\r\x1a",
             "```\nMy place\n\n  re :\u00a0" + digits + "123 \nIM:0,5\nZoom\t1500.0\n```\n",
             "Re: " + digits + "\n123\nIm:\n0.5\nZoom 1500\nZoom: 1500",
         }) {
        EXPECT_EQ(open_scene(folder.write("a.kfr", text)), clean) << text;
    }
}

TEST(Kfr, TurnsAndStretchesAsThatProgramDoes) {
    const std::string text = "RotateAngle: 20\nStretchAngle: 65\nStretchAmount: 1.5\nZoom: 1\nImagPointsUp: ";
    const Mat2 expected = stretch_by(65, std::exp2(1.5)) * turn_by(20);
    EXPECT_LT(gap_between(screen_axes(foreign(text + "0").view), expected), 1e-12);
    EXPECT_LT(gap_between(screen_axes(foreign(text + "1").view), flip_y * expected), 1e-12);
    EXPECT_LT(gap_between(screen_axes(foreign("Zoom: 1\nRotate: 0.5").view), turn_by(-28.6478897565)), 1e-9);
}

TEST(Kfr, HasTheTenFirstTypes) {
    for (const double sign : {1, -1}) {
        const double x = -0.3 * sign;
        const double y = 0.7 * sign;
        const double re = x * x - y * y;
        const double im = 2 * x * y;
        const double im_abs_x = -2 * std::abs(x) * y;
        const double im_abs_y = -2 * x * std::abs(y);
        const std::array<Vec2, 10> expected{{{re, im},
                                             {re, -im},
                                             {-re, -im},
                                             {-re, im},
                                             {re, -im},
                                             {-re, -im},
                                             {re, im_abs_x},
                                             {re, im_abs_y},
                                             {-re, im_abs_x},
                                             {-re, im_abs_y}}};
        for (size_t type = 0; type < expected.size(); ++type) {
            const Scene scene = foreign("FractalType: " + std::to_string(type));
            EXPECT_LT(length(stepped(scene.formula.steps[0], sign) - expected[type]), 1e-15) << type;
            EXPECT_THAT(scene_to_kfr(scene),
                        HasSubstr("FractalType: " + std::to_string(type) + "\r\nUseHybridFormula: 0"));
        }
    }
    EXPECT_THAT(foreign("FractalType: 4\nPower: 3").formula.steps, ElementsAre(Step{{.negate_x = true}, 3, {}}));
}

// The polynomials of that program's formula list, which do not go through folds.
Vec2 higher_type_step(int type, Vec2 z) {
    using std::abs;
    const auto [x, y] = z;
    const double xx = x * x;
    const double yy = y * y;
    const Vec2 cubic{xx - 3 * yy, 3 * xx - yy};
    const Vec2 quartic{xx * xx + yy * yy - 6 * xx * yy, 4 * (xx - yy)};
    const Vec2 quintic{xx * xx - 10 * xx * yy + 5 * yy * yy, 5 * xx * xx - 10 * xx * yy + yy * yy};
    switch (type) {
        case 10: return {abs(x) * cubic.x, -abs(y * cubic.y)};
        case 11: return {abs(x) * cubic.x, y * cubic.y};
        case 12: return {x * cubic.x, abs(y) * cubic.y};
        case 13: return {x * cubic.x, abs(y * cubic.y)};
        case 15: return {quartic.x, x * abs(y) * quartic.y};
        case 16: return {quartic.x, abs(x) * y * quartic.y};
        case 17: return {quartic.x, -abs(x) * y * quartic.y};
        case 18: return {abs(quartic.x), x * abs(y) * quartic.y};
        case 19: return {abs(quartic.x), abs(x) * y * quartic.y};
        case 20: return {abs(quartic.x), -abs(x) * y * quartic.y};
        case 21: return {quartic.x, abs(x * y * quartic.y)};
        case 22: return {abs(quartic.x), -x * y * quartic.y};
        case 27: return {abs(x) * quintic.x, y * quintic.y};
        case 28: return {abs(x) * quintic.x, -y * quintic.y};
        case 29: return {abs(x * quintic.x), -y * quintic.y};
        default: return {abs(x) * quintic.x, -abs(y * quintic.y)};
    }
}

TEST(Kfr, HasTheHigherTypesThatAreSteps) {
    for (const int type : {10, 11, 12, 13, 15, 16, 17, 18, 19, 20, 21, 22, 27, 28, 29, 30}) {
        const std::string key = "FractalType: " + std::to_string(type);
        const Scene scene = foreign(key);
        for (int degrees = 1; degrees < 360; degrees += 7) {
            const Vec2 z = turn_by(degrees) * Vec2{0.9, 0};
            ASSERT_LT(length(step_at(scene.formula.steps[0], z) - higher_type_step(type, z)), 1e-14) << type;
        }
        EXPECT_EQ(foreign(key + "\nPower: 2"), scene);
        EXPECT_THAT(scene_to_kfr(scene), HasSubstr(key + "\r\nUseHybridFormula: 0"));
        EXPECT_EQ(foreign(scene_to_kfr(scene)).formula, scene.formula);
    }
}

TEST(Kfr, NeverOpensCutOffInSilence) {
    const ScratchFolder folder;
    const std::string whole =
        "Re: -1.7598171308048478136108\r\nIm: -0.0125933107997498653837\r\nZoom: 1.00e014\r\nIterations: 4036\r\n"
        "IterDiv: 12\r\nColors: 1,2,3,40,50,60,\r\nPower: 3\r\nFractalType: 12\r\n";
    EXPECT_EQ(left_out_line(open_scene_file(folder.write("a.kfr", whole))), "");
    for (size_t size = 0; size + 2 < whole.size(); ++size) {
        SceneFile file;
        const std::string verdict =
            refusal([&] { file = open_scene_file(folder.write("a.kfr", whole.substr(0, size))); });
        if (size <= whole.find("\r\nIterations")) {
            EXPECT_NE(verdict, "accepted") << size;
        } else if (verdict == "accepted" && whole[size - 1] != '\r' && whole[size - 1] != '\n') {
            EXPECT_THAT(left_out_line(file), HasSubstr("may be cut off")) << size;
        }
    }
    EXPECT_THAT(refusal([&] { open_scene(folder.write("a.kfr", whole.substr(0, 40))); }), HasSubstr("seems cut off"));
}

TEST(Kfr, TakesTheHybridsThatAreCycles) {
    const auto steps = [](const std::string& text) {
        return foreign("UseHybridFormula: 1\nHybridFormula: " + replaced(text, "~", ",1,0;0,0,0,0,0,0,0;0"))
            .formula.steps;
    };
    const Step ship = step_of(families[1], 3);
    EXPECT_THAT(steps("0/2|0,0,0,0,2~/1|1,1,0,0,3~"), ElementsAre(Step{}, Step{}, ship));
    EXPECT_THAT(steps("0/40|0,0,0,0,2~|1,0,0,0,1~"), ElementsAre(step_of(families[3], 2)));
    EXPECT_THAT(steps("1/1|0,0,0,0,5~/1|0,0,0,0,2~/1|1,1,0,0,3~"), ElementsAre(ship, Step{}));
    EXPECT_THAT(refusal([&] { steps("1/2|0,0,0,0,5~/1|0,0,0,0,2~"); }), HasSubstr("do not repeat"));
    EXPECT_THAT(refusal([&] { steps("0/16|0,0,0,0,5~/1|0,0,0,0,2~"); }), HasSubstr("17 steps"));
}

TEST(F3, GivesThePlaceAndItsDefaults) {
    const std::string text =
        "location.real = \"\"\"\n-0.12\\\n34\\\n\"\"\"\n[colour]\nshader = 'x'\n[transform]\nrotate = 20\n"
        "stretch_angle = 65.0\nstretch_amount = 150.0\nreflect = ";
    const SceneFile file = scene_from_text(text + "false");
    EXPECT_EQ(file.scene.view.center, (Point{Decimal::parse("-0.1234"), {}}));
    EXPECT_EQ(file.scene.view.zoom, WideDouble(1));
    EXPECT_EQ(file.scene.iterations, (Iterations{false, 1024}));
    EXPECT_THAT(file.left_out, ElementsAre("the shader"));
    const Mat2 stretch = stretch_by(65, std::exp2(1.5));
    EXPECT_LT(gap_between(transform(file.scene.view), turn_by(20) * stretch), 1e-12);
    EXPECT_LT(gap_between(transform(foreign(text + "true").view), turn_by(-20) * stretch * flip_y), 1e-12);
}

// Every list of up to four opcodes is either refused or gives what running it gives.
TEST(F3, NeverTakesOpcodesForAnotherFormula) {
    const std::array<std::string, 9> names{"absx",  "absy", "negx",    "negy",     "sqr",
                                           "store", "mul",  "rot{40}", "negx negy"};
    int taken = 0;
    for (int code = 0; code < 9 * 9 * 9 * 9; ++code) {
        std::string opcodes;
        std::array<Vec2, 2> z{{{-0.3, 0.7}, {0.3, -0.7}}};
        std::array<Vec2, 2> stored = z;
        for (int rest = code, i = 0; i < 4; ++i, rest /= 9) {
            const auto op = static_cast<size_t>(rest % 9);
            opcodes += names[op] + " ";
            for (size_t k = 0; k < 2; ++k) {
                const Vec2 w = z[k];
                if (op == 5) stored[k] = w;
                z[k] = std::array<Vec2, 9>{{{std::abs(w.x), w.y},
                                            {w.x, std::abs(w.y)},
                                            {-w.x, w.y},
                                            {w.x, -w.y},
                                            w * w,
                                            w,
                                            w * stored[k],
                                            turn_by(40) * w,
                                            w * -1.0}}[op];
            }
        }
        Step step;
        if (refusal([&] { step = foreign("[[formula]]\nopcodes = '" + opcodes + "add'").formula.steps[0]; }) !=
            "accepted")
            continue;
        ++taken;
        ASSERT_LT(length(stepped(step, 1) - z[0]) + length(stepped(step, -1) - z[1]), 1e-5) << opcodes;
    }
    EXPECT_GT(taken, 2000);
}

TEST(ForeignScenes, ReadBackAsTheyWereSaved) {
    const ScratchFolder folder;
    Scene scene = foreign("location.zoom = '3e500'\n[[formula]]\nopcodes = 'sqr rot{-1.7} add'");
    scene.view.center = {Decimal::parse("-1.5") + Decimal::parse("1e-510"), Decimal::parse("1e-505")};
    scene.view.rotation = 30;
    scene.view.stretch = {4, 10};
    for (int power = 3; power <= max_power; ++power) {
        scene.formula.steps.push_back(step_of(families[static_cast<size_t>(power) % families.size()], power));
    }
    for (const char* name : {"a.kfr", "a.f3.toml", "a.toml"}) {
        for (const bool mirror : {false, true}) {
            scene.view.mirror = mirror;
            save_scene_text(folder / name, scene);
            const Scene back = open_scene(folder / name);
            EXPECT_TRUE(back.view == scene.view && back.formula == scene.formula) << folder.read(name);
            EXPECT_EQ(back.iterations, scene.iterations);
        }
    }
    EXPECT_THAT(folder.read("a.f3.toml"), HasSubstr("rotate = -30.0\n"));
}

TEST(ForeignScenes, AreNotSavedAsAnotherFractal) {
    Scene scene = default_scene();
    scene.formula.steps[0].factor = {2, 0};
    EXPECT_THAT(refusal([&] { scene_to_f3(scene); }), HasSubstr("size 1"));
    scene.formula.steps[0].factor = {0.6, 0.8};
    EXPECT_THAT(scene_to_f3(scene), HasSubstr("rot{53.13"));
    EXPECT_THAT(scene_to_kfr(scene), HasSubstr(",0.6,0.8;"));
    scene.view.zoom = WideDouble(1e20);
    EXPECT_THAT(refusal([&] { scene_to_f3(scene); }), HasSubstr("too few"));
    EXPECT_THAT(refusal([&] { scene_to_kfr(scene); }), HasSubstr("a .kfr file holds a step's factor to 7 digits"));
    scene.formula.steps[0].factor = {0.625, 0.75};
    EXPECT_THAT(scene_to_kfr(scene), HasSubstr(",0.625,0.75;"));
    scene.formula.julia = Point{};
    for (const auto write : {scene_to_kfr, scene_to_f3})
        EXPECT_THAT(refusal([&] { write(scene); }), HasSubstr("Julia"));
}

TEST(ForeignScenes, OfProgramsThatHadalDoesNotReadAreNamed) {
    const ScratchFolder folder;
    const std::vector<std::array<std::string, 3>> files{
        {"a.fct",
         "gnofract4d parameter file\nx=0.3\ny=0.5\nsize=0.1\ngradient=[\nGIMP Gradient\n1\n"
         "0 0.5 1 0 0 0 1 1 1 1 1 0 0\n]\n",
         "Gnofract 4D"},
        {"a.xpf", ";Position\n(initstate)\n(formula 'mandel)\n(view 0.3 0.5 0.1 0.1)\n", "XaoS"},
        {"a.imt", "Formula: Mandelbrot\nLocation:\n\tRe: 0.4\n\tIm: 0.8\n\tSize: 0.1\n", "Imagina"},
        {"a.im", std::string("\xffIMPV\r\n\0\0\0", 10), "Imagina"},
        {"a.fdn", "app=Fractadyne\nformat_version=1\ncenter_x=0.3\ncenter_y=0.5\nzoom=9\n", "Fractadyne"},
        {"a.toml", "real = \"0.3\"\nimag = \"0.5\"\nzoom = \"1E3\"\niterations = 90\n", "rust-fractal"},
        {"a.upr", "a {\nfractal:\nmapping:\n center=0.3/0.5 magn=9\ngradient:\n index=0 color=1\n}", "Ultra Fractal"},
    };
    for (const auto& file : files) {
        EXPECT_THAT(refusal([&] { open_scene(folder.write(file[0], file[1])); }), HasSubstr(file[2]));
        EXPECT_THAT(refusal([&] { foreign(file[1]); }), HasSubstr(file[2]));
    }
    EXPECT_THAT(refusal([&] { open_scene(folder.write("old.fct", "4\n0.3\n0.5\n")); }), HasSubstr("Gnofract 4D"));
    EXPECT_EQ(open_palette(folder / "a.fct").stops.front().color, Srgb8{});
}

TEST(ForeignScenes, NameWhatIsWrong) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"FractalType: 42", "lacks this formula: FractalType 42 (TheRedshiftRider 1)"},
        {"UseHybridFormula: 1\nHybridFormula: 0/1|0,0,0,0,2,1,0;0,0,0,0,3,1,0;0", "sum of two powers"},
        {"Power: 70", "Power 70"},
        {"Zoom: 1\nSeedR: 0.1", "SeedR"},
        {"IterDiv: 1\nRe: 1", "only one of Re and Im"},
        {"IterDiv: 1\nZoom: 1\nZoom: 2", "line 3, Zoom: line 2 gives it another value"},
        {"IterDiv: 1\nZoom: 1,500", "ambiguous"},
        {"IterDiv: 1\nZoom: 0", "above zero"},
        {"IterDiv: 1\nZoom: 1\n234", "line 3: '234' has no key"},
        {"Real: -0.745\nImag: 0.113\nFractalType: 1", "'Real' is not a key"},
        {"Re: 0\nIm: 1\nMagnification: 200\nFractalType: 1", "'Magnification' is not a key"},
        {"FractalType: 14\nPower: 3", "lacks this formula: FractalType 14"},
        {"Zoom: 1\nColors: 1,2,3,4", "line 2, Colors: 4 numbers"},
        {"Zoom: 1\nStretchAmount: 1e9", "stretch"},
        {"location.reel = '1'", "unknown key"},
        {"[[formula]]\nopcodes = 'sqr exp add'", "opcode 'exp'"},
        {"[[formula]]\nopcodes = 'sqr absx sqr add'", "between two powers"},
        {"location.zoom = '1e30'\n[[formula]]\nopcodes = 'rot{0.001} sqr sqr add'", "only one constant"},
    };
    for (const auto& fault : cases) EXPECT_THAT(refusal([&] { foreign(fault.first); }), HasSubstr(fault.second));
}

}  // namespace
}  // namespace hadal
