#include "cuda/slice_pacer.hpp"

#include <gtest/gtest.h>

namespace hadal::test {
namespace {

TEST(SlicePacer, SlicesKeepTheirLengthOnACardThatWakesAndSleeps) {
    constexpr double stated = 2e9;
    constexpr double wanted = 0.003;
    constexpr double launch = 2e-5;
    SlicePacer pacer(stated);
    double now = 100;
    const auto slice_at = [&](double rate) {
        const double seconds = launch + pacer.begin(wanted, now) / (stated * rate);
        pacer.end(true, now += seconds);
        return seconds;
    };
    for (const double idle_rate : {0.1, 0.17, 1.0}) {
        for (double rate = idle_rate; rate < 1; rate *= 1.2) EXPECT_LT(slice_at(rate), 1.02 * wanted) << rate;
        for (int i = 0; i < 2; ++i) EXPECT_LT(slice_at(1), 1.02 * wanted);
        EXPECT_NEAR(slice_at(1), wanted, 0.02 * wanted);
        now += 5;
    }
}

}  // namespace
}  // namespace hadal::test
