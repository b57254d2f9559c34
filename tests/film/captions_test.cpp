#include "app/video/captions.hpp"

#include "tests/film/films.hpp"
#include "tests/support/dice.hpp"

namespace hadal::test {
namespace {

TEST(Captions, EachTitleShowsAndFadesWithoutAJump) {
    Dice dice;
    for (int round = 0; round < 30; ++round) {
        Film film;
        for (const char* title : {"a", "b", "", "c"})
            film.keyframes.push_back(
                {.scene = {}, .seconds = dice.real(2, 8), .hold = dice.flag() ? 0 : dice.real(0, 6), .title = title});
        std::map<std::string, double> strongest;
        double last = 0;
        for (double time = 0; time <= duration(film); time += 0.01) {
            const std::vector<Caption> captions = captions_at(film, time, {});
            const double opacity = captions.empty() ? 0 : captions[0].opacity;
            ASSERT_NEAR(opacity, std::exchange(last, opacity), 0.03) << round << " " << time;
            if (!captions.empty()) strongest[captions[0].text] = std::max(strongest[captions[0].text], opacity);
        }
        for (const char* title : {"a", "b", "c"}) EXPECT_GT(strongest[title], 0.8) << round << " " << title;
    }
}

TEST(Captions, ALongTitleShrinksToTheFrameAndTheCounterStandsStill) {
    CaptionImage image;
    for (const Size frame : {Size{1920, 1080}, Size{300, 900}}) {
        image.update({Caption::Kind::title, std::string(90, 'W') + "\nЖ"}, frame);
        EXPECT_GE(std::min(image.left, image.top), 0);
        EXPECT_GT(image.size.width, frame.width * 0.8);
    }
    image.update({Caption::Kind::counter, "1.1×10¹¹"}, {1920, 1080});
    const Size narrow_digits = image.size;
    image.update({Caption::Kind::counter, "8.0×10⁴⁰"}, {1920, 1080});
    EXPECT_EQ(image.size, narrow_digits);
    EXPECT_THROW(require_letters("海"), InputError);
}

}  // namespace
}  // namespace hadal::test
