#include <fmt/format.h>
#include <gmock/gmock.h>

#include "render/io/files.hpp"
#include "render/io/lines.hpp"
#include "render/io/scene/looks.hpp"
#include "tests/support/built_in.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/refusal.hpp"
#include "tests/support/scratch_folder.hpp"

namespace hadal {
namespace {

using testing::HasSubstr;

// "re im zoom limit" with the zoom to nine digits and a dash for what is absent; or else the refusal.
std::string posted(const std::string& text) {
    try {
        const BarePlace place = scene_from_text(text).place.value();
        const auto rounded = [](WideDouble zoom) {
            return Decimal::rounded(zoom, 8 - static_cast<int>(std::floor(log10_of(zoom)))).to_scientific();
        };
        return fmt::format("{} {} {} {}", place.center.re.to_string(), place.center.im.to_string(),
                           place.zoom ? rounded(*place.zoom) : "-", place.limit ? std::to_string(*place.limit) : "-");
    } catch (const InputError& error) {
        return error.what();
    }
}

TEST(Post, GivesThePlaceInEveryLayout) {
    const char* chatty =
        "#bad Mandelbrot zoom 2\nRe: 3 new places\nIn 4K at 60 fps, 4x speed, size 1920x1080, KF 2.15.4, "
        "2019-03-04.\n"
        "I zoomed into -0.745 + 0.113i and it ends at a zoom of 200!\nhttps://example.com/w?x=1.5&y=0.25";
    for (const char* text : {
             "Real: -0.745\nImag: 0.113\nMagnification: 200",
             "Re: -0.745\r\nIm: 0.113\r\nMagnification: 200\r\nColors: rainbow\r\n",
             "Re = -0.745\nIm = 0.113\nZoom = 200",
             "re -0.745 im 0.113 zoom 200",
             "Re: -0.745, Im: 0.113i, Zoom: 200x",
             "Im: 0.113 i Re: -0.745 Zoom: x200",
             "Re(c) = −0.745; Im(c) = +0.113; magnified 200 times.",
             "Real part:\n\n-0.745\n\nImaginary part:\n\n0.113\n\nZoom factor:\n\n200",
             "R: -0,745 I: 0,113 Mag.: 2E2",
             "**Re:** `-0.745`\n> [b]Im:[/b] [i]0.113[/i]\n- <b>Zoom</b> - 2×10<sup>2</sup>",
             "x=-0.745 y=0.113 r=0.01",
             "x0=-.745,y0=.113,size=2e-2",
             "{\"centerX\": -0.745, \"center_y\": \"0.113\", \"width\": 1920, \"zoomLevel\": 200}",
             "-0.745 + 0.113i, radius 10^-2",
             "-0.745+0.113i @ 0.02",
             "c = -0.745 + i*0.113 (200×)",
             "0.113j - 0.745, width 0.02",
             "(-0.745, 0.113) at 200x zoom",
             "-0.745,0.113,200",
             "-0.745 0.113 200",
             "－０．７４５，０．１１３，２００",
             "-0,745; 0,113; 200",
             "-0.745\n0.113\n2e2\n",
             "(x, y, zoom) = (-0.745, 0.113, 200)",
             "im\tre\tzoom\n0.113\t-0.745\t200",
             "-0.745 real, 0.113 imaginary, 2 * 10² magnification",
             chatty,
             "See https://example.com/v2.1/?re=-0.745&im=0.113&zoom=200",
             "\ufeff```\nCentre: -0.745, 0.113\r\nScale: 200\n```",
         }) {
        EXPECT_EQ(posted(text), "-0.745 0.113 2e2 -") << text;
    }
}

TEST(Post, ReadsNumbersAsPeopleWriteThem) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"-0.745 - 0.113 i", "-0.745 -0.113 - -"},
        {"-0.745-0.113i", "-0.745 -0.113 - -"},
        {"-1.7548776662466927 0", "-1.7548776662466927 0 - -"},
        {"(0,1)", "0 1 - -"},
        {"-1 0 200", "-1 0 2e2 -"},
        {"0,285, 0,01", "0.285 0.01 - -"},
        {"Re: -1,768 Im: 1.5e-3", "-1.768 0.0015 - -"},
        {"1. Re: -0.745\n2. Im: 0.113\n3. Zoom: 250,000", "-0.745 0.113 2.5e5 -"},
        {"[Location]\nRe = -.743,643,88 Im = .131,825,904 half-width = 4e-5", "-0.74364388 0.131825904 5e4 -"},
        {"0, 1 zoom 2.5 E 10", "0 1 2.5e10 -"},
        {"0, 1 zoom 10^20", "0 1 1e20 -"},
        {"0, 1 zoom 2^100", "0 1 1.2676506e30 -"},
        {"0, 1 zoom 10^2.5", "0 1 3.16227766e2 -"},
        {"0, 1 zoom 1.5 x 10^(5000)", "0 1 1.5e5000 -"},
        {"0, 1 zoom 1,500,000x", "0 1 1.5e6 -"},
        {"0, 1 zoom 1 500 000", "0 1 1.5e6 -"},
        {"0, 1 zoom 1.500.000", "0 1 1.5e6 -"},
        {"0, 1 zoom 1.5 million", "0 1 1.5e6 -"},
        {"0, 1. The final magnification is e.214.", "0 1 1e214 -"},
        {"Zoom to 10^227\n0, 1\nZoom: 5.06e227", "0 1 5.06e227 -"},
        {"100000 iterations at 0.3 + 0.5i", "0.3 0.5 - 100000"},
        {"0, 1\nMin iterations: 900,000\nMax iterations: 50,000", "0 1 - 50000"},
        {"0, 1 iterations: 1000-50000", "0 1 - 50000"},
        {"0,285; 0,01; 200", "0.285 0.01 2e2 -"},
        {"0, 1 maxIter=1.5k", "0 1 - 1500"},
        {"-0.743 643 887 03 + 0.131 825 904 2i", "-0.74364388703 0.1318259042 - -"},
        {"Re: -0.7436438870\n3715\nIm: 0.1318259042\n05\n5000 iterations", "-0.74364388703715 0.131825904205 - 5000"},
        {"-0.743643887037\n0.131825904205\n1000000000", "-0.743643887037 0.131825904205 1e9 -"},
    };
    for (const auto& [text, place] : cases) EXPECT_EQ(posted(text), place) << text;
}

TEST(Post, SaysPlainlyWhatIsAmbiguous) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"What a nice video!", "no coordinates such as"},
        {"It took 2.5, 3.5 hours", "no coordinates such as"},
        {"0,5", "line 1: '0,5' is not a place"},
        {"Real: -0.745", "the imaginary part is missing"},
        {"Re: -0.745\nIm: 0.113\nZoom: 1,500", "line 3: '1,500' is ambiguous"},
        {"Re - 0.745\nIm - 0.113", "a dash or a minus"},
        {"0.745 - 0.113", "a dash or a minus"},
        {"Re: 0.1 Im: 0.2\nRe: 0.3 Im: 0.4", "line 2: '0.3' is a second real part"},
        {"-0.745 + 0.113i or -1.25 + 0.02i", "one place at a time"},
        {"0, 1 zoom: 5 zoom: 6", "second zoom"},
        {"-0.745, 0.113, 0.01", "write 'zoom', 'radius' or"},
        {"-0.745 + 0.113i and so on to 1e20", "write 'zoom', 'radius' or"},
        {"0, 1 depth: 300", "write 'zoom', 'radius' or"},
        {"0, 1 zoom: 1e-10", "too small for a zoom"},
        {"0, 1 zoom: huge", "'huge' is not a zoom"},
        {"0, 1 zoom: 2OO", "'2oo' is not a number"},
        {"0,3; 0,5; zoom 2.500", "without the point"},
        {"0, 1 radius: 0", "above zero"},
        {"0, 1 iterations: 50.000", "without the point"},
        {"x: -0.75 to -0.74, y: 0.1 to 0.11", "starts a range"},
        {"x in [-0.75, -0.74], y in [0.1, 0.11]", "starts a range"},
        {"-0.75 -0.74 0.1 0.11", "second pair"},
        {"0, 1 radius: 1/200", "a fraction"},
        {"0, 1\nlog10(zoom): 30", "its logarithm"},
        {"0, 1 zoom: 300 doublings", "is not a number"},
        {"Re--0.745 Im--0.113", "a dash or a minus"},
        {"Re: 0.1i Im: 0.2", "is imaginary"},
        {"Re: 0.5\n234\nIm: 0.2", "line 2: '234' has no label"},
        {"-0.743643887037\n0.131825904205\n311", "line 3: '311' has no label"},
        {"Re: -0.7436... Im: 0.1318… Zoom: 1e30", "ends in '...'"},
        {"Re: -0.74364388703715870475219150\nIm: 0.13", "seems cut off"},
        {"Julia set, c = -0.8 + 0.156i", "Julia set's seed"},
        {"Re: 20000 Im: 0", "within 10000"},
    };
    for (const auto& [text, cause] : cases) EXPECT_THAT(posted(text), HasSubstr(cause)) << text;
}

TEST(Post, NamesWhatItDoesNotUse) {
    const auto unused = [](const char* text) { return left_out_line(scene_from_text(text)); };
    EXPECT_EQ(unused("Burning Ship, 2019\n-1.76, -0.03\nZoom: 50\nRotation: 30"),
              "Left out: 'rotation 30', the formula that the text names (Burning Ship)");
    EXPECT_EQ(unused("-1.76, -0.03, Vergrösserung 200"), "Left out: '200'");
    EXPECT_EQ(unused("z^3 + c at 0.345, 0.5, 1e10, 5000"), "Left out: '5000', the formula that the text names (z^3)");
    EXPECT_EQ(unused("An embedded Julia set at c = -1.76 + 0.003i, zoom 1e9"), "");
}

TEST(Post, ChangesOnlyThePlace) {
    Scene scene = default_scene();
    scene.formula.steps = {step_of(families[1], 3)};
    scene.look = look_named("Ink");
    scene.view.zoom = WideDouble(7);
    scene.view.rotation = 20;
    for (const bool mirror : {false, true}) {
        scene.view.mirror = mirror;
        Scene wanted = scene;
        wanted.view.center = {Decimal::parse("0.3"), Decimal::parse("0.5")};
        EXPECT_EQ(moved_to(scene, scene_from_text("0.3, 0.5").place.value()), wanted);
        wanted.view.zoom = WideDouble(90);
        wanted.iterations = {false, 800};
        const char* text = "Re: 0.3\r\nIm: 0.5\r\nZoom: 90\r\nIterations: 800\r\n";
        EXPECT_EQ(moved_to(scene, scene_from_text(text).place.value()), wanted);
    }
}

TEST(Post, OpensUnderAnyEnding) {
    const ScratchFolder folder;
    for (const char* name : {"a.txt", "a", "a.kfr", "a.toml"}) {
        for (const char* text : {"Real: -0.745\nImag: 0.113\nMagnification: 200\n", "Re = -0.745 Im = 0.113 r = 0.01",
                                 "Re: -0.745\nIm: 0.113\nMagnification: 200\n"}) {
            const View view = open_scene(folder.write(name, text)).view;
            EXPECT_EQ(view.center, (Point{Decimal::parse("-0.745"), Decimal::parse("0.113")})) << name << text;
            EXPECT_NEAR(view.zoom.plain(), 200, 1e-9) << name << text;
            EXPECT_FALSE(view.mirror);
        }
    }
}

// Writes a known place in a random form.
class PostWriter {
public:
    std::string expected;
    bool wrapped = false;

    std::string write() {
        const int places = std::array{3, 6, 15, 40, 300}[static_cast<size_t>(dice_.whole(0, 4))];
        const std::string re = dice_.coordinate(places - 1) + "7";
        const std::string im = dice_.coordinate(places - dice_.whole(1, 2)) + "3";
        const int width = dice_.whole(30, 80);
        wrapped = places > width && dice_.flag();
        const auto spelt = [&](std::string number) {
            const std::string gap = pick({"\n", " ", "\\\n", "\n  ", "\n> "});
            for (auto at = static_cast<size_t>(width); wrapped && at < number.size(); at += width + gap.size()) {
                number.insert(at, gap);
            }
            return replaced(number, "-", pick({"-", "-", "\u2212", "\u2013"}));
        };
        expected = re + " " + im;
        const std::string gap = pick({"\n", "\r\n", " ", ", ", "; ", "\n\n", " | "});
        std::string text = prose() + centre(spelt(re), im.starts_with('-'), spelt(replaced(im, "-", "")), gap);
        text += gap + zoom();
        const int limit = dice_.whole(100, 999);
        const bool limited = dice_.flag();
        expected += limited ? fmt::format(" {}000", limit) : " -";
        const std::string count = std::to_string(limit) + pick({"000", ",000", "k", "e3", " 000"});
        if (limited) {
            const std::string comma = gap == " " ? ", " : gap;  // or the count would be more digits of the zoom
            text += dice_.flag() ? comma + count + " iterations"
                                 : gap + labelled({"Iterations", "max iter", "iters"}, count);
        }
        return text + pick({"\n", ".\n", "\n\n"}) + prose();
    }

private:
    std::string pick(std::initializer_list<const char*> choices) {
        return choices.begin()[dice_.whole(0, static_cast<int>(choices.size()) - 1)];
    }

    std::string labelled(std::initializer_list<const char*> labels, const std::string& value) {
        const std::string label = pick(labels);
        return label + pick({": ", ":", " = ", "=", " ", ":\n", "\t", " : "}) + value;
    }

    std::string prose() {
        return pick({"", "", "Found this last night, hope you like it!\n",
                     "Rendered in 14 hours at 3840x2160, 60 fps.\n",
                     "Music: https://example.com/track/12.5-0.75?t=1e5\n", "0:00 Intro\n12:30 Minibrot\n",
                     "Posted on 2021-02-18 by user42\n", "#fractal #4k\n", "Deep zoom in 4K (part 2)\n"});
    }

    std::string centre(const std::string& re, bool negative, const std::string& size, const std::string& gap) {
        const std::string im = (negative ? "-" : pick({"", "", "+"})) + size;
        const std::string lead = pick({"", "c = ", "Location: ", "Centered at ", "Coordinates:\n"});
        switch (dice_.whole(0, 3)) {
            case 0: {
                const std::string space = pick({"", " "});
                return lead + re + space + (negative ? "-" : "+") + space + size + pick({"i", " i", "*i", "j"});
            }
            case 1: return dice_.flag() ? lead + "(" + re + ", " + im + ")" : lead + re + gap + im;
            default: {
                const std::string first =
                    labelled({"Re", "RE", "Real", "real part", "x", "X", "center_x", "Re(c)"}, re);
                const std::string unit = pick({"", "", "i"});
                const std::string second = labelled({"Im", "Imag", "Imaginary", "y", "centerY", "Im(c)"}, im + unit);
                return dice_.whole(0, 5) == 0 ? second + gap + first : first + gap + second;
            }
        }
    }

    // 1.6 times a power of ten, whose radius and height are short decimals too.
    std::string zoom() {
        const int power = dice_.flag() ? dice_.whole(6, 9) : dice_.whole(10, 5000);
        expected += fmt::format(" 1.6e{}", power);
        const std::string times_ten = pick({"e", "E", "x10^", " × 10^", "*10^", " * 10**"});
        switch (dice_.whole(0, 4)) {
            case 0: return labelled({"r", "Radius"}, fmt::format("1.25{}-{}", times_ten, power));
            case 1: return labelled({"size", "Height", "diameter", "width"}, fmt::format("2.5{}-{}", times_ten, power));
            default: break;
        }
        std::string number = fmt::format("1.6{}{}", times_ten, power);
        if (power < 10) {
            number = "16" + std::string(static_cast<size_t>(power) - 1, '0');
            const std::string separator = pick({"", ",", " ", "\u202f", "."});
            for (auto at = std::ssize(number) - 3; at > 0; at -= 3) number.insert(static_cast<size_t>(at), separator);
        }
        number += pick({"", "", "x", "×"});
        return labelled({"Zoom", "zoom level", "Magnification", "Final magnification", "mag"}, number);
    }

    Dice dice_;
};

TEST(Post, AKnownPlaceComesBackFromAnyForm) {
    PostWriter writer;
    int wrapped = 0;
    int wrong = 0;
    for (int i = 0; i < 5000 && wrong < 10; ++i) {
        const std::string text = writer.write();
        wrapped += writer.wrapped ? 1 : 0;
        const std::string place = posted(text);
        wrong += place != writer.expected ? 1 : 0;
        EXPECT_EQ(place, writer.expected) << text;
    }
    EXPECT_GT(wrapped, 400);
}

TEST(Post, DamagedTextIsReadOrRefusedAndNothingElse) {
    PostWriter writer;
    Dice dice;
    int refused = 0;
    for (int i = 0; i < 3000; ++i) {
        std::string text = writer.write();
        for (int k = 0; k < 3; ++k) {
            const auto at = static_cast<size_t>(dice.whole(0, static_cast<int>(text.size()) - 1));
            text.replace(at, dice.whole(0, 3), 1, "0.,e-+^ix(:@\n \xc3"[dice.whole(0, 14)]);
        }
        const std::string verdict = refusal([&] { validate(scene_from_text(text).scene); });
        ASSERT_THAT(verdict, testing::Not(HasSubstr("TOML"))) << text;
        refused += verdict != "accepted" ? 1 : 0;
    }
    EXPECT_GT(refused, 500);
    EXPECT_LT(refused, 2500);
}

}  // namespace
}  // namespace hadal
